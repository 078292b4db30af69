//! Events that wait for their tick.

use alloc::vec::Vec;

use crate::{Change, Control, Device, Event, KeySet, Time};

/// Two seconds of an 8 kHz mouse.
pub(super) const CAPACITY: usize = 1 << 14;
/// Where memory costs something even while it is not touched, a queue starts small and grows.
const RESERVED: usize =
    if cfg!(all(feature = "std", not(target_family = "wasm"))) { CAPACITY } else { 256 };

#[derive(Debug)]
pub(super) struct Queue {
    pub events: Vec<Event>,
    /// The keys held as of the newest event, which tell a chord from its last key alone on arrival.
    pub held: KeySet,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { events: Vec::with_capacity(RESERVED), held: KeySet::EMPTY }
    }

    #[inline(always)]
    pub fn note(&mut self, event: &Event) {
        match (event.control.as_key(), event.change) {
            (Some(key), Change::Down | Change::Typed(_) | Change::Resume) => {
                _ = self.held.insert(key)
            }
            (Some(key), Change::Up | Change::Cancel) => _ = self.held.remove(key),
            (None, Change::Up | Change::Cancel) => self.note_loss(event.control, event.device),
            _ => {}
        }
    }

    /// Works `held` out again, from what was held before the events from `from` on.
    pub fn recount_held(&mut self, before: KeySet, from: usize) {
        self.held = before;
        (from..self.events.len()).for_each(|at| self.note(&{ self.events[at] }));
    }

    fn note_loss(&mut self, control: Control, lost: Device) {
        for key in self.held.iter() {
            let device = Device::of_key(key);
            if control == Control::FOCUS || (control, lost) == (Control::DEVICE, device) {
                self.held.remove(key);
            }
        }
    }

    /// Makes one event of each run of mouse moves after the first `from`. A mouse is all that fills
    /// a queue in real play, so presses then go on waiting for their tick.
    pub fn merge_moves(&mut self, from: usize) {
        // A browser sends the position and the motion of each move in turns.
        let (events, mut runs, mut kept) = (&mut self.events, [None::<usize>; 2], from);
        for at in from..events.len() {
            let event = events[at];
            match [Control::MOTION, Control::POINTER].iter().position(|&it| it == event.control) {
                Some(kind) if runs[kind].is_some_and(|run| events[run].absorb(&event)) => continue,
                Some(kind) => runs[kind] = Some(kept),
                None => runs = [None; 2],
            }
            events[kept] = event;
            kept += 1;
        }
        events.truncate(kept);
    }

    /// The latest time that the first `count` events may have. No tick's end is known yet to clamp
    /// a wild time to, so the events that came after stand in for one.
    pub fn latest_before(&self, count: usize) -> Time {
        let later = self.events.get(count).into_iter().chain(self.events.last());
        later.map(|event| event.time).min().unwrap_or(Time::MAX)
    }

    /// The place of the first event from `from` on that is not before `end`. Order is by arrival,
    /// so a later one that claims an earlier time waits its turn.
    pub fn count_before(&self, from: usize, end: Time) -> usize {
        from + self.events[from..].iter().take_while(|event| event.time < end).count()
    }
}

impl Clone for Queue {
    fn clone(&self) -> Queue {
        let mut copy = Queue { held: self.held, ..Queue::new() };
        copy.events.extend(&self.events);
        copy
    }
}
