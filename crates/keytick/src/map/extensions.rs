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

type Factory<T> = Arc<dyn Fn(&Node) -> Result<Box<T>, Error> + Send + Sync>;
/// A name, what makes its condition or processor, and the type of what that makes.
type Entry<T> = (String, Factory<T>, TypeId);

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
    conditions: Vec<Entry<dyn Condition>>,
    processors: Vec<Entry<dyn Processor>>,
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
        let (conditions, processors, skipped) = (Vec::new(), Vec::new(), Vec::new());
        Extensions { conditions, processors, skipped, skips_unknown: false, rebinding: None }
    }

    /// Registers a condition, in place of any of that name. `make` gets the settings of each binding
    /// that names it, and its error is reported with that binding's place.
    pub fn condition<C: Condition>(
        mut self,
        name: &str,
        make: impl Fn(&Node) -> Result<C, Error> + Send + Sync + 'static,
    ) -> Self {
        let make: Factory<dyn Condition> = Arc::new(move |node| Ok(Box::new(make(node)?)));
        register(&mut self.conditions, (name.into(), make, TypeId::of::<C>()));
        self
    }

    /// Registers a processor in the same way.
    pub fn processor<P: Processor>(
        mut self,
        name: &str,
        make: impl Fn(&Node) -> Result<P, Error> + Send + Sync + 'static,
    ) -> Self {
        let make: Factory<dyn Processor> = Arc::new(move |node| Ok(Box::new(make(node)?)));
        register(&mut self.processors, (name.into(), make, TypeId::of::<P>()));
        self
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
        let condition = find_clash(&self.conditions, &other.conditions).map(|it| ("condition", it));
        condition.or(find_clash(&self.processors, &other.processors).map(|it| ("processor", it)))
    }

    /// Adds those of `other` whose names are not taken.
    pub(super) fn merge(mut self, other: &Extensions) -> Self {
        add_missing(&mut self.conditions, &other.conditions);
        add_missing(&mut self.processors, &other.processors);
        for name in &other.skipped {
            if !self.skipped.contains(name) {
                self.skipped.push(name.clone());
            }
        }
        self.skips_unknown |= other.skips_unknown;
        self
    }

    pub(super) fn make_condition(&self, custom: &Custom) -> Made<dyn Condition> {
        self.make("condition", &self.conditions, custom)
    }

    pub(super) fn make_processor(&self, custom: &Custom) -> Made<dyn Processor> {
        self.make("processor", &self.processors, custom)
    }

    fn make<T: ?Sized>(&self, what: &str, all: &[Entry<T>], custom: &Custom) -> Made<T> {
        match all.iter().find(|known| known.0 == custom.name) {
            Some((name, make, _)) => (make(&Node::root(&custom.settings)).map(Some))
                .map_err(|error| format!("the {what} {}: {error}", quote(name))),
            None if self.skips_unknown || self.skipped.contains(&custom.name) => Ok(None),
            None => {
                let names = all.iter().map(|known| &known.0).chain(&self.skipped);
                let why = unknown(what, &custom.name, names.map(String::as_str));
                Err(why + " (the game must register it before it loads the map)")
            }
        }
    }
}

/// A new condition or processor, none if its name is skipped, or why there is none.
type Made<T> = Result<Option<Box<T>>, String>;

fn register<T: ?Sized>(all: &mut Vec<Entry<T>>, entry: Entry<T>) {
    match all.iter_mut().find(|known| known.0 == entry.0) {
        Some(known) => *known = entry,
        None => all.push(entry),
    }
}

fn find_clash<'a, T: ?Sized>(ours: &'a [Entry<T>], theirs: &[Entry<T>]) -> Option<&'a str> {
    let clashes = |own: &&Entry<T>| theirs.iter().any(|it| it.0 == own.0 && it.2 != own.2);
    ours.iter().find(clashes).map(|own| own.0.as_str())
}

fn add_missing<T: ?Sized>(to: &mut Vec<Entry<T>>, more: &[Entry<T>]) {
    for entry in more {
        if to.iter().all(|known| known.0 != entry.0) {
            to.push(entry.clone());
        }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = self.conditions.iter().map(|known| &known.0);
        f.debug_set().entries(conditions).entries(self.processors.iter().map(|it| &it.0)).finish()
    }
}
