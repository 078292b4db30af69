//! Fingers on the surface.

use std::cell::RefCell;

use keytick::{Event, Sink, Time, TouchPhase};
use wasm_bindgen::JsValue;

use crate::dom::Dom;

/// More fingers than any screen tells apart. Past it, the oldest is taken to have lost its up.
const MOST_FINGERS: usize = 32;

/// The fingers that landed on the surface, and where each last was.
#[derive(Default)]
pub(super) struct Fingers(Vec<(u32, [f64; 2])>);

impl Fingers {
    pub(super) fn any(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn has(&self, id: u32) -> bool {
        self.0.iter().any(|finger| finger.0 == id)
    }

    /// Reports a change of a finger. With no `point` it stays where it was.
    pub(super) fn change(
        &mut self,
        id: u32,
        phase: TouchPhase,
        point: Option<[f64; 2]>,
        now: Time,
        sink: &mut dyn Sink,
    ) {
        if phase == TouchPhase::Start {
            let stale = if self.0.len() < MOST_FINGERS { id } else { self.0[0].0 };
            self.change(stale, TouchPhase::Cancel, None, now, sink);
            self.0.push((id, [0.0; 2]));
        }
        let Some(at) = self.0.iter().position(|finger| finger.0 == id) else { return };
        let [x, y] = point.unwrap_or(self.0[at].1);
        self.0[at].1 = [x, y];
        if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
            self.0.remove(at);
        }
        sink.push(Event::touch(now, id, phase, x, y));
    }

    pub(super) fn cancel(&mut self, now: Time, sink: &mut dyn Sink) {
        while let Some(&(id, _)) = self.0.first() {
            self.change(id, TouchPhase::Cancel, None, now, sink);
        }
    }
}

thread_local! {
    /// An entry for each [`NoPanning`]: its style, and the `touch-action` that the page gave it.
    static CLAIMS: RefCell<Vec<(Dom, JsValue)>> = const { RefCell::new(Vec::new()) };
}

/// Keeps fingers on an element from scrolling the page, until the last for that element is dropped.
pub(super) struct NoPanning(Dom);

impl NoPanning {
    // Browsers pan and send pointercancel even if every event is prevented: down, moves, cancel.
    // https://w3c.github.io/pointerevents/#declaring-direct-manipulation-behavior
    pub(super) fn new(element: &Dom) -> Option<NoPanning> {
        let style = element.object("style")?;
        CLAIMS.with_borrow_mut(|claims| {
            let earlier = claims.iter().find(|claim| claim.0 == style).map(|claim| claim.1.clone());
            claims.push((style.clone(), earlier.unwrap_or_else(|| style.get("touchAction"))));
        });
        style.set("touchAction", &"none".into());
        Some(NoPanning(style))
    }
}

impl Drop for NoPanning {
    fn drop(&mut self) {
        CLAIMS.with_borrow_mut(|claims| {
            let Some(at) = claims.iter().position(|claim| claim.0 == self.0) else { return };
            let (style, before) = claims.swap_remove(at);
            if claims.iter().all(|claim| claim.0 != style) {
                style.set("touchAction", &before);
            }
        });
    }
}
