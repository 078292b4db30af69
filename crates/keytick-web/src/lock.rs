//! Pointer lock.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use keytick::source::SpikeFilter;
use keytick::{Event, Sink};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::dom::{Dom, now};
use crate::later::{after_event, as_one_event};
use crate::listen::{Attached, Phase, Source, run};

/// What a [`LockSource`] tells the game, apart from its events.
#[derive(Clone, Debug, PartialEq)]
pub enum LockReport {
    /// The lock began or ended.
    Changed {
        /// Whether it is held now.
        locked: bool,
        /// Whether motion is free of the system's acceleration.
        raw: bool,
    },
    /// A request was refused, with the browser's error if it gave one. A later one may succeed.
    Refused(JsValue),
    /// The locked mouse moved by this much, y down, at full precision.
    Moved([f64; 2]),
}

/// How a [`LockSource`] listens.
#[derive(Clone, Default)]
pub struct LockOptions {
    /// What has `pointerLockElement`: the target's document by default.
    pub document: Option<EventTarget>,
    /// Whether to leave a lone huge move out of [`LockReport::Moved`].
    pub filter_spikes: bool,
    /// Hears each report, with nothing borrowed.
    pub on_report: Option<Rc<dyn Fn(LockReport)>>,
}

/// Locks the pointer on request, and reports whether it is locked. The motion that `Mouse.Look`
/// reads comes from a [`PointerSource`](crate::PointerSource). Clones share one lock, which is
/// released when the last is dropped.
#[derive(Clone)]
pub struct LockSource(Rc<Attached<Lock>>);

impl LockSource {
    /// Starts to tell `sink` when `target` gains and loses the lock.
    pub fn attach(target: &EventTarget, options: LockOptions, sink: impl Sink + 'static) -> Self {
        let target = Dom::from_target(target);
        let page = target.object("ownerDocument").or_else(|| Dom::global("document"));
        let document = options.document.as_ref().map(Dom::from_target).or_else(|| page.clone());
        let mut source = Attached::new(Lock {
            this: Weak::new(),
            sink: Box::new(sink),
            target: target.clone(),
            document: document.clone(),
            on_report: options.on_report,
            spikes: options.filter_spikes.then(SpikeFilter::default),
            locked: false,
            raw: true,
            promised: false,
            last_move: None,
        });
        source.state.borrow_mut().this = Rc::downgrade(&source.state);
        let document = document.as_ref();
        // A test's stand-in for the document may have no events of its own.
        let page = page.as_ref().filter(|&page| Some(page) != document);
        for heard_on in [document, page] {
            source.on(heard_on, "pointerlockchange", Phase::Bubble, |lock, _| lock.check());
        }
        source.on(document, "pointerlockerror", Phase::Bubble, |lock, _| {
            if !lock.promised {
                lock.report(LockReport::Refused(JsValue::UNDEFINED));
            }
        });
        source.on(Some(&target), "pointermove", Phase::Capture, Lock::moved);
        // A real mousemove repeats its pointermove. A script's may come alone, on any of these.
        for heard_on in [Some(&target), document, page, target.window().as_ref()] {
            source.on(heard_on, "mousemove", Phase::Capture, |lock, event| {
                if event.is_trusted() != Some(true) {
                    lock.moved(event);
                }
            });
        }
        source.with(Lock::check);
        LockSource(Rc::new(source))
    }

    /// Asks for the lock, which browsers grant only during a click or a key press. Tells whether it
    /// asked: it does not if the lock is held, or if there is no such thing here.
    pub fn request(&self) -> bool {
        self.0.with(|lock| {
            let can =
                lock.document.is_some() && lock.target.get("requestPointerLock").is_function();
            let asks = can && !lock.is_held();
            if asks {
                lock.ask();
            }
            asks
        })
    }

    /// Gives the lock up, if the target holds it.
    pub fn release(&self) {
        self.0.with(|lock| lock.release());
    }

    /// Whether the target holds the lock.
    pub fn is_locked(&self) -> bool {
        self.0.state.borrow().is_held()
    }
}

struct Lock {
    this: Weak<RefCell<Lock>>,
    sink: Box<dyn Sink>,
    target: Dom,
    document: Option<Dom>,
    on_report: Option<Rc<dyn Fn(LockReport)>>,
    spikes: Option<SpikeFilter>,
    locked: bool,
    /// Whether to ask for raw motion: true until the browser says that it has none.
    raw: bool,
    /// Whether the last request gave a promise, which reports a refusal better than the event.
    promised: bool,
    last_move: Option<Dom>,
}

impl Lock {
    fn is_held(&self) -> bool {
        // A document names only the host of a shadow root, and the root names the element.
        let root = self.target.call("getRootNode", &[]).ok().and_then(Dom::of);
        let holder = |root: &Dom| root.object("pointerLockElement");
        [&self.document, &root].into_iter().flatten().filter_map(holder).any(|it| it == self.target)
    }

    // Escape ends the lock and sends no key event, so only pointerlockchange shows it.
    // https://github.com/nwjs/nw.js/issues/7907
    fn check(&mut self) {
        let locked = self.is_held();
        if std::mem::replace(&mut self.locked, locked) != locked {
            self.spikes = self.spikes.map(|_| SpikeFilter::default());
            self.sink.push(Event::lock(now(), locked));
            self.report(LockReport::Changed { locked, raw: locked && self.raw && self.promised });
        }
    }

    fn ask(&mut self) {
        let options = Dom::record(&[("unadjustedMovement", true.into())]);
        let arguments: &[&JsValue] = if self.raw { &[&options] } else { &[] };
        let answer = self.target.call("requestPointerLock", arguments);
        let answer = match answer {
            Ok(answer) => Dom::of(answer),
            Err(error) => return self.refused(error.unchecked_ref()),
        };
        // With no gesture, or just after Escape, Chrome sends pointerlockerror and rejects as well.
        // https://github.com/w3c/pointerlock/pull/84
        self.promised = answer.is_some();
        if let Some(promise) = answer {
            let this = self.this.clone();
            let rejected = Closure::<dyn Fn(JsValue)>::new(move |error: JsValue| {
                if let Some(this) = this.upgrade() {
                    as_one_event(|| run(this, Lock::refused, error.unchecked_ref()));
                }
            });
            _ = promise.call("catch", &[&rejected.into_js_value()]);
        }
    }

    fn refused(&mut self, error: &Dom) {
        // Chrome on Linux has no raw motion: it rejects unadjustedMovement with NotSupportedError.
        // https://github.com/Scirra/Construct-bugs/issues/8257
        if self.raw && error.is_object() && error.text("name") == "NotSupportedError" {
            self.raw = false;
            self.ask();
        } else {
            self.report(LockReport::Refused(error.into()));
        }
    }

    fn moved(&mut self, event: &Dom) {
        let is_new = self.last_move.replace(event.clone()).is_none_or(|last| last != *event);
        if let Some(delta) = event.movement().filter(|_| is_new && self.is_held())
            && self.spikes.as_mut().is_none_or(|spikes| spikes.admits(delta))
        {
            self.report(LockReport::Moved(delta));
        }
    }

    fn release(&self) {
        if let Some(document) = self.document.as_ref().filter(|_| self.is_held()) {
            _ = document.call("exitPointerLock", &[]);
        }
    }

    fn report(&self, report: LockReport) {
        if let Some(on_report) = self.on_report.clone() {
            after_event(move || on_report(report));
        }
    }
}

impl Source for Lock {
    fn detach(&mut self) {
        self.release();
        if self.locked {
            self.sink.push(Event::lock(now(), false));
        }
    }
}
