//! Button actions. Edges belong to actions: one presses when its first binding turns on, and
//! releases when its last turns off.

mod bindings;
mod patterns;
mod toggle;

use alloc::vec::Vec;

pub(crate) use bindings::BindingState;
pub(crate) use toggle::ToggleState;

use super::stack::ContextStack;
use crate::conditions::chain::Chains;
use crate::conditions::sequence::{Mark, Sequencer};
use crate::conditions::wait::Rank;
use crate::lists::{CollectVec, defaults};
use crate::map::tables::{ContextSet, Tables};
use crate::vocabulary::DeviceSet;
use crate::{Control, Device, EdgeKind, Snapshot, Time};

/// What the buttons use of the rest of the resolver.
pub(crate) struct Scope<'a> {
    pub tables: &'a Tables,
    pub out: &'a mut Snapshot,
    pub contexts: &'a mut ContextStack,
    /// By link: the devices that hold it on.
    pub engaged: &'a mut [DeviceSet],
    pub now: Time,
    /// The timer clock.
    pub clock: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ActionState {
    /// How many links and chains hold it down, its toggle included.
    pub on: u32,
    /// The chain whose press is buffered.
    pub buffered_by: Option<u32>,
    /// When a chain last pressed it, on the timer clock.
    pub last_press: Option<u64>,
    /// In case that press is taken back: its device, the one before, and the real times of both.
    pressed_on: Device,
    earlier_press: Option<u64>,
    pressed_at: [Time; 2],
    pub toggle: ToggleState,
}

impl ActionState {
    #[inline]
    fn note_press(&mut self, scope: &Scope, device: Device) {
        (self.earlier_press, self.pressed_on) = (self.last_press.replace(scope.clock), device);
        self.pressed_at = [scope.now, self.pressed_at[0]];
    }

    /// Counts one binding's edge, and tells whether it is the action's too.
    #[inline(always)]
    pub fn count(&mut self, edge: EdgeKind) -> bool {
        let is_up = edge.is_release();
        self.on = if is_up { self.on - 1 } else { self.on + 1 };
        self.on == u32::from(!is_up)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Buttons {
    /// By slot.
    pub actions: Vec<ActionState>,
    /// By chain.
    pub bindings: Vec<BindingState>,
    pub chains: Chains,
    pub sequencer: Sequencer,
    /// The controls whose downs from a time on have just been claimed, and by what rank.
    claims: Vec<(Control, Rank, u64)>,
    /// Whether there are claims, or an action has changed that contexts or blocks depend on. That is
    /// dealt with once the event has reached all its bindings.
    pub has_follow_up: bool,
    /// See [`Resolver::set_unseen`](super::Resolver::set_unseen).
    pub is_unseen: bool,
}

impl Buttons {
    pub fn new(tables: &Tables) -> Buttons {
        let first_link = |binding: u32| tables.bindings[binding as usize].links.start;
        let bindings = tables
            .chains
            .iter()
            .map(|chain| BindingState { link: first_link(chain.binding), ..Default::default() });
        let mut sequencer = Sequencer::new(&tables.patterns, tables.trails);
        if tables.remembers_downs {
            sequencer.downs.reserve();
        }
        if tables.buttons.iter().any(|button| button.in_sequence) {
            sequencer.presses.reserve();
        }
        Buttons {
            actions: defaults(tables.buttons.len()),
            bindings: bindings.collect_vec(),
            chains: Chains::new(&tables.stages),
            sequencer,
            claims: Vec::with_capacity(16),
            has_follow_up: false,
            is_unseen: false,
        }
    }

    pub fn is_down(&self, slot: u32) -> bool {
        self.actions[slot as usize].on > 0
    }

    /// The bits of the blocking actions that are down.
    pub fn blockers_down(&self, tables: &Tables) -> ContextSet {
        let down = tables.blockers.iter().filter(|&&slot| self.is_down(slot));
        down.filter_map(|&slot| tables.buttons[slot as usize].blocks)
            .fold(0, |bits, bit| bits | 1 << bit)
    }

    /// One binding of an action turns on or off. Returns whether the action did.
    #[inline]
    pub fn drive(&mut self, scope: &mut Scope, slot: u32, edge: EdgeKind, device: Device) -> bool {
        let changes = self.actions[slot as usize].count(edge);
        if changes {
            scope.out.add_timed_edge(slot, edge, scope.now, scope.clock, device);
            if scope.tables.buttons[slot as usize].followed {
                self.tell_followers(scope, slot, edge, device);
            }
        }
        changes
    }

    /// Passes an action's edge to the contexts, blocks and patterns that depend on it.
    pub fn tell_followers(&mut self, scope: &mut Scope, slot: u32, edge: EdgeKind, device: Device) {
        let entry = &scope.tables.buttons[slot as usize];
        self.has_follow_up |= entry.holds_context || entry.blocks.is_some();
        if let Some(bit) = entry.blocks.filter(|_| !edge.is_release()) {
            scope.contexts.block(bit);
        }
        match edge {
            EdgeKind::Press if entry.in_sequence => {
                self.sequencer.presses.push(Mark::new(slot, scope.clock))
            }
            EdgeKind::Cancel if entry.in_sequence => self.sequencer.presses.forget(0),
            _ => {}
        }
        match edge {
            EdgeKind::Press => self.start_best_pattern(scope, &entry.finishes, device),
            EdgeKind::Release | EdgeKind::Cancel => self.end_patterns(scope, &entry.finishes, edge),
            EdgeKind::Repeat | EdgeKind::Resume => {}
        }
    }
}
