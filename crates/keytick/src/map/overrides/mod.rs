//! A player's rebinds and settings. They are a section of the map's document, laid over the game's
//! bindings as it is checked, so a map knows its own defaults and goes on a tape as one value.
//!
//! | File | Job |
//! | --- | --- |
//! | `slot` | a place for one control, as a controls screen sees it |
//! | `places` | takes a binding apart into such places, and puts it together again |
//! | `entry` | one saved difference, read and written |
//! | `table` | every slot of a map, with the entries laid over the defaults |
//! | `conflicts` | when two slots are in each other's way |
//! | `apply` | turns the table into the map's bindings |
//! | `edit` | what a controls screen calls: each edit gives a new map |
//! | `draft` | an edit under way: settles conflicts, and writes the entries |
//! | `changes` | what an edit changed |
//! | `tuning` | dead zone, sensitivity and inversion |
//! | `accessibility` | hold or toggle, more time, and ignored second presses |
//! | `calibration` | the player's pad mappings |
//! | `merge` | joins the changes of two tabs or processes |

mod accessibility;
mod apply;
mod calibration;
mod changes;
mod conflicts;
mod draft;
mod edit;
mod entry;
mod groups;
mod merge;
mod places;
mod slot;
mod table;
mod tuning;

use alloc::{string::String, vec::Vec};

pub use accessibility::{Accessibility, PressMode};

pub use changes::SlotChange;
pub use draft::OnConflict;
pub use edit::Rebinder;
pub(super) use places::is_single_button;
pub(crate) use places::places;
pub use slot::{Part, Slot};
pub use tuning::Tuning;

use super::{ActionMap, Binding, Spec, Value};
use crate::document::{Error, Node};
use crate::lists::CollectVec;
use entry::{Edit, Entry, Rebind};

/// The most entries in saved rebinds.
const MAX_ENTRIES: usize = 4096;
/// The version of the saved format. New sorts of entry need no new one: an older release keeps the
/// entries that it does not know.
const VERSION: f64 = 1.0;

/// The ways from loading a map into this module. They are pointers, so that a program which never
/// rebinds can leave all of it out.
pub(super) struct Rebinding {
    /// Lays a `rebinds` section over the game's bindings, and binds each `together` of actions.
    pub apply: fn(&mut Spec, &Node) -> Result<(), Error>,
    pub keep: fn(&ActionMap, older: &ActionMap) -> Result<ActionMap, Error>,
}

impl Rebinding {
    pub const CODE: Rebinding = Rebinding { apply: apply::apply, keep: ActionMap::keeping_rebinds };
}

/// What the `rebinds` section of a map said, and what came of it.
#[derive(Debug, Default)]
pub(crate) struct Overrides {
    /// The section's place among the map's sections.
    section: Option<usize>,
    /// Every entry as it was written, whether it fits or not.
    written: Vec<Value>,
    fitting: Vec<Entry>,
    misfits: Vec<Error>,
    /// The game's bindings by action, if there is a section.
    defaults: Vec<Vec<Binding>>,
    accessibility: Accessibility,
    /// The slots, if there is a section. Most maps have none, and need not pay for them.
    table: Option<table::Table>,
}

impl ActionMap {
    /// The player's differences from the game's defaults, as a document to save.
    pub fn rebinds(&self) -> Value {
        let entries = Value::List(self.overrides().written.clone());
        Value::table([("version", VERSION.into()), ("rebinds", entries)])
    }

    /// The game's defaults with these saved rebinds in place of any that this map has. Entries that
    /// no longer fit are kept, and listed by [`misfits`](ActionMap::misfits). A damaged document is
    /// an error, and this map goes on working.
    pub fn with_rebinds(&self, saved: &Value) -> Result<ActionMap, Error> {
        self.with_chosen(saved_entries(&Node::root(saved))?)
    }

    /// [`rebinds`](ActionMap::rebinds) as JSON text.
    #[cfg(feature = "json")]
    pub fn rebinds_json(&self) -> String {
        self.rebinds().to_json()
    }

    /// [`with_rebinds`](ActionMap::with_rebinds) from JSON text.
    #[cfg(feature = "json")]
    pub fn with_rebinds_json(&self, text: &str) -> Result<ActionMap, Error> {
        self.with_chosen(crate::document::Document::from_json(text)?.read(saved_entries)?)
    }

    /// This map with the rebinds of the one that it replaces, as on a hot reload.
    pub fn keeping_rebinds(&self, older: &ActionMap) -> Result<ActionMap, Error> {
        let mut entries = older.overrides().written.clone();
        if entries.is_empty() && !older.is_players() {
            return Ok(self.clone());
        }
        let shares_nothing = older.table().rows.iter().all(|row| !row.clashes);
        // An entry with no context means the first one that names its action, which may be a new one.
        for entry in &older.overrides().fitting {
            if let Edit::Control(rebind) = &entry.edit
                && !rebind.names_context
                && let Some(now_first) = self.first_context(older.actions()[rebind.action].name())
                && let meant = &older.contexts()[rebind.context].name
                && now_first != meant
                && let Ok(action) = self.find(older.actions()[rebind.action].name())
                && self.defaults_of(action).any(|it| self.contexts()[it.context].name == *meant)
                && let Value::Table(fields) = &mut entries[entry.index]
            {
                fields.push(("context".into(), meant.as_str().into()));
            }
            // Release 0.1.0 did not write what a control is shared with, but the older map shows it.
            if let Edit::Control(Rebind { to: Some(_), shared_with: None, .. }) = entry.edit
                && shares_nothing
                && let Value::Table(fields) = &mut entries[entry.index]
            {
                fields.push(("shared_with".into(), Value::List(Vec::new())));
            }
        }
        self.with_chosen(entries)
    }

    /// Why each rebind that is kept, but not applied, does not fit this map. The words are for the
    /// game's developer.
    pub fn misfits(&self) -> &[Error] {
        &self.overrides().misfits
    }

    /// Whether a later release wrote these saved rebinds, so that this one cannot read them.
    pub(crate) fn is_later_version(saved: &Value) -> bool {
        let is_later =
            |version: Node| matches!(*version.value(), Value::Number(number) if number > VERSION);
        version_of(&Node::root(saved)).is_ok_and(is_later)
    }

    pub(crate) fn has_rebinds(&self) -> bool {
        !self.overrides().written.is_empty()
    }

    /// Whether saving would write the entries that `saved` has already.
    pub(crate) fn has_these_rebinds(&self, saved: &Value) -> bool {
        saved_entries(&Node::root(saved)).is_ok_and(|it| it == self.overrides().written)
    }

    fn overrides(&self) -> &Overrides {
        &self.spec().overrides
    }

    fn find(&self, action: &str) -> Result<usize, Error> {
        self.spec().find_any(action).map_err(Error::new)
    }

    fn first_context(&self, action: &str) -> Option<&String> {
        let at = self.spec().position(action)?;
        Some(&self.contexts()[self.actions()[at].context].name)
    }

    /// The bindings that the game gave the action at this place.
    fn defaults_of(&self, action: usize) -> impl Iterator<Item = &Binding> {
        let (kept, own): (&[Binding], &[usize]) = match self.overrides().defaults.get(action) {
            Some(kept) => (kept, &[]),
            None => (&[], &self.actions()[action].bindings),
        };
        kept.iter().chain(own.iter().map(|&at| &self.bindings()[at]))
    }

    /// The map's document without the player's part.
    fn defaults_source(&self) -> Value {
        let mut source = self.source().clone();
        if let Value::Table(sections) = &mut source {
            self.overrides().section.map(|at| sections.remove(at));
        }
        source
    }

    fn with_entries(&self, entries: Vec<Value>) -> Result<ActionMap, Error> {
        if entries == self.overrides().written {
            Ok(self.clone())
        } else {
            self.with_chosen(entries)
        }
    }

    /// The same, and the result counts as the player's choice even if nothing changes.
    pub(crate) fn with_chosen(&self, entries: Vec<Value>) -> Result<ActionMap, Error> {
        if self.is_players() && entries == self.overrides().written {
            return Ok(self.clone());
        }
        let mut source = self.defaults_source();
        if let (Value::Table(sections), false) = (&mut source, entries.is_empty()) {
            sections.push((String::from("rebinds"), Value::List(entries)));
        }
        self.extensions().load_as(source, true)
    }

    /// This map with `new` in place of the entries that `is_old` picks. A `new` that does not fit is
    /// an error.
    fn with_setting(
        &self,
        new: Option<Value>,
        is_old: &dyn Fn(&Edit) -> bool,
    ) -> Result<ActionMap, Error> {
        let Overrides { written, fitting, .. } = self.overrides();
        let (mut is_replaced, mut at) = (alloc::vec![false; written.len()], written.len());
        for old in fitting.iter().filter(|entry| is_old(&entry.edit)) {
            (is_replaced[old.index], at) = (true, old.index);
        }
        let kept = written.iter().zip(&is_replaced).filter(|(_, is_replaced)| !**is_replaced);
        let mut entries = kept.map(|(entry, _)| entry.clone()).collect_vec();
        let place = new.map(|new| {
            let place = is_replaced[..at].iter().filter(|is_replaced| !**is_replaced).count();
            entries.insert(place, new);
            place
        });
        let map = self.with_entries(entries)?;
        let is_new = |misfit: &&Error| misfit.place().route.get(1).copied() == place;
        match map.misfits().iter().find(is_new) {
            Some(misfit) => Err(Error::new(misfit.message())),
            None => Ok(map),
        }
    }
}

fn version_of<'a>(root: &'a Node) -> Result<Node<'a>, Error> {
    let version = root.entries()?.find(|section| section.name().eq_ignore_ascii_case("version"));
    version.ok_or_else(|| root.error("these are not saved rebinds: they have no \"version\""))
}

fn saved_entries(root: &Node) -> Result<Vec<Value>, Error> {
    // The version is read first, because a later one may have other sections.
    let newest = "1, the newest version of saved rebinds that this release reads";
    version_of(root)?.number(1.0..=VERSION, newest)?;
    match &root.fields("section", ["version", "rebinds"])? {
        [_, Some(entries)] => entries_of(entries).map(Vec::from),
        _ => Err(root.error("these are not saved rebinds: they have no \"rebinds\"")),
    }
}

fn entries_of<'a>(node: &Node<'a>) -> Result<&'a [Value], Error> {
    match node.value() {
        Value::List(entries) if entries.len() <= MAX_ENTRIES => Ok(entries),
        Value::List(_) => Err(node.error("there are over 4096 rebinds")),
        _ => Err(node.expected("a list")),
    }
}
