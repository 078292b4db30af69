//! From the levels that a platform reports for a pad to events for those that changed.

use super::Sink;
use crate::{Change, Control, ControlKind, Device, Event, Level, PadAxis, PadButton, Time};

/// Axes take the first slots, so that a stick is aimed before the button of the same report fires.
const SLOTS: usize = PadAxis::COUNT + PadButton::COUNT;
/// The slots below this are the x and y of the two sticks.
const STICK_SLOTS: usize = 4;

/// Tracks one pad from its connection to its disconnection.
///
/// Set levels as they are polled or pushed, then [`flush`](PadTracker::flush) to send the changes.
///
/// ```
/// use keytick::source::PadTracker;
/// use keytick::{Device, Event, PadButton, Time};
///
/// let mut events = Vec::new();
/// let mut pad = PadTracker::connect(Device::PAD, Time::ZERO, &mut events);
/// pad.set_button(PadButton::SOUTH, 1.0);
/// pad.set_button(PadButton::EAST, 0.0);
/// pad.flush(Time::ZERO, &mut events);
/// assert_eq!(events[1..], [Event::pad_button(Time::ZERO, Device::PAD, PadButton::SOUTH, 1.0)]);
/// ```
#[derive(Clone, Debug)]
pub struct PadTracker {
    device: Device,
    levels: [Level; SLOTS],
    /// The levels that the sink last heard.
    sent: [Level; SLOTS],
    /// The raw triggers that have been off zero.
    touched: [bool; SLOTS],
    focused: bool,
    /// Whether the sink has cancelled this pad since it last heard from it.
    cancelled: bool,
}

impl PadTracker {
    /// Announces a pad with everything at rest, in a game that has focus.
    pub fn connect(device: Device, now: Time, sink: &mut dyn Sink) -> PadTracker {
        sink.push(Event::connect(now, device));
        PadTracker {
            device,
            levels: [Level::ZERO; SLOTS],
            sent: [Level::ZERO; SLOTS],
            touched: [false; SLOTS],
            focused: true,
            cancelled: false,
        }
    }

    /// Announces that the pad has left, which cancels what it held. The tracker ends with it, so
    /// the next pad to get its number inherits nothing.
    pub fn disconnect(self, now: Time, sink: &mut dyn Sink) {
        sink.push(Event::disconnect(now, self.device));
    }

    /// The device that this pad's events carry.
    pub const fn device(&self) -> Device {
        self.device
    }

    /// Sets a button or a trigger, from 0 to 1. NaN and the infinities read as rest.
    #[inline]
    pub fn set_button(&mut self, button: PadButton, value: f64) {
        self.levels[PadAxis::COUNT + button.index()] = level(value, 0);
    }

    /// Sets an axis, from -1 to 1 and y down. NaN and the infinities read as rest.
    #[inline]
    pub fn set_axis(&mut self, axis: PadAxis, value: f64) {
        self.levels[axis.index()] = level(value, -Level::ONE.0);
    }

    /// Sets a pad's button or axis to between 0 and 1, from a trigger that runs from -1 to 1.
    pub fn set_raw_trigger(&mut self, control: Control, value: f64) {
        let slot = match control.kind() {
            ControlKind::PadAxis(axis) => axis.index(),
            ControlKind::PadButton(button) => PadAxis::COUNT + button.index(),
            _ => return,
        };
        // Drivers report 0, which is half pulled, until the first touch, and rest at -1 after it.
        // https://github.com/xbmc/xbmc/pull/5336
        self.touched[slot] |= Level::new(value) != Level::ZERO;
        let pull = if self.touched[slot] { (value + 1.0) / 2.0 } else { 0.0 };
        self.levels[slot] = level(pull, 0);
    }

    /// Says whether the game has focus. Without it levels are kept, and none is sent. The first
    /// flush after it returns tells the sink where everything is, and presses nothing.
    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        self.cancelled |= !focused;
    }

    /// Sends what has changed since the last flush.
    pub fn flush(&mut self, now: Time, sink: &mut dyn Sink) {
        if !self.focused || (!self.cancelled && self.levels == self.sent) {
            return;
        }
        for x in (0..STICK_SLOTS).step_by(2) {
            match (self.change(x, now, sink), self.change(x + 1, now, sink)) {
                (Some(x), Some(y)) => sink.push_together(&[x, y]),
                (Some(one), None) | (None, Some(one)) => _ = sink.push(one),
                (None, None) => {}
            }
        }
        for slot in STICK_SLOTS..SLOTS {
            if let Some(event) = self.change(slot, now, sink) {
                sink.push(event);
            }
        }
        self.cancelled = false;
    }

    /// The value that the sink has yet to hear for `slot`. A resume that must go first is sent.
    fn change(&mut self, slot: usize, now: Time, sink: &mut dyn Sink) -> Option<Event> {
        let level = self.levels[slot];
        let resumes = self.cancelled && level != Level::ZERO;
        if core::mem::replace(&mut self.sent[slot], level) == level && !resumes {
            return None;
        }
        let control = match slot.checked_sub(PadAxis::COUNT) {
            Some(button) => PadButton::from_index(button)?.into(),
            None => PadAxis::from_index(slot)?.into(),
        };
        if resumes {
            sink.push(Event::new(now, self.device, control, Change::Resume));
        }
        Some(Event::new(now, self.device, control, Change::Value(level)))
    }
}

#[inline]
fn level(value: f64, lowest: i32) -> Level {
    crate::Fixed(Level::new(value).0.min(Level::ONE.0).max(lowest))
}
