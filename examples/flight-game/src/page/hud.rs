//! Writes a moment of flight into the page. The style sheet does the drawing.

use keytick::map::Chord;
use keytick::{Device, Sampler};
use keytick_flight::glam::DVec2;
use wasm_bindgen::UnwrapThrowExt;

use super::dom::{data, light, numbers, text, text_by};
use crate::view::Camera;
use crate::{Course, Game, News};

pub fn show(course: &Course, game: &Game, camera: &Camera) {
    show_intent(game);
    show_race(game);
    show_markers(course, game, camera);
}

/// Seconds as a stopwatch shows them.
pub fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0) as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn show_intent(game: &Game) {
    let intent = game.ship.intent;
    let axes = [
        ("pitch", intent.pitch, intent.pitch),
        ("yaw", intent.yaw, intent.yaw),
        ("roll", intent.roll, intent.roll),
        ("throttle", intent.throttle, game.stick.throttle),
    ];
    for (name, value, push) in axes {
        numbers(name, &[("--value", value)]);
        text(&format!("{name}-value"), &format!("{:.2}", value + 0.0));
        light(&format!("{name}-less"), push < 0.0);
        light(&format!("{name}-more"), push > 0.0);
    }
    light("boost", intent.boost);
    light("boost-key", intent.boost);
    text("speed", &format!("{:.0}", game.ship.velocity.linear.length()));
}

fn show_race(game: &Game) {
    let passed = match (game.lap, game.next) {
        (None, _) => 0,
        (_, next) => (next + Course::RINGS - 1) % Course::RINGS + 1,
    };
    text("lap", &clock(game.lap.unwrap_or(0.0)));
    text("rings", &format!("{passed} / {}", Course::RINGS));
    numbers("progress", &[("--value", passed as f64 / Course::RINGS as f64)]);
    text("best", &game.best.map_or("–".into(), clock));
    light("welcome", game.ship.transform.position.length() < 8.0 && game.lap.is_none());

    let (mood, words) = match game.latest() {
        Some((News::Lap(lap), ..4.0)) if Some(lap) == game.best => {
            ("good", format!("Best lap {}", clock(lap)))
        }
        Some((News::Lap(lap), ..4.0)) => ("good", format!("Lap {}", clock(lap))),
        Some((News::Passed(0), ..1.0)) => ("good", "Go".into()),
        Some((News::Missed, ..1.5)) => ("bad", format!("Missed +{} s", Game::PENALTY)),
        Some((News::Struck(_), ..0.8)) => ("bad", "Impact".into()),
        _ => ("", String::new()),
    };
    data("news", "mood", mood);
    text("news", &words);
}

/// The sight, where the nose points, and an arrow to the next ring while that is out of view.
fn show_markers(course: &Course, game: &Game, camera: &Camera) {
    let pose = game.ship.transform;
    let sight = camera.project(pose.position + pose.forward() * 160.0);
    numbers("sight", &[("--x", sight.x), ("--y", sight.y)]);

    let ring = camera.project(course.rings[game.next].centre);
    let side = ring.normalize_or(DVec2::X);
    let heading = side / camera.zoom;
    let turn = heading.x.atan2(heading.y);
    numbers("arrow", &[("--x", side.x * 0.62), ("--y", side.y * 0.62), ("--turn", turn)]);
    light("arrow", ring.abs().max_element() > 0.95);
}

/// Shows the controls of the device in use, by that device's own names, and moves the on-screen ones.
pub fn show_controls(input: &Sampler) {
    match input.last_device() {
        Some(Device::KEYBOARD) => data("game", "device", "keys"),
        Some(Device::TOUCH) => data("game", "device", "touch"),
        Some(device) if device.pad_number().is_some() => data("game", "device", "pad"),
        _ => {}
    }
    text_by("data-control", |name| input.label(&Chord::parse(name).unwrap_throw()));
    for control in input.touch_controls() {
        let id = format!("touch-{}", control.name);
        let ([x, y], [knob_x, knob_y]) = (control.center, control.knob);
        let (radius, lean) = (control.radius, [knob_x - x, knob_y - y]);
        let place = [("--x", x), ("--y", y), ("--r", radius), ("--dx", lean[0]), ("--dy", lean[1])];
        numbers(&id, &place.map(|(name, pixels)| (name, f64::from(pixels))));
        text(&id, control.label);
        light(&id, control.held);
    }
}
