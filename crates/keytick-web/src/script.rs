//! The functions of the `js` folder.

use alloc::string::String;

use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::dom::Dom;

/// What a listener calls with the parts of a [`Signal`](crate::signal::Signal).
pub(crate) type Tell = Closure<dyn Fn(u32, u32, f64, f64, f64, f64, f64, f64) -> bool>;

#[wasm_bindgen]
extern "C" {
    /// The listeners of one source.
    #[derive(Clone)]
    pub(crate) type Scope;

    #[wasm_bindgen(method)]
    pub(crate) fn stop(this: &Scope);

    /// Of the keyboard's: whether the event at hand is aimed at text entry.
    #[wasm_bindgen(method, js_name = isTyping)]
    pub(crate) fn is_typing(this: &Scope) -> bool;

    /// Of the lock's, as are the rest.
    #[wasm_bindgen(method, js_name = isHeld)]
    pub(crate) fn is_held(this: &Scope) -> bool;
    #[wasm_bindgen(method)]
    pub(crate) fn request(this: &Scope) -> bool;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn release(this: &Scope, is_leaving: bool) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn error(this: &Scope) -> JsValue;
}

impl Scope {
    /// What a source has until its listeners are in place.
    pub(crate) fn none() -> Scope {
        JsValue::UNDEFINED.unchecked_into()
    }
}

#[wasm_bindgen(module = "/js/listen.js")]
extern "C" {
    #[wasm_bindgen(js_name = currentEvent)]
    pub(crate) fn current_event() -> Dom;
    #[wasm_bindgen(js_name = holdEvents)]
    pub(crate) fn hold_events(wait: bool);
}

#[wasm_bindgen(module = "/js/keys.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenToKeys)]
    pub(crate) fn listen_to_keys(
        target: Option<&EventTarget>,
        surface: Option<&EventTarget>,
        by_meaning: bool,
        tell: &Tell,
    ) -> Scope;
    #[wasm_bindgen(js_name = deniedModifiers)]
    pub(crate) fn denied_modifiers() -> u32;
    #[wasm_bindgen(js_name = wordAt)]
    pub(crate) fn word_at(place: usize) -> String;
}

#[wasm_bindgen(module = "/js/pointer.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenToPointer)]
    pub(crate) fn listen_to_pointer(
        surface: &EventTarget,
        window: Option<&EventTarget>,
        touch_area: Option<&EventTarget>,
        ticked: bool,
        tell: &Tell,
    ) -> Scope;
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub(crate) fn is_touch_screen(surface: &EventTarget) -> bool;
}

#[wasm_bindgen(module = "/js/measure.js")]
extern "C" {
    /// A stand-in for an element may throw, which must not pass through Rust.
    #[wasm_bindgen(catch)]
    pub(crate) fn measure(target: &EventTarget, out: &mut [f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = safeArea)]
    pub(crate) fn safe_area(target: &EventTarget, out: &mut [f64]) -> Result<(), JsValue>;
}

#[wasm_bindgen(module = "/js/lock.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenToLock)]
    pub(crate) fn listen_to_lock(
        target: &EventTarget,
        document: Option<&EventTarget>,
        with_motion: bool,
        watch_only: bool,
        tell: &Tell,
    ) -> Scope;
}

#[wasm_bindgen(module = "/js/pads.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenToPads)]
    pub(crate) fn listen_to_pads(window: Option<&EventTarget>, tell: &Tell) -> Scope;
    #[wasm_bindgen(catch, js_name = listPads)]
    pub(crate) fn list_pads(navigator: &JsValue) -> Result<Dom, JsValue>;
    #[wasm_bindgen(catch, js_name = countPads)]
    pub(crate) fn count_pads(list: &Dom) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch, js_name = readPad)]
    pub(crate) fn read_pad(pad: &JsValue, place: u32, out: &mut [f64]) -> Result<bool, JsValue>;
}

// The files above import these. wasm-bindgen writes a file out only if something in it is declared.
#[wasm_bindgen(module = "/js/elements.js")]
extern "C" {
    fn pathOf();
}
#[wasm_bindgen(module = "/js/key-owner.js")]
extern "C" {
    fn addSurface();
}
#[wasm_bindgen(module = "/js/page.js")]
extern "C" {
    fn followFocus();
}
#[wasm_bindgen(module = "/js/pointer-owner.js")]
extern "C" {
    fn isForGame();
}
#[wasm_bindgen(module = "/js/signals.js")]
extern "C" {
    #[wasm_bindgen(thread_local_v2)]
    static FOCUS: JsValue;
}
