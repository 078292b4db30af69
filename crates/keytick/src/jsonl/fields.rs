//! One line's JSON object, as fields that are taken out by name and checked as they go.

use alloc::{borrow::Cow, format, string::String, string::ToString};
use core::fmt;

use serde_core::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::kind::{find, name_of};
use crate::document::{quote, unknown};

macro_rules! fields {
    ($($field:ident $name:literal)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Field { $($field),* }
        const FIELDS: &[(&str, Field)] = &[$(($name, Field::$field)),*];
    };
}

fields! {
    T "t" Type "type" Code "code" Down "down" X "x" Y "y" Dx "dx" Dy "dy" Pad "pad" Axis "axis"
    Value "value" Button "button" Id "id" Phase "phase" Char "char" Change "change" Raw "raw"
    Locked "locked" Name "name" Active "active" Device "device"
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", name_of(FIELDS, self))
    }
}

enum Scalar<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
}

#[derive(Default)]
pub(super) struct Fields<'a> {
    values: [Option<Scalar<'a>>; FIELDS.len()],
    count: usize,
}

impl<'a> Fields<'a> {
    pub(super) fn read(&mut self, line: &'a str) -> serde_json::Result<()> {
        let mut json = serde_json::Deserializer::from_str(line);
        json.deserialize_map(self).and_then(|()| json.end())
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.values[field as usize].is_some()
    }

    /// A field that is still there, if any is.
    pub(super) fn leftover(&self) -> Option<Field> {
        FIELDS.iter().map(|&(_, field)| field).find(|&field| self.count > 0 && self.has(field))
    }

    fn take(&mut self, field: Field) -> Result<Scalar<'a>, String> {
        let value =
            self.values[field as usize].take().ok_or_else(|| format!("{field} is missing"))?;
        self.count -= 1;
        Ok(value)
    }

    pub(super) fn flag(&mut self, field: Field) -> Result<bool, String> {
        match self.take(field)? {
            Scalar::Flag(flag) => Ok(flag),
            other => Err(format!("{field} must be true or false, not {other}")),
        }
    }

    pub(super) fn text(&mut self, field: Field) -> Result<Cow<'a, str>, String> {
        match self.take(field)? {
            Scalar::Text(text) => Ok(text),
            other => Err(format!("{field} must be text, not {other}")),
        }
    }

    /// What the text in `field` stands for in `table`.
    pub(super) fn word<T: Copy>(&mut self, field: Field, table: &[(&str, T)]) -> Result<T, String> {
        let word = self.text(field)?;
        find(table, &word).ok_or_else(|| unknown(name_of(FIELDS, &field), &word, names(table)))
    }

    /// A number from `min` to `max`. JavaScript writes NaN as `null`, and that reads as rest.
    pub(super) fn number(&mut self, field: Field, min: f64, max: f64) -> Result<f64, String> {
        match self.take(field)? {
            Scalar::Number(number) if (min..=max).contains(&number) => Ok(number),
            Scalar::Null => Ok(0.0),
            other => Err(format!("{field} must be a number from {min} to {max}, not {other}")),
        }
    }

    /// What `make` makes of a whole number from 0 to `max`.
    pub(super) fn whole<T>(
        &mut self,
        field: Field,
        max: u64,
        make: impl Fn(u64) -> Option<T>,
    ) -> Result<T, String> {
        let value = self.take(field)?;
        match value {
            Scalar::Number(number) if number as u64 as f64 == number && number as u64 <= max => {
                make(number as u64).ok_or_else(|| format!("no control has the {field} {value}"))
            }
            _ => Err(format!("{field} must be a whole number from 0 to {max}, not {value}")),
        }
    }
}

pub(super) fn names<'a, T>(table: &'a [(&'a str, T)]) -> impl Iterator<Item = &'a str> {
    table.iter().map(|&(name, _)| name)
}

impl fmt::Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Null => f.write_str("null"),
            Scalar::Flag(flag) => flag.fmt(f),
            Scalar::Number(number) if number.abs() >= 1e20 => write!(f, "{number:e}"),
            Scalar::Number(number) => number.fmt(f),
            Scalar::Text(text) => f.write_str(&quote(text)),
        }
    }
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one JSON object on each line")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(Scalar::Text(name)) = map.next_key()? {
            let field = find(FIELDS, &name)
                .ok_or_else(|| de::Error::custom(unknown("field", &name, names(FIELDS))))?;
            if self.values[field as usize].replace(map.next_value()?).is_some() {
                return Err(de::Error::custom(format_args!("{field} is given twice")));
            }
            self.count += 1;
        }
        Ok(())
    }
}

impl<'a> Deserialize<'a> for Scalar<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Scalar<'a>, D::Error> {
        json.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

macro_rules! visit {
    ($($method:ident($($value:ident: $type:ty)?) => $scalar:expr;)*) => {
        $(fn $method<E>(self $(, $value: $type)?) -> Result<Scalar<'a>, E> { Ok($scalar) })*
    };
}

impl<'a> Visitor<'a> for ScalarVisitor {
    type Value = Scalar<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, true or false")
    }

    visit! {
        visit_unit() => Scalar::Null;
        visit_bool(flag: bool) => Scalar::Flag(flag);
        visit_u64(number: u64) => Scalar::Number(number as f64);
        visit_i64(number: i64) => Scalar::Number(number as f64);
        visit_f64(number: f64) => Scalar::Number(number);
        visit_borrowed_str(text: &'a str) => Scalar::Text(text.into());
        visit_str(text: &str) => Scalar::Text(text.to_string().into());
    }
}
