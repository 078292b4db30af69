//! The `input-state` record, for a host in JavaScript.

use js_sys::Array;
use keytick::guest::InputState;
use wasm_bindgen::prelude::*;

use crate::input::Input;

#[wasm_bindgen]
impl Input {
    /// The record's numbers in the order of its fields, with the pads last. A flag is 0 or 1, a
    /// pad's `pressed` is its low and then its high word, and a list opens with its length.
    #[wasm_bindgen(js_name = inputState)]
    pub fn input_state(&self) -> Array {
        let (mut state, out) = (InputState::default(), Array::new());
        state.fill(&self.0.borrow());
        let put = |number: f64| _ = out.push(&number.into());
        let words = |words: &[u32]| words.iter().for_each(|&word| put(word.into()));
        let floats = |floats: &[f32]| floats.iter().for_each(|&float| put(float.into()));

        put(state.start as f64);
        put(state.end as f64);
        words([state.keys, state.pressed, state.released, state.cancelled].as_flattened());
        let it = state.pointer;
        floats([it.css, it.size, it.bitmap, it.origin, it.motion, it.wheel].as_flattened());
        words(&[it.over.into(), it.locked.into(), it.lock_lost.into(), state.focused.into()]);
        for pad in &state.pads {
            words(&[pad.index.into(), pad.buttons.len() as u32]);
            floats(&pad.buttons);
            words(&[pad.axes.len() as u32]);
            floats(&pad.axes);
            words(&[
                pad.pressed as u32,
                (pad.pressed >> 32) as u32,
                pad.pushed,
                pad.cancelled.into(),
            ]);
        }
        out
    }
}
