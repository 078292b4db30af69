//! An axis action as whole numbers of steps, and the bounds that the map sets on it.

use alloc::vec::Vec;

use super::packed::{Field, Fields};
use crate::map::tables::{Feed, Term, span};
use crate::map::{Action, DeadZoneShape, Options};
use crate::vocabulary::vector::{Vec2, sqrt};
use crate::{ActionKind, ActionMap, Axis2};

/// The most sensitivity that an axis of sticks alone may have, unless the layout says otherwise.
const STICK_SENSITIVITY: f32 = 4.0;

/// The most steps from one end of a range to the other. An `f32` tells no more apart.
pub(super) const MAX_STEPS: f64 = ((1 << 24) - 1) as f64;

/// What a layout says of one axis, beyond what its map does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Sensitivity(f32),
    /// The least and the greatest number of steps, and the size of one.
    Range(i32, i32, f64),
}

#[derive(Debug)]
pub(super) struct PackedAxis {
    pub action: Axis2,
    pub dimensions: Vec<Dimension>,
    /// Whether the value is an amount for the tick, and not a deflection.
    pub travels: bool,
    /// Whether a diagonal is no longer than a straight line.
    pub is_round: bool,
    /// Whether the value is always where the player aims, with no ramp or the like between.
    pub is_aim: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dimension {
    pub field: Field,
    /// The size of a step, and the least and the greatest number of them.
    pub step: f64,
    pub least: i32,
    pub most: i32,
    /// The number that the field stores as zero.
    middle: i32,
    /// Past this many steps they grow as a float's do: twice as large each time the value doubles.
    pub fine: i32,
    /// What full deflection reads.
    pub full: f32,
    /// What the greatest number of steps reads.
    pub reach: f64,
}

impl Dimension {
    /// The number of steps in `value`, rounded to the nearest or toward zero.
    #[inline]
    fn steps(&self, value: f64, rounding: f64) -> i32 {
        let (mut size, mut skipped) = ((value / self.step).abs().min(i32::MAX.into()), 0);
        while size > self.fine.into() {
            (size, skipped) = (size / 2.0, skipped + self.fine / 2);
        }
        let steps = ((size + rounding) as i32).saturating_add(skipped);
        if value < 0.0 { -steps } else { steps }
    }

    #[inline]
    fn value(&self, steps: i32) -> f64 {
        let (mut size, mut step) = (steps.abs(), self.step);
        if size <= self.fine {
            return f64::from(steps) * step;
        }
        while size > self.fine {
            (size, step) = (size - self.fine / 2, step * 2.0);
        }
        f64::from(size * steps.signum()) * step
    }
}

impl PackedAxis {
    pub fn new(
        map: &ActionMap,
        action: &Action,
        rate: u32,
        limit: Option<Limit>,
        fields: &mut Fields,
    ) -> PackedAxis {
        let tables = map.tables();
        let terms = &tables.terms[span(&tables.axes[action.slot()].terms)];
        let deltas = || tables.deltas.iter().filter(|delta| delta.slot == action.slot);
        let any = |has: fn(&Options) -> bool| map.bindings_of(action).any(|it| has(&it.options));
        // Motion has no bound, and nor have the repeats or the flicks in a tick.
        let is_unbounded = deltas().next().is_some()
            || any(|it| it.repeat.flatten().is_some() || it.flick_stick.is_some());
        let is_custom = any(|it| it.processors.is_some());
        let is_range = matches!(limit, Some(Limit::Range(..)));
        let travels = !is_range && (is_unbounded || terms.iter().any(|it| it.shape.per_second));
        // A pad may not outrun the keys that drive the same action.
        let is_sticks = terms.iter().all(|term| matches!(term.feed, Feed::Stick { .. }));
        let sensitivity = match limit {
            Some(Limit::Sensitivity(most)) => most,
            _ if is_custom || (is_sticks && !terms.is_empty()) => STICK_SENSITIVITY,
            _ => 1.0,
        };

        let dimension = |at: usize| {
            let gain = |term: &Term| {
                let is_line = action.kind() == ActionKind::Axis;
                let own =
                    term.parts.iter().filter(|it| is_line || usize::from(it.direction / 2) == at);
                own.fold(0.0f32, |most, part| most.max(part.gain.abs()))
            };
            let of = |per_second| terms.iter().filter(move |it| it.shape.per_second == per_second);
            let level = of(false).map(gain).fold(0.0, f32::max);
            let rates = of(true).map(|term| gain(term) / rate as f32);
            let full =
                Some(level + rates.clone().sum::<f32>()).filter(|&it| it > 0.0).unwrap_or(1.0);
            let reach = f64::from(full) * f64::from(sensitivity);
            let mut it = Dimension {
                field: Field::default(),
                step: 1.0,
                least: 0,
                most: 0,
                middle: 0,
                fine: i32::MAX,
                full,
                reach,
            };
            if travels {
                // Each binding asks for a step: a share of its gain.
                let sticks = rates.chain([level]).map(|gain| gain / 256.0);
                let motion = deltas().flat_map(|it| it.gain[at]).map(|gain| gain.abs() / 16.0);
                let finest = sticks.chain(motion).filter(|&step| step > 0.0).fold(1.0, f32::min);
                // Rounded down to a power of two, so that whole notches and counts stay exact.
                it.step = f64::from_bits(f64::from(finest).to_bits() >> 52 << 52);
                // A little more than the reach lets what rounding keeps back catch up.
                let most = if is_unbounded { i32::MAX } else { it.steps(reach, 4.0) };
                it.most = most.min(i16::MAX.into());
            } else {
                // Round numbers keep halves and tenths exact.
                it.fine = match terms.iter().any(|term| matches!(term.feed, Feed::Position { .. }))
                {
                    true => 8000,
                    false if sensitivity > 1.0 => 500,
                    false => 1000,
                };
                it.step = f64::from(full) / f64::from(it.fine);
                it.most = it.steps(reach, 0.5);
            }
            it.least = -it.most;
            if let Some(Limit::Range(least, most, step)) = limit {
                it = Dimension { step, least, most, fine: i32::MAX, ..it };
            }
            let middle = it.least + (it.most - it.least + 1) / 2;
            Dimension { reach: it.value(it.most), middle, ..it }
        };
        let count = if action.kind() == ActionKind::Axis2 { 2 } else { 1 };
        let with_field = |it: Dimension| Dimension {
            field: fields.holding(it.most.abs_diff(it.least) + 1),
            ..it
        };
        let is_round = |term: &Term| match term.feed {
            Feed::Buttons(composite) => composite.normalize,
            Feed::Stick { .. } => term.shape.dead_zone.shape == DeadZoneShape::Radial,
            Feed::Position { .. } => false,
        };
        let is_free = is_range || is_unbounded || is_custom;
        PackedAxis {
            action: Axis2 { slot: action.slot, tag: action.tag },
            dimensions: (0..count).map(dimension).map(with_field).collect(),
            travels,
            is_round: count == 2 && !is_free && !terms.is_empty() && terms.iter().all(is_round),
            is_aim: !is_free && !travels && !any(|it| it.ramp.or(it.smooth).is_some()),
        }
    }

    /// How many times too long `value` is for a round axis, if it is.
    #[inline]
    fn excess(&self, value: [f64; 2]) -> Option<f64> {
        let ([x, y], true) = (&self.dimensions[..], self.is_round) else { return None };
        // Most values are well inside, and need no division.
        if value[0].abs() <= 0.7 * x.reach && value[1].abs() <= 0.7 * y.reach {
            return None;
        }
        let [x, y] = [value[0] / x.reach, value[1] / y.reach];
        (x * x + y * y > 1.0).then(|| sqrt((x * x + y * y) as f32).into())
    }

    /// Writes as much of `value` as fits. Travel that does not is `owed` to the next tick.
    #[inline]
    pub fn write(&self, value: Vec2, owed: &mut [f64; 2], bytes: &mut [u8]) {
        let finite = |part: f32| if part.is_finite() { f64::from(part) } else { 0.0 };
        let wanted = [finite(value[0]) + owed[0], finite(value[1]) + owed[1]];
        let excess = self.excess(wanted);
        for (at, it) in self.dimensions.iter().enumerate() {
            // Travel is rounded toward zero, so that what is owed cannot swing to and fro at rest.
            let rounding = if self.travels { 0.0 } else { 0.5 };
            let part = excess.map_or(wanted[at], |excess| wanted[at] / excess);
            let steps = it.steps(part, rounding).max(it.least).min(it.most);
            if self.travels {
                // A rate that is always too fast must not go on long after the player lets go.
                let most = if it.most < i16::MAX.into() { it.reach } else { f64::MAX };
                owed[at] = (wanted[at] - it.value(steps)).min(most).max(-most);
            }
            it.field.write(bytes, (steps - it.middle) as u32);
        }
    }

    /// The value within its bounds, and whether a packer could have written it.
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> (Vec2, bool) {
        let (mut value, mut is_possible) = ([0.0; 2], true);
        for (part, it) in value.iter_mut().zip(&self.dimensions) {
            let steps = it.field.read_signed(bytes) + it.middle;
            let bounded = steps.max(it.least).min(it.most);
            is_possible &= bounded == steps;
            *part = it.value(bounded);
        }
        if let Some(excess) = self.excess(value) {
            // Rounding can leave a diagonal a step too long.
            is_possible &= excess < 1.005;
            value = [value[0] / excess, value[1] / excess];
        }
        ([value[0] as f32, value[1] as f32], is_possible)
    }
}
