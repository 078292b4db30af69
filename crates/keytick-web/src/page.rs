//! What the page does to a game: it takes focus away, opens menus and has text fields.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::dom::Dom;
use crate::listen::{Attached, Handler, Listener, Phase, Source, callback};
use crate::words::word;

/// A source that cares whether the game has focus.
pub(crate) trait Focus: Source {
    fn set_focused(&mut self, focused: bool, event: &Dom);
}

impl<S: Focus> Attached<S> {
    pub(crate) fn follow_focus(&mut self, window: Option<&Dom>) {
        // Leaving by Alt-Tab, a tab switch or navigation swallows the ups: W down, blur, (W up).
        // https://github.com/playcanvas/engine/pull/2860
        let lost: Handler<S> = |source, event| source.set_focused(false, event);
        self.on(window, "blur", Phase::Bubble, lost);
        self.on(window, "pagehide", Phase::Bubble, lost);
        self.on(window, "focus", Phase::Bubble, |source, event| source.set_focused(true, event));
        let document = window.and_then(|window| window.object("document"));
        let document = document.or_else(|| Dom::global("document"));
        for name in ["visibilitychange", "pageshow"] {
            let target = if name == "pageshow" { window } else { document.as_ref() };
            self.on(target, name, Phase::Bubble, |source, event| {
                let Some(document) = event.target().or_else(|| Dom::global("document")) else {
                    return;
                };
                if document.get("hidden").is_truthy()
                    || document.text("visibilityState") == "hidden"
                {
                    source.set_focused(false, event);
                } else if document.call("hasFocus", &[]).is_ok_and(|has| has != false) {
                    source.set_focused(true, event);
                }
            });
        }
    }
}

impl<S: Source> Attached<S> {
    /// Calls `opened` when a context menu really opens, anywhere on the page.
    pub(crate) fn on_menu(&mut self, window: Option<&Dom>, opened: Handler<S>) {
        if let Some(window) = window {
            let listeners = watch_menus(window, self.bind(opened));
            self.keep(listeners);
        }
    }
}

// A context menu swallows the ups: Shift down, right down, contextmenu, (both up).
// https://github.com/xeokit/xeokit-sdk/issues/1980
fn watch_menus(window: &Dom, opened: Box<dyn Fn(&Dom)>) -> Listener {
    const CAPTURING: f64 = 1.0;
    let judge = Rc::new(move |event: &Dom| {
        if !event.get("defaultPrevented").is_truthy() {
            opened(event);
        }
    });
    let undecided = Rc::new(Cell::new(None::<Dom>));
    let last = callback(Box::new({
        let (judge, undecided) = (judge.clone(), undecided.clone());
        move |event| {
            undecided.set(None);
            judge(event);
        }
    }));
    let last = Listener::new(window, "contextmenu", Phase::Bubble, last);
    // Any listener may yet prevent the menu, so the last one judges; or a timer, if it never hears.
    let timers = window.clone();
    let first = callback(Box::new(move |event| {
        if event.number("eventPhase") == Some(CAPTURING) {
            last.go_last();
            undecided.set(Some(event.clone()));
            let (judge, undecided) = (judge.clone(), undecided.clone());
            let timer = Closure::once_into_js(move |_: JsValue| {
                crate::as_one_event(|| undecided.take().map(|event| judge(&event)));
            });
            _ = timers.call("setTimeout", &[&timer]);
        }
    }));
    Listener::new(window, "contextmenu", Phase::Capture, first)
}

/// Whether an event is aimed at something that the player types in.
pub(crate) fn is_in_field(event: &Dom) -> bool {
    const UNTYPED: [&str; 9] =
        ["button", "checkbox", "color", "file", "image", "radio", "range", "reset", "submit"];
    let Some(element) = event.origin() else { return false };
    let editable = element.is_content_editable();
    let tag = word(&element.tag_name());
    // XHTML has its tags in small letters.
    match &*tag {
        "INPUT" | "input" => !UNTYPED.contains(&element.text("type").as_str()),
        "TEXTAREA" | "textarea" | "SELECT" | "select" => true,
        // jsdom knows only the attribute.
        _ if editable.is_none() && !tag.is_empty() => {
            let selector = "[contenteditable]:not([contenteditable=false])".into();
            element.text("contentEditable") == "true"
                || element.call("closest", &[&selector]).is_ok_and(|found| found.is_object())
        }
        _ => editable == Some(true),
    }
}
