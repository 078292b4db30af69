use alloc::{format, string::String, string::ToString, vec::Vec};

use jsonc_parser::ast::Value as Json;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::text::{Parsed, Spans, check_depth};
use super::{Document, Error, Value};

impl Document {
    /// Parses JSON, with the comments and trailing commas that editors allow. An entry that is
    /// `null` counts as left out.
    pub fn from_json(text: &str) -> Result<Document, Error> {
        Document::parse(text, |text| {
            let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
            let parsed = parse_to_ast(text, &CollectOptions::default(), &options)
                .map_err(|error| (error.range().start, error.kind().to_string()))?;
            convert(parsed.value.ok_or((0, "the text is empty".to_string()))?, 0)
        })
    }
}

impl Value {
    /// This as JSON text, on one line.
    pub fn to_json(&self) -> String {
        match self {
            Value::Bool(flag) => flag.to_string(),
            // JSON has no infinity, but reads a number that is too large as one.
            Value::Number(number) if !number.is_finite() => "1e999".into(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => quoted(text),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Value::to_json).collect::<Vec<_>>().join(","))
            }
            Value::Table(entries) => {
                let entry = |(name, value): &(String, Value)| {
                    format!("{}:{}", quoted(name), value.to_json())
                };
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn convert(json: Json, depth: usize) -> Parsed {
    let at = json.start();
    check_depth(depth, at)?;
    let mut children = Vec::new();
    let value = match json {
        Json::StringLit(text) => Value::Text(text.value.into_owned()),
        Json::BooleanLit(flag) => Value::Bool(flag.value),
        Json::NumberLit(digits) => Value::Number(
            digits.value.parse().map_err(|_| (at, "expected a decimal number".to_string()))?,
        ),
        Json::NullKeyword(_) => return Err((at, "null has no use here".into())),
        Json::Array(array) => {
            let converted = array.elements.into_iter().map(|item| convert(item, depth + 1));
            let list;
            (list, children) = converted.collect::<Result<_, _>>()?;
            Value::List(list)
        }
        Json::Object(object) => {
            let mut entries = Vec::new();
            for entry in object.properties {
                if !matches!(entry.value, Json::NullKeyword(_)) {
                    let (value, spans) = convert(entry.value, depth + 1)?;
                    children.push(Spans { name: entry.name.start(), ..spans });
                    entries.push((entry.name.into_string(), value));
                }
            }
            Value::Table(entries)
        }
    };
    Ok((value, Spans { name: at, value: at, children }))
}
