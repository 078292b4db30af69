//! winit's keys in Keytick's words.

use keytick::source::{Meaning, Stroke};
use winit::event::{ElementState, KeyEvent};
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

/// What Keytick reads of a winit key event. Unlike winit's own, a test can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyInput {
    /// Where the key is.
    pub physical_key: PhysicalKey,
    /// What it means under the current layout and modifiers.
    pub logical_key: keyboard::Key,
    /// Down or up.
    pub state: ElementState,
    /// Whether winit calls it an auto-repeat.
    pub repeat: bool,
    /// Whether winit made it up because focus came or went.
    pub is_synthetic: bool,
    /// Whether NumLock is on. It matters only on Windows.
    pub num_lock: bool,
}

impl KeyInput {
    pub(super) fn new(event: &KeyEvent, is_synthetic: bool) -> KeyInput {
        KeyInput {
            physical_key: event.physical_key,
            logical_key: event.logical_key.clone(),
            state: event.state,
            repeat: event.repeat,
            is_synthetic,
            num_lock: crate::num_lock(),
        }
    }

    /// The key and what its down would mean, if the key table has it.
    pub(super) fn stroke(&self) -> Option<Stroke> {
        let key = key(self.physical_key)?;
        let meaning = meaning(&self.logical_key);
        Some(Stroke { key, meaning, repeat: self.repeat, num_lock: self.num_lock })
    }

    /// Whether an input method has taken this key for the text that it is composing.
    pub(super) fn is_composing(&self) -> bool {
        self.logical_key == NamedKey::Process
    }
}

pub(super) fn key(physical: PhysicalKey) -> Option<keytick::Key> {
    let PhysicalKey::Code(code) = physical else { return None };
    keytick::winit_key!(KeyCode, code)
}

fn meaning(logical: &keyboard::Key) -> Meaning {
    match logical {
        keyboard::Key::Character(text) => Meaning::from_key_value(text),
        keyboard::Key::Named(named) => keytick::winit_meaning!(NamedKey, named),
        _ => Meaning::Other,
    }
}
