//! The passing of time. Only running timers and running processors cost anything.

use super::{Resolver, State};
use crate::conditions::taps::Taps;
use crate::map::tables::Tables;
use crate::{Event, Time};

/// How often processors may cut one stretch of time. This bounds the cost of a jump of the clock.
const MAX_CUTS: u32 = 4096;

impl Resolver {
    /// When something will next happen with no event: a timer, or the present if an axis is on its
    /// way somewhere. A rate needs no timer, because it is added up whenever time passes.
    pub fn next_timer(&self) -> Option<Time> {
        let state = &self.state;
        let axis = state.axes.first_wake().and_then(|wake| match wake.glides {
            true => Some(state.now),
            false => state.game_clock.time_of(wake.time.micros()),
        });
        let earlier =
            |a: Option<Time>, b: Option<Time>| a.zip(b).map(|(a, b)| a.min(b)).or(a).or(b);
        earlier(axis, earlier(state.next_timer(), self.listening_until()))
    }

    pub fn is_frozen(&self) -> bool {
        self.state.timer_clock.is_frozen()
    }

    /// The timer clock, in microseconds.
    pub fn clock(&self) -> u64 {
        self.state.clock()
    }

    /// Makes conditions and processors run at this share of real time. At 0 they stand still.
    pub fn set_speed(&mut self, speed: f64) {
        let state = &mut self.state;
        state.flush_pending(self.map.tables());
        state.timer_clock.set_speed(state.now, speed);
        state.game_clock.set_speed(state.now, speed);
        state.wake_soon();
    }

    /// Real time has jumped back to `time`. Conditions and processors go on from where they were.
    pub fn set_back(&mut self, time: Time) {
        let state = &mut self.state;
        state.flush_pending(self.map.tables());
        state.timer_clock.set_back(state.now, time);
        state.game_clock.set_back(state.now, time);
        state.capture.iter_mut().for_each(|capture| capture.since = time);
        (state.now, state.wake) = (time, time);
    }

    /// Says that the game will not see what happens, as in a pause or while a tape plays. The resolver
    /// then follows what is held, and nothing is left for later: conditions get resumes and cancels,
    /// no flick or repeat begins, and travel is dropped.
    pub fn set_unseen(&mut self, is_unseen: bool) {
        self.state.flush_pending(self.map.tables());
        (self.state.buttons.is_unseen, self.state.axes.is_unseen) = (is_unseen, is_unseen);
    }

    /// Ends a pause. No double tap, sequence or gesture spans it, and toggles are as `frames` has
    /// them, whose conditions ran on meanwhile.
    pub fn end_pause(&mut self, frames: &Resolver, speed: f64) {
        self.align_toggles(frames);
        let state = &mut self.state;
        state.gestures.forget();
        state.buttons.sequencer.forget();
        let taps = state.buttons.chains.stages.iter_mut().filter_map(|it| it.get::<Taps>());
        taps.for_each(|taps| taps.len = 0);
        self.set_unseen(false);
        self.set_speed(speed);
    }

    /// Whether `other`, which runs the same map, has come to rest with a toggle otherwise.
    #[inline]
    pub fn differs_in_toggles(&self, other: &Resolver) -> bool {
        let (tables, own, other) = (self.map.tables(), &self.state.buttons, &other.state.buttons);
        tables.toggles.iter().any(|&slot| own.differs_in_toggle(tables, other, slot))
    }

    /// Sets such toggles as `other` has them.
    pub fn align_toggles(&mut self, other: &Resolver) {
        let (tables, other) = (self.map.tables(), &other.state.buttons);
        self.state.with_buttons(tables, |buttons, scope| buttons.copy_toggles(scope, other));
        self.state.finish_change(tables);
    }
}

impl State {
    /// The timer clock, in microseconds.
    #[inline]
    pub(crate) fn clock(&self) -> u64 {
        self.timer_clock.at(self.now)
    }

    /// The time that processors go by.
    #[inline]
    pub(super) fn game_time(&self) -> Time {
        Time::from_micros(self.game_clock.at(self.now))
    }

    #[inline]
    pub(super) fn next_timer(&self) -> Option<Time> {
        self.timer_clock.time_of(self.buttons.chains.pending.timers.next()?.0)
    }

    /// There is work to do as soon as time moves.
    #[inline]
    pub(crate) fn wake_soon(&mut self) {
        self.wake = self.now;
    }

    /// Moves the present forward to `time`, if that is later. Timers due before it fire, so an event
    /// comes before a timer of its own time.
    #[inline]
    pub(super) fn advance_to(&mut self, tables: &Tables, time: Time) {
        if time > self.wake {
            self.work_until(tables, time);
        }
        self.now = self.now.max(time);
    }

    /// The same for an event. Each call of a ramp or of smoothing shows in the last bits of its
    /// axis, so a key that nothing binds, and that a tape therefore lacks, must cause none.
    #[inline]
    pub(super) fn advance_to_event(&mut self, tables: &Tables, event: &Event, time: Time) {
        if time > self.wake {
            if !self.axes.running.is_empty() && self.is_unbound_key(tables, event) {
                return;
            }
            self.work_until(tables, time);
        }
        self.now = self.now.max(time);
    }

    fn work_until(&mut self, tables: &Tables, time: Time) {
        self.flush_pending(tables);
        while let Some(due) = self.next_timer().filter(|&due| due < time) {
            self.run_axes(tables, due);
            let Some((_, stage)) = self.buttons.chains.pending.timers.next() else { break };
            let until = self.timer_clock.at(time);
            self.with_buttons(tables, |buttons, scope| buttons.on_timer(scope, stage, until));
            self.finish_change(tables);
        }
        self.run_axes(tables, time);
        self.wake = match self.axes.running.is_empty() {
            true => self.next_timer().unwrap_or(Time::MAX),
            false => self.now,
        };
    }

    /// Moves the present to `time`, and the running axes with it. Each straight stretch enters the
    /// tick's sums as a step at its middle, which has the same area.
    #[inline]
    fn run_axes(&mut self, tables: &Tables, time: Time) {
        let mut cuts = 0;
        while !self.axes.running.is_empty() && self.now < time {
            let (from, wake) = (self.now, self.axes.next_wake().filter(|_| cuts < MAX_CUTS));
            let wake = wake.and_then(|wake| self.game_clock.time_of(wake.time.micros()));
            self.now = wake.map_or(time, |wake| wake.clamp(from.after(1), time));
            let middle = from.after(self.now.micros_since(from) / 2);
            for at in 0..self.axes.running.len() {
                self.write_axis(tables, self.axes.running[at], middle);
            }
            cuts += 1;
        }
        self.now = self.now.max(time);
    }
}
