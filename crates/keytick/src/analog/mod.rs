//! The arithmetic of axes. All of it is pure, and uses no maths that differs between platforms.

mod compose;
mod curve;
mod dead_zone;
mod ramp;
mod snap;

pub use compose::Opposite;
pub(crate) use compose::{Composite, Contest};
pub use dead_zone::DeadZoneShape;
pub(crate) use dead_zone::{DeadZone, STICK_DEAD_ZONE};
pub(crate) use ramp::Ramp;
pub(crate) use snap::numpad_direction;

use crate::map::Options;
use crate::{Control, ControlKind, PadButton};

pub(crate) type Vec2 = [f32; 2];

/// The x and the y that `of` gives. Unlike `array::map`, this is always inlined.
#[inline(always)]
pub(crate) fn both<T>(mut of: impl FnMut(usize) -> T) -> [T; 2] {
    [of(0), of(1)]
}

#[inline]
pub(crate) fn length_squared([x, y]: Vec2) -> f32 {
    x * x + y * y
}

#[inline]
pub(crate) fn length(vector: Vec2) -> f32 {
    sqrt(length_squared(vector))
}

/// Both round correctly, and so agree. In wasm only std's is the one instruction.
#[inline]
fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrtf(value)
}

/// Whether a control that can be a button also has levels between rest and full.
pub(crate) fn is_analog(control: Control) -> bool {
    matches!(
        control.kind(),
        ControlKind::PadButton(PadButton::LEFT_TRIGGER | PadButton::RIGHT_TRIGGER)
            | ControlKind::PadLean { .. }
            | ControlKind::Custom
    )
}

/// How a deflection becomes a value, whether it comes from keys or from a stick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub dead_zone: DeadZone,
    curve: Option<f32>,
    snap: Option<u8>,
    /// Whether the value is a rate, which adds up over time.
    pub per_second: bool,
}

impl Shape {
    pub fn new(options: &Options) -> Shape {
        Shape {
            dead_zone: DeadZone::new(options),
            curve: options.curve,
            snap: options.snap,
            per_second: options.per_second.is_some(),
        }
    }

    /// Applies the snap and the curve to a deflection that is past its dead zone.
    #[inline]
    pub fn bend(&self, mut vector: Vec2) -> Vec2 {
        if let Some(ways) = self.snap {
            vector = snap::snap(vector, ways);
        }
        if let Some(exponent) = self.curve {
            vector = curve::curve(vector, exponent);
        }
        vector
    }
}
