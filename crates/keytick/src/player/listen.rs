//! Asking for the player's next control, and the answer.

use alloc::{format, string::String};

use super::DeviceKind;
use crate::analog::is_analog;
use crate::map::{Components, Named};
use crate::{ActionKind, Control, ControlKind, Device, Key, PadAxis, Snapshot, Time};

/// What [`listen`](crate::Sampler::listen) waits for. [`Slot::listen`](crate::map::Slot::listen)
/// makes one that suits a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Listen {
    pub(crate) kind: ActionKind,
    pub(crate) chords: bool,
    pub(crate) escape_cancels: bool,
    pub(crate) device: Option<DeviceKind>,
    /// In microseconds.
    pub(crate) timeout: u64,
}

impl Listen {
    /// Waits five seconds for a control of this type, on any device.
    pub const fn new(kind: ActionKind) -> Listen {
        Listen { kind, chords: true, escape_cancels: true, device: None, timeout: 5_000_000 }
    }

    /// Whether a button may come with Ctrl, Shift, Alt, Meta, bumpers or triggers held. If so, one
    /// of those is heard alone only as it comes up.
    pub const fn chords(self, chords: bool) -> Listen {
        Listen { chords, ..self }
    }

    /// Whether Escape cancels, as it does by default, or is a key like any other.
    pub const fn escape_cancels(self, escape_cancels: bool) -> Listen {
        Listen { escape_cancels, ..self }
    }

    /// Hears only this kind of device. Keyboard and mouse count as one.
    pub const fn on(self, device: DeviceKind) -> Listen {
        Listen { device: Some(device), ..self }
    }

    /// Gives up after this many seconds, which may be infinite.
    pub const fn timeout(self, seconds: f64) -> Listen {
        Listen { timeout: Time::from_secs(seconds).micros(), ..self }
    }

    /// The control of the wanted type that pressing `control` points to.
    pub(crate) fn widen(kind: ActionKind, control: Control) -> Option<Named> {
        let stick =
            |axis: PadAxis, of| Some(Named::Stick(PadAxis::standard(axis.index() & !1)?, of));
        let notch = Control::NOTCHES.iter().position(|&notch| notch == control);
        let along = |dimension: usize| [Components::X, Components::Y][dimension % 2];
        match (kind, control.kind()) {
            (ActionKind::Button, _) => Some(Named::Button(control)),
            (ActionKind::Axis, ControlKind::PadLean { axis, .. }) => {
                stick(axis, along(axis.index())).or(Some(Named::RawAxis(axis)))
            }
            (ActionKind::Axis, _) if is_analog(control) => Some(Named::Button(control)),
            (ActionKind::Axis, _) => notch.map(|at| Named::Wheel(along(at / 2))),
            (ActionKind::Axis2, ControlKind::PadLean { axis, .. }) => stick(axis, Components::Both),
            (ActionKind::Axis2, _) => Named::cross_with(control),
        }
    }
}

/// How listening ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// The player chose this control, spelled as in a map: `"KeyJ"`, `"Ctrl+KeyS"`, `"Pad.LeftStick"`.
    Control(String),
    /// The player pressed Escape, or the game stopped listening.
    Cancelled,
    /// Nothing came in time.
    TimedOut,
}

/// [`Heard`] as a snapshot keeps it, with nothing on the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Control(ActionKind, Pressed),
    Cancelled,
    TimedOut,
}

/// The controls that went down while listening and are still held, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pressed(pub [Option<(Control, Device)>; 5]);

/// Either side of a modifier will do in a chord.
fn either_side(control: Control) -> Named {
    use Key::*;
    let pairs = [
        [ShiftLeft, ShiftRight],
        [ControlLeft, ControlRight],
        [AltLeft, AltRight],
        [MetaLeft, MetaRight],
    ];
    let pair =
        pairs.into_iter().find(|pair| control.as_key().is_some_and(|key| pair.contains(&key)));
    pair.map_or(Named::Button(control), Named::Either)
}

impl Snapshot {
    /// How [listening](crate::Sampler::listen) ended, if it did in this tick.
    pub fn heard(&self) -> Option<Heard> {
        let (kind, pressed) = match self.raw.heard? {
            Outcome::Control(kind, pressed) => (kind, pressed),
            Outcome::Cancelled => return Some(Heard::Cancelled),
            Outcome::TimedOut => return Some(Heard::TimedOut),
        };
        let mut controls = pressed.0.into_iter().flatten().map(|(control, _)| control);
        let last = controls.next_back()?;
        let mut text = String::new();
        for held in controls.map(|control| format!("{}", either_side(control))) {
            if !text.split('+').any(|known| known == held) {
                text = text + &held + "+";
            }
        }
        Some(Heard::Control(match self.map().custom_name(last) {
            Some(name) => format!("{text}Custom.{name}"),
            None => format!("{text}{}", Listen::widen(kind, last)?),
        }))
    }
}
