//! Rumble, which Chromium and Safari have. <https://w3c.github.io/gamepad/#gamepadhapticactuator-interface>

use keytick::{Device, Motors, Rumble};
use wasm_bindgen::JsValue;

use crate::GamepadSource;
use crate::dom::Dom;

impl Motors for &GamepadSource {
    fn rumble(&mut self, pad: Device, rumble: Rumble) {
        GamepadSource::rumble(self, pad, rumble);
    }
}

impl GamepadSource {
    /// Starts a burst on a pad. One that is gone or has no motors does nothing.
    pub fn rumble(&self, pad: Device, rumble: Rumble) {
        let gamepad = self.pads().into_iter().find(|info| info.device == pad);
        let motors = gamepad.and_then(|info| Dom::of(info.gamepad)?.object("vibrationActuator"));
        let effect = Dom::record(&[
            ("duration", (f64::from(rumble.seconds()) * 1e3).round().into()),
            ("strongMagnitude", rumble.strong().into()),
            ("weakMagnitude", rumble.weak().into()),
        ]);
        let played =
            motors.and_then(|it| it.call("playEffect", &[&"dual-rumble".into(), &effect]).ok());
        // The promise is rejected on a hidden page, or for a pad that lacks this effect.
        if let (Some(promise), Some(ignore)) =
            (played.and_then(Dom::of), Dom::global("Boolean").map(JsValue::from))
        {
            _ = promise.call("catch", &[&ignore]);
        }
    }
}
