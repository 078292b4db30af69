//! Which device holds which control, and which links those holds have turned on.

use alloc::{vec, vec::Vec};

use super::unbound::Unbound;
use crate::lists::defaults;
use crate::map::tables::Tables;
use crate::snapshot::level;
use crate::vocabulary::DeviceSet;
use crate::{Control, Device, Key};

/// The devices on which one control is in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hold {
    pub down: DeviceSet,
    /// Down, but a chord or a character took the press.
    pub taken: DeviceSet,
    /// Analog and maybe held, so that its next level is no press.
    pub stale: DeviceSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Holds {
    pub by_route: Vec<Hold>,
    /// By link: the devices that hold it on.
    pub engaged: Vec<DeviceSet>,
    /// The characters that held keys typed, if the map knows them.
    pub typed: Vec<(Key, Device, char)>,
    /// The levels of custom controls, by route past the dense ones and then by device.
    pub custom_levels: Vec<[i16; Device::COUNT]>,
    /// The devices that have ever set one of those levels. No other need be looked at.
    pub custom_devices: DeviceSet,
    pub unbound: Unbound,
    /// The device that was in use when a custom one took over. Prompts stay with it.
    pub before_custom: Option<Device>,
}

impl Holds {
    pub fn new(tables: &Tables) -> Holds {
        Holds {
            by_route: defaults(tables.routes.len()),
            engaged: vec![0; tables.links.len()],
            typed: Vec::with_capacity(32),
            custom_levels: defaults(tables.routes.len() - Control::DENSE),
            custom_devices: 0,
            unbound: Unbound::default(),
            before_custom: None,
        }
    }

    #[inline]
    pub fn of(&self, tables: &Tables, control: Control) -> Hold {
        tables
            .route_index(control)
            .and_then(|at| self.by_route.get(at))
            .copied()
            .unwrap_or_default()
    }

    /// Takes over what was held under another map. No link is on yet.
    pub fn keep(&mut self, tables: &Tables, old: &Holds, old_tables: &Tables) {
        old.typed.iter().for_each(|&typed| self.typed.push(typed));
        (self.custom_devices, self.unbound) = (old.custom_devices, old.unbound.clone());
        self.by_route[..Control::DENSE].copy_from_slice(&old.by_route[..Control::DENSE]);
        for (from, route) in old_tables.routes.iter().enumerate().skip(Control::DENSE) {
            let levels = old.custom_levels[from - Control::DENSE];
            if let Some(to) = tables.route_index(route.control) {
                self.by_route[to] = old.by_route[from];
                self.custom_levels[to - Control::DENSE] = levels;
            } else {
                for device in Device::each(!0).filter(|device| levels[device.index()] != 0) {
                    self.unbound.note(route.control, device, level(levels[device.index()]));
                }
            }
        }
    }
}
