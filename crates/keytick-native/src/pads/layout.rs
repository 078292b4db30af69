//! gilrs's buttons and axes in the W3C standard layout.

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad};
use keytick::source::PadTracker;
use keytick::{PadAxis, PadButton};

/// What must be known of a pad to read its events.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// A pad that gilrs has no mapping for reports its triggers as two Z axes. On one with no right
    /// stick they are that stick, and on a joystick they are twist and throttle.
    z_is_trigger: bool,
}

impl Layout {
    pub(super) fn of(pad: &Gamepad<'_>) -> Layout {
        let has_right_stick = pad.axis_code(Axis::RightStickX).is_some();
        Layout { z_is_trigger: has_right_stick && pad.button_code(Button::South).is_some() }
    }

    /// Sets the levels that `event` changes. Every press comes with a `ButtonChanged` too, so only
    /// that is read, and Keytick's thresholds decide.
    pub(super) fn apply(self, event: EventType, pad: &mut PadTracker) {
        match event {
            EventType::ButtonChanged(name, value, code) => {
                if let Some(button) = button(name, code) {
                    pad.set_button(button, value.into());
                }
            }
            EventType::AxisChanged(name, value, code) => self.axis(name, value.into(), code, pad),
            _ => {}
        }
    }

    fn axis(self, name: Axis, value: f64, code: Code, pad: &mut PadTracker) {
        let mut hat = |negative: PadButton, positive: PadButton| {
            pad.set_button(negative, -value);
            pad.set_button(positive, value);
        };
        match name {
            Axis::DPadX => hat(PadButton::LEFT, PadButton::RIGHT),
            Axis::DPadY => hat(PadButton::DOWN, PadButton::UP),
            // gilrs has y up, and events have y down, as browsers do.
            // https://w3c.github.io/gamepad/#remapping
            Axis::LeftStickY => pad.set_axis(PadAxis::LEFT_Y, -value),
            Axis::RightStickY => pad.set_axis(PadAxis::RIGHT_Y, -value),
            Axis::LeftStickX => pad.set_axis(PadAxis::LEFT_X, value),
            Axis::RightStickX => pad.set_axis(PadAxis::RIGHT_X, value),
            Axis::LeftZ if self.z_is_trigger => {
                pad.set_raw_trigger(PadButton::LEFT_TRIGGER.into(), value);
            }
            Axis::RightZ if self.z_is_trigger => {
                pad.set_raw_trigger(PadButton::RIGHT_TRIGGER.into(), value);
            }
            Axis::LeftZ | Axis::RightZ | Axis::Unknown => {
                if let Some(axis) = raw_axis(code) {
                    pad.set_axis(axis, value);
                }
            }
        }
    }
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

fn button(name: Button, code: Code) -> Option<PadButton> {
    Some(match name {
        Button::South => PadButton::SOUTH,
        Button::East => PadButton::EAST,
        Button::West => PadButton::WEST,
        Button::North => PadButton::NORTH,
        // gilrs calls a bumper a trigger, and a trigger a second trigger.
        // https://docs.rs/gilrs/0.11/gilrs/#controller-layout
        Button::LeftTrigger => PadButton::LEFT_BUMPER,
        Button::RightTrigger => PadButton::RIGHT_BUMPER,
        Button::LeftTrigger2 => PadButton::LEFT_TRIGGER,
        Button::RightTrigger2 => PadButton::RIGHT_TRIGGER,
        Button::Select => PadButton::SELECT,
        Button::Start => PadButton::START,
        Button::LeftThumb => PadButton::LEFT_STICK_PRESS,
        Button::RightThumb => PadButton::RIGHT_STICK_PRESS,
        Button::DPadUp => PadButton::UP,
        Button::DPadDown => PadButton::DOWN,
        Button::DPadLeft => PadButton::LEFT,
        Button::DPadRight => PadButton::RIGHT,
        Button::Mode => PadButton::HOME,
        Button::C | Button::Z | Button::Unknown => return raw_button(code),
    })
}

/// The low half of a code is the system's own number: evdev's code, HID's usage or Windows's index.
fn number(code: Code) -> usize {
    usize::from(code.into_u32() as u16)
}

fn raw_button(code: Code) -> Option<PadButton> {
    const BTN_JOYSTICK: usize = 0x120;
    const BTN_TRIGGER_HAPPY: usize = 0x2c0;
    match number(code) {
        // Linux numbers a joystick's first 16 buttons in one block, and the rest in another.
        number @ BTN_TRIGGER_HAPPY.. => PadButton::raw(number - BTN_TRIGGER_HAPPY + 16),
        number @ BTN_JOYSTICK.. => PadButton::raw(number - BTN_JOYSTICK),
        number => PadButton::raw(number),
    }
}

fn raw_axis(code: Code) -> Option<PadAxis> {
    const HID_X: usize = 0x30;
    let first = if cfg!(target_os = "macos") { HID_X } else { 0 };
    PadAxis::raw(number(code).checked_sub(first)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use keytick::{Change, Control, Device, Time};

    fn heard(z_is_trigger: bool, events: &[EventType]) -> Vec<(Control, f32)> {
        let mut pad = PadTracker::connect(Device::PAD, Time::ZERO, &mut Vec::new());
        let mut heard = Vec::new();
        for &event in events {
            Layout { z_is_trigger }.apply(event, &mut pad);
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
            heard(false, &[axis(Axis::LeftStickX, 1.0), axis(Axis::LeftStickY, 1.0)]),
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
            heard(false, &events),
            [(PadButton::LEFT_BUMPER.into(), 1.0), (PadButton::LEFT_TRIGGER.into(), 0.25)]
        );
    }

    #[test]
    fn a_hat_is_the_dpad_even_when_it_skips_its_centre() {
        let (left, right) = (PadButton::LEFT.into(), PadButton::RIGHT.into());
        assert_eq!(
            heard(
                false,
                &[axis(Axis::DPadX, -1.0), axis(Axis::DPadX, 1.0), axis(Axis::DPadY, 1.0)]
            ),
            [(left, 1.0), (left, 0.0), (right, 1.0), (PadButton::UP.into(), 1.0)]
        );
    }

    #[test]
    fn a_z_axis_is_a_trigger_only_on_a_pad_that_has_both_sticks() {
        let (pull, trigger) = ([-1.0, 0.0, -1.0], PadButton::LEFT_TRIGGER.into());
        let pull = pull.map(|value| axis(Axis::LeftZ, value));
        assert_eq!(heard(true, &pull), [(trigger, 0.5), (trigger, 0.0)]);
        assert!(heard(false, &pull).iter().all(|&(control, _)| control != trigger));
    }
}
