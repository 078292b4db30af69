//! One saved difference from the defaults. It names what it changes and never counts, so it outlives
//! updates that add, remove or reorder other things.

use alloc::{format, string::String, vec::Vec};

use super::accessibility::Setting;
use super::places::{fits, kind_of};
use super::{Part, Tuning};
use crate::DeviceKind;
use crate::document::{Error, Node, quote};
use crate::map::{ActionKind, Chord, Named, Spec, Value};

pub(super) const FIELDS: [&str; 13] = [
    "action",
    "context",
    "part",
    "from",
    "to",
    "shared_with",
    "device",
    "deadzone",
    "sensitivity",
    "invert",
    "setting",
    "value",
    "pad",
];

#[derive(Debug)]
pub(super) struct Entry {
    /// Its place among the entries as written.
    pub index: usize,
    pub edit: Edit,
}

/// Actions go by their places in the map.
#[derive(Debug)]
pub(super) enum Edit {
    Control(Rebind),
    Tune(usize, DeviceKind, Tuning),
    Setting(Setting),
    /// A line in SDL's mapping format.
    PadMapping(String),
}

/// With no `from` this adds a control, and with no `to` it takes one away.
#[derive(Clone, Debug)]
pub(super) struct Rebind {
    pub action: usize,
    pub context: usize,
    /// Whether the context was written, and is not just the first one that names the action.
    pub names_context: bool,
    pub part: Option<Part>,
    pub from: Option<Chord>,
    pub to: Option<Chord>,
    /// The actions whose defaults the player agreed to share `to` with. Any other default that has
    /// it came with a later update, and gives way. Release 0.1.0 did not write this.
    pub shared_with: Option<Vec<String>>,
}

impl Edit {
    pub fn read(spec: &Spec, node: &Node) -> Result<Edit, Error> {
        let fields = node.fields("field", FIELDS)?;
        let fields = fields.each_ref().map(Option::as_ref);
        let count = |fields: &[Option<&Node>]| fields.iter().filter(|it| it.is_some()).count();
        let has_only = |allowed: &[Option<&Node>]| count(allowed) == count(&fields);
        let [action, context, part, from, to, shared, rest @ ..] = fields;
        let [device, deadzone, sensitivity, invert, setting, value, pad] = rest;
        if let Some(line) = pad.filter(|_| has_only(&[pad])) {
            return Ok(Edit::PadMapping(line.text()?.into()));
        }
        let find = |name: &Node| spec.position(name.text()?).ok_or_else(|| unknown("action", name));
        let at = action.map(find).transpose()?;
        if let (Some(name), Some(given), true) =
            (setting, value, has_only(&[action, setting, value]))
        {
            return Setting::read(at, name, given).map(Edit::Setting);
        }
        let at = at.ok_or_else(|| node.error("this names no action"))?;
        match (to, device) {
            (Some(to_node), _) if has_only(&[action, context, part, from, to, shared]) => {
                Rebind::read(spec, at, [context, part, from, shared], to_node).map(Edit::Control)
            }
            (_, Some(kind)) if has_only(&[action, device, deadzone, sensitivity, invert]) => {
                if spec.actions[at].kind() == ActionKind::Button {
                    return Err(node.error("this action has no axis on that device"));
                }
                let kind = DeviceKind::ALL[kind.choice(&DeviceKind::ALL.map(DeviceKind::name))?];
                Ok(Edit::Tune(at, kind, Tuning::read([deadzone, sensitivity, invert])?))
            }
            _ => Err(node.error("expected either \"to\", or \"device\" and its settings")),
        }
    }
}

impl Rebind {
    fn read(
        spec: &Spec,
        action: usize,
        [context_node, part, from, shared]: [Option<&Node>; 4],
        to_node: &Node,
    ) -> Result<Rebind, Error> {
        let context = match context_node {
            None => spec.actions[action].context,
            Some(node) => {
                let name = node.text()?;
                let found = spec.contexts.iter().position(|known| known.name == name);
                found.ok_or_else(|| unknown("context", node))?
            }
        };
        let shared_with = shared.map(Node::texts).transpose()?;
        let rebind = Rebind {
            action,
            context,
            names_context: context_node.is_some(),
            part: part.map(|part| part.choice(&Part::NAMES)).transpose()?.map(|at| Part::ALL[at]),
            from: from.map_or(Ok(None), chord)?,
            to: chord(to_node)?,
            shared_with,
        };
        rebind.check(spec).map_err(|why| to_node.error(&why))?;
        Ok(rebind)
    }

    /// Why `to` cannot stand in this place, if it cannot.
    pub fn check(&self, spec: &Spec) -> Result<(), String> {
        let action = &spec.actions[self.action];
        let kind = kind_of(action.kind(), self.part);
        Err(match (&self.from, &self.to, self.part) {
            (_, Some(to), part) if !fits(kind, part, to) => {
                format!("{} cannot be bound here, where {kind} is needed", quote(&to.text))
            }
            (None, _, Some(part)) if !part.can_join(action.kind()) => {
                format!("{} cannot take a new {}", quote(action.name()), quote(part.name()))
            }
            (from, None, part) if from.is_none() || part.is_some_and(Part::is_required) => {
                "this needs a control".into()
            }
            _ => return Ok(()),
        })
    }

    /// The bottom context goes without saying, since no update can put another before it.
    pub fn write(&self, spec: &Spec) -> Value {
        let texts = [
            Some(spec.actions[self.action].name()),
            Some(spec.contexts[self.context].name.as_str())
                .filter(|_| self.context != 0 || spec.actions[self.action].context != 0),
            self.part.map(Part::name),
            self.from.as_ref().map(|from| from.text.as_str()),
            Some(self.to.as_ref().map_or("", |to| &to.text)),
        ];
        let mut fields: Vec<(String, Value)> = Vec::new();
        for (&name, text) in FIELDS.iter().zip(&texts) {
            if let Some(text) = *text {
                fields.push((name.into(), text.into()));
            }
        }
        if let (Some(_), Some(names)) = (&self.to, &self.shared_with) {
            fields.push(("shared_with".into(), names.clone().into()));
        }
        Value::Table(fields)
    }
}

/// A saved name is no typing slip, so no nearest match is looked for. That search would cost the
/// whole map for each of thousands of entries.
fn unknown(what: &str, node: &Node) -> Error {
    node.error(&format!("unknown {what} {}", quote(node.text().unwrap_or_default())))
}

/// The empty text is no control.
pub(super) fn chord(node: &Node) -> Result<Option<Chord>, Error> {
    let text = node.text()?;
    if text.is_empty() {
        return Ok(None);
    }
    if Chord::names(text).take(Chord::MAX_LENGTH).any(|(name, _)| Named::find(name).is_none()) {
        return Err(unknown("control", node));
    }
    Chord::parse(text).map(Some).map_err(|why| node.error(&why))
}
