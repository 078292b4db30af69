//! The things that a player can move or press, and the states of the window around them.

use keytick_keys::Key;

/// A key, button, axis or other thing that an event is about. It is one number that means the same
/// under every map and in every release; [`Control::kind`] takes it apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Control(u32);

/// What a [`Control`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ControlKind {
    /// A physical key or a mouse button.
    Key(Key),
    /// A pad's button or trigger.
    PadButton(PadButton),
    /// One axis of a pad.
    PadAxis(PadAxis),
    /// One half of a pad's axis, as a button. The resolver derives it; sources send the axis.
    PadLean {
        /// The axis.
        axis: PadAxis,
        /// Right or down, and not left or up.
        positive: bool,
    },
    /// A typed character. The resolver derives it from [`Change::Typed`](crate::Change::Typed).
    Char(char),
    /// A finger on the touch screen, by the id that the platform gave it.
    Finger(u32),
    /// A custom source's control.
    Custom,
    /// One of the constants of [`Control`].
    Other,
}

const PAD_BUTTONS: u32 = 256;
const PAD_LEANS: u32 = PAD_BUTTONS + PadButton::COUNT as u32;
const PAD_AXES: u32 = PAD_LEANS + 2 * PadAxis::COUNT as u32;
const OTHERS: u32 = PAD_AXES + PadAxis::COUNT as u32;
const CHARS: u32 = 1 << 24;
const FINGERS: u32 = 2 << 24;
const FINGER_IDS: u32 = 1 << 24;
const CUSTOMS: u32 = 1 << 31;

impl Control {
    /// A notch of the wheel away from the player. The resolver derives it from [`Control::WHEEL`].
    pub const WHEEL_UP: Control = Control(OTHERS);
    /// A notch of the wheel toward the player.
    pub const WHEEL_DOWN: Control = Control(OTHERS + 1);
    /// A notch to the left.
    pub const WHEEL_LEFT: Control = Control(OTHERS + 2);
    /// A notch to the right.
    pub const WHEEL_RIGHT: Control = Control(OTHERS + 3);
    /// A tap when the pointer lock ends. The resolver derives it from [`Control::LOCK`].
    pub const LOCK_LOST: Control = Control(OTHERS + 4);
    /// Relative mouse motion: a delta in screen space, y down.
    pub const MOTION: Control = Control(OTHERS + 5);
    /// The wheel: a delta in notches, y down.
    pub const WHEEL: Control = Control(OTHERS + 6);
    /// The pointer: a position in CSS (logical) pixels from the surface's top left corner.
    pub const POINTER: Control = Control(OTHERS + 7);
    /// Down while the pointer is over the surface.
    pub const HOVER: Control = Control(OTHERS + 8);
    /// Down while the pointer is locked.
    pub const LOCK: Control = Control(OTHERS + 9);
    /// Down when the game gains focus. Any other change is a blur, which cancels every hold.
    pub const FOCUS: Control = Control(OTHERS + 10);
    /// The event's device as a whole: down when it connects, up when it leaves, and cancel to end
    /// its holds while it stays.
    pub const DEVICE: Control = Control(OTHERS + 11);
    /// The surface's size as shown, in CSS (logical) pixels.
    pub const SURFACE_SIZE: Control = Control(OTHERS + 12);
    /// The size of the surface's bitmap, in its own (physical) pixels.
    pub const SURFACE_BITMAP: Control = Control(OTHERS + 13);
    /// Where the surface's top left corner is in the viewport.
    pub const SURFACE_ORIGIN: Control = Control(OTHERS + 14);
    /// How far a gyro has turned, in player space: a delta in milliradians, x right and y down.
    pub const GYRO: Control = Control(OTHERS + 15);
    /// The same turn around the device's own axes.
    pub const GYRO_LOCAL: Control = Control(OTHERS + 16);
    /// The same turn around the vertical and the horizontal.
    pub const GYRO_WORLD: Control = Control(OTHERS + 17);
    /// A drag on a pad's touchpad: a delta in thousandths of its width and height, y down.
    pub const TOUCHPAD: Control = Control(OTHERS + 18);
    /// How many CSS pixels at the surface's left and top are outside the safe area, as under a notch.
    pub const SAFE_AREA_START: Control = Control(OTHERS + 19);
    /// The same at its right and bottom.
    pub const SAFE_AREA_END: Control = Control(OTHERS + 20);

    /// The wheel's notches: positive and then negative, along screen x and then y.
    pub(crate) const NOTCHES: [Control; 4] =
        [Control::WHEEL_RIGHT, Control::WHEEL_LEFT, Control::WHEEL_DOWN, Control::WHEEL_UP];

    /// Controls with a code below this are few enough to be looked up in an array.
    pub(crate) const DENSE: usize = OTHERS as usize + 21;

    /// The notch toward which the wheel turns, when it moves `steps` along screen x or y.
    #[inline]
    pub(crate) const fn notch(dimension: usize, steps: i32) -> Control {
        Control::NOTCHES[dimension % 2 * 2 + (steps < 0) as usize]
    }

    /// A physical key or a mouse button.
    #[inline]
    pub const fn key(key: Key) -> Control {
        Control(key.index() as u32)
    }

    /// A pad's button or trigger.
    #[inline]
    pub const fn pad_button(button: PadButton) -> Control {
        Control(PAD_BUTTONS + button.0 as u32)
    }

    /// One axis of a pad.
    #[inline]
    pub const fn pad_axis(axis: PadAxis) -> Control {
        Control(PAD_AXES + axis.0 as u32)
    }

    /// The half of a pad's axis that points right or down if `positive`, else left or up.
    #[inline]
    pub const fn pad_lean(axis: PadAxis, positive: bool) -> Control {
        Control(PAD_LEANS + 2 * axis.0 as u32 + positive as u32)
    }

    /// A typed character.
    #[inline]
    pub const fn char(character: char) -> Control {
        Control(CHARS + character as u32)
    }

    /// A finger. The low 24 bits of `id` tell it from the others that are down.
    #[inline]
    pub const fn finger(id: u32) -> Control {
        Control(FINGERS + id % FINGER_IDS)
    }

    /// The control that a map calls `Custom.name`, in any letter case.
    ///
    /// The name is interned as a hash, so that sources need no map and no shared table. A map in
    /// which two names share a hash is refused.
    pub const fn custom(name: &str) -> Control {
        Control(CUSTOMS | hash_name(name, true))
    }

    /// The number that stands for this control in stored data.
    #[inline]
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The control with this [`code`](Control::code), if there is one.
    #[inline]
    pub const fn from_code(code: u32) -> Option<Control> {
        match Control(code).kind() {
            ControlKind::Other if code < OTHERS || code >= Control::DENSE as u32 => None,
            _ => Some(Control(code)),
        }
    }

    /// The key or mouse button, if this is one.
    #[inline]
    pub const fn as_key(self) -> Option<Key> {
        if self.0 < PAD_BUTTONS { Key::from_index(self.0 as u8) } else { None }
    }

    /// Whether this can be a button, and also has levels between rest and full.
    pub(crate) const fn is_analog(self) -> bool {
        matches!(
            self.kind(),
            ControlKind::PadButton(PadButton::LEFT_TRIGGER | PadButton::RIGHT_TRIGGER)
                | ControlKind::PadLean { .. }
                | ControlKind::Custom
        )
    }

    /// What this control is.
    #[inline]
    pub const fn kind(self) -> ControlKind {
        if let Some(key) = self.as_key() {
            return ControlKind::Key(key);
        }
        match self.0 {
            code @ PAD_BUTTONS..PAD_LEANS => {
                ControlKind::PadButton(PadButton((code - PAD_BUTTONS) as u8))
            }
            code @ PAD_LEANS..PAD_AXES => ControlKind::PadLean {
                axis: PadAxis(((code - PAD_LEANS) / 2) as u8),
                positive: (code - PAD_LEANS) % 2 == 1,
            },
            code @ PAD_AXES..OTHERS => ControlKind::PadAxis(PadAxis((code - PAD_AXES) as u8)),
            code @ CHARS..FINGERS => match char::from_u32(code - CHARS) {
                Some(character) => ControlKind::Char(character),
                None => ControlKind::Other,
            },
            code @ FINGERS..CUSTOMS if code - FINGERS < FINGER_IDS => {
                ControlKind::Finger(code - FINGERS)
            }
            CUSTOMS.. => ControlKind::Custom,
            _ => ControlKind::Other,
        }
    }
}

/// FNV-1a, written out because handles and custom controls need it in `const` code.
pub(crate) const fn hash_name(name: &str, any_case: bool) -> u32 {
    let (bytes, mut hash, mut at) = (name.as_bytes(), 0x811c_9dc5u32, 0);
    while at < bytes.len() {
        let byte = if any_case { bytes[at].to_ascii_lowercase() } else { bytes[at] };
        hash = (hash ^ byte as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

impl From<Key> for Control {
    #[inline]
    fn from(key: Key) -> Control {
        Control::key(key)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Control {
        Control::pad_button(button)
    }
}

impl PadAxis {
    /// The other axis of the same stick. A raw axis is known to have none.
    #[inline]
    pub(crate) fn partner(self) -> Option<PadAxis> {
        PadAxis::standard(self.index() ^ 1)
    }
}

impl From<PadAxis> for Control {
    fn from(axis: PadAxis) -> Control {
        Control::pad_axis(axis)
    }
}

/// Declares a numbered part of a pad: the W3C standard layout first, then the raw numbers of a pad
/// whose layout is unknown, so that its first button is never taken for `South`.
macro_rules! pad_part {
    ($(#[$doc:meta])* $part:ident, raw from $raw:literal, $count:literal in all;
     $($index:literal $name:ident $about:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $part(u8);

        impl $part {
            $(#[doc = $about] pub const $name: $part = $part($index);)*

            /// How many there are, standard and raw.
            pub const COUNT: usize = $count;

            /// The one at `index` in the W3C standard gamepad, extras past its end included.
            #[inline]
            pub const fn standard(index: usize) -> Option<$part> {
                if index < $raw { Some($part(index as u8)) } else { None }
            }

            /// The one at `index` on a pad whose layout is not known.
            #[inline]
            pub const fn raw(index: usize) -> Option<$part> {
                $part::from_index(index.saturating_add($raw))
            }

            /// The one with this [`index`](Self::index).
            #[inline]
            pub const fn from_index(index: usize) -> Option<$part> {
                if index < $count { Some($part(index as u8)) } else { None }
            }

            /// A number below [`COUNT`](Self::COUNT). For a standard one it is the W3C index.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize % $count
            }

            /// The number that [`raw`](Self::raw) took, unless this is a standard one.
            #[inline]
            pub const fn raw_index(self) -> Option<usize> {
                self.index().checked_sub($raw)
            }
        }
    };
}

pad_part! {
    /// A pad's button or trigger. Its level runs from 0 to 1.
    PadButton, raw from 32, 64 in all;
    0 SOUTH "The bottom face button: A on Xbox, cross on PlayStation."
    1 EAST "The right face button."
    2 WEST "The left face button."
    3 NORTH "The top face button."
    4 LEFT_BUMPER "The upper left shoulder button."
    5 RIGHT_BUMPER "The upper right shoulder button."
    6 LEFT_TRIGGER "The left analog trigger."
    7 RIGHT_TRIGGER "The right analog trigger."
    8 SELECT "The left centre button."
    9 START "The right centre button."
    10 LEFT_STICK_PRESS "The left stick, pushed in."
    11 RIGHT_STICK_PRESS "The right stick, pushed in."
    12 UP "Up on the d-pad."
    13 DOWN "Down on the d-pad."
    14 LEFT "Left on the d-pad."
    15 RIGHT "Right on the d-pad."
    16 HOME "The button with the maker's logo."
    17 TOUCHPAD "A PlayStation pad's touchpad, pushed in."
}

pad_part! {
    /// A pad's axis. Its level runs from -1 to 1, and in events y grows down.
    PadAxis, raw from 4, 16 in all;
    0 LEFT_X "The left stick, sideways."
    1 LEFT_Y "The left stick, up and down."
    2 RIGHT_X "The right stick, sideways."
    3 RIGHT_Y "The right stick, up and down."
}
