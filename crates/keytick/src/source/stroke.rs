use crate::{Change, Event, Key, Time};

/// A key going down, as the platform reports it and before any repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The physical key.
    pub key: Key,
    /// What the key means under the current layout and modifiers.
    pub meaning: Meaning,
    /// Whether the platform calls this an auto-repeat.
    pub repeat: bool,
    /// Whether NumLock is on. It is read only on Windows, and only for [`Meaning::Navigation`].
    pub num_lock: bool,
}

/// As much of a key's meaning (the DOM's `key`, winit's logical key) as bindings and repairs need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    /// It types this character.
    Char(char),
    /// It moves the caret or edits: the arrows, Home, End, Page Up and Down, Insert, Delete, Clear.
    Navigation,
    /// It switches the mode of a Japanese input method.
    ImeMode,
    /// It is a plain Alt, and so not AltGr.
    Alt,
    /// Anything else, dead keys included.
    #[default]
    Other,
}

impl Stroke {
    /// A first down of `key` that types nothing.
    pub const fn new(key: Key) -> Stroke {
        Stroke { key, meaning: Meaning::Other, repeat: false, num_lock: false }
    }

    pub(super) const fn event(self, time: Time) -> Event {
        let change = match self.meaning {
            Meaning::Char(character) => Change::Typed(character),
            _ => Change::Down,
        };
        Event::key(time, self.key, change)
    }

    /// Whether this is a numpad digit that Shift has turned into a navigation key.
    pub(super) fn is_shifted_numpad(self) -> bool {
        self.num_lock
            && self.meaning == Meaning::Navigation
            && (Key::Numpad0..=Key::NumpadDecimal).contains(&self.key)
    }

    pub(super) fn is_ime_mode(self) -> bool {
        self.meaning == Meaning::ImeMode
            || matches!(self.key, Key::KanaMode | Key::Hiragana | Key::Katakana)
    }
}

impl Meaning {
    /// The meaning of a [W3C key value](https://w3c.github.io/uievents-key/), such as `"q"` or
    /// `"ArrowUp"`.
    pub fn from_key_value(value: &str) -> Meaning {
        let mut characters = value.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Meaning::Char(only);
        }
        match value {
            "ArrowUp" | "ArrowDown" | "ArrowLeft" | "ArrowRight" | "Home" | "End" | "PageUp"
            | "PageDown" | "Insert" | "Delete" | "Clear" => Meaning::Navigation,
            "Zenkaku" | "Hankaku" | "ZenkakuHankaku" | "Hiragana" | "Katakana"
            | "HiraganaKatakana" | "Romaji" | "Alphanumeric" => Meaning::ImeMode,
            "Alt" => Meaning::Alt,
            _ => Meaning::Other,
        }
    }
}
