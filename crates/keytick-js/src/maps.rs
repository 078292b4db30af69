//! Action maps from JavaScript objects.

use keytick::document::{Node, Value, nearest};
use keytick::map::{Chord, Named};
use keytick::{ActionMap, Error};
use wasm_bindgen::prelude::*;

use crate::codes::exact_name;
use crate::js::{document, thrown};

/// A checked map.
#[wasm_bindgen]
pub struct CompiledMap {
    pub(crate) map: ActionMap,
    /// Whether it was made from a flat map.
    pub(crate) flat: bool,
}

#[wasm_bindgen]
impl CompiledMap {
    /// A map in the map language.
    pub fn full(map: &JsValue) -> Result<CompiledMap, JsError> {
        let map = document(map).and_then(ActionMap::from_value).map_err(thrown)?;
        Ok(CompiledMap { map, flat: false })
    }

    /// A map from each action to its codes. `by_meaning` is whether a provider emits what keys type,
    /// and `open` whether one may emit any code at all.
    pub fn flat(map: &JsValue, by_meaning: bool, open: bool) -> Result<CompiledMap, JsError> {
        let compile = |map: Value| {
            let root = Node::root(&map);
            let mut bound = Vec::new();
            for codes in root.entries()? {
                let mut names = Vec::new();
                for code in codes.items() {
                    bind(&code, by_meaning, open, &mut names)?;
                }
                bound.push((codes.name().into(), Value::List(names)));
            }
            ActionMap::from_value(Value::Table(vec![("actions".into(), Value::Table(bound))]))
        };
        Ok(CompiledMap { map: document(map).and_then(compile).map_err(thrown)?, flat: true })
    }
}

/// Binds a code to all that it may mean: what a provider emits, and the button of that name.
fn bind(code: &Node, by_meaning: bool, open: bool, names: &mut Vec<Value>) -> Result<(), Error> {
    let text = code.text()?;
    if open {
        names.push(["Custom.", &exact_name(text)].concat().into());
    }
    let is_character = text.chars().count() == 1;
    match Chord::parse(text) {
        // Where keys go by what they type, "q" is not also the key in Q's place.
        Ok(_) if by_meaning && is_character => {}
        Ok(chord) if !chord.trigger.buttons().is_empty() => names.push(text.into()),
        Ok(_) if !open => return Err(code.error("a flat map holds only buttons; use { actions }")),
        // A map may name codes of a provider that is not there, so only a near miss is refused.
        Err(cause) if !open && !is_character && is_near_miss(text) => {
            return Err(code.error(&cause));
        }
        _ => {}
    }
    Ok(())
}

/// Whether `text` is a known name with a letter or two added, dropped, changed or swapped.
fn is_near_miss(text: &str) -> bool {
    let text = text.strip_prefix("Game").unwrap_or(text);
    let name = nearest(text, Named::spellings()).unwrap_or_default();
    let (text, name) = (text.as_bytes(), name.as_bytes());
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let head = text.iter().zip(name).take_while(same).count();
    let tail = text.iter().rev().zip(name.iter().rev()).take_while(same).count();
    head + tail + 2 >= text.len().max(name.len()) && head + tail >= 2
}
