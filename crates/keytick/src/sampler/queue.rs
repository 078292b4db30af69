//! Events that wait for their tick.

use alloc::vec::Vec;

use crate::{Change, Control, Device, Event, KeySet, Time};

/// A quarter of a second of an 8 kHz mouse.
pub(super) const CAPACITY: usize = 2048;

#[derive(Debug)]
pub(super) struct Queue {
    pub events: Vec<Event>,
    /// The keys held as of the newest event, which tell a chord from its bare trigger on arrival.
    pub held: KeySet,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { events: Vec::with_capacity(CAPACITY), held: KeySet::EMPTY }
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

    fn note_loss(&mut self, control: Control, lost: Device) {
        for key in self.held.iter() {
            let device: Device = Event::key_up(Time::ZERO, key).device;
            if control == Control::FOCUS || (control, lost) == (Control::DEVICE, device) {
                self.held.remove(key);
            }
        }
    }

    /// Readies the older half to be applied early, and returns its length. No tick's end is known
    /// yet to clamp a wild time to, so the events that came after stand in for one.
    pub fn clamp_older_half(&mut self) -> usize {
        let half = self.events.len() / 2;
        if let (older, [first, .., last]) = self.events.split_at_mut(half) {
            older
                .iter_mut()
                .for_each(|event| event.time = event.time.min(first.time).min(last.time));
        }
        half
    }

    /// How many events from the front are before `end`. Order is by arrival, so a later one that
    /// claims an earlier time waits its turn.
    pub fn count_before(&self, end: Time) -> usize {
        self.events.iter().take_while(|event| event.time < end).count()
    }
}

impl Clone for Queue {
    fn clone(&self) -> Queue {
        let mut copy = Queue { held: self.held, ..Queue::new() };
        copy.events.extend(&self.events);
        copy
    }
}
