//! Action maps from JavaScript objects.

use keytick::document::{Node, Value, nearest};
use keytick::map::{Chord, Named};
use keytick::{ActionMap, DeviceKind, Error};

use crate::base::*;
use crate::codes;
use crate::js::document;
use crate::js::thrown;

/// How an input's maps are written.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// In the map language.
    Full,
    /// From each action to the codes that the built-in providers emit.
    Flat,
    /// The same, where a custom provider may emit any code at all.
    FlatOpen,
    /// The same again, where the keyboard emits what keys type.
    FlatByMeaning,
    /// The same, beside another keyboard that emits their places.
    FlatByBoth,
}

impl Dialect {
    #[inline(always)]
    pub(crate) fn is_flat(self) -> bool {
        self != Dialect::Full
    }

    /// Whether a provider emits what keys type.
    pub(crate) fn has_meanings(self) -> bool {
        matches!(self, Dialect::FlatByMeaning | Dialect::FlatByBoth)
    }

    /// The code that a flat map has written as this control.
    pub(crate) fn code_in(self, control: &str) -> Option<String> {
        codes::exact_code(control).filter(|_| self.is_flat())
    }

    /// The key to show for a control that stands for what a key types.
    pub(crate) fn key_in(self, control: &str) -> Option<Chord> {
        let code = self.code_in(control).filter(|_| self.has_meanings())?;
        let key = Chord::parse(&["Char.", &code].concat()).or_else(|_| Chord::parse(&code));
        key.ok().filter(is_key)
    }

    pub(crate) fn compile(self, map: &JsValue) -> Result<ActionMap, JsError> {
        crate::extensions::defined().load(self.read(map)?).map_err(thrown)
    }

    /// A map as a document in the map language.
    pub(crate) fn read(self, map: &JsValue) -> Result<Value, JsError> {
        let parsed = map.as_string().map(|text| parse_json(&text)).transpose()?;
        let map = parsed.as_ref().unwrap_or(map);
        let in_full =
            |map| if self.is_flat() && !is_full(&map) { self.expand(&map) } else { Ok(map) };
        document(map).and_then(in_full).map_err(thrown)
    }

    /// A flat map in the map language.
    fn expand(self, map: &Value) -> Result<Value, Error> {
        let root = Node::root(map);
        let mut bound = Vec::new();
        for codes in root.entries()? {
            let mut names = Vec::new();
            for code in codes.items() {
                bind(&code, self, &mut names)?;
            }
            bound.push((codes.name().into(), Value::List(names)));
        }
        Ok(Value::Table(vec![("actions".into(), Value::Table(bound))]))
    }
}

/// In a flat map, even an action called `actions` is a list.
fn is_full(map: &Value) -> bool {
    let is_section = |(name, value): &(String, Value)| {
        matches!((name.as_str(), value), ("actions" | "contexts", Value::Table(_)))
    };
    matches!(map, Value::Table(entries) if entries.iter().any(is_section))
}

pub(crate) fn is_key(chord: &Chord) -> bool {
    DeviceKind::of_chord(chord) == DeviceKind::Keyboard
}

/// The package has no TOML parser, which would add a third to its size.
fn parse_json(text: &str) -> Result<JsValue, JsError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if !text.trim_ascii_start().starts_with('{') {
        let advice = "the map is text, but not JSON. For TOML, give what parse(text) of the package smol-toml returns";
        return Err(JsError::new(advice));
    }
    js_sys::JSON::parse(text).map_err(|error| {
        let cause = String::from(error.unchecked_into::<js_sys::Error>().message());
        JsError::new(&["the map is not valid JSON: ", &cause].concat())
    })
}

/// Binds a code to all that it may mean: what a provider emits, and the button of that name.
fn bind(code: &Node, dialect: Dialect, names: &mut Vec<Value>) -> Result<(), Error> {
    let (text, open, by_meaning) = (code.text()?, dialect != Dialect::Flat, dialect.has_meanings());
    let is_keyboard = Chord::parse(text).is_ok_and(|chord| is_key(&chord));
    // A code that can mean only one control gets one slot.
    if open && (codes::built_in(text).is_none() || (by_meaning && is_keyboard)) {
        names.push(codes::exact_control(text).into());
    }
    let is_character = text.chars().count() == 1;
    // Among a flat map's codes, which are all buttons, a stick's name means pressing it in.
    let text = match text {
        "Gamepad.LeftStick" => "Pad.LS",
        "Gamepad.RightStick" => "Pad.RS",
        _ => text,
    };
    match Chord::parse(text) {
        // Where keys go by what they type, "q" is not also the key in Q's place.
        Ok(_) if by_meaning && is_character => {}
        Ok(_) if dialect == Dialect::FlatByMeaning && is_keyboard => {}
        Ok(chord) if !chord.last.buttons().is_empty() => names.push(text.into()),
        Ok(_) if !open => return Err(code.error("a flat map holds only buttons; use { actions }")),
        // A map may name codes of a provider that is not there, so only a near miss is refused.
        Err(cause) if !open && !is_character && is_near_miss(text) => {
            return Err(code.error(&cause));
        }
        _ => {}
    }
    Ok(())
}

/// Whether `text` is a known name with a letter or two added, dropped, changed or swapped.
fn is_near_miss(text: &str) -> bool {
    let text = text.strip_prefix("Game").unwrap_or(text);
    let name = nearest(text, Named::spellings()).unwrap_or_default();
    let (text, name) = (text.as_bytes(), name.as_bytes());
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let head = text.iter().zip(name).take_while(same).count();
    let tail = text.iter().rev().zip(name.iter().rev()).take_while(same).count();
    head + tail + 2 >= text.len().max(name.len()) && head + tail >= 2
}
