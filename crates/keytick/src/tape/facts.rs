//! A sampler's state as a list of facts about controls, devices, bindings and actions.
//!
//! One walk over the state both writes and reads it, so the two cannot drift apart. A fact that is
//! all zeros is left out, and missing numbers read as zero: a later release may add kinds of fact,
//! and numbers at the end of a fact, as long as zero means what earlier releases did.

use alloc::vec::Vec;

use super::wire::{Bytes, Fault, put_number, unzigzag, zigzag};
use crate::{Device, Fixed, Key, KeySet, Time};

/// The kinds of fact. Their numbers and fields are stored for ever, and listed in docs/tape-format.md.
#[derive(Clone, Copy, Debug)]
pub(crate) enum About {
    Clock = 1,
    Contexts = 2,
    Control = 3,
    Typed = 4,
    Pending = 5,
    Engaged = 6,
    Trigger = 7,
    Latch = 8,
    Term = 9,
    Ramping = 10,
    History = 11,
    Pattern = 12,
    Views = 13,
    Tick = 14,
    Button = 15,
    Axis = 16,
    Keys = 17,
    Pointer = 18,
    Pad = 19,
    RareEdges = 20,
    Devices = 21,
    Listening = 22,
    Heard = 23,
}

/// One pass over a state, which writes it or reads it.
#[derive(Debug, Default)]
pub(crate) struct Walk<'a> {
    /// The facts that are still to be read, if this walk reads.
    input: Option<Bytes<'a>>,
    /// What is left of the fact that is being read.
    fact: Bytes<'a>,
    output: Vec<u8>,
    numbers: Vec<u8>,
    unfit: bool,
}

impl<'a> Walk<'a> {
    pub fn reading(facts: &'a [u8]) -> Walk<'a> {
        Walk { input: Some(Bytes(facts)), ..Walk::default() }
    }

    pub fn reads(&self) -> bool {
        self.input.is_some()
    }

    /// The facts that were written, or a fault if those that were read do not fit the map.
    pub fn finish(self) -> Result<Vec<u8>, Fault> {
        match self.unfit || self.input.is_some_and(|rest| !rest.0.is_empty()) {
            true => Err("a state that does not fit its map"),
            false => Ok(self.output),
        }
    }

    /// Notes whether what was read is possible, and returns that.
    pub fn check(&mut self, possible: bool) -> bool {
        self.unfit |= !possible;
        possible
    }

    pub fn fact(&mut self, about: About, subject: u64, fields: &mut [&mut dyn Field]) {
        self.fact = Bytes::default();
        if let Some(mut next) = self.input
            && (next.byte(), next.number()) == (Ok(about as u8), Ok(subject))
            && let Ok(fact) = next.counted()
        {
            (self.input, self.fact) = (Some(next), Bytes(fact));
        }
        self.numbers.clear();
        fields.iter_mut().for_each(|field| field.walk(self));
        self.check(self.fact.0.is_empty());
        if self.numbers.iter().any(|&byte| byte != 0) {
            self.output.push(about as u8);
            put_number(&mut self.output, subject);
            put_number(&mut self.output, self.numbers.len() as u64);
            self.output.extend_from_slice(&self.numbers);
        }
    }

    /// Writes `number` and returns it, or returns the one that is read in its place.
    fn number(&mut self, number: u64) -> u64 {
        if !self.reads() {
            put_number(&mut self.numbers, number);
            return number;
        }
        let read = if self.fact.0.is_empty() { Ok(0) } else { self.fact.number() };
        self.check(read.is_ok());
        read.unwrap_or(0)
    }
}

/// A part of a fact.
pub(crate) trait Field {
    fn walk(&mut self, walk: &mut Walk);
}

/// Declares fields that are one number each: how to get it, and how to take it back if it is valid.
macro_rules! numbers {
    ($($($type:ty),+: |$value:ident| $to:expr, |$number:ident| $from:expr;)*) => {$(
        numbers!(@each [$($type),+] $value $to, $number $from);
    )*};
    (@each [$($type:ty),+] $value:ident $to:expr, $number:ident $from:expr) => {$(
        impl Field for $type {
            fn walk(&mut self, walk: &mut Walk) {
                let $value = *self;
                let $number = walk.number($to);
                match $from {
                    Some(valid) => *self = valid,
                    None => walk.unfit = true,
                }
            }
        }
    )+};
}

numbers! {
    u8, u16, u32: |value| value.into(), |number| number.try_into().ok();
    // These are clocks and counts. The bound leaves room to add to them.
    u64: |value| value, |number| (number < 1 << 56).then_some(number);
    i16, i32: |value| zigzag(value.into()), |number| unzigzag(number).try_into().ok();
    i64: |value| zigzag(value), |number| Some(unzigzag(number));
    bool: |value| value.into(), |number| (number < 2).then_some(number == 1);
    char: |value| value.into(), |number| number.try_into().ok().and_then(char::from_u32);
    f32: |value| value.to_bits().into(), |number| number.try_into().ok().map(f32::from_bits);
    f64: |value| value.to_bits(), |number| Some(f64::from_bits(number));
    Time: |value| value.micros(), |number| Some(Time::from_micros(number));
    Device: |value| value.index() as u64, |number| Device::from_index(number.min(255) as usize);
    Key: |value| value.index().into(), |number| number.try_into().ok().and_then(Key::from_index);
}

impl<const STEPS: i32> Field for Fixed<STEPS> {
    fn walk(&mut self, walk: &mut Walk) {
        self.0.walk(walk);
    }
}

impl Field for KeySet {
    fn walk(&mut self, walk: &mut Walk) {
        let mut words = *self.words();
        words.walk(walk);
        *self = KeySet::from_words(words);
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn walk(&mut self, walk: &mut Walk) {
        self.iter_mut().for_each(|item| item.walk(walk));
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn walk(&mut self, walk: &mut Walk) {
        self.0.walk(walk);
        self.1.walk(walk);
    }
}

impl<T: Field + Default> Field for Option<T> {
    fn walk(&mut self, walk: &mut Walk) {
        let mut is_some = self.is_some();
        is_some.walk(walk);
        match is_some {
            true => self.get_or_insert_default().walk(walk),
            false => *self = None,
        }
    }
}

/// A list, whose items are read into copies of the blank one.
pub(crate) struct List<'a, T>(pub &'a mut Vec<T>, pub T);

impl<T: Field + Clone> Field for List<'_, T> {
    fn walk(&mut self, walk: &mut Walk) {
        let length = walk.number(self.0.len() as u64);
        // Each item takes a byte at least, so a forged length cannot take memory.
        if walk.reads() && walk.check(length <= walk.fact.0.len() as u64) {
            self.0.clear();
            (0..length).for_each(|_| self.0.push(self.1.clone()));
        }
        self.0.iter_mut().for_each(|item| item.walk(walk));
    }
}
