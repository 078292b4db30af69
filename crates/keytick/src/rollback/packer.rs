//! From a snapshot to bytes.

use alloc::{format, sync::Arc, vec, vec::Vec};

use super::Packed;
use super::button::{ButtonCode, Room};
use super::order::{MAX_STEPS, Step, TIME_UNITS};
use super::packed::{FIRST, FOCUSED, HEADER, PRESENT};
use super::plan::Plan;
use crate::conditions::sequence::NEUTRAL;
use crate::document::quote;
use crate::snapshot::Turn;
use crate::vocabulary::vector::{Vec2, both};
use crate::{ActionKind, Axis, Axis2, Edge, EdgeKind, Error, Snapshot, Time};

/// Packs one local player's ticks. It counts presses, so keep it outside the state that rolls back.
#[derive(Clone, Debug)]
pub struct Packer<const N: usize = 16> {
    plan: Arc<Plan>,
    has_packed: bool,
    buttons: Vec<ButtonMemory>,
    /// The buttons and the list of steps, as they were last packed. Few of them change in a tick.
    kept: [u8; N],
    axes: Vec<AxisMemory>,
    /// The edges that no value has had room for yet, each with its place in `buttons`.
    waiting: Vec<(u32, EdgeKind)>,
    /// Where each motion's axis points, and whether that was forced.
    directions: Vec<(u8, bool)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct ButtonMemory {
    code: ButtonCode,
    room: Room,
}

#[derive(Clone, Copy, Debug, Default)]
struct AxisMemory {
    /// The game's own value, which takes the place of the input's.
    own: Option<Vec2>,
    /// Travel that rounding or the axis's bound has kept back.
    owed: [f64; 2],
    /// Its values in the last tick and in the one before.
    earlier: [Vec2; 2],
}

impl<const N: usize> Packer<N> {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        Packer {
            has_packed: false,
            buttons: vec![Default::default(); plan.buttons.len()],
            kept: [0; N],
            axes: vec![Default::default(); plan.axes.len()],
            waiting: Vec::with_capacity(Snapshot::MAX_EDGES),
            directions: vec![(NEUTRAL, false); plan.order.directions.len()],
            plan,
        }
    }

    /// Packs `value` for an axis action from now on, in place of what the input reads. Give the
    /// action its bounds with [`LayoutBuilder::range`](super::LayoutBuilder::range).
    pub fn set_axis(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let action: Axis = self.plan.map.handle(name)?;
        self.set_own(name, action.tag, [value, 0.0])
    }

    /// The same for an axis2 action, such as an aim in the game's world.
    pub fn set_axis2(&mut self, name: &str, value: [f32; 2]) -> Result<(), Error> {
        let action: Axis2 = self.plan.map.handle(name)?;
        self.set_own(name, action.tag, value)
    }

    fn set_own(&mut self, name: &str, tag: u32, value: Vec2) -> Result<(), Error> {
        let at = self.plan.axes.iter().position(|axis| axis.action.tag == tag);
        let at = at.ok_or_else(|| Error::new(format!("{} is not packed", quote(name))))?;
        self.axes[at].own = Some(value);
        Ok(())
    }

    /// Packs the tick that `input` shows. Call it once for each tick.
    pub fn pack(&mut self, input: &Snapshot) -> Packed<N> {
        self.pack_buttons(input);
        let has_order = !self.plan.order.steps.is_empty();
        if has_order {
            self.list_steps(input);
        }
        let mut bytes = self.kept;
        let first = if core::mem::replace(&mut self.has_packed, true) { 0 } else { FIRST };
        HEADER.write(&mut bytes, PRESENT | first | if input.focused() { FOCUSED } else { 0 });
        for (axis, memory) in self.plan.axes.iter().zip(&mut self.axes) {
            let state = &input[axis.action];
            let [last, before] = memory.earlier;
            memory.earlier = [state.value(), last];
            // A tap inside the tick shows only in the mean. So does the end of a hold, which a fixed
            // step has a tick late if the step before it had read the release early.
            let value = both(|at| {
                let (value, mean) = (state.value()[at], state.mean()[at]);
                let was_held = last[at] != 0.0 || (input.step.is_some() && before[at] * mean > 0.0);
                if value != 0.0 || was_held { value } else { mean }
            });
            axis.write(memory.own.unwrap_or(value), &mut memory.owed, &mut bytes);
        }
        if has_order {
            self.pack_directions(input, &mut bytes);
        }
        Packed(bytes)
    }

    fn pack_buttons(&mut self, input: &Snapshot) {
        let bytes = &mut self.kept;
        for edge in input.edges() {
            let Some(at) = self.plan.place_of(edge.action) else { continue };
            if self.waiting.len() < Snapshot::MAX_EDGES {
                self.waiting.push((at as u32, edge.kind));
            }
            let button = &self.plan.buttons[at];
            if edge.kind.is_press() && button.buffers.len() > 1 {
                button.buffer.replace(bytes, button.find_buffer(input, edge));
            }
        }
        self.waiting.retain(|&(at, kind)| {
            let ButtonMemory { code, room } = &mut self.buttons[at as usize];
            // The repeat of a hold that was never sent would read as its press.
            let kind = if kind == EdgeKind::Repeat && !code.down { EdgeKind::Resume } else { kind };
            let taken = room.take(kind);
            if taken {
                code.add(kind);
            }
            !taken
        });
        for (button, memory) in self.plan.buttons.iter().zip(&mut self.buttons) {
            // The edge is missing if the hold is older than this packer, or a tick was not packed.
            let down = input[button.action].down();
            if down == memory.code.down && !memory.room.is_used() {
                continue;
            }
            if down != memory.code.down && !memory.room.full {
                let kind = if down { EdgeKind::Resume } else { EdgeKind::Cancel };
                if memory.room.take(kind) {
                    memory.code.add(kind);
                }
            }
            memory.room = Room::default();
            button.code.replace(bytes, memory.code.bits());
        }
    }

    /// Lists this tick's turns and presses in their order, if it has any.
    fn list_steps(&mut self, input: &Snapshot) {
        let (plan, mut steps, mut count) = (&*self.plan, [None; MAX_STEPS], 0);
        let length = input.end().micros_since(input.start()).max(1);
        let mut list = |step: Step, time: Time| {
            let since = time.micros_since(input.start()).min(2 * length);
            let time = ((since * TIME_UNITS + length / 2) / length) as u32;
            if let Some(listed) = steps.get_mut(count) {
                (*listed, count) = (Some((step, time)), count + 1);
            }
        };
        let step_of = |edge: &Edge| {
            let place = plan.place_of(edge.action)?;
            let step = match edge.kind {
                EdgeKind::Resume => return None,
                kind if kind.is_press() => Step::Press { at: plan.buttons[place].timed_at? },
                _ => Step::Release { at: plan.order.gates.iter().position(|&it| it == place)? },
            };
            Some((step, edge.time))
        };
        let mut edges = input.edges().iter().enumerate().peekable();
        for &Turn { time, slot, direction, forced, edges_before } in &input.turns {
            let is_earlier =
                |&(at, edge): &(usize, &Edge)| (edge.time, at) < (time, edges_before.into());
            while let Some((_, edge)) = edges.next_if(is_earlier) {
                step_of(edge).into_iter().for_each(|(step, time)| list(step, time));
            }
            let tag = input.axes[slot as usize].tag;
            let mut aimed = plan.order.directions.iter();
            if let Some(at) = aimed.position(|it| plan.axes[it.axis].action.tag == tag) {
                self.directions[at] = (direction, forced);
                if !forced {
                    list(Step::Turn { at, direction }, time);
                }
            }
        }
        edges.filter_map(|(_, edge)| step_of(edge)).for_each(|(step, time)| list(step, time));
        if count > 0 {
            plan.order.replace(&steps, &mut self.kept);
        }
    }

    fn pack_directions(&mut self, input: &Snapshot, bytes: &mut [u8]) {
        for (field, known) in self.plan.order.directions.iter().zip(&mut self.directions) {
            let axis = &self.plan.axes[field.axis];
            // An input lists turns only where its own map has a motion.
            let own =
                input.map().action_of(axis.action).filter(|it| it.kind() == ActionKind::Axis2);
            let has_turns =
                own.is_some_and(|it| input.map().tables().axes[it.slot()].trail.is_some());
            if !has_turns || self.axes[field.axis].own.is_some() {
                *known = (axis.direction_of(axis.read(bytes).0), !input.focused());
            } else if known.0 != NEUTRAL
                && let (value, _) = axis.read(bytes)
                && !axis.can_point(value, known.0)
            {
                *known = (axis.direction_of(value), true);
            }
            field.write(known.0, known.1, bytes);
        }
    }
}
