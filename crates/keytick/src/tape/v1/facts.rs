//! Version 1 held a sampler's state as a list of facts about controls, devices, bindings and
//! actions. A fact that is all zeros is left out, and missing numbers read as zero.

use alloc::vec::Vec;

use crate::tape::wire::{Bytes, Fault, unzigzag};
use crate::{Device, Fixed, Key, KeySet, Time};

/// The kinds of fact. docs/tape-format.md lists their fields.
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

/// One pass over a state, in the order in which its facts were written.
#[derive(Debug)]
pub(crate) struct Walk<'a> {
    rest: Bytes<'a>,
    /// What is left of the fact that is being read.
    fact: Bytes<'a>,
    unfit: bool,
}

impl<'a> Walk<'a> {
    pub fn new(facts: &'a [u8]) -> Walk<'a> {
        Walk { rest: Bytes(facts), fact: Bytes::default(), unfit: false }
    }

    pub fn finish(self) -> Result<(), Fault> {
        let fits = !self.unfit && self.rest.0.is_empty();
        fits.then_some(()).ok_or("a state that does not fit its map")
    }

    /// Notes whether what was read is possible, and returns that.
    pub fn check(&mut self, possible: bool) -> bool {
        self.unfit |= !possible;
        possible
    }

    /// Reads a fact into `fields`.
    pub fn fact(&mut self, about: About, subject: u64, fields: &mut [&mut dyn Field]) {
        let mut next = self.rest;
        self.fact = Bytes::default();
        if (next.byte(), next.number()) == (Ok(about as u8), Ok(subject))
            && let Ok(fact) = next.counted()
        {
            (self.rest, self.fact) = (next, Bytes(fact));
        }
        fields.iter_mut().for_each(|field| field.walk(self));
        self.check(self.fact.0.is_empty());
    }

    fn number(&mut self) -> u64 {
        let read = if self.fact.0.is_empty() { Ok(0) } else { self.fact.number() };
        self.check(read.is_ok());
        read.unwrap_or(0)
    }
}

/// A part of a fact.
pub(crate) trait Field {
    fn walk(&mut self, walk: &mut Walk);
}

/// Declares fields that are one number each, and how to take that number if it is valid.
macro_rules! numbers {
    ($($type:ty: |$number:ident| $from:expr;)*) => {$(
        impl Field for $type {
            fn walk(&mut self, walk: &mut Walk) {
                let $number = walk.number();
                match $from {
                    Some(valid) => *self = valid,
                    None => walk.unfit = true,
                }
            }
        }
    )*};
}

numbers! {
    u8: |number| number.try_into().ok();
    u16: |number| number.try_into().ok();
    u32: |number| number.try_into().ok();
    // These are clocks and counts. The bound leaves room to add to them.
    u64: |number| (number < 1 << 56).then_some(number);
    i16: |number| unzigzag(number).try_into().ok();
    i32: |number| unzigzag(number).try_into().ok();
    i64: |number| Some(unzigzag(number));
    bool: |number| (number < 2).then_some(number == 1);
    char: |number| number.try_into().ok().and_then(char::from_u32);
    f32: |number| number.try_into().ok().map(f32::from_bits);
    f64: |number| Some(f64::from_bits(number));
    Time: |number| Some(Time::from_micros(number));
    Device: |number| Device::from_index(number.min(255) as usize);
    Key: |number| number.try_into().ok().and_then(Key::from_index);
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
        walk_all(self, walk);
    }
}

#[inline(never)]
fn walk_all<T: Field>(items: &mut [T], walk: &mut Walk) {
    items.iter_mut().for_each(|item| item.walk(walk));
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
        let length = walk.number();
        // Each item takes a byte at least, so a forged length cannot take memory.
        if walk.check(length <= walk.fact.0.len() as u64) {
            self.0.clear();
            (0..length).for_each(|_| self.0.push(self.1.clone()));
        }
        walk_all(self.0, walk);
    }
}
