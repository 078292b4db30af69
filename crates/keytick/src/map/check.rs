//! From a document to a checked list of contexts, actions and bindings.

#[cfg(any(feature = "json", feature = "toml"))]
mod errors;

use alloc::{format, string::String, vec::Vec};

use super::overrides::{Overrides, Rebinding};
use super::reader::Reader;
use super::{Action, ActionKind, ActionMap, Binding, Context, Options, touch};
use crate::Control;
use crate::document::{Error, Node, Place, is_unprintable, quote, unknown};
use crate::vocabulary::CodeIndex;
use crate::vocabulary::hash_name;

/// All that a map says, in the order in which it was written.
#[derive(Debug, Default)]
pub(crate) struct Spec {
    pub contexts: Vec<Context>,
    pub actions: Vec<Action>,
    pub bindings: Vec<Binding>,
    /// Each `together` of actions, with no controls yet.
    pub togethers: Vec<Binding>,
    /// These move to the tables.
    pub touch: Vec<touch::Widget>,
    pub overrides: Overrides,
    pub by_name: CodeIndex,
    /// The names of the custom controls in use.
    customs: Vec<String>,
    custom_index: CodeIndex,
}

impl Spec {
    pub(super) fn read(root: &Node, rebinding: Option<&Rebinding>) -> Result<Spec, Error> {
        let mut fields = [None; _];
        sort_fields(
            root,
            "section",
            &["actions", "contexts", "touch", "rebinds", "version", "plugins", "$schema"],
            &mut fields,
        )?;
        let [.., rebinds, version, plugins, _]: &[_; 7] = &fields;
        check_version(version)?;
        let plugins = super::extensions::plugins::list(root, plugins.as_ref())?;
        // The game's own sections, and then those of each plugin.
        let mut parts = Vec::from([fields]);
        for plugin in &plugins {
            let mut fields = [None; _];
            sort_fields(
                plugin,
                "section",
                &["actions", "contexts", "touch", "version", "$schema"],
                &mut fields,
            )?;
            check_version(&fields[3])?;
            parts.push(fields);
        }
        let mut spec = Spec::default();
        spec.contexts.push(Context { active: true, ..Context::default() });
        let (mut kinds, mut holders) = (Vec::new(), Vec::new());
        for [actions, ..] in &parts {
            spec.read_actions(actions, &mut kinds)?;
        }
        for contexts in parts.iter().filter_map(|[_, contexts, ..]| contexts.as_ref()) {
            for context in contexts.entries()? {
                holders.push(spec.read_context(&context, &mut kinds)?);
            }
        }
        spec.number_actions(&kinds);
        for touch in parts.iter().filter_map(|[_, _, touch, ..]| touch.as_ref()) {
            touch::add_section(&mut spec.touch, touch)?;
        }
        touch::add_usual(&mut spec.touch, &spec.bindings)?;
        match (rebinds, rebinding) {
            (None, _) => spec.bind_togethers()?,
            (Some(rebinds), Some(rebinding)) => (rebinding.apply)(&mut spec, rebinds)?,
            (Some(rebinds), None) => return Err(rebinds.name_error("this build has no rebinding")),
        }
        for (at, holder) in holders.iter().enumerate() {
            if let Some((name, place)) = holder {
                let found = spec.find(name, ActionKind::Button);
                spec.contexts[at + 1].holder =
                    Some(found.map_err(|why| Error::at(place.clone(), why))?);
            }
        }
        Ok(spec)
    }

    /// The place in `actions` of the action with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(hash_name(name, false)).filter(|&at| self.actions[at].name == name)
    }

    /// The same, with the words for a name that is unknown.
    pub fn find_any(&self, name: &str) -> Result<usize, String> {
        let names = self.actions.iter().map(Action::name);
        self.position(name).ok_or_else(|| unknown("action", name, names))
    }

    /// The same, for an action that must be of one type.
    pub fn find(&self, name: &str, kind: ActionKind) -> Result<usize, String> {
        let at = self.find_any(name)?;
        match self.actions[at].kind {
            found if found == kind => Ok(at),
            found => Err(format!("the action {} is {found}, not {kind}", quote(name))),
        }
    }

    /// Returns the name after `while`, which can be looked up once all actions are read.
    fn read_context(
        &mut self,
        node: &Node,
        kinds: &mut Vec<Option<ActionKind>>,
    ) -> Result<Option<(String, Place)>, Error> {
        let name = checked_name(node)?;
        if self.contexts.iter().any(|context| context.name == name) {
            return Err(node.name_error("this is given twice"));
        }
        if self.contexts.len() > ActionMap::MAX_CONTEXTS {
            return Err(node.name_error("a map has at most 126 contexts"));
        }
        let mut fields = [None; 5];
        sort_fields(
            node,
            "option",
            &["actions", "active", "exclusive", "while", "priority"],
            &mut fields,
        )?;
        let [actions, active, exclusive, holder, priority] = &fields;
        let flag = |node: &Option<Node>| node.as_ref().map_or(Ok(false), Node::flag);
        let (active, exclusive) = (flag(active)?, flag(exclusive)?);
        if active && holder.is_some() {
            return Err(node.error("a context takes only one of active and while"));
        }
        let priority = priority
            .as_ref()
            .map_or(Ok(0.0), |node| node.number(-1e6..=1e6, "a number from -1000000 to 1000000"))?;
        self.contexts.push(Context { name, active, exclusive, holder: None, priority });
        self.read_actions(actions, kinds)?;
        holder.as_ref().map(|holder| Ok((holder.text()?.into(), holder.place()))).transpose()
    }

    /// Reads the actions of the newest context.
    fn read_actions(
        &mut self,
        table: &Option<Node>,
        kinds: &mut Vec<Option<ActionKind>>,
    ) -> Result<(), Error> {
        let Some(table) = table else { return Ok(()) };
        let context = self.contexts.len() - 1;
        let mut seen = CodeIndex::default();
        for node in table.entries()? {
            let action = self.declare(&node)?;
            if action == kinds.len() {
                kinds.push(None);
            }
            if seen.insert(self.actions[action].tag, action).is_some() {
                return Err(node.name_error("this is given twice"));
            }
            let mut reader = Reader::new(action, context);
            reader.read(&node, Options::NONE, 0)?;
            if let Some((kind, place)) = &reader.declared {
                agree(&mut kinds[action], *kind, place, "this type")?;
            }
            let own = &mut self.actions[action];
            own.label = own.label.take().or(reader.label);
            own.group = own.group.take().or(reader.group);
            own.rebindable &= reader.rebindable;
            for binding in reader.bindings {
                let what = quote(&format!("{}", binding.form));
                agree(&mut kinds[action], binding.form.kind(), &binding.place, &what)?;
                match binding.follows.is_empty() {
                    true => self.add_binding(binding)?,
                    false => self.togethers.push(binding),
                }
            }
            if self.bindings.len() + self.togethers.len() > ActionMap::MAX_BINDINGS {
                return Err(node.name_error("a map has at most 16384 bindings"));
            }
        }
        Ok(())
    }

    pub fn add_binding(&mut self, binding: Binding) -> Result<(), Error> {
        self.note_customs(&binding)?;
        self.actions[binding.action].bindings.push(self.bindings.len());
        self.bindings.push(binding);
        Ok(())
    }

    fn declare(&mut self, node: &Node) -> Result<usize, Error> {
        let name = checked_name(node)?;
        let (tag, next) = (hash_name(&name, false), self.actions.len());
        match self.by_name.insert(tag, next) {
            Some(known) if self.actions[known].name == name => return Ok(known),
            Some(known) => return Err(node.name_error(&same_hash(&self.actions[known].name))),
            None if next == ActionMap::MAX_ACTIONS => {
                return Err(node.name_error("a map has at most 4096 actions"));
            }
            None => {}
        }
        self.actions.push(Action {
            name,
            tag,
            kind: ActionKind::Button,
            slot: 0,
            context: self.contexts.len() - 1,
            bindings: Vec::new(),
            label: None,
            group: None,
            rebindable: true,
            is_in_together: false,
        });
        Ok(next)
    }

    fn note_customs(&mut self, binding: &Binding) -> Result<(), Error> {
        for name in binding.form.names_after("Custom.") {
            match self.custom_index.insert(Control::custom(name).code(), self.customs.len()) {
                None => self.customs.push(name.into()),
                Some(known) if self.customs[known].eq_ignore_ascii_case(name) => {}
                Some(known) => {
                    return Err(Error::at(binding.place.clone(), same_hash(&self.customs[known])));
                }
            }
        }
        Ok(())
    }

    /// The name of a custom control that the map binds.
    pub fn custom_name(&self, control: Control) -> Option<&str> {
        self.custom_index.get(control.code()).map(|at| self.customs[at].as_str())
    }

    /// Buttons and axes are kept in an array each.
    fn number_actions(&mut self, kinds: &[Option<ActionKind>]) {
        let mut counts = [0; 2];
        for (action, kind) in self.actions.iter_mut().zip(kinds) {
            action.kind = kind.unwrap_or(ActionKind::Button);
            let count = &mut counts[usize::from(action.kind != ActionKind::Button)];
            action.slot = *count;
            *count += 1;
        }
    }
}

fn check_version(version: &Option<Node>) -> Result<(), Error> {
    let wanted = "1, the newest map version that this release reads";
    version.as_ref().map_or(Ok(()), |version| version.number(1.0..=1.0, wanted).map(drop))
}

/// Like [`Node::fields`]. An action outside its section is the likeliest slip in `table`, and is no
/// near miss of a name.
fn sort_fields<'a>(
    table: &'a Node,
    what: &str,
    names: &[&str],
    found: &mut [Option<Node<'a>>],
) -> Result<(), Error> {
    let Err(error) = table.sort_fields(what, names, found) else { return Ok(()) };
    for (at, entry) in table.entries()?.enumerate() {
        if error.place().route.last() == Some(&at)
            && error.message().starts_with("unknown")
            && Reader::new(0, 0).read(&entry, Options::NONE, 0).is_ok()
        {
            return Err(entry.name_error("an action goes inside \"actions\""));
        }
    }
    Err(error)
}

fn same_hash(other: &str) -> String {
    format!("this name has the same hash as {}; change one of them", quote(other))
}

fn checked_name(node: &Node) -> Result<String, Error> {
    match node.name() {
        name if name.is_empty() || name.len() > 256 || name.contains(is_unprintable) => {
            Err(node.name_error("a name is 1 to 256 bytes of printable text"))
        }
        name => Ok(name.into()),
    }
}

fn agree(
    known: &mut Option<ActionKind>,
    kind: ActionKind,
    place: &Place,
    what: &str,
) -> Result<(), Error> {
    match *known.get_or_insert(kind) {
        same if same == kind => Ok(()),
        other => {
            let hint = match (kind, other) {
                (ActionKind::Button, ActionKind::Axis) | (ActionKind::Axis, ActionKind::Button) => {
                    "; \"positive\" or \"negative\" makes an axis of a button or a trigger"
                }
                _ => "",
            };
            let why = format!("mixed types: {what} is {kind}, but the action is already {other}");
            Err(Error::at(place.clone(), why + hint))
        }
    }
}
