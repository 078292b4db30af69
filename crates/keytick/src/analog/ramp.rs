use super::{Vec2, length};
use crate::Time;

/// A value on its way to a target, in a straight line at a steady speed. It depends only on the
/// times of events, so it passes the same points at every tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ramp {
    pub from: Vec2,
    pub target: Vec2,
    pub start: Time,
    pub arrival: Time,
}

impl Ramp {
    /// Sets off for `target` from where the value is now, unless it is already on that way.
    pub fn aim(&mut self, target: Vec2, now: Time, micros_per_unit: u32) {
        if target != self.target || micros_per_unit == 0 {
            let from = self.at(now);
            let distance = length([target[0] - from[0], target[1] - from[1]]);
            let arrival = now.after((distance * micros_per_unit as f32) as u64);
            *self = Ramp { from, target, start: now, arrival };
        }
    }

    pub fn at(&self, now: Time) -> Vec2 {
        if now >= self.arrival {
            return self.target;
        }
        let done =
            now.micros_since(self.start) as f32 / self.arrival.micros_since(self.start) as f32;
        [0, 1].map(|at| self.from[at] + (self.target[at] - self.from[at]) * done)
    }
}
