//! The queue, and the resolvers that take from it. It knows nothing of tapes or of the UI.

use alloc::boxed::Box;

use super::FixedStep;
use super::queue::Queue;
use super::steps::Steps;
use super::take_back::TakeBack;
use super::ui::UiGate;
use super::view::{Rate, View};
use crate::resolver::{Command, Resolver};
use crate::{ActionMap, Button, ControlKind, Event, Snapshot, Time, Ui};

/// [`FixedStep::MAX_LAG`] in microseconds.
pub(super) const MAX_LAG: u64 = (FixedStep::MAX_LAG * 1e6) as u64;
/// The length of a tick that has no tick before it: a sixtieth of a second.
pub(super) const USUAL_TICK: u64 = 16_667;

/// What can be done with the events at the front of the queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Work {
    Frame {
        end: Time,
    },
    /// `length` is game time, in microseconds.
    Step {
        end: Time,
        length: u64,
    },
    /// They apply ahead of their tick, and so do the timers before `until`.
    Early {
        until: Time,
    },
    /// They belong to a pause of the steps, which ends at `until`.
    Resume {
        until: Time,
    },
    /// They belong to a pause of the frames too, which ends at `until`.
    Skip {
        until: Time,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Ticker {
    pub frames: View,
    pub(super) steps: Option<Box<Steps>>,
    pub(super) queue: Queue,
    /// The rate that ticked last.
    shown: Rate,
    /// Game seconds for each real one, whether or not the steps are paused.
    speed: f64,
    has_ticked: bool,
}

impl Ticker {
    pub fn new(map: ActionMap) -> Ticker {
        let (frames, queue) = (View::new(Resolver::new(map)), Queue::new());
        Ticker { frames, steps: None, queue, shown: Rate::Frame, speed: 1.0, has_ticked: false }
    }

    /// The resolver of the rate that ticked last. Its snapshot is what the game reads.
    #[inline(always)]
    pub fn resolver(&self) -> &Resolver {
        match &self.steps {
            Some(steps) if self.shown == Rate::Step => &steps.view.resolver,
            _ => &self.frames.resolver,
        }
    }

    pub(super) fn view_mut(&mut self) -> &mut View {
        match &mut self.steps {
            Some(steps) if self.shown == Rate::Step => &mut steps.view,
            _ => &mut self.frames,
        }
    }

    /// The view that has come furthest.
    pub(super) fn leader(&self) -> &View {
        let progress = |view: &View| (view.taken, view.resolver.now());
        let steps = self.steps.as_deref().map(|steps| &steps.view);
        steps.filter(|steps| progress(steps) > progress(&self.frames)).unwrap_or(&self.frames)
    }

    /// How many events from the front of the queue either rate has taken.
    #[inline]
    pub fn taken(&self) -> usize {
        self.steps.as_ref().map_or(self.frames.taken, |it| it.view.taken.max(self.frames.taken))
    }

    /// The latest time that either rate has come to.
    #[inline]
    pub fn present(&self) -> Time {
        let now = self.frames.resolver.now();
        self.steps.as_ref().map_or(now, |steps| steps.view.resolver.now().max(now))
    }

    #[inline]
    pub fn queued(&self) -> usize {
        self.queue.events.len()
    }

    /// Queues an event, with no limit and no answer.
    pub fn push(&mut self, event: Event) {
        self.queue.events.push(event);
        self.queue.note(&event);
    }

    /// How many events a tick of `rate` that ends at `end` takes, if it leaves later ones.
    pub fn count_before(&self, rate: Rate, end: Time) -> usize {
        let steps = self.steps.as_deref().filter(|_| rate == Rate::Step);
        self.queue.count_before(steps.map_or(self.frames.taken, |it| it.view.taken), end)
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn has_steps(&self) -> bool {
        self.steps.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.steps.as_ref().is_some_and(|steps| steps.is_paused())
    }

    /// Starts to keep a view for fixed steps, unless there is one.
    pub fn start_steps(&mut self) {
        if self.steps.is_none() {
            // A new resolver has all the memory that it will need, where a clone grows into it.
            let view = match self.has_ticked || self.frames.has_draft() {
                true => self.frames.clone(),
                false => View::new(Resolver::new(self.frames.resolver.map.clone())),
            };
            self.steps = Some(Box::new(Steps::new(view, self.speed)));
        }
    }

    /// Has the first tick begin at `start`, with no edges for what is already applied.
    pub fn start_at(&mut self, start: Time) {
        self.has_ticked = true;
        self.run(Work::Frame { end: start }, self.queued(), Time::MAX);
        self.frames.resolver.snapshot_mut().begin();
    }

    /// Has the next frame begin at `start`.
    pub fn skip_frame_to(&mut self, start: Time) {
        if start > self.frames.resolver.now() {
            self.frames.draft().skip_to(start);
        }
    }

    /// Drops the view of the steps. Frames get all that it had taken.
    pub fn stop_steps(&mut self) {
        self.catch_up();
        (self.steps, self.shown) = (None, Rate::Frame);
    }

    /// Does `work` with the first `count` events. None of them is later than `latest`.
    #[inline]
    pub fn run(&mut self, work: Work, count: usize, latest: Time) {
        let count = self.prepare(work, count, latest);
        match work {
            Work::Frame { end } if self.steps.is_none() => {
                self.frames.begin();
                if count > 0 {
                    self.frames.resolver.apply(&self.queue.events[..count], latest);
                }
                self.frames.resolver.finish(end);
                match count == self.queue.events.len() {
                    true => self.queue.events.clear(),
                    false => _ = self.queue.events.drain(..count),
                }
            }
            _ => self.run_in_both(work, count, latest),
        }
    }

    /// Deals with a tick that does not follow on from the last: the first, or one on a clock that
    /// was set back. A second call does nothing. Returns how many of the `count` events are left.
    #[inline]
    pub fn prepare(&mut self, work: Work, count: usize, latest: Time) -> usize {
        if let Work::Frame { end } | Work::Step { end, .. } = work
            && (!self.has_ticked || end.after(MAX_LAG) < self.frames.resolver.now())
        {
            let later = self.queued() - count;
            self.restart_clock(work, end, count, latest);
            return self.queued().saturating_sub(later);
        }
        count
    }

    #[cold]
    fn restart_clock(&mut self, work: Work, end: Time, count: usize, latest: Time) {
        let length = if let Work::Step { length, .. } = work { length } else { USUAL_TICK };
        let usual = Time::from_micros(end.micros().saturating_sub(length));
        if end.after(MAX_LAG) < self.present() {
            self.catch_up();
            self.frames.with_draft(&mut |resolver| resolver.set_back(usual));
            self.frames.draft().skip_to(usual);
            self.steps.iter_mut().for_each(|steps| steps.set_back(usual));
        } else if end.micros() > MAX_LAG && self.present() == Time::ZERO {
            // The time before a sampler was made is none of its own, but what was held since is.
            let holds = |event: &&Event| event.control.kind() != ControlKind::Other;
            let first = self.queue.events[..count].iter().find(holds);
            self.frames.draft().skip_to(first.map_or(usual, |it| it.time.min(latest).min(usual)));
        }
        self.has_ticked = true;
    }

    /// The npm package is compiled for size, and gets a fast copy only of what is `#[inline]`.
    /// Elsewhere that would just slow the tick that has no steps.
    #[cfg_attr(target_family = "wasm", inline)]
    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    fn run_in_both(&mut self, work: Work, count: usize, latest: Time) {
        // Both rates must see the same times, whichever takes an event first.
        let (taken, mut now) = (self.taken(), self.present());
        for event in self.queue.events.get_mut(taken..count).unwrap_or_default() {
            if event.time < now || event.time > latest {
                core::hint::cold_path();
                event.time = now.max(event.time.min(latest));
            }
            now = event.time;
        }
        match work {
            Work::Frame { end } => {
                let events = take(&self.queue, &mut self.frames.taken, count.max(taken));
                self.frames.begin();
                self.frames.resolver.apply(events, Time::MAX);
                self.frames.resolver.finish(end);
                self.shown = Rate::Frame;
                self.follow_frame(end);
            }
            Work::Step { end, length } => {
                let Some(steps) = &mut self.steps else { return };
                let events = take(&self.queue, &mut steps.view.taken, count);
                steps.run(events, end, length, self.speed);
                self.shown = Rate::Step;
            }
            Work::Early { until } => self.advance_both(count.max(taken), until),
            Work::Resume { until } => {
                self.advance_both(count.max(taken), until.max(now));
                let frames = &self.frames.resolver;
                self.steps.iter_mut().for_each(|steps| steps.resume(frames, self.speed));
            }
            Work::Skip { until } => self.skip_frames(count.max(taken), until.max(now)),
        }
        self.drop_taken();
    }

    /// The next frame sees what is held at `until`, as a step does after a pause.
    #[cold]
    fn skip_frames(&mut self, count: usize, until: Time) {
        let (mut next, since) = (self.frames.draft().clone(), self.frames.resolver.now());
        self.frames.with_draft(&mut |resolver| resolver.set_unseen(true));
        self.advance_both(count, until);
        self.frames.with_draft(&mut |resolver| resolver.set_unseen(false));
        let clock = self.frames.resolver.clock();
        next.resume_from(self.frames.draft(), until.micros_since(since), until, clock);
        self.frames.draft().clone_from(&next);
    }

    /// While the steps stand still, what frames take is gone for them.
    #[inline]
    fn follow_frame(&mut self, end: Time) {
        let Some(steps) = &mut self.steps else { return };
        steps.idle_frames = steps.idle_frames.saturating_add(1);
        if steps.idle_frames > 1 && steps.has_stopped(end, self.speed) {
            steps.pause_since_last_step();
        }
        if steps.is_paused() {
            self.advance_steps(self.frames.taken, end);
        } else if steps.view.resolver.differs_in_toggles(&self.frames.resolver) {
            self.align_toggles(end);
        }
    }

    /// In slow motion a hold or a cooldown can flip a toggle at one rate alone. Frames decide.
    #[cold]
    fn align_toggles(&mut self, end: Time) {
        self.advance_steps(self.frames.taken, end);
        let (Some(steps), frames) = (&mut self.steps, &self.frames.resolver) else { return };
        steps.work_ahead(&mut |resolver| resolver.align_toggles(frames));
    }

    #[inline]
    fn drop_taken(&mut self) {
        let frames = &mut self.frames.taken;
        let done = self.steps.as_ref().map_or(*frames, |steps| steps.view.taken.min(*frames));
        *frames -= done;
        self.steps.iter_mut().for_each(|steps| steps.view.taken -= done);
        match done == self.queue.events.len() {
            true => self.queue.events.clear(),
            false => _ = self.queue.events.drain(..done),
        }
    }

    fn advance_steps(&mut self, count: usize, until: Time) {
        let Some(steps) = &mut self.steps else { return };
        let events = take(&self.queue, &mut steps.view.taken, count);
        steps.work_ahead(&mut |resolver| advance(resolver, events, until));
    }

    fn advance_both(&mut self, count: usize, until: Time) {
        let events = take(&self.queue, &mut self.frames.taken, count);
        self.frames.with_draft(&mut |resolver| advance(resolver, events, until));
        self.advance_steps(count, until);
    }

    /// Brings the rate that is behind up to the other, so that what follows reaches both at once.
    pub(super) fn catch_up(&mut self) {
        if self.steps.is_some() {
            self.advance_both(self.taken(), self.present());
            self.drop_taken();
        }
    }

    /// Whether a command would change anything.
    pub fn is_changed_by(&self, command: &Command) -> bool {
        self.frames.resolver.is_changed_by(command)
            || self.steps.as_ref().is_some_and(|it| it.view.resolver.is_changed_by(command))
    }

    /// Applies a command before any event that neither rate has taken.
    pub fn command(&mut self, command: &Command) {
        self.catch_up();
        let mut apply = |resolver: &mut Resolver| {
            if resolver.is_changed_by(command) {
                resolver.apply_command(command);
            }
        };
        self.frames.with_draft(&mut apply);
        self.steps.iter_mut().for_each(|steps| steps.work_ahead(&mut apply));
        if let Command::Swap(map) = command {
            self.frames.resolver.snapshot_mut().adopt(map);
            for steps in self.steps.iter_mut() {
                steps.adopt(map);
                steps.view.resolver.take_newly_bound();
            }
            // The queue keeps its own memory.
            let mut events = self.frames.resolver.take_newly_bound();
            events.append(&mut self.queue.events);
            self.queue.events.append(&mut events);
        }
    }

    /// Sets the speed of the steps' clock. At 0 they pause, until a [`Work::Resume`].
    pub fn set_speed(&mut self, speed: f64) {
        self.catch_up();
        self.speed = if speed > 0.0 { speed } else { self.speed };
        match &mut self.steps {
            Some(steps) if speed == 0.0 => steps.pause(),
            Some(steps) if !steps.is_paused() => {
                steps.view.with_draft(&mut |resolver| resolver.set_speed(speed));
            }
            _ => {}
        }
    }

    /// How long a step lasts in game time, if that is known.
    #[inline]
    pub fn step_length(&self) -> Option<u64> {
        self.steps.as_ref()?.last_length
    }

    pub fn set_step_length(&mut self, length: u64) {
        self.steps.iter_mut().for_each(|steps| steps.last_length = Some(length));
    }

    /// Takes the buffered press that the game reads, for both rates.
    pub fn consume(&mut self, action: Button) -> bool {
        let taken = self.view_mut().consume(action);
        if taken && self.steps.is_some() {
            // The other rate may not have come to that press yet.
            self.catch_up();
            let forget = |tick: &mut Snapshot| tick.consume_any(action);
            forget(self.frames.draft());
            self.steps.iter_mut().for_each(|steps| forget(steps.view.draft()));
        }
        taken
    }

    /// Undoes the presses on `ui` in the tick that is shown.
    pub fn take_back(&mut self, ui: Ui) {
        self.take_back_to(ui, &mut UiGate::default());
    }

    /// The same, and `gate` keeps the rest of their holds from the game.
    pub(super) fn take_back_to(&mut self, ui: Ui, gate: &mut UiGate) {
        self.catch_up();
        let undo = TakeBack::new(ui, self.resolver(), gate, self.present());
        self.frames.with_draft(&mut |resolver| undo.apply(resolver));
        self.steps.iter_mut().for_each(|it| it.work_ahead(&mut |resolver| undo.apply(resolver)));
        let (tick, next) = self.view_mut().tick_and_draft();
        undo.amend(tick, next);
        self.queue.recount_held(self.frames.latest().raw.keys.held, 0);
    }

    /// Changes the next tick of each rate.
    pub fn edit_drafts(&mut self, edit: &dyn Fn(&mut Snapshot)) {
        edit(self.frames.draft());
        self.steps.iter_mut().for_each(|steps| edit(steps.view.draft()));
    }
}

/// The events from `taken` up to `count`, which it then counts as taken.
#[inline]
fn take<'a>(queue: &'a Queue, taken: &mut usize, count: usize) -> &'a [Event] {
    let from = core::mem::replace(taken, count.max(*taken));
    &queue.events[from..*taken]
}

fn advance(resolver: &mut Resolver, events: &[Event], until: Time) {
    resolver.apply(events, Time::MAX);
    resolver.advance_to(until);
}
