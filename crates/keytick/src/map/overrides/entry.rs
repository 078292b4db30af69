//! One saved difference from the defaults. It names what it changes and never counts, so it outlives
//! updates that add, remove or reorder other things.

use alloc::{format, string::String, vec::Vec};

use super::slot::{fits, kind_of};
use super::{Part, Slot, Tuning};
use crate::DeviceKind;
use crate::document::{Error, Node, quote, unknown};
use crate::map::{Chord, Spec, Value};

const FIELDS: [&str; 9] =
    ["action", "context", "part", "from", "to", "device", "deadzone", "sensitivity", "invert"];

#[derive(Debug)]
pub(super) struct Entry {
    /// Its place among the entries as written.
    pub index: usize,
    pub action: usize,
    pub edit: Edit,
}

#[derive(Debug)]
pub(super) enum Edit {
    Control(Rebind),
    Tune(DeviceKind, Tuning),
}

/// With no `from` this adds a control, and with no `to` it takes one away.
#[derive(Debug)]
pub(super) struct Rebind {
    pub context: usize,
    pub part: Option<Part>,
    pub from: Option<Chord>,
    pub to: Option<Chord>,
}

impl Entry {
    #[inline(never)]
    pub fn read(spec: &Spec, node: &Node, index: usize) -> Result<Entry, Error> {
        let [action, context, part, from, to, device, deadzone, sensitivity, invert] =
            node.fields("field", FIELDS)?;
        let name = action.ok_or_else(|| node.error("this names no action"))?;
        let action = spec.find_any(name.text()?).map_err(|why| name.error(&why))?;
        let tunes = deadzone.or(sensitivity).or(invert).is_some();
        let edit = match (to, device) {
            (Some(to), None) if !tunes => {
                Edit::Control(Rebind::read(spec, action, [context, part, from], &to)?)
            }
            (None, Some(device)) if context.or(part).or(from).is_none() => {
                let device =
                    DeviceKind::ALL[device.choice(&DeviceKind::ALL.map(DeviceKind::name))?];
                Edit::Tune(device, Tuning::read([deadzone, sensitivity, invert])?)
            }
            _ => return Err(node.error("expected either \"to\", or \"device\" and its settings")),
        };
        Ok(Entry { index, action, edit })
    }
}

impl Rebind {
    fn read(
        spec: &Spec,
        action: usize,
        [context, part, from]: [Option<Node>; 3],
        to_node: &Node,
    ) -> Result<Rebind, Error> {
        let action = &spec.actions[action];
        let context = match context {
            None => action.context,
            Some(node) => {
                let (name, names) = (node.text()?, spec.contexts.iter().map(|c| c.name.as_str()));
                let found = names.clone().position(|known| known == name);
                found.ok_or_else(|| node.error(&unknown("context", name, names)))?
            }
        };
        let part = part.map(|part| part.choice(&Part::NAMES)).transpose()?.map(|at| Part::ALL[at]);
        let from = from.map_or(Ok(None), |node| chord(&node))?;
        let (to, kind) = (chord(to_node)?, kind_of(action.kind(), part));
        let why = match (&from, &to, part) {
            (_, Some(to), _) if !fits(kind, part, to) => {
                format!("{} cannot be bound here, where {kind} is needed", quote(&to.text))
            }
            (None, _, Some(part)) if !part.can_join(action.kind()) => {
                format!("{} cannot take a new {}", quote(action.name()), quote(part.name()))
            }
            (None, None, _) | (_, None, Some(Part::X | Part::Y)) => "this needs a control".into(),
            _ => return Ok(Rebind { context, part, from, to }),
        };
        Err(to_node.error(&why))
    }
}

/// The empty text is no control.
fn chord(node: &Node) -> Result<Option<Chord>, Error> {
    let text = Some(node.text()?).filter(|text| !text.is_empty());
    text.map(Chord::parse).transpose().map_err(|why| node.error(&why))
}

/// The entry that puts `to` in a slot. `usual` is the context that goes without saying.
pub(super) fn write(slot: &Slot, usual: &str, to: Option<&Chord>) -> Value {
    let texts = [
        Some(slot.action.as_str()),
        Some(slot.context.as_str()).filter(|context| *context != usual),
        slot.part.map(Part::name),
        slot.default.as_ref().map(|from| from.text.as_str()),
        Some(to.map_or("", |to| &to.text)),
    ];
    let mut fields: Vec<(String, Value)> = Vec::new();
    for (&name, text) in FIELDS.iter().zip(&texts) {
        if let Some(text) = *text {
            fields.push((name.into(), text.into()));
        }
    }
    Value::Table(fields)
}
