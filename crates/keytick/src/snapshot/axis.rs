//! The state of an axis action, and the sums over time behind it.

use crate::vocabulary::vector::{Vec2, both};

/// What an axis action, or one dimension of an axis2, reads in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AxisState {
    pub(crate) value: f32,
    pub(crate) mean: f32,
}

impl AxisState {
    /// The value at the tick's end, plus the tick's motion, wheel and `per_second` travel.
    #[inline]
    pub fn value(&self) -> f32 {
        self.value
    }

    /// The same, but with keys and sticks weighted by time over the tick, so that a tap inside a
    /// tick counts.
    #[inline]
    pub fn mean(&self) -> f32 {
        self.mean
    }
}

/// What an axis2 action reads in one tick: x grows right and y grows up.
///
/// The layout is five words, for hosts that read it from memory: the name's hash as a `u32`, then
/// as `f32` the value and the mean of x, and those of y. An axis action uses only x.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Axis2State {
    pub(crate) tag: u32,
    /// The first dimension.
    pub x: AxisState,
    /// The second dimension.
    pub y: AxisState,
}

impl Axis2State {
    pub(crate) const REST: Axis2State = {
        let rest = AxisState { value: 0.0, mean: 0.0 };
        Axis2State { tag: 0, x: rest, y: rest }
    };

    /// [`AxisState::value`] of x and y.
    #[inline]
    pub fn value(&self) -> [f32; 2] {
        [self.x.value, self.y.value]
    }

    /// [`AxisState::mean`] of x and y.
    #[inline]
    pub fn mean(&self) -> [f32; 2] {
        [self.x.mean, self.y.mean]
    }
}

/// The x and y of an axis's keys and sticks, and then those of its `per_second` bindings.
pub(crate) type Reading = [f32; 4];

/// An axis over one tick, kept relative to its latest reading so that an axis that does not change
/// needs no work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    pub latest: Reading,
    /// The integral over the tick, in microseconds, of the reading less the latest one.
    pub excess: [f64; 4],
    /// The same for the time after its end, into which a fixed step looks for events.
    pub ahead: [f64; 4],
    /// Motion and wheel.
    pub travel: [f64; 2],
    /// Whether the snapshot lists it as moving.
    pub listed: bool,
}

impl Sums {
    /// The reading changes `micros` into the tick, and `past` after its end.
    #[inline]
    pub fn change(&mut self, reading: Reading, micros: f64, past: f64) {
        for (at, new) in reading.into_iter().enumerate() {
            let fall = f64::from(self.latest[at]) - f64::from(new);
            self.excess[at] += fall * micros;
            self.ahead[at] += fall * past;
        }
        self.latest = reading;
    }

    /// Starts a tick, and tells whether the axis goes on adding up in it.
    #[inline]
    pub fn restart(&mut self, state: &mut Axis2State) -> bool {
        let [x, y, rate @ ..] = self.latest;
        self.listed = rate != [0.0; 2] || self.ahead != [0.0; 4];
        (self.excess, self.ahead, self.travel) = (self.ahead, [0.0; 4], [0.0; 2]);
        [state.x, state.y] = [AxisState { value: x, mean: x }, AxisState { value: y, mean: y }];
        self.listed
    }

    /// Works out what the game reads after a tick of `micros`, each `seconds` of game time.
    #[inline]
    pub fn publish(&self, state: &mut Axis2State, micros: f64, seconds: f64) {
        let level: Vec2 = [self.latest[0], self.latest[1]];
        let per_micro = if micros > 0.0 { 1.0 / micros } else { 0.0 };
        [state.x, state.y] = both(|at| {
            let by_rate = (f64::from(self.latest[2 + at]) * micros + self.excess[2 + at]) * seconds;
            let value = f64::from(level[at]) + self.travel[at] + by_rate;
            AxisState { value: value as f32, mean: (value + self.excess[at] * per_micro) as f32 }
        });
    }
}
