//! From what a sampler is given to records.

use alloc::vec::Vec;

use super::record::{Memory, SLOTS, Shape, Subject, op, when};
use super::summary::Label;
use super::wire::{put_number, put_text, put_value, zigzag};
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::{ActionMap, Event, Facing, Time};

#[derive(Debug)]
pub(super) struct Encoder {
    pub records: Vec<u8>,
    memory: Memory,
    /// By a subject's hash: the slot in which to look for it first.
    hints: [u8; 256],
    /// The slot to reuse next.
    oldest: usize,
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder {
            records: Vec::with_capacity(4096),
            memory: Memory::BLANK,
            hints: [0; 256],
            oldest: 0,
        }
    }

    pub fn state(&mut self, map: &ActionMap, facts: &[u8]) {
        self.memory = Memory::BLANK;
        self.oldest = 0;
        self.records.push(op::STATE);
        put_value(&mut self.records, map.source());
        put_number(&mut self.records, facts.len() as u64);
        self.records.extend_from_slice(facts);
    }

    #[inline]
    pub fn event(&mut self, event: &Event) {
        let (shape, numbers) = Shape::split(event.change);
        let slot = self.slot(Subject { control: event.control, device: event.device, shape });
        let (from, to) = (self.memory.time.micros(), event.time.micros());
        self.memory.time = event.time;
        let (when, step) = match to {
            _ if to == from => (when::SAME, 0),
            _ if to % 100 != 0 || to < from => (when::MICROS, zigzag(to as i64 - from as i64)),
            _ if to % 1000 != 0 => (when::TENTHS, to / 100 - from / 100),
            _ => (when::MILLIS, to / 1000 - from / 1000),
        };
        self.records.push(4 * slot as u8 + when);
        if when != when::SAME {
            self.number(step);
        }
        let before = core::mem::replace(&mut self.memory.numbers[slot], numbers);
        for at in 0..shape.numbers() {
            self.number(zigzag(numbers[at].wrapping_sub(before[at]).into()));
        }
    }

    /// Nearly all numbers take one byte or two, and those are written with no call.
    #[inline]
    fn number(&mut self, number: u64) {
        match number {
            ..0x80 => self.records.push(number as u8),
            0x80..0x4000 => {
                self.records.extend_from_slice(&[number as u8 | 0x80, (number >> 7) as u8])
            }
            _ => put_number(&mut self.records, number),
        }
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
        self.records.extend_from_slice(&[op::SLOT, slot as u8, device.index() as u8, shape.0]);
        put_number(&mut self.records, control.code().into());
        slot as u8
    }

    #[inline]
    pub fn tick(&mut self, end: Time, rate: Rate) {
        let (last_end, last_length) = self.memory.ticks[rate as usize];
        let length = end.micros() as i64 - last_end.micros() as i64;
        (self.memory.ticks[rate as usize], self.memory.time) = ((end, length), end);
        let change = zigzag(length - last_length);
        self.records.push(op::TICK + 16 * rate as u8 + change.min(op::FAR.into()) as u8);
        if change >= op::FAR.into() {
            self.number(change);
        }
    }

    pub fn command(&mut self, command: &Command) {
        let out = &mut self.records;
        match *command {
            Command::Context { context, active } => {
                out.extend_from_slice(&[op::CONTEXT, context as u8, active.into()]);
            }
            Command::Freeze(frozen) => out.extend_from_slice(&[op::FREEZE, frozen.into()]),
            Command::Face(facing) => {
                out.extend_from_slice(&[op::FACE, (facing == Facing::Left).into()]);
            }
            Command::Listen(listen) => {
                let (flags, timeout) = crate::Listen::pack(listen);
                out.extend_from_slice(&[op::LISTEN, flags]);
                put_number(out, timeout);
            }
            Command::Swap(ref map) => {
                out.push(op::MAP);
                put_value(out, map.source());
            }
        }
    }

    pub fn label(&mut self, (name, text): &Label) {
        self.records.push(op::LABEL);
        put_text(&mut self.records, name);
        put_text(&mut self.records, text);
    }

    /// A record that carries a hash.
    pub fn word(&mut self, op: u8, word: u32) {
        self.records.push(op);
        self.records.extend_from_slice(&word.to_le_bytes());
    }
}
