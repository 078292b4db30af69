use super::{Moment, Processor};
use crate::Time;
use crate::vocabulary::vector::{Vec2, both, length};

/// Smooths slow travel, such as the tremble of hands on a gyro, and leaves fast travel as it is, so
/// that aim is steady and yet has no lag. None of the travel is lost.
#[derive(Clone, Default)]
pub(crate) struct SmoothBelow {
    /// Travel a second from which nothing is smoothed. Below half of this, all is.
    speed: f32,
    /// What has been held back, and when the last travel came.
    owed: Vec2,
    last_moved: Time,
    /// The share of travel that is held back at the present speed.
    share: f32,
}

impl SmoothBelow {
    /// Travel is held back for this many seconds on average.
    const LAG: f32 = 0.06;
    /// After this many microseconds with no travel, the rest is given out.
    const PAUSE: u64 = 50_000;

    pub fn new(speed: f32) -> SmoothBelow {
        SmoothBelow { speed, share: 1.0, ..SmoothBelow::default() }
    }
}

impl Processor for SmoothBelow {
    fn process(&mut self, value: Vec2, moment: &mut Moment) -> Vec2 {
        let micros = moment.now().micros_since(self.last_moved).min(SmoothBelow::PAUSE);
        let owed = if moment.is_forced() { [0.0; 2] } else { self.owed };
        if value != [0.0; 2] {
            let seconds = micros as u32 as f32 * 1e-6;
            if micros > 0 {
                let speed = length(value) / seconds;
                self.share = (2.0 - 2.0 * speed / self.speed).clamp(0.0, 1.0);
            }
            let kept = SmoothBelow::LAG / (SmoothBelow::LAG + seconds);
            self.owed = both(|at| (owed[at] + value[at] * self.share) * kept);
            self.last_moved = moment.now();
        } else {
            self.owed = if micros == SmoothBelow::PAUSE { [0.0; 2] } else { owed };
        }
        if self.owed != [0.0; 2] {
            moment.call_at(self.last_moved.after(SmoothBelow::PAUSE));
        }
        both(|at| owed[at] + value[at] - self.owed[at])
    }
}
