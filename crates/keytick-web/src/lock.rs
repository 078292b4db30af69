//! Pointer lock.

use alloc::boxed::Box;
use alloc::rc::{Rc, Weak};
use core::cell::RefCell;

use keytick::source::SpikeFilter;
use keytick::{Change, Device, Event, Sink, Time};
use wasm_bindgen::JsValue;
use web_sys::EventTarget;

use crate::dom::now;
use crate::later::after_event;
use crate::listen::{Attached, Source, deliver};
use crate::script::{Scope, listen_to_lock};
use crate::signal::{GIVEN_UP, Kind, RAW, Signal};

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
    /// Whether to leave out every [`LockReport::Moved`], and so not to listen to moves.
    pub ignore_motion: bool,
    /// Whether to leave it to the page to ask for the lock. Dropping the source then does not end it.
    pub watch_only: bool,
    /// Hears each report, with nothing borrowed.
    pub on_report: Option<Rc<dyn Fn(LockReport)>>,
}

/// Locks the pointer on request, and reports whether it is locked. The motion that `Mouse.Look`
/// reads comes from a [`PointerSource`](crate::PointerSource). Clones share one lock, which is
/// released when the last is dropped.
#[derive(Clone)]
pub struct LockSource(Rc<Attached<Lock>>);

impl LockSource {
    /// Starts to tell `sink` when `target` gains and loses the lock. The lock of an element inside
    /// it counts too, unless this source reports motion.
    pub fn attach(target: &EventTarget, options: LockOptions, sink: impl Sink + 'static) -> Self {
        let with_motion = options.on_report.is_some() && !options.ignore_motion;
        let lock = Lock {
            sink: Box::new(sink),
            scope: Scope::none(),
            on_report: options.on_report,
            spikes: options.filter_spikes.then(SpikeFilter::default),
            locked: false,
            given_up: false,
            permission: Permission::Unknown,
            clicker: None,
        };
        let document = options.document.as_ref();
        let source = Attached::new(lock, &|tell| {
            listen_to_lock(target, document, with_motion, options.watch_only, tell)
        });
        source.with(|lock| {
            lock.scope = source.scope().clone();
            lock.check(false, now());
        });
        LockSource(Rc::new(source))
    }

    /// Asks for the lock, which browsers grant only during a click or a key press. While Escape is
    /// down the request waits for its up. Tells whether it asked: it does not if the lock is held,
    /// or if there is no such thing here.
    pub fn request(&self) -> bool {
        self.0.with(|lock| lock.scope.request())
    }

    /// Gives the lock up, if the target holds it. This does not press `Mouse.LockLost`.
    pub fn release(&self) {
        self.0.with(|lock| lock.release(false));
    }

    /// Gives the lock up if the game is listening for a control, so that its menu can be used.
    /// Call it once a frame.
    pub fn poll(&self) {
        self.0.with(|lock| {
            if lock.locked && lock.sink.listens_to(Device::KEYBOARD) {
                lock.release(false);
            }
        });
    }

    /// Whether the target holds the lock.
    pub fn is_locked(&self) -> bool {
        self.0.scope().is_held()
    }

    /// Asks for the lock if the game wants it now, and tells whether the click is spent on that.
    /// If it turns out that this page may not lock, `clicker` hears the refusal.
    pub(crate) fn take_click(&self, now: Time, clicker: Weak<RefCell<dyn Source>>) -> bool {
        self.0.with(|lock| {
            let asked = lock.sink.uses(Event::lock(now, true)) && lock.scope.request();
            let is_spent = asked && lock.permission != Permission::Refused;
            lock.clicker = is_spent.then_some(clicker);
            is_spent
        })
    }
}

/// Whether this page may lock the pointer. A sandboxed frame learns only by asking.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Permission {
    Unknown,
    /// It has had the lock, so a refusal, as just after Escape, will pass.
    Granted,
    /// Even a click was refused.
    Refused,
}

struct Lock {
    sink: Box<dyn Sink>,
    scope: Scope,
    on_report: Option<Rc<dyn Fn(LockReport)>>,
    spikes: Option<SpikeFilter>,
    locked: bool,
    /// Whether the game has asked for the lock's end.
    given_up: bool,
    permission: Permission,
    /// The source whose click is waiting for the browser's answer.
    clicker: Option<Weak<RefCell<dyn Source>>>,
}

impl Lock {
    // Escape ends the lock and sends no key event, so only pointerlockchange shows it.
    // https://github.com/nwjs/nw.js/issues/7907
    fn check(&mut self, raw: bool, now: Time) {
        let locked = self.scope.is_held();
        if core::mem::replace(&mut self.locked, locked) == locked {
            return;
        }
        self.permission = Permission::Granted;
        self.spikes = self.spikes.map(|_| SpikeFilter::default());
        let is_given_up = core::mem::take(&mut self.given_up) && !locked;
        self.sink.push(if is_given_up { given_up(now) } else { Event::lock(now, locked) });
        self.report(LockReport::Changed { locked, raw: locked && raw });
    }

    fn refused(&mut self, signal: Signal) {
        let clicker = self.clicker.take().and_then(|clicker| clicker.upgrade());
        if let Some(clicker) = clicker.filter(|_| self.permission != Permission::Granted) {
            self.permission = Permission::Refused;
            deliver(&clicker, &signal);
        }
        self.report(LockReport::Refused(self.scope.error()));
    }

    fn release(&mut self, is_leaving: bool) {
        self.given_up |= self.scope.release(is_leaving).unwrap_or(false);
    }

    fn report(&self, report: LockReport) {
        if let Some(on_report) = self.on_report.clone() {
            after_event(move || on_report(report));
        }
    }
}

impl Source for Lock {
    fn hear(&mut self, signal: &Signal) -> bool {
        match signal.kind {
            Kind::LOCK_CHANGE => {
                self.given_up |= self.locked && signal.has(GIVEN_UP);
                self.check(signal.has(RAW), signal.time);
            }
            Kind::LOCK_REFUSED => self.refused(*signal),
            // A dialog needs the pointer, and browsers leave it locked.
            Kind::MODAL => self.release(false),
            _ => {
                let delta = [signal.values[0], signal.values[1]];
                if delta != [0.0; 2] && self.spikes.as_mut().is_none_or(|it| it.admits(delta)) {
                    self.report(LockReport::Moved(delta));
                }
            }
        }
        false
    }

    fn detach(&mut self) {
        self.release(true);
        if self.locked {
            self.sink.push(given_up(now()));
        }
    }
}

fn given_up(now: Time) -> Event {
    Event { change: Change::Cancel, ..Event::lock(now, false) }
}
