//! Sharing the devices with the game's own UI.

use keytick::Ui;

use crate::prelude::*;

/// Says whether the UI has a kind of device. `js/src/sharing.ts` numbers them as `Ui::ALL` does.
#[wasm_bindgen]
pub fn set_ui_has(input: Id, kind: usize, has: bool) {
    Input::of(input)
        .change(&mut |to| either!(&mut to.engine, it => it.set_ui_has(Ui::ALL[kind % 3], has)));
}

/// Takes back this frame's presses on a kind of device.
#[wasm_bindgen]
pub fn take_back(input: Id, kind: usize) {
    Input::of(input)
        .change(&mut |to| either!(&mut to.engine, it => it.take_back(Ui::ALL[kind % 3])));
}

/// Notes that the game reads raw keys, which its tapes must then hold.
#[wasm_bindgen]
pub fn note_keys_read(input: Id) {
    Input::of(input).borrow().keys();
}
