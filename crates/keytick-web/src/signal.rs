//! What a listener tells a source: one DOM event, as numbers. `js/signals.js` has the same ones.

use keytick::source::ButtonReport;
use keytick::{Event, Time};

/// One call from a listener. The source answers with a flag, which most often means "prevent it".
#[derive(Clone, Copy)]
pub(crate) struct Signal {
    pub(crate) kind: Kind,
    pub(crate) flags: u32,
    pub(crate) time: Time,
    /// What these are depends on the kind.
    pub(crate) values: [f64; 5],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind(pub(crate) u32);

impl Kind {
    pub(crate) const FOCUS: Kind = Kind(1);
    pub(crate) const BLUR: Kind = Kind(2);
    /// The ups of what is held will not come: a menu has opened, or the player has begun to type.
    pub(crate) const INTERRUPTED: Kind = Kind(3);
    /// The words of the code and the value, and the groups of keys that the page keeps.
    pub(crate) const KEY_DOWN: Kind = Kind(4);
    /// The words of the code and, if keys are reported by meaning, the value.
    pub(crate) const KEY_UP: Kind = Kind(5);
    /// To the keyboard: a mouse button went down or up.
    pub(crate) const CLICK: Kind = Kind(6);
    /// The words of a code, and of what the layout says that it types.
    pub(crate) const KEY_LABEL: Kind = Kind(7);
    /// As for the next four: the point in the viewport, the movement, and the pointer's id. A point
    /// or an id that is missing is NaN. The answer is whether the game uses this finger.
    pub(crate) const DOWN: Kind = Kind(8);
    /// To the lock, the values are only the movement.
    pub(crate) const MOVE: Kind = Kind(9);
    pub(crate) const UP: Kind = Kind(10);
    pub(crate) const CANCEL: Kind = Kind(11);
    /// The pointer came over the surface, or left it.
    pub(crate) const CROSS: Kind = Kind(12);
    /// `deltaMode`, the two deltas, and the two legacy `wheelDelta`s.
    pub(crate) const WHEEL: Kind = Kind(13);
    /// The surface may have moved.
    pub(crate) const LAYOUT: Kind = Kind(14);
    /// Is the context menu to be prevented?
    pub(crate) const ASK_MENU: Kind = Kind(15);
    /// Is the default of the button with this number?
    pub(crate) const ASK_BUTTON: Kind = Kind(16);
    /// Is a native drag?
    pub(crate) const ASK_DRAG: Kind = Kind(17);
    /// Is the game listening for a mouse button to bind?
    pub(crate) const ASK_LISTENING: Kind = Kind(18);
    pub(crate) const LOCK_CHANGE: Kind = Kind(19);
    pub(crate) const LOCK_REFUSED: Kind = Kind(20);
    /// A modal dialog that does not hold the game has opened.
    pub(crate) const MODAL: Kind = Kind(21);
    pub(crate) const PAD_CAME: Kind = Kind(22);
    /// The pad's index.
    pub(crate) const PAD_LEFT: Kind = Kind(23);
}

pub(crate) const SHIFT: u32 = 1;
pub(crate) const CTRL: u32 = 2;
pub(crate) const ALT: u32 = 4;
pub(crate) const META: u32 = 8;
/// The browser made the event, and not a script.
pub(crate) const TRUSTED: u32 = 16;
pub(crate) const REPEAT: u32 = 32;
pub(crate) const TOUCH: u32 = 64;
pub(crate) const PEN: u32 = 128;
/// No other pointer of this type was down when this one landed.
pub(crate) const PRIMARY: u32 = 256;
pub(crate) const ON_SURFACE: u32 = 512;
/// The mouse is held down on something of the page's.
pub(crate) const PAGE_DRAG: u32 = 1024;
/// The surface has not been measured in this frame.
pub(crate) const NEW_FRAME: u32 = 2048;
/// The wheel event is a pinch on a trackpad.
pub(crate) const PINCH: u32 = 4096;
/// The lock's motion is free of the system's acceleration.
pub(crate) const RAW: u32 = 8192;
/// The down is not marked as a repeat, by a browser that may leave the mark off.
pub(crate) const MAY_REPEAT: u32 = 16384;
/// The lock ended because a source, this one or another, gave it up.
pub(crate) const GIVEN_UP: u32 = 32768;
/// Where the flags hold `buttons`, and `button` plus one.
const BUTTONS_SHIFT: u32 = 16;
const BUTTON_SHIFT: u32 = 24;

impl Signal {
    /// Whether any of these flags is set.
    #[inline(always)]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub(crate) fn focus_event(&self) -> Event {
        if self.kind == Kind::FOCUS { Event::focus(self.time) } else { Event::blur(self.time) }
    }

    /// Where in the viewport a pointer event happened.
    pub(crate) fn point(&self) -> Option<[f64; 2]> {
        let [x, y, ..] = self.values;
        let or_zero = |part: f64| if part.is_nan() { 0.0 } else { part };
        (!x.is_nan() || !y.is_nan()).then(|| [or_zero(x), or_zero(y)])
    }

    pub(crate) fn pointer_id(&self) -> Option<u32> {
        let id = self.values[4];
        (!id.is_nan()).then_some(id as i64 as u32)
    }

    pub(crate) fn buttons(&self) -> ButtonReport {
        let button = ((self.flags >> BUTTON_SHIFT) as u8).checked_sub(1);
        ButtonReport { button, mask: (self.flags >> BUTTONS_SHIFT) as u8 }
    }
}
