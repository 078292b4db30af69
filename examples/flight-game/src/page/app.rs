//! The page's state: flying, or watching a tape.

use keytick::{Error, Sampler, Tape, Time};
use keytick_web::{Shared, Sources};
use wasm_bindgen::JsValue;
use web_sys::{HtmlCanvasElement, HtmlInputElement};

use super::{dom, hud};
use crate::view::View;
use crate::{Course, Flight, Game, Replay, Timeline, controls};

enum Mode {
    Flying(Flight, Sources),
    /// The sources are detached meanwhile, which leaves the arrow keys to the slider.
    Watching(Watching),
}

struct Watching {
    tape: Tape,
    timeline: Timeline,
    time: f64,
    playing: bool,
}

pub struct App {
    course: Course,
    view: View,
    input: Shared<Sampler>,
    mode: Mode,
    last_frame: f64,
}

impl Mode {
    fn flying(input: &Shared<Sampler>) -> Mode {
        let flight = Flight::start(&mut input.borrow_mut());
        Mode::Flying(flight, Sources::attach(&canvas(), input.clone()))
    }
}

impl App {
    pub fn new() -> Result<App, JsValue> {
        let input = Shared::new(Sampler::new(controls()));
        let (view, mode) = (View::new(canvas())?, Mode::flying(&input));
        Ok(App { course: Course::default(), view, input, mode, last_frame: 0.0 })
    }

    /// The moment that is on the screen.
    pub fn shown(&self) -> Game {
        match &self.mode {
            Mode::Flying(flight, _) => flight.timeline.last(),
            Mode::Watching(watching) => watching.timeline.at(watching.time),
        }
    }

    pub fn frame(&mut self, now: f64) {
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        match &mut self.mode {
            Mode::Flying(flight, sources) => {
                sources.poll(Time::from_secs(now));
                let mut input = self.input.borrow_mut();
                flight.tick(&self.course, &mut input, Time::from_secs(now));
                if input.pressed("restart") {
                    *flight = Flight::start(&mut input);
                }
                hud::show_controls(&input);
                dom::light("recording", input.is_recording());
                dom::data("game", "mode", "flying");
            }
            Mode::Watching(watching) => watching.advance(elapsed),
        }
        let (Mode::Flying(Flight { timeline, .. }, _) | Mode::Watching(Watching { timeline, .. })) =
            &self.mode;
        let (game, density) = (self.shown(), dom::window().device_pixel_ratio());
        let camera = self.view.draw(&self.course, timeline, &game, density);
        hud::show(&self.course, &game, &camera);
    }

    /// Starts a new flight, on a new tape.
    pub fn restart(&mut self) {
        match &mut self.mode {
            Mode::Flying(flight, _) => *flight = Flight::start(&mut self.input.borrow_mut()),
            Mode::Watching(_) => self.mode = Mode::flying(&self.input),
        }
        dom::text("message", "");
    }

    /// The tape of the flight so far, or the one being watched.
    pub fn tape(&self) -> Tape {
        match &self.mode {
            Mode::Flying(flight, _) => flight.tape(&mut self.input.borrow_mut()),
            Mode::Watching(watching) => watching.tape.clone(),
        }
    }

    /// Plays a tape. One that does not open leaves all as it was, and the page says why.
    pub fn watch(&mut self, tape: Result<Tape, Error>) {
        match tape.and_then(|tape| Ok((Replay::new(&self.course, tape.clone())?, tape))) {
            Ok((Replay { timeline, warning }, tape)) => {
                dom::text("message", &warning.map_or(String::new(), |it| format!("Note: {it}")));
                self.mode = Mode::Watching(Watching { tape, timeline, time: 0.0, playing: true });
            }
            Err(error) => dom::text("message", &format!("This tape does not open: {error}")),
        }
    }

    /// Pauses where the slider is.
    pub fn scrub(&mut self) {
        if let Mode::Watching(watching) = &mut self.mode {
            watching.time = slider().value_as_number() * watching.timeline.last().time;
            watching.playing = false;
        }
    }

    pub fn play_or_pause(&mut self) {
        if let Mode::Watching(watching) = &mut self.mode {
            watching.playing ^= true;
            if watching.time >= watching.timeline.last().time {
                watching.time = 0.0;
            }
        }
    }

    /// Makes again what the browser dropped when it took the graphics card away.
    pub fn restore_view(&mut self) {
        if let Ok(view) = View::new(canvas()) {
            self.view = view;
        }
    }
}

impl Watching {
    fn advance(&mut self, seconds: f64) {
        let length = self.timeline.last().time;
        if self.playing {
            self.time = (self.time + seconds.min(0.25)).min(length);
            self.playing = self.time < length;
            slider().set_value_as_number(if self.playing { self.time / length } else { 1.0 });
        }
        dom::text("play", if self.playing { "Pause" } else { "Play" });
        dom::text("position", &format!("{} / {}", hud::clock(self.time), hud::clock(length)));
        dom::data("game", "mode", "watching");
    }
}

fn canvas() -> HtmlCanvasElement {
    dom::find("sky")
}

fn slider() -> HtmlInputElement {
    dom::find("scrub")
}
