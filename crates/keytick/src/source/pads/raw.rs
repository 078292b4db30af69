//! A pad's buttons, axes and hats by the device's own numbers. No platform says what an axis is
//! for, so that is learned here from how each one rests and moves.

use crate::{Level, Time};

pub(super) const ONE: i32 = Level::ONE.0;
/// A change smaller than this is noise.
const NOISE: i32 = ONE / 20;
/// An axis that a finger pulls does not stay exactly at its middle for this many microseconds.
const LINGER: u64 = 300_000;

/// A hat's directions, as SDL numbers them.
const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;

#[derive(Clone, Debug)]
pub(super) struct RawPad {
    pub buttons: [i16; 64],
    pub axes: [RawAxis; 16],
    /// Those that the platform reports as hats.
    pub hats: [u8; 4],
    /// The axis that is a whole hat, if one is.
    pub hat_axis: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RawAxis {
    /// As reported, in steps of a [`Level`], and not clamped.
    pub value: i32,
    /// The value as of the last [`RawPad::observe`].
    previous: i32,
    /// The value when the pad connected.
    pub first: i32,
    pub moved: bool,
    /// Whether it has been anywhere but at its ends and its middle.
    analog: bool,
    /// Whether it behaves like a trigger that rests at -1.
    pub like_trigger: bool,
    /// When it last came exactly to its middle.
    centred_at: Time,
}

impl RawPad {
    pub fn new(hat_axis: Option<usize>) -> RawPad {
        RawPad { buttons: [0; 64], axes: [RawAxis::default(); _], hats: [0; 4], hat_axis }
    }

    /// Takes the values as those that the pad connected with.
    pub fn start(&mut self) {
        for (index, axis) in self.axes.iter_mut().enumerate() {
            (axis.first, axis.previous) = (axis.value, axis.value);
            axis.like_trigger = index >= 2 && axis.value <= NOISE - ONE;
            if is_hat_at_rest(axis.value) {
                self.hat_axis = Some(index);
            }
        }
    }

    /// Learns from the axes in the set `changed`.
    pub fn observe(&mut self, mut changed: u16, now: Time) {
        while let Some(axis) = self.axes.get_mut(changed.trailing_zeros() as usize) {
            let index = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            axis.observe(index, now);
            if is_hat_at_rest(axis.value) {
                self.hat_axis = Some(index);
            }
        }
    }

    /// A hat's directions. On Linux, browsers report the first hat as the two axes from `pair` on.
    pub fn hat(&self, index: usize, pair: Option<usize>) -> u8 {
        let from_axes = match (self.hat_axis, pair) {
            _ if index > 0 => 0,
            (Some(axis), _) => directions_of(self.axes[axis % 16].value),
            (None, Some(x)) => {
                self.axes[x % 16].side(LEFT, RIGHT) | self.axes[(x + 1) % 16].side(UP, DOWN)
            }
            (None, None) => 0,
        };
        self.hats.get(index).map_or(0, |hat| hat | from_axes)
    }
}

impl RawAxis {
    fn observe(&mut self, index: usize, now: Time) {
        let (value, previous) = (self.value, core::mem::replace(&mut self.previous, self.value));
        let size = value.saturating_abs();
        self.analog |= (NOISE..ONE - NOISE).contains(&size);
        if !self.moved && value.abs_diff(self.first) >= NOISE as u32 {
            self.moved = true;
            // Drivers report 0 until the first touch, which then shows as a leap to near -1. So does
            // a d-pad on an axis, but to -1 exactly, and seldom on Z or Rz, where most triggers are.
            // https://github.com/xbmc/xbmc/pull/5336
            let leapt = self.first == 0 && value < -ONE / 2;
            self.like_trigger |= leapt && index >= 2 && (size < ONE || matches!(index, 2 | 5));
        } else if value == 0 {
            self.centred_at = now;
            // Only a stick that is let go comes exactly to the middle in one leap.
            self.like_trigger &= self.first != 0 || previous > -ONE / 2;
        } else if previous == 0 && now.micros_since(self.centred_at) >= LINGER {
            self.like_trigger &= !self.moved;
        }
    }

    /// The value from -1 to 1. An axis that has been far from its middle since the pad connected is
    /// a pedal, a throttle or a fault, and reads 0 until it moves.
    #[inline]
    pub fn position(&self) -> i32 {
        let is_parked = !self.moved && self.first.saturating_abs() >= ONE / 2;
        if is_parked || is_hat_at_rest(self.value) { 0 } else { self.value.clamp(-ONE, ONE) }
    }

    /// The value from 0 to 1, as a trigger that rests at the end whose sign is `rest`. It reads 0
    /// until it has moved, whatever the driver says before that.
    #[inline]
    pub fn pull(&self, rest: i32) -> i32 {
        if self.moved { (ONE - rest * self.value.clamp(-ONE, ONE)) / 2 } else { 0 }
    }

    fn side(&self, negative: u8, positive: u8) -> u8 {
        match self.position() {
            _ if self.analog || self.first != 0 => 0,
            position if position <= -NOISE => negative,
            position if position >= NOISE => positive,
            _ => 0,
        }
    }
}

/// A hat on one axis runs clockwise from up at -1 in steps of 2/7. The value for "no direction" is
/// the 8th or the 15th step, which is out of an axis's range.
#[inline]
fn is_hat_at_rest(value: i32) -> bool {
    value > ONE && matches!(hat_step(value), Some(8 | 15))
}

fn hat_step(value: i32) -> Option<i32> {
    let sevenths = (value.clamp(-2 * ONE, 4 * ONE) + ONE) * 7;
    let step = (sevenths + ONE).div_euclid(2 * ONE);
    ((sevenths - step * 2 * ONE).abs() < ONE / 4).then_some(step)
}

fn directions_of(value: i32) -> u8 {
    const CLOCKWISE: [u8; 8] =
        [UP, UP | RIGHT, RIGHT, RIGHT | DOWN, DOWN, DOWN | LEFT, LEFT, LEFT | UP];
    hat_step(value).and_then(|step| CLOCKWISE.get(step as usize)).copied().unwrap_or(0)
}
