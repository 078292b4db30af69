//! From bytes to a snapshot, inside the simulation.

use alloc::{format, sync::Arc};
use core::ops::Deref;

use super::Packed;
use super::button::{ButtonCode, PackedButton};
use super::order::{Listed, MAX_STEPS, Step, TIME_UNITS};
use super::packed::{FIRST, FOCUSED, HEADER, PRESENT};
use super::plan::{Plan, binding_of};
use crate::bot::writer::{ActionWriter, Rules};
use crate::conditions::sequence::NEUTRAL;
use crate::document::quote;
use crate::{Button, Error, Facing, Snapshot};

/// One player's input as the simulation sees it. It derefs to a [`Snapshot`] of actions, and runs
/// their buffers, sequences and motions on the simulation's own clock.
///
/// It is game state: keep it with the rest, so that it is cloned and restored with the rest.
#[derive(Clone, Debug)]
pub struct Unpacker<const N: usize = 16> {
    plan: Arc<Plan>,
    writer: ActionWriter,
    previous: Packed<N>,
    ticks: u64,
    flaw: Option<Flaw>,
}

/// Where a value has bits that no packer writes.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// In the action with this tag.
    Action(u32),
    Order,
    /// Past the last field, or in the value of a player who is not there.
    Unused,
}

/// How many of a button's edges to add.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    Press,
    Release,
    End,
}

/// One tick on its way from bytes to a writer.
struct Tick<'a> {
    plan: &'a Plan,
    writer: &'a mut ActionWriter,
    /// The value, unless the player is not there.
    bytes: Option<&'a [u8]>,
    /// The value since which presses and steps are new.
    earlier: &'a [u8],
    flaw: &'a mut Option<Flaw>,
}

impl<const N: usize> Unpacker<N> {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        let (map, patterns) = (&plan.map, &plan.map.tables().patterns);
        let mut rules = (!plan.combos.is_empty()).then(|| Rules::new(map));
        if let Some(rules) = &mut rules {
            let others =
                (0..patterns.len() as u32).filter(|at| plan.combos.binary_search(at).is_err());
            // The contexts that have combos start on, and no others.
            (1..map.contexts().len())
                .for_each(|at| _ = rules.contexts.switch(map.tables(), at as u8, false));
            for &at in &plan.combos {
                let context = binding_of(map, &patterns[at as usize]).context;
                let holder =
                    map.contexts()[context].holder.and_then(|at| map.actions()[at].handle());
                if holder.and_then(|holder| plan.place_of(holder)).is_none() {
                    rules.contexts.switch(map.tables(), context as u8, true);
                }
            }
            rules.contexts.update();
            others.for_each(|at| rules.buttons.sequencer.disable(at));
        }
        let writer = ActionWriter::new(map.clone(), rules);
        Unpacker { writer, previous: Packed::default(), ticks: 0, flaw: None, plan }
    }

    /// Runs one tick of the simulation on `packed`. Any bytes are safe: what the map could not give
    /// is clamped, and [`impossible`](Unpacker::impossible) then tells.
    pub fn tick(&mut self, packed: Packed<N>) {
        let (plan, writer) = (&*self.plan, &mut self.writer);
        let (header, before) = (HEADER.read(&packed.0), HEADER.read(&self.previous.0));
        let is_present = header & PRESENT != 0;
        let is_new = packed != self.previous;
        if is_new {
            let used = if is_present { plan.bits } else { 0 };
            self.flaw = packed.has_bits_from(used).then_some(Flaw::Unused);
        }
        // Presses are counted from zero for a new packer, and not at all across an absence.
        let starts = is_present && header & !before & FIRST != 0;
        let returns = !starts && before & PRESENT == 0;
        let earlier = match (starts, returns) {
            (true, _) => &[][..],
            (_, true) => &packed.0,
            _ => &self.previous.0,
        };
        let focused = is_present && header & FOCUSED != 0;
        let was_focused = !core::mem::replace(&mut writer.out.raw.unfocused, !focused);

        self.ticks += 1;
        let length = self.ticks * 1_000_000 / u64::from(plan.rate) - writer.out.end.micros();
        writer.begin(length);
        let bytes = is_present.then_some(&packed.0[..]);
        let mut tick = Tick { plan, writer, bytes, earlier, flaw: &mut self.flaw };
        tick.follow_contexts();
        tick.set_axes();
        if is_new {
            // Where presses are counted anew, any button may have an edge.
            let is_steady = is_present && !starts && !returns;
            let change =
                |at: usize| if is_steady { packed.0[at] ^ self.previous.0[at] } else { !0 };
            tick.set_buttons(&core::array::from_fn::<_, N, _>(change), length, returns);
        }
        if was_focused && !focused {
            writer.forget();
        }
        writer.finish();
        self.previous = packed;
    }

    /// What was wrong with the last tick's bytes, if no honest peer with this layout could have sent
    /// them. A server can then drop that player.
    pub fn impossible(&self) -> Option<Error> {
        Some(match self.flaw? {
            Flaw::Action(tag) => {
                let name = quote(self.plan.map.tagged(tag)?.name());
                Error::new(format!("{name} has a value that the map cannot give"))
            }
            Flaw::Order => Error::new("the order of presses is one that no tick can have"),
            Flaw::Unused => Error::new("bits are set that the layout does not use"),
        })
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    pub fn consume(&mut self, action: Button) -> bool {
        self.writer.out.consume(action).is_some()
    }

    /// Drops buffered presses and the steps of combos under way, as when a round ends.
    pub fn forget(&mut self) {
        self.writer.forget();
    }

    /// Switches a context for the combos in it, as for a stance that has moves of its own. At first
    /// the contexts that have combos are on. Other actions were resolved by the player's sampler.
    pub fn set_context(&mut self, name: &str, active: bool) -> Result<(), Error> {
        self.writer.switch_context(self.plan.map.context(name)?, active);
        Ok(())
    }

    /// The names of the contexts that are on for combos, from the lowest up.
    pub fn active_contexts(&self) -> impl Iterator<Item = &str> {
        self.writer.active_contexts()
    }

    /// Tells motions which way is forward.
    pub fn set_facing(&mut self, facing: Facing) {
        self.writer.facing = facing;
    }

    /// Which way is forward.
    pub fn facing(&self) -> Facing {
        self.writer.facing
    }

    /// Stops or restarts the clock of buffers and windows, as for hit-stop. Presses still arrive.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.writer.frozen = frozen;
    }

    /// Whether that clock stands still.
    pub fn frozen(&self) -> bool {
        self.writer.frozen
    }
}

impl Tick<'_> {
    fn note(&mut self, is_possible: bool, flaw: Flaw) {
        if !is_possible {
            self.flaw.get_or_insert(flaw);
        }
    }

    /// A combo that is cancelled can lift a block on another, so there may be a second round.
    #[inline]
    fn follow_contexts(&mut self) {
        _ = self.writer.update_contexts() && self.writer.update_contexts();
    }

    #[inline]
    fn set_axes(&mut self) {
        for axis in &self.plan.axes {
            let (value, is_possible) = self.bytes.map_or(([0.0; 2], true), |it| axis.read(it));
            self.note(is_possible, Flaw::Action(axis.action.tag));
            if !axis.travels {
                self.writer.set_axis(axis.action.slot, value);
            } else if value != [0.0; 2] {
                self.writer.out.sums_mut(axis.action.slot).travel = value.map(f64::from);
            }
        }
    }

    /// The listed steps happen at their times. What has no listed step comes before them, and what
    /// the list had no room for comes after. A player who `returns` has turned by no act of theirs.
    /// Only buttons with a bit set in `changes` are looked at.
    fn set_buttons(&mut self, changes: &[u8], length: u64, returns: bool) {
        let (plan, order) = (self.plan, &self.plan.order);
        let no_steps = ([None; MAX_STEPS], true);
        let (steps, is_possible) = self.bytes.map_or(no_steps, |it| order.read(it, self.earlier));
        self.note(is_possible, Flaw::Order);
        let has_steps = steps[0].is_some();
        if !has_steps {
            self.set_directions(returns);
        }
        for (at, button) in plan.buttons.iter().enumerate() {
            if button.code.read(changes) == 0 {
                continue;
            }
            let presses = self.presses(button);
            let is_listed = button.timed_at.is_some() && (presses > 0 || order.gates.contains(&at));
            if !has_steps || !is_listed {
                self.add_edges(button, presses, Until::End);
            }
        }
        if !has_steps {
            return;
        }
        let pressed = |steps: &[Listed], at: usize| {
            steps.iter().flatten().filter(|it| it.0 == Step::Press { at }).count() as u8
        };
        for (count, &(step, time)) in steps.iter().map_while(Option::as_ref).enumerate() {
            self.writer.offset = length * u64::from(time) / TIME_UNITS;
            match step {
                Step::Turn { at, direction } => self.turn(at, direction, false),
                Step::Press { at } => {
                    let button = &plan.buttons[order.buttons[at]];
                    let left = self.presses(button).saturating_sub(pressed(&steps[..count], at));
                    if left > 0 {
                        self.add_edges(button, left, Until::Press);
                    }
                }
                Step::Release { at } => {
                    let button = &plan.buttons[order.gates[at]];
                    let done = button.timed_at.map_or(0, |at| pressed(&steps[..count], at));
                    if self.writer.out.buttons[button.action.slot as usize].down() {
                        self.add_edges(
                            button,
                            self.presses(button).saturating_sub(done),
                            Until::Release,
                        );
                    }
                }
            }
        }
        self.set_directions(returns);
        for (at, button) in order.buttons.iter().map(|&at| &plan.buttons[at]).enumerate() {
            let left = self.presses(button).saturating_sub(pressed(&steps, at));
            self.add_edges(button, left, Until::End);
        }
    }

    /// How many presses the tick has.
    #[inline]
    fn presses(&self, button: &PackedButton) -> u8 {
        let code = |bytes| ButtonCode::from_bits(button.code.read(bytes));
        self.bytes.map_or(0, |bytes| code(bytes).presses_since(code(self.earlier)))
    }

    /// Adds the edges that lead to a button's code through so many `presses`.
    #[inline]
    fn add_edges(&mut self, button: &PackedButton, presses: u8, until: Until) {
        let gone = (ButtonCode::GONE, None, true);
        let (code, buffer, is_possible) = self.bytes.map_or(gone, |bytes| button.read(bytes));
        self.note(is_possible, Flaw::Action(button.action.tag));
        let slot = button.action.slot;
        for kind in code.edges(self.writer.out.buttons[slot as usize].down(), presses) {
            if until == Until::Release && !kind.is_release() {
                break;
            }
            self.writer.set_button(slot, kind, buffer);
            self.follow_contexts();
            if until == Until::Press && kind.is_press() {
                break;
            }
        }
    }

    fn set_directions(&mut self, all_forced: bool) {
        for (at, field) in self.plan.order.directions.iter().enumerate() {
            let axis = &self.plan.axes[field.axis];
            let (direction, forced) = self.bytes.map_or((NEUTRAL, true), |bytes| {
                let (value, _) = axis.read(bytes);
                let claimed = field.read(bytes).filter(|it| axis.can_point(value, it.0));
                self.note(claimed.is_some(), Flaw::Action(axis.action.tag));
                claimed.unwrap_or((axis.direction_of(value), true))
            });
            self.turn(at, direction, forced || all_forced);
        }
    }

    fn turn(&mut self, at: usize, direction: u8, forced: bool) {
        let slot = self.plan.axes[self.plan.order.directions[at].axis].action.slot;
        self.writer
            .with_buttons(&mut |it, scope| it.follow_direction(scope, slot, direction, forced));
        self.follow_contexts();
    }
}

impl<const N: usize> Deref for Unpacker<N> {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        &self.writer.out
    }
}
