//! The browser sources, each with a feed that consumers join and leave.

use js_sys::{Array, Function};
use keytick::Event;
use keytick_web::*;

use crate::codes;
use crate::feed::{Feed, Port};
use crate::js::{call, numbers, texts};
use crate::prelude::*;

pub(crate) enum Source {
    Keyboard(#[expect(dead_code, reason = "it detaches on drop")] KeyboardSource),
    /// One that the game made has a lock source of its own, for `Mouse.Look`.
    Pointer(PointerSource, Option<LockSource>),
    Lock(LockSource),
    Gamepads(GamepadSource),
    Closed,
}

/// Any of the built-in sources.
pub struct Provider {
    pub(crate) source: RefCell<Source>,
    feed: Feed,
}

fn target<T: JsCast>(value: JsValue) -> Option<T> {
    (!value.is_null_or_undefined()).then(|| value.unchecked_into())
}

/// `prevent` is a list of codes, `"all"`, or anything else for the keys that are used.
#[wasm_bindgen]
pub fn new_keyboard(on: JsValue, surface: JsValue, by_meaning: bool, prevent: JsValue) -> Id {
    let prevent = match prevent.dyn_ref::<Array>() {
        Some(codes) => Prevent::Listed(texts(codes)),
        None if prevent.is_string() => Prevent::All,
        None => Prevent::Used,
    };
    let by_meaning = by_meaning.then_some(codes::by_meaning as _);
    let options =
        KeyboardOptions { target: target(on), surface: target(surface), prevent, by_meaning };
    Provider::add(|feed| Source::Keyboard(KeyboardSource::attach(options, feed)))
}

/// `moved` gets the event, over, the point in the viewport and, if known, that on the bitmap. With
/// no `moved`, the pointer is a sampler's own.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "numbers and flags cross to wasm most cheaply")]
pub fn new_pointer(
    surface: JsValue,
    window: JsValue,
    touch_target: JsValue,
    buttons: &Array,
    prevent_menu: Option<bool>,
    touch_clicks: bool,
    filter_spikes: bool,
    moved: Option<Function>,
) -> Id {
    let on_move = moved.map(|moved| {
        Rc::new(move |PointerReport { event, viewport: [left, top], bitmap, over }| {
            let [x, y] = [0, 1].map(|at| bitmap.map(|point| point[at]).into());
            call(&moved, &[event.into(), over.into(), left.into(), top.into(), x, y]);
        }) as _
    });
    let options = PointerOptions {
        window: target(window),
        touch_target: target(touch_target),
        ticked: on_move.is_none(),
        buttons: Some(numbers(buttons).map(|button| button as u8).collect_vec()),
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
    Provider::add(|feed| {
        let watch = LockOptions { watch_only: true, ..LockOptions::default() };
        let lock = (!options.ticked).then(|| LockSource::attach(surface, watch, feed.clone()));
        Source::Pointer(PointerSource::attach(surface, options, feed), lock)
    })
}

/// `report` gets `"change"`, locked and raw; `"error"` and the error; or `"move"`, x and y.
#[wasm_bindgen]
pub fn new_lock(
    on: JsValue,
    document: JsValue,
    filter_spikes: bool,
    with_motion: bool,
    watch_only: bool,
    report: Function,
) -> Id {
    let on_report = Rc::new(move |what| match what {
        LockReport::Changed { locked, raw } => {
            call(&report, &["change".into(), locked.into(), raw.into()]);
        }
        LockReport::Refused(error) => call(&report, &["error".into(), error]),
        LockReport::Moved([x, y]) => call(&report, &["move".into(), x.into(), y.into()]),
    });
    let options = LockOptions {
        document: target(document),
        filter_spikes,
        ignore_motion: !with_motion,
        watch_only,
        on_report: Some(on_report),
    };
    Provider::add(|feed| Source::Lock(LockSource::attach(on.unchecked_ref(), options, feed)))
}

/// `failed` gets the error, once, if pads cannot be read. `woken` hears that a pad has come.
#[wasm_bindgen]
pub fn new_gamepads(
    window: JsValue,
    navigator: JsValue,
    raw_triggers: Option<Array>,
    button_threshold: Option<f64>,
    failed: Function,
    woken: Function,
) -> Id {
    let options = GamepadOptions {
        window: target(window),
        navigator: target(navigator),
        raw_triggers: raw_triggers.map(|axes| numbers(&axes).map(|axis| axis as u32).collect_vec()),
        on_error: Some(Rc::new(move |error| call(&failed, &[error]))),
    };
    Provider::add(|feed| {
        let pads = GamepadSource::attach(options, feed);
        pads.set_button_threshold(button_threshold);
        pads.set_on_wake(Rc::new(move || call(&woken, &[])));
        Source::Gamepads(pads)
    })
}

/// Feeds `port`, starting with the state of the pointer, its lock and the pads, until the link is freed.
#[wasm_bindgen]
pub fn connect(provider: Id, port: Id, by_meaning: bool) -> Id {
    let port = objects::get::<Port>(port).borrow().clone();
    let provider = Provider::of(provider);
    let link = provider.feed.connect(&port, by_meaning);
    provider.with(|source| {
        match source {
            Source::Pointer(pointer, _) => pointer.announce(),
            Source::Gamepads(pads) => pads.announce(&mut *port.0.borrow_mut()),
            _ => {}
        }
        if let Source::Lock(lock) | Source::Pointer(_, Some(lock)) = source
            && lock.is_locked()
        {
            port.0.borrow_mut().push(Event::lock(now(), true));
        }
    });
    objects::add(link)
}

/// Reads the pads, and tells whether there are any.
#[wasm_bindgen]
pub fn poll_gamepads(provider: Id, millis: f64) -> bool {
    Provider::of(provider).with(|source| {
        let Source::Gamepads(pads) = source else { return false };
        pads.poll(time(millis));
        !pads.is_idle()
    })
}

/// Asks for the pointer lock, or gives it up.
#[wasm_bindgen]
pub fn set_locked(provider: Id, locked: bool) {
    let provider = Provider::of(provider);
    provider.with(|source| match source {
        Source::Lock(lock) if locked => _ = lock.request(),
        Source::Lock(lock) => lock.release(),
        _ => {}
    });
}

/// Gives this lock up if the game is listening for a control.
#[wasm_bindgen]
pub fn poll_lock(provider: Id) {
    Provider::of(provider).with(|source| {
        if let Source::Lock(lock) = source {
            lock.poll();
        }
    });
}

/// Whether this lock is held.
#[wasm_bindgen]
pub fn is_locked(provider: Id) -> bool {
    let provider = Provider::of(provider);
    matches!(&*provider.source.borrow(), Source::Lock(lock) if lock.is_locked())
}

/// Has a click of this pointer ask for `lock`, or no longer if that is closed.
#[wasm_bindgen]
pub fn lock_on_click(provider: Id, lock: Id) {
    let lock = Provider::of(lock);
    let provider = Provider::of(provider);
    let lock =
        if let Source::Lock(lock) = &*lock.source.borrow() { Some(lock.clone()) } else { None };
    provider.with(|source| {
        if let Source::Pointer(pointer, _) = source {
            pointer.set_lock_on_click(lock);
        }
    });
}

/// Removes the listeners, and cancels what was held.
#[wasm_bindgen]
pub fn close_provider(provider: Id) {
    let provider = Provider::of(provider);
    as_one_event(|| drop(provider.source.replace(Source::Closed)));
}

impl Provider {
    fn add(attach: impl FnOnce(Feed) -> Source) -> Id {
        let feed = Feed::default();
        objects::add(Rc::new(Provider { source: RefCell::new(attach(feed.clone())), feed }))
    }

    /// One that was disposed of has the id 0, and does nothing.
    pub(crate) fn of(id: Id) -> Rc<Provider> {
        match id {
            0 => Rc::new(Provider { source: RefCell::new(Source::Closed), feed: Feed::default() }),
            _ => objects::get::<Rc<Provider>>(id).borrow().clone(),
        }
    }

    fn with<T>(&self, work: impl FnOnce(&Source) -> T) -> T {
        as_one_event(|| work(&self.source.borrow()))
    }
}

/// The [`layout::Point`] on `surface`'s bitmap of a point of the viewport.
#[wasm_bindgen]
pub fn project_point(x: f64, y: f64, surface: JsValue) -> Address {
    let [x, y] = project([x, y], surface.unchecked_ref());
    share(layout::Point { x, y })
}
