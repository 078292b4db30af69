//! The three ways to read, all on one resolver: sampled, live and pushed.

mod driver;
mod fixed_step;
mod live;
mod pushed;
mod queue;
mod rates;
mod steering;

use alloc::boxed::Box;
use core::ops::Deref;

pub use driver::Driver;
pub use fixed_step::FixedStep;
pub use live::Live;
pub use pushed::{Pushed, Subscription};
use queue::Queue;
use rates::{Rate, Unseen};

use crate::resolver::{Command, Resolver};
use crate::source::undo;
use crate::{ActionMap, Button, Event, Sink, Snapshot, Time};

/// Sampled reading: events wait in a queue, and [`tick`](Sampler::tick) applies them. It derefs to
/// the [`Snapshot`] of its last tick, which nothing else changes.
///
/// What the game tells it, such as a switch of context, applies before any event still queued, and
/// shows in the next tick.
#[derive(Clone, Debug)]
pub struct Sampler {
    resolver: Resolver,
    queue: Queue,
    /// Where the next tick is gathered, when work on it must be done before its time.
    draft: Snapshot,
    has_draft: bool,
    unseen: Option<Box<Unseen>>,
}

impl Sampler {
    /// A sampler for `map`. For raw state alone, use [`Sampler::default`].
    pub fn new(map: ActionMap) -> Sampler {
        let draft = Snapshot::new(&map);
        let (resolver, queue) = (Resolver::new(map), Queue::new());
        Sampler { resolver, queue, draft, has_draft: false, unseen: None }
    }

    /// Queues an event, and tells whether the game uses it. If ticks have stopped and the queue is
    /// full, its older half is applied early, out of sight, so that nothing is dropped.
    #[inline]
    pub fn push(&mut self, event: Event) -> bool {
        if self.queue.events.len() >= queue::CAPACITY {
            self.make_room();
        }
        self.queue.push(event);
        self.resolver.uses(&event, &self.queue.held)
    }

    /// Runs a tick that ends at `now` and takes every queued event.
    #[inline]
    pub fn tick(&mut self, now: Time) {
        self.run(now, self.queue.events.len(), Rate::Frame);
    }

    /// Runs a tick that ends at `end`, and leaves later events queued.
    pub fn tick_until(&mut self, end: Time) {
        self.run(end, self.queue.count_before(end), Rate::Frame);
    }

    /// Applies the queued events and the timers before `now`, unseen until the next tick. What the
    /// game says next, such as a switch of context, then comes after them and not before.
    pub fn apply_queued(&mut self, now: Time) {
        self.out_of_sight(&|resolver, queued| {
            resolver.apply(queued, now);
            resolver.reach(now);
        });
        self.queue.events.clear();
    }

    /// Starts to keep separate edges for fixed steps and for frames. [`FixedStep`] does this.
    pub fn enable_steps(&mut self) {
        self.unseen.get_or_insert_with(|| Box::new(Unseen::after(self.resolver.snapshot())));
    }

    /// Runs a fixed step that ends at `end`, for an engine with a fixed-step clock of its own. It
    /// takes the events before `end`, or all of them if it is the `last` of its frame. Close each
    /// frame with [`tick`](Sampler::tick), and call [`enable_steps`](Sampler::enable_steps) before
    /// the first.
    pub fn step(&mut self, end: Time, last: bool) {
        self.enable_steps();
        let count = if last { self.queue.events.len() } else { self.queue.count_before(end) };
        self.run(end, count, Rate::Step);
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    pub fn consume(&mut self, action: Button) -> bool {
        let taken = self.resolver.snapshot_mut().consume(action);
        if let Some(slot) = self.draft.button_slot(action) {
            self.draft.stopwatches[slot].buffered_until.take_if(|until| Some(*until) == taken);
        }
        taken.is_some()
    }

    steering::steering!();

    #[inline]
    fn run(&mut self, end: Time, count: usize, rate: Rate) {
        match core::mem::take(&mut self.has_draft) {
            true => self.resolver.snapshot_mut().clone_from(&self.draft),
            false => self.resolver.snapshot_mut().begin(),
        }
        if count > 0 {
            // A tick is half-open, so its last moment is the one before its end.
            let latest = Time::from_micros(end.micros().saturating_sub(1));
            self.resolver.apply(&self.queue.events[..count], latest);
            self.queue.events.drain(..count);
        }
        self.resolver.finish(end);
        if let Some(unseen) = &mut self.unseen {
            unseen.exchange(self.resolver.snapshot_mut(), rate);
        }
    }

    #[cold]
    fn make_room(&mut self) {
        const HALF: usize = queue::CAPACITY / 2;
        self.out_of_sight(&|resolver, queued| resolver.apply(&queued[..HALF], Time::MAX));
        self.queue.events.drain(..HALF);
    }

    fn command(&mut self, command: Command) {
        if !self.resolver.is_changed_by(&command) {
            return;
        }
        self.out_of_sight(&|resolver, _| resolver.obey(&command));
        if let Command::Swap(map) = &command {
            self.resolver.snapshot_mut().adopt(map);
            self.unseen.iter_mut().for_each(|unseen| unseen.adopt(map));
        }
    }

    /// Lets the resolver work on the draft, while the last tick stays as it is for readers.
    fn out_of_sight(&mut self, work: &dyn Fn(&mut Resolver, &[Event])) {
        if !core::mem::replace(&mut self.has_draft, true) {
            self.draft.clone_from(self.resolver.snapshot());
            self.draft.begin();
        }
        core::mem::swap(&mut self.draft, self.resolver.snapshot_mut());
        work(&mut self.resolver, &self.queue.events);
        core::mem::swap(&mut self.draft, self.resolver.snapshot_mut());
    }
}

impl Default for Sampler {
    fn default() -> Sampler {
        Sampler::new(ActionMap::default())
    }
}

impl Deref for Sampler {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        self.resolver.snapshot()
    }
}

impl Sink for Sampler {
    #[inline]
    fn push(&mut self, event: Event) -> bool {
        Sampler::push(self, event)
    }

    fn uses(&self, event: Event) -> bool {
        self.resolver.uses(&event, &self.queue.held)
    }

    fn retract(&mut self, fake: Event, now: Time) {
        match self.queue.events.iter().rposition(|queued| *queued == fake) {
            Some(at) => {
                self.queue.events.remove(at);
                self.queue.note(&undo(fake, now));
            }
            None => _ = self.push(undo(fake, now)),
        }
    }
}
