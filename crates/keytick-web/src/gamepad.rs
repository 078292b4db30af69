//! The gamepad source.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use keytick::source::{Host, PadDescription, PadMappings, PadOrder, PadReader};
use keytick::{Device, Level, Motors, PadLayout, Rumble, Sink, Time};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::EventTarget;

use crate::dom::{Dom, now, os, text};
use crate::later::after_event;
use crate::listen::{Attached, Source};
use crate::rumble::play;
use crate::script::{count_pads, list_pads, listen_to_pads, read_pad};
use crate::signal::{Kind, Signal};

/// How a [`GamepadSource`] reads pads.
#[derive(Clone, Default)]
pub struct GamepadOptions {
    /// Where focus and disconnections are heard: the window by default.
    pub window: Option<EventTarget>,
    /// What has `getGamepads()`: the navigator by default.
    pub navigator: Option<JsValue>,
    /// The raw axes that are triggers and rest at -1. They will read 0 to 1. By default they are
    /// found by how they rest and move.
    pub raw_triggers: Option<Vec<u32>>,
    /// Hears, once, that pads cannot be read here, with the browser's error.
    pub on_error: Option<Rc<dyn Fn(JsValue)>>,
}

/// A pad that is connected.
#[derive(Clone, Debug)]
pub struct PadInfo {
    /// The device that its events carry. Its number is the browser's `index`.
    pub device: Device,
    /// The browser's `id`, which names the model.
    pub id: JsValue,
    /// Whether the browser knows its layout. If not, it reports raw buttons and axes too.
    pub standard: bool,
    /// How its layout is known.
    pub layout: PadLayout,
    /// The browser's `Gamepad`, as of the last poll.
    pub gamepad: JsValue,
}

/// Reports every pad. Browsers have no events for pads, so [`poll`](Self::poll) before each tick.
pub struct GamepadSource(Attached<Pads>);

impl GamepadSource {
    /// Starts to feed `sink`.
    pub fn attach(options: GamepadOptions, sink: impl Sink + 'static) -> GamepadSource {
        let window = options.window.clone();
        let pads = Pads {
            sink: Box::new(sink),
            options,
            mappings: PadMappings::default(),
            button_threshold: None,
            pads: Vec::new(),
            focused: true,
            unread: true,
            on_wake: None,
        };
        GamepadSource(Attached::new(pads, &|tell| listen_to_pads(window.as_ref(), tell)))
    }

    /// Reads every pad, and reports what has changed.
    pub fn poll(&self, now: Time) {
        self.0.with(|pads| pads.poll(now));
    }

    /// Whether there is no pad, and the browser has announced none since the last poll. Skipping a
    /// poll then spares the list that the browser allocates for it.
    pub fn is_idle(&self) -> bool {
        let pads = self.0.state.borrow();
        pads.pads.is_empty() && !pads.unread
    }

    /// Has `wake` called whenever the browser announces a pad, which ends [`is_idle`](Self::is_idle).
    #[doc(hidden)]
    pub fn set_on_wake(&self, wake: Rc<dyn Fn()>) {
        self.0.state.borrow_mut().on_wake = Some(wake);
    }

    /// The pads that the last poll found.
    pub fn pads(&self) -> Vec<PadInfo> {
        self.0.state.borrow().pads.iter().map(|pad| pad.info.clone()).collect()
    }

    /// Sends `sink`, which has just joined, the pads and where they are. It presses nothing.
    pub fn announce(&self, sink: &mut dyn Sink) {
        for pad in &self.0.state.borrow().pads {
            pad.reader.announce(now(), sink);
        }
    }

    /// Works on a connected pad's layout or calibration.
    pub fn with_pad<T>(&self, device: Device, work: impl FnOnce(&mut PadReader) -> T) -> Option<T> {
        let pads = &mut self.0.state.borrow_mut().pads;
        pads.iter_mut().find(|pad| pad.info.device == device).map(|pad| work(&mut pad.reader))
    }

    /// Supplies mappings for the pads that the browser does not know, in place of any supplied before.
    pub fn set_mappings(&self, mappings: PadMappings) {
        let pads = &mut *self.0.state.borrow_mut();
        pads.pads.iter_mut().for_each(|pad| pad.reader.set_mappings(&mappings));
        pads.mappings = mappings;
    }

    /// Makes a button count as down just while the browser calls it pressed or its value has
    /// reached `threshold`. Its level is bent to that side of the usual thresholds.
    #[doc(hidden)]
    pub fn set_button_threshold(&self, threshold: Option<f64>) {
        let pads = &mut *self.0.state.borrow_mut();
        pads.pads.iter_mut().for_each(|pad| pad.buttons = UNREAD);
        pads.button_threshold = threshold;
    }

    /// Starts a burst on a pad. One that is gone or has no motors does nothing.
    pub fn rumble(&self, device: Device, rumble: Rumble) {
        for pad in self.0.state.borrow_mut().pads.iter_mut().filter(|it| it.info.device == device) {
            play(&pad.info.gamepad, pad.reader.start_rumble(rumble));
        }
    }
}

impl Motors for &GamepadSource {
    fn rumble(&mut self, pad: Device, rumble: Rumble) {
        GamepadSource::rumble(self, pad, rumble);
    }
}

struct Pads {
    sink: Box<dyn Sink>,
    options: GamepadOptions,
    mappings: PadMappings,
    button_threshold: Option<f64>,
    pads: Vec<Pad>,
    focused: bool,
    /// Whether there may be a pad that no poll has found.
    unread: bool,
    on_wake: Option<Rc<dyn Fn()>>,
}

struct Pad {
    info: PadInfo,
    reader: PadReader,
    /// The `value` and `pressed` that each button's level was last worked out from.
    buttons: [[f64; 2]; 64],
    seen: bool,
}

/// No reading equals this.
const UNREAD: [[f64; 2]; 64] = [[f64::NAN; 2]; 64];

impl Pads {
    fn poll(&mut self, now: Time) {
        self.unread = false;
        // A permissions policy makes getGamepads throw, and an insecure page may lack it.
        // https://github.com/defold/defold/issues/8479
        match list_pads(self.options.navigator.as_ref().unwrap_or(&JsValue::UNDEFINED)) {
            Ok(list) => self.read_all(&list, now),
            Err(error) => {
                if let Some(on_error) = self.options.on_error.take() {
                    after_event(move || on_error(error));
                }
            }
        }
        self.disconnect(now, &|pad| !pad.seen);
        self.pads.iter_mut().for_each(|pad| pad.seen = false);
    }

    // The list has holes, such as [null, pad], and is empty until a pad is first used.
    // https://w3c.github.io/gamepad/#dom-navigator-getgamepads
    fn read_all(&mut self, list: &Dom, now: Time) {
        let mut reading = Reading([0.0; _]);
        for place in 0..count_pads(list).unwrap_or(0) {
            let gamepad = list.at(place);
            if read_pad(&gamepad, place, &mut reading.0).is_ok_and(|is_pad| is_pad)
                && let Some(device) = reading.device()
            {
                self.read(device, gamepad.unchecked_into(), &reading, now);
            }
        }
    }

    fn read(&mut self, device: Device, gamepad: Dom, reading: &Reading, now: Time) {
        let known = self.pads.iter().position(|pad| pad.info.device == device);
        let at = known.filter(|&at| self.pads[at].info.id == gamepad.id()).unwrap_or_else(|| {
            self.disconnect(now, &|pad| pad.info.device == device);
            self.connect(device, &gamepad, reading)
        });
        let pad = &mut self.pads[at];
        for (index, &[value, pressed]) in reading.buttons().iter().enumerate() {
            let last = &mut pad.buttons[index];
            if last[0] != value || last[1] != pressed {
                *last = [value, pressed];
                pad.reader.set_button(index, level(value, pressed != 0.0, self.button_threshold));
            }
        }
        for (index, &value) in reading.axes().iter().enumerate() {
            pad.reader.set_axis(index, value);
        }
        pad.reader.flush(now, &mut self.sink);
        (pad.info.gamepad, pad.info.layout, pad.seen) = (gamepad.into(), pad.reader.layout(), true);
        pad.info.standard = pad.info.layout == PadLayout::Standard;
        pad.stop_rumble_if_lost();
    }

    fn connect(&mut self, device: Device, gamepad: &Dom, reading: &Reading) -> usize {
        let (buttons, axes) = (reading.buttons().len(), reading.axes().len());
        let id = gamepad.id();
        let mut description = PadDescription::new(&text(&id), buttons, axes, os(), Host::Browser);
        // With `mapping` empty the order of buttons is the device's own.
        // https://github.com/kniEngine/kni/issues/1759
        if gamepad.get("mapping").as_string().is_none_or(|name| name == "standard") {
            description.order = PadOrder::Standard;
            // A stand-in for the browser may lengthen its lists later.
            description.buttons |= (1 << 17) - 1;
            description.axes |= 0b1111;
        }
        let add = |set: u16, &axis: &u32| set | 1u16.unbounded_shl(axis);
        description.raw_triggers =
            self.options.raw_triggers.as_ref().map(|it| it.iter().fold(0, add));
        let mut reader = PadReader::new(device, description, &self.mappings);
        reader.set_focused(self.focused);
        let (layout, gamepad) = (PadLayout::Standard, gamepad.into());
        let info = PadInfo { device, id, standard: true, layout, gamepad };
        self.pads.push(Pad { info, reader, buttons: UNREAD, seen: true });
        self.pads.len() - 1
    }

    fn disconnect(&mut self, now: Time, gone: &dyn Fn(&Pad) -> bool) {
        while let Some(at) = self.pads.iter().position(gone) {
            let mut pad = self.pads.remove(at);
            pad.set_focused(false);
            pad.reader.disconnect(now, &mut self.sink);
        }
    }
}

impl Pad {
    fn set_focused(&mut self, focused: bool) {
        self.reader.set_focused(focused);
        self.stop_rumble_if_lost();
    }

    fn stop_rumble_if_lost(&mut self) {
        if self.reader.take_rumble_stop() {
            play(&self.info.gamepad, Rumble::STOP);
        }
    }
}

impl Source for Pads {
    fn hear(&mut self, signal: &Signal) -> bool {
        match signal.kind {
            Kind::PAD_CAME => {
                self.unread = true;
                self.on_wake.iter().for_each(|wake| wake());
            }
            // Between two polls a pad may leave, and one of the same model take its index.
            // https://w3c.github.io/gamepad/#dom-gamepad-index
            Kind::PAD_LEFT => {
                let device = Device::pad(signal.values[0] as usize);
                self.disconnect(signal.time, &|pad| Some(pad.info.device) == device);
            }
            _ => {
                self.focused = signal.kind == Kind::FOCUS;
                self.pads.iter_mut().for_each(|pad| pad.set_focused(self.focused));
                self.sink.push(signal.focus_event());
            }
        }
        false
    }

    fn detach(&mut self) {
        self.disconnect(now(), &|_| true);
    }
}

/// What `readPad` in `js/pads.js` writes: the pad's index, how many buttons and axes it has, 16 axes,
/// and the `value` and `pressed` of 64 buttons.
struct Reading([f64; 3 + 16 + 2 * 64]);

impl Reading {
    fn device(&self) -> Option<Device> {
        Device::pad(self.0[0] as usize)
    }

    fn axes(&self) -> &[f64] {
        &self.0[3..][..self.0[2] as usize]
    }

    fn buttons(&self) -> &[[f64; 2]] {
        &self.0[19..].as_chunks().0[..self.0[1] as usize]
    }
}

/// A button's level. Some digital ones leave `value` at 0 and set only `pressed`.
fn level(value: f64, is_pressed: bool, threshold: Option<f64>) -> f64 {
    match threshold {
        _ if value <= 0.0 => f64::from(u8::from(is_pressed)),
        None => value,
        Some(threshold) if value >= threshold || is_pressed => value.max(Level::PRESS.get().into()),
        Some(_) => value.min(f64::from(Level::RELEASE.get()) - 0.001),
    }
}
