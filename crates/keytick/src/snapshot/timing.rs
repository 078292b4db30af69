//! When a button action did what it did.

use super::{Button, ButtonState, EdgeKind, Snapshot};
use crate::{Device, Time};

/// What a button action keeps from tick to tick, in microseconds on the timer clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stopwatch {
    pub down_since: u64,
    /// When the `hold` under way is due, and how long it is.
    pub hold: Option<(u64, u32)>,
    /// Until when the last press is buffered.
    pub buffered_until: Option<u64>,
    /// How long the last hold that ended had lasted.
    pub held_last: u64,
    /// Whether the game has taken the buffered press. This is the game's doing, so no tape has it.
    pub consumed: bool,
    /// Whether its toggle is on, for tapes.
    pub toggled: bool,
    /// Whether `hold` or `toggled`, and whether `buffered_until`, were set in this tick.
    pub hold_set: bool,
    pub buffer_set: bool,
}

impl Stopwatch {
    #[inline]
    pub fn follow(&mut self, kind: EdgeKind, clock: u64) {
        match kind {
            EdgeKind::Press | EdgeKind::Resume => self.down_since = clock,
            EdgeKind::Repeat => {}
            _ => self.held_last = clock.saturating_sub(self.down_since),
        }
    }
}

/// The times of a button action, from [`Snapshot::timing`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// Seconds for which it has been down at the tick's end. In the tick of its release, this is
    /// how long it was held. Otherwise it is 0.
    pub held_for: f32,
    /// How far its `hold` has come, from 0 to 1. It is 1 while the action is down.
    pub progress: f32,
    /// The time of its first press in this tick.
    pub pressed_at: Option<Time>,
    /// The share of this tick for which it was down, from 0 to 1.
    pub share: f32,
}

impl Snapshot {
    /// The times of a button action.
    pub fn timing(&self, action: Button) -> Timing {
        let Some(slot) = self.button_slot(action) else { return Timing::default() };
        let (state, watch) = (&self.buttons[slot], &self.stopwatches[slot]);
        let held = match (state.down(), state.released()) {
            (true, _) => self.clock.saturating_sub(watch.down_since),
            (false, true) => watch.held_last,
            (false, false) => 0,
        };
        let progress = match watch.hold {
            _ if state.down() => 1.0,
            Some((due, length)) => 1.0 - due.saturating_sub(self.clock) as f32 / length as f32,
            None => 0.0,
        };
        let mut presses = self.edges.iter().filter(|e| e.action == action && e.kind.is_press());
        Timing {
            held_for: Time::from_micros(held).secs() as f32,
            progress,
            pressed_at: presses.next().map(|edge| edge.time),
            share: self.share_down(action, state),
        }
    }

    fn share_down(&self, action: Button, state: &ButtonState) -> f32 {
        let (mut down, mut until, mut micros) = (state.down(), self.end, 0);
        let edges = self.edges.iter().filter(|e| e.action == action && e.kind != EdgeKind::Repeat);
        for edge in edges.rev() {
            // A fixed step also has edges from after its end, and from before a stall.
            let time = edge.time.min(self.end).max(self.start);
            micros += if down { until.micros_since(time) } else { 0 };
            (down, until) = (edge.kind.is_release(), time);
        }
        micros += if down { until.micros_since(self.start) } else { 0 };
        match self.end.micros_since(self.start) {
            0 => f32::from(state.down()),
            length => (micros as f64 / length as f64) as f32,
        }
    }

    /// Whether a press of a binding with `buffer` waits to be consumed: one from this tick, or from
    /// within that time. `buffer = 0` keeps a press for its own tick alone.
    pub fn buffered(&self, action: Button) -> bool {
        self.button_slot(action).is_some_and(|slot| {
            let fresh = |until| until >= self.clock || self.buttons[slot].pressed();
            let watch = &self.stopwatches[slot];
            !watch.consumed && watch.buffered_until.is_some_and(fresh)
        })
    }

    /// Takes the buffered press, and returns until when it would have lasted.
    pub(crate) fn consume(&mut self, action: Button) -> Option<u64> {
        let slot = self.button_slot(action).filter(|_| self.buffered(action))?;
        self.stopwatches[slot].consumed = true;
        self.stopwatches[slot].buffered_until
    }

    /// Takes whatever press is buffered, in a tick that is not finished.
    pub(crate) fn consume_any(&mut self, action: Button) {
        if let Some(slot) = self.button_slot(action) {
            self.stopwatches[slot].consumed = true;
        }
    }

    /// Adds an edge that happened at `clock` on the timer clock, and keeps the action's times.
    #[inline(always)]
    pub(crate) fn add_timed_edge(
        &mut self,
        slot: u32,
        kind: EdgeKind,
        time: Time,
        clock: u64,
        device: Device,
    ) {
        self.add_edge(slot, kind, time, device);
        self.stopwatches[slot as usize].follow(kind, clock);
    }

    /// Shows when the `hold` under way is due and how long it is, or that there is none.
    pub(crate) fn set_hold(&mut self, slot: u32, hold: Option<(u64, u32)>) {
        if self.stopwatches[slot as usize].hold != hold {
            let watch = self.retime(slot);
            (watch.hold, watch.hold_set) = (hold, true);
        }
    }

    pub(crate) fn set_toggled(&mut self, slot: u32, toggled: bool) {
        if self.stopwatches[slot as usize].toggled != toggled {
            let watch = self.retime(slot);
            (watch.toggled, watch.hold_set) = (toggled, true);
        }
    }

    /// Whether the action's toggle was on at the tick's end.
    pub(crate) fn was_toggled(&self, action: Button) -> bool {
        self.button_slot(action).is_some_and(|slot| self.stopwatches[slot].toggled)
    }

    /// Keeps the buffer for an edge that no binding made: a press stays for `length` microseconds,
    /// and a cancel drops it.
    #[inline]
    pub(crate) fn follow_buffer(
        &mut self,
        slot: u32,
        kind: EdgeKind,
        clock: u64,
        length: Option<u32>,
    ) {
        match length {
            Some(length) if kind.is_press() => {
                self.set_buffer(slot, Some(clock.saturating_add(length.into())))
            }
            _ if kind == EdgeKind::Cancel => self.set_buffer(slot, None),
            _ => {}
        }
    }

    /// Buffers a new press until a time on the timer clock, or drops the one that is buffered.
    pub(crate) fn set_buffer(&mut self, slot: u32, until: Option<u64>) {
        if until.is_some() || self.stopwatches[slot as usize].buffered_until.is_some() {
            let watch = self.retime(slot);
            (watch.buffered_until, watch.buffer_set, watch.consumed) = (until, true, false);
        }
    }

    fn retime(&mut self, slot: u32) -> &mut Stopwatch {
        let watch = &mut self.stopwatches[slot as usize];
        if !watch.hold_set && !watch.buffer_set {
            self.retimed.push(slot);
        }
        watch
    }
}
