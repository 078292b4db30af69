//! Spells the control that listening heard, as a map would.

use alloc::{format, string::String};

use crate::lists::CollectVec;
use crate::map::{Components, Named};
use crate::vocabulary::Outcome;
use crate::{ActionKind, Control, ControlKind, Heard, Key, Listen, PadAxis, Snapshot};

impl Listen {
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
            (ActionKind::Axis, _) if control.is_analog() => Some(Named::Button(control)),
            (ActionKind::Axis, _) => notch.map(|at| Named::Wheel(along(at / 2))),
            (ActionKind::Axis2, ControlKind::PadLean { axis, .. }) => stick(axis, Components::Both),
            (ActionKind::Axis2, _) => Named::cross_with(control),
        }
    }
}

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
        pairs.iter().copied().find(|pair| control.as_key().is_some_and(|key| pair.contains(&key)));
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
        let mut controls = pressed.0.iter().flatten().map(|&(control, _)| control).collect_vec();
        if let Some((Control::MOTION, _)) = pressed.0[0] {
            let has = |mark: Control| controls.contains(&mark);
            let along = match (kind, has(Control::WHEEL_DOWN)) {
                (ActionKind::Axis2, _) => Components::Both,
                (_, true) => Components::Y,
                _ => Components::X,
            };
            let motion = if has(Control::LOCK) { Named::Look(along) } else { Named::Motion(along) };
            return Some(Heard::Control(format!("{motion}")));
        }
        let last = controls.pop()?;
        let mut text = String::new();
        for held in controls.iter().map(|&control| format!("{}", either_side(control))) {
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
