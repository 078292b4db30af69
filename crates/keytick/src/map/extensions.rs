//! Conditions and processors of the game's own, which a map names and code registers.

pub(super) mod plugins;

use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use core::{any::TypeId, fmt};

use super::overrides::Rebinding;
use crate::conditions::Condition;
use crate::document::{Error, Node, Value, quote, unknown};
use crate::processors::Processor;

/// A condition or a processor as a binding names it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Custom {
    /// The name that it is registered under.
    pub name: String,
    /// What the map says of it. For a bare name, this is an empty table.
    pub settings: Value,
}

/// What is made for a binding that names an extension.
pub(super) enum Made {
    Condition(Box<dyn Condition>),
    Processor(Box<dyn Processor>),
}

type Factory = Arc<dyn Fn(&Node) -> Result<Made, Error> + Send + Sync>;

#[derive(Clone)]
struct Entry {
    /// "condition" or "processor". Each has names of its own.
    what: &'static str,
    name: String,
    make: Factory,
    /// The type of what it makes.
    made: TypeId,
}

/// The conditions and processors that a game's maps may name, beside the built-in ones. A map that
/// is [loaded](Extensions::load) through this keeps it, for rebinds and hot reloads.
///
/// ```
/// use keytick::conditions::{Condition, Output};
/// use keytick::{Driver, EdgeKind, Extensions};
///
/// /// Presses when the control comes up after a long hold, as for a bow.
/// #[derive(Clone)]
/// struct Drawn(u64);
///
/// impl Condition for Drawn {
///     fn on_edge(&mut self, edge: EdgeKind, out: &mut Output) {
///         if edge == EdgeKind::Release && out.now().micros_since(out.down_at()) >= self.0 {
///             out.tap();
///         }
///     }
/// }
///
/// let extensions = Extensions::new().condition("drawn", |seconds| {
///     Ok(Drawn((seconds.number(0.0..=60.0, "seconds")? * 1e6) as u64))
/// });
/// let map = extensions.load_text(r#"actions.loose = { bind = "LMB", conditions.drawn = 0.5 }"#)?;
///
/// let mut input = Driver::new(map);
/// assert!(input.press("LMB").wait(0.6).release("LMB").tick().pressed("loose"));
/// # Ok::<(), keytick::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Extensions {
    entries: Vec<Entry>,
    skipped: Vec<String>,
    skips_unknown: bool,
    pub(super) rebinding: Option<&'static Rebinding>,
}

impl Default for Extensions {
    fn default() -> Extensions {
        Extensions { rebinding: Some(&Rebinding::CODE), ..Extensions::without_rebinding() }
    }
}

impl Extensions {
    /// None yet.
    pub fn new() -> Extensions {
        Extensions::default()
    }

    /// The same, for a program that never rebinds. Its maps take no rebinds, so none of the code for
    /// those is linked.
    #[doc(hidden)]
    pub fn without_rebinding() -> Extensions {
        Extensions {
            entries: Vec::new(),
            skipped: Vec::new(),
            skips_unknown: false,
            rebinding: None,
        }
    }

    /// Registers a condition, in place of any of that name. `make` gets the settings of each binding
    /// that names it, and its error is reported with that binding's place.
    pub fn condition<C: Condition>(
        self,
        name: &str,
        make: impl Fn(&Node) -> Result<C, Error> + Send + Sync + 'static,
    ) -> Self {
        let make = move |node: &Node| Ok(Made::Condition(Box::new(make(node)?)));
        self.register("condition", name, Arc::new(make), TypeId::of::<C>())
    }

    /// Registers a processor in the same way.
    pub fn processor<P: Processor>(
        self,
        name: &str,
        make: impl Fn(&Node) -> Result<P, Error> + Send + Sync + 'static,
    ) -> Self {
        let make = move |node: &Node| Ok(Made::Processor(Box::new(make(node)?)));
        self.register("processor", name, Arc::new(make), TypeId::of::<P>())
    }

    fn register(mut self, what: &'static str, name: &str, make: Factory, made: TypeId) -> Self {
        let entry = Entry { what, name: name.into(), make, made };
        match self.position(what, name) {
            Some(at) => self.entries[at] = entry,
            None => self.entries.push(entry),
        }
        self
    }

    fn position(&self, what: &str, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.what == what && entry.name == name)
    }

    /// Accepts a name whose code is not at hand, as a tool that checks a game's map must. Bindings
    /// then work as if they did not name it.
    pub fn skip(mut self, name: &str) -> Self {
        self.skipped.push(name.into());
        self
    }

    /// Does the same for every name that is not registered.
    pub(crate) fn skip_unknown(self) -> Self {
        Extensions { skips_unknown: true, ..self }
    }

    /// A name that stands for another type in `other`, after the word for what it names.
    pub(super) fn find_clash(&self, other: &Extensions) -> Option<(&str, &str)> {
        let clashes = |own: &&Entry| {
            other.position(own.what, &own.name).is_some_and(|at| other.entries[at].made != own.made)
        };
        self.entries.iter().find(clashes).map(|own| (own.what, own.name.as_str()))
    }

    /// Adds those of `other` whose names are not taken.
    pub(super) fn merge(mut self, other: &Extensions) -> Self {
        for entry in &other.entries {
            if self.position(entry.what, &entry.name).is_none() {
                self.entries.push(entry.clone());
            }
        }
        for name in &other.skipped {
            if !self.skipped.contains(name) {
                self.skipped.push(name.clone());
            }
        }
        self.skips_unknown |= other.skips_unknown;
        self
    }

    /// A new "condition" or "processor", none if its name is skipped, or why there is none.
    pub(super) fn make(
        &self,
        what: &str,
        Custom { name, settings }: &Custom,
    ) -> Result<Option<Made>, String> {
        match self.position(what, name) {
            Some(at) => ((self.entries[at].make)(&Node::root(settings)).map(Some))
                .map_err(|error| format!("the {what} {}: {error}", quote(name))),
            None if self.skips_unknown || self.skipped.contains(name) => Ok(None),
            None => {
                let own =
                    self.entries.iter().filter(|entry| entry.what == what).map(|entry| &entry.name);
                let why = unknown(what, name, own.chain(&self.skipped).map(String::as_str));
                Err(why + " (the game must register it before it loads the map)")
            }
        }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.entries.iter().map(|entry| &entry.name)).finish()
    }
}
