//! The three ways to read, all on one resolver: sampled, live and pushed.

mod attach;
mod fixed_step;
mod game_time;
mod live;
mod pushed;
mod queue;
mod sharing;
mod standing_in;
mod steering;
mod steps;
mod take_back;
mod ticker;
mod ui;
mod view;

use alloc::{boxed::Box, vec::Vec};
use core::ops::Deref;

pub(crate) use attach::{Observer, StandIn};
pub use fixed_step::FixedStep;
pub use live::Live;
pub use pushed::{Pushed, Subscription};
pub(crate) use ticker::{Ticker, Work};
pub(crate) use ui::is_press;
pub(crate) use view::Rate;

use crate::resolver::{Command, Resolver};
use crate::source::undo;
use crate::vocabulary::KnownDevices;
use crate::{ActionMap, Button, Control, DeviceInfo, Event, Sink, Snapshot, Time, Ui};

/// A game's input. Push events into it at any time, call [`tick`](Sampler::tick) once a frame, and
/// read your actions.
///
/// ```
/// # use keytick::{ActionMap, Event, Key, Sampler, Time};
/// let map = ActionMap::builder().action("jump", "Space").action("move", "WASD").build()?;
/// let mut input = Sampler::new(map);
///
/// input.push(Event::key_down(Time::from_millis(3), Key::Space)); // a source does this
/// input.tick(Time::from_millis(16));
///
/// assert!(input.pressed("jump") && input.down("jump"));
/// assert_eq!(input.axis2("move"), [0.0, 0.0]);
/// # Ok::<(), keytick::Error>(())
/// ```
///
/// | To | Use |
/// | --- | --- |
/// | read | [`pressed`](Snapshot::pressed), [`down`](Snapshot::down), [`axis2`](Snapshot::axis2) and the rest of [`Snapshot`], to which it derefs |
/// | open a menu | [`set_context`](Sampler::set_context), [`set_paused`](Sampler::set_paused) |
/// | keep clicks on your UI out of the game | [`set_ui_has`](Sampler::set_ui_has) |
/// | run physics at a fixed rate | [`FixedStep`] |
/// | record and replay | [`record`](Sampler::record), [`play`](Sampler::play), [`rerun`](Sampler::rerun) |
/// | test a game | [`Driver`](crate::Driver) |
///
/// Reads change only in a tick. What the game tells the sampler, such as a switch of context,
/// applies before any event still queued, and shows in the next tick.
///
/// A clone does not record. To go back to a clone while recording, use `clone_from`.
#[derive(Debug)]
pub struct Sampler {
    pub(crate) ticker: Ticker,
    known_devices: Box<KnownDevices>,
    game_time: game_time::GameTime,
    /// There is one for as long as the UI has something, or holds something.
    ui: Option<Box<ui::UiGate>>,
    pub(crate) observer: Option<Box<dyn Observer>>,
    /// The last stand-in. It stays after its end, so that it can be asked how it went.
    pub(crate) stand_in: Option<Box<dyn StandIn>>,
    /// What the game reads while there is a stand-in.
    pub(crate) stand_in_reads: Option<Box<Snapshot>>,
    /// What was down as that began. A tape's reads are only its own, so these end after it.
    held_before_stand_in: Vec<Button>,
    /// How far the game's own clock has come meanwhile, and whether the game has fixed steps.
    live_time: Time,
    had_steps: bool,
    /// Whether the game runs fixed steps by a clock that a stand-in cannot drive.
    pub(crate) steps_itself: bool,
}

/// A tick is half-open, so its last moment is the one before its end.
#[inline]
fn just_before(end: Time) -> Time {
    Time::from_micros(end.micros().saturating_sub(1))
}

impl Sampler {
    /// A sampler for `map`. For raw state alone, use [`Sampler::default`].
    pub fn new(map: ActionMap) -> Sampler {
        Sampler {
            ticker: Ticker::new(map),
            known_devices: Box::default(),
            game_time: game_time::GameTime::RUNNING,
            ui: None,
            observer: None,
            stand_in: None,
            stand_in_reads: None,
            held_before_stand_in: Vec::new(),
            live_time: Time::ZERO,
            had_steps: false,
            steps_itself: false,
        }
    }

    /// Queues an event, and tells whether the game uses it. Nothing is dropped, even if ticks stop:
    /// past 16,384 events, the oldest are applied early, and show in the next tick.
    #[inline(always)]
    pub fn push(&mut self, event: Event) -> bool {
        // A fast mouse sends nearly all events, and they need nothing but a place in the queue.
        let events = &mut self.ticker.queue.events;
        if event.control == Control::MOTION {
            if events.len() != events.capacity() && self.ui.is_none() {
                events.push(event);
                return self.ticker.frames.resolver.uses_motion();
            }
            core::hint::cold_path();
        }
        // This is the test that a `Vec` makes anyway, so the limit costs nothing.
        while self.ticker.queued() == self.ticker.queue.events.capacity() {
            self.make_room();
        }
        // No call gets the event itself, so it goes from registers straight into the queue.
        self.ticker.queue.events.push(event);
        if self.ui.is_some() { self.show_newest_to_ui() } else { self.note_newest(event) }
    }

    /// Tells whether the game uses `event`, which was just queued.
    #[inline(always)]
    fn note_newest(&mut self, event: Event) -> bool {
        let Ticker { queue, frames, .. } = &mut self.ticker;
        if event.control == Control::MOTION {
            return frames.resolver.uses_motion();
        }
        queue.note(&event);
        let queue::Queue { events, held } = &*queue;
        (frames.resolver.plainly_uses(&event, held))
            .unwrap_or_else(|| events.last().is_some_and(|it| frames.resolver.uses(it, held)))
    }

    #[inline(never)]
    fn show_newest_to_ui(&mut self) -> bool {
        let newest = self.ticker.queue.events.pop();
        let Some(event) = newest.and_then(|event| self.past_ui(event)) else { return false };
        self.ticker.queue.events.push(event);
        self.note_newest(event)
    }

    /// Runs a tick that ends at `now` and takes every queued event. If the clock has been set back,
    /// the game goes on from the new time. [`Time::MAX`], which is what an infinite number of
    /// seconds gives, lets no time pass.
    #[inline]
    pub fn tick(&mut self, now: Time) {
        let now = self.finite(now);
        self.end_lifted_pause(now);
        self.run(Work::Frame { end: now }, self.ticker.queued(), just_before(now));
    }

    /// Runs a tick that ends at `end`, and leaves later events queued.
    pub fn tick_until(&mut self, end: Time) {
        self.end_lifted_pause(end);
        self.run(Work::Frame { end }, self.ticker.count_before(Rate::Frame, end), just_before(end));
    }

    /// Applies the queued events and the timers before `now`, unseen until the next tick. What the
    /// game says next, such as a switch of context, then comes after them and not before.
    pub fn apply_queued(&mut self, now: Time) {
        self.run(Work::Early { until: now }, self.ticker.queued(), now);
        if let (Some(stand_in), Some(_)) = (&mut self.stand_in, &self.stand_in_reads) {
            stand_in.apply_queued();
        }
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    pub fn consume(&mut self, action: Button) -> bool {
        let (Some(stand_in), Some(reads)) = (&mut self.stand_in, &mut self.stand_in_reads) else {
            let taken = self.ticker.consume(action);
            if taken && self.ticker.has_steps() {
                self.observer.iter_mut().for_each(|it| it.caught_up(self.ticker.present()));
            }
            return taken;
        };
        let taken = reads.consume(action).is_some();
        if taken {
            stand_in.consume(action, reads);
        }
        taken
    }

    /// Listens for the player's next control, which [`Snapshot::heard`] then shows for one tick.
    /// Meanwhile no action fires. What is held or queued by now, such as the press that asked for
    /// this, is not heard.
    pub fn listen(&mut self, listen: crate::Listen) {
        if self.has_stand_in() {
            // The time-out counts from now, and live input stands still while it has no news.
            self.run_unseen(self.live_time.max(self.ticker.present()));
        }
        // What the player holds for the UI must count as held.
        let now = self.ticker.present();
        for event in self.ui.as_mut().map(|gate| gate.hidden_levels(now)).unwrap_or_default() {
            self.ticker.push(event);
        }
        // With nothing to apply, the tick's presses can still be taken back off a tape.
        if self.ticker.queued() > self.ticker.taken() {
            self.apply_queued(now);
        }
        self.command(Command::listen(Some(listen)));
    }

    /// The game's map, with the player's rebinds. A tape never replaces it, but a sampler that has
    /// no actions of its own shows those of the tape that it plays.
    #[inline]
    pub fn map(&self) -> &ActionMap {
        match (&self.resolver().map, &self.stand_in_reads) {
            (own, Some(reads)) if own.actions().is_empty() => reads.map(),
            (own, _) => own,
        }
    }

    /// The same, but never a tape's: the map to rebind, reload and save.
    #[doc(hidden)]
    pub fn own_map(&self) -> &ActionMap {
        &self.resolver().map
    }

    steering::steering!();

    /// The resolver that takes the game's commands.
    #[inline]
    pub(crate) fn resolver(&self) -> &Resolver {
        self.ticker.resolver()
    }

    #[inline]
    fn finite(&self, now: Time) -> Time {
        if now == Time::MAX { self.ticker.present() } else { now }
    }

    /// The game's map, while the reads come from a tape and from no resolver.
    fn played_map(&self) -> Option<&ActionMap> {
        let stand_in = self.stand_in.as_ref().filter(|_| self.has_stand_in())?;
        stand_in.resolver().is_none().then(|| self.map())
    }

    /// The resolver behind the reads.
    fn shown_resolver(&self) -> &Resolver {
        let stand_in = self.stand_in.as_ref().filter(|_| self.has_stand_in());
        stand_in.and_then(|stand_in| stand_in.resolver()).unwrap_or(self.resolver())
    }

    #[inline]
    fn run(&mut self, work: Work, mut count: usize, latest: Time) {
        let mut is_observed = false;
        if self.observer.is_some() || self.has_stand_in() {
            let Some(left) = self.prepare_attached(work, count, latest) else { return };
            (count, is_observed) = (left, !self.has_stand_in());
        }
        self.ticker.run(work, count, latest);
        match (work, self.observer.as_mut().filter(|_| is_observed)) {
            (Work::Frame { .. }, Some(observer)) => observer.ticked(Rate::Frame),
            (Work::Step { .. }, Some(observer)) => observer.ticked(Rate::Step),
            _ => {}
        }
    }

    /// Shows work to whatever is attached. Returns how many of its events are left, or `None` if a
    /// stand-in has run the tick.
    #[inline(never)]
    fn prepare_attached(&mut self, work: Work, count: usize, latest: Time) -> Option<usize> {
        if self.has_stand_in() {
            let Work::Frame { end } = work else { return Some(count) };
            if self.tick_attached(Rate::Frame, end, self.steps_itself) {
                return None;
            }
        }
        self.finish_tick();
        let Some(observer) = &mut self.observer else { return Some(count) };
        let count = self.ticker.prepare(work, count, latest);
        let events = self.ticker.queue.events.get(self.ticker.taken()..count);
        observer.before_work(work, events.unwrap_or_default(), latest, &self.ticker);
        Some(count)
    }

    #[inline]
    fn tick_attached(&mut self, rate: Rate, now: Time, game_steps: bool) -> bool {
        self.finish_tick();
        let run = self.stand_in.as_ref().map(|stand_in| stand_in.runner());
        run.is_some_and(|run| run(self, rate, now, game_steps))
    }

    /// Tells the observer that the last tick's reads are final.
    #[inline]
    pub(crate) fn finish_tick(&mut self) {
        if let Some(observer) = &mut self.observer {
            let reads = self.stand_in_reads.as_deref();
            observer.finish_tick(reads.unwrap_or(self.ticker.resolver().snapshot()), &self.ticker);
        }
    }

    /// Tells the observer that the reads do not follow from the last tick's.
    pub(crate) fn jump(&mut self) {
        if let Some(observer) = &mut self.observer {
            let reads = self.stand_in_reads.as_deref();
            let shown = reads.unwrap_or(self.ticker.resolver().snapshot());
            observer.jump(shown, reads.is_some(), &self.ticker);
        }
    }

    #[cold]
    fn make_room(&mut self) {
        if self.ticker.queued() < queue::CAPACITY {
            return self.ticker.queue.events.reserve(1);
        }
        let taken = self.ticker.taken();
        self.ticker.queue.merge_moves(taken);
        if self.ticker.queued() > queue::CAPACITY / 2 {
            let count = self.ticker.queued() / 2;
            self.run(
                Work::Early { until: Time::ZERO },
                count,
                self.ticker.queue.latest_before(count),
            );
        }
    }

    fn command(&mut self, command: Command) {
        if let (Some(stand_in), Some(reads)) = (&mut self.stand_in, &mut self.stand_in_reads) {
            if let Some(observer) = &mut self.observer {
                observer.finish_tick(reads, &self.ticker);
            }
            if stand_in.command(&command, &self.ticker.resolver().map, reads) {
                return;
            }
        }
        if self.ticker.is_changed_by(&command) {
            // Only a swap changes the tick that is shown. After others, presses can be taken back.
            if let Command::Swap(_) = command {
                self.finish_tick();
            }
            self.ticker.command(&command);
            self.observer.iter_mut().for_each(|observer| observer.command(&command, &self.ticker));
        }
    }
}

impl Sampler {
    /// A clone that has `stand_in` for its own.
    pub(crate) fn clone_with(&self, stand_in: Option<Box<dyn StandIn>>) -> Sampler {
        Sampler {
            ticker: self.ticker.clone(),
            known_devices: self.known_devices.clone(),
            ui: self.ui.clone(),
            observer: None,
            stand_in,
            stand_in_reads: self.stand_in_reads.clone(),
            held_before_stand_in: self.held_before_stand_in.clone(),
            ..*self
        }
    }
}

/// A game that exits or panics leaves its last tick on its tape.
impl Drop for Sampler {
    fn drop(&mut self) {
        self.finish_tick();
    }
}

impl Default for Sampler {
    fn default() -> Sampler {
        Sampler::new(ActionMap::default())
    }
}

impl Deref for Sampler {
    type Target = Snapshot;

    #[inline(always)]
    fn deref(&self) -> &Snapshot {
        self.stand_in_reads.as_deref().unwrap_or(self.ticker.resolver().snapshot())
    }
}

impl Sink for Sampler {
    #[inline]
    fn push(&mut self, event: Event) -> bool {
        Sampler::push(self, event)
    }

    fn learn(&mut self, info: DeviceInfo) {
        self.known_devices.learn(info);
    }

    fn describe_pad(&self, query: &mut crate::source::PadQuery) {
        query.add_players(1);
        self.resolver().map.pad_mappings().for_each(|line| query.offer_calibration(line));
    }

    fn listens_to(&self, device: crate::Device) -> bool {
        self.ticker.frames.resolver.listens_to(device)
    }

    fn uses(&self, event: Event) -> bool {
        !self.ui_claims(&event) && self.ticker.frames.resolver.uses(&event, &self.ticker.queue.held)
    }

    fn set_ui_has(&mut self, ui: Ui, has: bool) {
        Sampler::set_ui_has(self, ui, has);
    }

    fn withhold(&mut self, press: Event) {
        ui::UiGate::withhold(&mut self.ui, press);
    }

    fn retract(&mut self, fake: Event, now: Time) {
        let (taken, queue) = (self.ticker.taken(), &mut self.ticker.queue);
        match queue.events[taken..].iter().rposition(|queued| *queued == fake) {
            Some(at) => {
                queue.events.remove(taken + at);
                queue.note(&undo(fake, now));
            }
            None => _ = self.push(undo(fake, now)),
        }
    }
}
