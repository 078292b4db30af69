//! Values on their way in from JavaScript, and out to it.

use js_sys::{Array, Function, Object, Reflect, Symbol};
use keytick::document::{Value, quote};
use keytick::{Error, Time};
pub use keytick_js_hot::time;

use crate::base::*;

/// The most values in a document. Shared objects could otherwise make a small map huge.
const MOST_VALUES: usize = 200_000;

/// An error for JavaScript to throw.
pub fn thrown(error: Error) -> JsError {
    JsError::new(&error.to_string())
}

/// A time as milliseconds on the clock of `performance.now()`.
pub fn millis(time: Time) -> f64 {
    time.micros() as f64 / 1e3
}

/// An array of these values.
pub fn list(values: &[JsValue]) -> Array {
    values.iter().collect()
}

/// Calls `function`, which catches and reports what users' handlers throw.
pub fn call(function: &Function, arguments: &[JsValue]) {
    _ = function.apply(&JsValue::UNDEFINED, &list(arguments));
}

/// Calls `function` once nothing is borrowed, so that it may call back in.
pub fn notify(function: &Function, arguments: &[JsValue]) {
    let (function, arguments) = (function.clone(), arguments.to_vec());
    keytick_web::after_event(move || call(&function, &arguments));
}

/// The strings of an array.
pub fn texts(array: &Array) -> Vec<String> {
    array.iter().filter_map(|item| item.as_string()).collect_vec()
}

/// The numbers of an array.
pub fn numbers(array: &Array) -> impl Iterator<Item = f64> {
    array.iter().filter_map(|item| item.as_f64())
}

/// A plain JavaScript value as a document. A property that is `undefined` counts as left out.
pub fn document(value: &JsValue) -> Result<Value, Error> {
    let mut budget = MOST_VALUES;
    read(value, 0, &mut budget).map_err(|(path, cause)| {
        let path = path.strip_prefix('.').unwrap_or("the map");
        Error::new([path, ": ", cause].concat())
    })
}

fn read(
    value: &JsValue,
    depth: usize,
    budget: &mut usize,
) -> Result<Value, (String, &'static str)> {
    let refuse = |cause| Err((String::new(), cause));
    if depth > Value::MAX_DEPTH {
        return refuse("this nests deeper than the limit of 32, or contains itself");
    }
    let Some(left) = budget.checked_sub(1) else {
        return refuse("there are more values than the limit of 200,000");
    };
    *budget = left;
    if let Some(text) = value.as_string() {
        return Ok(Value::Text(text));
    }
    if let Some(plain) = value.as_f64().map(Value::Number).or(value.as_bool().map(Value::Bool)) {
        return Ok(plain);
    }
    if !value.is_object() {
        return refuse("expected a string, a number, a boolean, an array or an object");
    }
    let is_list = value.is_array();
    let (mut items, mut entries) = (Vec::new(), Vec::new());
    for key in Object::keys(value.unchecked_ref::<Object>()).iter() {
        let name = key.as_string().unwrap_or_default();
        let item = Reflect::get(value, &key).unwrap_or(JsValue::NULL);
        if item.is_undefined() && !is_list {
            continue;
        }
        match read(&item, depth + 1, budget) {
            Ok(item) if is_list => items.push(item),
            Ok(item) => entries.push((name, item)),
            Err((path, cause)) if is_list => {
                return Err((["[", &name, "]", &path].concat(), cause));
            }
            Err((path, cause)) => {
                let quoted = quote(&name);
                let bare = quoted.get(1..quoted.len() - 1).unwrap_or_default();
                return Err(([".", bare, &path].concat(), cause));
            }
        }
    }
    // A Promise, a Map and a Response have no keys, and would pass for an empty table.
    let class = || Reflect::get(value, &Symbol::to_string_tag()).is_ok_and(|it| it.is_string());
    if !is_list && entries.is_empty() && class() {
        return refuse(
            "expected a plain object, not a Promise, a Map or the like. Is an await missing?",
        );
    }
    Ok(if is_list { Value::List(items) } else { Value::Table(entries) })
}

/// The words for a `what` that is none of `candidates`, with the nearest of them.
#[wasm_bindgen]
pub fn unknown(what: &str, name: &str, candidates: &Array) -> String {
    keytick::document::unknown(what, name, texts(candidates).iter().map(String::as_str))
}

/// A document as a plain JavaScript value.
pub fn plain(value: &Value) -> JsValue {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(plain).collect::<List>().into(),
        Value::Table(entries) => {
            // With no prototype, `__proto__` is a name like any other.
            let table: Record =
                Object::create(JsValue::NULL.unchecked_ref::<Object>()).unchecked_into();
            entries.iter().for_each(|(key, item)| table.set(key, plain(item)));
            table.into()
        }
    }
}

#[wasm_bindgen]
extern "C" {
    /// A plain object, built field by field in the shape that users get.
    #[wasm_bindgen(js_name = Object, typescript_type = "unknown")]
    pub type Record;
    /// One with no fields.
    #[wasm_bindgen(constructor, js_class = Object)]
    pub fn new() -> Record;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Record, key: &str, value: JsValue);

    /// An array. Collect one from records, strings or numbers.
    #[wasm_bindgen(js_name = Array, typescript_type = "unknown[]")]
    pub type List;
    /// An empty one.
    #[wasm_bindgen(constructor, js_class = Array)]
    pub fn new() -> List;
    /// Adds an item.
    #[wasm_bindgen(method)]
    pub fn push(this: &List, item: JsValue);
}

#[wasm_bindgen(raw_module = "../records.js")]
extern "C" {
    #[wasm_bindgen(js_name = setField)]
    fn set_field(record: &Record, key: *const u8, length: usize, value: JsValue);
    #[wasm_bindgen(js_name = setField)]
    fn set_text(record: &Record, key: *const u8, length: usize, value: &str);
    #[wasm_bindgen(js_name = setField)]
    fn set_number(record: &Record, key: *const u8, length: usize, value: f64);
    #[wasm_bindgen(js_name = listFloats)]
    fn list_floats(first: *const f32, length: usize) -> List;
}

impl Record {
    /// Adds a string.
    pub fn text(self, key: &'static str, text: &str) -> Record {
        set_text(&self, key.as_ptr(), key.len(), text);
        self
    }

    /// Adds a number.
    pub fn number(self, key: &'static str, number: impl Into<f64>) -> Record {
        set_number(&self, key.as_ptr(), key.len(), number.into());
        self
    }

    /// Adds anything else: a boolean, a record, a list, or an `Option`, whose `None` is `undefined`.
    #[inline(always)]
    pub fn with(self, key: &'static str, value: impl Into<JsValue>) -> Record {
        set_field(&self, key.as_ptr(), key.len(), value.into());
        self
    }
}

impl List {
    /// An array of these numbers.
    pub fn of_floats(numbers: &[f32]) -> List {
        list_floats(numbers.as_ptr(), numbers.len())
    }
}

impl<T: Into<JsValue>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> List {
        let list = List::new();
        for item in items {
            list.push(item.into());
        }
        list
    }
}
