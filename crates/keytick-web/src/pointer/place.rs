//! Keeps track of where the surface is, and of where the pointer is on it.

use keytick::source::Surface;
use keytick::{Control, Event, Sink, Time};
use wasm_bindgen::JsValue;

use super::measure::{layout, unscaled};
use crate::dom::{Dom, finite};

/// Where the pointer is, at full precision.
#[derive(Clone, Debug)]
pub struct PointerReport {
    /// The last pointer event that had a position.
    pub event: Option<JsValue>,
    /// Its point in the viewport.
    pub viewport: [f64; 2],
    /// That point in the surface's own pixels, unless there is none or the surface has vanished.
    pub bitmap: Option<[f64; 2]>,
    /// Whether the pointer is over the surface.
    pub over: bool,
}

pub(super) struct Place {
    pub(super) target: Dom,
    /// The last surface that had an area.
    surface: Option<Surface>,
    pub(super) report: PointerReport,
    /// What the sink last heard of the surface's three measures, the pointer and its hover.
    sent: [Option<Event>; 5],
}

impl Place {
    pub(super) fn new(target: Dom) -> Place {
        let report = PointerReport { event: None, viewport: [0.0; 2], bitmap: None, over: false };
        Place { target, surface: None, report, sent: [None; 5] }
    }

    /// Takes the sink to know nothing.
    pub(super) fn forget_sent(&mut self) {
        self.sent = [None; 5];
    }

    /// Measures the surface. One that never had an area, as in a DOM with no layout, is unscaled.
    pub(super) fn measure(&mut self, now: Time, sink: &mut dyn Sink) -> Option<Surface> {
        let layout = layout(&self.target);
        // A canvas that is hidden or detached measures 0 by 0, and would put the pointer at NaN.
        // https://github.com/processing/p5.js/issues/3749
        let Some(surface) = Surface::new(&layout) else {
            return self.surface.is_none().then(|| unscaled(&layout));
        };
        self.surface = Some(surface);
        let measures = [
            (Control::SURFACE_SIZE, surface.shown.size),
            (Control::SURFACE_BITMAP, surface.bitmap),
            (Control::SURFACE_ORIGIN, surface.shown.origin),
        ];
        for (slot, (control, [x, y])) in measures.into_iter().enumerate() {
            self.send(slot, Event::position(now, control, x, y), sink);
        }
        self.surface
    }

    /// Follows the pointer to where `event` says it is. `on_target` is whether it may be over.
    pub(super) fn follow(&mut self, event: &Dom, on_target: bool, sink: &mut dyn Sink) {
        if let Some(viewport) = point(event) {
            self.report.event = Some(event.into());
            self.report.viewport = viewport;
        }
        self.project(on_target, event.time(), sink);
    }

    /// Puts the last point of the viewport on the surface as it is now.
    pub(super) fn project(&mut self, on_target: bool, now: Time, sink: &mut dyn Sink) {
        let surface = self.measure(now, sink).filter(|_| self.report.event.is_some());
        let viewport = self.report.viewport;
        self.report.bitmap = surface.map(|surface| surface.bitmap_point(viewport));
        if let Some([x, y]) = surface.map(|surface| surface.css_point(viewport)) {
            self.send(3, Event::pointer(now, x, y), sink);
        }
        let outside = surface.and(self.surface).is_some_and(|surface| !surface.contains(viewport));
        self.hover(on_target && !outside, now, sink);
    }

    pub(super) fn hover(&mut self, over: bool, now: Time, sink: &mut dyn Sink) {
        self.report.over = over;
        if over || self.sent[4].is_some() {
            self.send(4, Event::hover(now, over), sink);
        }
    }

    fn send(&mut self, slot: usize, event: Event, sink: &mut dyn Sink) {
        if self.sent[slot].replace(event).is_none_or(|sent| sent.change != event.change) {
            sink.push(event);
        }
    }
}

/// Where in the viewport an event happened.
pub(super) fn point(event: &Dom) -> Option<[f64; 2]> {
    match [event.client_x(), event.client_y()].map(|part| finite(&part)) {
        [None, None] => None,
        parts => Some(parts.map(Option::unwrap_or_default)),
    }
}
