//! "Why did it not fire?" Each binding of an action is judged by the state as it stands.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt;

use super::view::View;
use super::{Resolver, State};
use crate::conditions::{Reason, Status};
use crate::lists::CollectVec;
use crate::map::tables::{Feed, Link, Role, SWITCHED_OFF, Tables, span};
use crate::map::{Action, Named};
use crate::{ActionMap, Control, ControlKind, Device, Time};

/// Why an action is as it is. Its `Display` has a line for each binding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each binding in short form, and its reason.
    pub bindings: Vec<(String, Reason)>,
}

impl Explanation {
    /// For an action that reads what a tape says.
    pub(crate) fn played(map: &ActionMap, action: &Action) -> Explanation {
        let played = map.bindings_of(action).map(|it| (it.form.to_string(), Reason::Playing));
        Explanation { bindings: played.collect_vec() }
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
        let explainer = Explainer {
            map: &self.map,
            tables: self.map.tables(),
            state: &self.state,
            view: self.state.view(self.map.tables()),
        };
        let explain =
            |&at: &usize| (self.map.bindings()[at].form.to_string(), explainer.binding(at));
        Explanation { bindings: action.bindings.iter().map(explain).collect_vec() }
    }
}

struct Explainer<'a> {
    map: &'a ActionMap,
    tables: &'a Tables,
    state: &'a State,
    view: View<'a>,
}

impl Explainer<'_> {
    /// The reason of the link that tells most: one that is on, else one whose control is in use.
    fn binding(&self, at: usize) -> Reason {
        let mut best = ((false, false, false), Reason::AtRest);
        for at in span(&self.tables.bindings[at].links) {
            let link = &self.tables.links[at];
            if matches!(link.role, Role::Needed { .. }) {
                continue;
            }
            let reason = self.link(at, link);
            let in_use = self.view.holders(link.control) != 0 || self.deflected(link);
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
        let Explainer { state, tables, .. } = *self;
        if let Some(reason) = self.hidden(link) {
            return reason;
        }
        let engaged = state.holds.engaged[index] != 0;
        if let Some(reason) = link.role.chain().and_then(|chain| self.conditions(chain, engaged)) {
            return reason;
        }
        match link.role {
            Role::Over { chain } if !engaged => {
                return match state.buttons.bindings[chain as usize].is_past {
                    true => Reason::AlreadyHeld,
                    false => Reason::AtRest,
                };
            }
            Role::Part { slot } if engaged => return self.part(slot, index),
            Role::Level { slot } if link.control == Control::POINTER => {
                let follows = state.axes.states[slot as usize].follows_pointer;
                return self.rival(link).unwrap_or(if follows {
                    Reason::Active
                } else {
                    Reason::AtRest
                });
            }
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
        match self.view.holders(link.control) {
            _ if matches!(link.role, Role::Finish { .. }) => Reason::Incomplete,
            0 if self.deflected(link) => Reason::BelowThreshold,
            0 => Reason::AtRest,
            _ if link.window != 0 => self.rival(link).unwrap_or(Reason::NotTogether),
            _ => self.rival(link).unwrap_or(Reason::AlreadyHeld),
        }
    }

    fn hidden(&self, link: &Link) -> Option<Reason> {
        let name = |context: u8| self.map.contexts()[usize::from(context)].name.clone();
        let hiders = self.state.contexts.above[usize::from(link.context)] & link.hiders;
        if self.state.contexts.is_driven(link) {
            return Some(Reason::Driven);
        }
        if self.state.contexts.muted {
            return Some(Reason::Listening);
        }
        if hiders & SWITCHED_OFF != 0 {
            return Some(Reason::ContextOff(name(link.context)));
        }
        let blocks = |action: &&Action| {
            let entry = (action.kind() == crate::ActionKind::Button)
                .then(|| &self.tables.buttons[action.slot()]);
            entry.and_then(|entry| entry.blocks).is_some_and(|bit| hiders >> bit & 1 == 1)
        };
        let blocker =
            || Some(Reason::BlockedBy(self.map.actions().iter().find(blocks)?.name().into()));
        let highest =
            self.state.contexts.order.iter().rfind(|&&context| hiders >> context & 1 == 1);
        highest.map(|&context| Reason::HiddenBy(name(context))).or_else(blocker)
    }

    /// What keeps a live link from its control: a part that is not held, or a longer chord.
    fn rival(&self, link: &Link) -> Option<Reason> {
        let Explainer { state, tables, map, view } = *self;
        let is_free = |sides: &&[Control; 2]| sides.iter().all(|&c| self.view.holders(c) == 0);
        if let Some(&[left, right]) = tables.held_by(link).iter().find(is_free) {
            let needs = if link.window == 0 { Reason::Needs } else { Reason::NeedsToo };
            return Some(needs(match (map.custom_name(left), left.as_key().zip(right.as_key())) {
                (Some(name), _) => format!("Custom.{name}"),
                (_, Some(sides)) if left != right => Named::Either(sides.into()).to_string(),
                _ => Named::Button(left).to_string(),
            }));
        }
        if view.complete_for(link) & view.holders(link.control) == 0
            && view.holders(link.control) != 0
        {
            return Some(Reason::Condition("its controls are not on one pad"));
        }
        let taken =
            tables.route_index(link.control).is_some_and(|at| state.holds.by_route[at].taken != 0);
        let typed =
            state.holds.typed.iter().find(|held| Control::key(held.0) == link.control && taken);
        if let Some(&(.., character)) = typed {
            return Some(Reason::TakenBy(Named::Button(Control::char(character)).to_string()));
        }
        let longer = tables.links_of(link.control).map(|(_, other)| other).filter(|other| {
            other.held.len() > link.held.len() && (taken || view.ready_for(other) != 0)
        });
        let rank = |link: &Link| (view.ready_for(link) != 0, link.held.len());
        let mut winner = None;
        for other in longer {
            winner = winner.filter(|&best| rank(best) > rank(other)).or(Some(other));
        }
        let winner = winner?;
        Some(Reason::TakenBy(map.bindings()[winner.binding as usize].form.to_string()))
    }

    /// What the first condition that has something to say says, for a link that is `engaged` or not.
    fn conditions(&self, chain: u32, engaged: bool) -> Option<Reason> {
        let (entry, buttons) = (&self.tables.chains[chain as usize], &self.state.buttons);
        let toggle = buttons.actions[entry.slot as usize].toggle;
        if entry.toggles && toggle.is_shown && toggle.chain.is_none_or(|by| by == chain) {
            return Some(Reason::Active);
        }
        let [now, down_at] =
            [self.view.clock, buttons.bindings[chain as usize].down_at].map(Time::from_micros);
        let mut input_is_down = engaged;
        for stage in &buttons.chains.stages[span(&entry.stages)] {
            let output_is_down = stage.state.is_down;
            let reason =
                stage.condition.explain(Status { now, down_at, input_is_down, output_is_down });
            if reason.is_some() {
                return reason;
            }
            input_is_down = output_is_down;
        }
        None
    }

    /// A link that pushes its axis may still come to nothing.
    fn part(&self, slot: u32, link: usize) -> Reason {
        let Explainer { state, tables, .. } = *self;
        for at in span(&tables.axes[slot as usize].terms) {
            let term = &tables.terms[at];
            let Some(part) = term.parts.iter().find(|part| part.link as usize == link) else {
                continue;
            };
            return match term.feed {
                Feed::Stick { axes, reads_y } => {
                    match self.view.read_stick(term, axes, reads_y).0 {
                        [0.0, 0.0] => Reason::InsideDeadZone,
                        _ => Reason::Active,
                    }
                }
                Feed::Position { .. } => Reason::Active,
                Feed::Buttons(composite) => {
                    let (levels, _) = self.view.read_parts(term);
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
        let signed = link.control.kind() == ControlKind::Custom;
        let level = |device| self.view.deflection(link.control, device)[0];
        let mut levels = Device::each(self.view.devices_with(link.control)).map(level);
        link.control.is_analog() && levels.any(|level| level > 0.0 || (signed && level < 0.0))
    }
}
