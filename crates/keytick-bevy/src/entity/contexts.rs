//! The contexts that entities have switched, and what that means for the seats that they share.

use std::sync::Arc;

use keytick::{ActionMap, Bot};

/// One entity's switches, oldest first. They go by name, so they outlive a reload of the map.
#[derive(Clone, Debug, Default)]
pub(super) struct Contexts(Vec<(Arc<str>, bool)>);

impl Contexts {
    pub fn get(&self, name: &str) -> Option<bool> {
        self.0.iter().find(|(own, _)| **own == *name).map(|&(_, active)| active)
    }

    pub fn set(&mut self, name: &str, active: bool) {
        let known = self.0.iter().position(|(own, _)| **own == *name);
        let name = known.map_or_else(|| name.into(), |at| self.0.remove(at).0);
        self.0.push((name, active));
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Arc<str>, bool)> {
        self.0.iter()
    }

    pub fn apply_to(&self, bot: &mut Bot) {
        // A reloaded map may have lost a context.
        self.iter().for_each(|(name, active)| _ = bot.set_context(name, *active));
    }
}

pub(super) fn starts_on(map: &ActionMap, name: &str) -> bool {
    map.contexts().iter().any(|context| context.name == name && context.active)
}

/// A switch of an entity that reads a seat, or with no seat all devices.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Switch {
    pub seat: Option<usize>,
    pub context: Arc<str>,
    pub active: bool,
}

/// A context of a seat that entities have switched.
#[derive(Debug)]
pub(super) struct Claim {
    /// What the sampler was told.
    pub switch: Switch,
    /// Whether it is on when the entities are gone.
    pub is_on_without: bool,
    /// Whether it is on just for the entities that have it, and not by a switch of the game's.
    pub is_for_entities: bool,
}

impl Switch {
    pub fn is_for(&self, seat: Option<usize>, context: &str) -> bool {
        self.seat == seat && *self.context == *context
    }
}
