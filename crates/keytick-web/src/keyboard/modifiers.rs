//! Keys whose code does not say what they are, and modifiers whose up was lost.

use alloc::vec::Vec;

use keytick::Key;

use crate::script::denied_modifiers;
use crate::signal::{ALT, CTRL, META, SHIFT};

#[derive(Default)]
pub(super) struct Modifiers {
    /// Keys that last went down as the modifier that their code names.
    real: Vec<Key>,
    /// Each key that went down as another, and that other.
    remapped: Vec<(Key, Key)>,
}

impl Modifiers {
    /// Whether the value of a down says more about this key than its code does.
    #[inline(always)]
    pub(super) fn needs_value(key: Key) -> bool {
        matches!(key, Key::CapsLock | Key::Escape | Key::Backspace) || key.is_modifier()
    }

    /// The key that the player means by this one. People swap Caps Lock with a key that they use
    /// more, and on Linux that changes only the value.
    pub(super) fn down(&mut self, key: Key, value: &str) -> Key {
        let meant = match (key, value) {
            (Key::CapsLock, "Escape") => Key::Escape,
            (Key::CapsLock, "Backspace") => Key::Backspace,
            (Key::CapsLock, "Control") => Key::ControlLeft,
            (_, "CapsLock") => Key::CapsLock,
            _ => key,
        };
        self.up(key);
        if meant != key {
            self.remapped.push((key, meant));
        }
        if meant.is_modifier() && !value.is_empty() && meant.name().starts_with(value) {
            self.real.push(meant);
        }
        meant
    }

    /// The key that this one went down as.
    pub(super) fn up(&mut self, key: Key) -> Key {
        let at = self.remapped.iter().position(|pair| pair.0 == key);
        let meant = at.map_or(key, |at| self.remapped.swap_remove(at).1);
        self.real.retain(|&other| other != meant);
        meant
    }

    /// A held modifier that the key or the click at hand denies. A system shortcut can swallow its
    /// up with no blur.
    pub(super) fn take_lost(&mut self) -> Option<Key> {
        let flag = |key| match key {
            Key::ShiftLeft | Key::ShiftRight => SHIFT,
            Key::ControlLeft | Key::ControlRight => CTRL,
            Key::AltLeft | Key::AltRight => ALT,
            _ => META,
        };
        let denied = denied_modifiers();
        let at = self.real.iter().position(|&key| denied & flag(key) != 0)?;
        Some(self.real.swap_remove(at))
    }

    #[inline(always)]
    pub(super) fn any(&self) -> bool {
        !self.real.is_empty()
    }
}
