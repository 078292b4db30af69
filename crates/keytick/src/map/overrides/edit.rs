//! What a controls screen calls. A map never changes, so each edit gives a new one to swap in.

use alloc::{string::String, vec::Vec};

use super::entry::{self, Edit, Entry, Rebind};
use super::slot::{fits, is_rebindable, kind_of, overlap, places};
use super::{Part, Slot};
use crate::document::Error;
use crate::map::{ActionMap, Chord, Value};

/// What becomes of the other slots that hold a control, when it is put in one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    /// They get the control that the slot had, or are emptied if it had none that suits them.
    #[default]
    Swap,
    /// They are emptied.
    Replace,
    /// They stay as they are, and share the control.
    Keep,
}

impl ActionMap {
    /// Every place for a control, by action: the game's, and then those that the player added. A
    /// slot of the game's stays listed while it is empty, and an action with no binding has one.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        (0..self.actions().len()).for_each(|action| slots.append(&mut self.slots_at(action)));
        slots
    }

    /// The slots of one action.
    pub fn slots_of(&self, action: &str) -> Result<Vec<Slot>, Error> {
        Ok(self.slots_at(self.find(action)?))
    }

    /// An empty slot, for one more control for an action or for one part of it.
    pub fn spare_slot(&self, action: &str, part: Option<Part>) -> Result<Slot, Error> {
        let action = self.find(action)?;
        Ok(self.empty_slot(action, self.actions()[action].context, part))
    }

    /// The other slots that `control` would work too, if it were put in `slot`. Contexts exist to
    /// give a control several meanings, so only those of the slot's own count, and `always` bindings.
    pub fn conflicts(&self, slot: &Slot, control: &str) -> Result<Vec<Slot>, Error> {
        let chord = Chord::parse(control).map_err(Error::new)?;
        let is_always = |slot: &Slot| {
            let bindings = self.action(&slot.action).map(|action| self.bindings_of(action));
            bindings.is_ok_and(|mut all| all.any(|binding| binding.options.always == Some(true)))
        };
        let mut others = self.slots();
        others.retain(|other| {
            !other.is(slot)
                && other.control.as_ref().is_some_and(|theirs| overlap(theirs, &chord))
                && (other.context == slot.context || is_always(other) || is_always(slot))
        });
        Ok(others)
    }

    /// This map with `control`, such as `"KeyJ"` or `"Ctrl+S"`, in `slot`.
    pub fn rebind(
        &self,
        slot: &Slot,
        control: &str,
        on_conflict: OnConflict,
    ) -> Result<ActionMap, Error> {
        let mut edits = Vec::new();
        if on_conflict != OnConflict::Keep {
            let slots = self.slots_of(&slot.action)?;
            let present = slots.iter().find(|known| known.is(slot));
            let given = present
                .and_then(|slot| slot.control.as_ref())
                .filter(|_| on_conflict == OnConflict::Swap);
            for other in self.conflicts(slot, control)? {
                // Handing over a control that overlaps the new one would leave the conflict in place.
                let suits = |given: &&Chord| {
                    fits(other.kind, other.part, given)
                        && !other.control.iter().any(|theirs| overlap(theirs, given))
                };
                let to = given.filter(suits).cloned();
                edits.push((other, to));
            }
        }
        edits.push((slot.clone(), Some(Chord::parse(control).map_err(Error::new)?)));
        self.with_edits(&edits)
    }

    /// This map with `slot` empty.
    pub fn unbind(&self, slot: &Slot) -> Result<ActionMap, Error> {
        self.with_edits(&[(slot.clone(), None)])
    }

    /// This map with one action as the game made it, its settings included.
    pub fn reset(&self, action: &str) -> Result<ActionMap, Error> {
        self.find(action)?;
        let names_it = |(name, value): &(String, Value)| {
            name.eq_ignore_ascii_case("action")
                && matches!(value, Value::Text(text) if text == action)
        };
        let mut entries = self.overrides().written.clone();
        entries
            .retain(|entry| !matches!(entry, Value::Table(fields) if fields.iter().any(names_it)));
        self.with_entries(entries)
    }

    /// The map as the game made it. Rebinds that do not fit are forgotten too.
    pub fn reset_all(&self) -> ActionMap {
        self.with_entries(Vec::new()).unwrap_or_else(|_| self.clone())
    }

    pub(super) fn find(&self, action: &str) -> Result<usize, Error> {
        self.spec().find_any(action).map_err(Error::new)
    }

    fn empty_slot(&self, action: usize, context: usize, part: Option<Part>) -> Slot {
        let (action, context) = (&self.actions()[action], self.contexts()[context].name.clone());
        let kind = kind_of(action.kind(), part);
        Slot { action: action.name().into(), context, part, kind, default: None, control: None }
    }

    fn slot_of(&self, action: usize, rebind: &Rebind) -> Slot {
        let (default, control) = (rebind.from.clone(), rebind.to.clone());
        Slot { default, control, ..self.empty_slot(action, rebind.context, rebind.part) }
    }

    fn slots_at(&self, action: usize) -> Vec<Slot> {
        let (defaults, mut slots) = (self.defaults_of(action), Vec::<Slot>::new());
        let mut put = |slot: Slot| match slots.iter_mut().find(|known| known.is(&slot)) {
            Some(known) => known.control = slot.control,
            None => slots.push(slot),
        };
        for binding in &defaults {
            for (part, chord) in places(&binding.form).into_iter().filter(|(_, c)| is_rebindable(c))
            {
                let (from, to) = (Some(chord.clone()), Some(chord));
                put(self.slot_of(action, &Rebind { context: binding.context, part, from, to }));
            }
        }
        for entry in self.overrides().fitting.iter().filter(|entry| entry.action == action) {
            if let Edit::Control(rebind) = &entry.edit {
                put(self.slot_of(action, rebind));
            }
        }
        if slots.is_empty() && defaults.is_empty() {
            slots.push(self.empty_slot(action, self.actions()[action].context, None));
        }
        slots
    }

    fn with_edits(&self, edits: &[(Slot, Option<Chord>)]) -> Result<ActionMap, Error> {
        let mut changes = Vec::new();
        for (slot, to) in edits {
            let usual = &self.contexts()[self.action(&slot.action)?.context].name;
            changes.push((*to != slot.default).then(|| entry::write(slot, usual, to.as_ref())));
        }
        self.with_changes(changes, &|entry| {
            let Edit::Control(rebind) = &entry.edit else { return None };
            let old = self.slot_of(entry.action, rebind);
            edits.iter().position(|(slot, _)| slot.is(&old))
        })
    }

    /// Each change takes the place of the entries for which `replaced_by` gives its index, so that
    /// added slots keep their order. A change that does not fit is an error, and is not kept.
    pub(super) fn with_changes(
        &self,
        mut changes: Vec<Option<Value>>,
        replaced_by: &dyn Fn(&Entry) -> Option<usize>,
    ) -> Result<ActionMap, Error> {
        let written = &self.overrides().written;
        let mut replaced = alloc::vec![None; written.len()];
        for entry in &self.overrides().fitting {
            replaced[entry.index] = replaced_by(entry);
        }
        let (mut entries, mut new) = (Vec::new(), Vec::new());
        let mut put = |change: &mut Option<Value>, entries: &mut Vec<Value>| {
            if let Some(value) = change.take() {
                new.push(value.clone());
                entries.push(value);
            }
        };
        for (entry, change) in written.iter().zip(&replaced) {
            match *change {
                Some(change) => put(&mut changes[change], &mut entries),
                None => entries.push(entry.clone()),
            }
        }
        changes.iter_mut().for_each(|change| put(change, &mut entries));
        let map = self.with_entries(entries)?;
        let is_new = |misfit: &&Error| {
            let entry = misfit.place().route.get(1).and_then(|&at| map.overrides().written.get(at));
            entry.is_some_and(|entry| new.contains(entry))
        };
        match map.misfits().iter().find(is_new) {
            Some(misfit) => Err(Error::new(misfit.message())),
            None => Ok(map),
        }
    }
}
