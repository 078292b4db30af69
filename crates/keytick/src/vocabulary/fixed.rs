//! Analog values get their final precision as they enter an event. Play and replay then see the
//! same numbers, and motion sums exactly however it is split over ticks.

/// A number in whole steps of `1 / STEPS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed<const STEPS: i32>(pub i32);

/// How far a trigger or a stick's axis is from rest, in ten-thousandths.
pub type Level = Fixed<10_000>;
/// Mouse counts or wheel notches, in thousandths.
pub type Travel = Fixed<1_000>;
/// A position along one axis, in hundredths of a pixel.
pub type Coord = Fixed<100>;

impl<const STEPS: i32> Fixed<STEPS> {
    /// Rest.
    pub const ZERO: Self = Fixed(0);
    /// One whole unit.
    pub const ONE: Self = Fixed(STEPS);

    /// The nearest step to `value`. NaN and the infinities read as rest.
    #[inline]
    pub const fn new(value: f64) -> Self {
        Self::nearest(Self::steps_in_range(value))
    }

    /// Two at once, with one test of their range.
    #[inline(always)]
    pub(crate) const fn pair(x: f64, y: f64) -> [Self; 2] {
        let (x, y) = Self::pair_in_range(x, y);
        [Self::nearest(x), Self::nearest(y)]
    }

    #[inline]
    const fn pair_in_range(x: f64, y: f64) -> (f64, f64) {
        let steps = (x * STEPS as f64, y * STEPS as f64);
        if steps.0.abs() + steps.1.abs() < i32::MAX as f64 { steps } else { Self::far_pair(x, y) }
    }

    #[cold]
    const fn far_pair(x: f64, y: f64) -> (f64, f64) {
        (Self::steps_in_range(x), Self::steps_in_range(y))
    }

    #[inline]
    const fn steps_in_range(value: f64) -> f64 {
        let steps = value * STEPS as f64;
        if steps.abs() < i32::MAX as f64 { steps } else { Self::end_of_range(value) }
    }

    #[cold]
    const fn end_of_range(value: f64) -> f64 {
        match value.is_finite() {
            true => (if value < 0.0 { i32::MIN } else { i32::MAX }) as f64,
            false => 0.0,
        }
    }

    #[inline]
    const fn nearest(steps: f64) -> Self {
        /// Adding this leaves the rounded integer in the low bits, with no call and no clamping.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        Fixed((steps + ROUNDER).to_bits() as i32)
    }

    /// The value as a float.
    #[inline]
    pub const fn get(self) -> f32 {
        Self::total(self.0 as i64)
    }

    /// A sum of steps as a float.
    #[inline]
    pub(crate) const fn total(steps: i64) -> f32 {
        (steps as f64 / STEPS as f64) as f32
    }
}

impl Level {
    /// An analog control counts as a button that goes down at this level.
    pub const PRESS: Level = Level::new(0.5);
    /// It comes up again below this one, so that a shaky finger makes one press.
    pub const RELEASE: Level = Level::new(0.375);

    /// Whether a control at this level is down, given whether it was.
    #[inline]
    pub const fn is_down(self, was_down: bool) -> bool {
        self.0 >= if was_down { Level::RELEASE.0 } else { Level::PRESS.0 }
    }

    /// Whether it is short of a press, whichever way a stick leans.
    pub(crate) const fn is_slight(self) -> bool {
        self.0.unsigned_abs() < Level::PRESS.0.unsigned_abs()
    }
}
