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

    #[inline]
    pub fn push(&mut self, event: Event) {
        self.note(&event);
        self.events.push(event);
    }

    #[inline]
    pub fn note(&mut self, event: &Event) {
        match (event.control.as_key(), event.change) {
            (Some(key), Change::Down | Change::Typed(_) | Change::Resume) => {
                _ = self.held.insert(key)
            }
            (Some(key), Change::Up | Change::Cancel) => _ = self.held.remove(key),
            (None, Change::Up | Change::Cancel) => self.note_loss(event),
            _ => {}
        }
    }

    fn note_loss(&mut self, event: &Event) {
        for key in self.held.iter() {
            let device: Device = Event::key_up(event.time, key).device;
            if event.control == Control::FOCUS
                || (event.control, event.device) == (Control::DEVICE, device)
            {
                self.held.remove(key);
            }
        }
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
