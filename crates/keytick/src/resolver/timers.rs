//! The passing of time. Only running timers and moving ramps cost anything.

use alloc::vec::Vec;

use super::{Resolver, State};
use crate::Time;
use crate::map::tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Timer {
    /// On the timer clock.
    pub due: u64,
    pub trigger: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Timers {
    /// At most one for each trigger, with the next to fire last.
    pub running: Vec<Timer>,
    /// How long the clock has stood still, in microseconds.
    pub lost: u64,
    /// The clock's reading, while it stands still.
    pub frozen: Option<u64>,
}

impl Timers {
    pub fn new(tables: &Tables) -> Timers {
        Timers { running: Vec::with_capacity(tables.triggers.len()), lost: 0, frozen: None }
    }

    fn next(&self) -> Option<Time> {
        let timer = self.running.last().filter(|_| self.frozen.is_none())?;
        Some(Time::from_micros(timer.due + self.lost))
    }
}

impl Resolver {
    /// When something will next happen with no event: a timer, or the present if an axis is on a
    /// ramp or adds up a rate.
    pub fn next_timer(&self) -> Option<Time> {
        let has_rate = |sums: &crate::snapshot::Sums| sums.latest[2..] != [0.0; 2];
        let busy =
            !self.state.axes.ramping.is_empty() || self.state.out.moving_sums().any(has_rate);
        let timers = self.state.timers.next().into_iter().chain(self.listening_until());
        if busy { Some(self.state.now) } else { timers.min() }
    }

    pub fn is_frozen(&self) -> bool {
        self.state.timers.frozen.is_some()
    }
}

impl State {
    /// The timer clock: the time less all that was spent frozen.
    #[inline]
    pub(super) fn clock(&self) -> u64 {
        self.timers.frozen.unwrap_or(self.now.micros() - self.timers.lost)
    }

    pub(super) fn freeze(&mut self, frozen: bool) {
        let clock = self.clock();
        self.timers.frozen = frozen.then_some(clock);
        self.timers.lost = self.now.micros() - clock;
        self.wake_soon();
    }

    pub(super) fn start_timer(&mut self, trigger: u32, due: u64) {
        let timer = Timer { due, trigger };
        let at = self.timers.running.partition_point(|other| *other > timer);
        self.timers.running.insert(at, timer);
        self.wake = self.wake.min(self.timers.next().unwrap_or(Time::MAX));
    }

    pub(super) fn stop_timer(&mut self, trigger: u32) {
        self.timers.running.retain(|timer| timer.trigger != trigger);
    }

    /// There is work to do as soon as time moves.
    #[inline]
    pub(super) fn wake_soon(&mut self) {
        self.wake = self.now;
    }

    /// Moves the present forward to `time`, if that is later. Timers due before it fire, so an event
    /// comes before a timer of its own time.
    #[inline]
    pub(super) fn reach(&mut self, tables: &Tables, time: Time) {
        if time > self.wake {
            self.work_until(tables, time);
        }
        self.now = self.now.max(time);
    }

    fn work_until(&mut self, tables: &Tables, time: Time) {
        self.settle(tables);
        while let Some(due) = self.timers.next().filter(|&due| due < time) {
            self.run_ramps(tables, due);
            let Some(timer) = self.timers.running.pop() else { break };
            self.ring(tables, timer.trigger, time);
            self.conclude(tables);
        }
        self.run_ramps(tables, time);
        self.wake = match self.axes.ramping.is_empty() {
            true => self.timers.next().unwrap_or(Time::MAX),
            false => self.now,
        };
    }
}
