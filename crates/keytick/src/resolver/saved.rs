//! The resolver's state as facts for a tape. Structs are taken apart with no `..`, so that a new
//! field does not build until it is stored, or named here as one that follows from the rest.

use alloc::vec::Vec;

use super::axes::{Axes, TermState};
use super::buttons::Inputs;
use super::capture::Capture;
use super::contexts::Stack;
use super::holds::Hold;
use super::pads::Unsettled;
use super::timers::{Timer, Timers};
use super::triggers::TriggerState;
use super::{Resolver, State};
use crate::analog::{Contest, Ramp};
use crate::map::tables::{Role, Tables, span};
use crate::tape::facts::{About, Field, List, Walk};
use crate::trigger::TapLog;
use crate::{Control, Device, Facing, Key};

/// The subject of a fact about one part of a binding or an action.
fn part_of(whole: usize, part: usize) -> u64 {
    (part as u64) << 16 | whole as u64
}

impl Resolver {
    /// Writes or reads all but the snapshot. Only a new resolver may read.
    pub fn walk(&mut self, walk: &mut Walk) {
        let (tables, state) = (self.map.tables(), &mut self.state);
        let State {
            out: _,
            now,
            wake,
            contexts,
            timers: Timers { running: _, lost, frozen },
            sequencer,
            holds,
            engaged: _,
            triggers: _,
            buttons: _,
            axes: _,
            typed,
            sticks: Unsettled { pads, axes: unsettled },
            custom_levels,
            unbound: _,
            motion,
            wheel,
            capture,
        } = state;
        let mut left = sequencer.facing == Facing::Left;
        walk.fact(About::Clock, 0, &mut [now, lost, frozen, &mut left]);
        walk.check(*lost <= now.micros() && *frozen <= Some(now.micros()));
        sequencer.facing = if left { Facing::Left } else { Facing::Right };
        walk_capture(capture, walk);
        contexts.muted = capture.is_some();
        walk_contexts(contexts, walk);
        for (route, Hold { down, taken, stale }) in holds.iter_mut().enumerate() {
            let (code, levels) = match route.checked_sub(Control::DENSE) {
                Some(sparse) => (tables.routes[route].control.code(), &mut custom_levels[sparse]),
                None => (route as u32, &mut [0; Device::COUNT]),
            };
            walk.fact(About::Control, code.into(), &mut [down, taken, stale, levels]);
        }
        walk.fact(About::Typed, 0, &mut [&mut List(typed, (Key::KeyA, Device::KEYBOARD, 'a'))]);
        walk.fact(About::Pending, 0, &mut [wake, motion, wheel, pads, unsettled]);
        state.walk_bindings(tables, walk);
        state.walk_actions(tables, walk);
        state.sequencer.walk(tables, walk);
    }
}

fn walk_capture(capture: &mut Option<Capture>, walk: &mut Walk) {
    let (mut listen, mut since, mut pressed) = match *capture {
        Some(Capture { listen, since, pressed }) => (Some(listen), since, pressed),
        None => Default::default(),
    };
    walk.fact(About::Listening, 0, &mut [&mut listen, &mut since, &mut pressed]);
    *capture = listen.map(|listen| Capture { listen, since, pressed });
}

fn walk_contexts(stack: &mut Stack, walk: &mut Walk) {
    let Stack { order, above, was_above: _, held, holders_changed: _, muted: _ } = stack;
    let mut entries: Vec<(u8, bool)> = order.iter().map(|&at| (at, *held >> at & 1 == 1)).collect();
    // A context that an action holds on may have been switched off by the game since.
    let off = (0..above.len() as u8).filter(|at| *held >> at & 1 == 1 && !order.contains(at));
    let mut held_off: Vec<u8> = off.collect();
    let fields: &mut [&mut dyn Field] =
        &mut [&mut List(&mut entries, (0, false)), &mut List(&mut held_off, 0)];
    walk.fact(About::Contexts, 0, fields);
    order.clear();
    for (at, is_held) in entries {
        if walk.check(usize::from(at) < above.len() && !order.contains(&at)) {
            order.push(at);
            *held |= u128::from(is_held) << at;
        }
    }
    for at in held_off {
        if walk.check(usize::from(at) < above.len()) {
            *held |= 1 << at;
        }
    }
    stack.restack();
}

impl State {
    /// The counts of what holds a trigger or an action on are not stored but counted again, so
    /// that no state can make one run out.
    fn walk_bindings(&mut self, tables: &Tables, walk: &mut Walk) {
        let (clock, reads) = (self.timers.frozen, walk.reads());
        let clock = clock.unwrap_or(self.now.micros().saturating_sub(self.timers.lost));
        for (at, binding) in tables.bindings.iter().enumerate() {
            for (part, link) in span(&binding.links).enumerate() {
                walk.fact(About::Engaged, part_of(at, part), &mut [&mut self.engaged[link]]);
                match tables.links[link].role {
                    _ if !reads || self.engaged[link] == 0 => {}
                    Role::Button { slot } => self.buttons[slot as usize].on += 1,
                    Role::Timed { trigger } | Role::Finish { trigger, .. } => {
                        self.triggers[trigger as usize].links_on += 1;
                    }
                    _ => {}
                }
            }
            let Some(trigger) = binding.trigger else { continue };
            let TriggerState { links_on: _, passed, down_since, taps, link, device } =
                &mut self.triggers[trigger as usize];
            let TapLog { times, len } = taps;
            let mut part = link.saturating_sub(binding.links.start);
            let timer = self.timers.running.iter().find(|timer| timer.trigger == trigger);
            let mut due = timer.map(|&Timer { due, trigger: _ }| due);
            let fields: &mut [&mut dyn Field] =
                &mut [&mut part, device, down_since, passed, &mut due, len, times];
            walk.fact(About::Trigger, at as u64, fields);
            let fits = (part == 0 || (part as usize) < binding.links.len())
                && *down_since <= clock
                && usize::from(*len) <= times.len();
            if reads && walk.check(fits) {
                let rules = &tables.triggers[trigger as usize];
                *link = binding.links.start + part;
                self.buttons[rules.slot as usize].on += u32::from(*passed && !rules.toggle);
                let wake = self.wake;
                due.into_iter().for_each(|due| self.start_timer(trigger, due));
                self.wake = wake;
            }
        }
    }

    fn walk_actions(&mut self, tables: &Tables, walk: &mut Walk) {
        for (slot, Inputs { on, latched_by, buffered_by }) in self.buttons.iter_mut().enumerate() {
            let binding_of =
                |trigger: u32| tables.links[self.triggers[trigger as usize].link as usize].binding;
            let mut bindings = [*latched_by, *buffered_by].map(|by| by.map(binding_of));
            walk.fact(About::Latch, slot as u64, &mut [&mut bindings]);
            if walk.reads() {
                [*latched_by, *buffered_by] = bindings.map(|binding| {
                    let trigger = tables.bindings.get(binding? as usize).and_then(|b| b.trigger);
                    let is_own = |at: u32| tables.triggers[at as usize].slot as usize == slot;
                    walk.check(trigger.is_some_and(is_own));
                    trigger
                });
                *on += u32::from(latched_by.is_some());
            }
        }
        let Axes { terms, touched: _, is_touched: _, ramping, forced: _ } = &mut self.axes;
        for (slot, axis) in tables.axes.iter().enumerate() {
            for (part, term) in terms[span(&axis.terms)].iter_mut().enumerate() {
                let TermState { contest: Contest(contest), ramp, gains } = term;
                let Ramp { from, target, start, arrival } = ramp;
                let fields: &mut [&mut dyn Field] =
                    &mut [contest, gains, from, target, start, arrival];
                walk.fact(About::Term, part_of(slot, part), fields);
            }
        }
        walk.fact(About::Ramping, 0, &mut [&mut List(ramping, 0)]);
        let is_axis = |&slot: &u32| (slot as usize) < tables.axes.len();
        walk.check(ramping.len() <= tables.axes.len() && ramping.iter().all(is_axis));
    }
}

impl Field for (Key, Device, char) {
    fn walk(&mut self, walk: &mut Walk) {
        self.0.walk(walk);
        self.1.walk(walk);
        self.2.walk(walk);
    }
}
