//! Bevy's gamepads in the W3C standard layout.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_input::gamepad::{
    GamepadAxis, GamepadButton, GamepadConnection, GamepadConnectionEvent, RawGamepadEvent,
};
use keytick::source::{Host, Os, PadDescription, PadMappings, PadOrder, PadReader};
use keytick::{Device, PadAxis, PadButton, Rumble, Sink, Time};

/// Which of Bevy's gamepad entities is which [`Device`]. A pad that comes back gets its old device.
/// Pads past the sixteenth are ignored.
#[derive(Resource, Debug, Default)]
pub struct Pads {
    /// By pad number. The pad is there while it is connected.
    slots: Vec<(Entity, Option<Pad>)>,
    focused: bool,
}

#[derive(Debug)]
struct Pad {
    /// Locked only to note a rumble, which systems start while they share `Pads`.
    reader: Mutex<PadReader>,
    /// Whether each Z axis is a trigger, once it has moved.
    z_is_trigger: [Option<bool>; 2],
    has_right_stick: bool,
    /// Up and down, and then left and right.
    dpad: [DpadSides; 2],
}

/// What two opposite directions of the d-pad have proved to be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum DpadSides {
    Unknown,
    Buttons,
    /// gilrs reads a retro pad's `dpdown:+a1,dpup:-a1` as this one button, which rests at 0.5.
    OneAxis(PadButton),
}

impl Pads {
    /// The device of a connected gamepad.
    pub fn device(&self, gamepad: Entity) -> Option<Device> {
        self.number(gamepad).filter(|&at| self.slots[at].1.is_some()).and_then(Device::pad)
    }

    /// The entity of a connected pad, as for a `GamepadRumbleRequest`.
    pub fn entity(&self, device: Device) -> Option<Entity> {
        let (entity, pad) = self.slots.get(device.pad_number()?)?;
        pad.as_ref().map(|_| *entity)
    }

    /// A connected pad's layout and calibration.
    pub fn pad(&mut self, device: Device) -> Option<&mut PadReader> {
        Some(self.slots.get_mut(device.pad_number()?)?.1.as_mut()?.reader())
    }

    /// Notes a burst on a connected pad, and returns the pad's entity and the burst to play.
    pub(crate) fn start_rumble(&self, device: Device, rumble: Rumble) -> Option<(Entity, Rumble)> {
        let (entity, pad) = self.slots.get(device.pad_number()?)?;
        let mut reader = pad.as_ref()?.reader.lock().unwrap_or_else(PoisonError::into_inner);
        Some((*entity, reader.start_rumble(rumble)))
    }

    /// The pads whose rumble must stop, since the game has lost them.
    pub(crate) fn take_rumble_stops(&mut self) -> impl Iterator<Item = Entity> {
        self.slots.iter_mut().filter_map(|(entity, pad)| {
            pad.as_mut()?.reader().take_rumble_stop().then_some(*entity)
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        self.readers().for_each(|reader| reader.set_focused(focused));
    }

    pub(super) fn flush(&mut self, now: Time, sink: &mut dyn Sink) {
        self.readers().for_each(|reader| reader.flush(now, sink));
    }

    /// Takes note of a pad that has connected, unless it is known already.
    pub(super) fn connect(
        &mut self,
        event: &GamepadConnectionEvent,
        now: Time,
        sink: &mut dyn Sink,
    ) {
        let GamepadConnection::Connected { name, vendor_id, product_id } = &event.connection else {
            return;
        };
        let gamepad = event.gamepad;
        if self.device(gamepad).is_some() {
            return;
        }
        if self.number(gamepad).is_none() && self.slots.len() < Device::PADS {
            self.slots.push((gamepad, None));
        }
        let free = || self.slots.iter().position(|(_, pad)| pad.is_none());
        let number = self.number(gamepad).or_else(free);
        if let Some((number, device)) = number.zip(number.and_then(Device::pad)) {
            let [vendor, product] = [vendor_id, product_id].map(|id| id.unwrap_or_default());
            let id = format!("{vendor:04x}-{product:04x}-{name}");
            let mut description = PadDescription::new(&id, 64, 16, Os::TARGET, Host::Native);
            // Bevy hides the device's own numbers, so a calibration goes by those of its names.
            (description.order, description.platform) = (PadOrder::Named, "Bevy");
            let mut reader = PadReader::new(device, description, &PadMappings::default());
            reader.set_focused(self.focused);
            reader.flush(now, sink);
            let (reader, dpad) = (Mutex::new(reader), [DpadSides::Unknown; 2]);
            let pad = Pad { reader, z_is_trigger: [None; 2], has_right_stick: false, dpad };
            self.slots[number] = (gamepad, Some(pad));
        }
    }

    pub(super) fn apply(&mut self, event: &RawGamepadEvent, now: Time, sink: &mut dyn Sink) {
        match event {
            RawGamepadEvent::Connection(it) if it.connected() => self.connect(it, now, sink),
            RawGamepadEvent::Connection(it) => {
                if let Some(pad) = self.slot(it.gamepad).and_then(Option::take) {
                    let reader = pad.reader.into_inner().unwrap_or_else(PoisonError::into_inner);
                    reader.disconnect(now, sink);
                }
            }
            RawGamepadEvent::Button(it) => {
                if let (Some(Some(pad)), Some(button)) = (self.slot(it.gamepad), button(it.button))
                {
                    pad.button(button, it.value.into());
                }
            }
            RawGamepadEvent::Axis(it) => {
                if let Some(Some(pad)) = self.slot(it.gamepad) {
                    pad.axis(it.axis, it.value.into());
                }
            }
        }
    }

    fn number(&self, gamepad: Entity) -> Option<usize> {
        self.slots.iter().position(|&(entity, _)| entity == gamepad)
    }

    fn slot(&mut self, gamepad: Entity) -> Option<&mut Option<Pad>> {
        self.number(gamepad).map(|number| &mut self.slots[number].1)
    }

    fn readers(&mut self) -> impl Iterator<Item = &mut PadReader> {
        self.slots.iter_mut().filter_map(|(_, pad)| Some(pad.as_mut()?.reader()))
    }
}

impl Pad {
    fn reader(&mut self) -> &mut PadReader {
        self.reader.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn button(&mut self, button: PadButton, value: f64) {
        const SIDES: [[PadButton; 2]; 2] =
            [[PadButton::UP, PadButton::DOWN], [PadButton::LEFT, PadButton::RIGHT]];
        let Some(at) = SIDES.iter().position(|sides| sides.contains(&button)) else {
            return self.set_button(button, value);
        };
        // Only its rest gives such an axis away. A d-pad that feels pressure has other values too.
        let (is_rest, is_end) = ((value - 0.5).abs() < 0.01, value <= 0.0 || value >= 1.0);
        let was = self.dpad[at];
        self.dpad[at] = match was {
            DpadSides::Unknown if is_rest => DpadSides::OneAxis(button),
            DpadSides::Unknown if is_end => was,
            DpadSides::OneAxis(one) if one == button && (is_rest || is_end) => was,
            _ => DpadSides::Buttons,
        };
        let is_axis = |sides| matches!(sides, DpadSides::OneAxis(_));
        if is_axis(was) || is_axis(self.dpad[at]) {
            self.set_button(SIDES[at][0], f64::from(value <= 0.0));
            self.set_button(SIDES[at][1], f64::from(value >= 1.0));
        }
        if !is_axis(self.dpad[at]) {
            self.set_button(button, value);
        }
    }

    fn set_button(&mut self, button: PadButton, value: f64) {
        self.reader().set_button(button.index(), value);
        self.reader().set_standard_button(button, value);
    }

    fn axis(&mut self, axis: GamepadAxis, value: f64) {
        // The numbers are the Linux kernel's. Bevy has y up, and events have y down.
        let (number, name, value) = match axis {
            GamepadAxis::LeftStickX => (0, Some(PadAxis::LEFT_X), value),
            GamepadAxis::LeftStickY => (1, Some(PadAxis::LEFT_Y), -value),
            GamepadAxis::LeftZ => (2, PadAxis::raw(2), value),
            GamepadAxis::RightStickX => (3, Some(PadAxis::RIGHT_X), value),
            GamepadAxis::RightStickY => (4, Some(PadAxis::RIGHT_Y), -value),
            GamepadAxis::RightZ => (5, PadAxis::raw(5), value),
            GamepadAxis::Other(number) => {
                (6 + number as usize, PadAxis::raw(number as usize), value)
            }
        };
        self.reader().set_axis(number, value);
        self.has_right_stick |= matches!(number, 3 | 4);
        // A pad that gilrs has no mapping for reports its triggers as the two Z axes, unless those
        // are its right stick. A stick starts from its middle, and a trigger from its end.
        if let Some(side) = [2, 5].iter().position(|&z| z == number)
            && value != 0.0
        {
            self.z_is_trigger[side].get_or_insert(self.has_right_stick || value.abs() > 0.5);
        }
        match (number, self.z_is_trigger, name) {
            (2, [Some(true), _], _) => self.set_trigger(PadButton::LEFT_TRIGGER, value),
            (5, [_, Some(true)], _) => self.set_trigger(PadButton::RIGHT_TRIGGER, value),
            (.., Some(name)) => self.reader().set_standard_axis(name, value),
            _ => {}
        }
    }

    fn set_trigger(&mut self, trigger: PadButton, value: f64) {
        // A digital stick that was taken for a trigger rests exactly here, and must not hold it down.
        let pull = if value == 0.0 { 0.0 } else { (value + 1.0) / 2.0 };
        self.reader().set_standard_button(trigger, pull);
    }
}

fn button(button: GamepadButton) -> Option<PadButton> {
    match button {
        // These have the raw numbers that the gilrs source gives them on Linux.
        GamepadButton::C => PadButton::raw(18),
        GamepadButton::Z => PadButton::raw(21),
        GamepadButton::Other(number) => PadButton::raw(number as usize),
        named => keytick::gilrs_button!(GamepadButton, named),
    }
}
