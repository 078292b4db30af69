//! The keyboard, the pads and the fingers as they are, whatever the map.

use super::Pointer;
use crate::device::DeviceSet;
use crate::{Coord, Device, Fixed, Key, KeySet, Level, PadAxis, PadButton, TouchPhase};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Raw {
    pub keys: Keys,
    pub pointer: Pointer,
    pub pads: [Pad; Device::PADS],
    pub connected: DeviceSet,
    pub fingers: Fingers,
    pub unfocused: bool,
    pub last_device: Option<Device>,
}

impl Raw {
    #[inline]
    pub fn clear_edges(&mut self) {
        (self.keys.pressed, self.keys.released) = (KeySet::EMPTY, KeySet::EMPTY);
        (self.pointer.motion, self.pointer.wheel) = ([0; 2], [0; 2]);
        self.pointer.lock_lost = false;
    }

    pub fn add_edges(&mut self, other: &Raw) {
        self.keys.pressed |= other.keys.pressed;
        self.keys.released |= other.keys.released;
        self.pointer.lock_lost |= other.pointer.lock_lost;
        Pointer::add_travel(&mut self.pointer.motion, other.pointer.motion);
        Pointer::add_travel(&mut self.pointer.wheel, other.pointer.wheel);
    }
}

/// The physical keys, with the mouse buttons mirrored in as `Mouse0` to `Mouse4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Keys {
    /// Those held at the tick's end.
    pub held: KeySet,
    /// Those that went down in this tick.
    pub pressed: KeySet,
    /// Those that came up, or were cancelled, in this tick.
    pub released: KeySet,
}

impl Keys {
    /// Whether `key` is held at the tick's end.
    #[inline]
    pub fn down(&self, key: Key) -> bool {
        self.held.contains(key)
    }
}

/// One pad's levels, before any dead zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad {
    pub(crate) buttons: [i16; PadButton::COUNT],
    pub(crate) axes: [i16; PadAxis::COUNT],
}

impl Default for Pad {
    fn default() -> Pad {
        Pad { buttons: [0; PadButton::COUNT], axes: [0; PadAxis::COUNT] }
    }
}

impl Pad {
    /// A button's or a trigger's level, from 0 to 1.
    #[inline]
    pub fn button(&self, button: PadButton) -> f32 {
        level(self.buttons[button.index()]).get()
    }

    /// An axis's level, from -1 to 1, y down.
    #[inline]
    pub fn axis(&self, axis: PadAxis) -> f32 {
        level(self.axes[axis.index()]).get()
    }
}

#[inline]
pub(crate) fn level(steps: i16) -> Level {
    Fixed(steps.into())
}

/// A finger on the screen. Its positions are in the pointer's CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finger {
    pub(crate) id: u32,
    pub(crate) start: [Coord; 2],
    pub(crate) position: [Coord; 2],
}

impl Finger {
    /// The id that the platform gave it.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Where it landed.
    pub fn start(&self) -> [f32; 2] {
        self.start.map(Coord::get)
    }

    /// Where it is.
    pub fn position(&self) -> [f32; 2] {
        self.position.map(Coord::get)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fingers {
    slots: [Finger; 16],
    len: usize,
}

impl Fingers {
    pub fn as_slice(&self) -> &[Finger] {
        &self.slots[..self.len]
    }

    pub fn apply(&mut self, id: u32, phase: TouchPhase, position: [Coord; 2]) {
        match (phase, self.as_slice().iter().position(|finger| finger.id == id)) {
            (TouchPhase::Start, None) if self.len < self.slots.len() => {
                self.slots[self.len] = Finger { id, start: position, position };
                self.len += 1;
            }
            (TouchPhase::Start | TouchPhase::Move, Some(at)) => self.slots[at].position = position,
            (TouchPhase::End | TouchPhase::Cancel, Some(at)) => {
                self.slots.copy_within(at + 1..self.len, at);
                self.len -= 1;
            }
            _ => {}
        }
    }
}
