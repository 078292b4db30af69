//! The one value that every source makes and every consumer takes.

use crate::{Control, Coord, Device, Key, Level, PadAxis, PadButton, Time, Travel};

/// One change of one control. A change that makes no sense for its control is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    /// When it happened, on the clock that the game ticks by.
    pub time: Time,
    /// Where it came from.
    pub device: Device,
    /// What changed.
    pub control: Control,
    /// How it changed.
    pub change: Change,
}

/// What happened to a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It went down.
    Down,
    /// A key went down and typed this character.
    Typed(char),
    /// The player let go.
    Up,
    /// It is no longer held, but the player did not let go: this never completes a tap or a click.
    Cancel,
    /// It is held, but was not seen to go down: this never makes a press. Sent for an analog
    /// control, it says that the next value is where the control already was.
    Resume,
    /// A trigger, an axis or a custom control is now at this level.
    Value(Level),
    /// Motion or the wheel moved this far.
    Delta([Travel; 2]),
    /// The pointer or a measure of the surface is now this.
    Position([Coord; 2]),
    /// A finger landed, moved or left at this position, in the pointer's space.
    Touch(TouchPhase, [Coord; 2]),
}

/// Where a finger is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TouchPhase {
    /// It landed.
    Start,
    /// It moved.
    Move,
    /// It lifted.
    End,
    /// The platform took it away.
    Cancel,
}

impl Change {
    /// [`Change::Down`] or [`Change::Up`].
    #[inline]
    pub const fn button(down: bool) -> Change {
        if down { Change::Down } else { Change::Up }
    }
}

impl Event {
    /// Any event.
    #[inline]
    pub const fn new(time: Time, device: Device, control: Control, change: Change) -> Event {
        Event { time, device, control, change }
    }

    /// A change of a key on the keyboard, or of a button on the mouse.
    #[inline]
    pub const fn key(time: Time, key: Key, change: Change) -> Event {
        Event::new(time, Device::of_key(key), Control::key(key), change)
    }

    /// A key or a mouse button goes down.
    #[inline]
    pub const fn key_down(time: Time, key: Key) -> Event {
        Event::key(time, key, Change::Down)
    }

    /// A key or a mouse button comes up.
    #[inline]
    pub const fn key_up(time: Time, key: Key) -> Event {
        Event::key(time, key, Change::Up)
    }

    /// The mouse moved by this many counts, y down.
    #[inline]
    pub const fn motion(time: Time, dx: f64, dy: f64) -> Event {
        Event::delta(time, Control::MOTION, dx, dy)
    }

    /// The wheel turned by this many notches, y down.
    #[inline]
    pub const fn wheel(time: Time, dx: f64, dy: f64) -> Event {
        Event::delta(time, Control::WHEEL, dx, dy)
    }

    #[inline]
    const fn delta(time: Time, control: Control, dx: f64, dy: f64) -> Event {
        Event::new(time, Device::MOUSE, control, Change::Delta(Travel::pair(dx, dy)))
    }

    /// The pointer is this many CSS (logical) pixels from the surface's top left corner.
    #[inline]
    pub const fn pointer(time: Time, x: f64, y: f64) -> Event {
        Event::position(time, Control::POINTER, x, y)
    }

    /// A new value for [`Control::POINTER`] or for a measure such as [`Control::SURFACE_SIZE`].
    #[inline]
    pub const fn position(time: Time, control: Control, x: f64, y: f64) -> Event {
        Event::new(time, Device::MOUSE, control, Change::Position(Coord::pair(x, y)))
    }

    /// The pointer came over the surface, or left it.
    pub const fn hover(time: Time, over: bool) -> Event {
        Event::new(time, Device::MOUSE, Control::HOVER, Change::button(over))
    }

    /// The pointer lock began or ended.
    pub const fn lock(time: Time, locked: bool) -> Event {
        Event::new(time, Device::MOUSE, Control::LOCK, Change::button(locked))
    }

    /// A finger landed, moved or left.
    #[inline]
    pub const fn touch(time: Time, id: u32, phase: TouchPhase, x: f64, y: f64) -> Event {
        let change = Change::Touch(phase, Coord::pair(x, y));
        Event::new(time, Device::TOUCH, Control::finger(id), change)
    }

    /// A pad's button or trigger is at `value`, from 0 to 1.
    #[inline]
    pub const fn pad_button(time: Time, pad: Device, button: PadButton, value: f64) -> Event {
        Event::new(time, pad, Control::pad_button(button), Change::Value(Level::new(value)))
    }

    /// A pad's axis is at `value`, from -1 to 1, y down.
    #[inline]
    pub const fn pad_axis(time: Time, pad: Device, axis: PadAxis, value: f64) -> Event {
        Event::new(time, pad, Control::pad_axis(axis), Change::Value(Level::new(value)))
    }

    /// A change of the control that a map calls `Custom.name`, on the first custom device.
    pub const fn custom(time: Time, name: &str, change: Change) -> Event {
        Event::new(time, Device::CUSTOM, Control::custom(name), change)
    }

    /// Makes this stand for `later` too, if they are moves of one mouse that can be one.
    #[inline]
    pub(crate) fn absorb(&mut self, later: &Event) -> bool {
        if (self.control, self.device) != (later.control, later.device) {
            return false;
        }
        match (&mut self.change, later.change) {
            (Change::Delta([x, y]), Change::Delta([dx, dy])) => {
                let Some(sum) = x.0.checked_add(dx.0).zip(y.0.checked_add(dy.0)) else {
                    return false;
                };
                (x.0, y.0) = sum;
            }
            (Change::Position(position), Change::Position(new)) => *position = new,
            _ => return false,
        }
        true
    }

    /// A device arrived.
    pub const fn connect(time: Time, device: Device) -> Event {
        Event::new(time, device, Control::DEVICE, Change::Down)
    }

    /// A device left. What it held is cancelled.
    pub const fn disconnect(time: Time, device: Device) -> Event {
        Event::new(time, device, Control::DEVICE, Change::Up)
    }

    /// Cancels what a device holds, as when the player starts to type or a source detaches.
    pub const fn cancel(time: Time, device: Device) -> Event {
        Event::new(time, device, Control::DEVICE, Change::Cancel)
    }

    /// The game lost focus. Every hold on every device is cancelled.
    pub const fn blur(time: Time) -> Event {
        Event::new(time, Device::KEYBOARD, Control::FOCUS, Change::Up)
    }

    /// The game has focus again.
    pub const fn focus(time: Time) -> Event {
        Event::new(time, Device::KEYBOARD, Control::FOCUS, Change::Down)
    }
}
