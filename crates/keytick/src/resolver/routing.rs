//! The way from a down or an up to its links, and from those to buttons and axes.

use super::{End, Start, State};
use crate::conditions::sequence::Mark;
use crate::map::tables::{Link, Role, Route, Tables};
use crate::vocabulary::DeviceSet;
use crate::{Change, Control, ControlKind, Device, EdgeKind};

/// The keyboard, the mouse, the touch screen and the pads. The custom devices are the game's own.
const PLAYER_DEVICES: DeviceSet = (Device::CUSTOM.bit() - 1) | !(Device::PAD.bit() - 1);

impl State {
    /// Notes a control's down, and the character that it typed as its `alias`.
    #[inline]
    pub(super) fn note_down(
        &mut self,
        tables: &Tables,
        control: Control,
        alias: Control,
        device: Device,
        start: Start,
    ) {
        if start == Start::Resume {
            self.axes.forced = true;
            return;
        }
        if let Some(last) = self.out.raw.last_device.replace(device)
            && last != device
            && crate::DeviceKind::of(last) != crate::DeviceKind::Custom
        {
            self.holds.before_custom = Some(last);
        }
        if tables.remembers_downs {
            let mark = Mark { token: control.code(), alias: alias.code(), clock: self.clock() };
            self.buttons.sequencer.downs.push(mark);
        }
    }

    /// A control goes down, unless it already is.
    #[inline]
    pub(super) fn down(&mut self, tables: &Tables, control: Control, device: Device, start: Start) {
        let Some(route) = tables.route_index(control) else { return };
        if self.holds.by_route[route].down & device.bit() == 0 {
            self.note_down(tables, control, control, device, start);
            self.route_down(tables, route, device, start, false);
        }
    }

    /// Gives a new down to its links. If it is `taken`, only sequences and chords' needs see it.
    #[inline]
    pub(super) fn route_down(
        &mut self,
        tables: &Tables,
        route: usize,
        device: Device,
        start: Start,
        taken: bool,
    ) {
        self.holds.by_route[route].down |= device.bit();
        let entry = &tables.routes[route];
        if entry.contested || taken {
            return self.route_among_chords(tables, route, device, start, taken);
        }
        for (index, link) in tables.links_in(&entry.links) {
            self.offer_down(tables, index, link, device, start);
        }
    }

    /// The longest chord that is complete takes the press.
    #[inline(never)]
    fn route_among_chords(
        &mut self,
        tables: &Tables,
        route: usize,
        device: Device,
        start: Start,
        taken: bool,
    ) {
        let entry: &Route = &tables.routes[route];
        let longest = self.view(tables).longest_chord(entry.control, device);
        if taken || longest > 0 {
            self.holds.by_route[route].taken |= device.bit();
        }
        for (index, link) in tables.links_in(&entry.links) {
            if !link.role.claims()
                || (!taken && self.view(tables).is_chord_of(link, longest, device))
            {
                self.offer_down(tables, index, link, device, start);
            }
        }
        if entry.contested && start == Start::Press {
            self.with_buttons(tables, |buttons, scope| {
                buttons.follow_control(scope, entry, device)
            });
        }
    }

    #[inline(always)]
    fn offer_down(
        &mut self,
        tables: &Tables,
        index: usize,
        link: &Link,
        device: Device,
        start: Start,
    ) {
        match link.role {
            Role::Button { .. } | Role::Chain { .. } | Role::Part { .. } => {
                if self.contexts.shows(link) && (start == Start::Press || link.resumes) {
                    self.engage(tables, index, link, device, start);
                }
            }
            Role::Needed { owner } => {
                self.axes.touch_levels(tables, tables.links[owner as usize].control)
            }
            Role::Level { .. } | Role::Delta { .. } | Role::Finish { .. } | Role::Over { .. } => {}
        }
    }

    /// A control comes up, if it is down. Returns whether it was.
    #[inline]
    pub(super) fn up(
        &mut self,
        tables: &Tables,
        control: Control,
        device: Device,
        end: End,
    ) -> bool {
        let Some(route) = tables.route_index(control) else { return false };
        let hold = &mut self.holds.by_route[route];
        if hold.down & device.bit() == 0 {
            return false;
        }
        hold.down &= !device.bit();
        hold.taken &= !device.bit();
        self.axes.forced |= end == End::Cancel;
        for (index, link) in tables.links_in(&tables.routes[route].links) {
            match link.role {
                Role::Needed { owner } => self.need_released(tables, owner, end),
                _ => self.disengage(tables, index, link, device.bit(), end),
            }
        }
        true
    }

    /// Letting go of any part releases a chord.
    #[inline(never)]
    fn need_released(&mut self, tables: &Tables, owner: u32, end: End) {
        let link = &tables.links[owner as usize];
        let broken = !self.view(tables).complete_for(link);
        self.disengage(tables, owner as usize, link, broken, end);
        self.axes.touch_levels(tables, link.control);
    }

    /// A control that is over as soon as it happens.
    pub(super) fn tap(&mut self, tables: &Tables, control: Control, device: Device) {
        self.down(tables, control, device, Start::Press);
        self.finish_change(tables);
        self.up(tables, control, device, End::Complete);
        self.finish_change(tables);
    }

    #[inline(always)]
    pub(super) fn engage(
        &mut self,
        tables: &Tables,
        index: usize,
        link: &Link,
        device: Device,
        start: Start,
    ) {
        let before = self.holds.engaged[index];
        self.holds.engaged[index] |= device.bit();
        if before == 0 {
            self.send_edge(tables, index, link, start.edge(), device);
        }
    }

    #[inline(always)]
    pub(super) fn disengage(
        &mut self,
        tables: &Tables,
        index: usize,
        link: &Link,
        devices: DeviceSet,
        end: End,
    ) {
        let before = self.holds.engaged[index];
        self.holds.engaged[index] &= !devices;
        if let Some(device) = Device::each(before).next().filter(|_| before & !devices == 0) {
            self.send_edge(tables, index, link, end.edge(), device);
        }
    }

    /// A link has turned on or off.
    #[inline(always)]
    fn send_edge(
        &mut self,
        tables: &Tables,
        index: usize,
        link: &Link,
        edge: EdgeKind,
        device: Device,
    ) {
        match link.role {
            Role::Part { slot } => self.axes.touch(slot),
            role => self.send_to_buttons(tables, index, role, edge, device),
        }
    }

    #[inline(never)]
    pub(super) fn send_to_buttons(
        &mut self,
        tables: &Tables,
        index: usize,
        role: Role,
        edge: EdgeKind,
        device: Device,
    ) {
        self.with_buttons(tables, |buttons, scope| match (role, role.chain()) {
            (Role::Button { slot }, _) => _ = buttons.drive(scope, slot, edge, device),
            (_, Some(chain)) => buttons.feed(scope, chain, index as u32, edge, device),
            _ => {}
        });
    }

    pub(super) fn focus(&mut self, tables: &Tables, focused: bool) {
        self.out.raw.unfocused = !focused;
        let lost = if self.is_version_1 { !0 } else { PLAYER_DEVICES };
        let devices = if focused { 0 } else { lost };
        if !focused {
            let (axes, view) = self.axes_and_view(tables);
            let is_spared =
                |control| Device::each(!devices).any(|it| view.deflection(control, it)[0] != 0.0);
            axes.touch_running(tables, &|term| {
                !term.parts.iter().any(|part| is_spared(tables.links[part.link as usize].control))
            });
            self.cancel_devices(tables, devices, true);
        }
        self.with_buttons(tables, |buttons, scope| buttons.set_unfocused(scope, devices));
    }

    pub(super) fn device(&mut self, tables: &Tables, device: Device, change: Change) {
        match change {
            Change::Down => self.out.raw.connected |= device.bit(),
            Change::Cancel => self.cancel_devices(tables, device.bit(), false),
            Change::Up => {
                self.cancel_devices(tables, device.bit(), false);
                self.out.raw.connected &= !device.bit();
                self.out.raw.last_device.take_if(|last| *last == device);
                // Whatever takes this place next inherits nothing.
                self.holds.by_route.iter_mut().for_each(|hold| hold.stale &= !device.bit());
            }
            _ => {}
        }
    }

    fn cancel_devices(&mut self, tables: &Tables, devices: DeviceSet, is_blur: bool) {
        self.axes.forced = true;
        for (route, control) in tables.routes.iter().map(|route| route.control).enumerate() {
            let held = self.holds.by_route[route].down & devices;
            for device in Device::each(held) {
                match control.as_key() {
                    Some(key) => self.key_up(tables, key, device, End::Cancel),
                    None => _ = self.up(tables, control, device, End::Cancel),
                }
            }
            if control.is_analog() {
                // A custom control outlasts a blur, but not its source or the finger on it.
                self.holds.by_route[route].stale |= match control.kind() {
                    ControlKind::Custom if !is_blur => 0,
                    ControlKind::Custom => held & !Device::TOUCH.bit(),
                    _ => held,
                };
                let view = self.view(tables);
                let has_level = |device| view.deflection(control, device) != [0.0; 2];
                if control.kind() != ControlKind::Custom || Device::each(devices).any(has_level) {
                    self.axes.touch_levels(tables, control);
                }
            }
        }
        self.rest_levels(devices);
        self.out.raw.rare.cancel_devices(devices);
        if devices & Device::TOUCH.bit() != 0 {
            self.out.raw.fingers.cancel_all();
        }
        if devices & Device::MOUSE.bit() != 0 {
            self.wheel = [0; 2];
        }
        self.with_buttons(tables, |buttons, scope| {
            for chain in 0..buttons.bindings.len() {
                if buttons.bindings[chain].device.bit() & devices != 0 {
                    buttons.interrupt(scope, chain as u32);
                }
            }
        });
        // Another device's sequence goes on when this one was not in use.
        if self.out.raw.last_device.is_some_and(|last| last.bit() & devices != 0) {
            self.buttons.sequencer.forget();
        }
    }
}
