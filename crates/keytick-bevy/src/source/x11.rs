//! What Bevy leaves out of winit's events, and X11 cannot do without.

use std::collections::VecDeque;

use bevy_winit::RawWinitWindowEvent;
use keytick::KeySet;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

// On X11 a key that is held as focus comes gives a made-up down, which Bevy drops, and then a first
// repeat that is not marked as one. https://docs.rs/crate/bevy_winit/0.19.1/source/src/state.rs
pub(super) fn find_held_keys<'a>(
    events: impl Iterator<Item = &'a RawWinitWindowEvent>,
    by_gain_of_focus: &mut VecDeque<KeySet>,
) {
    by_gain_of_focus.clear();
    for RawWinitWindowEvent { event, .. } in events {
        match event {
            WindowEvent::Focused(true) => by_gain_of_focus.push_back(KeySet::EMPTY),
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = keytick::winit_key!(KeyCode, code)
                    && let Some(keys) = by_gain_of_focus.back_mut()
                    && event.state.is_pressed()
                {
                    keys.insert(key);
                }
            }
            _ => {}
        }
    }
}
