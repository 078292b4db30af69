//! A tape holds no key or character that the game could not have read.

use alloc::vec::Vec;

use crate::resolver::Resolver;
use crate::{Change, ControlKind, Event, Key, KeySet};

#[derive(Debug, Default)]
pub(super) struct Privacy {
    /// The keys that may be on the tape whenever they are pressed.
    pub shown: KeySet,
    /// Other keys whose downs are on the tape, so that their ups must be too.
    pending: KeySet,
    /// The key that stands for each unbound one, if a sequence would count those as wrong steps.
    stand_in: Option<Key>,
    shows_all: bool,
}

impl Privacy {
    /// Works out which keys the game can read under the resolver's map, while `held` are down.
    pub fn follow(&mut self, resolver: &Resolver, held: &KeySet) {
        // A game with no actions has nothing but raw keys to read.
        if self.shows_all || resolver.map.actions().is_empty() {
            return self.show_all();
        }
        let keys = Key::ALL.iter().copied();
        let in_sequences = resolver.map.tables().sees_unbound_keys();
        // A held modifier decides whether a key types a character, and is no wrong step.
        let mut controls = resolver.map.tables().routes.iter().map(|route| route.control.kind());
        let needs_modifiers = in_sequences || controls.any(|it| matches!(it, ControlKind::Char(_)));
        let is_shown = |&key: &Key| {
            key.mouse_button().is_some()
                || resolver.binds(key.into())
                || (needs_modifiers && key.is_modifier())
        };
        self.pending |= self.shown;
        self.shown = keys.clone().filter(is_shown).collect();
        let still_down = self.pending.iter().filter(|&key| held.contains(key));
        self.pending = still_down.collect();
        self.stand_in = keys.rev().find(|&key| in_sequences && !self.shown.contains(key));
    }

    /// The `held` keys whose downs were left off the tape.
    pub fn left_off(&self, held: &KeySet) -> KeySet {
        held.iter()
            .filter(|&key| !self.shown.contains(key) && !self.pending.contains(key))
            .collect()
    }

    /// The game reads raw keys.
    #[inline]
    pub fn show_all(&mut self) {
        (self.shows_all, self.shown) = (true, KeySet::from_words([!0; 8]));
    }

    /// Adds to `out` what the tape may hold of an event. While the game is `listening` for a
    /// control, it can read any key.
    #[inline]
    pub fn pass(
        &mut self,
        event: Event,
        resolver: &Resolver,
        listening: bool,
        out: &mut Vec<Event>,
    ) {
        match (event.control.as_key(), event.change) {
            (Some(key), Change::Typed(_)) => self.pass_key(key, event, resolver, listening, out),
            (Some(key), _) if !self.shown.contains(key) => {
                self.pass_key(key, event, resolver, listening, out);
            }
            _ => out.push(event),
        }
    }

    fn pass_key(
        &mut self,
        key: Key,
        event: Event,
        resolver: &Resolver,
        listening: bool,
        out: &mut Vec<Event>,
    ) {
        let (change, is_bound) = match event.change {
            Change::Typed(typed) if resolver.binds_character(key, typed) => (event.change, true),
            Change::Typed(_) => (Change::Down, false),
            Change::Up | Change::Cancel => (event.change, self.pending.remove(key)),
            change => (change, false),
        };
        let is_up = matches!(change, Change::Up | Change::Cancel);
        if self.shown.contains(key) {
            out.push(Event { change, ..event });
        } else if is_bound || (listening && !is_up) {
            _ = !is_up && self.pending.insert(key);
            out.push(Event { change, ..event });
        } else if let Some(blank) = self.stand_in.filter(|_| change == Change::Down) {
            out.extend(
                [Change::Down, Change::Up].map(|change| Event::key(event.time, blank, change)),
            );
        }
    }
}
