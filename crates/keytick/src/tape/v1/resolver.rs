//! The resolver as version 1 knew it: its state as facts, and the few ways in which it then behaved
//! otherwise.

use alloc::{boxed::Box, vec::Vec};

use super::facts::{About, Field, List, Walk};
use crate::conditions::chain::{Effect, Stage};
use crate::conditions::hold::Hold as HoldCondition;
use crate::conditions::sequence::Sequencer;
use crate::conditions::taps::{MAX_TAPS, Taps};
use crate::conditions::toggle::Toggle;
use crate::conditions::{Condition, Output};
use crate::map::tables::{Role, Tables, span};
use crate::processors::Wake;
use crate::processors::ramp::Ramp;
use crate::resolver::buttons::ToggleState;
use crate::resolver::capture::Capture;
use crate::resolver::clock::Clock;
use crate::resolver::holds::Hold;
use crate::resolver::pads::MovedSticks;
use crate::resolver::stack::ContextStack;
use crate::resolver::{Command, Resolver, State};
use crate::{Control, Device, EdgeKind, Facing, Key, Repeat};

/// A toggle that a blur, a hiding context or a rebind turned off for good.
#[derive(Clone)]
struct ForgetfulToggle;

impl Condition for ForgetfulToggle {
    fn on_edge(&mut self, edge: EdgeKind, out: &mut Output) {
        Toggle.on_edge(edge, out);
    }

    fn on_interrupt(&mut self, out: &mut Output) {
        out.add_effect(Effect::ClearToggle);
    }
}

/// The subject of a fact about one part of a binding or an action.
fn part_of(whole: usize, part: usize) -> u64 {
    (part as u64) << 16 | whole as u64
}

impl Resolver {
    /// Makes a new resolver behave as that of version 1 did. It must then get its commands through
    /// [`apply_v1_command`](Resolver::apply_v1_command).
    pub fn behave_as_v1(&mut self) {
        self.state.is_version_1 = true;
        self.state.buttons.sequencer.is_exact = true;
        for stage in &mut self.state.buttons.chains.stages {
            if stage.get::<Toggle>().is_some() {
                stage.condition = Box::new(ForgetfulToggle);
            }
        }
    }

    /// A swap of maps ended every ramp, and forgot the steps of every sequence and motion.
    pub fn apply_v1_command(&mut self, command: &Command) {
        self.apply_command(command);
        if let Command::Swap(_) = command {
            self.behave_as_v1();
            let (tables, state) = (self.map.tables(), &mut self.state);
            let facing = state.buttons.sequencer.facing;
            state.buttons.sequencer = Sequencer {
                facing,
                is_exact: true,
                ..Sequencer::new(&tables.patterns, tables.trails)
            };
            state.axes.forced = true;
            (0..tables.axes.len() as u32).for_each(|slot| state.axes.touch(slot));
            state.finish_change(tables);
        }
    }

    /// Reads all but the snapshot into a new resolver.
    pub fn walk(&mut self, walk: &mut Walk) {
        let (tables, state) = (self.map.tables(), &mut self.state);
        let State {
            now,
            wake,
            timer_clock,
            contexts,
            holds,
            buttons,
            sticks,
            motion,
            wheel,
            capture,
            ..
        } = state;
        let MovedSticks { pads, axes: moved } = sticks;
        let (mut lost, mut frozen, mut left) = (0u64, None::<u64>, false);
        walk.fact(About::Clock, 0, &mut [now, &mut lost, &mut frozen, &mut left]);
        if walk.check(lost <= now.micros() && frozen <= Some(now.micros())) {
            *timer_clock =
                Clock::new(*now, frozen.unwrap_or(now.micros() - lost), frozen.is_some());
        }
        buttons.sequencer.facing = if left { Facing::Left } else { Facing::Right };
        walk_capture(capture, walk);
        contexts.muted = capture.is_some();
        walk_contexts(contexts, walk);
        holds.custom_devices = !0;
        for (route, Hold { down, taken, stale }) in holds.by_route.iter_mut().enumerate() {
            let (code, levels) = match route.checked_sub(Control::DENSE) {
                Some(sparse) => {
                    (tables.routes[route].control.code(), &mut holds.custom_levels[sparse])
                }
                None => (route as u32, &mut [0; Device::COUNT]),
            };
            walk.fact(About::Control, code.into(), &mut [down, taken, stale, levels]);
        }
        walk.fact(
            About::Typed,
            0,
            &mut [&mut List(&mut holds.typed, (Key::KeyA, Device::KEYBOARD, 'a'))],
        );
        walk.fact(About::Pending, 0, &mut [wake, motion, wheel, pads, moved]);
        state.walk_bindings(tables, walk);
        state.walk_buttons(tables, walk);
        state.walk_axes(tables, walk);
        state.buttons.sequencer.walk(tables, walk);
        state.wake_soon();
    }
}

fn walk_capture(capture: &mut Option<Capture>, walk: &mut Walk) {
    let (mut listen, mut since, mut pressed) = (None, crate::Time::ZERO, Default::default());
    walk.fact(About::Listening, 0, &mut [&mut listen, &mut since, &mut pressed]);
    *capture = listen.map(|listen| Capture { pressed, ..Capture::new(listen, since) });
}

fn walk_contexts(stack: &mut ContextStack, walk: &mut Walk) {
    let ContextStack { order, above, held, .. } = stack;
    // A context that an action holds on may have been switched off by the game since.
    let (mut entries, mut held_off): (Vec<(u8, bool)>, Vec<u8>) = Default::default();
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
    stack.update();
}

/// The place among `stages` of the condition of this type.
fn find<C: Condition>(stages: &mut [Stage]) -> Option<usize> {
    stages.iter_mut().position(|stage| stage.get::<C>().is_some())
}

impl State {
    /// The counts of what holds a binding or an action on are not stored but counted again, so
    /// that no state can make one run out.
    fn walk_bindings(&mut self, tables: &Tables, walk: &mut Walk) {
        for (at, binding) in tables.bindings.iter().enumerate() {
            for (part, link) in span(&binding.links).enumerate() {
                walk.fact(About::Engaged, part_of(at, part), &mut [&mut self.holds.engaged[link]]);
                let role = tables.links[link].role;
                match (role, role.chain()) {
                    _ if self.holds.engaged[link] == 0 => {}
                    (Role::Button { slot }, _) => self.buttons.actions[slot as usize].on += 1,
                    (_, Some(chain)) => self.buttons.bindings[chain as usize].links_on += 1,
                    _ => {}
                }
            }
            binding.chain.into_iter().for_each(|chain| self.walk_chain(tables, chain, walk));
        }
    }

    /// A binding had one timer, and one flag for having passed its tap, hold or taps.
    fn walk_chain(&mut self, tables: &Tables, chain: u32, walk: &mut Walk) {
        let (entry, clock) = (&tables.chains[chain as usize], self.clock());
        let links = &tables.bindings[entry.binding as usize].links;
        let (state, timers) =
            (&mut self.buttons.bindings[chain as usize], &mut self.buttons.chains.pending.timers);
        let stages = &mut self.buttons.chains.stages[span(&entry.stages)];
        let before_toggle = stages.len() - usize::from(entry.toggles);

        let (mut part, mut passed, mut due) = (0u32, false, None::<u64>);
        let (mut len, mut times) = (0u8, [0; MAX_TAPS]);
        let fields: &mut [&mut dyn Field] = &mut [
            &mut part,
            &mut state.device,
            &mut state.down_at,
            &mut passed,
            &mut due,
            &mut len,
            &mut times,
        ];
        walk.fact(About::Trigger, entry.binding.into(), fields);

        let fits = (part as usize) < links.len()
            && state.down_at <= clock
            && usize::from(len) <= MAX_TAPS
            && (!passed || state.links_on > 0)
            && (passed || !stages.is_empty() || state.links_on == 0);
        if !walk.check(fits) {
            return;
        }
        state.link = links.start + part;
        stages[..before_toggle].iter_mut().for_each(|stage| stage.state.is_down = passed);
        self.buttons.actions[entry.slot as usize].on += u32::from(passed && !entry.toggles);
        if let Some(taps) = stages.iter_mut().find_map(Stage::get::<Taps>) {
            (taps.len, taps.times) = (len.min(MAX_TAPS as u8 - 1), times);
        }
        let timed = if passed { find::<Repeat>(stages) } else { find::<HoldCondition>(stages) };
        if let Some((at, due)) = timed.zip(due) {
            timers.start(entry.stages.start + at as u32, due.max(clock));
            stages[at].state.progress =
                stages[at].get::<HoldCondition>().map_or(0, |hold| hold.length);
        }
    }

    fn walk_buttons(&mut self, tables: &Tables, walk: &mut Walk) {
        for (slot, action) in self.buttons.actions.iter_mut().enumerate() {
            let mut bindings = [None::<u32>; 2];
            walk.fact(About::Latch, slot as u64, &mut [&mut bindings]);
            let [toggled_by, buffered_by] = bindings.map(|binding| {
                let chain = tables.bindings.get(binding? as usize).and_then(|it| it.chain);
                let is_own = |at: u32| tables.chains[at as usize].slot as usize == slot;
                chain.filter(|_| walk.check(chain.is_some_and(is_own)))
            });
            action.buffered_by = buffered_by;
            if let Some(chain) = toggled_by {
                let device = self.buttons.bindings[chain as usize].device;
                action.toggle = ToggleState {
                    is_on: true,
                    is_shown: true,
                    is_unfocused: false,
                    chain: toggled_by,
                    device,
                };
                action.on += 1;
                self.out.set_toggled(slot as u32, true);
            }
        }
    }

    fn walk_axes(&mut self, tables: &Tables, walk: &mut Walk) {
        for (slot, axis) in tables.axes.iter().enumerate() {
            for (part, at) in span(&axis.terms).enumerate() {
                let (term, mut none) = (&mut self.axes.terms[at], Ramp::default());
                let Ramp { from, target, start, arrival, .. } =
                    term.pipeline.get().unwrap_or(&mut none);
                let fields: &mut [&mut dyn Field] =
                    &mut [&mut term.contest.0, &mut term.gains, from, target, start, arrival];
                walk.fact(About::Term, part_of(slot, part), fields);
                let wake = (*arrival > self.now).then_some(Wake { time: *arrival, glides: true });
                term.pipeline.wake = wake;
                self.axes.add_wake(slot as u32, wake);
            }
        }
        // This follows from the ramps.
        walk.fact(About::Ramping, 0, &mut [&mut List(&mut Vec::<u32>::new(), 0)]);
    }
}

impl Field for (Key, Device, char) {
    fn walk(&mut self, walk: &mut Walk) {
        self.0.walk(walk);
        self.1.walk(walk);
        self.2.walk(walk);
    }
}
