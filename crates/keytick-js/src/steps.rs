//! The fixed-step clock.

use keytick::FixedStep;
use wasm_bindgen::prelude::*;

use crate::input::{Engine, Input};
use crate::js::time;

/// A fixed-step clock.
#[wasm_bindgen]
pub struct Steps(FixedStep);

#[wasm_bindgen]
impl Steps {
    /// A clock of this many steps a second.
    #[wasm_bindgen(constructor)]
    pub fn new(hertz: f64) -> Result<Steps, JsError> {
        if !(1e-3..=1e6).contains(&hertz) {
            return Err(JsError::new("fixedStep: expected a rate from 0.001 to 1000000 Hz"));
        }
        Ok(Steps(FixedStep::new(hertz)))
    }

    /// Runs the next step that is due and returns true, or else closes the frame.
    pub fn step(&mut self, input: &Input, millis: f64) -> bool {
        let Engine::Sampled(sampler) = &mut input.0.borrow_mut().engine else { return false };
        self.0.step(sampler, time(millis))
    }

    /// How far `millis` is past the last step, as a share of a step.
    pub fn overstep(&self, millis: f64) -> f32 {
        self.0.overstep(time(millis))
    }
}
