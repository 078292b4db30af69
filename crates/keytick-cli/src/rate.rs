//! Ticks and times.

use keytick::Time;

/// Ticks a second. Tick `k` takes the events whose `time * rate`, rounded down, is `k`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub u32);

impl Rate {
    pub const DEFAULT: Rate = Rate(60);
    /// Times are whole microseconds, so a faster tick would be empty.
    pub const MAX: Rate = Rate(1_000_000);

    /// The tick in which `time` falls.
    pub fn tick_of(self, time: Time) -> u64 {
        (u128::from(time.micros()) * u128::from(self.0) / 1_000_000) as u64
    }

    /// The first time that falls in `tick`, which is where the tick before it ends.
    pub fn start_of(self, tick: u64) -> Time {
        Time::from_micros((u128::from(tick) * 1_000_000).div_ceil(self.0.into()) as u64)
    }

    /// How long this many ticks take, in seconds.
    pub fn seconds(self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.0)
    }
}
