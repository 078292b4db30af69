//! The few short strings that events carry again and again, such as codes and tag names.
//!
//! Copying a string into wasm costs several times what looking it up in a JavaScript `Map` does.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::dom::text;

const MOST_WORDS: usize = 1024;
const LONGEST_WORD: usize = 32;

#[wasm_bindgen]
extern "C" {
    /// From each word to its place.
    #[wasm_bindgen(js_name = Map)]
    type Places;

    #[wasm_bindgen(constructor, js_class = Map)]
    fn new() -> Places;
    /// NaN for a word that is not there.
    #[wasm_bindgen(method, js_class = Map)]
    fn get(this: &Places, word: &JsValue) -> f64;
    #[wasm_bindgen(method, js_class = Map)]
    fn set(this: &Places, word: &JsValue, place: usize);
}

thread_local! {
    static KNOWN: (Places, RefCell<Vec<Rc<str>>>) = (Places::new(), RefCell::default());
}

/// The text of `value`, which is empty if that is no string.
pub(crate) fn word(value: &JsValue) -> Rc<str> {
    KNOWN.with(|(places, words)| {
        let (place, mut words) = (places.get(value), words.borrow_mut());
        if !place.is_nan() {
            return words[place as usize].clone();
        }
        let word: Rc<str> = text(value).into();
        // The map would keep an object alive.
        let is_plain = !word.is_empty() || value.is_undefined();
        if is_plain && word.len() <= LONGEST_WORD && words.len() < MOST_WORDS {
            places.set(value, words.len());
            words.push(word.clone());
        }
        word
    })
}
