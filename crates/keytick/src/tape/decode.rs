//! From records back to what a sampler was given.

use alloc::{boxed::Box, vec::Vec};

use super::record::{Memory, SLOTS, Shape, Subject, op, when};
use super::summary::Label;
use super::wire::{Bytes, Fault, unzigzag};
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::{ActionMap, Change, Control, Device, Event, Facing, Key, Sampler, Time};

const NEW_CONTROL: Fault = "a control that this release does not know";

/// One thing that a sampler did. A tick and an early application take the events read before them.
#[derive(Clone, Debug)]
pub(crate) enum Turn {
    State(Box<Sampler>),
    Tick {
        end: Time,
        rate: Rate,
    },
    /// With a time, the timers before it fire too.
    Early(Option<Time>),
    Command(Command),
    /// The hash of the name of an action whose buffered press was taken.
    Consume(u32),
    Steps,
    Label(Box<Label>),
    /// The running hash as of the last tick.
    Check(u32),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Decoder {
    /// How many bytes of records have been read.
    pub position: usize,
    memory: Memory,
    /// How many contexts the map in force has.
    contexts: usize,
}

impl Decoder {
    pub const START: Decoder = Decoder { position: 0, memory: Memory::BLANK, contexts: 0 };

    /// Reads the next turn, and adds the events before it to `events`.
    pub fn turn(&mut self, records: &[u8], events: &mut Vec<Event>) -> Result<Turn, Fault> {
        let mut rest = Bytes(records.get(self.position..).unwrap_or_default());
        let turn = loop {
            match rest.byte() {
                Ok(first @ ..op::KEY) => events.push(self.event(first, &mut rest)?),
                Ok(first @ op::KEY..op::TICK) => events.push(self.key(first, &mut rest)?),
                Ok(op::SLOT) => self.slot(&mut rest)?,
                Ok(first @ op::TICK..=op::LAST_TICK) => {
                    break self.tick(first - op::TICK, &mut rest)?;
                }
                Ok(op::EARLY) => {
                    break Turn::Early(rest.number()?.checked_sub(1).map(Time::from_micros));
                }
                _ if !events.is_empty() => return Err("events that no tick takes"),
                Ok(first) => break self.other(first, &mut rest)?,
                Err(_) => break Turn::End,
            }
        };
        self.position = records.len() - rest.0.len();
        Ok(turn)
    }

    #[inline]
    fn time(&mut self, first: u8, rest: &mut Bytes) -> Result<Time, Fault> {
        let from = self.memory.time.micros();
        self.memory.time = Time::from_micros(match first % 4 {
            when::SAME => from,
            when::MILLIS => (from / 1000).wrapping_add(rest.number()?).wrapping_mul(1000),
            when::TENTHS => (from / 100).wrapping_add(rest.number()?).wrapping_mul(100),
            _ => from.wrapping_add_signed(unzigzag(rest.number()?)),
        });
        Ok(self.memory.time)
    }

    #[inline]
    fn key(&mut self, first: u8, rest: &mut Bytes) -> Result<Event, Fault> {
        let key = Key::from_index(rest.byte()?).ok_or(NEW_CONTROL)?;
        Ok(Event::key(self.time(first, rest)?, key, Change::button(first - op::KEY < 4)))
    }

    #[inline]
    fn event(&mut self, first: u8, rest: &mut Bytes) -> Result<Event, Fault> {
        let (slot, time) = (usize::from(first / 4), self.time(first, rest)?);
        let Subject { control, device, shape } =
            self.memory.subjects[slot].ok_or("an empty slot")?;
        let numbers = &mut self.memory.numbers[slot];
        for number in &mut numbers[..shape.numbers()] {
            *number = number.wrapping_add(unzigzag(rest.number()?) as i32);
        }
        let change = shape.join(*numbers).ok_or("an unknown change")?;
        Ok(Event { time, device, control, change })
    }

    fn slot(&mut self, rest: &mut Bytes) -> Result<(), Fault> {
        let slot = usize::from(rest.byte()?);
        let device = Device::from_index(rest.byte()?.into()).ok_or("an unknown device")?;
        let shape = Shape(rest.byte()?);
        let control = u32::try_from(rest.number()?).ok().and_then(Control::from_code);
        let control = control.ok_or(NEW_CONTROL)?;
        if slot >= SLOTS {
            return Err("an unknown slot");
        }
        self.memory.subjects[slot] = Some(Subject { control, device, shape });
        self.memory.numbers[slot] = [0; 2];
        Ok(())
    }

    #[inline]
    fn tick(&mut self, code: u8, rest: &mut Bytes) -> Result<Turn, Fault> {
        let rate = [Rate::Frame, Rate::Step, Rate::Unread][usize::from(code / 16)];
        let pace = &mut self.memory.ticks[rate as usize];
        let (from, change) = match code % 16 {
            op::FAR => (pace.length, rest.number()?),
            near @ ..op::EARLIER => (pace.length, near.into()),
            near => (pace.earlier, (near - op::EARLIER).into()),
        };
        if code % 16 >= op::EARLIER {
            pace.earlier = pace.length;
        }
        pace.length = from.wrapping_add(unzigzag(change));
        pace.end = Time::from_micros(pace.end.micros().wrapping_add_signed(pace.length));
        self.memory.time = pace.end;
        Ok(Turn::Tick { end: pace.end, rate })
    }

    fn other(&mut self, first: u8, rest: &mut Bytes) -> Result<Turn, Fault> {
        Ok(Turn::Command(match first {
            op::STATE => {
                self.memory = Memory::BLANK;
                let sampler = Sampler::from_facts(self.map(rest)?, rest.counted()?)?;
                return Ok(Turn::State(Box::new(sampler)));
            }
            op::CHECK => return rest.word().map(Turn::Check),
            op::CONSUME => return rest.word().map(Turn::Consume),
            op::LABEL => return Ok(Turn::Label(Box::new((rest.text()?, rest.text()?)))),
            op::STEPS => return Ok(Turn::Steps),
            op::CONTEXT => match usize::from(rest.byte()?) {
                context @ 1.. if context < self.contexts => {
                    Command::Context { context, active: rest.byte()? != 0 }
                }
                _ => return Err("an unknown context"),
            },
            op::FREEZE => Command::Freeze(rest.byte()? != 0),
            op::FACE => Command::Face(if rest.byte()? == 0 { Facing::Right } else { Facing::Left }),
            op::LISTEN => Command::Listen(crate::Listen::unpack(
                rest.byte()?,
                Time::from_micros(rest.number()?).micros(),
            )),
            op::MAP => Command::Swap(self.map(rest)?),
            _ => return Err("an unknown record"),
        }))
    }

    fn map(&mut self, rest: &mut Bytes) -> Result<ActionMap, Fault> {
        let map = ActionMap::from_value(rest.value(0)?);
        let map = map.map_err(|_| "a map that this release refuses")?;
        self.contexts = map.contexts().len();
        Ok(map)
    }
}
