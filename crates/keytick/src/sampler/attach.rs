//! The two places at which a lower layer plugs into a sampler: one watches what the game reads, as
//! a recorder does, and the other fills the snapshot in the resolver's place, as a tape does.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

use super::ticker::{Ticker, Work};
use super::view::Rate;
use crate::resolver::{Command, Resolver};
use crate::{ActionMap, Button, Event, Sampler, Snapshot, Time, Ui};

/// Is told all that a sampler is given, and all that the game reads.
pub(crate) trait Observer: Any + Send + Sync {
    /// `work` is about to take `events` for the first time, with none later than `latest`.
    fn before_work(&mut self, work: Work, events: &[Event], latest: Time, ticker: &Ticker);

    /// A tick has run. Its reads are not final until [`Observer::finish_tick`].
    fn ticked(&mut self, rate: Rate);

    /// The game is done with `reads`, the last tick. This may come more than once.
    fn finish_tick(&mut self, reads: &Snapshot, ticker: &Ticker);

    /// The presses on `ui` in the last tick were taken back.
    fn taken_back(&mut self, ui: Ui);

    /// The rate that was behind has been brought up to the other, at `now`.
    fn caught_up(&mut self, now: Time);

    /// A command has been applied.
    fn command(&mut self, command: &Command, ticker: &Ticker);

    /// The speed of the steps has been set, to 0 for a pause.
    fn speed(&mut self, speed: f64);

    /// Steps are to last so many microseconds.
    fn step_length(&mut self, length: u64);

    /// What is read from here on does not follow from what was read before.
    fn jump(&mut self, reads: &Snapshot, is_stand_ins: bool, ticker: &Ticker);
}

/// Fills the snapshot in place of the resolver, which goes on following the real devices.
pub(crate) trait StandIn: Any + Send + Sync {
    /// The rate of its next tick, for a clock that follows it.
    fn next_rate(&mut self) -> Option<Rate>;

    /// Puts its next tick in `reads`, or returns false if it has no more.
    fn tick(&mut self, rate: Rate, game_steps: bool, reads: &mut Box<Snapshot>) -> bool;

    /// The game has given a command to the resolver of `map`. Returns true if it is for this alone.
    fn command(&mut self, command: &Command, map: &ActionMap, reads: &mut Box<Snapshot>) -> bool;

    /// The game has asked for the queued events to apply ahead of their tick.
    fn apply_queued(&mut self);

    /// The game has taken a buffered press from `reads`.
    fn consume(&mut self, action: Button, reads: &Snapshot);

    /// The resolver behind its reads, if there is one.
    fn resolver(&self) -> Option<&Resolver>;

    /// It no longer fills the snapshot, and gets back the one that it lent.
    fn stop(&mut self, reads: Box<Snapshot>);

    /// How a sampler runs a tick meanwhile. Only a game that has a stand-in links this.
    fn runner(&self) -> fn(&mut Sampler, Rate, Time, bool) -> bool {
        Sampler::tick_stand_in
    }
}

// With `Debug` in the trait, its table would link all of formatting into every wasm build.
impl fmt::Debug for dyn Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl fmt::Debug for dyn StandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StandIn")
    }
}
