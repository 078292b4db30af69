//! The clock that conditions run on. It follows real time, unless the game slows or freezes it.

use crate::Time;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The real time of the last change of speed, and the clock's reading then.
    since: Time,
    reading: u64,
    /// Microseconds on this clock for each real one, when it is not frozen.
    speed: f64,
    frozen: bool,
    /// Whether it runs at the speed of real time, which needs no floats.
    is_real: bool,
}

impl Clock {
    /// A clock that reads `reading` at `now`.
    pub fn new(now: Time, reading: u64, frozen: bool) -> Clock {
        Clock { since: now, reading, speed: 1.0, frozen, is_real: !frozen }
    }

    /// The reading at `now`, in microseconds.
    #[inline]
    pub fn at(&self, now: Time) -> u64 {
        match self.is_real {
            true => self.reading + now.micros_since(self.since),
            false => self.reading + self.scaled(now).saturating_sub(self.scaled(self.since)),
        }
    }

    /// Rounding counts from time zero and not from `since`, which a rerun that starts in slow motion
    /// cannot know.
    fn scaled(&self, time: Time) -> u64 {
        ((time.micros() as f64 * self.pace()) as u64).min(1 << 63)
    }

    /// The first real time at which it reads `due`, unless it stands still.
    #[inline]
    pub fn time_of(&self, due: u64) -> Option<Time> {
        let left = due.saturating_sub(self.reading);
        match self.pace() {
            _ if self.is_real => Some(self.since.after(left)),
            0.0 => None,
            pace => {
                let scaled = self.scaled(self.since).saturating_add(left);
                Some(Time::from_micros(libm::ceil(scaled as f64 / pace) as u64).max(self.since))
            }
        }
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen
    }

    pub fn set_frozen(&mut self, now: Time, frozen: bool) {
        *self = Clock { frozen, ..*self }.resumed(self.at(now), now);
    }

    pub fn set_speed(&mut self, now: Time, speed: f64) {
        *self = Clock { speed, ..*self }.resumed(self.at(now), now);
    }

    /// Real time was set back from `old` to `new`. This clock goes on from where it was.
    pub fn set_back(&mut self, old: Time, new: Time) {
        *self = self.resumed(self.at(old), new);
    }

    fn resumed(self, reading: u64, since: Time) -> Clock {
        // The bound leaves room to add to a reading, however wild the times have been.
        Clock { since, reading: reading.min(1 << 62), is_real: self.pace() == 1.0, ..self }
    }

    #[inline]
    fn pace(&self) -> f64 {
        if self.frozen { 0.0 } else { self.speed }
    }
}
