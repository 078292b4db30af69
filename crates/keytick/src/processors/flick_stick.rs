use core::f32::consts::{PI, TAU};

use super::{Moment, Processor};
use crate::Time;
use crate::vocabulary::vector::{Vec2, length_squared};

/// Turns the camera to where the stick points, in radians to the right: a push to the side is a
/// quarter turn, and one toward the player half a turn. While the stick is held at its rim, the
/// camera turns as the stick does. Up and down is left to a gyro.
#[derive(Clone, Default)]
pub(crate) struct FlickStick {
    /// The microseconds that a flick takes.
    length: u64,
    /// The stick's angle from straight ahead, while it is at its rim.
    angle: Option<f32>,
    /// The latest flick, when it began, and how much of it is still to come.
    flick: f32,
    start: Time,
    owed: f32,
}

impl FlickStick {
    /// The stick is at its rim from the first deflection on, and until it falls below the second.
    const AT_RIM: f32 = 0.85;
    const OFF_RIM: f32 = 0.7;

    pub fn new(length: u32) -> FlickStick {
        FlickStick { length: length.into(), ..FlickStick::default() }
    }

    /// A flick starts fast and slows down as it arrives.
    fn owed_at(&self, now: Time) -> f32 {
        let left = self.length.saturating_sub(now.micros_since(self.start));
        let share = left as f32 / self.length as f32;
        self.flick * share * share
    }
}

impl Processor for FlickStick {
    fn process(&mut self, value: Vec2, moment: &mut Moment) -> Vec2 {
        let (now, before) = (moment.now(), self.angle);
        let rim = if before.is_some() { FlickStick::OFF_RIM } else { FlickStick::AT_RIM };
        // Adding 0 turns -0 into 0, so that straight back is always half a turn to the right.
        self.angle =
            (length_squared(value) >= rim * rim).then(|| libm::atan2f(value[0] + 0.0, value[1]));
        if moment.is_forced() {
            (self.flick, self.owed) = (0.0, 0.0);
            return [0.0; 2];
        }
        let mut turn = self.owed;
        match (before, self.angle) {
            _ if moment.is_unseen => {}
            (None, Some(angle)) => {
                (self.flick, self.start) = (self.owed_at(now) + angle, now);
                turn += angle;
            }
            (Some(from), Some(to)) => {
                let change = to - from;
                turn += if change.abs() > PI { change - TAU.copysign(change) } else { change };
            }
            _ => {}
        }
        self.owed = self.owed_at(now);
        if self.owed != 0.0 {
            moment.run_until(self.start.after(self.length));
        }
        moment.add_travel([turn - self.owed, 0.0]);
        [0.0; 2]
    }
}
