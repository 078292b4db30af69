//! The stream of what a sampler was given: events, and between them what the game said.

use alloc::vec::Vec;

use super::event_code::EventMemory;
use super::wire::{Bytes, Fault, put_counted, put_number, put_text};
use crate::{Event, Facing, Listen, Time, Ui};

#[derive(Clone, Copy, Debug)]
pub(super) enum Item<'a> {
    Event(Event),
    /// The events so far apply ahead of their tick, and so do the timers before this time.
    Early(Time),
    /// The events so far belong to a pause of the steps, which ends at this time.
    Resume(Time),
    /// The same for a pause of the frames.
    Skip(Time),
    /// The speed of the steps, or 0 for a pause.
    Speed(f64),
    /// How many microseconds the next step is to last.
    StepLength(u64),
    /// The document of the map that was swapped in.
    Map(&'a [u8]),
    Context(&'a str, bool),
    Frozen(bool),
    Facing(Facing),
    Listen(Option<Listen>),
    Toggle(&'a str, bool),
    /// Code set an action, or with `None` gave it back.
    Drive(&'a str, Option<[f32; 2]>),
    /// The game took back the presses of the tick before this item.
    TakeBack(Ui),
    /// The same for the tick after this item, whose reads are on the tape as they then were. With
    /// true, a rerun may not match them: presses were left off, or the game switched something first.
    TakeBackNext(Ui, bool),
}

/// First bytes. Those of events are in `event_code`.
mod op {
    pub const RESUME: u8 = 0xf0;
    pub const SPEED: u8 = 0xf2;
    pub const EARLY: u8 = 0xf3;
    pub const CONTEXT: u8 = 0xf4;
    pub const FROZEN: u8 = 0xf5;
    pub const FACING: u8 = 0xf6;
    pub const MAP: u8 = 0xf7;
    pub const TOGGLE: u8 = 0xf8;
    pub const TAKE_BACK: u8 = 0xfe;
    pub const DRIVE: u8 = 0xfd;
    pub const LISTEN: u8 = 0xfa;
    pub const SKIP: u8 = 0xf9;
    pub const STEP_LENGTH: u8 = 0xfb;
}

impl<'a> Item<'a> {
    /// Whether it is one that the game gives again in a rerun.
    pub fn is_switch(&self) -> bool {
        use Item::{Context, Drive, Facing, Frozen, Listen, Toggle};
        matches!(self, Context(..) | Frozen(_) | Facing(_) | Listen(_) | Toggle(..) | Drive(..))
    }

    /// Writes anything but an event.
    pub fn put(self, out: &mut Vec<u8>) {
        match self {
            Item::Event(_) => {}
            Item::Early(until) => put_numbered(out, op::EARLY, until.micros()),
            Item::Resume(until) => put_numbered(out, op::RESUME, until.micros()),
            Item::Skip(until) => put_numbered(out, op::SKIP, until.micros()),
            Item::Speed(speed) => put_numbered(out, op::SPEED, speed.to_bits().swap_bytes()),
            Item::StepLength(length) => put_numbered(out, op::STEP_LENGTH, length),
            Item::Map(document) => {
                out.push(op::MAP);
                put_counted(out, document);
            }
            Item::Context(name, on) | Item::Toggle(name, on) => {
                out.push(if let Item::Context(..) = self { op::CONTEXT } else { op::TOGGLE });
                put_text(out, name);
                out.push(on.into());
            }
            Item::Drive(name, value) => {
                out.push(op::DRIVE);
                put_text(out, name);
                out.push(value.is_some().into());
                value.iter().flatten().for_each(|part| out.extend(part.to_le_bytes()));
            }
            Item::TakeBack(ui) => out.extend_from_slice(&[op::TAKE_BACK, ui as u8]),
            Item::TakeBackNext(ui, is_inexact) => {
                out.extend_from_slice(&[op::TAKE_BACK, ui as u8 | 4 << u8::from(is_inexact)])
            }
            Item::Frozen(frozen) => out.extend_from_slice(&[op::FROZEN, frozen.into()]),
            Item::Facing(way) => out.extend_from_slice(&[op::FACING, (way == Facing::Left).into()]),
            Item::Listen(listen) => {
                let (flags, timeout) = Listen::pack(listen);
                out.extend_from_slice(&[op::LISTEN, flags]);
                put_number(out, timeout);
            }
        }
    }

    /// The bytes after an item that is no event.
    #[cold]
    fn skip(mut rest: Bytes<'a>) -> Result<Bytes<'a>, Fault> {
        Item::read(&mut rest).map(|_| rest)
    }

    /// Reads anything but an event.
    #[cold]
    pub fn read(rest: &mut Bytes<'a>) -> Result<Item<'a>, Fault> {
        Ok(match rest.byte()? {
            op::EARLY => Item::Early(Time::from_micros(rest.number()?)),
            op::RESUME => Item::Resume(Time::from_micros(rest.number()?)),
            op::SKIP => Item::Skip(Time::from_micros(rest.number()?)),
            op::STEP_LENGTH => Item::StepLength(rest.number()?),
            op::SPEED => match f64::from_bits(rest.number()?.swap_bytes()) {
                speed @ 0.0..=crate::Sampler::MAX_TIME_SCALE => Item::Speed(speed),
                _ => return Err("a time scale out of range"),
            },
            op::MAP => Item::Map(rest.counted()?),
            op::CONTEXT => Item::Context(rest.str()?, rest.byte()? != 0),
            op::TOGGLE => Item::Toggle(rest.str()?, rest.byte()? != 0),
            op::DRIVE => {
                let (name, is_set) = (rest.str()?, rest.byte()? != 0);
                let mut part = || {
                    let part = f32::from_bits(rest.word()?);
                    part.is_finite().then_some(part).ok_or("a value that is not finite")
                };
                Item::Drive(name, if is_set { Some([part()?, part()?]) } else { None })
            }
            op::TAKE_BACK => {
                let byte = rest.byte()?;
                let ui = *Ui::ALL.get(usize::from(byte & 3)).ok_or("an unknown kind of device")?;
                if byte < 4 { Item::TakeBack(ui) } else { Item::TakeBackNext(ui, byte >= 8) }
            }
            op::FROZEN => Item::Frozen(rest.byte()? != 0),
            op::FACING => {
                Item::Facing(if rest.byte()? == 0 { Facing::Right } else { Facing::Left })
            }
            op::LISTEN => {
                let flags = rest.byte()?;
                Item::Listen(Listen::unpack(flags, Time::from_micros(rest.number()?).micros()))
            }
            _ => return Err("an unknown record"),
        })
    }
}

fn put_numbered(out: &mut Vec<u8>, first: u8, number: u64) {
    out.push(first);
    put_number(out, number);
}

/// A place in one segment's stream.
#[derive(Clone, Debug)]
pub(super) struct ItemReader {
    at: usize,
    memory: EventMemory,
    /// How many items it has read.
    pub count: u64,
}

impl ItemReader {
    pub const START: ItemReader = ItemReader { at: 0, memory: EventMemory::BLANK, count: 0 };

    pub fn is_done(&self, stream: &[u8]) -> bool {
        self.at >= stream.len()
    }

    /// Reads so many items, and hands on those that are events.
    #[inline(always)]
    pub fn events(
        &mut self,
        stream: &[u8],
        count: u64,
        mut each: impl FnMut(Event),
    ) -> Result<(), Fault> {
        let mut rest = Bytes(stream.get(self.at..).unwrap_or_default());
        for _ in 0..count {
            match self.memory.read(&mut rest)? {
                Some(event) => each(event),
                None => rest = Item::skip(rest)?,
            }
        }
        (self.at, self.count) = (stream.len() - rest.0.len(), self.count + count);
        Ok(())
    }

    pub fn next<'a>(&mut self, stream: &'a [u8]) -> Result<Item<'a>, Fault> {
        let mut rest = Bytes(stream.get(self.at..).unwrap_or_default());
        let item = match self.memory.read(&mut rest)? {
            Some(event) => Item::Event(event),
            None => Item::read(&mut rest)?,
        };
        (self.at, self.count) = (stream.len() - rest.0.len(), self.count + 1);
        Ok(item)
    }
}
