//! From the levels that a platform reports for a pad to events for those that changed.

use crate::source::Sink;
use crate::{Change, Control, ControlKind, Device, Event, Level, PadAxis, PadButton, Time};

/// Changes are sent in the order of their slots: sticks, buttons, raw buttons and raw axes. So a
/// stick is aimed before the button of the same report fires, and a raw name follows its standard one.
const SLOTS: usize = PadAxis::COUNT + PadButton::COUNT;
/// The slots below this are the x and y of the two sticks.
pub(super) const STICK_SLOTS: usize = 4;

/// A level for each slot.
pub(super) type Levels = [Level; SLOTS];
pub(super) const AT_REST: Levels = [Level::ZERO; SLOTS];

#[inline]
pub(super) const fn button_slot(button: PadButton) -> usize {
    STICK_SLOTS + button.index()
}

#[inline]
pub(super) const fn axis_slot(axis: PadAxis) -> usize {
    if axis.index() < STICK_SLOTS { axis.index() } else { PadButton::COUNT + axis.index() }
}

fn control_in(slot: usize) -> Option<Control> {
    match slot.checked_sub(STICK_SLOTS).map(PadButton::from_index) {
        Some(Some(button)) => Some(button.into()),
        Some(None) => PadAxis::from_index(slot - PadButton::COUNT).map(Control::from),
        None => PadAxis::from_index(slot).map(Control::from),
    }
}

/// Tracks one pad whose layout the source knows, from its connection to its disconnection. For
/// layouts and calibration, use a [`PadReader`](super::PadReader).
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
    pub(super) levels: Levels,
    /// The levels that the sink last heard.
    sent: Levels,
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
        PadTracker::new(device)
    }

    pub(super) const fn new(device: Device) -> PadTracker {
        PadTracker {
            device,
            levels: AT_REST,
            sent: AT_REST,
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
        self.levels[button_slot(button)] = level(value, 0);
    }

    /// Sets an axis, from -1 to 1 and y down. NaN and the infinities read as rest.
    #[inline]
    pub fn set_axis(&mut self, axis: PadAxis, value: f64) {
        self.levels[axis_slot(axis)] = level(value, -Level::ONE.0);
    }

    /// Sets a pad's button or axis to between 0 and 1, from a trigger that runs from -1 to 1.
    pub fn set_raw_trigger(&mut self, control: Control, value: f64) {
        let slot = match control.kind() {
            ControlKind::PadAxis(axis) => axis_slot(axis),
            ControlKind::PadButton(button) => button_slot(button),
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
        self.flush_if(self.levels != self.sent, now, sink);
    }

    /// The same, for a caller that knows whether it has set any level since.
    pub(super) fn flush_if(&mut self, changed: bool, now: Time, sink: &mut dyn Sink) {
        if !self.focused || !(self.cancelled || changed) {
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
            if (self.cancelled || self.levels[slot] != self.sent[slot])
                && let Some(event) = self.change(slot, now, sink)
            {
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
        let control = control_in(slot)?;
        if resumes {
            sink.push(Event::new(now, self.device, control, Change::Resume));
        }
        Some(Event::new(now, self.device, control, Change::Value(level)))
    }
}

#[inline]
pub(super) fn level(value: f64, lowest: i32) -> Level {
    crate::Fixed(Level::new(value).0.min(Level::ONE.0).max(lowest))
}
