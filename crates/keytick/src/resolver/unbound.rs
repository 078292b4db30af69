//! Custom controls that are held while the map has no binding for them. Keys and pads always have
//! a route, but these do not, and a swap that binds one must find a hold and not a press.
//!
//! Nothing here changes a read: after a swap the holds come back as events. Those go on a tape like
//! any others, so this is no part of a tape's state.

use alloc::vec::Vec;

use super::Resolver;
use crate::lists::retain;
use crate::vocabulary::DeviceSet;
use crate::{Change, Control, Device, Event, Level};

/// The most that are remembered at once.
const MOST: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Unbound(Vec<(Control, Device, Level)>);

impl Unbound {
    #[cold]
    pub fn note(&mut self, control: Control, device: Device, level: Level) {
        retain(&mut self.0, |held| (held.0, held.1) != (control, device));
        // An on-screen control's hold is its finger's.
        if level != Level::ZERO && device != Device::TOUCH && self.0.len() < MOST {
            self.0.push((control, device, level));
        }
    }

    pub fn forget(&mut self, devices: DeviceSet) {
        retain(&mut self.0, |held| held.1.bit() & devices == 0);
    }
}

impl Resolver {
    /// Takes the events that give the map the holds which it has just come to bind.
    pub fn take_newly_bound(&mut self) -> Vec<Event> {
        let (tables, state, mut events) = (self.map.tables(), &mut self.state, Vec::new());
        for &(control, device, level) in &core::mem::take(&mut state.holds.unbound.0) {
            if tables.route_index(control).is_none() {
                state.holds.unbound.0.push((control, device, level));
                continue;
            }
            if level.is_down(false) {
                events.push(Event::new(state.now, device, control, Change::Resume));
            }
            events.push(Event::new(state.now, device, control, Change::Value(level)));
        }
        events
    }
}
