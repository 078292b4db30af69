//! The fixed-step clock, and the game's time.

use keytick::FixedStep;
use keytick_js_hot as hot;

use crate::input::Engine;
use crate::prelude::*;

/// A clock of this many steps a second.
#[wasm_bindgen]
pub fn new_clock(hertz: f64) -> Result<Id, JsError> {
    if !(1e-3..=1e6).contains(&hertz) {
        return Err(JsError::new("fixedStep: expected a rate from 0.001 to 1000000 Hz"));
    }
    Ok(objects::add(FixedStep::new(hertz)))
}

/// Runs the next step that is due and returns true, or else closes the frame.
#[wasm_bindgen]
pub fn step(clock: Id, input: Id, millis: f64) -> bool {
    let input = Input::of(input);
    let Engine::Sampled(sampler) = &mut input.borrow_mut().engine else { return false };
    hot::step(&mut objects::get::<FixedStep>(clock).borrow_mut(), sampler, millis)
}

/// How far `millis` is past the last step, as a share of a step.
#[wasm_bindgen]
pub fn overstep(clock: Id, millis: f64) -> f32 {
    objects::get::<FixedStep>(clock).borrow().overstep(time(millis))
}

/// Makes the time up to the clock's next step a pause.
#[wasm_bindgen]
pub fn restart_clock(clock: Id) {
    objects::get::<FixedStep>(clock).borrow_mut().restart();
}

/// Pauses or scales the time of a sampler's steps.
#[wasm_bindgen]
pub fn set_game_time(input: Id, paused: bool, scale: f64) {
    if let Engine::Sampled(sampler) = &mut Input::of(input).borrow_mut().engine {
        sampler.set_paused(paused);
        sampler.set_time_scale(scale);
    }
}
