//! Ties the game to `web/index.html`.

mod app;
mod dom;
mod hud;

use std::cell::RefCell;
use std::rc::Rc;

use app::App;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Uint8Array;
use keytick::Tape;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Event, FileList, HtmlElement, HtmlInputElement};

use crate::Replay;

/// The running game.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Page(Rc<RefCell<App>>);

#[wasm_bindgen]
impl Page {
    /// Starts the game, which runs for as long as the page is open.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Page, JsValue> {
        let page = Page(Rc::new(RefCell::new(App::new()?)));
        page.listen();
        let app = page.0.clone();
        spawn_local(async move {
            loop {
                let now = dom::next_frame().await;
                app.borrow_mut().frame(now);
            }
        });
        Ok(page)
    }

    /// The ship on the screen: x, y and z, and then its rotation's x, y, z and w.
    pub fn pose(&self) -> Vec<f64> {
        self.0.borrow().shown().ship.transform.to_bits().map(f64::from_bits).into()
    }
}

impl Page {
    fn listen(&self) {
        self.on("restart", "click", |page, _| page.0.borrow_mut().restart());
        self.on("play", "click", |page, _| page.0.borrow_mut().play_or_pause());
        self.on("scrub", "input", |page, _| page.0.borrow_mut().scrub());
        self.on("replay", "click", |page, _| {
            let mut app = page.0.borrow_mut();
            let tape = app.tape();
            app.watch(Ok(tape));
        });
        self.on("download", "click", |page, _| {
            let tape = page.0.borrow().tape();
            dom::download("flight.tape", tape.bytes()).unwrap_throw();
        });
        self.on("load", "click", |_, _| dom::find::<HtmlElement>("file").click());
        self.on("file", "change", |page, _| {
            let picker: HtmlInputElement = dom::find("file");
            page.load(picker.files());
            // Else the same file could not be chosen twice.
            picker.set_value("");
        });
        self.on("game", "dragover", |_, event| event.prevent_default());
        self.on("game", "drop", |page, event| {
            event.prevent_default();
            let dropped = event.unchecked_ref::<DragEvent>().data_transfer();
            page.load(dropped.and_then(|dropped| dropped.files()));
        });
        // A lost context comes back only if the loss is prevented.
        self.on("sky", "webglcontextlost", |_, event| event.prevent_default());
        self.on("sky", "webglcontextrestored", |page, _| page.0.borrow_mut().restore_view());
    }

    fn on(&self, id: &str, kind: &'static str, handler: fn(&Page, &Event)) {
        let (page, target) = (self.clone(), dom::find::<HtmlElement>(id));
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&target, kind, options, move |event| handler(&page, event))
            .forget();
    }

    fn load(&self, files: Option<FileList>) {
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        if file.size() > Replay::MAX_BYTES as f64 {
            return dom::text("message", "This file is too large to be the tape of a flight.");
        }
        let app = self.0.clone();
        spawn_local(async move {
            match JsFuture::from(file.array_buffer()).await {
                Ok(bytes) => {
                    app.borrow_mut().watch(Tape::from_bytes(Uint8Array::new(&bytes).to_vec()))
                }
                Err(_) => dom::text("message", "The browser could not read this file."),
            }
        });
    }
}
