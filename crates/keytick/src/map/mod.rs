//! Action maps: checked once, compiled to tables, and never changed after.

mod action;
mod assembly;
mod binding;
mod builder;
mod check;
mod chord;
mod compile;
mod extensions;
mod findings;
mod listen;
mod names;
mod options;
mod overrides;
mod patterns;
mod reader;
mod rivals;
mod routes;
#[cfg(feature = "schema")]
mod schema;
mod setting;
mod snapshots;
pub(crate) mod tables;
mod together;
pub(crate) mod touch;

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

pub use action::{Action, Context};
pub use binding::{Binding, Form};
pub use builder::{Bind, ContextBuilder, MapBuilder};
pub(crate) use check::Spec;
pub use chord::Chord;
pub(crate) use chord::SHORTCUT_KEYS;
pub use extensions::{Custom, Extensions};
pub use findings::{Finding, FindingKind};
pub use names::{Components, Named};
pub use options::Options;
pub(crate) use overrides::places;
pub use overrides::{
    Accessibility, OnConflict, Part, PressMode, Rebinder, Slot, SlotChange, Tuning,
};
#[cfg(feature = "schema")]
pub use schema::schema;
use tables::Tables;
pub use touch::TouchKind;

pub use crate::ActionKind;
#[cfg(any(feature = "json", feature = "toml"))]
use crate::document::Document;
pub use crate::document::Value;
use crate::document::{Error, Node, unknown};
pub use crate::processors::{composite::Opposite, dead_zone::DeadZoneShape};
use crate::vocabulary::CodeIndex;
use crate::{Axis, Axis2, Button, Control, Handle};
pub use crate::{Repeat, conditions::sequence::MotionStep};

/// A game's actions and their bindings. It cannot be invalid, and a clone shares its tables.
pub struct ActionMap(Arc<Compiled>);

impl Clone for ActionMap {
    // Dozens of places clone a map, and none in a tick.
    #[inline(never)]
    fn clone(&self) -> ActionMap {
        ActionMap(self.0.clone())
    }
}

struct Compiled {
    tables: Tables,
    spec: Spec,
    source: Value,
    extensions: Extensions,
    /// Whether its rebinds are the player's choice, even if there are none, and not as it was loaded.
    is_players: bool,
}

impl ActionMap {
    /// The most actions in a map.
    pub const MAX_ACTIONS: usize = 4096;
    /// The most bindings in a map.
    pub const MAX_BINDINGS: usize = 16384;
    /// The most contexts in a map, beside the bottom one.
    pub const MAX_CONTEXTS: usize = 126;

    /// Starts a map in Rust code.
    ///
    /// ```
    /// use keytick::{ActionMap, Bind, Key};
    ///
    /// let map = ActionMap::builder()
    ///     .action("jump", Bind::new(["Space", "Pad.South"]).buffer(0.12))
    ///     .action("roll", Bind::line(Key::KeyA, Key::KeyD))
    ///     .context("menu", |menu| menu.exclusive().action("confirm", "Enter"))
    ///     .build()?;
    /// assert_eq!(map.actions().len(), 3);
    /// # Ok::<(), keytick::Error>(())
    /// ```
    pub fn builder() -> MapBuilder {
        MapBuilder::default()
    }

    /// Checks and compiles a map from any document.
    pub fn from_value(source: Value) -> Result<ActionMap, Error> {
        Extensions::new().load(source)
    }

    /// Checks and compiles a map written in TOML.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<ActionMap, Error> {
        Extensions::new().load_document(&Document::from_toml(text)?)
    }

    /// Checks and compiles a map written in JSON.
    #[cfg(feature = "json")]
    pub fn from_json(text: &str) -> Result<ActionMap, Error> {
        Extensions::new().load_document(&Document::from_json(text)?)
    }

    /// Checks and compiles a map in either format. It is JSON if it starts as JSON does, which
    /// TOML never can.
    #[cfg(all(feature = "json", feature = "toml"))]
    pub fn from_text(text: &str) -> Result<ActionMap, Error> {
        Extensions::new().load_text(text)
    }

    /// The conditions and processors that it was loaded with.
    pub fn extensions(&self) -> &Extensions {
        &self.0.extensions
    }

    /// The document that the map was made from.
    pub fn source(&self) -> &Value {
        &self.0.source
    }

    /// The actions, in the order in which they were written, the bottom context's first.
    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.0.spec.actions
    }

    /// The contexts. The first is the bottom one, which is always on.
    pub fn contexts(&self) -> &[Context] {
        &self.0.spec.contexts
    }

    /// The bindings of all actions.
    pub fn bindings(&self) -> &[Binding] {
        &self.0.spec.bindings
    }

    /// The bindings of one action of this map, in every context.
    pub fn bindings_of<'a>(&'a self, action: &'a Action) -> impl Iterator<Item = &'a Binding> {
        action.bindings.iter().filter_map(|&at| self.bindings().get(at))
    }

    /// The action with this name. The error names the nearest match.
    pub fn action(&self, name: &str) -> Result<&Action, Error> {
        self.spec().find_any(name).map(|at| &self.actions()[at]).map_err(Error::new)
    }

    /// The action that a handle stands for, if this map has it.
    pub fn action_of(&self, handle: impl Handle) -> Option<&Action> {
        self.tagged(handle.tag())
    }

    /// The handle of an action, of the type that the caller asks for.
    pub fn handle<H: Handle>(&self, name: &str) -> Result<H, Error> {
        let action = &self.actions()[self.spec().find(name, H::KIND).map_err(Error::new)?];
        Ok(H::new(action.slot, action.tag))
    }

    /// The handle of a button action.
    pub fn button(&self, name: &str) -> Result<Button, Error> {
        self.handle(name)
    }

    /// The handle of an axis action.
    pub fn axis(&self, name: &str) -> Result<Axis, Error> {
        self.handle(name)
    }

    /// The handle of an axis2 action.
    pub fn axis2(&self, name: &str) -> Result<Axis2, Error> {
        self.handle(name)
    }

    /// The place in [`ActionMap::contexts`] of a context that can be switched.
    pub fn context(&self, name: &str) -> Result<usize, Error> {
        let names = self.contexts().iter().skip(1).map(|context| context.name.as_str());
        match names.clone().position(|known| known == name) {
            Some(at) => Ok(at + 1),
            None => Err(Error::new(unknown("context", name, names))),
        }
    }

    /// The name after `Custom.` of a control that this map binds.
    pub fn custom_name(&self, control: Control) -> Option<&str> {
        self.spec().custom_name(control)
    }

    /// Whether the two are clones of one map.
    pub fn is_same(&self, other: &ActionMap) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn is_players(&self) -> bool {
        self.0.is_players
    }

    #[inline]
    pub(crate) fn tagged(&self, tag: u32) -> Option<&Action> {
        self.actions().get(self.spec().by_name.get(tag)?)
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    #[inline]
    pub(crate) fn spec(&self) -> &Spec {
        &self.0.spec
    }
}

impl Extensions {
    /// Like [`ActionMap::from_value`], for a map that names these.
    pub fn load(&self, source: Value) -> Result<ActionMap, Error> {
        self.load_as(source, false)
    }

    fn load_as(&self, source: Value, is_players: bool) -> Result<ActionMap, Error> {
        let ((spec, tables), extensions) = (self.compile(&Node::root(&source))?, self.clone());
        Ok(ActionMap(Arc::new(Compiled { tables, spec, source, extensions, is_players })))
    }

    /// Like [`ActionMap::from_text`], for a map in TOML or JSON that names these.
    #[cfg(all(feature = "json", feature = "toml"))]
    pub fn load_text(&self, text: &str) -> Result<ActionMap, Error> {
        self.load_document(&Document::from_text(text)?)
    }

    /// Like [`load`](Extensions::load), with lines and columns in errors.
    #[cfg(any(feature = "json", feature = "toml"))]
    pub fn load_document(&self, document: &Document) -> Result<ActionMap, Error> {
        let (mut spec, tables) = document.read(|root| self.compile(root))?;
        spec.bindings.iter_mut().for_each(|binding| document.locate(&mut binding.place));
        let (source, extensions) = (document.value().clone(), self.clone());
        Ok(ActionMap(Arc::new(Compiled { tables, spec, source, extensions, is_players: false })))
    }

    fn compile(&self, root: &Node) -> Result<(Spec, Tables), Error> {
        let mut spec = Spec::read(root, self.rebinding)?;
        let mut tables = Tables::compile(&spec, self)?;
        tables.touch = core::mem::take(&mut spec.touch);
        Ok((spec, tables))
    }
}

/// The map with no actions, for a game that reads only raw state.
impl Default for ActionMap {
    fn default() -> ActionMap {
        ActionMap::from_value(Value::Table(Vec::new())).unwrap_or_else(|_| unreachable!())
    }
}

impl fmt::Debug for ActionMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.actions().iter().map(Action::name)).finish()
    }
}
