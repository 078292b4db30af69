use alloc::{string::String, vec::Vec};

use crate::document::Value;
use crate::vocabulary::{CodeIndex, hash_name};
use crate::{ActionKind, ActionMap, Time};

/// What a tape holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The map at the start, with the player's rebinds.
    pub map: ActionMap,
    /// The name and the type of every action that any of the game's maps had.
    pub actions: Vec<(String, ActionKind)>,
    /// When the first tick began, on the clock of the game that recorded it.
    pub start: Time,
    /// When the last tick ended.
    pub end: Time,
    /// How many ticks there are, fixed steps aside.
    pub ticks: u64,
    /// How many fixed steps there are.
    pub steps: u64,
    /// Whether the events were recorded beside the reads, as a rerun needs.
    pub has_events: bool,
    /// How many events there are.
    pub events: u64,
    /// How many times the game switched a context.
    pub switches: u64,
    /// How many times the game swapped its map.
    pub swaps: u64,
    /// How many times the reads jump, as after a restore or a seek.
    pub jumps: u64,
    /// What the game noted, by name.
    pub labels: Vec<(String, String)>,
}

impl Summary {
    pub(super) fn empty() -> Summary {
        Summary {
            map: ActionMap::default(),
            actions: Vec::new(),
            start: Time::ZERO,
            end: Time::ZERO,
            ticks: 0,
            steps: 0,
            has_events: true,
            events: 0,
            switches: 0,
            swaps: 0,
            jumps: 0,
            labels: Vec::new(),
        }
    }

    /// How long the tape is, in seconds.
    pub fn seconds(&self) -> f64 {
        Time::from_micros(self.end.micros_since(self.start)).secs()
    }

    /// A map with no bindings that has every one of [`actions`](Summary::actions), for a tool that
    /// shows any game's tape.
    #[doc(hidden)]
    pub fn every_action(&self) -> ActionMap {
        let (mut seen, mut actions) = (CodeIndex::default(), Vec::new());
        for (name, kind) in &self.actions {
            if seen.insert(hash_name(name, false), 0).is_none() {
                let options = [("bind", Value::List(Vec::new())), ("type", kind.name().into())];
                actions.push((name.clone(), Value::table(options)));
            }
        }
        ActionMap::from_value(Value::table([("actions", Value::Table(actions))]))
            .unwrap_or_default()
    }
}
