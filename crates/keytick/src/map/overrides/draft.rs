//! An edit under way: it changes a copy of the slots, and then writes the entries that give them.

use alloc::{format, string::String, vec, vec::Vec};

use super::conflicts::{Layers, covers, overlap};
use super::entry::{Edit, Rebind};
use super::places::{fits, is_single_button, kind_of};
use super::table::{Row, Table, cannot_be_rebound};
use super::{Part, Slot};
use crate::document::{Error, quote};
use crate::lists::{CollectVec, defaults};
use crate::map::{ActionMap, Chord, Value};

/// What becomes of the other slots that hold a control, when it is put in one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    /// They get the control that the slot had. Where that [cannot be done](super::Rebinder::can_swap), a
    /// slot is emptied, unless it would lose more than was taken: a stick is not lost for one of its
    /// directions.
    #[default]
    Swap,
    /// They are emptied.
    Replace,
    /// They stay as they are, and share the control.
    Keep,
}

pub(super) struct Draft<'a> {
    pub map: &'a ActionMap,
    pub layers: &'a Layers,
    pub table: Table,
}

impl Draft<'_> {
    pub fn slots(&self, rows: &[usize]) -> Vec<Slot> {
        rows.iter().map(|&at| self.map.slot(&self.table.rows[at])).collect_vec()
    }

    pub fn rivals(&self, at: usize, chord: &Chord) -> Vec<usize> {
        let rows = &self.table.rows;
        let is_rival = |&other: &usize| self.layers.conflict(&rows[at], chord, &rows[other]);
        (0..rows.len()).filter(|&other| other != at).filter(is_rival).collect_vec()
    }

    /// Whether the row holds the control or, if it is a spare one, another row just like it does.
    pub fn has_already(&self, at: usize, chord: &Chord) -> bool {
        let own = &self.table.rows[at];
        let holds_it = |row: &Row| {
            (row.action, row.context, row.part) == (own.action, own.context, own.part)
                && row.control.as_ref() == Some(chord)
        };
        holds_it(own)
            || (own.default.is_none()
                && own.control.is_none()
                && self.table.rows.iter().any(holds_it))
    }

    pub fn check(&self, at: usize, to: Option<&Chord>) -> Result<(), Error> {
        let (row, spec) = (&self.table.rows[at], self.map.spec());
        match to {
            _ if row.fixed => Err(cannot_be_rebound(spec, row.action)),
            None if row.default.is_none() => Ok(()),
            Some(to) if !self.suits_together(row, to) => Err(format!(
                "{} is pressed together with another action, so it needs a single button",
                quote(spec.actions[row.action].name())
            )),
            _ => rebind_of(row, to, Vec::new()).check(spec),
        }
        .map_err(Error::new)
    }

    fn suits_together(&self, row: &Row, chord: &Chord) -> bool {
        !self.map.actions()[row.action].is_in_together || is_single_button(chord)
    }

    /// Whether a row can hold `chord` with no conflict that it does not have already.
    pub fn can_take(&self, at: usize, chord: &Chord) -> bool {
        let row = &self.table.rows[at];
        let Some(present) = row.control.as_ref().filter(|_| !row.fixed) else { return false };
        let is_known = |&other: &usize| {
            self.table.rows[other].control.as_ref().is_some_and(|it| overlap(it, present))
        };
        fits(kind_of(self.map.actions()[row.action].kind(), row.part), row.part, chord)
            && self.suits_together(row, chord)
            && !overlap(chord, present)
            && self.rivals(at, chord).iter().all(is_known)
    }

    /// Deals with the rivals of what the row at `at` now holds. In a swap each gets `old` or, if it
    /// cannot take that and `is_reset`, its own default.
    pub fn clear_the_way(
        &mut self,
        at: usize,
        old: Option<Chord>,
        rule: OnConflict,
        is_reset: bool,
    ) -> Result<(), Error> {
        let Some(chord) = self.table.rows[at].control.clone() else { return Ok(()) };
        // Two steps cannot share a control, and neither can be empty.
        let rule =
            if self.table.rows[at].part == Some(Part::Step) { OnConflict::Swap } else { rule };
        if rule == OnConflict::Keep {
            return Ok(());
        }
        let mut outcomes = Vec::new();
        for rival in self.rivals(at, &chord) {
            let row = &self.table.rows[rival];
            if row.fixed {
                let why = cannot_be_rebound(self.map.spec(), row.action);
                return Err(Error::new(format!("{} is in use, and {why}", quote(&chord.text))));
            }
            let own_default = row.default.as_ref().filter(|_| is_reset);
            let mut offers = old.iter().chain(own_default).filter(|_| rule == OnConflict::Swap);
            let is_all_taken = row.control.as_ref().is_some_and(|theirs| covers(&chord, theirs));
            let can_be_empty = !row.part.is_some_and(Part::is_required);
            match offers.find(|offer| !overlap(offer, &chord) && self.can_take(rival, offer)) {
                Some(offer) => outcomes.push((rival, Some(offer.clone()))),
                None if can_be_empty && (is_all_taken || rule == OnConflict::Replace) => {
                    outcomes.push((rival, None));
                }
                None => {}
            }
        }
        outcomes.into_iter().for_each(|(rival, control)| self.table.rows[rival].control = control);
        Ok(())
    }

    /// Puts an action's defaults back. Returns the rows that changed, and what each held.
    pub fn restore(&mut self, action: usize) -> Vec<(usize, Option<Chord>)> {
        let rows = self.table.rows.iter_mut().enumerate();
        rows.filter(|(_, row)| row.action == action && row.control != row.default)
            .map(|(at, row)| (at, core::mem::replace(&mut row.control, row.default.clone())))
            .collect_vec()
    }

    /// Writes the entries that give this table, less all that name the action `forgotten`. An entry
    /// keeps its place, so that added slots keep their order.
    pub fn finish(self, forgotten: Option<&str>) -> Result<ActionMap, Error> {
        let (map, overrides) = (self.map, self.map.overrides());
        let mut shared: Vec<Vec<String>> = defaults(self.table.rows.len());
        self.table.defaults_in_the_way(&Layers::at_start(map.contexts()), &mut |at, other| {
            let name = map.actions()[self.table.rows[other].action].name();
            if shared[at].last().is_none_or(|last| last != name) {
                shared[at].push(name.into());
            }
        });
        let mut entries = (overrides.written.iter())
            .map(|entry| {
                (forgotten.is_none() || action_of(entry) != forgotten).then(|| entry.clone())
            })
            .collect_vec();
        let mut old = vec![None; entries.len()];
        for entry in &overrides.fitting {
            if let Edit::Control(rebind) = &entry.edit {
                (entries[entry.index], old[entry.index]) = (None, Some(rebind));
            }
        }
        for (row, shared_with) in self.table.rows.iter().zip(shared) {
            if row.control == row.default || (row.displaced && row.control.is_none()) {
                continue;
            }
            let mut rebind = rebind_of(row, row.control.as_ref(), shared_with);
            // An entry whose default is gone keeps its name for it, in case that comes back.
            if let Some(old) = row.entry.and_then(|at| old[at]) {
                rebind.from.clone_from(&old.from);
                // An action that the player shared with may be a plugin's, which is added later.
                for name in old.shared_with.iter().flatten() {
                    if old.to == rebind.to && map.spec().position(name).is_none() {
                        rebind.shared_with.get_or_insert_default().push(name.clone());
                    }
                }
            }
            let written = Some(rebind.write(map.spec()));
            match row.entry {
                Some(at) => entries[at] = written,
                None => entries.push(written),
            }
        }
        map.with_entries(entries.iter_mut().filter_map(Option::take).collect_vec())
    }
}

fn rebind_of(row: &Row, to: Option<&Chord>, shared_with: Vec<String>) -> Rebind {
    let (Row { action, context, part, .. }, from) = (row, row.default.clone());
    Rebind {
        action: *action,
        context: *context,
        names_context: true,
        part: *part,
        from,
        to: to.cloned(),
        shared_with: Some(shared_with),
    }
}

/// The action that an entry names, whether it fits or not.
fn action_of(entry: &Value) -> Option<&str> {
    let Value::Table(fields) = entry else { return None };
    fields.iter().find_map(|(name, value)| match value {
        Value::Text(action) if name.eq_ignore_ascii_case("action") => Some(action.as_str()),
        _ => None,
    })
}
