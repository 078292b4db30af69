//! The controls that gilrs has named, in the W3C standard layout.

use gilrs::{Axis, Button, EventType, Gamepad, MappingSource};
use keytick::source::PadReader;
use keytick::{PadAxis, PadButton};

use super::numbers;

/// What must be known of a pad to read gilrs's names for it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Names {
    /// Whether gilrs knows the pad. If not, only its names for the sticks are taken.
    pub(super) trusted: bool,
    /// A pad that gilrs has no mapping for reports its triggers as two Z axes. On one with no right
    /// stick they are that stick, and on a joystick they are twist and throttle.
    z_is_trigger: bool,
    /// Whether left and right, and up and down, are the two sides of one axis.
    dpad_on_axis: [bool; 2],
}

impl Names {
    pub(super) fn of(pad: &Gamepad<'_>) -> Names {
        // Linux's drivers name a gamepad's buttons, and on Windows an Xbox pad has no UUID.
        let named_by_system = match cfg!(target_os = "linux") {
            true => pad.button_code(Button::South).is_some(),
            false => pad.uuid() == [0; 16],
        };
        let trusted = named_by_system || pad.mapping_source() == MappingSource::SdlMappings;
        // gilrs reads `dpdown:+a1,dpup:-a1` as one button on the whole axis, which rests at 0.5.
        // https://docs.rs/crate/gilrs/0.11.2/source/src/mapping/mod.rs
        let on_axis = |sides: [Button; 2]| match sides.map(|side| pad.button_code(side)) {
            [Some(code), None] | [None, Some(code)] => numbers::is_axis(pad, code),
            _ => false,
        };
        Names {
            trusted,
            z_is_trigger: trusted && pad.axis_code(Axis::RightStickX).is_some(),
            dpad_on_axis: [
                [Button::DPadLeft, Button::DPadRight],
                [Button::DPadUp, Button::DPadDown],
            ]
            .map(on_axis),
        }
    }

    /// Sets the levels that `event` changes. Every press comes with a `ButtonChanged` too, so only
    /// that is read, and Keytick's thresholds decide.
    pub(super) fn apply(self, event: EventType, pad: &mut PadReader) {
        match event {
            EventType::ButtonChanged(name, value, code) if self.trusted => {
                let (value, side) = (f64::from(value), f64::from(value * 2.0 - 1.0).round());
                match name {
                    Button::DPadLeft | Button::DPadRight if self.dpad_on_axis[0] => {
                        set_sides(pad, [PadButton::LEFT, PadButton::RIGHT], side);
                    }
                    Button::DPadUp | Button::DPadDown if self.dpad_on_axis[1] => {
                        set_sides(pad, [PadButton::UP, PadButton::DOWN], side);
                    }
                    _ => {
                        let named = keytick::gilrs_button!(Button, name);
                        if let Some(button) = named.or(PadButton::raw(numbers::button(code))) {
                            pad.set_standard_button(button, value);
                        }
                    }
                }
            }
            EventType::AxisChanged(name, value, code) => {
                self.axis(name, value.into(), numbers::axis(code), pad);
            }
            _ => {}
        }
    }

    fn axis(self, name: Axis, value: f64, number: usize, pad: &mut PadReader) {
        let pull = (value + 1.0) / 2.0;
        match name {
            // gilrs has y up, and events have y down, as browsers do.
            // https://w3c.github.io/gamepad/#remapping
            Axis::LeftStickY => pad.set_standard_axis(PadAxis::LEFT_Y, -value),
            Axis::RightStickY => pad.set_standard_axis(PadAxis::RIGHT_Y, -value),
            Axis::LeftStickX => pad.set_standard_axis(PadAxis::LEFT_X, value),
            Axis::RightStickX => pad.set_standard_axis(PadAxis::RIGHT_X, value),
            _ if !self.trusted => {}
            Axis::DPadX => set_sides(pad, [PadButton::LEFT, PadButton::RIGHT], value),
            Axis::DPadY => set_sides(pad, [PadButton::DOWN, PadButton::UP], value),
            Axis::LeftZ if self.z_is_trigger => {
                pad.set_standard_button(PadButton::LEFT_TRIGGER, pull);
            }
            Axis::RightZ if self.z_is_trigger => {
                pad.set_standard_button(PadButton::RIGHT_TRIGGER, pull);
            }
            Axis::LeftZ | Axis::RightZ | Axis::Unknown => {
                if let Some(axis) = PadAxis::raw(number) {
                    pad.set_standard_axis(axis, value);
                }
            }
        }
    }
}

fn set_sides(pad: &mut PadReader, [negative, positive]: [PadButton; 2], value: f64) {
    pad.set_standard_button(negative, -value);
    pad.set_standard_button(positive, value);
}

/// Whether `second` is the y that goes with the x in `first`.
pub(super) fn is_one_movement(first: EventType, second: EventType) -> bool {
    use EventType::AxisChanged;
    matches!(
        (first, second),
        (AxisChanged(Axis::LeftStickX, ..), AxisChanged(Axis::LeftStickY, ..))
            | (AxisChanged(Axis::RightStickX, ..), AxisChanged(Axis::RightStickY, ..))
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use gilrs::ev::Code;
    use keytick::source::{Host, Os, PadDescription, PadOrder};
    use keytick::{Change, Control, Device, Time};

    const KNOWN: Names = Names { trusted: true, z_is_trigger: false, dpad_on_axis: [false; 2] };

    fn heard(names: Names, events: &[EventType]) -> Vec<(Control, f32)> {
        let mut description = PadDescription::new("Pad", 0, 0, Os::TARGET, Host::Native);
        description.order = PadOrder::Named;
        let mut pad = PadReader::new(Device::PAD, description, &Default::default());
        pad.flush(Time::ZERO, &mut Vec::new());
        let mut heard = Vec::new();
        for &event in events {
            names.apply(event, &mut pad);
            pad.flush(Time::ZERO, &mut heard);
        }
        let level = |event: keytick::Event| match event.change {
            Change::Value(level) => (event.control, level.get()),
            other => panic!("expected a value, not {other:?}"),
        };
        heard.into_iter().map(level).collect()
    }

    fn code() -> Code {
        Button::South.to_nec().unwrap()
    }

    fn axis(axis: Axis, value: f32) -> EventType {
        EventType::AxisChanged(axis, value, code())
    }

    #[test]
    fn a_stick_has_y_down_and_x_as_it_is() {
        assert_eq!(
            heard(KNOWN, &[axis(Axis::LeftStickX, 1.0), axis(Axis::LeftStickY, 1.0)]),
            [(PadAxis::LEFT_X.into(), 1.0), (PadAxis::LEFT_Y.into(), -1.0)]
        );
    }

    #[test]
    fn bumpers_and_triggers_get_their_standard_places_and_one_event_each() {
        let events = [
            EventType::ButtonPressed(Button::LeftTrigger, code()),
            EventType::ButtonChanged(Button::LeftTrigger, 1.0, code()),
            EventType::ButtonChanged(Button::LeftTrigger2, 0.25, code()),
        ];
        assert_eq!(
            heard(KNOWN, &events),
            [(PadButton::LEFT_BUMPER.into(), 1.0), (PadButton::LEFT_TRIGGER.into(), 0.25)]
        );
    }

    #[test]
    fn a_hat_is_the_dpad_even_when_it_skips_its_centre() {
        let (left, right) = (PadButton::LEFT.into(), PadButton::RIGHT.into());
        assert_eq!(
            heard(
                KNOWN,
                &[axis(Axis::DPadX, -1.0), axis(Axis::DPadX, 1.0), axis(Axis::DPadY, 1.0)]
            ),
            [(left, 1.0), (left, 0.0), (right, 1.0), (PadButton::UP.into(), 1.0)]
        );
    }

    #[test]
    fn a_z_axis_is_a_trigger_only_on_a_pad_that_has_both_sticks() {
        let (pull, trigger) = ([-1.0, 0.0, -1.0], PadButton::LEFT_TRIGGER.into());
        let pull = pull.map(|value| axis(Axis::LeftZ, value));
        let both_sticks = Names { z_is_trigger: true, ..KNOWN };
        assert_eq!(heard(both_sticks, &pull), [(trigger, 0.5), (trigger, 0.0)]);
        assert!(heard(KNOWN, &pull).iter().all(|&(control, _)| control != trigger));
    }
}
