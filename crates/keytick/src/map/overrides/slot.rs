//! A place for one control, as a controls screen sees it.

use alloc::{string::String, vec::Vec};

use super::places::kind_of;
use super::table::Row;
use crate::document::Error;
use crate::lists::CollectVec;
use crate::map::{ActionKind, ActionMap, Chord, Named};
use crate::{DeviceKind, Listen};

/// One part of a binding that is made of several controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The button that pushes an axis2 right.
    Right,
    /// The one that pushes it left.
    Left,
    /// The one that pushes it up.
    Up,
    /// The one that pushes it down.
    Down,
    /// The button that raises an axis.
    Positive,
    /// The one that lowers it.
    Negative,
    /// The axis that gives an axis2 its x.
    X,
    /// The one that gives it its y.
    Y,
    /// One control of a `together` or a `sequence`.
    Step,
}

impl Part {
    pub(super) const ALL: [Part; 9] = {
        use Part::*;
        [Right, Left, Up, Down, Positive, Negative, X, Y, Step]
    };
    pub(super) const NAMES: [&str; 9] =
        ["right", "left", "up", "down", "positive", "negative", "x", "y", "step"];

    /// The word for it in a map.
    pub const fn name(self) -> &'static str {
        Part::NAMES[self as usize]
    }

    /// The part with this [`name`](Part::name).
    pub fn from_name(name: &str) -> Option<Part> {
        Part::ALL.iter().copied().find(|part| part.name().eq_ignore_ascii_case(name))
    }

    /// Whether a player can add a button for this part to an action of this type.
    pub(super) fn can_join(self, action: ActionKind) -> bool {
        match self {
            Part::Positive | Part::Negative => action == ActionKind::Axis,
            Part::X | Part::Y | Part::Step => false,
            _ => action == ActionKind::Axis2,
        }
    }

    /// Whether its binding cannot do without it, so that its slot is never empty.
    pub(crate) const fn is_required(self) -> bool {
        matches!(self, Part::X | Part::Y | Part::Step)
    }
}

/// A place for one control: a cell of a controls screen. `WASD` is four of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// The action's name.
    pub action: String,
    /// The context's name, which is empty for the bottom one.
    pub context: String,
    /// Which part of a binding this is, if it is not the whole.
    pub part: Option<Part>,
    /// The type of control that it takes.
    pub kind: ActionKind,
    /// What the game put here. A slot that the player adds has none.
    pub default: Option<Chord>,
    /// What is here now.
    pub control: Option<Chord>,
    /// False where the map says `rebindable = false`. Such a slot shows only as a conflict.
    pub rebindable: bool,
    listen: Listen,
}

impl Slot {
    /// What to [listen](crate::Sampler::listen) for, to fill this slot.
    pub fn listen(&self) -> Listen {
        self.listen
    }

    /// The kind of device of its control or, while it is empty, of its default.
    pub fn device(&self) -> Option<DeviceKind> {
        self.control.as_ref().or(self.default.as_ref()).map(DeviceKind::of_chord)
    }
}

impl ActionMap {
    /// Every place for a control that the player may change, by action: the game's, and then those
    /// that the player added. A slot of the game's stays listed while it is empty, and an action
    /// with no binding has one.
    pub fn slots(&self) -> Vec<Slot> {
        self.slots_where(&|row| !row.fixed)
    }

    /// The slots of one action.
    pub fn slots_of(&self, action: &str) -> Result<Vec<Slot>, Error> {
        let action = self.find(action)?;
        let table = self.table_of(action..action + 1);
        let rows = table.rows_of(action).iter().filter(|row| !row.fixed);
        Ok(rows.map(|row| self.slot(row)).collect_vec())
    }

    /// An empty slot, for one more control for an action or for one part of it.
    pub fn spare_slot(&self, action: &str, part: Option<Part>) -> Result<Slot, Error> {
        let action = self.find(action)?;
        Ok(self.slot(&self.spare_row(action, self.actions()[action].context, part)))
    }

    /// The slots to ask the player about, because a new default is a control that they had already
    /// chosen for something else. Their choice wins, so such a slot is usually empty. If the default
    /// cannot give way, both still work, and the slot that can be changed is listed.
    pub fn displaced(&self) -> Vec<Slot> {
        self.slots_where(&|row| row.displaced || row.clashes)
    }

    /// A slot that was built from its fields, as it is in this map.
    #[doc(hidden)]
    pub fn refresh_slot(&self, slot: &Slot) -> Result<Slot, Error> {
        let mut table = self.table().into_owned();
        let at = self.find_row(&mut table, slot)?;
        Ok(self.slot(&table.rows[at]))
    }

    fn slots_where(&self, is_wanted: &dyn Fn(&Row) -> bool) -> Vec<Slot> {
        self.table()
            .rows
            .iter()
            .filter(|row| is_wanted(row))
            .map(|row| self.slot(row))
            .collect_vec()
    }

    pub(super) fn slot(&self, row: &Row) -> Slot {
        let action = &self.actions()[row.action];
        let kind = kind_of(action.kind(), row.part);
        Slot {
            action: action.name().into(),
            context: self.contexts()[row.context].name.clone(),
            part: row.part,
            kind,
            default: row.default.clone(),
            control: row.control.clone(),
            rebindable: !row.fixed,
            listen: self.listen_for(row, kind),
        }
    }

    /// A slot hears what the game's own bindings are like: `S+J` if it had `S+Space`, and mouse motion
    /// if the action has some. Elsewhere those would slow each press down, or catch a stray move.
    fn listen_for(&self, row: &Row, kind: ActionKind) -> Listen {
        let chords = row.part.is_none() && !self.actions()[row.action].is_in_together;
        let own = row.default.as_ref().or(row.control.as_ref());
        let (mut any_held, mut motion) = (false, None);
        // The first few say enough, and an action may have thousands.
        for binding in self.defaults_of(row.action).take(16) {
            for chord in binding.form.chords() {
                any_held |= chord.held.iter().any(|named| !matches!(named, Named::Either(_)));
                if let Named::Motion(_) | Named::Look(_) = chord.last {
                    motion.get_or_insert(matches!(chord.last, Named::Look(_)));
                }
            }
        }
        let is_for_mouse =
            own.is_none_or(|it| DeviceKind::of_chord(it).goes_with(DeviceKind::Mouse));
        Listen {
            any_held: any_held && kind == ActionKind::Button,
            motion: motion.filter(|_| row.part.is_none() && is_for_mouse),
            ..Listen::new(kind).chords(chords)
        }
    }
}
