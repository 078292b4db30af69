//! Where frames, fixed steps and events fall, on one clock.
//!
//! The clock is real time. The samplers are told how fast the game's time runs, so steps follow
//! `Time<Virtual>` while menus go on repeating.

use std::time::Duration;

use bevy_time::Virtual;
use keytick::Time;

/// Bevy's events carry no times. They count as at the start of their frame, but at most this many
/// microseconds before its end: after a long wait, it was an event that woke the app.
const MAX_EVENT_AGE: u64 = 16_667;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The end of the frame that is running.
    pub end: Time,
    /// The real microseconds before that which its fixed steps cut up, and the same in virtual time.
    stepped: u64,
    virtual_length: Duration,
    /// Game seconds for each real one. It is 0 during a pause.
    pub speed: f64,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { end: Time::ZERO, stepped: 0, virtual_length: Duration::ZERO, speed: 1.0 }
    }
}

impl Clock {
    /// Begins a frame of this real length. What Bevy skips of a stall is skipped here too, so that
    /// a held stick does not spin the camera. Time in which input `was_idle` counts in full.
    #[inline]
    pub fn advance(
        &mut self,
        real: Duration,
        game: &bevy_time::Time<Virtual>,
        was_idle: impl FnOnce() -> bool,
    ) {
        self.stepped = Time::from(real.min(game.max_delta())).micros();
        let counts_in_full = real > game.max_delta() && was_idle();
        self.end =
            self.end.after(if counts_in_full { Time::from(real).micros() } else { self.stepped });
        (self.virtual_length, self.speed) = (game.delta(), game.effective_speed_f64());
    }

    /// When this frame's events happened.
    #[inline]
    pub fn event_time(&self) -> Time {
        self.before_end(self.stepped.min(MAX_EVENT_AGE))
    }

    /// The end of the fixed step that leaves `overstep` of the frame's virtual time.
    #[inline]
    pub fn step_end(&self, overstep: Duration) -> Time {
        let left = overstep.as_secs_f64() / self.virtual_length.as_secs_f64();
        // `min` also turns the NaN of a frame of no length into 1.
        self.before_end((self.stepped as f64 * left.min(1.0) + 0.5) as u64)
    }

    fn before_end(&self, micros: u64) -> Time {
        Time::from_micros(self.end.micros().saturating_sub(micros))
    }
}
