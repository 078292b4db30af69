//! Axis actions. Each is worked out from its terms: the largest key or stick wins, and rates add up.

use alloc::{vec, vec::Vec};

use super::view::View;
use crate::lists::{CollectVec, defaults};
use crate::map::tables::{DeltaEntry, Feed, Part, Signed, Tables, Term, span};
use crate::processors::composite::Contest;
use crate::processors::{Moment, Pipeline, Wake};
use crate::snapshot::Reading;
use crate::vocabulary::vector::{Vec2, both, length_squared};
use crate::{Control, Device, Time};

#[derive(Clone, Debug, Default)]
pub(crate) struct TermState {
    pub contest: Contest,
    /// The gain of the buttons that last moved each dimension, which a falling ramp keeps.
    pub gains: Vec2,
    pub pipeline: Pipeline,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AxisState {
    is_touched: bool,
    is_running: bool,
    /// When its processors want to be called next, on the game's clock.
    pub wake: Option<Wake>,
    /// Where the player last aimed it. This is kept only if buttons follow it.
    pub aim: Vec2,
    /// Whether the pointer has moved since its keys or sticks last did. Only then does its position count.
    pub follows_pointer: bool,
}

/// An axis at one moment.
#[derive(Default)]
pub(super) struct Outcome {
    pub reading: Reading,
    /// Where the player aims it: before ramps, and before its scale.
    pub aim: Vec2,
    /// What processors add to this tick alone.
    pub travel: Vec2,
}

#[derive(Clone, Debug)]
pub(crate) struct Axes {
    /// By slot.
    pub states: Vec<AxisState>,
    pub terms: Vec<TermState>,
    pub deltas: Vec<Pipeline>,
    /// The axes that the change at hand has touched.
    touched: Vec<u32>,
    /// How many touched axes have been taken, and by route that count when its axes were last touched.
    taken: u64,
    touched_at: Vec<u64>,
    /// The axes whose processors go on with no event.
    pub running: Vec<u32>,
    /// The change at hand is not the player's doing, so it skips ramps and completes no motion.
    pub forced: bool,
    /// The time that passes is lost to a stall, so nothing repeats in it.
    pub is_stalled: bool,
    /// See [`Resolver::set_unseen`](super::Resolver::set_unseen).
    pub is_unseen: bool,
}

#[inline]
fn keep_larger(best: &mut Vec2, other: Vec2) {
    if length_squared(other) > length_squared(*best) {
        *best = other;
    }
}

impl Axes {
    pub fn new(tables: &Tables) -> Axes {
        let term =
            |term: &Term| TermState { pipeline: term.pipeline.clone(), ..TermState::default() };
        Axes {
            states: defaults(tables.axes.len()),
            terms: tables.terms.iter().map(term).collect_vec(),
            deltas: tables.deltas.iter().map(|delta| delta.pipeline.clone()).collect_vec(),
            touched: Vec::with_capacity(tables.axes.len()),
            taken: 1,
            touched_at: vec![0; tables.routes.len()],
            running: Vec::with_capacity(tables.axes.len()),
            forced: false,
            is_stalled: false,
            is_unseen: false,
        }
    }

    /// Marks an axis to be worked out again once the change at hand is complete.
    #[inline]
    pub fn touch(&mut self, slot: u32) {
        if !core::mem::replace(&mut self.states[slot as usize].is_touched, true) {
            self.touched.push(slot);
        }
    }

    /// Marks the axes that read the level of `control`.
    #[inline]
    pub fn touch_levels(&mut self, tables: &Tables, control: Control) {
        let Some(route) = tables.route_index(control) else { return };
        let slots = &tables.routed[span(&tables.routes[route].levels)];
        if !slots.is_empty()
            && core::mem::replace(&mut self.touched_at[route], self.taken) != self.taken
        {
            slots.iter().for_each(|&slot| self.touch(slot));
        }
    }

    /// Marks the running axes with a term that `which` picks. A ramp that is falling has no hold left
    /// for a cancel to find it by.
    pub fn touch_running(&mut self, tables: &Tables, which: &dyn Fn(&Term) -> bool) {
        for at in 0..self.running.len() {
            let slot = self.running[at];
            let is_picked =
                |at: usize| self.terms[at].pipeline.wake.is_some() && which(&tables.terms[at]);
            if span(&tables.axes[slot as usize].terms).any(is_picked) {
                self.touch(slot);
            }
        }
    }

    /// The pointer has moved, or with `has_moved` false its surface has changed.
    #[inline]
    pub fn touch_positions(&mut self, tables: &Tables, has_moved: bool) {
        let Some(route) = tables.route(Control::POINTER) else { return };
        for &slot in &tables.routed[span(&route.levels)] {
            self.states[slot as usize].follows_pointer |= has_moved;
            self.touch(slot);
        }
    }

    #[inline]
    pub fn next_touched(&mut self) -> Option<u32> {
        let slot = self.touched.pop()?;
        self.states[slot as usize].is_touched = false;
        self.taken += 1;
        Some(slot)
    }

    /// Drops the axes that have stopped running, and tells when the first of the others wants a call.
    #[inline]
    pub fn next_wake(&mut self) -> Option<Wake> {
        let (mut first, mut kept) = (None, 0);
        for at in 0..self.running.len() {
            let slot = self.running[at];
            let state = &mut self.states[slot as usize];
            state.is_running = state.wake.is_some();
            if state.is_running {
                (self.running[kept], kept) = (slot, kept + 1);
                first = Wake::join(first, state.wake);
            }
        }
        self.running.truncate(kept);
        first
    }

    pub fn first_wake(&self) -> Option<Wake> {
        self.running
            .iter()
            .fold(None, |first, &slot| Wake::join(first, self.states[slot as usize].wake))
    }

    pub fn add_wake(&mut self, slot: u32, wake: Option<Wake>) {
        let state = &mut self.states[slot as usize];
        state.wake = Wake::join(state.wake, wake);
        if wake.is_some() && !core::mem::replace(&mut state.is_running, true) {
            self.running.push(slot);
        }
    }

    /// Works an axis out. `now` is on the game's clock.
    #[inline(always)]
    pub(super) fn read(&mut self, view: &View, slot: u32, now: Time) -> Outcome {
        let (tables, mut outcome) = (view.tables, Outcome::default());
        let (entry, mut level, mut rate) = (&tables.axes[slot as usize], [0.0; 2], [0.0; 2]);
        let mut position = [0.0; 2];
        self.states[slot as usize].wake = None;
        for at in span(&entry.terms) {
            let (term, state) = (&tables.terms[at], &mut self.terms[at]);
            let (mut value, gains) = match term.feed {
                Feed::Buttons(composite) => {
                    let (levels, gains) = view.read_parts(term);
                    (composite.compose(levels, &mut state.contest), gains)
                }
                Feed::Stick { axes, reads_y } => view.read_stick(term, axes, reads_y),
                Feed::Position { reads_y } => {
                    view.read_position(term, reads_y, self.states[slot as usize].follows_pointer)
                }
            };
            let (mut target, mut travel) = (value, None);
            if !state.pipeline.is_empty() {
                let mut moment = Moment::new(now, view.clock, view.out, self.forced);
                (moment.is_stalled, moment.is_unseen) = (self.is_stalled, self.is_unseen);
                value = state.pipeline.run(value, &mut moment);
                (target, travel) = (moment.target.unwrap_or(value), Some(moment.travel));
            }
            let gains = term.even_gains.unwrap_or_else(|| {
                both(|at| match target[at] {
                    _ if !matches!(term.feed, Feed::Buttons(_)) => gains[2 * at],
                    0.0 => state.gains[at],
                    ..0.0 => gains[2 * at + 1],
                    _ => gains[2 * at],
                })
            });
            state.gains = gains;
            if let Some(travel) = travel {
                outcome.travel = both(|at| outcome.travel[at] + travel[at] * gains[at]);
                self.add_wake(slot, self.terms[at].pipeline.wake);
            }
            if entry.is_followed() {
                keep_larger(&mut outcome.aim, both(|at| target[at] * gains[at].signum()));
            }
            let value = both(|at| value[at] * gains[at]);
            match term.shape.per_second {
                true => rate = both(|at| rate[at] + value[at]),
                false if matches!(term.feed, Feed::Position { .. }) => {
                    keep_larger(&mut position, value)
                }
                false => keep_larger(&mut level, value),
            }
        }
        match level == [0.0; 2] {
            true => level = position,
            false => self.states[slot as usize].follows_pointer = false,
        }
        for &at in &entry.processed_deltas {
            if self.deltas[at as usize].wake.is_some() {
                let more = self.process_travel(view, at, [0.0; 2], now);
                outcome.travel = both(|at| outcome.travel[at] + more[at]);
            }
        }
        Outcome { reading: [level[0], level[1], rate[0], rate[1]], ..outcome }
    }

    /// Sends travel in screen space through a binding's processors, and gives what its axis gets.
    pub(super) fn process_travel(
        &mut self,
        view: &View,
        entry: u32,
        [x, y]: Vec2,
        now: Time,
    ) -> Vec2 {
        let DeltaEntry { slot, pick, scale, .. } = view.tables.deltas[entry as usize];
        let mut moment = Moment::new(now, view.clock, view.out, self.forced);
        moment.is_travel = true;
        let pipeline = &mut self.deltas[entry as usize];
        let value = pipeline.run(both(|at| pick[at][0] * x + pick[at][1] * y), &mut moment);
        self.add_wake(slot, self.deltas[entry as usize].wake);
        both(|at| (value[at] + moment.travel[at]) * scale[at])
    }
}

impl View<'_> {
    /// The level and the gain of the strongest button in each direction.
    #[inline(always)]
    pub fn read_parts(&self, term: &Term) -> ([f32; 4], [f32; 4]) {
        if let Some([x, y]) = term.even_gains {
            let is_on = |part: &Part| u32::from(self.holds.engaged[part.link as usize] != 0);
            let on = term.parts.iter().fold(0, |on, part| on | is_on(part) << part.direction);
            let level = |direction: u32| (on >> direction & 1) as f32;
            return ([level(0), level(1), level(2), level(3)], [x, x, y, y]);
        }
        self.read_uneven_parts(term)
    }

    #[inline(never)]
    fn read_uneven_parts(&self, term: &Term) -> ([f32; 4], [f32; 4]) {
        let (mut levels, mut gains) = ([0.0f32; 4], [0.0f32; 4]);
        for part in &term.parts {
            let level = match part.analog {
                true => self.read_analog_part(term, part),
                false if self.holds.engaged[part.link as usize] != 0 => 1.0,
                false => continue,
            };
            let direction = usize::from(part.direction % 4);
            if level * part.gain.abs() > levels[direction] * gains[direction].abs() {
                (levels[direction], gains[direction]) = (level, part.gain);
            }
        }
        (levels, gains)
    }

    /// A trigger, half a stick or a custom control as one direction, from the device that gives most.
    fn read_analog_part(&self, term: &Term, part: &Part) -> f32 {
        let link = &self.tables.links[part.link as usize];
        let level = |device| {
            term.shape.dead_zone.apply(self.deflection(link.control, device), link.control)[0]
        };
        Device::each(self.devices_with(link.control) & self.open_for(link))
            .map(level)
            .fold(0.0, f32::max)
    }

    /// The pointer from -1 to 1 across the surface, y up, and the gain of each direction.
    #[inline(never)]
    fn read_position(&self, term: &Term, reads_y: bool, counts: bool) -> (Vec2, [f32; 4]) {
        let (first, last) = (term.parts[0], term.parts[term.parts.len() - 1]);
        let is_open = counts && self.open_for(&self.tables.links[first.link as usize]) != 0;
        let (css, size) = (self.out.raw.pointer.css(), self.out.raw.pointer.surface_size());
        let [x, y] = both(|at| match is_open && size[at] > 0.0 {
            true => (2.0 * css[at] / size[at] - 1.0).clamp(-1.0, 1.0),
            false => 0.0,
        });
        let value = match (reads_y, term.parts.len()) {
            (true, _) => [-y, 0.0],
            (false, 1) => [x, 0.0],
            _ => [x, -y],
        };
        (value, [first.gain, first.gain, last.gain, last.gain])
    }

    /// The stick that is deflected most, past its dead zone, and the gain of each direction.
    #[inline(never)]
    pub fn read_stick(
        &self,
        term: &Term,
        axes: [Option<Signed>; 2],
        reads_y: bool,
    ) -> (Vec2, [f32; 4]) {
        let (mut open, mut gains) = ([0; 4], [1.0; 4]);
        for part in &term.parts {
            open[usize::from(part.direction)] =
                self.open_for(&self.tables.links[part.link as usize]);
            gains[usize::from(part.direction)] = part.gain;
        }
        let first = self.tables.links[term.parts[0].link as usize].control;
        let level = |axis: Option<Signed>, device: Device| {
            let Some(Signed { control, flipped }) = axis else { return 0.0 };
            self.deflection(control, device)[0] * if flipped { -1.0 } else { 1.0 }
        };
        let mut best = [0.0; 2];
        for device in Device::each(self.devices_with(first)) {
            let value = term.shape.dead_zone.apply(axes.map(|axis| level(axis, device)), first);
            let is_open =
                |at: usize| open[2 * at + usize::from(value[at] < 0.0)] & device.bit() != 0;
            keep_larger(&mut best, both(|at| if is_open(at) { value[at] } else { 0.0 }));
        }
        if reads_y { ([best[1], 0.0], [gains[2], gains[3], 0.0, 0.0]) } else { (best, gains) }
    }
}
