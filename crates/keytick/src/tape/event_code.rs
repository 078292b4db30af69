//! Events as bytes. The writer and the reader both remember recent ones, to keep them short.

use alloc::vec::Vec;

use super::wire::{Bytes, Fault, SHORT_NUMBERS, put_number, short_number, unzigzag, zigzag};
use crate::{Change, Control, Coord, Device, Event, Fixed, Key, Time, TouchPhase, Travel};

const NEW_CONTROL: Fault = "a control that this release does not know";

/// An event's first byte is its slot times four, plus one of these for its time.
mod when {
    /// That of the event or tick before it.
    pub const SAME: u8 = 0;
    /// A step in milliseconds follows, in tenths of one, or in microseconds.
    pub const MILLIS: u8 = 1;
    pub const TENTHS: u8 = 2;
    pub const MICROS: u8 = 3;
}

const SLOTS: usize = 46;
/// The first byte of a key or a mouse button that goes down on its usual device, which needs no
/// slot. Plus 4 if it comes up, plus the kind of its time.
const KEY: u8 = 4 * SLOTS as u8;
const LAST_KEY: u8 = KEY + 7;
/// The first byte of a record that says what a slot stands for.
const SLOT: u8 = 0xf1;

/// A kind of [`Change`], and the unit of its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shape(pub u8);

impl Shape {
    const TYPED: u8 = 4;
    const VALUE: u8 = 5;
    /// These come in pairs, of which the second is for numbers in whole units.
    const DELTA: u8 = 6;
    const POSITION: u8 = 8;
    const TOUCH: u8 = 10;

    #[inline]
    pub fn split(change: Change) -> (Shape, [i32; 2]) {
        #[inline]
        fn pair<const STEPS: i32>(first: u8, [x, y]: [Fixed<STEPS>; 2]) -> (Shape, [i32; 2]) {
            match x.0 % STEPS == 0 && y.0 % STEPS == 0 {
                true => (Shape(first + 1), [x.0 / STEPS, y.0 / STEPS]),
                false => (Shape(first), [x.0, y.0]),
            }
        }
        match change {
            Change::Down => (Shape(0), [0; 2]),
            Change::Up => (Shape(1), [0; 2]),
            Change::Cancel => (Shape(2), [0; 2]),
            Change::Resume => (Shape(3), [0; 2]),
            Change::Typed(typed) => (Shape(Shape::TYPED), [typed as i32, 0]),
            Change::Value(level) => (Shape(Shape::VALUE), [level.0, 0]),
            Change::Delta(travel) => pair(Shape::DELTA, travel),
            Change::Position(position) => pair(Shape::POSITION, position),
            Change::Touch(phase, position) => {
                let phase = match phase {
                    TouchPhase::Start => 0,
                    TouchPhase::Move => 1,
                    TouchPhase::End => 2,
                    TouchPhase::Cancel => 3,
                };
                pair(Shape::TOUCH + 2 * phase, position)
            }
        }
    }

    #[inline]
    pub fn join(self, numbers: [i32; 2]) -> Option<Change> {
        const PHASES: [TouchPhase; 4] =
            [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel];
        let steps =
            |one: i32| numbers.map(|n| if self.0 % 2 == 1 { n.wrapping_mul(one) } else { n });
        Some(match self.0 {
            0 => Change::Down,
            1 => Change::Up,
            2 => Change::Cancel,
            3 => Change::Resume,
            Shape::TYPED => Change::Typed(char::from_u32(numbers[0] as u32)?),
            Shape::VALUE => Change::Value(Fixed(numbers[0])),
            Shape::DELTA..Shape::POSITION => Change::Delta(steps(Travel::ONE.0).map(Fixed)),
            Shape::POSITION..Shape::TOUCH => Change::Position(steps(Coord::ONE.0).map(Fixed)),
            touch => {
                let phase = PHASES.get(usize::from(touch - Shape::TOUCH) / 2)?;
                Change::Touch(*phase, steps(Coord::ONE.0).map(Fixed))
            }
        })
    }

    /// How many numbers follow the event's time.
    #[inline]
    pub fn numbers(self) -> usize {
        usize::from(self.0 >= Shape::TYPED) + usize::from(self.0 >= Shape::DELTA)
    }
}

/// What a slot stands for: one kind of change of one control on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Subject {
    pub control: Control,
    pub device: Device,
    pub shape: Shape,
}

/// What the events so far have told.
#[derive(Clone, Debug)]
pub(super) struct EventMemory {
    subjects: [Option<Subject>; SLOTS],
    /// By slot: the numbers of its last event.
    numbers: [[i32; 2]; SLOTS],
    /// The time that the next event's is counted from.
    pub time: Time,
}

impl EventMemory {
    pub const BLANK: EventMemory =
        EventMemory { subjects: [None; SLOTS], numbers: [[0; 2]; SLOTS], time: Time::ZERO };

    /// Reads an event, unless the next record is something else or there is none.
    #[inline(always)]
    pub fn read(&mut self, rest: &mut Bytes) -> Result<Option<Event>, Fault> {
        loop {
            let Some(&first @ (..=LAST_KEY | SLOT)) = rest.0.first() else { return Ok(None) };
            rest.byte()?;
            match first {
                SLOT => *rest = self.slot(*rest)?,
                KEY.. => {
                    let key = Key::from_index(rest.byte()?).ok_or(NEW_CONTROL)?;
                    let change = Change::button(first - KEY < 4);
                    return Ok(Some(Event::key(self.time(first, rest)?, key, change)));
                }
                _ => return self.event(first, rest).map(Some),
            }
        }
    }

    #[inline(always)]
    fn time(&mut self, first: u8, rest: &mut Bytes) -> Result<Time, Fault> {
        if first % 4 != when::SAME {
            let (from, step) = (self.time.micros(), rest.number()?);
            self.time = Time::from_micros(match first % 4 {
                when::MILLIS => (from / 1000).wrapping_add(step).wrapping_mul(1000),
                when::TENTHS => (from / 100).wrapping_add(step).wrapping_mul(100),
                _ => from.wrapping_add_signed(unzigzag(step)),
            });
        }
        Ok(self.time)
    }

    #[inline]
    fn event(&mut self, first: u8, rest: &mut Bytes) -> Result<Event, Fault> {
        let (slot, time) = (usize::from(first / 4), self.time(first, rest)?);
        let Subject { control, device, shape } = self.subjects[slot].ok_or("an empty slot")?;
        let numbers = &mut self.numbers[slot];
        for number in &mut numbers[..shape.numbers()] {
            *number = number.wrapping_add(unzigzag(rest.number()?) as i32);
        }
        let change = shape.join(*numbers).ok_or("an unknown change")?;
        Ok(Event { time, device, control, change })
    }

    /// Reads what a slot stands for, and returns the bytes after that.
    #[cold]
    fn slot<'a>(&mut self, mut rest: Bytes<'a>) -> Result<Bytes<'a>, Fault> {
        let slot = usize::from(rest.byte()?);
        let device = Device::from_index(rest.byte()?.into()).ok_or("an unknown device")?;
        let shape = Shape(rest.byte()?);
        let control = u32::try_from(rest.number()?).ok().and_then(Control::from_code);
        let control = control.ok_or(NEW_CONTROL)?;
        if slot >= SLOTS {
            return Err("an unknown slot");
        }
        self.subjects[slot] = Some(Subject { control, device, shape });
        self.numbers[slot] = [0; 2];
        Ok(rest)
    }
}

#[derive(Debug)]
pub(super) struct EventWriter {
    pub records: Vec<u8>,
    memory: EventMemory,
    /// By a subject's hash: the slot in which to look for it first.
    hints: [u8; 256],
    /// The slot to reuse next.
    oldest: usize,
}

impl EventWriter {
    pub fn new() -> EventWriter {
        let records = Vec::with_capacity(4096);
        EventWriter { records, memory: EventMemory::BLANK, hints: [0; 256], oldest: 0 }
    }

    /// From here on, the records need none before them.
    pub fn forget(&mut self) {
        (self.memory, self.oldest) = (EventMemory::BLANK, 0);
    }

    #[inline(always)]
    pub fn put_event(&mut self, event: &Event) {
        let (from, to) = (self.memory.time.micros(), event.time.micros());
        self.memory.time = event.time;
        let (when, step) = match to {
            _ if to == from => (when::SAME, 0),
            _ if to % 100 != 0 || to < from => (when::MICROS, zigzag(to as i64 - from as i64)),
            _ if to % 1000 != 0 => (when::TENTHS, to / 100 - from / 100),
            _ => (when::MILLIS, to / 1000 - from / 1000),
        };
        if let (Some(key), Change::Down | Change::Up) = (event.control.as_key(), event.change)
            && event.device == Event::key_up(event.time, key).device
        {
            let first = KEY + 4 * u8::from(matches!(event.change, Change::Up)) + when;
            return self.start(u64::from(first) | u64::from(key.index()) << 8, 2, when, step);
        }
        let (shape, numbers) = Shape::split(event.change);
        let slot = self.slot(Subject { control: event.control, device: event.device, shape });
        self.start(4 * slot as u64 + u64::from(when), 1, when, step);
        let before = core::mem::replace(&mut self.memory.numbers[slot], numbers);
        let [x, y] = [0, 1].map(|at| zigzag(numbers[at].wrapping_sub(before[at]).into()));
        match shape.numbers() {
            0 => {}
            1 => self.put_before_number(0, 0, x),
            _ if x < SHORT_NUMBERS => {
                let (bits, length) = short_number(x);
                self.put_before_number(bits, length, y);
            }
            _ => [x, y].into_iter().for_each(|number| put_number(&mut self.records, number)),
        }
    }

    /// An event's first bytes, and its time.
    #[inline(always)]
    fn start(&mut self, bits: u64, length: usize, when: u8, step: u64) {
        match when {
            when::SAME => self.put(bits, length),
            _ => self.put_before_number(bits, length, step),
        }
    }

    /// Up to five bytes and then a number, which nearly always makes one store.
    #[inline(always)]
    fn put_before_number(&mut self, bits: u64, length: usize, number: u64) {
        if number < SHORT_NUMBERS {
            let (more_bits, more_length) = short_number(number);
            self.put(bits | more_bits << (8 * length), length + more_length);
        } else {
            self.put(bits, length);
            put_number(&mut self.records, number);
        }
    }

    /// The lowest `length` bytes of `bits`.
    #[inline(always)]
    fn put(&mut self, bits: u64, length: usize) {
        let end = self.records.len() + length;
        self.records.extend_from_slice(&bits.to_le_bytes());
        self.records.truncate(end);
    }

    #[inline]
    fn slot(&mut self, subject: Subject) -> usize {
        let Subject { control, device, shape } = subject;
        let mixed = control.code() ^ (device.index() as u32) << 9 ^ u32::from(shape.0) << 14;
        let hash = (mixed.wrapping_mul(0x9e37_79b1) >> 24) as usize;
        match self.memory.subjects.get(usize::from(self.hints[hash])) {
            Some(&known) if known == Some(subject) => {}
            _ => self.hints[hash] = self.find_slot(subject),
        }
        self.hints[hash].into()
    }

    #[cold]
    fn find_slot(&mut self, subject: Subject) -> u8 {
        if let Some(slot) = self.memory.subjects.iter().position(|&known| known == Some(subject)) {
            return slot as u8;
        }
        let slot = self.oldest;
        self.oldest = (slot + 1) % SLOTS;
        (self.memory.subjects[slot], self.memory.numbers[slot]) = (Some(subject), [0; 2]);
        let Subject { control, device, shape } = subject;
        self.records.extend_from_slice(&[SLOT, slot as u8, device.index() as u8, shape.0]);
        put_number(&mut self.records, control.code().into());
        slot as u8
    }
}
