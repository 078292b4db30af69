//! The pointer source: mouse, pen, wheel and fingers.

mod defaults;
mod measure;
mod place;
mod state;
mod touch;
mod wheel;

use std::rc::Rc;

use js_sys::{Array, Function, Reflect};
use keytick::Sink;
use keytick::source::{Buttons, SpikeFilter};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::dom::{Dom, now};
use crate::listen::Phase::{Bubble, Capture};
use crate::listen::{Attached, Callback, callback};
use crate::lock::LockSource;
pub use defaults::ContextMenu;
pub use measure::project;
pub use place::PointerReport;
use state::Pointer;

/// How a [`PointerSource`] listens.
#[derive(Clone, Default)]
pub struct PointerOptions {
    /// Where drags and releases off the surface are heard: its window by default.
    pub window: Option<EventTarget>,
    /// The DOM numbers of the buttons to report: all five by default.
    pub buttons: Option<Vec<u8>>,
    /// When the context menu is kept from opening.
    pub context_menu: ContextMenu,
    /// Whether the first finger also moves the pointer and holds the left button.
    pub touch_clicks: bool,
    /// Whether to drop a lone huge move. See [`SpikeFilter`].
    pub filter_spikes: bool,
    /// Hears where the pointer is, at full precision and ahead of the buttons of the same event.
    pub on_move: Option<Rc<dyn Fn(PointerReport)>>,
}

/// Reports the mouse or pen, the wheel and every finger. A press starts only on the surface; a
/// drag is followed off it, and a release counts anywhere.
pub struct PointerSource(Attached<Pointer>);

impl PointerSource {
    /// Starts to feed `sink` from `surface`, which is most often a canvas.
    pub fn attach(
        surface: &EventTarget,
        options: PointerOptions,
        sink: impl Sink + 'static,
    ) -> Self {
        let surface = Dom::from_target(surface);
        let window = options.window.as_ref().map(Dom::from_target).or_else(|| surface.window());
        let no_panning = touch::NoPanning::new(&surface);
        let mut source = Attached::new(Pointer {
            sink: Box::new(sink),
            place: place::Place::new(surface.clone()),
            is_element: no_panning.is_some(),
            buttons: Buttons::new(options.buttons.as_deref().unwrap_or(&[0, 1, 2, 3, 4])),
            holder: None,
            fingers: Default::default(),
            touch_clicks: options.touch_clicks,
            wheel: Default::default(),
            spikes: options.filter_spikes.then(SpikeFilter::default),
            context_menu: options.context_menu,
            lock_on_click: None,
            on_move: options.on_move,
            on_target: Default::default(),
        });
        source.keep(no_panning);
        listen(&mut source, &surface, window.as_ref().unwrap_or(&surface));
        let source = PointerSource(source);
        source.announce();
        source
    }

    /// Has a left click ask for `lock` while the pointer is free. That click presses nothing.
    pub fn set_lock_on_click(&self, lock: Option<LockSource>) {
        drop(self.0.with(|pointer| std::mem::replace(&mut pointer.lock_on_click, lock)));
    }

    /// Sends the surface's measures and the pointer's place again, for a sink that has just joined.
    pub fn announce(&self) {
        self.0.with(|Pointer { place, sink, .. }| {
            place.forget_sent();
            place.project(place.report.over, now(), sink);
        });
    }
}

fn listen(source: &mut Attached<Pointer>, surface: &Dom, window: &Dom) {
    let apart = surface != window;
    let resizes = observe("ResizeObserver", surface, &[], source);
    let sides = Array::of2(&"width".into(), &"height".into()).into();
    let bitmap_changes =
        observe("MutationObserver", surface, &[("attributeFilter", sides)], source);
    source.keep((resizes, bitmap_changes));

    let (surface, window) = (Some(surface), Some(window));
    source.on(surface, "pointerdown", Bubble, Pointer::down);
    source.on(surface, "pointermove", Capture, |pointer, event| {
        pointer.on_target.note(event);
        pointer.moved(event, true);
    });
    source.on(surface, "pointerenter", Bubble, |pointer, event| pointer.crossed(event, true));
    source.on(surface, "pointerleave", Bubble, |pointer, event| pointer.crossed(event, false));
    source.on(surface, "wheel", Bubble, |pointer, event| {
        if !crate::page::is_in_field(event) {
            pointer.wheel.turn(event, &mut pointer.sink);
        }
    });
    source.on(surface, "contextmenu", Capture, Pointer::prevent_menu);
    for name in ["mousedown", "mouseup", "auxclick"] {
        source.on(surface, name, Bubble, Pointer::prevent_button);
    }
    source.on(surface, "dragstart", Bubble, Pointer::prevent_drag);
    // A second hearing of an up or a cancel finds nothing left to end.
    for target in [window, surface.filter(|_| apart)] {
        source.on(target, "pointerup", Capture, Pointer::up);
        source.on(target, "pointercancel", Capture, Pointer::cancelled);
    }
    source.on(window.filter(|_| apart), "pointermove", Bubble, |pointer, event| {
        if pointer.on_target.is_new(event) {
            pointer.moved(event, false);
        }
    });
    source.on(window, "keydown", Capture, |pointer, event| pointer.wheel.key(event, true));
    source.on(window, "keyup", Capture, |pointer, event| pointer.wheel.key(event, false));
    source.on(window, "scroll", Capture, Pointer::remeasure);
    source.on(window, "resize", Bubble, Pointer::remeasure);
    source.on_menu(window, |pointer, event| pointer.cancel(event.time()));
    source.follow_focus(window);
}

/// A DOM observer, which disconnects when it is dropped.
struct Observer(Dom, #[expect(dead_code, reason = "the observer calls it")] Callback);

fn observe(
    class: &str,
    surface: &Dom,
    options: &[(&str, JsValue)],
    source: &Attached<Pointer>,
) -> Option<Observer> {
    let class: Function = surface.window()?.get(class).dyn_into().ok()?;
    let changed = callback(source.bind(Pointer::remeasure));
    let observer = Dom::of(Reflect::construct(&class, &Array::of1(changed.as_ref())).ok()?)?;
    observer.call("observe", &[surface, &Dom::record(options)]).ok()?;
    Some(Observer(observer, changed))
}

impl Drop for Observer {
    fn drop(&mut self) {
        _ = self.0.call("disconnect", &[]);
    }
}
