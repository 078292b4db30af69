//! What an edit, a load or an update changed, to show the player.

use alloc::{string::String, vec::Vec};

use super::Slot;
use super::table::{Row, Table};
use crate::lists::{CollectVec, defaults};
use crate::map::{ActionMap, Chord, Form};

/// A slot that holds something else than before.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotChange {
    /// The slot as it is now. One that is gone has no control.
    pub slot: Slot,
    /// What it held.
    pub before: Option<Chord>,
    /// The actions that are made of the slot's action, and so change with it.
    pub followers: Vec<String>,
}

impl ActionMap {
    /// Every slot that differs between `older` and this map. A slot that the player added goes by
    /// its control, so another control there shows as one slot that is gone and one that is new.
    pub fn changes_from(&self, older: &ActionMap) -> Vec<SlotChange> {
        let (old, new) = (older.table(), self.table());
        let (old_followers, followers) = (older.followers(), self.followers());
        let mut changes = Vec::new();
        for row in &new.rows {
            let before = twin(row, self, older, &old).and_then(|twin| twin.control.clone());
            if before != row.control {
                changes.push(self.change(row, before, &followers));
            }
        }
        for row in old.rows.iter().filter(|row| twin(row, older, self, &new).is_none()) {
            let mut gone = row.clone();
            if let Some(before) = gone.control.take() {
                changes.push(older.change(&gone, Some(before), &old_followers));
            }
        }
        changes
    }

    fn change(&self, row: &Row, before: Option<Chord>, followers: &[Vec<usize>]) -> SlotChange {
        let names = followers[row.action].iter().map(|&at| self.actions()[at].name().into());
        SlotChange { slot: self.slot(row), before, followers: names.collect_vec() }
    }

    /// For each action, those that are made of it.
    fn followers(&self) -> Vec<Vec<usize>> {
        let mut followers: Vec<Vec<usize>> = defaults(self.actions().len());
        for binding in self.spec().togethers.iter().chain(self.bindings()) {
            let (names, more) = match &binding.form {
                Form::Together(parts) if parts.is_empty() => (binding.follows.as_slice(), None),
                Form::Sequence(steps) => (steps.as_slice(), None),
                Form::Motion { over, button, .. } => (button.as_slice(), Some(over)),
                Form::Over(over) => (&[][..], Some(over)),
                _ => continue,
            };
            for at in names.iter().chain(more).filter_map(|name| self.spec().position(name)) {
                if followers[at].last() != Some(&binding.action) {
                    followers[at].push(binding.action);
                }
            }
        }
        followers
    }
}

/// The row of `table`, which is of the map `to`, that is the same place as a row of the map `from`.
fn twin<'a>(row: &Row, from: &ActionMap, to: &ActionMap, table: &'a Table) -> Option<&'a Row> {
    let action = to.spec().position(from.actions()[row.action].name())?;
    let context =
        to.contexts().iter().position(|it| it.name == from.contexts()[row.context].name)?;
    let mut wanted = row.clone();
    (wanted.action, wanted.context) = (action, context);
    table.find(&wanted).map(|at| &table.rows[at])
}
