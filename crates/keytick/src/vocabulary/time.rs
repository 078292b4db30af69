//! Time as the core sees it: a number that the caller hands in.

use core::time::Duration;

/// A moment in whole microseconds, on any clock that events and ticks share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// Where every sampler starts.
    pub const ZERO: Time = Time(0);
    /// The latest time, after 285 years. A JavaScript number holds any time exactly, and sums of
    /// times cannot overflow.
    pub const MAX: Time = Time((1 << 53) - 1);

    /// The time `micros` after zero, or [`Time::MAX`] if that is earlier.
    #[inline]
    pub const fn from_micros(micros: u64) -> Time {
        if micros < Time::MAX.0 { Time(micros) } else { Time::MAX }
    }

    /// The time `millis` after zero.
    #[inline]
    pub const fn from_millis(millis: u64) -> Time {
        Time::from_micros(millis.saturating_mul(1000))
    }

    /// The nearest time to `seconds`. NaN and negative numbers are zero.
    #[inline]
    pub const fn from_secs(seconds: f64) -> Time {
        // The cast to a signed number is the quicker one.
        let micros = (seconds * 1e6 + 0.5) as i64;
        Time::from_micros(if micros < 0 { 0 } else { micros as u64 })
    }

    /// Microseconds since zero.
    #[inline]
    pub const fn micros(self) -> u64 {
        self.0
    }

    /// Seconds since zero.
    #[inline]
    pub const fn secs(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Microseconds since `earlier`, or 0 if that is in fact later.
    #[inline]
    pub const fn micros_since(self, earlier: Time) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The time `micros` later.
    #[inline]
    pub const fn after(self, micros: u64) -> Time {
        let room = Time::MAX.0 - self.0;
        Time(self.0 + if micros < room { micros } else { room })
    }
}

impl From<Duration> for Time {
    #[inline]
    fn from(since_zero: Duration) -> Time {
        Time::from_micros(since_zero.as_micros().try_into().unwrap_or(u64::MAX))
    }
}
