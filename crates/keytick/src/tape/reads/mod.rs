//! The stream of what the game read, one for each rate.
//!
//! A tick is stored as what changed. Most of that can be guessed from its events, so the writer and
//! the reader make the same guess, and only where it is wrong is there a record. The guesses are
//! part of the format: they never follow the resolver.

mod devices;
mod reader;
mod writer;

pub(super) use reader::{Head, Reader, Slots};
pub(super) use writer::{Ids, Tick, Writer};

use super::pace::Pace;
use crate::EdgeKind;

/// The first bytes of records. docs/tape-format.md has what follows each.
mod op {
    /// Plus 16 for each item that the tick takes, up to [`MANY`], plus its pace.
    pub const TICK: u8 = 0x00;
    pub const LAST_TICK: u8 = 0x7f;
    /// Plus 8 times its kind, plus how many events on its own is, or [`MANY`] for a time of its own.
    pub const EDGE: u8 = 0x80;
    pub const START: u8 = 0xa8;
    pub const CLOCK: u8 = 0xa9;
    pub const LENGTH: u8 = 0xaa;
    pub const HOLD: u8 = 0xab;
    pub const BUFFER: u8 = 0xac;
    pub const BUTTON: u8 = 0xad;
    pub const COUNTS: u8 = 0xae;
    pub const OMITTED: u8 = 0xaf;
    /// Plus 5 times its [`Rest`](super::Rest), plus its id, or 4 if that follows.
    pub const AXIS: u8 = 0xb0;
    pub const LAST_AXIS: u8 = 0xbe;
    /// Plus the number of a cell of the devices' state.
    pub const CELL: u8 = 0xc0;
    pub const KEY: u8 = 0xe0;
    pub const PAD: u8 = 0xe1;
    pub const PAD_PRESSES: u8 = 0xe2;
    pub const FINGERS: u8 = 0xe3;
    pub const FINGER: u8 = 0xe4;
    pub const HEARD: u8 = 0xe5;
    pub const TOGGLE: u8 = 0xe6;
    pub const TURN: u8 = 0xef;
    /// Plus how many steps came before this frame, or 15 if that follows.
    pub const STEPS: u8 = 0xf0;

    /// In place of a small count: it follows as a number.
    pub const MANY: u8 = 7;
}

/// What an axis reads in the next tick, unless that has a record for it.
#[derive(Clone, Copy)]
enum Rest {
    Value = 0,
    Zero = 1,
    Given = 2,
}

/// How a float is stored, in two bits.
mod float {
    /// It is the first guess: for a value the level before, and for a mean the value.
    pub const USUAL: u8 = 0;
    /// It is the second: for a value zero, and for a mean the level before.
    pub const OTHER: u8 = 1;
    /// A byte follows, with its place among the recent values.
    pub const RECENT: u8 = 2;
    pub const WHOLE: u8 = 3;

    #[inline]
    pub fn place(bits: u32) -> u8 {
        (bits.wrapping_mul(0x9e37_79b1) >> 24) as u8
    }
}

/// What a stream's records since its last keyframe have told.
#[derive(Clone, Debug)]
struct Memory {
    pace: Pace,
    /// How far the timer clock is behind the tick's end.
    clock_lag: u64,
    /// The length of a fixed step.
    length: Option<u64>,
    /// How many steps came before the last frame.
    steps: u64,
    recent: [u32; 256],
}

impl Default for Memory {
    fn default() -> Memory {
        Memory { pace: Pace::default(), clock_lag: 0, length: None, steps: 0, recent: [0; 256] }
    }
}

impl EdgeKind {
    /// In the order of their numbers on a tape.
    pub(super) const STORED: [EdgeKind; 5] =
        [EdgeKind::Press, EdgeKind::Repeat, EdgeKind::Resume, EdgeKind::Release, EdgeKind::Cancel];

    #[inline]
    pub(super) fn number(self) -> u8 {
        match self {
            EdgeKind::Press => 0,
            EdgeKind::Repeat => 1,
            EdgeKind::Resume => 2,
            EdgeKind::Release => 3,
            EdgeKind::Cancel => 4,
        }
    }
}
