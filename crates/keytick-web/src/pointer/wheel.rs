//! The wheel, in notches.

use keytick::source::WheelUnit;
use keytick::{Event, Sink};

use crate::dom::Dom;
use crate::words::word;

/// What one notch adds to the legacy `wheelDelta`, whatever the system's scroll speed.
const LEGACY_NOTCH: f64 = 120.0;

#[derive(Default)]
pub(super) struct Wheel {
    /// Whether a real Ctrl is down.
    pub(super) ctrl: bool,
}

impl Wheel {
    pub(super) fn key(&mut self, event: &Dom, down: bool) {
        let is_ctrl = word(&event.code()).starts_with("Control");
        self.ctrl = event.ctrl_key() == Some(true) || down && is_ctrl;
    }

    pub(super) fn turn(&self, event: &Dom, sink: &mut dyn Sink) {
        // A pinch on a trackpad is a wheel event with ctrlKey, and no Ctrl down before it.
        // https://github.com/mdn/content/pull/40465
        if event.ctrl_key() == Some(true) && !self.ctrl {
            return;
        }
        // Firefox gives lines only if deltaMode is read before the deltas.
        // https://github.com/pixijs/pixijs/pull/8972
        let unit = match event.number("deltaMode").map(|mode| mode as u8) {
            Some(1) => WheelUnit::Lines,
            Some(2) => WheelUnit::Pages,
            _ => WheelUnit::Pixels,
        };
        let real = event.is_trusted() == Some(true);
        let [x, y] =
            [("deltaX", "wheelDeltaX"), ("deltaY", "wheelDeltaY")].map(|(name, legacy)| {
                let distance = event.number(name).unwrap_or(0.0);
                let legacy = event.number(legacy).filter(|_| real).unwrap_or(0.0).abs();
                // A real wheel's clicks are whole notches. A trackpad's figure is just three times its pixels.
                let clicks = legacy / LEGACY_NOTCH;
                let clicked =
                    clicks >= 1.0 && clicks == clicks.trunc() && legacy != 3.0 * distance.abs();
                if clicked && distance != 0.0 {
                    clicks.copysign(distance)
                } else {
                    unit.notches(distance)
                }
            });
        if [x, y] != [0.0; 2] && sink.push(Event::wheel(event.time(), x, y)) {
            event.prevent();
        }
    }
}
