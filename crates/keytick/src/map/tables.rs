//! A compiled map: flat tables that lead from a control to all that it can change.

pub(crate) mod plain;

use alloc::vec::Vec;
use core::ops::Range;

use super::CodeIndex;
use crate::Control;
use crate::conditions::chain::Stage;
use crate::conditions::sequence::{Pattern, Steps};
use crate::conditions::wait::Rank;
use crate::processors::Pipeline;
use crate::processors::composite::Composite;
use crate::processors::dead_zone::DeadZone;
use crate::vocabulary::vector::both;

/// One bit for each context, and after those one for each action that blocks bindings.
pub(crate) type ContextSet = u128;
/// Stands above every context that is off, and hides every link.
pub(crate) const SWITCHED_OFF: ContextSet = 1 << 127;
/// The control of a binding that is made of actions, and has a link only for its context's sake.
pub(crate) const NO_CONTROL: Control = Control::DEVICE;

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// In the order of their bindings.
    pub links: Vec<Link>,
    /// What links need held: each entry is met by either of its controls.
    pub held: Vec<[Control; 2]>,
    /// By control: the dense ones at their codes, and the rest after them.
    pub routes: Vec<Route>,
    pub sparse: CodeIndex,
    /// The lists of each route, one after another.
    pub routed: Vec<u32>,
    /// By binding.
    pub bindings: Vec<BindingEntry>,
    pub chains: Vec<ChainEntry>,
    /// The conditions of all chains as they start, and the chain of each.
    pub stages: Vec<Stage>,
    pub stage_chains: Vec<u32>,
    pub patterns: Vec<Pattern>,
    pub terms: Vec<Term>,
    pub deltas: Vec<DeltaEntry>,
    /// By slot.
    pub buttons: Vec<ButtonEntry>,
    pub axes: Vec<AxisEntry>,
    /// Each context that an action holds on, and that action's slot.
    pub holders: Vec<(usize, u32)>,
    /// By context.
    pub priorities: Vec<f64>,
    /// The slots of the actions that block bindings, and all their bits.
    pub blockers: Vec<u32>,
    pub blocker_bits: ContextSet,
    /// The slots of the actions that have a toggle.
    pub toggles: Vec<u32>,
    /// How many axes have a motion over them.
    pub trails: u32,
    /// Whether any binding looks back at earlier downs.
    pub remembers_downs: bool,
    /// Whether any context binds mouse motion.
    pub binds_motion: bool,
    /// Whether processors must see each event of it, so that it cannot be summed first.
    pub processes_motion: bool,
    pub plain: plain::Plain,
    pub touch: Vec<super::touch::Widget>,
}

/// One control's way into one binding. `Shift` makes two links, and `WASD` four.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    /// The contexts that hide this link when they stand above its own.
    pub hiders: ContextSet,
    pub control: Control,
    /// A range of [`Tables::held`]; its length ranks the chord.
    pub held: Range<u32>,
    /// Microseconds within which the held controls must have gone down, or 0 for any time.
    pub window: u32,
    pub binding: u32,
    pub role: Role,
    pub context: u8,
    /// Whether a control that is already held turns it on.
    pub resumes: bool,
    /// Whether its pad controls must all be on one pad.
    pub same_pad: bool,
}

/// What a link does with its control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Turns a button action on and off.
    Button { slot: u32 },
    /// Feeds one of [`Tables::chains`], whose conditions decide when the action is on.
    Chain { chain: u32 },
    /// Like `Chain`, when the last step of a sequence or a motion completes it.
    Finish { chain: u32, pattern: u32 },
    /// Like `Chain`, while an axis action is past a threshold.
    Over { chain: u32 },
    /// A button that is one direction of an axis.
    Part { slot: u32 },
    /// An analog control of an axis, which is read whenever the axis is worked out.
    Level { slot: u32 },
    /// Motion or the wheel, which adds to an axis.
    Delta { entry: u32 },
    /// A control that the link at `owner` needs held, or an earlier step of its sequence.
    Needed { owner: u32 },
}

impl Role {
    /// Whether it takes its control: from shorter chords, and from lower contexts.
    #[inline]
    pub fn claims(self) -> bool {
        !matches!(self, Role::Finish { .. } | Role::Over { .. } | Role::Needed { .. })
    }

    pub fn is_needed(self) -> bool {
        matches!(self, Role::Needed { .. })
    }

    #[inline]
    pub fn chain(self) -> Option<u32> {
        match self {
            Role::Chain { chain } | Role::Finish { chain, .. } | Role::Over { chain } => {
                Some(chain)
            }
            _ => None,
        }
    }
}

/// All that one control reaches. The ranges are of [`Tables::routed`].
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub control: Control,
    pub links: Range<u32>,
    /// Those of its links that are chords, the longest first.
    pub chords: Range<u32>,
    /// The slots of the axes that read its level.
    pub levels: Range<u32>,
    /// Whether any of its links is a chord or ends a sequence, so that they must be compared.
    pub contested: bool,
    /// The context and the hiders of its first link that is no chord, for a quick answer to whether
    /// the control is in use.
    pub plain: Option<(u8, ContextSet)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BindingEntry {
    pub links: Range<u32>,
    pub chain: Option<u32>,
    /// Whether it is `Any` or the like, which is on every button.
    pub is_any: bool,
    /// The contexts that never hide it: all under `always`, else those that its action holds on.
    pub spared_by: ContextSet,
}

/// The conditions of one button binding.
#[derive(Clone, Debug)]
pub(crate) struct ChainEntry {
    /// The button action.
    pub slot: u32,
    pub binding: u32,
    /// A range of [`Tables::stages`].
    pub stages: Range<u32>,
    pub toggles: bool,
    /// If it has `wait`: its place among the stages, and the binding's rank.
    pub waits: Option<(u32, Rank)>,
}

/// How motion or the wheel adds to an axis.
#[derive(Clone, Debug)]
pub(crate) struct DeltaEntry {
    pub slot: u32,
    /// For each dimension of the axis, how much of screen x and y goes to it.
    pub gain: [[f32; 2]; 2],
    /// The same as two steps, for its processors to stand between.
    pub pick: [[f32; 2]; 2],
    pub scale: [f32; 2],
    pub pipeline: Pipeline,
    pub needs_lock: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ButtonEntry {
    /// The patterns that a press of this action may complete.
    pub finishes: Vec<u32>,
    pub in_sequence: bool,
    pub holds_context: bool,
    /// Its bit, if it blocks bindings.
    pub blocks: Option<u8>,
    /// Whether any of the above holds.
    pub followed: bool,
    /// The chains of its bindings.
    pub chains: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AxisEntry {
    pub terms: Range<u32>,
    pub plain: Option<plain::PlainAxis>,
    /// Its entries of [`Tables::deltas`] that have processors.
    pub processed_deltas: Vec<u32>,
    /// The link of each button that is made `over` it, and its threshold.
    pub buttons: Vec<(u32, f32)>,
    /// Which trail records its directions, if a motion runs over it.
    pub trail: Option<u32>,
    /// The motions with no button, which a change of direction may complete.
    pub finishes: Vec<u32>,
}

impl AxisEntry {
    /// Whether motions or buttons are made over it.
    #[inline]
    pub fn is_followed(&self) -> bool {
        self.trail.is_some() || !self.buttons.is_empty()
    }
}

/// One of the values among which an axis takes the largest, or which it adds up as a rate.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub shape: Shape,
    pub pipeline: Pipeline,
    /// The first binding that feeds it.
    pub binding: u32,
    pub feed: Feed,
    pub parts: Vec<Part>,
    /// [`Term::find_even_gains`], kept because most terms have them.
    pub even_gains: Option<[f32; 2]>,
}

/// How a term's deflection is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub dead_zone: DeadZone,
    /// Whether the value is a rate, which adds up over time.
    pub per_second: bool,
}

impl Term {
    /// The gains of x and y, if every part is a plain button and those of a dimension agree.
    pub fn find_even_gains(&self) -> Option<[f32; 2]> {
        let gain = |dimension| self.parts.iter().find(|part| part.direction / 2 == dimension);
        let gains = both(|at| gain(at as u8).map_or(1.0, |part| part.gain));
        let is_even =
            |part: &Part| !part.analog && part.gain == gains[usize::from(part.direction / 2)];
        self.parts.iter().all(is_even).then_some(gains)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feed {
    Buttons(Composite),
    /// The controls that give x and y, and whether the value is only the y of them.
    Stick {
        axes: [Option<Signed>; 2],
        reads_y: bool,
    },
    /// Where the pointer is.
    Position {
        reads_y: bool,
    },
}

/// A control whose level is read with a sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Signed {
    pub control: Control,
    pub flipped: bool,
}

/// One link's share in a term.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub link: u32,
    /// 0 right, 1 left, 2 up, 3 down.
    pub direction: u8,
    pub analog: bool,
    /// `scale`, `invert` and `per_second` in one factor.
    pub gain: f32,
}

#[inline]
pub(crate) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Tables {
    /// Whether a key that nothing binds can change an action, as a wrong step in a sequence does.
    pub fn sees_unbound_keys(&self) -> bool {
        self.patterns.iter().any(|pattern| matches!(pattern.steps, Steps::Controls(_)))
    }

    #[inline]
    pub fn route_index(&self, control: Control) -> Option<usize> {
        match control.code() as usize {
            dense @ ..Control::DENSE => Some(dense),
            _ => self.sparse.get(control.code()),
        }
    }

    #[inline]
    pub fn route(&self, control: Control) -> Option<&Route> {
        self.routes.get(self.route_index(control)?)
    }

    /// The links that a control reaches, each with its index.
    #[inline]
    pub fn links_of(&self, control: Control) -> impl Iterator<Item = (usize, &Link)> + Clone {
        self.links_in(self.route(control).map_or(&(0..0), |route| &route.links))
    }

    /// The links in one of a route's lists.
    #[inline]
    pub fn links_in(
        &self,
        list: &Range<u32>,
    ) -> impl Iterator<Item = (usize, &Link)> + Clone + use<'_> {
        (self.routed.get(span(list)).unwrap_or_default().iter())
            .filter_map(|&index| Some((index as usize, self.links.get(index as usize)?)))
    }

    pub fn has_toggle(&self, slot: u32) -> bool {
        let toggles = |&chain: &u32| self.chains[chain as usize].toggles;
        self.buttons.get(slot as usize).is_some_and(|button| button.chains.iter().any(toggles))
    }

    /// The links of one binding.
    pub fn links_of_binding(&self, binding: u32) -> &[Link] {
        &self.links[span(&self.bindings[binding as usize].links)]
    }

    #[inline]
    pub fn held_by(&self, link: &Link) -> &[[Control; 2]] {
        self.held.get(span(&link.held)).unwrap_or_default()
    }
}
