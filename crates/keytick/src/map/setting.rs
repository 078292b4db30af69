//! The types of option values: how each is read from a document, and its part of the schema.

#[cfg(feature = "schema")]
pub(super) use serde_json::{Value as Schema, json};

use alloc::{string::String, vec::Vec};

use super::{Custom, DeadZoneShape, Opposite};
use crate::conditions::taps::MAX_TAPS;
use crate::document::{Error, Node, Value};
use crate::{Repeat, Time};

/// A type of option value.
pub trait Setting {
    /// What it is once checked.
    type Value;
    /// What the builder takes for it.
    type Written: Into<Value>;

    /// Checks what was written.
    fn read(node: &Node) -> Result<Self::Value, Error>;

    /// What may be written.
    #[cfg(feature = "schema")]
    fn schema() -> Schema;
}

macro_rules! setting {
    ($name:ident: $written:ty => $value:ty, |$node:ident| $read:expr, $($schema:tt)+) => {
        #[doc(hidden)]
        pub struct $name;

        impl Setting for $name {
            type Value = $value;
            type Written = $written;

            fn read($node: &Node) -> Result<$value, Error> {
                $read
            }

            #[cfg(feature = "schema")]
            fn schema() -> Schema {
                json!($($schema)+)
            }
        }
    };
}

macro_rules! number {
    ($name:ident, $min:literal to $max:literal, $unit:literal => $value:ty, $convert:expr) => {
        setting!($name: f64 => $value, |node| {
            node.number($min as f64..=$max as f64, concat!($unit, " from ", $min, " to ", $max))
                .map($convert)
        }, { "type": "number", "minimum": $min, "maximum": $max });
    };
}

fn micros(seconds: f64) -> u32 {
    Time::from_secs(seconds).micros() as u32
}

// A minute is far above any game's timing, and refuses milliseconds written by mistake.
number!(Seconds, 0 to 60, "seconds" => u32, micros);
number!(Span, 0.001 to 60, "seconds" => u32, micros);
number!(Share, 0 to 1, "a number" => f32, |share| share as f32);
number!(Counts, 0 to 10000, "mouse counts" => f32, |counts| counts as f32);
number!(Speed, 0.001 to 100000, "a speed" => f32, |speed| speed as f32);
number!(Exponent, 0.1 to 10, "a number" => f32, |power| power as f32);
number!(Factor, -1000000 to 1000000, "a number" => f32, |factor| factor as f32);

fn whole(node: &Node, allowed: fn(u8) -> bool, wanted: &str) -> Result<u8, Error> {
    let number = node.number(0.0..=255.0, wanted)?;
    let fits = f64::from(number as u8) == number && allowed(number as u8);
    if fits { Ok(number as u8) } else { Err(node.out_of_range(wanted)) }
}

setting!(TapCount: u32 => u8,
    |node| whole(node, |n| (1..=MAX_TAPS).contains(&n.into()), "a whole number from 1 to 8"),
    { "type": "integer", "minimum": 1, "maximum": MAX_TAPS });
setting!(StrayCount: u32 => u8,
    |node| whole(node, |n| n <= 16, "a whole number from 0 to 16"),
    { "type": "integer", "minimum": 0, "maximum": 16 });
setting!(Ways: u32 => u8, |node| whole(node, |n| n == 4 || n == 8, "4 or 8"), { "enum": [4, 8] });
setting!(Flag: bool => bool, |node| node.flag(), { "type": "boolean" });

const SHAPES: [&str; 2] = ["radial", "axial"];
setting!(ZoneShape: &'static str => DeadZoneShape,
    |node| Ok([DeadZoneShape::Radial, DeadZoneShape::Axial][node.choice(&SHAPES)?]),
    { "enum": SHAPES });

/// What is written for x and for y: one value for both, `[x, y]`, or `{ x, y }`.
fn dimensions<'a>(node: &'a Node) -> Result<[Option<Node<'a>>; 2], Error> {
    match node.value() {
        Value::Table(_) => node.fields("dimension", ["x", "y"]),
        Value::List(items) if items.len() != 2 => {
            Err(node.error("expected two values, for x and y"))
        }
        _ => {
            let mut items = node.items();
            let x = items.next();
            Ok([x, items.next().or(x)])
        }
    }
}

/// Reads both [`dimensions`], with `absent` for one that is left out.
fn pair<T: Copy>(
    node: &Node,
    absent: T,
    read: fn(&Node, usize) -> Result<T, Error>,
) -> Result<[T; 2], Error> {
    let mut pair = [absent; 2];
    for (dimension, node) in dimensions(node)?.iter().enumerate() {
        if let Some(node) = node {
            pair[dimension] = read(node, dimension)?;
        }
    }
    Ok(pair)
}

#[cfg(feature = "schema")]
fn pair_schema(one: Schema) -> Schema {
    json!({ "anyOf": [
        one,
        { "type": "array", "items": one, "minItems": 2, "maxItems": 2 },
        { "type": "object", "properties": { "x": one, "y": one }, "additionalProperties": false },
    ] })
}

setting!(Scale: f64 => [f32; 2],
    |node| pair(node, 1.0, |node, _| Factor::read(node)),
    pair_schema(Factor::schema()));

const INVERTED: [&str; 3] = ["x", "y", "xy"];
setting!(Invert: [bool; 2] => [bool; 2],
    |node| match node.value() {
        Value::Text(_) => Ok([[true, false], [false, true], [true; 2]][node.choice(&INVERTED)?]),
        _ => pair(node, false, |node, _| node.flag()),
    },
    { "anyOf": [{ "enum": INVERTED }, pair_schema(Flag::schema())] });

const WINNERS: [&str; 9] =
    ["cancel", "last", "first", "positive", "negative", "right", "left", "up", "down"];

fn winners(node: &Node) -> Result<[Opposite; 2], Error> {
    use Opposite::{Cancel, First, Last, Negative, Positive};
    let rule = [Cancel, Last, First, Positive, Negative, Positive, Negative, Positive, Negative];
    let chosen = node.choice(&WINNERS)?;
    Ok(match WINNERS[chosen] {
        "right" | "left" => [rule[chosen], Cancel],
        "up" | "down" => [Cancel, rule[chosen]],
        _ => [rule[chosen]; 2],
    })
}

fn winner_along(node: &Node, dimension: usize) -> Result<Opposite, Error> {
    match winners(node)? {
        rules if rules[dimension] == Opposite::Cancel && rules[0] != rules[1] => {
            Err(node.error("this direction lies along the other dimension; x comes first"))
        }
        rules => Ok(rules[dimension]),
    }
}

setting!(Opposites: &'static str => [Opposite; 2],
    |node| match node.value() {
        Value::Text(_) => winners(node),
        _ => pair(node, Opposite::Cancel, winner_along),
    },
    pair_schema(json!({ "enum": WINNERS })));

setting!(Repeats: Repeat => Option<Repeat>,
    |node| match node.value() {
        Value::Bool(on) => Ok(on.then_some(Repeat::DEFAULT)),
        Value::Number(_) => Span::read(node).map(|every| Some(Repeat { delay: every, every })),
        _ => {
            let [delay, every] = &node.fields("option", ["delay", "every"])?;
            let read = |node: &Option<Node>, absent| node.as_ref().map_or(Ok(absent), Span::read);
            let Repeat { delay: usual_delay, every: usual_every } = Repeat::DEFAULT;
            Ok(Some(Repeat { delay: read(delay, usual_delay)?, every: read(every, usual_every)? }))
        }
    },
    { "anyOf": [Flag::schema(), Span::schema(), {
        "type": "object",
        "properties": { "delay": Span::schema(), "every": Span::schema() },
        "additionalProperties": false,
    }] });

/// The most conditions, processors or blocking actions that one binding names.
const MAX_NAMES: usize = 16;

fn names(node: &Node) -> Result<Vec<String>, Error> {
    if node.items().len() > MAX_NAMES {
        return Err(node.error("this takes at most 16 names"));
    }
    node.texts()
}

setting!(Names: &'static str => Vec<String>, |node| names(node),
    { "type": ["string", "array"], "items": { "type": "string" }, "maxItems": MAX_NAMES });

fn customs(node: &Node) -> Result<Vec<Custom>, Error> {
    let mut customs = Vec::new();
    let mut add = |name: &str, settings: &Value| {
        customs.push(Custom { name: name.into(), settings: settings.clone() })
    };
    match node.value() {
        Value::Table(all) if all.len() > MAX_NAMES => {
            return Err(node.error("this takes at most 16 names"));
        }
        Value::Table(all) => all.iter().for_each(|(name, settings)| add(name, settings)),
        _ => names(node)?.iter().for_each(|name| add(name, &Value::Table(Vec::new()))),
    }
    Ok(customs)
}

setting!(Customs: Value => Vec<Custom>, |node| customs(node),
    { "anyOf": [Names::schema(), { "type": "object", "maxProperties": MAX_NAMES }] });

impl From<Repeat> for Value {
    fn from(repeat: Repeat) -> Value {
        let seconds = |micros: u32| Value::from(Time::from_micros(micros.into()).secs());
        Value::table([("delay", seconds(repeat.delay)), ("every", seconds(repeat.every))])
    }
}
