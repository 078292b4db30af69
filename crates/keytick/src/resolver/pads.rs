//! Controls with levels: a pad's buttons, triggers and axes, and custom controls.

use super::{End, Start, State};
use crate::map::tables::Tables;
use crate::vocabulary::DeviceSet;
use crate::{Change, Control, Device, Fixed, Level, PadAxis, PadButton};

/// Axes that have a new level, which waits for the other half of its stick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MovedSticks {
    pub pads: DeviceSet,
    pub axes: [u16; Device::PADS],
}

/// The level that a change sets, if it sets one.
fn level_of(change: Change, least: i32) -> Option<Level> {
    match change {
        Change::Value(level) => Some(Fixed(level.0.clamp(least, Level::ONE.0))),
        Change::Down => Some(Level::ONE),
        Change::Up | Change::Cancel => Some(Level::ZERO),
        _ => None,
    }
}

impl State {
    pub(super) fn pad_button(
        &mut self,
        tables: &Tables,
        button: PadButton,
        device: Device,
        change: Change,
    ) {
        let Some(pad) = device.pad_number() else { return };
        self.out.raw.connected |= device.bit();
        let control = Control::pad_button(button);
        let stale = &mut self.holds.by_route[control.code() as usize].stale;
        match change {
            Change::Resume => *stale |= device.bit(),
            Change::Down => *stale &= !device.bit(),
            _ => {}
        }
        if let Some(level) = level_of(change, 0) {
            self.out.raw.pads[pad].buttons[button.index()] = level.0 as i16;
            let end = if change == Change::Cancel { End::Cancel } else { End::Complete };
            self.follow_level(tables, control, device, level, end);
        }
    }

    pub(super) fn pad_axis(
        &mut self,
        tables: &Tables,
        axis: PadAxis,
        device: Device,
        change: Change,
    ) {
        let Some(pad) = device.pad_number() else { return };
        self.out.raw.connected |= device.bit();
        // A second level for one axis is a second movement, even at the same time.
        if self.sticks.axes[pad] & 1 << axis.index() != 0 || change == Change::Cancel {
            self.flush_pending(tables);
        }
        if change == Change::Resume {
            for positive in [false, true] {
                self.holds.by_route[Control::pad_lean(axis, positive).code() as usize].stale |=
                    device.bit();
            }
        }
        if let Some(level) = level_of(change, -Level::ONE.0) {
            self.out.raw.pads[pad].axes[axis.index()] = level.0 as i16;
            self.sticks.pads |= device.bit();
            self.sticks.axes[pad] |= 1 << axis.index();
            self.wake_soon();
        }
        if change == Change::Cancel {
            self.flush_sticks(tables, End::Cancel);
        }
    }

    pub(super) fn flush_sticks(&mut self, tables: &Tables, end: End) {
        for device in Device::each(core::mem::take(&mut self.sticks.pads)) {
            let pad = device.pad_number().unwrap_or_default();
            let mut moved = core::mem::take(&mut self.sticks.axes[pad]);
            while let Some(axis) = PadAxis::from_index(moved.trailing_zeros() as usize) {
                moved &= moved - 1;
                let steps = i32::from(self.out.raw.pads[pad].axes[axis.index()]);
                // The half that is left comes up before the other goes down.
                for positive in [steps < 0, steps >= 0] {
                    let level = Fixed(if positive { steps } else { -steps });
                    self.follow_level(
                        tables,
                        Control::pad_lean(axis, positive),
                        device,
                        level,
                        end,
                    );
                    if let Some(partner) = axis.partner() {
                        self.axes.touch_levels(tables, Control::pad_lean(partner, positive));
                    }
                }
            }
        }
        self.finish_change(tables);
    }

    pub(super) fn custom(
        &mut self,
        tables: &Tables,
        control: Control,
        device: Device,
        change: Change,
    ) {
        let Some(route) = tables.route_index(control) else {
            let resumed = (change == Change::Resume).then_some(Level::ONE);
            if let Some(level) = level_of(change, -Level::ONE.0).or(resumed) {
                self.holds.unbound.note(control, device, level);
            }
            return;
        };
        // Unlike a level, a down cannot be the rest of a hold from before a blur.
        if change == Change::Down {
            self.holds.by_route[route].stale &= !device.bit();
        }
        let stored = &mut self.holds.custom_levels[route - Control::DENSE][device.index()];
        let level = match change {
            Change::Resume if *stored == 0 => {
                self.holds.by_route[route].stale |= device.bit();
                Some(Level::ONE)
            }
            _ => level_of(change, -Level::ONE.0),
        };
        if let Some(level) = level {
            *stored = level.0 as i16;
            self.holds.custom_devices |= device.bit();
            let end = if change == Change::Cancel { End::Cancel } else { End::Complete };
            self.follow_level(tables, control, device, level, end);
        }
    }

    /// Tells the axes of a new level, and puts the control down or up as a button.
    fn follow_level(
        &mut self,
        tables: &Tables,
        control: Control,
        device: Device,
        level: Level,
        end: End,
    ) {
        let Some(route) = tables.route_index(control) else { return };
        let hold = &mut self.holds.by_route[route];
        let (was_down, stale) = (hold.down & device.bit() != 0, hold.stale & device.bit() != 0);
        hold.stale &= !device.bit();
        self.axes.forced |= end == End::Cancel;
        match (was_down, level.is_down(was_down || stale)) {
            (false, true) if stale => self.down(tables, control, device, Start::Resume),
            (false, true) => {
                self.out.raw.rare.press(control, device);
                self.down(tables, control, device, Start::Press);
            }
            (true, false) => _ = self.up(tables, control, device, end),
            _ => {}
        }
        if control.is_analog() {
            self.axes.touch_levels(tables, control);
        }
    }

    pub(super) fn rest_levels(&mut self, devices: DeviceSet) {
        self.holds.unbound.forget(devices);
        for device in Device::each(devices) {
            if let Some(pad) = device.pad_number() {
                self.out.raw.pads[pad] = Default::default();
            }
            self.holds.custom_levels.iter_mut().for_each(|levels| levels[device.index()] = 0);
        }
    }
}
