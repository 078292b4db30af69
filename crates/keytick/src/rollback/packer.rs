//! From a snapshot to bytes.

use alloc::{sync::Arc, vec, vec::Vec};

use super::Packed;
use super::axis::Memory;
use super::button::{ButtonCode, Room};
use super::layout::Plan;
use super::packed::{FIRST, FOCUSED, HEADER, PRESENT};
use crate::{EdgeKind, Snapshot};

/// Packs one local player's ticks. It counts presses, so keep it outside the state that rolls back.
#[derive(Clone, Debug)]
pub struct Packer<const N: usize = 16> {
    plan: Arc<Plan>,
    has_packed: bool,
    buttons: Vec<(ButtonCode, Room)>,
    axes: Vec<[Memory; 2]>,
    /// The edges that no value has had room for yet, each with its place in `buttons`.
    waiting: Vec<(u32, EdgeKind)>,
}

impl<const N: usize> Packer<N> {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        let buttons = vec![Default::default(); plan.buttons.len()];
        let axes = vec![Default::default(); plan.axes.len()];
        let waiting = Vec::with_capacity(Snapshot::MAX_EDGES);
        Packer { plan, has_packed: false, buttons, axes, waiting }
    }

    /// Packs the tick that `input` shows. Call it once for each tick.
    pub fn pack(&mut self, input: &Snapshot) -> Packed<N> {
        let mut bytes = [0; N];
        let first = if core::mem::replace(&mut self.has_packed, true) { 0 } else { FIRST };
        HEADER.write(&mut bytes, PRESENT | first | if input.focused() { FOCUSED } else { 0 });

        self.take_edges(input);
        for (&(action, field), (code, room)) in self.plan.buttons.iter().zip(&mut self.buttons) {
            // The edge is missing if the hold is older than this packer, or a tick was not packed.
            let down = input[action].down();
            if down != code.down && !room.full {
                let kind = if down { EdgeKind::Resume } else { EdgeKind::Cancel };
                if room.take(kind) {
                    code.add(kind);
                }
            }
            *room = Room::default();
            field.write(&mut bytes, code.bits());
        }
        for (axis, memory) in self.plan.axes.iter().zip(&mut self.axes) {
            let state = &input[axis.action];
            for (at, (scale, field)) in axis.dimensions.iter().enumerate() {
                scale.write(&[state.x, state.y][at], &mut memory[at], *field, &mut bytes);
            }
        }
        Packed(bytes)
    }

    fn take_edges(&mut self, input: &Snapshot) {
        let plan = &*self.plan;
        for edge in input.edges() {
            // By name, since the player's own map may order its actions otherwise.
            let action = plan.map.action_of(edge.action).and_then(|a| a.handle::<crate::Button>());
            let at = action.and_then(|action| plan.rules[action.slot as usize].packed_at);
            if let Some(at) = at.filter(|_| self.waiting.len() < Snapshot::MAX_EDGES) {
                self.waiting.push((at, edge.kind));
            }
        }
        self.waiting.retain(|&(at, kind)| {
            let (code, room) = &mut self.buttons[at as usize];
            // The repeat of a hold that was never sent would read as its press.
            let kind = if kind == EdgeKind::Repeat && !code.down { EdgeKind::Resume } else { kind };
            let taken = room.take(kind);
            if taken {
                code.add(kind);
            }
            !taken
        });
    }
}
