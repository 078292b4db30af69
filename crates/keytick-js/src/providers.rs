//! The browser sources, each with a feed that consumers join and leave.
//!
//! JavaScript never frees one, since a handler may dispose of a provider during that provider's own
//! call. `close` empties it, and the collector frees the rest.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Function};
use keytick_web::*;
use wasm_bindgen::prelude::*;

use crate::codes;
use crate::feed::{Feed, Link, Port};
use crate::js::{call, list, numbers, texts, time};

pub(crate) enum Source {
    Keyboard(#[expect(dead_code, reason = "it detaches on drop")] KeyboardSource),
    Pointer(PointerSource),
    Lock(LockSource),
    Gamepads(GamepadSource),
    Closed,
}

/// Any of the built-in sources.
#[wasm_bindgen]
pub struct Provider {
    pub(crate) source: RefCell<Source>,
    feed: Feed,
}

fn target<T: JsCast>(value: JsValue) -> Option<T> {
    (!value.is_null_or_undefined()).then(|| value.unchecked_into())
}

#[wasm_bindgen]
impl Provider {
    /// `prevent` is a list of codes, `"all"`, or anything else for the keys that are used.
    pub fn keyboard(on: JsValue, by_meaning: bool, prevent: JsValue) -> Provider {
        let prevent = match prevent.dyn_ref::<Array>() {
            Some(codes) => Prevent::Listed(texts(codes)),
            None if prevent.is_string() => Prevent::All,
            None => Prevent::Used,
        };
        let by_meaning = by_meaning.then_some(codes::by_meaning as _);
        let options = KeyboardOptions { target: target(on), prevent, by_meaning };
        Provider::new(|feed| Source::Keyboard(KeyboardSource::attach(options, feed)))
    }

    /// `moved` gets the event, over, the point in the viewport and, if known, that on the bitmap.
    pub fn pointer(
        surface: JsValue,
        window: JsValue,
        buttons: &Array,
        prevent_menu: Option<bool>,
        touch_clicks: bool,
        filter_spikes: bool,
        moved: Option<Function>,
    ) -> Provider {
        let on_move = moved.map(|moved| {
            Rc::new(move |PointerReport { event, viewport: [left, top], bitmap, over }| {
                let [x, y] = [0, 1].map(|at| bitmap.map(|point| point[at]).into());
                call(&moved, &[event.into(), over.into(), left.into(), top.into(), x, y]);
            }) as _
        });
        let options = PointerOptions {
            window: target(window),
            buttons: Some(numbers(buttons).map(|button| button as u8).collect()),
            context_menu: match prevent_menu {
                Some(true) => ContextMenu::Prevent,
                Some(false) => ContextMenu::Allow,
                None => ContextMenu::PreventIfUsed,
            },
            touch_clicks,
            filter_spikes,
            on_move,
        };
        let surface = surface.unchecked_ref();
        Provider::new(|feed| Source::Pointer(PointerSource::attach(surface, options, feed)))
    }

    /// `report` gets `"change"`, locked and raw; `"error"` and the error; or `"move"`, x and y.
    pub fn lock(on: JsValue, document: JsValue, filter_spikes: bool, report: Function) -> Provider {
        let on_report = Rc::new(move |what| match what {
            LockReport::Changed { locked, raw } => {
                call(&report, &["change".into(), locked.into(), raw.into()]);
            }
            LockReport::Refused(error) => call(&report, &["error".into(), error]),
            LockReport::Moved([x, y]) => call(&report, &["move".into(), x.into(), y.into()]),
        });
        let options =
            LockOptions { document: target(document), filter_spikes, on_report: Some(on_report) };
        Provider::new(|feed| Source::Lock(LockSource::attach(on.unchecked_ref(), options, feed)))
    }

    /// `failed` gets the error, once, if pads cannot be read.
    pub fn gamepads(
        window: JsValue,
        navigator: JsValue,
        raw_triggers: Option<Array>,
        failed: Function,
    ) -> Provider {
        let options = GamepadOptions {
            window: target(window),
            navigator: target(navigator),
            raw_triggers: raw_triggers.map(|axes| numbers(&axes).map(|axis| axis as u32).collect()),
            on_error: Some(Rc::new(move |error| call(&failed, &[error]))),
        };
        Provider::new(|feed| Source::Gamepads(GamepadSource::attach(options, feed)))
    }

    /// Feeds `port`, starting with where the pointer and the pads are.
    pub fn connect(&self, port: &Port, by_meaning: bool) -> Link {
        let link = self.feed.connect(port, by_meaning);
        self.with(|source| match source {
            Source::Pointer(pointer) => pointer.announce(),
            Source::Gamepads(pads) => pads.announce(&mut *port.0.borrow_mut()),
            _ => {}
        });
        link
    }

    /// Reads the pads.
    pub fn poll(&self, millis: f64) {
        self.with(|source| {
            if let Source::Gamepads(pads) = source {
                pads.poll(time(millis));
            }
        });
    }

    /// Whether a poll would find nothing.
    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        !matches!(&*self.source.borrow(), Source::Gamepads(pads) if !pads.is_idle())
    }

    /// The index, id and `standard` of each pad.
    pub fn pads(&self) -> Array {
        let Source::Gamepads(source) = &*self.source.borrow() else { return Array::new() };
        let row =
            |pad: PadInfo| list(&[pad.device.pad_number().into(), pad.id, pad.standard.into()]);
        source.pads().into_iter().map(row).collect()
    }

    /// Asks for the pointer lock, or gives it up.
    #[wasm_bindgen(js_name = setLocked)]
    pub fn set_locked(&self, locked: bool) {
        self.with(|source| match source {
            Source::Lock(lock) if locked => _ = lock.request(),
            Source::Lock(lock) => lock.release(),
            _ => {}
        });
    }

    /// Whether this lock is held.
    #[wasm_bindgen(js_name = isLocked)]
    pub fn is_locked(&self) -> bool {
        matches!(&*self.source.borrow(), Source::Lock(lock) if lock.is_locked())
    }

    /// Has a click of this pointer ask for `lock`, or no longer if that is closed.
    #[wasm_bindgen(js_name = lockOnClick)]
    pub fn lock_on_click(&self, lock: &Provider) {
        let lock =
            if let Source::Lock(lock) = &*lock.source.borrow() { Some(lock.clone()) } else { None };
        self.with(|source| {
            if let Source::Pointer(pointer) = source {
                pointer.set_lock_on_click(lock);
            }
        });
    }

    /// Removes the listeners, and cancels what was held.
    pub fn close(&self) {
        as_one_event(|| drop(self.source.replace(Source::Closed)));
    }
}

impl Provider {
    fn new(attach: impl FnOnce(Feed) -> Source) -> Provider {
        let feed = Feed::default();
        Provider { source: RefCell::new(attach(feed.clone())), feed }
    }

    fn with<T>(&self, work: impl FnOnce(&Source) -> T) -> T {
        as_one_event(|| work(&self.source.borrow()))
    }
}

/// A point of the viewport, on `surface`'s bitmap.
#[wasm_bindgen(js_name = project)]
pub fn project_point(x: f64, y: f64, surface: JsValue) -> Array {
    list(&project([x, y], surface.unchecked_ref()).map(JsValue::from))
}
