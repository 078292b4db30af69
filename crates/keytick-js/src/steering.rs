//! What a game tells its input.

use keytick::Facing;

use crate::prelude::*;

/// Switches a context on or off.
#[wasm_bindgen]
pub fn set_context(input: Id, name: &str, active: bool) -> Result<(), JsError> {
    let input = Input::of(input);
    let mut result = Ok(());
    input
        .change(&mut |to| result = any_engine!(&mut to.engine, it => it.set_context(name, active)));
    result.map_err(thrown)
}

/// The names of the contexts that are on, from the lowest up.
#[wasm_bindgen]
pub fn contexts(input: Id) -> List {
    let input = Input::of(input);
    any_engine!(&input.borrow().engine, it => it.active_contexts().collect())
}

/// Why an action is as it is, in words.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn explain(input: Id, name: &str) -> Result<String, JsError> {
    let input = Input::of(input);
    let explanation = either!(&input.borrow().engine, it => it.explain(name));
    let (text, mut shown) = (explanation.map_err(thrown)?.to_string(), String::new());
    // A flat map's codes are shown as the game wrote them.
    for piece in text.split_inclusive([' ', ':', '\n']) {
        let word = piece.trim_end_matches([' ', ':', '\n']);
        shown.push_str(input.borrow().dialect.code_in(word).as_deref().unwrap_or(word));
        shown.push_str(&piece[word.len()..]);
    }
    Ok(shown)
}

/// Turns an action's toggle on or off.
#[wasm_bindgen]
pub fn set_toggle(input: Id, name: &str, on: bool) -> Result<(), JsError> {
    let mut result = Ok(());
    Input::of(input)
        .change(&mut |to| result = either!(&mut to.engine, it => it.set_toggle(name, on)));
    result.map_err(thrown)
}

/// Whether an action's toggle is on.
#[wasm_bindgen]
pub fn toggled(input: Id, name: &str) -> Result<bool, JsError> {
    let input = Input::of(input);
    either!(&input.borrow().engine, it => it.toggled(name)).map_err(thrown)
}

/// Stops or restarts the timers.
#[wasm_bindgen]
pub fn set_frozen(input: Id, frozen: bool) {
    let input = Input::of(input);
    input.change(&mut |to| any_engine!(&mut to.engine, it => it.set_frozen(frozen)));
}

/// Whether the timers are stopped.
#[wasm_bindgen]
pub fn frozen(input: Id) -> bool {
    let input = Input::of(input);
    any_engine!(&input.borrow().engine, it => it.frozen())
}

/// Tells motions which way is forward.
#[wasm_bindgen]
pub fn set_faces_left(input: Id, left: bool) {
    let input = Input::of(input);
    let facing = if left { Facing::Left } else { Facing::Right };
    input.change(&mut |to| any_engine!(&mut to.engine, it => it.set_facing(facing)));
}

/// Whether forward is to the left.
#[wasm_bindgen]
pub fn faces_left(input: Id) -> bool {
    let input = Input::of(input);
    any_engine!(&input.borrow().engine, it => it.facing()) == Facing::Left
}
