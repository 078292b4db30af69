//! A button action in five bits. They tell a state and never an edge, so the same bits twice make
//! no edge, and a value that the netcode skips loses no press.

use alloc::vec::Vec;

use super::packed::Field;
use crate::EdgeKind::{self, Cancel, Press, Release, Repeat, Resume};
use crate::{Button, Edge, Snapshot};

pub(super) const BITS: u32 = 5;
/// The count of presses wraps past this, so it is the most that one tick can carry.
const MAX_PRESSES: u8 = 7;

#[derive(Debug)]
pub(super) struct PackedButton {
    pub action: Button,
    pub code: Field,
    /// The different buffers that its bindings have, and the field that tells which one applies.
    pub buffers: Vec<Option<u32>>,
    pub buffer: Field,
    /// Its place among the buttons whose times of pressing are packed.
    pub timed_at: Option<usize>,
}

impl PackedButton {
    /// Which of the buffers a press had. A snapshot does not name the binding, but the time until
    /// which it keeps the press tells.
    pub fn find_buffer(&self, input: &Snapshot, press: &Edge) -> u32 {
        let watch = input.button_slot(press.action).map(|slot| &input.stopwatches[slot]);
        let length = watch.filter(|watch| watch.buffer_set).and_then(|watch| {
            let since = if press.kind == Repeat { input.clock } else { watch.down_since };
            Some(watch.buffered_until?.saturating_sub(since))
        });
        let distance = |at: &usize| match (self.buffers[*at], length) {
            (Some(buffer), Some(length)) => length.abs_diff(buffer.into()),
            (None, None) => 0,
            _ => u64::MAX,
        };
        (0..self.buffers.len()).min_by_key(distance).unwrap_or(0) as u32
    }

    /// Its code and the buffer of its last press, and whether a packer could have written those.
    /// Any code is possible, since a player's settings can make any button repeat.
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> (ButtonCode, Option<u32>, bool) {
        let buffer = self.buffers.get(self.buffer.read(bytes) as usize);
        (ButtonCode::from_bits(self.code.read(bytes)), buffer.copied().flatten(), buffer.is_some())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ButtonCode {
    /// All presses so far, wrapping.
    presses: u8,
    pub down: bool,
    /// The last edge was a repeat if the action is down, and a cancel if it is up.
    unusual: bool,
}

impl ButtonCode {
    /// That of a player who has left, which cancels a hold.
    pub const GONE: ButtonCode = ButtonCode { presses: 0, down: false, unusual: true };

    #[inline]
    pub fn from_bits(bits: u32) -> ButtonCode {
        let presses = bits as u8 & MAX_PRESSES;
        ButtonCode { presses, down: bits & 8 != 0, unusual: bits & 16 != 0 }
    }

    #[inline]
    pub fn bits(self) -> u32 {
        u32::from(self.presses) | u32::from(self.down) << 3 | u32::from(self.unusual) << 4
    }

    #[inline]
    pub fn add(&mut self, kind: EdgeKind) {
        self.presses = (self.presses + u8::from(kind.is_press())) & MAX_PRESSES;
        (self.down, self.unusual) = (!kind.is_release(), matches!(kind, Repeat | Cancel));
    }

    /// How many presses lie between `earlier` and this.
    #[inline]
    pub fn presses_since(self, earlier: ButtonCode) -> u8 {
        self.presses.wrapping_sub(earlier.presses) & MAX_PRESSES
    }

    /// The edges that lead to this code, for an action that is `down` and pressed so many times.
    #[inline]
    pub fn edges(self, mut down: bool, mut presses: u8) -> impl Iterator<Item = EdgeKind> {
        core::iter::from_fn(move || {
            let kind = match (down, presses > 0) {
                (false, true) => Press,
                (true, true) if self.down && self.unusual => Repeat,
                (true, true) => Release,
                (false, false) if self.down => Resume,
                (true, false) if !self.down && self.unusual => Cancel,
                (true, false) if !self.down => Release,
                _ => return None,
            };
            (down, presses) = (!kind.is_release(), presses - u8::from(kind.is_press()));
            Some(kind)
        })
    }
}

/// What one tick has taken of a button's edges. It takes only what [`ButtonCode::edges`] reads back
/// exactly; the rest waits for the next tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Room {
    presses: u8,
    released: bool,
    last: Option<EdgeKind>,
    pub full: bool,
}

impl Room {
    #[inline]
    pub fn is_used(&self) -> bool {
        self.last.is_some()
    }

    #[inline]
    pub fn take(&mut self, kind: EdgeKind) -> bool {
        let fits = match (self.last, kind) {
            (None, _) => true,
            (Some(Cancel | Resume), _) | (_, Resume) => false,
            (_, Repeat) => !self.released,
            (Some(Repeat), _) => false,
            _ => true,
        };
        self.full |= !fits || (kind.is_press() && self.presses == MAX_PRESSES);
        if !self.full {
            self.presses += u8::from(kind.is_press());
            self.released |= kind.is_release();
            self.last = Some(kind);
        }
        !self.full
    }
}
