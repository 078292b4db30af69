//! The one table that gives each physical key a number, shared by hosts, guests and tapes.
//!
//! | Indexes | Hold |
//! | --- | --- |
//! | 0 to 247 | keyboard keys, and room to append |
//! | 248 to 255 | the pointer block: `Mouse0` to `Mouse4` |
//!
//! ```
//! use keytick_keys::{Key, KeySet};
//!
//! let space = Key::from_name("Space").unwrap();
//! assert_eq!((space.index(), space.name()), (64, "Space"));
//! assert_eq!(KeySet::from_iter([space]).words()[2], 1);
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod lookup;
mod set;
mod table;

pub use set::KeySet;
pub use table::Key;

impl Key {
    /// The first index of the pointer block. Keyboard keys stay below it.
    pub const POINTER_BLOCK: u8 = 248;

    /// The key's place in the table.
    #[inline]
    pub const fn index(self) -> u8 {
        self as u8
    }

    /// The mouse button with this DOM number: 0 left, 1 middle, 2 right, 3 back, 4 forward.
    #[inline]
    pub const fn mouse(button: u8) -> Option<Key> {
        Key::from_index(Key::POINTER_BLOCK.saturating_add(button))
    }

    /// The DOM number of a mouse button, or `None` for a keyboard key.
    #[inline]
    pub const fn mouse_button(self) -> Option<u8> {
        self.index().checked_sub(Key::POINTER_BLOCK)
    }

    /// Whether it is Shift, Ctrl, Alt or Meta, on either side.
    #[inline]
    pub fn is_modifier(self) -> bool {
        (Key::ShiftLeft..=Key::MetaRight).contains(&self)
    }
}

impl core::fmt::Display for Key {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.name())
    }
}
