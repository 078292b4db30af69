//! The one value that owns every read.

mod actions;
mod axis;
mod button;
mod by_name;
mod copy;
mod fingers;
mod handle;
mod on_demand;
mod pointer;
mod rare;
mod raw;
mod rumble;
mod steps;
mod timing;
mod turn;
mod withdraw;
mod write;

use alloc::{sync::Arc, vec::Vec};
use core::ops::Index;
use core::sync::atomic::{AtomicBool, Ordering};

pub(crate) use actions::Actions;
pub use axis::{Axis2State, AxisState};
pub(crate) use axis::{Reading, Sums};
pub use button::{ButtonState, Edge, EdgeKind};
pub use by_name::HandleOrName;
pub use fingers::Finger;
pub(crate) use fingers::Fingers;
pub use handle::{Axis, Axis2, Button, Handle};
pub use pointer::{Camera, Pointer};
pub(crate) use rare::RareEdges;
pub use raw::{Keys, Pad};
pub(crate) use raw::{Raw, level};
pub(crate) use steps::Step;
pub(crate) use timing::Stopwatch;
pub use timing::Timing;
pub(crate) use turn::Turn;
pub(crate) use withdraw::Claimed;

use crate::{Device, Time};

/// Everything that a game can read about one tick: its actions, and the raw devices.
#[derive(Debug)]
pub struct Snapshot {
    pub(crate) buttons: Vec<ButtonState>,
    pub(crate) axes: Vec<Axis2State>,
    pub(crate) stopwatches: Vec<timing::Stopwatch>,
    pub(crate) sums: Vec<axis::Sums>,
    /// The axes whose sums are not at rest.
    pub(crate) moving: Vec<u32>,
    /// The buttons whose hold or buffer was set in this tick.
    pub(crate) retimed: Vec<u32>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) turns: Vec<Turn>,
    pub(crate) edge_limit: usize,
    pub(crate) omitted: u64,
    pub(crate) start: Time,
    pub(crate) end: Time,
    /// The timer clock at `end`.
    pub(crate) clock: u64,
    /// Set if this is a fixed step.
    pub(crate) step: Option<Step>,
    pub(crate) actions: Arc<dyn Actions>,
    /// How many of the buttons and of the axes are the map's own.
    counts: [usize; 2],
    pub(crate) raw: raw::Raw,
    /// Whether the game has ever looked at the raw keys, which a tape must then hold.
    keys_read: AtomicBool,
}

impl Snapshot {
    /// The most edges that one tick lists. Those past it are still counted.
    pub const MAX_EDGES: usize = 2048;

    /// The most buttons or axes that it keeps from one map to the next: two maps' worth.
    pub(crate) const MAX_SLOTS: usize = 8192;

    /// Every action at rest, with memory for so many edges at first.
    pub(crate) fn of(actions: Arc<dyn Actions>, edges: usize, raw: Raw) -> Snapshot {
        let mut snapshot = Snapshot::blank(actions.clone(), edges, raw);
        snapshot.adopt_actions(actions);
        snapshot
    }

    fn blank(actions: Arc<dyn Actions>, edges: usize, raw: Raw) -> Snapshot {
        Snapshot {
            buttons: Vec::new(),
            axes: Vec::new(),
            stopwatches: Vec::new(),
            sums: Vec::new(),
            moving: Vec::new(),
            retimed: Vec::new(),
            edges: Vec::with_capacity(edges),
            turns: Vec::new(),
            edge_limit: Snapshot::MAX_EDGES,
            omitted: 0,
            start: Time::ZERO,
            end: Time::ZERO,
            clock: 0,
            step: None,
            actions,
            counts: [0; 2],
            raw,
            keys_read: AtomicBool::new(false),
        }
    }

    /// When the tick began.
    #[inline]
    pub fn start(&self) -> Time {
        self.start
    }

    /// When the tick ended. That moment belongs to the next tick.
    #[inline]
    pub fn end(&self) -> Time {
        self.end
    }

    /// The tick's length in seconds. That of a fixed step is in game time.
    #[inline]
    pub fn seconds(&self) -> f32 {
        let real = self.end.micros_since(self.start);
        Time::from_micros(self.step.map_or(real, |step| step.length)).secs() as f32
    }

    /// The edges of all button actions in this tick, in order.
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// How many edges did not fit in [`Snapshot::edges`].
    pub fn edges_omitted(&self) -> u64 {
        self.omitted
    }

    /// Whether no action has an edge, a change or travel in this tick.
    #[inline]
    pub fn is_still(&self) -> bool {
        self.edges.is_empty() && self.moving.is_empty()
    }

    /// The map's button actions, by [`Action::slot`](crate::map::Action::slot).
    #[inline]
    pub fn buttons(&self) -> &[ButtonState] {
        &self.buttons[..self.counts[0]]
    }

    /// The map's axis and axis2 actions, likewise.
    #[inline]
    pub fn axes(&self) -> &[Axis2State] {
        &self.axes[..self.counts[1]]
    }

    /// The physical keys and mouse buttons. Once a game has read them, its tapes hold every key,
    /// and not just the bound ones.
    #[inline]
    pub fn keys(&self) -> &Keys {
        self.keys_read.store(true, Ordering::Relaxed);
        &self.raw.keys
    }

    /// [`Snapshot::keys`], for a host that only passes their place on, and that calls `keys` too
    /// if the game reads them.
    #[doc(hidden)]
    #[inline]
    pub fn keys_unread(&self) -> &Keys {
        &self.raw.keys
    }

    #[inline]
    #[doc(hidden)]
    pub fn has_had_keys_read(&self) -> bool {
        self.keys_read.load(Ordering::Relaxed)
    }

    /// The buttons that are down, those of earlier maps included.
    pub(crate) fn held_buttons(&self) -> impl Iterator<Item = Button> {
        let held = (0..).zip(&self.buttons).filter(|(_, state)| state.down());
        held.map(|(slot, state)| Button { slot, tag: state.tag })
    }

    /// The mouse or pen.
    #[inline]
    pub fn pointer(&self) -> &Pointer {
        &self.raw.pointer
    }

    /// A pad, if it is connected.
    pub fn pad(&self, device: Device) -> Option<&Pad> {
        self.raw.pads.get(device.pad_number()?).filter(|_| self.raw.connected & device.bit() != 0)
    }

    /// The pads that are connected.
    pub fn pads(&self) -> impl Iterator<Item = (Device, &Pad)> {
        Device::each(self.raw.connected).filter_map(|device| Some((device, self.pad(device)?)))
    }

    /// The fingers on the screen and those that left it in this tick, oldest first: at most 24.
    pub fn fingers(&self) -> &[Finger] {
        self.raw.fingers.as_slice()
    }

    /// Whether the game has focus.
    pub fn focused(&self) -> bool {
        !self.raw.unfocused
    }

    /// The device on which something last went down. A drifting stick or a nudged mouse is not that.
    pub fn last_device(&self) -> Option<Device> {
        self.raw.last_device
    }

    pub(crate) fn button_slot(&self, action: Button) -> Option<usize> {
        self.find(&self.buttons, action.slot, action.tag, |state| state.tag)
    }

    pub(crate) fn axis_slot(&self, slot: u32, tag: u32) -> Option<usize> {
        self.find(&self.axes, slot, tag, |state| state.tag)
    }

    /// Finds an action where its handle says, where the map says, or among the retired.
    fn find<S>(&self, states: &[S], slot: u32, tag: u32, tag_of: fn(&S) -> u32) -> Option<usize> {
        let is_there = |slot: &usize| states.get(*slot).is_some_and(|state| tag_of(state) == tag);
        (Some(slot as usize).filter(is_there))
            .or_else(|| self.actions.find(tag).map(|(_, slot)| slot as usize).filter(is_there))
            .or_else(|| states.iter().rposition(|state| tag_of(state) == tag))
    }

    #[cold]
    fn moved_button(&self, action: Button) -> &ButtonState {
        self.button_slot(action).map_or(&ButtonState::REST, |slot| &self.buttons[slot])
    }

    #[cold]
    fn moved_axis(&self, action: Axis2) -> &Axis2State {
        self.axis_slot(action.slot, action.tag).map_or(&Axis2State::REST, |slot| &self.axes[slot])
    }
}

impl Index<Button> for Snapshot {
    type Output = ButtonState;

    #[inline]
    fn index(&self, action: Button) -> &ButtonState {
        match self.buttons.get(action.slot as usize) {
            Some(state) if state.tag == action.tag => state,
            _ => self.moved_button(action),
        }
    }
}

impl Index<Axis2> for Snapshot {
    type Output = Axis2State;

    #[inline]
    fn index(&self, action: Axis2) -> &Axis2State {
        match self.axes.get(action.slot as usize) {
            Some(state) if state.tag == action.tag => state,
            _ => self.moved_axis(action),
        }
    }
}

impl Index<Axis> for Snapshot {
    type Output = AxisState;

    #[inline]
    fn index(&self, Axis { slot, tag }: Axis) -> &AxisState {
        &self[Axis2 { slot, tag }].x
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Snapshot {
        let mut copy =
            Snapshot::blank(self.actions.clone(), self.edges.capacity(), self.raw.clone());
        copy.moving.reserve(self.axes.len());
        copy.turns.reserve_exact(self.turns.capacity());
        copy.retimed.reserve(self.buttons.len());
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing when both are of one map.
    fn clone_from(&mut self, source: &Snapshot) {
        self.buttons.clone_from(&source.buttons);
        self.axes.clone_from(&source.axes);
        self.stopwatches.clone_from(&source.stopwatches);
        self.sums.clone_from(&source.sums);
        self.moving.clone_from(&source.moving);
        self.retimed.clone_from(&source.retimed);
        self.edges.clone_from(&source.edges);
        self.turns.clear();
        source.turns.iter().for_each(|&turn| self.add_turn(turn));
        (self.edge_limit, self.omitted) = (source.edge_limit, source.omitted);
        (self.start, self.end, self.clock) = (source.start, source.end, source.clock);
        (self.step, self.counts) = (source.step, source.counts);
        if !Arc::ptr_eq(&self.actions, &source.actions) {
            self.actions = source.actions.clone();
        }
        self.raw.clone_from(&source.raw);
        *self.keys_read.get_mut() |= source.has_had_keys_read();
    }
}
