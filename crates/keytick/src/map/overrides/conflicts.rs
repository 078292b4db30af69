//! When two slots are in each other's way.

use alloc::vec::Vec;

use super::Part;
use super::table::Row;
use crate::lists::CollectVec;
use crate::map::{Chord, Components, Context, Named};
use crate::{Control, PadAxis};

/// The sets of contexts that work side by side, each context a bit. Other contexts exist to give a
/// control a second meaning, so they never conflict.
#[derive(Clone, Debug, Default)]
pub(super) struct Layers(Vec<u128>);

impl Layers {
    /// The contexts that are on from the start.
    pub fn at_start(contexts: &[Context]) -> Layers {
        let mut layers = Layers::default();
        layers.add(contexts, &mut (1..contexts.len()).filter(|&at| contexts[at].active));
        layers
    }

    /// Adds a stack of contexts above the bottom one. An exclusive one starts a new set, as nothing
    /// below it works anyway. One that a button holds on is meant to take controls over.
    pub fn add(&mut self, contexts: &[Context], stack: &mut dyn Iterator<Item = usize>) {
        let mut set = 1;
        for at in stack.filter(|&at| contexts[at].holder.is_none()) {
            if contexts[at].exclusive {
                self.0.push(core::mem::take(&mut set));
            }
            set |= 1 << at;
        }
        self.0.push(set);
    }

    fn meet(&self, a: usize, b: usize) -> bool {
        a == b || self.0.iter().any(|set| set >> a & set >> b & 1 == 1)
    }

    /// Whether `chord` in the slot `own` would be in the way of what `other` holds.
    pub fn conflict(&self, own: &Row, chord: &Chord, other: &Row) -> bool {
        let Some(theirs) = &other.control else { return false };
        if own.part == Some(Part::Step) || other.part == Some(Part::Step) {
            // A step may drive an action of its own too, as J punches and J with K throws.
            return (own.action, own.context, own.part)
                == (other.action, other.context, other.part)
                && overlap(chord, theirs);
        }
        let is_shared_by_design = || match (&own.default, &other.default) {
            (Some(a), Some(b)) => overlap(a, b),
            _ => false,
        };
        (own.always || other.always || self.meet(own.context, other.context))
            && !(ends_before_hold(own, other) || ends_before_hold(other, own))
            && overlap(chord, theirs)
            && !is_shared_by_design()
    }
}

/// A tap or a double tap is over before a hold fires, so one key can do both.
fn ends_before_hold(quick: &Row, slow: &Row) -> bool {
    matches!((quick.tap, slow.hold), (Some(tap), Some(hold)) if tap <= hold)
}

/// Whether whatever works `part` also works `whole`. A stick covers each of its directions.
pub(super) fn covers(whole: &Chord, part: &Chord) -> bool {
    let is_modifier = matches!(part.last, Named::Either(_));
    let moved = moved_by(whole.last);
    is_modifier || moved_by(part.last).iter().all(|control| moved.contains(control))
}

/// Whether one movement of the player's can work both.
pub(super) fn overlap(a: &Chord, b: &Chord) -> bool {
    let meet = |a: Named, b: Named| a == b || moved_by(a).iter().any(|c| moved_by(b).contains(c));
    meet(a.last, b.last)
        && a.held.len() == b.held.len()
        && a.held.iter().all(|&one| b.held.iter().any(|&other| meet(one, other)))
}

/// The buttons, and the halves of axes, that a name stands for.
pub(super) fn moved_by(named: Named) -> Vec<Control> {
    let axes = match named {
        Named::Cross(controls) => return controls.into(),
        Named::Wheel(Components::X) => return Control::NOTCHES[..2].into(),
        Named::Wheel(Components::Both) => return Control::NOTCHES.into(),
        Named::Wheel(_) => return Control::NOTCHES[2..].into(),
        Named::Stick(x, Components::Both) => x.index()..x.index() + 2,
        Named::Stick(x, Components::Y) => x.index() + 1..x.index() + 2,
        Named::Stick(axis, _) | Named::RawAxis(axis) => axis.index()..axis.index() + 1,
        _ => return named.buttons(),
    };
    let halves = 2 * axes.start..2 * axes.end;
    halves
        .filter_map(|at| Some(Control::pad_lean(PadAxis::from_index(at / 2)?, at % 2 == 1)))
        .collect_vec()
}
