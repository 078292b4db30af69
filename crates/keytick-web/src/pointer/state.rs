//! What each pointer event does.

use std::rc::Rc;

use keytick::source::{ButtonReport, Buttons, SpikeFilter};
use keytick::{Event, Sink, Time, TouchPhase};

use super::place::{Place, point};
use super::touch::Fingers;
use super::wheel::Wheel;
use super::{ContextMenu, PointerReport};
use crate::dom::{Dom, finite, now};
use crate::later::after_event;
use crate::listen::{Once, Source};
use crate::lock::LockSource;
use crate::page::{Focus, is_in_field};
use crate::words::word;

pub(super) struct Pointer {
    pub(super) sink: Box<dyn Sink>,
    pub(super) place: Place,
    /// Whether the target is an element, and not a whole window or document.
    pub(super) is_element: bool,
    pub(super) buttons: Buttons,
    /// The pointer that holds the buttons, so that a pen cannot release the mouse's.
    pub(super) holder: Option<f64>,
    pub(super) fingers: Fingers,
    pub(super) touch_clicks: bool,
    pub(super) wheel: Wheel,
    pub(super) spikes: Option<SpikeFilter>,
    pub(super) context_menu: ContextMenu,
    pub(super) lock_on_click: Option<LockSource>,
    pub(super) on_move: Option<Rc<dyn Fn(PointerReport)>>,
    /// The last event that the target heard before the window.
    pub(super) on_target: Once,
}

impl Pointer {
    pub(super) fn down(&mut self, event: &Dom) {
        if is_in_field(event) {
            return;
        }
        if self.finger(event, TouchPhase::Start) {
            self.follow(event, true);
            if let Some(lock) = self.lock_on_click.as_ref().filter(|_| !is_touch(event))
                && report(event).button == Some(0)
                && lock.request()
            {
                return;
            }
            self.holder = finite(&event.pointer_id());
            self.buttons.down(report(event), event.time(), &mut self.sink);
        }
        // Capture brings the up from outside the window. It would take a child's click away.
        if event.target().is_some_and(|target| target == self.place.target) {
            // While the pointer is locked this throws InvalidStateError, and the press still counts.
            // https://w3c.github.io/pointerevents/#setting-pointer-capture
            _ = self.place.target.call("setPointerCapture", &[&event.pointer_id()]);
        }
    }

    pub(super) fn moved(&mut self, event: &Dom, on_target: bool) {
        if !self.finger(event, TouchPhase::Move) {
            return;
        }
        if on_target || self.buttons.any() {
            self.follow(event, on_target);
            // While the pointer is locked its position is frozen, and only movementX and Y change.
            // https://github.com/playcanvas/engine/pull/8116
            if let Some([x, y]) = event.movement().filter(|_| !is_touch(event))
                && self.spikes.as_mut().is_none_or(|spikes| spikes.admits([x, y]))
            {
                self.sink.push(Event::motion(event.time(), x, y));
            }
        }
        if on_target {
            self.wheel.ctrl |= event.ctrl_key() == Some(true);
        }
        if self.is_holder(event) {
            self.buttons.moved(report(event), on_target, event.time(), &mut self.sink);
        }
    }

    pub(super) fn up(&mut self, event: &Dom) {
        if self.finger(event, TouchPhase::End) && self.is_holder(event) {
            self.buttons.up(report(event), event.time(), &mut self.sink);
        }
    }

    // Browsers end a pointer that they take over with pointercancel, some of them at 0, 0.
    // https://github.com/w3c/pointerevents/issues/463
    pub(super) fn cancelled(&mut self, event: &Dom) {
        if self.finger(event, TouchPhase::Cancel) && self.is_holder(event) {
            self.buttons.cancel(event.time(), &mut self.sink);
        }
    }

    pub(super) fn crossed(&mut self, event: &Dom, entered: bool) {
        if !is_touch(event) || self.touch_clicks && event.get("isPrimary") != false {
            self.place.hover(entered, event.time(), &mut self.sink);
            self.tell();
        }
    }

    // After a scroll or a resize a still pointer is elsewhere on the surface, and no move says so.
    // https://github.com/elastic/kibana/issues/23980
    pub(super) fn remeasure(&mut self, event: &Dom) {
        self.place.project(self.place.report.over, event.time(), &mut self.sink);
        self.tell();
    }

    pub(super) fn cancel(&mut self, now: Time) {
        self.buttons.cancel(now, &mut self.sink);
        self.fingers.cancel(now, &mut self.sink);
        self.wheel.ctrl = false;
    }

    /// Reports a touch as a finger. Tells whether the event also stands for the mouse.
    // After a tap browsers make up mousemove, mousedown and mouseup, which is why none is read.
    // https://w3c.github.io/pointerevents/#mapping-for-devices-that-do-not-support-hover
    fn finger(&mut self, event: &Dom, phase: TouchPhase) -> bool {
        if !is_touch(event) {
            return true;
        }
        let (id, now) = (finite(&event.pointer_id()).unwrap_or(0.0) as i64 as u32, event.time());
        if phase != TouchPhase::Start && !self.fingers.has(id) {
            return false;
        }
        let first = phase == TouchPhase::Start && !self.fingers.any();
        let viewport = point(event).filter(|_| phase != TouchPhase::Cancel);
        let at =
            viewport.and_then(|at| Some(self.place.measure(now, &mut self.sink)?.css_point(at)));
        self.fingers.change(id, phase, at, now, &mut self.sink);
        self.touch_clicks && if self.buttons.any() { self.is_holder(event) } else { first }
    }

    fn is_holder(&self, event: &Dom) -> bool {
        let ids = self.holder.zip(finite(&event.pointer_id()));
        !self.buttons.any() || ids.is_none_or(|(holder, id)| holder == id)
    }

    fn follow(&mut self, event: &Dom, on_target: bool) {
        self.place.follow(event, on_target, &mut self.sink);
        self.tell();
    }

    fn tell(&self) {
        if let Some(on_move) = self.on_move.clone() {
            let report = self.place.report.clone();
            after_event(move || on_move(report));
        }
    }
}

impl Source for Pointer {
    fn detach(&mut self) {
        self.cancel(now());
        self.place.hover(false, now(), &mut self.sink);
    }
}

impl Focus for Pointer {
    fn set_focused(&mut self, focused: bool, event: &Dom) {
        self.sink.push(if focused { Event::focus } else { Event::blur }(event.time()));
        if !focused {
            self.cancel(event.time());
        }
    }
}

fn is_touch(event: &Dom) -> bool {
    &*word(&event.pointer_type()) == "touch"
}

/// An event with no `button` is about the left one, as a new `PointerEvent` is.
fn report(event: &Dom) -> ButtonReport {
    let button = finite(&event.button()).unwrap_or(0.0);
    let mask = finite(&event.buttons()).unwrap_or(0.0) as u8;
    ButtonReport { button: (button >= 0.0).then_some(button as u8), mask }
}
