//! The events that work a control by its name in a map. Many names, such as `Mouse.WheelUp`, stand
//! for something that the resolver derives, so what a source would send is worked out here.

use crate::map::touch::stick_part;
use crate::map::{Chord, Components, Named};
use crate::{
    Change, Control, ControlKind, Device, DeviceKind, Event, Key, Level, PadAxis, PadButton, Time,
    Travel,
};

/// What is done to a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A change of a button, or of each part of a chord.
    Change(Change),
    /// A trigger, a custom control or an axis goes to this level. Motion and the wheel move this far.
    Set(f64),
    /// The same for what has two dimensions. As in actions, y grows up.
    Move([f64; 2]),
}

/// Makes the events of gestures.
pub struct Hand<'a> {
    /// The time of the events.
    pub time: Time,
    /// The pad that is meant by a pad's controls.
    pub pad: Device,
    /// Takes each event.
    pub send: &'a mut dyn FnMut(Event),
}

/// What the keys other than letters type on a US keyboard, with Shift and without.
const SIGNS: &[u8; 44] = br#")0!1@2#3$4%5^6&7*8(9~`_-+={[}]|\:;"'<,>.?/  "#;
/// The key of each of those pairs.
const SIGN_KEYS: [Key; 22] = {
    use Key::*;
    [
        Digit0,
        Digit1,
        Digit2,
        Digit3,
        Digit4,
        Digit5,
        Digit6,
        Digit7,
        Digit8,
        Digit9,
        Backquote,
        Minus,
        Equal,
        BracketLeft,
        BracketRight,
        Backslash,
        Semicolon,
        Quote,
        Comma,
        Period,
        Slash,
        Space,
    ]
};

/// The key that types `typed` on a US keyboard, or else one which that keyboard lacks.
fn key_of(typed: char) -> Key {
    let key = match typed.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Key::from_index(Key::KeyA.index() + (letter as u8 - b'A')),
        _ => SIGNS.iter().position(|&sign| char::from(sign) == typed).map(|at| SIGN_KEYS[at / 2]),
    };
    key.unwrap_or(Key::IntlBackslash)
}

impl Hand<'_> {
    /// Sends the events of `gesture`. If it does not suit the control, this sends none, and the
    /// error says which gesture does.
    pub fn work(&mut self, chord: &Chord, gesture: Gesture) -> Result<(), &'static str> {
        let last = match chord.last {
            Named::Any(Some(DeviceKind::Mouse)) => Named::Button(Control::key(Key::Mouse0)),
            Named::Any(Some(DeviceKind::Pad)) => {
                Named::Button(Control::pad_button(PadButton::SOUTH))
            }
            Named::Any(_) => Named::Button(Control::key(Key::Space)),
            Named::Either([left, _]) => Named::Button(Control::key(left)),
            other => other,
        };
        let components = match last {
            Named::Stick(_, of) | Named::Motion(of) | Named::Look(of) | Named::Wheel(of) => of,
            Named::TouchStick(_, of) | Named::TouchTravel(_, of) | Named::PadTravel(_, of) => of,
            Named::Cross(_) => Components::Both,
            Named::Position(_) => {
                return Err("follows the pointer: give the surface a size, and point at it");
            }
            _ => Components::X,
        };
        let (change, amount) = match (last, gesture, components) {
            (Named::Button(_), Gesture::Change(change), _) => (change, [0.0; 2]),
            (Named::Button(_), Gesture::Set(to), _) => (Change::Value(Level::new(to)), [0.0; 2]),
            (Named::Button(_), ..) => return Err("is a button: press it, or set its level"),
            (_, Gesture::Move(to), Components::Both) => (Change::Down, to),
            (_, _, Components::Both) => return Err("has two dimensions: give it x and y"),
            (_, Gesture::Set(to), Components::X) => (Change::Down, [to, 0.0]),
            (_, Gesture::Set(to), Components::Y) => (Change::Down, [0.0, to]),
            _ => return Err("is an axis: set it to a number"),
        };
        // The held parts of an axis's chord are down for as long as the axis is not at rest.
        let is_button = matches!(last, Named::Button(_));
        let held = if is_button { change } else { Change::button(amount != [0.0; 2]) };
        for part in chord.held.iter().filter_map(|part| part.buttons().first().copied()) {
            self.change(part, held);
        }
        match last {
            Named::Button(control) => self.change(control, change),
            _ => self.move_axis(last, components, amount),
        }
        Ok(())
    }

    fn change(&mut self, control: Control, change: Change) {
        let time = self.time;
        let level = match change {
            Change::Value(level) => f64::from(level.get()),
            Change::Down | Change::Typed(_) | Change::Resume => 1.0,
            _ => 0.0,
        };
        let on_key = match change {
            Change::Value(level) => Change::button(level.is_down(false)),
            other => other,
        };
        let event = match (control.kind(), control) {
            (ControlKind::Key(key), _) => Event::key(time, key, on_key),
            (ControlKind::Char(typed), _) => {
                let change = if on_key == Change::Down { Change::Typed(typed) } else { on_key };
                Event::key(time, key_of(typed), change)
            }
            (ControlKind::PadButton(_), _) => Event::new(time, self.pad, control, change),
            (ControlKind::PadLean { axis, positive }, _) => {
                Event::pad_axis(time, self.pad, axis, if positive { level } else { -level })
            }
            (ControlKind::Custom, _) => Event::new(time, Device::CUSTOM, control, change),
            // The rest are taps: a press makes one, and a release nothing.
            _ if on_key != Change::Down => return,
            (_, Control::WHEEL_UP) => Event::wheel(time, 0.0, -1.0),
            (_, Control::WHEEL_DOWN) => Event::wheel(time, 0.0, 1.0),
            (_, Control::WHEEL_LEFT) => Event::wheel(time, -1.0, 0.0),
            (_, Control::WHEEL_RIGHT) => Event::wheel(time, 1.0, 0.0),
            _ => {
                (self.send)(Event::lock(time, true));
                Event::lock(time, false)
            }
        };
        (self.send)(event);
    }

    fn move_axis(&mut self, named: Named, components: Components, [x, y]: [f64; 2]) {
        let (time, pad) = (self.time, self.pad);
        let (has_x, has_y) = (components != Components::Y, components != Components::X);
        let directions = [x, -x, y, -y];
        match named {
            Named::Cross(controls) => {
                for (&control, &toward) in controls.iter().zip(&directions) {
                    self.change(control, Change::button(toward > 0.0));
                }
            }
            Named::Stick(first, _) => {
                if has_x {
                    (self.send)(Event::pad_axis(time, pad, first, x));
                }
                if let Some(second) = PadAxis::from_index(first.index() + 1).filter(|_| has_y) {
                    (self.send)(Event::pad_axis(time, pad, second, -y));
                }
            }
            Named::RawAxis(axis) => (self.send)(Event::pad_axis(time, pad, axis, x)),
            Named::Motion(_) => (self.send)(Event::motion(time, x, -y)),
            Named::Look(_) => {
                (self.send)(Event::lock(time, true));
                (self.send)(Event::motion(time, x, -y));
            }
            Named::Wheel(_) => (self.send)(Event::wheel(time, x, -y)),
            Named::TouchStick(stick, _) => {
                let levels = [x, y, x.max(0.0), (-x).max(0.0), y.max(0.0), (-y).max(0.0)];
                let is_meant = [has_x, has_y, has_x, has_x, has_y, has_y];
                for part in (0..levels.len()).filter(|&part| is_meant[part]) {
                    self.change(stick_part(stick, part), Change::Value(Level::new(levels[part])));
                }
            }
            Named::PadTravel(control, _) => {
                // A pad's travel is sent in thousandths.
                let change = Change::Delta([Travel::new(1e3 * x), Travel::new(-1e3 * y)]);
                (self.send)(Event::new(time, pad, control, change));
            }
            Named::TouchTravel(control, _) => {
                let change = Change::Delta([Travel::new(x), Travel::new(-y)]);
                (self.send)(Event::new(time, Device::TOUCH, control, change));
            }
            _ => {}
        }
    }
}
