//! Bevy's keys in Keytick's words, and when they are text and not controls.

use std::collections::VecDeque;

use bevy_ecs::resource::Resource;
use bevy_input::keyboard::{Key as Logical, KeyCode, KeyboardInput};
use keytick::source::{Meaning, Stroke};
use keytick::{Key, KeySet};

/// When the keyboard belongs to a text field. Meanwhile held keys are cancelled, and no key reaches
/// an action or a tape. The pointer and pads go on as before.
#[derive(Resource, Clone, Debug, Default)]
pub struct Typing {
    /// Whether the player is typing. `None` follows the primary window's `ime_enabled`, which Bevy's
    /// `EditableText` turns on while it has focus.
    pub active: Option<bool>,
    /// The keys that still reach the game, such as Escape.
    pub let_through: KeySet,
}

/// The key and what its down would mean, if the key table has it.
pub(super) fn stroke(input: &KeyboardInput) -> Option<Stroke> {
    let meaning = match &input.logical_key {
        Logical::Character(text) => Meaning::from_key_value(text),
        named => keytick::winit_meaning!(Logical, named),
    };
    let key = keytick::winit_key!(KeyCode, input.key_code)?;
    Some(Stroke { meaning, repeat: input.repeat, ..Stroke::new(key) })
}

/// What winit's own events say about a frame's keys.
#[derive(Default)]
pub(super) struct RawKeys {
    /// For each gain of focus, the keys that were down as it came. Bevy drops their made-up downs.
    pub found_down: VecDeque<KeySet>,
    pub modifiers_changed: bool,
    /// How many events of Shift, Ctrl, Alt and Meta the keyboard sent.
    pub real_modifiers: u32,
}

impl RawKeys {
    #[cfg(feature = "winit")]
    pub fn clear(&mut self) {
        self.found_down.clear();
        (self.modifiers_changed, self.real_modifiers) = (false, 0);
    }

    /// Whether Bevy made up this event, to match the system's modifier flags. Those follow the real
    /// ones, so ask once for each event, in order.
    pub fn is_made_up(&mut self, key: Key) -> bool {
        if !self.modifiers_changed || !key.is_modifier() {
            return false;
        }
        let real = self.real_modifiers.checked_sub(1);
        self.real_modifiers = real.unwrap_or(0);
        real.is_none()
    }
}
