//! A tape's contents one by one, for tools.

use alloc::{boxed::Box, string::String, vec, vec::Vec};

use super::Tape;
use super::decode::{Decoder, Turn};
use crate::resolver::Command;
use crate::{ActionMap, Event, Facing, Sampler, Time};

/// One thing on a tape, from [`Tape::entries`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// The whole state: the first entry, and any later one that does not follow from the rest.
    State(Box<Sampler>),
    /// An event, at the time to which its tick clamped it.
    Event(Event),
    /// A tick or a fixed step ended.
    Tick(Time),
    /// The game switched a context.
    Context {
        /// When.
        time: Time,
        /// The context's name.
        name: String,
        /// On, or off.
        active: bool,
    },
    /// The game swapped its map.
    Map(ActionMap),
    /// The game froze its timers, or let them go.
    Frozen(bool),
    /// The game said which way is forward.
    Facing(Facing),
    /// The game began to listen for a control, or stopped.
    Listening(bool),
}

struct Entries<'a> {
    records: &'a [u8],
    decoder: Decoder,
    map: ActionMap,
    now: Time,
}

impl Entries<'_> {
    /// The entries of the next turn.
    fn turn(&mut self) -> Option<Vec<Entry>> {
        let mut events = Vec::new();
        let entry = match self.decoder.turn(self.records, &mut events).ok()? {
            Turn::Tick { end, .. } => {
                let mut entries = self.clamp(events, Time::from_micros(end.micros().max(1) - 1));
                self.now = self.now.max(end);
                entries.push(Entry::Tick(self.now));
                return Some(entries);
            }
            Turn::Early(until) => {
                let entries = self.clamp(events, until.unwrap_or(Time::MAX));
                self.now = self.now.max(until.unwrap_or(self.now));
                return Some(entries);
            }
            Turn::State(state) => {
                (self.map, self.now) = (state.map().clone(), state.end());
                Entry::State(state)
            }
            Turn::Command(Command::Context { context, active }) => {
                let name = self.map.contexts()[context].name.clone();
                Entry::Context { time: self.now, name, active }
            }
            Turn::Command(Command::Swap(map)) => {
                self.map = map.clone();
                Entry::Map(map)
            }
            Turn::Command(Command::Freeze(frozen)) => Entry::Frozen(frozen),
            Turn::Command(Command::Face(facing)) => Entry::Facing(facing),
            Turn::Command(Command::Listen(listen)) => Entry::Listening(listen.is_some()),
            Turn::End => return None,
            _ => return Some(Vec::new()),
        };
        Some(vec![entry])
    }

    fn clamp(&mut self, events: Vec<Event>, latest: Time) -> Vec<Entry> {
        let clamp = |event: Event| {
            self.now = self.now.max(event.time.min(latest));
            Entry::Event(Event { time: self.now, ..event })
        };
        events.into_iter().map(clamp).collect()
    }
}

impl Tape {
    /// What is on the tape, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let (map, now) = (self.summary().map.clone(), self.summary().start);
        let mut entries = Entries { records: self.records(), decoder: Decoder::START, map, now };
        core::iter::from_fn(move || entries.turn()).flatten()
    }
}
