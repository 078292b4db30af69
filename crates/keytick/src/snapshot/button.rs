//! The state of a button action, and its edges.

use super::Button;
use crate::{Device, Time};

/// What a button action did in one tick.
///
/// The layout is five `u32`, for hosts that read it from memory: the name's hash, down (0 or 1),
/// presses, releases and cancels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct ButtonState {
    pub(crate) tag: u32,
    pub(crate) down: u32,
    pub(crate) presses: u32,
    pub(crate) releases: u32,
    pub(crate) cancels: u32,
}

impl ButtonState {
    pub(crate) const REST: ButtonState =
        ButtonState { tag: 0, down: 0, presses: 0, releases: 0, cancels: 0 };

    /// Whether it is down at the tick's end.
    #[inline]
    pub fn down(&self) -> bool {
        self.down != 0
    }

    /// Whether it was pressed in this tick.
    #[inline]
    pub fn pressed(&self) -> bool {
        self.presses != 0
    }

    /// Whether it was released in this tick, by the player or by a cancel.
    #[inline]
    pub fn released(&self) -> bool {
        self.releases != 0
    }

    /// Whether the player let go in this tick. This is the edge for a click, or for loosing a bow.
    #[inline]
    pub fn completed(&self) -> bool {
        self.releases > self.cancels
    }

    /// Whether a hold was taken from the player in this tick, as by a blur or a menu.
    #[inline]
    pub fn cancelled(&self) -> bool {
        self.cancels != 0
    }

    /// How many times it was pressed in this tick, repeats included.
    #[inline]
    pub fn presses(&self) -> u32 {
        self.presses
    }

    /// How many times it was released in this tick, cancels included.
    #[inline]
    pub fn releases(&self) -> u32 {
        self.releases
    }

    /// How many of the releases were cancels.
    #[inline]
    pub fn cancels(&self) -> u32 {
        self.cancels
    }

    #[inline]
    pub(crate) fn count(&mut self, kind: EdgeKind) {
        let count = match kind {
            EdgeKind::Press | EdgeKind::Repeat => &mut self.presses,
            EdgeKind::Release | EdgeKind::Cancel => &mut self.releases,
            EdgeKind::Resume => return,
        };
        *count = count.saturating_add(1);
        if kind == EdgeKind::Cancel {
            self.cancels = self.cancels.saturating_add(1);
        }
    }

    #[inline]
    pub(crate) fn clear_counts(&mut self) {
        (self.presses, self.releases, self.cancels) = (0, 0, 0);
    }
}

/// One change of a button action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// When it happened.
    pub time: Time,
    /// The action.
    pub action: Button,
    /// What happened.
    pub kind: EdgeKind,
    /// The device that caused it.
    pub device: Device,
}

/// What an [`Edge`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeKind {
    /// The action went down.
    Press,
    /// It pressed again while it stayed down.
    Repeat,
    /// It went down with no press, because its control was already held.
    Resume,
    /// The player let go.
    Release,
    /// It came up without the player letting go.
    Cancel,
}

impl EdgeKind {
    /// Whether it counts in [`ButtonState::presses`].
    #[inline]
    pub fn is_press(self) -> bool {
        matches!(self, EdgeKind::Press | EdgeKind::Repeat)
    }

    /// Whether it counts in [`ButtonState::releases`].
    #[inline]
    pub fn is_release(self) -> bool {
        matches!(self, EdgeKind::Release | EdgeKind::Cancel)
    }
}
