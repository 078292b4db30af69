//! The records of version 1: all that a sampler was given, in one stream.

use alloc::{boxed::Box, vec::Vec};

use crate::map::Extensions;
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::tape::event_code::EventMemory;
use crate::tape::notes::Label;
use crate::tape::pace::Pace;
use crate::tape::wire::{Bytes, Fault};
use crate::{ActionMap, Event, Facing, Listen, Time};

/// One thing that a sampler did. A tick and an early application take the events read before them.
pub(super) enum Turn<'a> {
    /// A map, and the facts of the whole state.
    State(ActionMap, &'a [u8]),
    /// No rate is a frame that the game passed over.
    Tick(Time, Option<Rate>),
    /// With a time, the timers before it fire too.
    Early(Option<Time>),
    Command(Command),
    Consume,
    /// Steps and frames get edges of their own from here.
    Steps,
    Label(Box<Label>),
    /// The running hash as of the last tick.
    Check(u32),
}

pub(super) struct Records<'a> {
    rest: Bytes<'a>,
    events: EventMemory,
    paces: [Pace; 3],
    /// How many contexts the map in force has.
    contexts: usize,
}

impl<'a> Records<'a> {
    pub fn new(records: &'a [u8]) -> Records<'a> {
        Records {
            rest: Bytes(records),
            events: EventMemory::BLANK,
            paces: Default::default(),
            contexts: 0,
        }
    }

    /// Reads the next turn, if there is one, and adds the events before it to `events`.
    pub fn turn(&mut self, events: &mut Vec<Event>) -> Result<Option<Turn<'a>>, Fault> {
        while let Some(event) = self.events.read(&mut self.rest)? {
            events.push(event);
        }
        let rest = &mut self.rest;
        Ok(Some(match rest.byte() {
            Ok(first @ 0xc0..=0xef) => {
                let rate = usize::from(first - 0xc0) / 16;
                self.events.time = self.paces[rate].read(first % 16, rest)?;
                Turn::Tick(self.events.time, [Some(Rate::Frame), Some(Rate::Step), None][rate])
            }
            Ok(0xf3) => Turn::Early(rest.number()?.checked_sub(1).map(Time::from_micros)),
            _ if !events.is_empty() => return Err("events that no tick takes"),
            Ok(first) => self.other(first)?,
            Err(_) => return Ok(None),
        }))
    }

    fn other(&mut self, first: u8) -> Result<Turn<'a>, Fault> {
        let rest = &mut self.rest;
        Ok(Turn::Command(match first {
            0xf0 => {
                (self.events, self.paces) = (EventMemory::BLANK, Default::default());
                return Ok(Turn::State(self.map()?, self.rest.counted()?));
            }
            0xf2 => return rest.word().map(Turn::Check),
            0xf4 => match usize::from(rest.byte()?) {
                context @ 1.. if context < self.contexts => {
                    Command::Context { context, active: rest.byte()? != 0 }
                }
                _ => return Err("an unknown context"),
            },
            0xf5 => Command::Freeze(rest.byte()? != 0),
            0xf6 => Command::Face(if rest.byte()? == 0 { Facing::Right } else { Facing::Left }),
            0xf7 => Command::Swap(self.map()?),
            0xf8 => return rest.word().map(|_| Turn::Consume),
            0xf9 => return Ok(Turn::Steps),
            0xfa => Command::listen(Listen::unpack(
                rest.byte()?,
                Time::from_micros(rest.number()?).micros(),
            )),
            0xfb => return Ok(Turn::Label(Box::new((rest.text()?, rest.text()?)))),
            _ => return Err("an unknown record"),
        }))
    }

    fn map(&mut self) -> Result<ActionMap, Fault> {
        let map = Extensions::new().load(self.rest.value(0)?);
        let map = map.map_err(|_| "a map that this release refuses")?;
        self.contexts = map.contexts().len();
        Ok(map)
    }
}
