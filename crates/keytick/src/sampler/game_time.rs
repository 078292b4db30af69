//! Fixed steps on a sampler, and the game's say in their time.

use super::ticker::{MAX_LAG, USUAL_TICK, Work};
use super::{Rate, Sampler};
use crate::Time;

/// What the game has asked of the steps' clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct GameTime {
    paused: bool,
    scale: f64,
    /// The speed of a slower sampler on the same clock, if there is one.
    limit: f64,
    /// When a pause has just been lifted: how many events that no rate had taken were queued then.
    queued_in_pause: Option<usize>,
}

impl GameTime {
    pub const RUNNING: GameTime =
        GameTime { paused: false, scale: 1.0, limit: f64::MAX, queued_in_pause: None };

    pub fn own_speed(self) -> f64 {
        if self.paused { 0.0 } else { self.scale }
    }

    fn speed(self) -> f64 {
        self.own_speed().min(self.limit)
    }
}

/// # Fixed steps and game time
///
/// Steps run on the game's time, and frames on real time. So a menu that is read in frames goes on
/// repeating while the game stands still.
impl Sampler {
    /// The most that [`set_time_scale`](Sampler::set_time_scale) takes.
    pub const MAX_TIME_SCALE: f64 = 1000.0;

    /// Pauses the fixed steps, or lets them go on. The step after a pause sees what is held, and
    /// nothing else of what happened meanwhile.
    ///
    /// A game that runs frames and no steps for longer than [`FixedStep::MAX_LAG`] has paused too,
    /// with no call.
    ///
    /// [`FixedStep::MAX_LAG`]: crate::FixedStep::MAX_LAG
    pub fn set_paused(&mut self, paused: bool) {
        self.set_game_time(GameTime { paused, ..self.game_time });
    }

    /// Whether the game has paused its steps.
    pub fn paused(&self) -> bool {
        self.game_time.paused
    }

    /// Sets how fast the steps' time runs: 0.25 is slow motion, and 0 a pause. Their rates, holds,
    /// repeats and buffers all follow.
    ///
    /// # Panics
    /// If `scale` is not from 0 to [`MAX_TIME_SCALE`](Sampler::MAX_TIME_SCALE).
    #[track_caller]
    pub fn set_time_scale(&mut self, scale: f64) {
        assert!((0.0..=Sampler::MAX_TIME_SCALE).contains(&scale), "a time scale is from 0 to 1000");
        self.set_game_time(GameTime { scale, ..self.game_time });
    }

    /// How fast the steps' time runs, when it is not paused.
    pub fn time_scale(&self) -> f64 {
        self.game_time.scale
    }

    /// Starts to keep separate edges for fixed steps and for frames. A
    /// [`FixedStep`](crate::FixedStep) needs no call.
    pub fn enable_steps(&mut self) {
        self.steps_itself = true;
        self.start_steps();
    }

    /// Tells how many seconds of game time the next [`step`](Sampler::step) will last. Frames that go
    /// on for much longer with no step count as a pause, so call this each frame if steps may be
    /// longer than [`FixedStep::MAX_LAG`](crate::FixedStep::MAX_LAG). A `FixedStep` needs no call.
    #[inline]
    pub fn set_step_length(&mut self, seconds: f64) {
        self.expect_step(Time::from_secs(seconds).micros());
    }

    #[inline]
    pub(super) fn expect_step(&mut self, length: u64) {
        if self.ticker.has_steps() && self.ticker.step_length() != Some(length) {
            self.ticker.set_step_length(length);
            self.observer.iter_mut().for_each(|observer| observer.step_length(length));
        }
    }

    /// Runs a fixed step that ends at `end`, for an engine with a fixed-step clock of its own. It
    /// takes the events before `end`, or all of them if it is the `last` of its frame. Close each
    /// frame with [`tick`](Sampler::tick), and call [`enable_steps`](Sampler::enable_steps) before
    /// the first.
    ///
    /// The step lasts from the end of the one before. After a stall it is as long as that one was.
    pub fn step(&mut self, end: Time, last: bool) {
        self.run_own_step(None, end, last);
    }

    /// Like [`step`](Sampler::step), for an engine that knows the step's length in game time. `end`
    /// is on the real clock of events and frames.
    pub fn step_lasting(&mut self, seconds: f64, end: Time, last: bool) {
        self.run_own_step(Some(Time::from_secs(seconds).micros()), end, last);
    }

    fn run_own_step(&mut self, length: Option<u64>, end: Time, last: bool) {
        let end = self.finite(end);
        self.enable_steps();
        if self.has_stand_in() && self.tick_attached(Rate::Step, end, true) {
            return;
        }
        self.end_pause(end, false);
        let Some(steps) = &self.ticker.steps else { return };
        let (real, usual) = (end.micros_since(steps.start()), steps.last_length);
        let length = length.unwrap_or_else(|| match (real as f64 * self.ticker.speed()) as u64 {
            since if since <= MAX_LAG.max(2 * usual.unwrap_or(0)) && since > 0 => since,
            _ => usual.unwrap_or(USUAL_TICK),
        });
        // The frame ends less than a step after its last step does.
        let frame_end = end.after((length as f64 / self.ticker.speed()) as u64);
        self.run_step(end, length, last.then_some(frame_end));
    }

    /// Runs a step. The last of a frame is told when that ends, and takes every event.
    #[inline]
    pub(super) fn run_step(&mut self, end: Time, length: u64, frame_end: Option<Time>) {
        let count = match frame_end {
            Some(_) => self.ticker.queued(),
            None => self.ticker.count_before(Rate::Step, end),
        };
        self.run(Work::Step { end, length }, count, super::just_before(frame_end.unwrap_or(end)));
    }

    #[inline]
    pub(super) fn start_steps(&mut self) {
        if self.has_stand_in() {
            self.had_steps = true;
        } else if !self.ticker.has_steps() {
            self.finish_tick();
            self.start_ticker_steps();
            self.jump();
        }
    }

    pub(super) fn start_ticker_steps(&mut self) {
        self.ticker.start_steps();
        if self.is_game_paused() {
            self.ticker.set_speed(0.0);
        }
    }

    pub(super) fn is_game_paused(&self) -> bool {
        self.game_time.speed() == 0.0
    }

    /// Runs no faster than the `slowest` of the samplers that share its clock.
    pub(super) fn keep_pace(&mut self, slowest: f64) {
        let limit = if slowest < self.game_time.own_speed() { slowest } else { f64::MAX };
        if limit != self.game_time.limit {
            self.set_game_time(GameTime { limit, ..self.game_time });
            // The other's pause may have ended before anything that is queued.
            self.game_time.queued_in_pause = self.game_time.queued_in_pause.and(Some(0));
        }
    }

    fn set_game_time(&mut self, asked: GameTime) {
        let before = core::mem::replace(&mut self.game_time, asked).speed();
        if (before == 0.0) != (asked.speed() == 0.0) {
            let queued = self.ticker.queued() - self.ticker.taken();
            self.game_time.queued_in_pause =
                (before == 0.0 && self.ticker.is_paused()).then_some(queued);
        }
        if before != asked.speed() {
            self.set_speed(asked.speed());
        }
    }

    fn set_speed(&mut self, speed: f64) {
        self.ticker.set_speed(speed);
        self.observer.iter_mut().for_each(|observer| observer.speed(speed));
    }

    pub(super) fn pause_steps(&mut self) {
        self.set_speed(0.0);
    }

    /// Makes all that has happened since the last tick, up to `now`, a pause of both rates that is over.
    pub(super) fn skip_to(&mut self, now: Time) {
        self.pause_steps();
        self.run(Work::Skip { until: now }, self.ticker.queued(), now);
        self.end_pause(now, true);
    }

    /// A frame that comes before the first step after a pause is no part of it.
    #[inline]
    pub(super) fn end_lifted_pause(&mut self, now: Time) {
        if self.game_time.queued_in_pause.is_some() {
            core::hint::cold_path();
            self.end_pause(now, false);
        }
    }

    /// Ends a pause of the steps, if there is one, as a step or a frame at `now` is about to run.
    #[inline]
    pub(super) fn end_pause(&mut self, now: Time, at_now: bool) {
        let queued = self.game_time.queued_in_pause.take().unwrap_or(0);
        if self.ticker.is_paused() {
            // With no frames in the pause there is no telling when it ended, and no lost time to
            // make up for.
            let had_frames = self.ticker.steps.as_ref().is_some_and(|steps| steps.idle_frames > 1);
            let is_late = now.micros_since(self.ticker.present()) > MAX_LAG;
            let at_now = at_now || (is_late && !had_frames);
            let all = self.ticker.queued();
            let (count, until) = match at_now {
                true => (all, now),
                false => (all.min(self.ticker.taken() + queued), Time::ZERO),
            };
            self.run(Work::Resume { until }, count, now);
        }
    }
}
