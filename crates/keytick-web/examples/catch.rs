//! Steer the blue square onto the gold one. Space dashes.

use std::{cell::OnceCell, rc::Rc};

use keytick::{ActionMap, Sampler, Time};
use keytick_web::{Shared, Sources};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Runs the game on `canvas`, for as long as the page is open.
#[wasm_bindgen]
pub fn play(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let map = ActionMap::builder()
        .action("move", ["WASD", "Arrows", "Pad.LeftStick"])
        .action("dash", ["Space", "Pad.South"])
        .build()
        .map_err(JsError::from)?;
    let input = Shared::new(Sampler::new(map));
    let sources = Sources::attach(&canvas, input.clone());

    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no 2D")?.dyn_into()?;
    let (mut player, mut coin, mut score) = ([100.0_f64, 150.0], [300.0, 150.0], 0);
    every_frame(move |now| {
        sources.poll(now);
        let mut input = input.borrow_mut();
        input.tick(now);

        let [x, y] = input.axis2("move").map(f64::from);
        let dash = if input.pressed("dash") { 60.0 } else { 0.0 };
        let step = 200.0 * f64::from(input.seconds().min(0.1)) + dash;
        player[0] = (player[0] + x * step).clamp(0.0, 480.0);
        player[1] = (player[1] - y * step).clamp(0.0, 300.0);
        if (player[0] - coin[0]).hypot(player[1] - coin[1]) < 24.0 {
            score += 1;
            coin = [(coin[0] + 277.0) % 480.0, (coin[1] + 113.0) % 300.0];
        }

        pen.clear_rect(0.0, 0.0, 500.0, 320.0);
        for (colour, [x, y]) in [("goldenrod", coin), ("royalblue", player)] {
            pen.set_fill_style_str(colour);
            pen.fill_rect(x, y, 20.0, 20.0);
        }
        canvas.set_title(&format!("Score {score}"));
        _ = pen.fill_text(&canvas.title(), 8.0, 16.0);
    });
    Ok(())
}

fn every_frame(mut frame: impl FnMut(Time) + 'static) {
    let request = |next: &OnceCell<Closure<dyn FnMut(f64)>>| {
        if let (Some(window), Some(next)) = (web_sys::window(), next.get()) {
            _ = window.request_animation_frame(next.as_ref().unchecked_ref());
        }
    };
    let next = Rc::new(OnceCell::new());
    let again = next.clone();
    _ = next.set(Closure::new(move |millis: f64| {
        frame(Time::from_secs(millis / 1000.0));
        request(&again);
    }));
    request(&next);
}
