//! Where frames and fixed steps end, on one clock.
//!
//! The clock is real time, so that menus repeat and holds finish while the game is paused or slowed.
//! It skips what Bevy skips of a stall.

use std::time::Duration;

use keytick::Time;

/// The span of the frame that is running.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub start: Time,
    pub end: Time,
    /// The virtual time that fixed steps cut up in this frame.
    virtual_length: Duration,
}

impl Frame {
    pub fn new(start: Time, real_length: Duration, virtual_length: Duration) -> Frame {
        Frame { start, end: start.after(Time::from(real_length).micros()), virtual_length }
    }

    /// The end of the fixed step that leaves `overstep` of the frame's virtual time.
    pub fn step_end(&self, overstep: Duration) -> Time {
        let left = overstep.as_secs_f64() / self.virtual_length.as_secs_f64();
        // `min` also turns the NaN of a frame of no length into 1.
        self.start.after((self.end.micros_since(self.start) as f64 * (1.0 - left.min(1.0))).round() as u64)
    }
}
