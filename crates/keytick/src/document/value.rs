use alloc::{string::String, vec::Vec};

use crate::lists::CollectVec;

/// A piece of a document. Tables keep the order in which they were written.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// A TOML table or a JSON object.
    Table(Vec<(String, Value)>),
}

impl Value {
    /// How deep lists and tables may nest in a document.
    pub const MAX_DEPTH: usize = 32;

    /// A table of these entries.
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
        Value::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect_vec())
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                Value::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, f64 => Number, f32 => Number, i32 => Number, u32 => Number);
value_from!(&str => Text, String => Text);

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect_vec())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Value::List(items.into_iter().map(Into::into).collect_vec())
    }
}
