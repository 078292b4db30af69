//! What a controls screen calls. A map never changes, so each edit gives a new one to swap in.

use alloc::vec::Vec;

use super::conflicts::Layers;
use super::draft::Draft;
use super::entry::Edit;
use super::{OnConflict, Slot};
use crate::document::Error;
use crate::lists::CollectVec;
use crate::map::{ActionMap, Chord};

/// Finds and settles conflicts, knowing which contexts are on.
///
/// [`Sampler::rebinder`](crate::Sampler::rebinder) gives one that knows those that are on now, and
/// [`ActionMap::rebinder`] one that knows those that are on from the start.
#[derive(Clone, Debug)]
pub struct Rebinder<'a> {
    map: &'a ActionMap,
    layers: Layers,
}

impl<'a> Rebinder<'a> {
    /// Also counts these contexts as on, from the lowest up.
    #[must_use]
    pub(crate) fn with_contexts<'b>(
        mut self,
        names: impl IntoIterator<Item = &'b str>,
    ) -> Rebinder<'a> {
        let mut stack = names.into_iter().filter_map(|name| self.map.context(name).ok());
        self.layers.add(self.map.contexts(), &mut stack);
        self
    }

    /// The other slots that would be in the way of `control`, if it were put in `slot`.
    ///
    /// They are in the slot's context or one that is on beside it, or have `always`. A tap is not in
    /// the way of a hold, and neither are two slots that the game itself put on one control.
    pub fn conflicts(&self, slot: &Slot, control: &str) -> Result<Vec<Slot>, Error> {
        let (draft, at, chord) = self.draft_for(slot, control)?;
        Ok(draft.slots(&draft.rivals(at, &chord)))
    }

    /// Whether each of those slots can take the control that `slot` has, with no new conflict. Offer
    /// the player a swap only then.
    pub fn can_swap(&self, slot: &Slot, control: &str) -> Result<bool, Error> {
        let (mut draft, at, chord) = self.draft_for(slot, control)?;
        let rivals = draft.rivals(at, &chord);
        let old = draft.table.rows[at].control.replace(chord);
        Ok(old.is_some_and(|old| rivals.iter().all(|&rival| draft.can_take(rival, &old))))
    }

    /// The map with `control`, such as `"KeyJ"` or `"Ctrl+S"`, in `slot`. For all that this changed,
    /// ask the new map for its [`changes_from`](ActionMap::changes_from) the old one.
    ///
    /// A control cannot be taken from a slot that is not `rebindable`.
    pub fn rebind(&self, slot: &Slot, control: &str, rule: OnConflict) -> Result<ActionMap, Error> {
        let (mut draft, at, chord) = self.draft_for(slot, control)?;
        draft.check(at, Some(&chord))?;
        if draft.has_already(at, &chord) {
            return Ok(self.map.clone());
        }
        let old = draft.table.rows[at].control.replace(chord);
        draft.clear_the_way(at, old, rule, false)?;
        draft.finish(None)
    }

    /// The slots of other actions that hold one of this action's defaults.
    pub fn reset_conflicts(&self, action: &str) -> Result<Vec<Slot>, Error> {
        let mut draft = self.draft();
        let mut rivals = Vec::new();
        for (at, _) in draft.restore(self.map.find(action)?) {
            let Some(chord) = &draft.table.rows[at].control else { continue };
            for rival in draft.rivals(at, chord) {
                if !rivals.contains(&rival) {
                    rivals.push(rival);
                }
            }
        }
        Ok(draft.slots(&rivals))
    }

    /// The map with one action as the game made it, its settings included. In a swap, a slot that
    /// holds one of its defaults gets the control that this gives up, or else its own default.
    pub fn reset(&self, action: &str, rule: OnConflict) -> Result<ActionMap, Error> {
        let mut draft = self.draft();
        for (at, old) in draft.restore(self.map.find(action)?) {
            draft.clear_the_way(at, old, rule, true)?;
        }
        draft.finish(Some(action))
    }

    fn draft(&self) -> Draft<'_> {
        Draft { map: self.map, layers: &self.layers, table: self.map.table().into_owned() }
    }

    fn draft_for(&self, slot: &Slot, control: &str) -> Result<(Draft<'_>, usize, Chord), Error> {
        let mut draft = self.draft();
        let at = self.map.find_row(&mut draft.table, slot)?;
        Ok((draft, at, Chord::parse(control).map_err(Error::new)?))
    }
}

impl ActionMap {
    /// Edits this map, counting the contexts that are on from the start.
    pub fn rebinder(&self) -> Rebinder<'_> {
        Rebinder { map: self, layers: Layers::at_start(self.contexts()) }
    }

    /// Short for [`Rebinder::conflicts`].
    pub fn conflicts(&self, slot: &Slot, control: &str) -> Result<Vec<Slot>, Error> {
        self.rebinder().conflicts(slot, control)
    }

    /// Short for [`Rebinder::rebind`].
    pub fn rebind(&self, slot: &Slot, control: &str, rule: OnConflict) -> Result<ActionMap, Error> {
        self.rebinder().rebind(slot, control, rule)
    }

    /// This map with `slot` empty.
    pub fn unbind(&self, slot: &Slot) -> Result<ActionMap, Error> {
        let rebinder = self.rebinder();
        let mut draft = rebinder.draft();
        let at = self.find_row(&mut draft.table, slot)?;
        draft.check(at, None)?;
        draft.table.rows[at].control = None;
        draft.finish(None)
    }

    /// Short for [`Rebinder::reset`] with a swap.
    pub fn reset(&self, action: &str) -> Result<ActionMap, Error> {
        self.rebinder().reset(action, OnConflict::Swap)
    }

    /// The map as the game made it. Rebinds that do not fit are forgotten too. Pad calibrations stay,
    /// since a pad may not work without its own.
    pub fn reset_all(&self) -> ActionMap {
        let overrides = self.overrides();
        let kept = overrides.fitting.iter().filter(|it| matches!(it.edit, Edit::PadMapping(_)));
        let entries = kept.map(|entry| overrides.written[entry.index].clone()).collect_vec();
        self.with_chosen(entries).unwrap_or_else(|_| self.clone())
    }
}
