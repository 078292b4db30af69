//! The names that a map gives to controls, both ways.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use crate::document::{quote, unknown};
use crate::lists::CollectVec;
use crate::{Control, ControlKind, DeviceKind, Key, PadAxis, PadButton};

/// What one name in a binding stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Named {
    /// One control that is down or up.
    Button(Control),
    /// The left or the right one of a modifier key.
    Either([Key; 2]),
    /// Four buttons that make an axis2: right, left, up, down.
    Cross([Control; 4]),
    /// A stick, by its x axis.
    Stick(PadAxis, Components),
    /// An axis of a pad whose layout is not known.
    RawAxis(PadAxis),
    /// Mouse motion.
    Motion(Components),
    /// Where the pointer is on the surface.
    Position(Components),
    /// Mouse motion while the pointer is locked.
    Look(Components),
    /// The wheel.
    Wheel(Components),
    /// A pad's gyro in one of its spaces, or a drag on its touchpad.
    PadTravel(Control, Components),
    /// An on-screen stick.
    TouchStick(Control, Components),
    /// A drag or a pinch.
    TouchTravel(Control, Components),
    /// Any button of one kind of device, or of a keyboard, a mouse or a pad.
    Any(Option<DeviceKind>),
}

/// Which of two dimensions a binding reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Components {
    /// Both, as an axis2.
    Both,
    /// Only x, as an axis.
    X,
    /// Only y, as an axis.
    Y,
}

use Components::{Both, X, Y};

const fn key(key: Key) -> Named {
    Named::Button(Control::key(key))
}

const fn pad(button: PadButton) -> Named {
    Named::Button(Control::pad_button(button))
}

const fn lean(axis: PadAxis, positive: bool) -> Named {
    Named::Button(Control::pad_lean(axis, positive))
}

const fn keys([right, left, up, down]: [Key; 4]) -> Named {
    Named::Cross([Control::key(right), Control::key(left), Control::key(up), Control::key(down)])
}

const DPAD: Named = Named::Cross([
    Control::pad_button(PadButton::RIGHT),
    Control::pad_button(PadButton::LEFT),
    Control::pad_button(PadButton::UP),
    Control::pad_button(PadButton::DOWN),
]);

/// Every name beyond the key table. The first on a line is the one that is written back.
const NAMES: &[(&str, Named)] = &[
    ("Escape Esc", key(Key::Escape)),
    ("Enter Return", key(Key::Enter)),
    ("Delete Del", key(Key::Delete)),
    ("Insert Ins", key(Key::Insert)),
    ("Space Spacebar", key(Key::Space)),
    ("PageUp PgUp", key(Key::PageUp)),
    ("PageDown PgDn", key(Key::PageDown)),
    ("ArrowUp Up", key(Key::ArrowUp)),
    ("ArrowDown Down", key(Key::ArrowDown)),
    ("ArrowLeft Left", key(Key::ArrowLeft)),
    ("ArrowRight Right", key(Key::ArrowRight)),
    ("ShiftLeft LeftShift LShift", key(Key::ShiftLeft)),
    ("ShiftRight RightShift RShift", key(Key::ShiftRight)),
    ("ControlLeft CtrlLeft LeftCtrl LCtrl", key(Key::ControlLeft)),
    ("ControlRight CtrlRight RightCtrl RCtrl", key(Key::ControlRight)),
    ("AltLeft LeftAlt LAlt", key(Key::AltLeft)),
    ("AltRight RightAlt RAlt AltGr", key(Key::AltRight)),
    ("MetaLeft SuperLeft", key(Key::MetaLeft)),
    ("MetaRight SuperRight", key(Key::MetaRight)),
    ("Shift", Named::Either([Key::ShiftLeft, Key::ShiftRight])),
    ("Ctrl Control", Named::Either([Key::ControlLeft, Key::ControlRight])),
    ("Alt Option", Named::Either([Key::AltLeft, Key::AltRight])),
    ("Meta Super Cmd Command Win", Named::Either([Key::MetaLeft, Key::MetaRight])),
    ("WASD", keys([Key::KeyD, Key::KeyA, Key::KeyW, Key::KeyS])),
    ("IJKL", keys([Key::KeyL, Key::KeyJ, Key::KeyI, Key::KeyK])),
    ("Arrows", keys([Key::ArrowRight, Key::ArrowLeft, Key::ArrowUp, Key::ArrowDown])),
    ("LMB Mouse.Left Pointer.Left", key(Key::Mouse0)),
    ("MMB Mouse.Middle Pointer.Middle", key(Key::Mouse1)),
    ("RMB Mouse.Right Pointer.Right", key(Key::Mouse2)),
    ("Mouse.Back Pointer.Back", key(Key::Mouse3)),
    ("Mouse.Forward Pointer.Forward", key(Key::Mouse4)),
    ("Mouse.Delta", Named::Motion(Both)),
    ("Mouse.DeltaX", Named::Motion(X)),
    ("Mouse.DeltaY", Named::Motion(Y)),
    ("Mouse.Look", Named::Look(Both)),
    ("Mouse.LookX", Named::Look(X)),
    ("Mouse.LookY", Named::Look(Y)),
    ("Mouse.Position", Named::Position(Both)),
    ("Mouse.PositionX", Named::Position(X)),
    ("Mouse.PositionY", Named::Position(Y)),
    ("Mouse.LockLost", Named::Button(Control::LOCK_LOST)),
    ("Mouse.Wheel Mouse.WheelY", Named::Wheel(Y)),
    ("Mouse.WheelX", Named::Wheel(X)),
    ("Mouse.WheelXY", Named::Wheel(Both)),
    ("Mouse.WheelUp", Named::Button(Control::WHEEL_UP)),
    ("Mouse.WheelDown", Named::Button(Control::WHEEL_DOWN)),
    ("Mouse.WheelLeft", Named::Button(Control::WHEEL_LEFT)),
    ("Mouse.WheelRight", Named::Button(Control::WHEEL_RIGHT)),
    ("Pad.South Pad.A Pad.Cross", pad(PadButton::SOUTH)),
    ("Pad.East Pad.B Pad.Circle", pad(PadButton::EAST)),
    ("Pad.West Pad.X Pad.Square", pad(PadButton::WEST)),
    ("Pad.North Pad.Y Pad.Triangle", pad(PadButton::NORTH)),
    ("Pad.LeftBumper Pad.LB Pad.L1", pad(PadButton::LEFT_BUMPER)),
    ("Pad.RightBumper Pad.RB Pad.R1", pad(PadButton::RIGHT_BUMPER)),
    ("Pad.LeftTrigger Pad.LT Pad.L2", pad(PadButton::LEFT_TRIGGER)),
    ("Pad.RightTrigger Pad.RT Pad.R2", pad(PadButton::RIGHT_TRIGGER)),
    ("Pad.Select Pad.Back", pad(PadButton::SELECT)),
    ("Pad.Start", pad(PadButton::START)),
    ("Pad.LeftStickPress Pad.LS Pad.L3", pad(PadButton::LEFT_STICK_PRESS)),
    ("Pad.RightStickPress Pad.RS Pad.R3", pad(PadButton::RIGHT_STICK_PRESS)),
    ("Pad.Up Pad.DpadUp", pad(PadButton::UP)),
    ("Pad.Down Pad.DpadDown", pad(PadButton::DOWN)),
    ("Pad.Left Pad.DpadLeft", pad(PadButton::LEFT)),
    ("Pad.Right Pad.DpadRight", pad(PadButton::RIGHT)),
    ("Pad.Home Pad.Guide", pad(PadButton::HOME)),
    ("Any", Named::Any(None)),
    ("Key.Any AnyKey", Named::Any(Some(DeviceKind::Keyboard))),
    ("Mouse.Any", Named::Any(Some(DeviceKind::Mouse))),
    ("Pad.Any", Named::Any(Some(DeviceKind::Pad))),
    // On other pads a browser gives this number to another button, so it is written back as one.
    ("Pad.Button17 Pad.TouchpadPress", pad(PadButton::TOUCHPAD)),
    ("Pad.Dpad", DPAD),
    ("Pad.LeftStick", Named::Stick(PadAxis::LEFT_X, Both)),
    ("Pad.LeftStickX", Named::Stick(PadAxis::LEFT_X, X)),
    ("Pad.LeftStickY", Named::Stick(PadAxis::LEFT_X, Y)),
    ("Pad.LeftStickUp", lean(PadAxis::LEFT_Y, false)),
    ("Pad.LeftStickDown", lean(PadAxis::LEFT_Y, true)),
    ("Pad.LeftStickLeft", lean(PadAxis::LEFT_X, false)),
    ("Pad.LeftStickRight", lean(PadAxis::LEFT_X, true)),
    ("Pad.RightStick", Named::Stick(PadAxis::RIGHT_X, Both)),
    ("Pad.RightStickX", Named::Stick(PadAxis::RIGHT_X, X)),
    ("Pad.RightStickY", Named::Stick(PadAxis::RIGHT_X, Y)),
    ("Pad.RightStickUp", lean(PadAxis::RIGHT_Y, false)),
    ("Pad.RightStickDown", lean(PadAxis::RIGHT_Y, true)),
    ("Pad.RightStickLeft", lean(PadAxis::RIGHT_X, false)),
    ("Pad.RightStickRight", lean(PadAxis::RIGHT_X, true)),
    ("Pad.Gyro Pad.GyroPlayer", Named::PadTravel(Control::GYRO, Both)),
    ("Pad.GyroX Pad.GyroPlayerX", Named::PadTravel(Control::GYRO, X)),
    ("Pad.GyroY Pad.GyroPlayerY", Named::PadTravel(Control::GYRO, Y)),
    ("Pad.GyroLocal", Named::PadTravel(Control::GYRO_LOCAL, Both)),
    ("Pad.GyroLocalX", Named::PadTravel(Control::GYRO_LOCAL, X)),
    ("Pad.GyroLocalY", Named::PadTravel(Control::GYRO_LOCAL, Y)),
    ("Pad.GyroWorld", Named::PadTravel(Control::GYRO_WORLD, Both)),
    ("Pad.GyroWorldX", Named::PadTravel(Control::GYRO_WORLD, X)),
    ("Pad.GyroWorldY", Named::PadTravel(Control::GYRO_WORLD, Y)),
    ("Pad.Touchpad", Named::PadTravel(Control::TOUCHPAD, Both)),
    ("Pad.TouchpadX", Named::PadTravel(Control::TOUCHPAD, X)),
    ("Pad.TouchpadY", Named::PadTravel(Control::TOUCHPAD, Y)),
];

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = name.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Named {
    /// Every name that is spelled out, as opposed to a pattern such as `Char.x`.
    #[doc(hidden)]
    pub fn spellings() -> impl Iterator<Item = &'static str> {
        let mut all = Vec::new();
        let touch = "Touch.LeftStick Touch.RightStick Touch.Drag Touch.Pinch";
        let mut add = |names: &'static str| names.split(' ').for_each(|name| all.push(name));
        NAMES.iter().for_each(|(names, _)| add(names));
        add(touch);
        Key::ALL.iter().for_each(|key| add(key.name()));
        all.into_iter()
    }

    /// Looks a name up, in any letter case.
    pub fn find(name: &str) -> Option<Named> {
        if let Some(typed) = after(name, "Char.") {
            return typed.parse().ok().map(|character| Named::Button(Control::char(character)));
        }
        if let Some(custom) = after(name, "Custom.").filter(|custom| !custom.is_empty()) {
            return Some(Named::Button(Control::custom(custom)));
        }
        if let Some(touch) = after(name, "Touch.").filter(|touch| !touch.is_empty()) {
            return Some(super::touch::split(touch).1);
        }
        match (after(name, "Gamepad."), name.as_bytes()) {
            (Some(part), _) => spelled(&format!("Pad.{part}")),
            (_, [letter]) if letter.is_ascii_alphabetic() => spelled(&format!("Key{name}")),
            (_, [digit]) if digit.is_ascii_digit() => spelled(&format!("Digit{name}")),
            _ => spelled(name),
        }
    }

    /// Like [`Named::find`], with the words for a name that is unknown.
    pub fn parse(name: &str) -> Result<Named, String> {
        Named::find(name).ok_or_else(|| match name.chars().count() {
            1 => unknown("control", name, [format!("Char.{name}").as_str()]),
            _ if after(name, "Char.").is_some() => {
                format!("{} needs exactly one character after the dot", quote(name))
            }
            _ if name.split('-').all(|part| Named::find(part).is_some()) => {
                format!("unknown control {}; join the keys of a chord with \"+\"", quote(name))
            }
            _ => unknown("control", name, Named::spellings()),
        })
    }

    /// The four buttons with one name, such as `WASD`, that `control` is among.
    pub(crate) fn cross_with(control: Control) -> Option<Named> {
        let has_it = |named: &Named| matches!(named, Named::Cross(four) if four.contains(&control));
        NAMES.iter().map(|&(_, named)| named).find(has_it)
    }

    /// These components of a stick. Anything else stays as it is.
    pub(crate) fn along(self, components: Components) -> Named {
        match self {
            Named::Stick(x, _) => Named::Stick(x, components),
            Named::TouchStick(stick, _) => Named::TouchStick(stick, components),
            other => other,
        }
    }

    /// The controls of which any one counts as this button. Empty for what is not a button.
    pub fn buttons(self) -> Vec<Control> {
        match self {
            Named::Button(control) => [control].into(),
            Named::Either(sides) => sides.map(Control::key).into(),
            Named::Any(device) => {
                let is_wanted = |control: &Control| {
                    let kind = match control.kind() {
                        ControlKind::Key(key) if key.mouse_button().is_some() => DeviceKind::Mouse,
                        ControlKind::Key(_) => DeviceKind::Keyboard,
                        ControlKind::PadButton(_) => DeviceKind::Pad,
                        _ => return false,
                    };
                    device.is_none_or(|wanted| wanted == kind)
                };
                (0..Control::DENSE as u32)
                    .filter_map(Control::from_code)
                    .filter(is_wanted)
                    .collect_vec()
            }
            _ => Vec::new(),
        }
    }
}

fn spelled(name: &str) -> Option<Named> {
    let has = |names: &str| names.split(' ').any(|one| one.eq_ignore_ascii_case(name));
    // The key table is the quicker, but has `Super` as one key where a map means either.
    (Key::from_name(name).filter(|found| found.name().len() == name.len()).map(key))
        .or_else(|| NAMES.iter().find(|(names, _)| has(names)).map(|&(_, named)| named))
        .or_else(|| numbered(name))
}

fn numbered(name: &str) -> Option<Named> {
    if let Some(number) = after(name, "Pad.Button") {
        return PadButton::standard(number.parse().ok()?).map(pad);
    }
    if let Some(number) = after(name, "Pad.RawButton") {
        return PadButton::raw(number.parse().ok()?).map(pad);
    }
    let rest = after(name, "Pad.RawAxis")?;
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (number, half) = rest.split_at_checked(digits)?;
    let axis = PadAxis::raw(number.parse().ok()?)?;
    match half {
        "" => Some(Named::RawAxis(axis)),
        _ if half.eq_ignore_ascii_case("Positive") => Some(lean(axis, true)),
        _ if half.eq_ignore_ascii_case("Negative") => Some(lean(axis, false)),
        _ => None,
    }
}

/// The name as a map would spell it. A custom control shows its code; the map knows its name.
impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((names, _)) = NAMES.iter().find(|(_, named)| named == self) {
            return f.write_str(names.split(' ').next().unwrap_or(names));
        }
        let control = match *self {
            Named::Button(control) => control,
            Named::RawAxis(axis) => axis.into(),
            _ => return f.write_str("?"),
        };
        let raw = |axis: PadAxis| axis.raw_index().unwrap_or_default();
        match control.kind() {
            ControlKind::Key(key) => f.write_str(key.name()),
            ControlKind::Char(character) => write!(f, "Char.{character}"),
            ControlKind::PadButton(button) => match button.raw_index() {
                Some(index) => write!(f, "Pad.RawButton{index}"),
                None => write!(f, "Pad.Button{}", button.index()),
            },
            ControlKind::PadAxis(axis) => write!(f, "Pad.RawAxis{}", raw(axis)),
            ControlKind::PadLean { axis, positive } => {
                let half = if positive { "Positive" } else { "Negative" };
                write!(f, "Pad.RawAxis{}{half}", raw(axis))
            }
            _ => write!(f, "#{}", control.code()),
        }
    }
}
