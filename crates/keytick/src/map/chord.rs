//! One string of a binding, such as `Space` or `Ctrl+S`.

use alloc::{format, string::String, vec::Vec};

use super::Named;
use super::names::after;
use crate::DeviceKind;
use crate::document::{is_unprintable, quote};
use crate::{Control, ControlKind, Key};

/// Under these, a key is a shortcut and types nothing.
pub(crate) const SHORTCUT_KEYS: [Key; 4] =
    [Key::ControlLeft, Key::ControlRight, Key::MetaLeft, Key::MetaRight];

/// One control, and those that must be held by then. Most chords hold none.
#[derive(Clone, Debug)]
pub struct Chord {
    /// What must be held first.
    pub held: Vec<Named>,
    /// The last control.
    pub last: Named,
    /// The string as it was written.
    pub text: String,
}

impl Chord {
    /// The most controls in one chord.
    pub const MAX_LENGTH: usize = 8;

    /// Reads `Space`, `Ctrl+S`, `Alt + Char.+` and the like.
    pub fn parse(text: &str) -> Result<Chord, String> {
        let mut held: Vec<Named> = Vec::new();
        for (name, is_last) in Chord::names(text).take(Chord::MAX_LENGTH) {
            if name.is_empty() {
                return Err(format!("{} lacks a control; a plus sign is \"Char.+\"", quote(text)));
            }
            if name.contains(is_unprintable) {
                return Err(format!("{} holds an unprintable character", quote(name)));
            }
            let named = Named::parse(name)?;
            if held.contains(&named) {
                return Err(format!("{} is in this chord twice", quote(name)));
            }
            if is_last {
                return Ok(Chord { held, last: named, text: text.into() });
            }
            if !can_be_held(named) {
                return Err(format!("{} cannot be held, so it must end its chord", quote(name)));
            }
            held.push(named);
        }
        Err("a chord has at most 8 controls".into())
    }

    /// The chord in the names that Keytick writes, whichever of their aliases it was written in.
    pub fn spelling(&self) -> String {
        let mut text = String::new();
        let nameds = self.held.iter().chain([&self.last]);
        for (named, (written, is_last)) in nameds.zip(Chord::names(&self.text)) {
            let name = format!("{named}");
            // Custom and on-screen controls have no name but the one in the map.
            text.push_str(if name.starts_with(['#', '?']) { written } else { &name });
            text.push_str(if is_last { "" } else { "+" });
        }
        text
    }

    /// Whether Ctrl or Meta must be held for it.
    pub(crate) fn is_shortcut(&self) -> bool {
        self.held.iter().any(|named| match *named {
            Named::Either([key, _]) => SHORTCUT_KEYS.contains(&key),
            Named::Button(control) => {
                control.as_key().is_some_and(|key| SHORTCUT_KEYS.contains(&key))
            }
            _ => false,
        })
    }

    /// What follows `Touch.`, if the last control is an on-screen one.
    pub(crate) fn touch_name(&self) -> Option<&str> {
        after(Chord::names(&self.text).last()?.0, "Touch.")
    }

    /// The names between the plus signs, each with whether it is the last.
    pub(crate) fn names(text: &str) -> impl Iterator<Item = (&str, bool)> {
        let mut rest = Some(text);
        core::iter::from_fn(move || {
            let text = rest?.trim_ascii_start();
            // The character after `Char.` is taken as it is, be it a plus or a space.
            let typed = after(text, "Char.").and_then(|typed| typed.chars().next());
            let literal = typed.map_or(0, |character| "Char.".len() + character.len_utf8());
            let tail = text.get(literal..)?;
            let (tail, next) = match tail.split_once('+') {
                Some((tail, next)) => (tail, Some(next)),
                None => (tail, None),
            };
            rest = next;
            Some((text.get(..literal + tail.trim_ascii_end().len())?, next.is_none()))
        })
    }
}

/// Two spellings of one chord are equal.
impl PartialEq for Chord {
    fn eq(&self, other: &Chord) -> bool {
        self.last == other.last && self.held == other.held
    }
}

/// Notches and the loss of the lock are over at once, and a character is down only while bound.
pub(super) fn can_be_held(named: Named) -> bool {
    let lasts =
        |control: &Control| !matches!(control.kind(), ControlKind::Other | ControlKind::Char(_));
    !matches!(named, Named::Any(_)) && named.buttons().first().is_some_and(lasts)
}

impl DeviceKind {
    /// The kind of device that a chord's last control is on.
    pub fn of_chord(chord: &Chord) -> DeviceKind {
        let control = match chord.last {
            Named::Button(control) | Named::Cross([control, ..]) => control,
            Named::Any(device) => return device.unwrap_or(DeviceKind::Keyboard),
            Named::Either(_) => return DeviceKind::Keyboard,
            Named::Stick(..) | Named::RawAxis(_) | Named::PadTravel(..) => return DeviceKind::Pad,
            Named::TouchStick(..) | Named::TouchTravel(..) => return DeviceKind::Touch,
            Named::Position(_) | Named::Motion(_) | Named::Look(_) | Named::Wheel(_) => {
                return DeviceKind::Mouse;
            }
        };
        match control.kind() {
            ControlKind::Key(key) if key.mouse_button().is_none() => DeviceKind::Keyboard,
            ControlKind::Char(_) => DeviceKind::Keyboard,
            ControlKind::PadButton(_) | ControlKind::PadLean { .. } => DeviceKind::Pad,
            ControlKind::Custom if chord.touch_name().is_some() => DeviceKind::Touch,
            ControlKind::Custom => DeviceKind::Custom,
            _ => DeviceKind::Mouse,
        }
    }
}
