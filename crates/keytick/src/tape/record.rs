//! The records in a tape's blocks, and what the writer and the reader both remember to keep them
//! short.

use crate::{Change, Control, Coord, Device, Fixed, Time, TouchPhase, Travel};

/// An event's first byte is its slot times four, plus one of these for its time.
pub(super) mod when {
    /// That of the event or tick before it.
    pub const SAME: u8 = 0;
    /// A step in milliseconds follows, in tenths of one, or in microseconds.
    pub const MILLIS: u8 = 1;
    pub const TENTHS: u8 = 2;
    pub const MICROS: u8 = 3;
}

/// The first bytes of other records.
pub(super) mod op {
    /// A key or a mouse button goes down on its usual device, which needs no slot. Plus 4 if it
    /// comes up, plus the kind of its time.
    pub const KEY: u8 = 4 * super::SLOTS as u8;
    /// Plus 16 for each rate, plus how much the tick's length differs from the last.
    pub const TICK: u8 = 0xc0;
    pub const LAST_TICK: u8 = 0xef;
    /// From here the difference is from the length before the last that was far off. A browser's
    /// ticks flip between two lengths, and a long frame is followed by usual ones.
    pub const EARLIER: u8 = 9;
    /// In place of a difference: it follows.
    pub const FAR: u8 = 15;
    pub const STATE: u8 = 0xf0;
    pub const SLOT: u8 = 0xf1;
    pub const CHECK: u8 = 0xf2;
    pub const EARLY: u8 = 0xf3;
    pub const CONTEXT: u8 = 0xf4;
    pub const FREEZE: u8 = 0xf5;
    pub const FACE: u8 = 0xf6;
    pub const MAP: u8 = 0xf7;
    pub const CONSUME: u8 = 0xf8;
    pub const STEPS: u8 = 0xf9;
    pub const LISTEN: u8 = 0xfa;
    pub const LABEL: u8 = 0xfb;
}

pub(super) const SLOTS: usize = 46;

/// A kind of [`Change`], and the unit of its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape(pub u8);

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
pub(super) struct Subject {
    pub control: Control,
    pub device: Device,
    pub shape: Shape,
}

/// What the records since the last state have told.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub subjects: [Option<Subject>; SLOTS],
    /// By slot: the numbers of its last event.
    pub numbers: [[i32; 2]; SLOTS],
    /// The time of the last event, or the end of the last tick.
    pub time: Time,
    /// By rate.
    pub ticks: [Pace; 3],
}

/// The last tick of one rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub end: Time,
    pub length: i64,
    /// What `length` was before it last changed by much.
    pub earlier: i64,
}

impl Memory {
    pub const BLANK: Memory = Memory {
        subjects: [None; SLOTS],
        numbers: [[0; 2]; SLOTS],
        time: Time::ZERO,
        ticks: [Pace { end: Time::ZERO, length: 0, earlier: 0 }; 3],
    };
}
