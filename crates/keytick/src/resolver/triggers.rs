//! Runs a binding's timing options. Its links feed a gate (tap, hold, taps), and what passes the
//! gate drives the action (at once, toggled or repeated) and may be buffered.

use super::{End, Start, State};
use crate::map::tables::Tables;
use crate::trigger::{Gate, TapLog};
use crate::{Device, EdgeKind, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TriggerState {
    /// How many of the binding's links are on.
    pub links_on: u32,
    /// Whether it has passed the gate.
    pub passed: bool,
    pub down_since: u64,
    pub taps: TapLog,
    /// The link and the device that last turned it on.
    pub link: u32,
    pub device: Device,
}

impl State {
    pub(super) fn trigger_on(
        &mut self,
        tables: &Tables,
        at: u32,
        link: u32,
        device: Device,
        start: Start,
    ) {
        let clock = self.clock();
        let state = &mut self.triggers[at as usize];
        state.links_on += 1;
        if state.links_on > 1 {
            return;
        }
        (state.down_since, state.link, state.device) = (clock, link, device);
        match tables.triggers[at as usize].gate {
            Gate::Open => self.pass(tables, at, start),
            Gate::Tap { .. } => {}
            Gate::Hold { length } => {
                self.start_timer(at, clock + u64::from(length));
                self.show_hold(tables, at);
            }
            Gate::Taps { count, within } => {
                if state.taps.completes(clock, count, within) {
                    self.pass(tables, at, start);
                }
            }
        }
    }

    pub(super) fn trigger_off(&mut self, tables: &Tables, at: u32, device: Device, end: End) {
        let (clock, trigger) = (self.clock(), &tables.triggers[at as usize]);
        let state = &mut self.triggers[at as usize];
        state.links_on -= 1;
        if state.links_on > 0 {
            return;
        }
        let held = clock - state.down_since;
        self.stop_timer(at);
        match trigger.gate {
            Gate::Tap { within } if end == End::Complete && held <= within.into() => {
                self.pass(tables, at, Start::Press);
            }
            Gate::Hold { .. } => self.show_hold(tables, at),
            _ => {}
        }
        if core::mem::take(&mut self.triggers[at as usize].passed) && !trigger.toggle {
            self.turn_off(tables, trigger.slot, device, end);
        }
        if end == End::Cancel {
            self.abort(tables, at);
        }
    }

    /// A trigger's timer is due: its hold is complete, or it repeats. Time is running on to `until`.
    pub(super) fn ring(&mut self, tables: &Tables, at: u32, until: Time) {
        let (state, trigger) = (self.triggers[at as usize], &tables.triggers[at as usize]);
        match trigger.repeat.filter(|_| state.passed) {
            Some(repeat) => {
                // Two bindings held at once repeat as one.
                if !self.is_repeated_by_another(tables, at) {
                    self.out.add_edge(trigger.slot, EdgeKind::Repeat, self.now, state.device);
                    self.buffer(tables, at);
                }
                let clock = self.clock();
                self.start_timer(at, repeat.next(clock, clock + until.micros_since(self.now)));
            }
            None => {
                self.pass(tables, at, Start::Press);
                self.show_hold(tables, at);
            }
        }
    }

    fn is_repeated_by_another(&self, tables: &Tables, at: u32) -> bool {
        let age = |at: u32| (self.triggers[at as usize].down_since, at);
        self.timers.running.iter().any(|other| {
            tables.triggers[other.trigger as usize].slot == tables.triggers[at as usize].slot
                && self.triggers[other.trigger as usize].passed
                && age(other.trigger) < age(at)
        })
    }

    fn pass(&mut self, tables: &Tables, at: u32, start: Start) {
        let trigger = &tables.triggers[at as usize];
        let device = self.triggers[at as usize].device;
        self.triggers[at as usize].passed = true;
        if trigger.toggle {
            let latch = &mut self.buttons[trigger.slot as usize].latched_by;
            if latch.take().is_some() {
                return self.turn_off(tables, trigger.slot, device, End::Complete);
            }
            *latch = Some(at);
        }
        let went_down = self.turn_on(tables, trigger.slot, device, start);
        if start == Start::Resume {
            return;
        }
        if went_down {
            self.buffer(tables, at);
        }
        if let Some(repeat) = trigger.repeat {
            self.start_timer(at, self.clock() + u64::from(repeat.delay));
        }
    }

    fn buffer(&mut self, tables: &Tables, at: u32) {
        let trigger = &tables.triggers[at as usize];
        if let Some(buffer) = trigger.buffer {
            let until = self.clock() + u64::from(buffer);
            self.out.stopwatches[trigger.slot as usize].buffered_until = Some(until);
            self.buttons[trigger.slot as usize].buffered_by = Some(at);
        }
    }

    /// Shows, as the progress of this trigger's action, the hold that will complete first.
    fn show_hold(&mut self, tables: &Tables, at: u32) {
        let slot = tables.triggers[at as usize].slot;
        let holds = self.timers.running.iter().filter_map(|timer| {
            let trigger = &tables.triggers[timer.trigger as usize];
            let Gate::Hold { length } = trigger.gate else { return None };
            let waiting = !self.triggers[timer.trigger as usize].passed;
            (waiting && trigger.slot == slot).then_some((timer.due, length))
        });
        self.out.stopwatches[slot as usize].hold = holds.min();
    }

    /// Drops what a trigger keeps after its control is up: taps so far, a latch, a buffered press.
    fn abort(&mut self, tables: &Tables, at: u32) {
        let (slot, state) = (tables.triggers[at as usize].slot, &mut self.triggers[at as usize]);
        state.taps.len = 0;
        let (device, inputs) = (state.device, &mut self.buttons[slot as usize]);
        if inputs.buffered_by.take_if(|by| *by == at).is_some() {
            self.out.stopwatches[slot as usize].buffered_until = None;
        }
        if inputs.latched_by.take_if(|by| *by == at).is_some() {
            self.turn_off(tables, slot, device, End::Cancel);
        }
    }

    pub(super) fn abort_triggers(
        &mut self,
        tables: &Tables,
        which: &dyn Fn(&TriggerState) -> bool,
    ) {
        for at in 0..self.triggers.len() {
            if which(&self.triggers[at]) {
                self.abort(tables, at as u32);
            }
        }
    }

    /// Aborts the trigger that this link last turned on, if there is one.
    pub(super) fn abort_link(&mut self, tables: &Tables, link: usize) {
        let trigger = tables.bindings[tables.links[link].binding as usize].trigger;
        if let Some(at) = trigger.filter(|&at| self.triggers[at as usize].link as usize == link) {
            self.abort(tables, at);
        }
    }
}
