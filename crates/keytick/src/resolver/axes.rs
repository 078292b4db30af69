//! Works out an axis action from its terms: the largest key or stick wins, and rates add up.

use alloc::{vec, vec::Vec};

use super::State;
use crate::analog::{Composite, Contest, Ramp, Vec2, both, length_squared};
use crate::map::tables::{Feed, Part, Signed, Tables, Term, span};
use crate::snapshot::Reading;
use crate::{Control, Device, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TermState {
    pub contest: Contest,
    pub ramp: Ramp,
    /// The gain of the buttons that last moved each dimension, which a falling ramp keeps.
    pub gains: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Axes {
    pub terms: Vec<TermState>,
    /// The axes that the change at hand has touched, and whether each is among them.
    pub touched: Vec<u32>,
    pub is_touched: Vec<bool>,
    /// The axes that are on a ramp.
    pub ramping: Vec<u32>,
    /// The change at hand is not the player's doing, so it skips ramps and completes no motion.
    pub forced: bool,
}

impl Axes {
    pub fn new(tables: &Tables) -> Axes {
        Axes {
            terms: vec![TermState::default(); tables.terms.len()],
            touched: Vec::with_capacity(tables.axes.len()),
            is_touched: vec![false; tables.axes.len()],
            ramping: Vec::with_capacity(tables.axes.len()),
            forced: false,
        }
    }

    #[inline]
    pub fn touch(&mut self, slot: u32) {
        if !core::mem::replace(&mut self.is_touched[slot as usize], true) {
            self.touched.push(slot);
        }
    }
}

#[inline]
fn keep_larger(best: &mut Vec2, other: Vec2) {
    if length_squared(other) > length_squared(*best) {
        *best = other;
    }
}

impl State {
    #[inline(always)]
    pub(super) fn update_axes(&mut self, tables: &Tables) {
        while let Some(slot) = self.axes.touched.pop() {
            self.axes.is_touched[slot as usize] = false;
            self.update_axis(tables, slot);
        }
        self.axes.forced = false;
    }

    #[inline(never)]
    fn update_axis(&mut self, tables: &Tables, slot: u32) {
        let entry = &tables.axes[slot as usize];
        let (reading, aim) = self.read_axis(tables, slot);
        self.out.set_reading(slot, reading, self.now);
        if entry.ramps && !self.axes.ramping.contains(&slot) {
            self.axes.ramping.push(slot);
            self.wake_soon();
        }
        if let Some(trail) = entry.trail {
            self.follow_axis(tables, entry, trail, aim);
        }
    }

    /// The axis at this moment, and where the player aims it: before ramps, and before its scale.
    #[inline(always)]
    fn read_axis(&mut self, tables: &Tables, slot: u32) -> (Reading, Vec2) {
        let (mut level, mut rate, mut aim) = ([0.0; 2], [0.0; 2], [0.0; 2]);
        let entry = &tables.axes[slot as usize];
        for at in span(&entry.terms) {
            let term = &tables.terms[at];
            let (target, present, gains) = match term.feed {
                Feed::Buttons(composite) => self.read_buttons(tables, at, composite),
                Feed::Stick { axes, reads_y } => {
                    let (value, gains) = self.read_stick(tables, term, axes, reads_y);
                    (value, value, gains)
                }
            };
            let value = [present[0] * gains[0], present[1] * gains[1]];
            if entry.trail.is_some() {
                keep_larger(&mut aim, both(|at| target[at] * gains[at].signum()));
            }
            match term.shape.per_second {
                true => rate = [rate[0] + value[0], rate[1] + value[1]],
                false => keep_larger(&mut level, value),
            }
        }
        ([level[0], level[1], rate[0], rate[1]], aim)
    }

    /// Where the buttons point, where the ramp has come to, and their gains.
    #[inline(always)]
    fn read_buttons(
        &mut self,
        tables: &Tables,
        at: usize,
        composite: Composite,
    ) -> (Vec2, Vec2, Vec2) {
        let term = &tables.terms[at];
        let (levels, gains) = self.read_parts(tables, term);
        let state = &mut self.axes.terms[at];
        let target = term.shape.bend(composite.compose(levels, &mut state.contest));
        state.gains = term.even_gains.unwrap_or_else(|| {
            both(|at| match target[at] {
                0.0 => state.gains[at],
                ..0.0 => gains[2 * at + 1],
                _ => gains[2 * at],
            })
        });
        if composite.ramp == 0 {
            return (target, target, state.gains);
        }
        state.ramp.aim(target, self.now, if self.axes.forced { 0 } else { composite.ramp });
        (target, state.ramp.at(self.now), state.gains)
    }

    /// The level and the gain of the strongest button in each direction.
    #[inline(always)]
    pub(super) fn read_parts(&self, tables: &Tables, term: &Term) -> ([f32; 4], [f32; 4]) {
        if let Some([x, y]) = term.even_gains {
            let is_on = |part: &Part| u32::from(self.engaged[part.link as usize] != 0);
            let on = term.parts.iter().fold(0, |on, part| on | is_on(part) << part.direction);
            let level = |direction: u32| (on >> direction & 1) as f32;
            return ([level(0), level(1), level(2), level(3)], [x, x, y, y]);
        }
        self.read_uneven_parts(tables, term)
    }

    #[inline(never)]
    fn read_uneven_parts(&self, tables: &Tables, term: &Term) -> ([f32; 4], [f32; 4]) {
        let (mut levels, mut gains) = ([0.0f32; 4], [0.0f32; 4]);
        for part in &term.parts {
            let level = match part.analog {
                true => self.read_analog_part(tables, term, part),
                false if self.engaged[part.link as usize] != 0 => 1.0,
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
    fn read_analog_part(&self, tables: &Tables, term: &Term, part: &Part) -> f32 {
        let link = &tables.links[part.link as usize];
        if !self.is_open(tables, link) {
            return 0.0;
        }
        let past_dead_zone = |device| {
            term.shape.dead_zone.apply(self.deflection(tables, link.trigger, device), link.trigger)
                [0]
        };
        self.devices_with(link.trigger).map(past_dead_zone).fold(0.0, f32::max)
    }

    /// The stick that is deflected most, and its gains.
    pub(super) fn read_stick(
        &self,
        tables: &Tables,
        term: &Term,
        axes: [Option<Signed>; 2],
        reads_y: bool,
    ) -> (Vec2, Vec2) {
        let (mut open, mut gains) = ([false; 4], [1.0; 2]);
        for part in &term.parts {
            open[usize::from(part.direction)] =
                self.is_open(tables, &tables.links[part.link as usize]);
            gains[usize::from(part.direction / 2)] = part.gain;
        }
        let first: Control = tables.links[term.parts[0].link as usize].trigger;
        let level = |axis: Option<Signed>, device: Device| {
            let Some(Signed { control, flipped }) = axis else { return 0.0 };
            self.deflection(tables, control, device)[0] * if flipped { -1.0 } else { 1.0 }
        };
        let mut best = [0.0; 2];
        for device in self.devices_with(first) {
            let value = term.shape.dead_zone.apply(axes.map(|axis| level(axis, device)), first);
            let shown = |at: usize| open[2 * at + usize::from(value[at] < 0.0)];
            keep_larger(&mut best, [0, 1].map(|at| if shown(at) { value[at] } else { 0.0 }));
        }
        let value = term.shape.bend(best);
        if reads_y { ([value[1], 0.0], [gains[1], 0.0]) } else { (value, gains) }
    }

    /// A ramp that is still falling has no hold left for a context to cancel.
    pub(super) fn stop_hidden_ramps(&mut self, tables: &Tables) {
        let is_live = |part: &Part| self.contexts.shows(&tables.links[part.link as usize]);
        for at in 0..self.axes.ramping.len() {
            let slot = self.axes.ramping[at];
            let is_adrift = |term: usize| {
                self.axes.terms[term].ramp.arrival > self.now
                    && !tables.terms[term].parts.iter().any(is_live)
            };
            if span(&tables.axes[slot as usize].terms).any(is_adrift) {
                self.axes.touch(slot);
            }
        }
    }

    /// Moves the present to `time`, and the ramps with it. Each straight stretch enters the tick's
    /// sums as a step at its middle, which has the same area.
    pub(super) fn run_ramps(&mut self, tables: &Tables, time: Time) {
        while !self.axes.ramping.is_empty() && self.now < time {
            let from = self.now;
            let arrivals = |terms: &[TermState], slot: u32| {
                let ramps = terms[span(&tables.axes[slot as usize].terms)].iter();
                ramps.map(|term| term.ramp.arrival).filter(|&arrival| arrival > from).min()
            };
            let Axes { ramping, terms, .. } = &mut self.axes;
            ramping.retain(|&slot| arrivals(terms, slot).is_some());
            self.now =
                ramping.iter().filter_map(|&slot| arrivals(terms, slot)).fold(time, Time::min);
            let middle = from.after(self.now.micros_since(from) / 2);
            for at in 0..self.axes.ramping.len() {
                let slot = self.axes.ramping[at];
                let (reading, _) = self.read_axis(tables, slot);
                self.out.set_reading(slot, reading, middle);
            }
        }
        self.now = self.now.max(time);
    }
}
