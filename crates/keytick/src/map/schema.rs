//! The JSON Schema of maps, made from the same declarations that the checker reads by.

use alloc::{format, string::String, vec::Vec};

use serde_json::{Map, Value, json};

use super::reader::FORM_FIELDS;
use super::{ActionKind, Named, Options};

/// The JSON Schema of a map, for completion in editors. It serves TOML and JSON alike.
pub fn schema() -> String {
    let mut spellings: Vec<&str> = Named::spellings().collect();
    spellings.sort_unstable();
    spellings.dedup();
    let mut fields: Map<String, Value> =
        FORM_FIELDS.into_iter().map(|name| (name.into(), form_field(name))).collect();
    for (name, about, schema) in Options::schemas() {
        fields.insert(name.into(), described(schema, about.trim()));
    }
    let context = json!({
        "actions": defined("actions"),
        "active": described(json!({ "type": "boolean" }), "The context is on from the start."),
        "exclusive": described(json!({ "type": "boolean" }), "It hides those below it whole."),
        "while": described(json!({ "type": "string" }), "It is on while this action is down."),
        "priority": described(json!({ "type": "number" }), "It stands above those of lower priority."),
    });
    let mut schema = closed(json!({
        "$schema": { "type": "string" },
        "version": { "const": 1 },
        "actions": defined("actions"),
        "touch": { "type": "object", "additionalProperties": closed(touch_fields()) },
        "plugins": described(json!({ "type": "object", "additionalProperties": { "$ref": "#" } }), "Other maps, by name, that add to this one."),
        "rebinds": described(json!({ "type": "array" }), "A player's saved rebinds."),
        "contexts": { "type": "object", "additionalProperties": closed(context) },
    }));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Keytick action map".into();
    schema["definitions"] = json!({
        // The list gives completions; chords, characters and other letter cases are any string.
        "control": { "anyOf": [{ "enum": spellings }, { "type": ["string", "integer"] }] },
        "buttons": { "anyOf": [defined("control"), list_of("control")] },
        "binding": { "anyOf": [defined("control"), list_of("binding"), closed(fields.into())] },
        "actions": { "type": "object", "additionalProperties": defined("binding") },
    });
    format!("{schema:#}")
}

fn form_field(name: &str) -> Value {
    let kinds = ActionKind::ALL.map(ActionKind::name);
    let (schema, about) = match name {
        "bind" => (defined("binding"), "The bindings that the options beside it apply to."),
        "type" => {
            (json!({ "enum": kinds }), "The action's type, for one that may have no binding.")
        }
        "axis" | "x" | "y" => (defined("control"), "A control that is read with its sign."),
        "together" => (
            list_of("control"),
            "Buttons, or button actions, pressed in any order within a window.",
        ),
        "label" => (json!({ "type": "string" }), "What a controls screen calls the action."),
        "group" => (
            json!({ "type": "string" }),
            "The heading that a controls screen lists the action under.",
        ),
        "rebindable" => {
            (json!({ "type": "boolean" }), "Whether a player may change it. The default is true.")
        }
        "sequence" => (list_of("control"), "Controls, or button actions, pressed in order."),
        "motion" => (json!({ "type": ["string", "integer"] }), "Directions in numpad notation."),
        "over" => (
            json!({ "type": "string" }),
            "The axis action that a motion or this button is made on.",
        ),
        "button" => (json!({ "type": "string" }), "The button action that finishes the motion."),
        _ => (defined("buttons"), "The buttons that push the axis this way."),
    };
    described(schema, about)
}

fn touch_fields() -> Value {
    let shares = |count: usize, least: i32| {
        let share = json!({ "type": "number", "minimum": least, "maximum": 1 });
        json!({ "type": "array", "items": share, "minItems": count, "maxItems": count })
    };
    let radius = json!({ "type": "number", "minimum": 0.01, "maximum": 1 });
    let fields = [
        described(shares(2, 0), "The centre, as shares of the surface's width and height."),
        described(shares(2, -1), "Moves the centre, by shares of the surface's shorter side."),
        described(radius, "The radius, as a share of the surface's shorter side."),
        described(shares(4, 0), "Where a finger may land: left, top, right and bottom."),
        described(json!({ "type": "boolean" }), "The stick's centre is where the finger lands."),
        described(json!({ "type": "string" }), "The text to draw on it, and its prompt."),
        described(
            json!({ "type": "boolean" }),
            "Whether a finger can slide onto this button, and off it to another.",
        ),
    ];
    super::touch::FIELDS.into_iter().zip(fields).collect()
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn list_of(name: &str) -> Value {
    json!({ "type": "array", "items": defined(name) })
}

fn closed(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// Draft 7 ignores what stands beside a `$ref`, so the description goes one level up.
fn described(schema: Value, about: &str) -> Value {
    json!({ "description": about, "allOf": [schema] })
}
