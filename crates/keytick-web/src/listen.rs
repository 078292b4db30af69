//! Listeners that leave when they are dropped.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::dom::Dom;
use crate::later::{after_event, as_one_event};

/// When a listener hears of an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Before the page, which so cannot hide the event. Whatever ends a hold listens here.
    Capture,
    /// After the elements inside the target, which may keep the event for themselves.
    Bubble,
}

pub(crate) type Callback = Closure<dyn Fn(JsValue)>;

/// A function for JavaScript to call. Its argument is an empty object if it is given none.
pub(crate) fn callback(handle: Box<dyn Fn(&Dom)>) -> Callback {
    Closure::wrap(Box::new(move |event: JsValue| {
        as_one_event(|| handle(&Dom::of(event).unwrap_or_else(|| Dom::record(&[]))));
    }) as Box<dyn Fn(JsValue)>)
}

pub(crate) struct Listener {
    target: Dom,
    name: &'static str,
    options: Dom,
    callback: Callback,
}

impl Listener {
    pub(crate) fn new(target: &Dom, name: &'static str, phase: Phase, callback: Callback) -> Self {
        let capture = phase == Phase::Capture;
        let options = Dom::record(&[("capture", capture.into()), ("passive", false.into())]);
        _ = target.listen(name, callback.as_ref(), &options);
        Listener { target: target.clone(), name, options, callback }
    }

    /// Goes behind the listeners that the page has added since.
    pub(crate) fn go_last(&self) {
        _ = self.target.unlisten(self.name, self.callback.as_ref(), &self.options);
        _ = self.target.listen(self.name, self.callback.as_ref(), &self.options);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.target.unlisten(self.name, self.callback.as_ref(), &self.options);
    }
}

/// A source's state.
pub(crate) trait Source: 'static {
    /// Cancels what the source holds, as it leaves.
    fn detach(&mut self);
}

pub(crate) type Handler<S> = fn(&mut S, &Dom);

/// A source and the listeners that drive it.
pub(crate) struct Attached<S: Source> {
    pub(crate) state: Rc<RefCell<S>>,
    /// Listeners, and whatever else ends by being dropped.
    guards: Vec<Box<dyn std::any::Any>>,
}

impl<S: Source> Attached<S> {
    pub(crate) fn new(state: S) -> Self {
        Attached { state: Rc::new(RefCell::new(state)), guards: Vec::new() }
    }

    /// Listens to `target`, if there is one.
    #[inline(never)]
    pub(crate) fn on(
        &mut self,
        target: Option<&Dom>,
        name: &'static str,
        phase: Phase,
        handler: Handler<S>,
    ) {
        if let Some(target) = target {
            self.keep(Listener::new(target, name, phase, callback(self.bind(handler))));
        }
    }

    pub(crate) fn keep(&mut self, guard: impl std::any::Any) {
        self.guards.push(Box::new(guard));
    }

    /// `handler`, for as long as the source lives.
    pub(crate) fn bind(&self, handler: Handler<S>) -> Box<dyn Fn(&Dom)> {
        let state = Rc::downgrade(&self.state);
        Box::new(move |event| {
            if let Some(state) = state.upgrade() {
                run(state, handler, event);
            }
        })
    }

    /// Works on the state from outside a listener.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut S) -> T) -> T {
        as_one_event(|| work(&mut self.state.borrow_mut()))
    }
}

/// An event that a sink sets off while it is being fed waits its turn.
pub(crate) fn run<S: 'static>(state: Rc<RefCell<S>>, handler: Handler<S>, event: &Dom) {
    if let Ok(mut state) = state.try_borrow_mut() {
        return handler(&mut state, event);
    }
    let event = event.clone();
    after_event(move || handler(&mut state.borrow_mut(), &event));
}

impl<S: Source> Drop for Attached<S> {
    fn drop(&mut self) {
        self.guards.clear();
        as_one_event(|| run(self.state.clone(), |state, _| state.detach(), &Dom::record(&[])));
    }
}

/// Tells an event that two listeners hear from two events.
#[derive(Default)]
pub(crate) struct Once(Option<Dom>);

impl Once {
    /// The first listener has handled `event`.
    pub(crate) fn note(&mut self, event: &Dom) {
        self.0 = Some(event.clone());
    }

    /// Whether the second listener is the only one to hear `event`.
    pub(crate) fn is_new(&mut self, event: &Dom) -> bool {
        self.0.take().is_none_or(|noted| noted != *event)
    }
}
