//! From bytes to a snapshot, inside the simulation.

use alloc::{boxed::Box, sync::Arc};
use core::ops::Deref;

use super::Packed;
use super::button::ButtonCode;
use super::combos::{Combos, Tick};
use super::layout::Plan;
use super::packed::{FIRST, FOCUSED, HEADER, PRESENT};
use crate::{Button, Facing, Snapshot, Time};

/// One player's input as the simulation sees it. It derefs to a [`Snapshot`] of actions, and runs
/// their buffers, sequences and motions on the simulation's own clock.
///
/// It is game state: keep it with the rest, so that it is cloned and restored with the rest.
#[derive(Clone, Debug)]
pub struct Unpacker<const N: usize = 16> {
    plan: Arc<Plan>,
    out: Snapshot,
    previous: Packed<N>,
    ticks: u64,
    frozen: bool,
    facing: Facing,
    combos: Option<Box<Combos>>,
}

impl<const N: usize> Unpacker<N> {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        Unpacker {
            // It is cloned on every tick, so it has room only for a usual tick's edges.
            out: Snapshot::with_room(&plan.map, 16),
            previous: Packed::default(),
            ticks: 0,
            frozen: false,
            facing: Facing::default(),
            combos: plan.has_combos.then(|| Box::new(Combos::new(plan.map.tables()))),
            plan,
        }
    }

    /// Runs one tick of the simulation on `packed`. All that changed happens at the tick's start:
    /// directions first, and then buttons in the map's order.
    pub fn tick(&mut self, packed: Packed<N>) {
        self.out.begin();
        let (header, before) = (HEADER.read(&packed.0), HEADER.read(&self.previous.0));
        let packed = if header & PRESENT != 0 { packed } else { Packed::default() };
        // Presses are counted from zero for a new packer, and not at all across an absence.
        let counted_from = match (header & PRESENT != 0, header & !before & FIRST != 0) {
            (true, true) => Packed::default(),
            (true, false) if before & PRESENT != 0 => self.previous,
            _ => packed,
        };
        let focused = header & (PRESENT | FOCUSED) == PRESENT | FOCUSED;
        // A direction that was already held when the player came back is not of their making.
        let resumed = self.out.raw.unfocused && header & FIRST == 0;
        let blurred = !focused && !self.out.raw.unfocused;
        self.out.raw.unfocused = !focused;

        let plan = &*self.plan;
        let combos = self.combos.as_deref_mut();
        let mut tick = Tick { plan, out: &mut self.out, combos, facing: self.facing };
        for axis in &plan.axes {
            let mut value = [0.0; 2];
            for (part, (scale, field)) in value.iter_mut().zip(&axis.dimensions) {
                *part = scale.read(*field, &packed.0);
            }
            tick.set_axis(axis, value, resumed || !focused);
        }
        if packed != self.previous {
            for &(Button { slot, .. }, field) in &plan.buttons {
                let code = match header & PRESENT {
                    0 => ButtonCode::GONE,
                    _ => ButtonCode::from_bits(field.read(&packed.0)),
                };
                let presses =
                    code.presses_since(ButtonCode::from_bits(field.read(&counted_from.0)));
                for kind in code.edges(tick.out.buttons[slot as usize].down(), presses) {
                    tick.add_edge(slot, kind);
                }
            }
        }
        if blurred {
            self.forget();
        }

        (self.previous, self.ticks) = (packed, self.ticks + 1);
        let end = Time::from_micros(self.ticks * 1_000_000 / u64::from(self.plan.rate));
        let passed = if self.frozen { 0 } else { end.micros_since(self.out.start) };
        self.out.publish(end, self.out.clock + passed);
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    pub fn consume(&mut self, action: Button) -> bool {
        self.out.consume(action).is_some()
    }

    /// Drops buffered presses and the steps of combos under way, as when a round ends.
    pub fn forget(&mut self) {
        self.out.stopwatches.iter_mut().for_each(|watch| watch.buffered_until = None);
        self.combos.iter_mut().for_each(|combos| combos.forget());
    }

    /// Tells motions which way is forward.
    pub fn set_facing(&mut self, facing: Facing) {
        self.facing = facing;
    }

    /// Which way is forward.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Stops or restarts the clock of buffers and windows, as for hit-stop. Presses still arrive.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// Whether that clock stands still.
    pub fn frozen(&self) -> bool {
        self.frozen
    }
}

impl<const N: usize> Deref for Unpacker<N> {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        &self.out
    }
}
