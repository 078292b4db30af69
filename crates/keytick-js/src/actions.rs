//! An input's actions: which there are, and where their handles find them.

use keytick::ActionKind;

use crate::maps::Dialect;
use crate::prelude::*;

/// The word at which an input publishes where its snapshot is. It never changes.
#[wasm_bindgen]
pub fn shown_at(input: Id) -> usize {
    Input::of(input).borrow().handles.shown_at()
}

/// Publishes where the shown snapshot is, and tells whether [`places`] must be read again.
#[wasm_bindgen]
pub fn follow(input: Id) -> bool {
    Input::of(input).borrow_mut().follow()
}

/// The `{ name, kind }` of each action from the id `first` on.
#[wasm_bindgen]
pub fn actions_from(input: Id, first: usize) -> List {
    let record = |(name, kind): (&str, ActionKind)| {
        Record::new().text("name", name).text("kind", kind.name())
    };
    Input::of(input).borrow().handles.actions().skip(first).map(record).collect()
}

/// The [`layout::Place`] of each action, by id.
#[wasm_bindgen]
pub fn places(input: Id) -> Address {
    let input = Input::of(input);
    let consumer = input.borrow();
    share_all(consumer.handles.places(&consumer).map(|at| layout::Place { at }))
}

/// Throws the reason why the map has no action of this name and type.
#[wasm_bindgen]
pub fn check_action(input: Id, name: &str, kind: &str) -> Result<(), JsError> {
    let map = Input::of(input).borrow().map().clone();
    let found = match kind {
        "button" => map.button(name).map(drop),
        "axis" => map.axis(name).map(drop),
        _ => map.axis2(name).map(drop),
    };
    found.map_err(thrown)
}

/// Adds a plugin's map, which is in the map language whatever the input's own is.
#[wasm_bindgen]
pub fn add_plugin(input: Id, name: &str, map: &JsValue) -> Result<(), JsError> {
    let plugin = Dialect::Full.compile(map)?;
    Input::of(input).edit(&|map| map.with_plugin(name, &plugin))
}
