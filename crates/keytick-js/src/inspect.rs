//! What only the playground needs: TOML, and a look inside a map.

use js_sys::{Array, Object};
use keytick::document::Place;
use keytick::map::{Action, Binding, Chord, Context, Form, Named};
use keytick::{ActionMap, Control};
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::js::{object, plain};

/// `{ map, problems }`: the map as `createSampler` takes it and its findings, or no map and the error.
#[wasm_bindgen(js_name = readToml)]
pub fn read_toml(text: &str) -> JsValue {
    let (map, problems): (JsValue, Array) = match ActionMap::from_toml(text) {
        Ok(map) => {
            let findings = map.findings();
            let problems = findings.iter().map(|found| problem(&found.place, &found.message));
            (plain(map.source()), problems.collect())
        }
        Err(error) => (JsValue::UNDEFINED, Array::of1(&problem(error.place(), error.message()))),
    };
    object([("map", map), ("problems", problems.into())])
}

fn problem(place: &Place, message: &str) -> JsValue {
    let (line, column) = place.line_column().unwrap_or((1, 1));
    object([("line", line.into()), ("column", column.into()), ("message", message.into())])
}

/// Follows the map of an input, which a rebind or a tape may swap at any tick.
#[wasm_bindgen]
#[derive(Default)]
pub struct MapWatcher(Option<ActionMap>);

#[wasm_bindgen]
impl MapWatcher {
    /// One that has seen no map.
    #[wasm_bindgen(constructor)]
    pub fn new() -> MapWatcher {
        MapWatcher::default()
    }

    /// The `{ actions, contexts }` of the input's map, unless that is the one last seen.
    pub fn changed(&mut self, input: &Input) -> Option<Object> {
        let map = input.0.borrow().map().clone();
        if self.0.replace(map.clone()).is_some_and(|seen| seen.is_same(&map)) {
            return None;
        }
        let actions: Array = map.actions().iter().map(|it| action(&map, it)).collect();
        let contexts: Array = map.contexts().iter().skip(1).map(|it| context(&map, it)).collect();
        Some(object([("actions", actions.into()), ("contexts", contexts.into())]).unchecked_into())
    }
}

fn action(map: &ActionMap, action: &Action) -> JsValue {
    let bindings: Array =
        map.bindings_of(action).map(|it| it.form.to_string()).map(JsValue::from).collect();
    let controls: Array = map.bindings_of(action).flat_map(controls).map(JsValue::from).collect();
    object([
        ("name", action.name().into()),
        ("kind", action.kind().name().into()),
        ("bindings", bindings.into()),
        ("controls", controls.into()),
    ])
}

/// The usual name of each control that triggers a binding.
fn controls(binding: &Binding) -> Vec<String> {
    if matches!(binding.form, Form::Together(_)) {
        return Vec::new();
    }
    let name = |control: Control| Named::Button(control).to_string();
    let names = |chord: &Chord| match chord.trigger {
        Named::Either(keys) => keys.map(Control::key).map(name).to_vec(),
        Named::Cross(controls) => controls.map(name).to_vec(),
        // An on-screen control's name is the map's own.
        named => vec![named.to_string(), chord.text.clone()],
    };
    binding.form.chords().flat_map(names).collect()
}

fn context(map: &ActionMap, context: &Context) -> JsValue {
    let holder = context.holder.map(|at| map.actions()[at].name());
    object([("name", context.name.as_str().into()), ("holder", holder.into())])
}
