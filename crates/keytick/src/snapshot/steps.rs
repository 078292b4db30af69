//! What only the snapshot of a fixed step needs: its own length, and ways across lost time.

use super::{EdgeKind, Snapshot};
use crate::lists::retain;
use crate::{KeySet, Time};

/// A fixed step ends when it is due, even if it has taken events from after that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub end: Time,
    /// Microseconds of game time.
    pub length: u64,
}

impl Snapshot {
    /// Makes the tick under way a fixed step.
    #[inline]
    pub(crate) fn plan_step(&mut self, end: Time, length: u64) {
        self.step = Some(Step { end: end.max(self.start), length });
    }

    /// Starts the tick under way at `start`. It keeps its presses and its motion, and drops the
    /// rates and repeats of the time before.
    pub(crate) fn skip_to(&mut self, start: Time) {
        (self.start, self.end) = (start, start);
        self.moving.iter().for_each(|&slot| self.sums[slot as usize].excess = [0.0; 4]);
        retain(&mut self.edges, |edge| {
            let is_repeat = edge.kind == EdgeKind::Repeat;
            let presses = &mut self.buttons[edge.action.slot as usize].presses;
            *presses = presses.saturating_sub(is_repeat.into());
            !is_repeat
        });
    }

    /// Moves the tick under way past a pause of `micros` that ends `now`, and has it hold what
    /// `paused` holds. What went down meanwhile resumes, and what came up is cancelled.
    pub(crate) fn resume_from(&mut self, paused: &Snapshot, micros: u64, now: Time, clock: u64) {
        self.start = self.start.after(micros).min(now);
        let device = paused.raw.last_device.unwrap_or_default();
        for (slot, (state, watch)) in (0..).zip(paused.buttons.iter().zip(&paused.stopwatches)) {
            let Some(own) = self.buttons.get(slot as usize) else { break };
            if own.down() != state.down() {
                let kind = if state.down() { EdgeKind::Resume } else { EdgeKind::Cancel };
                self.add_timed_edge(slot, kind, now, clock, device);
            }
            self.set_hold(slot, watch.hold);
            self.set_toggled(slot, watch.toggled);
            if watch.buffered_until.is_none() {
                self.set_buffer(slot, None);
            }
        }
        for (slot, sums) in (0..self.sums.len() as u32).zip(&paused.sums) {
            self.set_reading(slot, sums.latest, now);
        }

        let (keys, pointer, rare) = (self.raw.keys, self.raw.pointer, self.raw.rare);
        self.raw.clone_from(&paused.raw);
        self.raw.clear_edges();
        let let_go: KeySet = keys.held.iter().filter(|&key| !paused.raw.keys.down(key)).collect();
        (self.raw.keys.pressed, self.raw.keys.released) = (keys.pressed, keys.released);
        self.raw.keys.released |= let_go;
        self.raw.rare = rare;
        let_go.iter().for_each(|key| self.raw.rare.cancel_key(key));
        (self.raw.pointer.motion, self.raw.pointer.wheel) = (pointer.motion, pointer.wheel);
    }
}
