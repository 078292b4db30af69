//! The keyboard, the pads and the fingers as they are, whatever the map.

use super::on_demand::{AtRest, OnDemand};
use super::rare::RareEdges;
use super::{Fingers, Pointer};
use crate::vocabulary::DeviceSet;
use crate::{Control, Device, Fixed, Key, KeySet, Level, PadAxis, PadButton};

/// The large parts are boxed, so that a snapshot is cheap to move.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Raw {
    pub keys: Keys,
    pub pointer: Pointer,
    pub pads: OnDemand<[Pad; Device::PADS]>,
    pub connected: DeviceSet,
    pub fingers: OnDemand<Fingers>,
    pub unfocused: bool,
    /// Whether this is the seat of a player whose pad dropped out, for tapes.
    pub dropped: bool,
    pub last_device: Option<Device>,
    pub heard: Option<crate::vocabulary::Outcome>,
    pub rare: RareEdges,
}

impl AtRest for [Pad; Device::PADS] {
    const AT_REST: &Self = &[Pad::REST; Device::PADS];
}

impl Raw {
    /// Every device at rest, in little memory.
    pub fn unused() -> Raw {
        let (pads, fingers) = (OnDemand::UNUSED, OnDemand::UNUSED);
        let (keys, pointer, connected, unfocused, last_device, heard, rare) = Default::default();
        let dropped = false;
        Raw {
            keys,
            pointer,
            pads,
            connected,
            fingers,
            unfocused,
            dropped,
            last_device,
            heard,
            rare,
        }
    }

    /// Puts every device at rest, with no allocation.
    pub fn reset(&mut self) {
        (*self.pads, *self.fingers) = (*AtRest::AT_REST, *AtRest::AT_REST);
        (self.keys, self.pointer, self.connected, self.unfocused) = Default::default();
        (self.dropped, self.last_device, self.heard, self.rare) = Default::default();
    }

    #[inline]
    pub fn clear_edges(&mut self) {
        (self.keys.pressed, self.keys.released) = (KeySet::EMPTY, KeySet::EMPTY);
        (self.pointer.motion, self.pointer.wheel) = ([0; 2], [0; 2]);
        self.pointer.lock_lost = false;
        self.fingers.clear_edges();
        self.heard = None;
        if self.rare.any {
            self.rare = RareEdges::default();
        }
    }
}

impl Clone for Raw {
    fn clone(&self) -> Raw {
        Raw { pads: self.pads.clone(), fingers: self.fingers.clone(), ..*self }
    }

    /// Copies only the pads and the fingers that either has.
    fn clone_from(&mut self, source: &Raw) {
        let pads = Device::each(self.connected | source.connected).filter_map(Device::pad_number);
        pads.for_each(|pad| self.pads[pad] = source.pads[pad]);
        let fingers = self.fingers.len.max(source.fingers.len);
        if fingers > 0 || self.fingers.landings != source.fingers.landings {
            self.fingers.slots[..fingers].copy_from_slice(&source.fingers.slots[..fingers]);
            (self.fingers.len, self.fingers.landings) =
                (source.fingers.len, source.fingers.landings);
        }
        let Raw {
            keys,
            pointer,
            connected,
            unfocused,
            dropped,
            last_device,
            heard,
            rare,
            pads: _,
            fingers: _,
        } = *source;
        (self.keys, self.pointer, self.connected, self.dropped) =
            (keys, pointer, connected, dropped);
        (self.unfocused, self.last_device, self.heard, self.rare) =
            (unfocused, last_device, heard, rare);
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
        Pad::REST
    }
}

impl Pad {
    const REST: Pad = Pad { buttons: [0; PadButton::COUNT], axes: [0; PadAxis::COUNT] };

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

    /// Each button and each axis, with its level.
    pub(crate) fn levels(&self) -> impl Iterator<Item = (Control, Level)> {
        let buttons = (0..).map_while(PadButton::from_index).map(Control::from).zip(self.buttons);
        let axes = (0..).map_while(PadAxis::from_index).map(Control::from).zip(self.axes);
        buttons.chain(axes).map(|(control, steps)| (control, level(steps)))
    }
}

#[inline]
pub(crate) fn level(steps: i16) -> Level {
    Fixed(steps.into())
}
