//! Fixed steps have a resolver of their own, whose conditions run on the game's time. It gets the
//! same events at the same real times as that of frames, so at full speed the two agree.

use alloc::boxed::Box;

use super::FixedStep;
use super::view::View;
use crate::resolver::Resolver;
use crate::{ActionMap, Event, Snapshot, Time};

#[derive(Clone, Debug)]
pub(crate) struct Steps {
    pub view: View,
    /// When the pause under way began.
    paused_since: Option<Time>,
    /// Where the resolver writes during a pause. No step sees its edges.
    in_pause: Box<Snapshot>,
    /// The real time that has been spent paused, in microseconds.
    pub paused_for: u64,
    /// A step's length in game time: the last one's, or what the game has said of the next.
    pub last_length: Option<u64>,
    /// How many frames there have been since the last step or pause.
    pub idle_frames: u32,
}

impl Steps {
    /// Steps that begin where `view` has come to.
    pub fn new(mut view: View, speed: f64) -> Steps {
        view.with_draft(&mut |resolver| resolver.set_speed(speed));
        let in_pause = Box::new(view.latest().clone());
        Steps {
            view,
            paused_since: None,
            in_pause,
            paused_for: 0,
            last_length: None,
            idle_frames: 0,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// Where the next step starts.
    pub fn start(&self) -> Time {
        if self.view.has_draft() { self.view.latest().start } else { self.view.latest().end }
    }

    /// Runs a step that ends at `end` and lasts `length` of game time. Events from `end` on apply
    /// at their true times: their edges show now, and their effect on rates in the next step.
    #[inline]
    pub fn run(&mut self, mut events: &[Event], end: Time, length: u64, speed: f64) {
        self.view.begin();
        let resolver = &mut self.view.resolver;
        let real_length = if speed == 1.0 { length } else { (length as f64 / speed) as u64 };
        if end.micros_since(resolver.snapshot().start) > 2 * real_length + 1 {
            // After a stall, the presses of the lost time arrive, but not its rates and repeats.
            let start = Time::from_micros(end.micros() - real_length);
            let lost;
            (lost, events) = events.split_at(events.partition_point(|event| event.time < start));
            resolver.state.axes.is_stalled = true;
            resolver.apply(lost, Time::MAX);
            resolver.advance_to(start);
            resolver.state.axes.is_stalled = false;
            resolver.snapshot_mut().skip_to(start);
        }
        resolver.snapshot_mut().plan_step(end, length);
        let (due, early) = events.split_at(events.partition_point(|event| event.time < end));
        resolver.apply(due, Time::MAX);
        resolver.finish(end);
        if !early.is_empty() {
            let clock = resolver.snapshot().clock;
            resolver.apply(early, Time::MAX);
            resolver.finish(end);
            resolver.snapshot_mut().clock = clock;
        }
        (self.last_length, self.idle_frames) = (Some(length), 0);
    }

    /// Lets the resolver work ahead of the next step.
    pub fn work_ahead(&mut self, work: &mut dyn FnMut(&mut Resolver)) {
        if !self.is_paused() {
            return self.view.with_draft(work);
        }
        let resolver = &mut self.view.resolver;
        core::mem::swap(&mut *self.in_pause, resolver.snapshot_mut());
        resolver.snapshot_mut().begin();
        work(resolver);
        core::mem::swap(&mut *self.in_pause, resolver.snapshot_mut());
    }

    /// Stops the steps' clock. What has been applied so far is kept for the next step.
    pub fn pause(&mut self) {
        if !self.is_paused() {
            self.view.with_draft(&mut stand_still);
            (*self.in_pause).clone_from(self.view.draft());
            self.paused_since = Some(self.view.resolver.now());
        }
    }

    /// The same, for a pause that turns out to have begun with the end of the last step.
    pub fn pause_since_last_step(&mut self) {
        if !self.is_paused() {
            self.view.with_draft(&mut stand_still);
            // An earlier pause with no step after it has moved the start, and that must stay.
            let start = self.start();
            self.paused_since = Some(start);
            self.view.take_draft(&mut self.in_pause);
            self.view.draft().skip_to(start);
        }
    }

    /// Whether frames have gone on to `now` with no step for so long that the game has paused.
    pub fn has_stopped(&self, now: Time, speed: f64) -> bool {
        let step = self.last_length.unwrap_or(0) as f64 / speed;
        let idle = now.micros_since(self.start()) as f64;
        // One long frame is a stall.
        self.idle_frames > 1 && idle > FixedStep::MAX_LAG * 1e6 + step
    }

    /// Ends a pause at the resolver's present. The next step sees what is held.
    pub fn resume(&mut self, frames: &Resolver, speed: f64) {
        self.work_ahead(&mut |resolver| resolver.end_pause(frames, speed));
        let Some(since) = self.paused_since.take() else { return };
        let (now, clock) = (self.view.resolver.now(), self.view.resolver.clock());
        let paused_for = now.micros_since(since);
        self.view.draft().resume_from(&self.in_pause, paused_for, now, clock);
        (self.paused_for, self.idle_frames) = (self.paused_for + paused_for, 0);
    }

    /// Real time has jumped back to `now`.
    pub fn set_back(&mut self, now: Time) {
        self.work_ahead(&mut |resolver| resolver.set_back(now));
        self.view.draft().skip_to(now);
        self.paused_since = self.paused_since.map(|_| now);
    }

    /// Follows a swap of maps in the snapshots that the resolver was not working on.
    pub fn adopt(&mut self, map: &ActionMap) {
        self.view.resolver.snapshot_mut().adopt(map);
        self.view.draft().adopt(map);
        self.in_pause.adopt(map);
    }
}

fn stand_still(resolver: &mut Resolver) {
    resolver.set_speed(0.0);
    resolver.set_unseen(true);
}
