//! Every slot of a map, with the player's entries laid over the game's defaults.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::Range;

use super::conflicts::{Layers, moved_by};
use super::entry::Rebind;
use super::groups::{Groups, mix};
use super::places::{all_places, is_rebindable};
use super::{Part, Slot};
use crate::Control;
use crate::document::{Error, quote};
use crate::map::{ActionMap, Binding, Chord, Named, Spec};

/// A [`Slot`] by places in the map, with what decides its conflicts.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub action: usize,
    pub context: usize,
    pub part: Option<Part>,
    pub default: Option<Chord>,
    pub control: Option<Chord>,
    /// The entry that filled or emptied it, by its place among those written.
    pub entry: Option<usize>,
    /// The map says `rebindable = false`.
    pub fixed: bool,
    /// Its default gave way to a choice of the player's.
    pub displaced: bool,
    /// It shares its control with another row, and the player is not known to have agreed.
    pub clashes: bool,
    pub always: bool,
    /// The longest press that counts, if only short ones do, and the shortest, if only long ones do.
    pub tap: Option<u32>,
    pub hold: Option<u32>,
}

impl Row {
    /// An empty row that is read as `like` is.
    pub fn new(action: usize, context: usize, part: Option<Part>, like: Option<&Binding>) -> Row {
        let mut row = Row { action, context, part, ..Row::default() };
        if let Some(Binding { options, rebindable, .. }) = like {
            row.tap = options.tap.or(options.taps.filter(|&taps| taps > 1).map(|_| 0));
            (row.hold, row.always) = (options.hold, options.always == Some(true));
            row.fixed = !rebindable;
        }
        row
    }

    /// The row for a control that the player adds to an action with these defaults.
    pub fn spare(
        spec: &Spec,
        (action, context, part): (usize, usize, Option<Part>),
        defaults: &mut dyn Iterator<Item = &Binding>,
    ) -> Row {
        let (mut like, mut is_open) = (None, false);
        for default in defaults.filter(|default| default.context == context) {
            like = like.or(Some(default));
            is_open |= default.rebindable;
        }
        let is_open = is_open || (like.is_none() && spec.actions[action].rebindable);
        let mut row = Row::new(action, context, part, like);
        row.fixed = !is_open;
        row
    }

    /// Whether the two are one place, perhaps under different rebinds. A default tells its slot
    /// from the others, and an added slot goes by its control.
    fn is(&self, other: &Row) -> bool {
        (self.action, self.context, self.part) == (other.action, other.context, other.part)
            && self.default == other.default
            && (self.default.is_some() || self.control == other.control)
    }

    fn hash(&self) -> u32 {
        let place = mix(self.action as u32, self.context as u32);
        let Some(chord) = self.default.as_ref().or(self.control.as_ref()) else { return place };
        let add =
            |hash, &named: &Named| moved_by(named).first().map_or(hash, |it| mix(hash, it.code()));
        add(chord.held.iter().fold(place, add), &chord.last)
    }

    /// Whether it holds what the game put there.
    pub fn is_at_default(&self) -> bool {
        self.default.is_some() && self.control == self.default
    }
}

/// The rows, in the order of their actions.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    index: Groups,
}

impl Table {
    pub fn find(&self, like: &Row) -> Option<usize> {
        self.index.get(like.hash()).iter().copied().find(|&at| self.rows[at].is(like))
    }

    /// The place of this row, which is added unless it is there.
    fn add(&mut self, row: Row) -> usize {
        self.find(&row).unwrap_or_else(|| {
            self.index.add(row.hash(), self.rows.len());
            self.rows.push(row);
            self.rows.len() - 1
        })
    }

    pub fn rows_of(&self, action: usize) -> &[Row] {
        let start = |action: usize| self.rows.partition_point(|row| row.action < action);
        &self.rows[start(action)..start(action + 1)]
    }

    pub fn add_defaults(&mut self, spec: &Spec, binding: &Binding) {
        for (part, chord) in all_places(spec, binding) {
            if is_rebindable(&chord) {
                let mut row = Row::new(binding.action, binding.context, part, Some(binding));
                (row.default, row.control) = (Some(chord.clone()), Some(chord));
                self.add(row);
            }
        }
    }

    /// Gives an action with no binding, and no row yet, an empty one to fill.
    pub fn add_first_slot(&mut self, spec: &Spec, action: usize) {
        let is_made_of_others = spec.togethers.iter().any(|together| together.action == action);
        if self.rows_of(action).is_empty() && spec.actions[action].rebindable && !is_made_of_others
        {
            self.add(Row::new(action, spec.actions[action].context, None, None));
        }
    }

    /// Lays an entry over its action's `defaults`. Returns whether it adds a control.
    pub fn lay(
        &mut self,
        spec: &Spec,
        rebind: &mut Rebind,
        entry: usize,
        defaults: &[Binding],
    ) -> Result<bool, String> {
        let Rebind { action, context, part, .. } = *rebind;
        let mut wanted = Row::new(action, context, part, None);
        wanted.default = rebind.from.clone();
        let mut found = rebind.from.as_ref().and_then(|_| self.find(&wanted));
        // With no context written, the entry is for the one that has its default.
        if found.is_none() && rebind.from.is_some() && !rebind.names_context {
            let mut others = defaults.chunk_by(|a, b| a.context == b.context);
            found = others.find_map(|bindings| {
                wanted.context = bindings[0].context;
                self.find(&wanted).filter(|_| rebind.shared_with.is_some())
            });
        }
        let start = |context: usize| defaults.partition_point(|it| it.context < context);
        let beside = &defaults[start(context)..start(context + 1)];
        if let (Some(from), None) = (&rebind.from, found) {
            // An update changed the default. The player's control goes on working beside the new one.
            let as_added = Rebind { from: None, ..rebind.clone() };
            if rebind.shared_with.is_none() || beside.is_empty() || as_added.check(spec).is_err() {
                return Err(format!("{} is not a default of this action", quote(&from.text)));
            }
        }
        let mut spare = Row::spare(spec, (action, context, part), &mut beside.iter());
        if found.map_or(spare.fixed, |at| self.rows[at].fixed) {
            return Err(cannot_be_rebound(spec, action));
        }
        spare.control = rebind.to.clone();
        let at = found.unwrap_or_else(|| self.add(spare));
        let row = &mut self.rows[at];
        (row.control, row.entry, rebind.context) = (rebind.to.clone(), Some(entry), row.context);
        Ok(found.is_none())
    }

    /// Calls `visit` with each row that the player filled, and each row in its way that is still
    /// at its default.
    pub fn defaults_in_the_way(&self, layers: &Layers, visit: &mut dyn FnMut(usize, usize)) {
        let controls = |row: &Row| {
            let moved = row.control.as_ref().map_or(Vec::new(), |chord| moved_by(chord.last));
            // Mouse motion moves no button.
            if moved.is_empty() { [Control::MOTION].into() } else { moved }
        };
        let mut defaults = Groups::default();
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| row.is_at_default()) {
            controls(row).iter().for_each(|control| defaults.add(control.code(), at));
        }
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_at_default()) {
            let Some(chord) = &row.control else { continue };
            for control in &controls(row) {
                for &other in defaults.get(control.code()) {
                    if layers.conflict(row, chord, &self.rows[other]) {
                        visit(at, other);
                    }
                }
            }
        }
    }
}

pub(super) fn cannot_be_rebound(spec: &Spec, action: usize) -> String {
    format!("{} cannot be rebound", quote(spec.actions[action].name()))
}

impl ActionMap {
    pub(super) fn table(&self) -> Cow<'_, Table> {
        self.table_of(0..self.actions().len())
    }

    /// A table that has at least these actions.
    pub(super) fn table_of(&self, actions: Range<usize>) -> Cow<'_, Table> {
        if let Some(table) = &self.overrides().table {
            return Cow::Borrowed(table);
        }
        let mut table = Table::default();
        for at in actions {
            let action = &self.actions()[at];
            self.bindings_of(action).for_each(|binding| table.add_defaults(self.spec(), binding));
            if action.bindings.is_empty() {
                table.add_first_slot(self.spec(), at);
            }
        }
        Cow::Owned(table)
    }

    pub(super) fn spare_row(&self, action: usize, context: usize, part: Option<Part>) -> Row {
        Row::spare(self.spec(), (action, context, part), &mut self.defaults_of(action))
    }

    /// The place of a slot in `table`. For a spare one a row is pushed, which only an edit may keep.
    pub(super) fn find_row(&self, table: &mut Table, slot: &Slot) -> Result<usize, Error> {
        let context = if slot.context.is_empty() { 0 } else { self.context(&slot.context)? };
        let mut row = self.spare_row(self.find(&slot.action)?, context, slot.part);
        (row.default, row.control) = (slot.default.clone(), slot.control.clone());
        match (table.find(&row), &slot.default) {
            (Some(at), _) => Ok(at),
            (None, Some(default)) => {
                Err(Error::new(format!("{} is not a default of this action", quote(&default.text))))
            }
            (None, None) => {
                row.control = None;
                table.rows.push(row);
                Ok(table.rows.len() - 1)
            }
        }
    }
}
