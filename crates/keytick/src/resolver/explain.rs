//! "Why did it not fire?" Each binding of an action is judged by the state as it stands.

use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt;

use super::{Resolver, State};
use crate::analog::is_analog;
use crate::map::tables::{Feed, Link, Role, SWITCHED_OFF, Tables, span};
use crate::map::{Action, Named};
use crate::trigger::Gate;
use crate::{ActionMap, Control, ControlKind};

/// Why an action is as it is. Its `Display` has a line for each binding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each binding in short form, and its reason.
    pub bindings: Vec<(String, Reason)>,
}

/// Why one binding does or does not drive its action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It drives the action.
    Active,
    /// It is live, and nothing of it is held.
    AtRest,
    /// The game does not have focus.
    Unfocused,
    /// The game is listening for a control, to rebind.
    Listening,
    /// Its context, named here, is off.
    ContextOff(String),
    /// The context named here stands above its own, and binds its control or is exclusive.
    HiddenBy(String),
    /// The chord or character named here took the press.
    TakenBy(String),
    /// The control named here had to be held first.
    Needs(String),
    /// Its control was held before the binding could take the press.
    AlreadyHeld,
    /// Its stick or trigger is deflected, but inside the dead zone.
    InsideDeadZone,
    /// Its analog control has not come half way.
    BelowThreshold,
    /// Opposite directions cancel.
    Opposed,
    /// It reads motion only while the pointer is locked.
    NotLocked,
    /// It is held, and waits for its `hold` time.
    Holding,
    /// It is held, and is a tap if it comes up now.
    AwaitsRelease,
    /// It has been held too long to be a tap.
    TooLongForTap,
    /// It needs this many more taps.
    NeedsTaps(u8),
    /// The last press turned its toggle off.
    ToggledOff,
    /// Its steps have not been made in order within the window.
    Incomplete,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Active => "active",
            Reason::AtRest => "at rest",
            Reason::Unfocused => "the game does not have focus",
            Reason::Listening => "the game is listening for a new control",
            Reason::ContextOff(name) => return write!(f, "the context {name} is off"),
            Reason::HiddenBy(name) => return write!(f, "hidden by the context {name}"),
            Reason::TakenBy(name) => return write!(f, "taken by {name}"),
            Reason::Needs(name) => return write!(f, "needs {name} held first"),
            Reason::AlreadyHeld => "held from before; let go and press again",
            Reason::InsideDeadZone => "inside the dead zone",
            Reason::BelowThreshold => "not yet half way",
            Reason::Opposed => "opposite directions cancel",
            Reason::NotLocked => "the pointer is not locked",
            Reason::Holding => "not yet held for long enough",
            Reason::AwaitsRelease => "a tap if it comes up now",
            Reason::TooLongForTap => "held too long for a tap",
            Reason::NeedsTaps(count) => return write!(f, "taps still needed: {count}"),
            Reason::ToggledOff => "toggled off",
            Reason::Incomplete => "its steps are not complete",
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bindings.is_empty() {
            return f.write_str("nothing is bound");
        }
        for (at, (binding, reason)) in self.bindings.iter().enumerate() {
            write!(f, "{}{binding}: {reason}", if at == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl Resolver {
    pub fn explain(&self, action: &Action) -> Explanation {
        let judge = Judge { map: &self.map, tables: self.map.tables(), state: &self.state };
        let explain = |&at: &usize| (self.map.bindings()[at].form.to_string(), judge.binding(at));
        Explanation { bindings: action.bindings.iter().map(explain).collect() }
    }
}

struct Judge<'a> {
    map: &'a ActionMap,
    tables: &'a Tables,
    state: &'a State,
}

impl Judge<'_> {
    /// The reason of the link that tells most: one that is on, else one whose control is in use.
    fn binding(&self, at: usize) -> Reason {
        let mut best = ((false, false, false), Reason::AtRest);
        for at in span(&self.tables.bindings[at].links) {
            let link = &self.tables.links[at];
            if matches!(link.role, Role::Needed { .. }) {
                continue;
            }
            let reason = self.link(at, link);
            let in_use = self.state.holders(self.tables, link.trigger) != 0 || self.deflected(link);
            let rank =
                (matches!(reason, Reason::Active), in_use, !matches!(reason, Reason::AtRest));
            if rank >= best.0 {
                best = (rank, reason);
            }
        }
        match best.1 {
            Reason::AtRest if self.state.out.raw.unfocused => Reason::Unfocused,
            reason => reason,
        }
    }

    fn link(&self, index: usize, link: &Link) -> Reason {
        let Judge { state, tables, .. } = *self;
        if let Some(reason) = self.hidden(link) {
            return reason;
        }
        let engaged = state.engaged[index] != 0;
        match link.role {
            Role::Timed { trigger } | Role::Finish { trigger, .. } => {
                if let Some(reason) = self.timing(trigger, index, engaged) {
                    return reason;
                }
            }
            Role::Part { slot } if engaged => return self.part(slot, index),
            Role::Level { slot } if self.deflected(link) => {
                return self.rival(link).unwrap_or_else(|| self.part(slot, index));
            }
            Role::Delta { entry } => {
                let entry = &tables.deltas[entry as usize];
                return self.rival(link).unwrap_or(
                    match state.out.sums[entry.slot as usize].travel {
                        _ if entry.needs_lock && !state.out.raw.pointer.locked => Reason::NotLocked,
                        [0.0, 0.0] => Reason::AtRest,
                        _ => Reason::Active,
                    },
                );
            }
            _ if engaged => return Reason::Active,
            _ => {}
        }
        match state.holders(tables, link.trigger) {
            _ if matches!(link.role, Role::Finish { .. }) => Reason::Incomplete,
            0 if self.deflected(link) => Reason::BelowThreshold,
            0 => Reason::AtRest,
            _ => self.rival(link).unwrap_or(Reason::AlreadyHeld),
        }
    }

    fn hidden(&self, link: &Link) -> Option<Reason> {
        let name = |context: u8| self.map.contexts()[usize::from(context)].name.clone();
        let hiders = self.state.contexts.above[usize::from(link.context)] & link.hiders;
        if self.state.contexts.muted {
            return Some(Reason::Listening);
        }
        if hiders & SWITCHED_OFF != 0 {
            return Some(Reason::ContextOff(name(link.context)));
        }
        let highest =
            self.state.contexts.order.iter().rfind(|&&context| hiders >> context & 1 == 1);
        highest.map(|&context| Reason::HiddenBy(name(context)))
    }

    /// What keeps a live link from its control: a part that is not held, or a longer chord.
    fn rival(&self, link: &Link) -> Option<Reason> {
        let Judge { state, tables, map } = *self;
        let is_free = |sides: &&[Control; 2]| sides.iter().all(|&c| state.holders(tables, c) == 0);
        if let Some(&[left, right]) = tables.held_by(link).iter().find(is_free) {
            return Some(Reason::Needs(
                match (map.custom_name(left), left.as_key().zip(right.as_key())) {
                    (Some(name), _) => ["Custom.", name].concat(),
                    (_, Some(sides)) if left != right => Named::Either(sides.into()).to_string(),
                    _ => Named::Button(left).to_string(),
                },
            ));
        }
        let taken = tables.route_index(link.trigger).is_some_and(|at| state.holds[at].taken != 0);
        let typed = state.typed.iter().find(|held| Control::key(held.0) == link.trigger && taken);
        if let Some(&(.., character)) = typed {
            return Some(Reason::TakenBy(Named::Button(Control::char(character)).to_string()));
        }
        let longer = tables.links_of(link.trigger).map(|(_, other)| other).filter(|other| {
            other.held.len() > link.held.len() && (taken || state.is_ready(tables, other))
        });
        let winner =
            longer.max_by_key(|other| (state.is_ready(tables, other), other.held.len()))?;
        Some(Reason::TakenBy(map.bindings()[winner.binding as usize].form.to_string()))
    }

    fn timing(&self, at: u32, link: usize, engaged: bool) -> Option<Reason> {
        let (trigger, state) =
            (&self.tables.triggers[at as usize], &self.state.triggers[at as usize]);
        let latched = self.state.buttons[trigger.slot as usize].latched_by == Some(at);
        let clock = self.state.clock();
        Some(match trigger.gate {
            _ if latched && state.link as usize == link => Reason::Active,
            _ if engaged && state.passed && trigger.toggle => Reason::ToggledOff,
            _ if engaged && state.passed => Reason::Active,
            Gate::Hold { .. } if engaged => Reason::Holding,
            Gate::Tap { within } if engaged => match clock - state.down_since <= within.into() {
                true => Reason::AwaitsRelease,
                false => Reason::TooLongForTap,
            },
            Gate::Taps { count, within } => match state.taps.fresh(state.taps.len, clock, within) {
                0 if !engaged => return None,
                made => Reason::NeedsTaps(count - made),
            },
            _ => return None,
        })
    }

    /// A link that pushes its axis may still come to nothing.
    fn part(&self, slot: u32, link: usize) -> Reason {
        let Judge { state, tables, .. } = *self;
        for at in span(&tables.axes[slot as usize].terms) {
            let term = &tables.terms[at];
            let Some(part) = term.parts.iter().find(|part| part.link as usize == link) else {
                continue;
            };
            return match term.feed {
                Feed::Stick { axes, reads_y } => {
                    match state.read_stick(tables, term, axes, reads_y).0 {
                        [0.0, 0.0] => Reason::InsideDeadZone,
                        _ => Reason::Active,
                    }
                }
                Feed::Buttons(composite) => {
                    let (levels, _) = state.read_parts(tables, term);
                    let value =
                        composite.compose(levels, &mut state.axes.terms[at].contest.clone());
                    let direction = usize::from(part.direction);
                    match (levels[direction], value[direction / 2]) {
                        (0.0, _) => Reason::InsideDeadZone,
                        (_, 0.0) => Reason::Opposed,
                        _ => Reason::Active,
                    }
                }
            };
        }
        Reason::AtRest
    }

    fn deflected(&self, link: &Link) -> bool {
        let signed = link.trigger.kind() == ControlKind::Custom;
        let level = |device| self.state.deflection(self.tables, link.trigger, device)[0];
        let mut levels = self.state.devices_with(link.trigger).map(level);
        is_analog(link.trigger) && levels.any(|level| level > 0.0 || (signed && level < 0.0))
    }
}
