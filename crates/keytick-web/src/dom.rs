//! The browser as the sources see it.
//!
//! web-sys takes every object to be whole, but autofill, extensions and users' tests send events
//! and targets with only a few fields. Here a missing number is NaN, a missing flag is false and a
//! missing method is an error to ignore, so that nothing throws through Rust.

use js_sys::Function;
use keytick::Time;
use keytick::source::Os;
use wasm_bindgen::prelude::*;

/// Declares `Dom`'s properties, each as `rust_name jsName: Type`.
macro_rules! properties {
    ($($name:ident $js:ident: $kind:ty,)*) => {
        #[wasm_bindgen]
        extern "C" {
            $(#[wasm_bindgen(method, getter, js_name = $js)]
            pub(crate) fn $name(this: &Dom) -> $kind;)*
        }
    };
}

#[wasm_bindgen]
extern "C" {
    /// Any object of the page. It is never null or undefined.
    #[derive(Clone, PartialEq)]
    pub(crate) type Dom;

    #[wasm_bindgen(method, catch, js_name = addEventListener)]
    pub(crate) fn listen(this: &Dom, name: &str, to: &JsValue, how: &Dom) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = removeEventListener)]
    pub(crate) fn unlisten(this: &Dom, name: &str, to: &JsValue, how: &Dom) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = preventDefault)]
    fn prevent_default(this: &Dom) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = composedPath)]
    fn composed_path(this: &Dom) -> Result<Option<Dom>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = getGamepads)]
    pub(crate) fn get_gamepads(this: &Dom) -> Result<Option<Dom>, JsValue>;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn at(this: &Dom, index: u32) -> JsValue;
    #[wasm_bindgen(method, indexing_getter)]
    fn property(this: &Dom, name: &str) -> JsValue;
    #[wasm_bindgen(method, indexing_setter, catch)]
    fn set_property(this: &Dom, name: &str, value: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    static GLOBAL: Dom;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
    #[wasm_bindgen(js_name = parseFloat)]
    pub(crate) fn parse_float(text: &JsValue) -> f64;
}

// Those that busy events read have an import each, which spares passing their names. The glue
// judges an `Option<bool>` by truthiness, in one call; a bare `bool` or `f64` would throw on a symbol.
properties! {
    time_stamp timeStamp: JsValue,
    is_trusted isTrusted: Option<bool>,
    target target: Option<Dom>,
    code code: JsValue,
    key key: JsValue,
    key_code keyCode: JsValue,
    repeat repeat: Option<bool>,
    is_composing isComposing: Option<bool>,
    ctrl_key ctrlKey: Option<bool>,
    meta_key metaKey: Option<bool>,
    alt_key altKey: Option<bool>,
    shift_key shiftKey: Option<bool>,
    tag_name tagName: JsValue,
    is_content_editable isContentEditable: Option<bool>,
    pointer_id pointerId: JsValue,
    pointer_type pointerType: JsValue,
    button button: JsValue,
    buttons buttons: JsValue,
    client_x clientX: JsValue,
    client_y clientY: JsValue,
    movement_x movementX: JsValue,
    movement_y movementY: JsValue,
    length length: JsValue,
    id id: JsValue,
    index index: JsValue,
    connected connected: JsValue,
    axes axes: JsValue,
    value value: JsValue,
    pressed pressed: JsValue,
}

impl Dom {
    /// `value`, unless it is null, undefined or a primitive.
    pub(crate) fn of(value: JsValue) -> Option<Dom> {
        (value.is_object() || value.is_function()).then(|| value.unchecked_into())
    }

    /// An option's target.
    pub(crate) fn from_target(target: &web_sys::EventTarget) -> Dom {
        target.clone().unchecked_into()
    }

    /// A property of the global object.
    pub(crate) fn global(name: &str) -> Option<Dom> {
        GLOBAL.with(|global| global.object(name))
    }

    /// A plain object with these properties.
    pub(crate) fn record(properties: &[(&str, JsValue)]) -> Dom {
        let record: Dom = js_sys::Object::new().unchecked_into();
        for (name, value) in properties {
            record.set(name, value);
        }
        record
    }

    pub(crate) fn get(&self, name: &str) -> JsValue {
        self.property(name)
    }

    pub(crate) fn set(&self, name: &str, value: &JsValue) {
        _ = self.set_property(name, value);
    }

    pub(crate) fn object(&self, name: &str) -> Option<Dom> {
        Dom::of(self.get(name))
    }

    pub(crate) fn number(&self, name: &str) -> Option<f64> {
        finite(&self.get(name))
    }

    pub(crate) fn text(&self, name: &str) -> String {
        text(&self.get(name))
    }

    /// Calls a method. One that is missing gives `Ok(undefined)`.
    pub(crate) fn call(&self, method: &str, arguments: &[&JsValue]) -> Result<JsValue, JsValue> {
        let Ok(method) = self.get(method).dyn_into::<Function>() else {
            return Ok(JsValue::UNDEFINED);
        };
        method.apply(self, &arguments.iter().collect())
    }

    /// The window that this element, document or window belongs to, or else the global one.
    pub(crate) fn window(&self) -> Option<Dom> {
        let document = self.object("ownerDocument").unwrap_or_else(|| self.clone());
        let own = document.object("defaultView").or_else(|| self.object("window"));
        own.or_else(|| Dom::global("window"))
    }

    pub(crate) fn prevent(&self) {
        _ = self.prevent_default();
    }

    /// The element that an event is really aimed at.
    pub(crate) fn origin(&self) -> Option<Dom> {
        // Outside a shadow root, `target` is the host and not the field that has focus.
        // https://github.com/storybookjs/storybook/issues/23790
        let path = self.composed_path().ok().flatten();
        path.and_then(|path| Dom::of(path.at(0))).or_else(|| self.target())
    }

    /// When an event happened.
    pub(crate) fn time(&self) -> Time {
        // jsdom stamps events with the date, and a bare object has no stamp.
        let stamp = finite(&self.time_stamp()).filter(|&millis| millis > 0.0 && millis < 1e12);
        stamp.map_or_else(now, |millis| Time::from_secs(millis / 1e3))
    }

    /// Whether a modifier or a lock key is on, by an event's account.
    pub(crate) fn has_modifier(&self, name: &str) -> bool {
        self.call("getModifierState", &[&name.into()]).is_ok_and(|state| state.is_truthy())
    }

    /// How far a mouse event moved, unless that is nowhere.
    pub(crate) fn movement(&self) -> Option<[f64; 2]> {
        let delta = [self.movement_x(), self.movement_y()].map(|part| finite(&part).unwrap_or(0.0));
        (delta != [0.0; 2]).then_some(delta)
    }
}

pub(crate) fn finite(value: &JsValue) -> Option<f64> {
    // `as_f64` answers through memory, which is slower than these two calls.
    js_sys::Number::is_finite(value).then(|| value.unchecked_into_f64())
}

pub(crate) fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

/// The time on the clock of events: that of `performance.now()` and `requestAnimationFrame`.
pub fn now() -> Time {
    Time::from_secs(performance_now() / 1e3)
}

/// The system that the browser runs on.
pub(crate) fn os() -> Os {
    let platform = Dom::global("navigator").map(|navigator| navigator.text("platform"));
    match platform.as_deref().unwrap_or_default().as_bytes() {
        [b'W', b'i', b'n', ..] => Os::Windows,
        [b'M', b'a', b'c', ..] | [b'i', b'P', ..] => Os::Mac,
        _ => Os::Other,
    }
}
