//! One dimension of an axis action as a whole number of steps.

use super::packed::Field;
use crate::AxisState;
use crate::map::tables::{Tables, span};

/// Steps from rest to full deflection. A round number keeps halves and tenths exact.
const LEVEL_STEPS: f64 = 1000.0;

/// How an axis is rounded, which follows from its bindings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// What full deflection reads.
    pub full: f32,
    step: f64,
    /// Whether the value is an amount for the tick, which has no bound, and not a deflection.
    pub travels: bool,
}

/// What the packer remembers of one dimension.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memory {
    /// Travel that rounding or the field's bound has kept back.
    owed: f64,
    deflected: bool,
}

impl Scale {
    pub fn new(tables: &Tables, slot: u32, dimension: usize) -> Scale {
        let (mut full, mut finest, mut travels) = (0.0f32, f32::MAX, false);
        // Each binding asks for a step: a share of its gain.
        let mut ask = |gain: f32, share: f32| {
            if gain != 0.0 {
                finest = finest.min(gain.abs() / share);
            }
        };
        for term in &tables.terms[span(&tables.axes[slot as usize].terms)] {
            for part in &term.parts {
                ask(part.gain, if term.shape.per_second { 16_384.0 } else { 256.0 });
                full = full.max(if term.shape.per_second { 0.0 } else { part.gain.abs() });
            }
            travels |= term.shape.per_second;
        }
        for delta in tables.deltas.iter().filter(|delta| delta.slot == slot) {
            delta.gain[dimension].iter().for_each(|&gain| ask(gain, 16.0));
            travels = true;
        }
        let full = if full > 0.0 { full } else { 1.0 };
        // Rounded down to a power of two, so that whole notches and counts stay exact.
        let finest = f64::from_bits(f64::from(finest.min(1.0)).to_bits() >> 52 << 52);
        let step = if travels { finest } else { f64::from(full) / LEVEL_STEPS };
        Scale { full, step, travels }
    }

    pub fn bits(&self) -> u32 {
        if self.travels { 16 } else { 11 }
    }

    #[inline]
    fn bounded(&self, steps: i32) -> i32 {
        let most = if self.travels { i16::MAX.into() } else { LEVEL_STEPS as i32 };
        steps.clamp(-most, most)
    }

    #[inline]
    pub fn write(&self, state: &AxisState, memory: &mut Memory, field: Field, bytes: &mut [u8]) {
        // A tap inside the tick shows only in the mean.
        let deflected = state.value() != 0.0;
        let was_deflected = core::mem::replace(&mut memory.deflected, deflected);
        let value = if deflected || was_deflected { state.value() } else { state.mean() };
        let wanted = f64::from(value) + memory.owed;
        if wanted == 0.0 {
            memory.owed = 0.0;
            return;
        }
        // Travel is rounded toward zero, so that what is owed cannot swing to and fro at rest.
        let nudge = if self.travels { 0.0 } else { 0.5f64.copysign(wanted) };
        let steps = self.bounded((wanted / self.step + nudge) as i32);
        if self.travels && wanted.is_finite() {
            memory.owed = wanted - f64::from(steps) * self.step;
        }
        field.write(bytes, steps as u32);
    }

    #[inline]
    pub fn read(&self, field: Field, bytes: &[u8]) -> f32 {
        let unused = 32 - field.bits;
        let steps = (field.read(bytes) << unused) as i32 >> unused;
        (f64::from(self.bounded(steps)) * self.step) as f32
    }
}
