//! Questions about the controls at one moment: which chords are complete, and how far sticks lean.

use super::holds::Holds;
use super::stack::ContextStack;
use crate::conditions::sequence::History;
use crate::map::tables::{Link, Tables};
use crate::snapshot::level;
use crate::vocabulary::DeviceSet;
use crate::vocabulary::vector::Vec2;
use crate::{Control, ControlKind, Device, Snapshot};

const PADS: DeviceSet = !0 << Device::PAD.index();

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub tables: &'a Tables,
    pub holds: &'a Holds,
    pub contexts: &'a ContextStack,
    pub downs: &'a History,
    pub out: &'a Snapshot,
    /// The timer clock.
    pub clock: u64,
}

impl View<'_> {
    /// The devices that hold a control down.
    #[inline]
    pub fn holders(&self, control: Control) -> DeviceSet {
        self.holds.of(self.tables, control).down
    }

    /// The devices for which all that a link needs is held: all or none, unless it is `same_pad`.
    pub fn complete_for(&self, link: &Link) -> DeviceSet {
        let mut devices = DeviceSet::MAX;
        for &[left, right] in self.tables.held_by(link) {
            match self.holders(left) | self.holders(right) {
                0 => return 0,
                pads if link.same_pad && pads & !PADS == 0 => devices &= pads | !PADS,
                _ => {}
            }
        }
        if devices & PADS == 0 { 0 } else { devices }
    }

    /// The devices on which a link would turn on now, if no longer chord were in its way.
    pub fn ready_for(&self, link: &Link) -> DeviceSet {
        match if self.contexts.shows(link) { self.complete_for(link) } else { 0 } {
            devices if devices != 0 && self.is_in_window(link) => devices,
            _ => 0,
        }
    }

    fn is_in_window(&self, link: &Link) -> bool {
        let opened = self.clock.saturating_sub(link.window.into());
        let fresh = self.downs.back_to(0).take_while(|mark| mark.clock >= opened);
        let is_fresh = |control: &Control| fresh.clone().any(|mark| mark.is(control.code()));
        link.window == 0 || self.tables.held_by(link).iter().all(|sides| sides.iter().any(is_fresh))
    }

    /// The chords that end in a control, the longest first.
    pub fn chords(&self, control: Control) -> impl Iterator<Item = (usize, &Link)> {
        self.tables.links_in(self.tables.route(control).map_or(&(0..0), |route| &route.chords))
    }

    /// How many controls the longest chord holds that a press of this one would complete.
    pub fn longest_chord(&self, control: Control, device: Device) -> usize {
        let longest =
            self.chords(control).find(|(_, link)| self.ready_for(link) & device.bit() != 0);
        longest.map_or(0, |(_, link)| link.held.len())
    }

    pub fn is_chord_of(&self, link: &Link, length: usize, device: Device) -> bool {
        link.held.len() == length && self.ready_for(link) & device.bit() != 0
    }

    /// The devices on which a link has its control at this moment. Analog controls and motion have
    /// no press to take, so they follow this from one moment to the next.
    #[inline]
    pub fn open_for(&self, link: &Link) -> DeviceSet {
        match self.tables.route(link.control).is_some_and(|route| route.contested) {
            true => self.open_among_chords(link),
            false if self.contexts.shows(link) => DeviceSet::MAX,
            false => 0,
        }
    }

    fn open_among_chords(&self, link: &Link) -> DeviceSet {
        let mut devices = self.ready_for(link);
        for (index, other) in self.chords(link.control) {
            if devices == 0 || other.held.len() <= link.held.len() {
                break;
            }
            // `together` counts only while it is on, because nothing marks the end of its window.
            devices &= match other.window {
                0 => !self.ready_for(other),
                _ if self.holds.engaged[index] != 0 => 0,
                _ => DeviceSet::MAX,
            };
        }
        devices
    }

    /// The devices on which a control may have a level.
    pub fn devices_with(&self, control: Control) -> DeviceSet {
        match control.kind() {
            ControlKind::Custom => self.holds.custom_devices,
            _ => self.out.raw.connected,
        }
    }

    /// A control's level, and for half a stick the level across it, which its dead zone needs.
    pub fn deflection(&self, control: Control, device: Device) -> Vec2 {
        match (control.kind(), device.pad_number().map(|pad| &self.out.raw.pads[pad])) {
            (ControlKind::PadButton(button), Some(pad)) => [pad.button(button), 0.0],
            (ControlKind::PadAxis(axis), Some(pad)) => [pad.axis(axis), 0.0],
            (ControlKind::PadLean { axis, positive }, Some(pad)) => {
                let along = if positive { pad.axis(axis) } else { -pad.axis(axis) };
                [along, axis.partner().map_or(0.0, |across| pad.axis(across))]
            }
            (ControlKind::Custom, _) => {
                let route = self.tables.route_index(control);
                let levels = route.map(|at| &self.holds.custom_levels[at - Control::DENSE]);
                [levels.map_or(0.0, |levels| level(levels[device.index()]).get()), 0.0]
            }
            _ => [0.0; 2],
        }
    }
}
