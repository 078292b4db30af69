//! Bevy's keys in Keytick's words, and when they are text and not controls.

use bevy_ecs::resource::Resource;
use bevy_input::keyboard::{Key as Logical, KeyCode, KeyboardInput};
use bevy_input::mouse::MouseButton;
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

pub(super) fn mouse_button(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::Mouse0),
        MouseButton::Middle => Some(Key::Mouse1),
        MouseButton::Right => Some(Key::Mouse2),
        MouseButton::Back => Some(Key::Mouse3),
        MouseButton::Forward => Some(Key::Mouse4),
        MouseButton::Other(_) => None,
    }
}
