//! The last steps of compiling, which look at all links at once.

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::Range;

use super::tables::{ContextSet, Link, NO_CONTROL, Role, Route, SWITCHED_OFF, Tables, span};
use super::{ActionKind, ActionMap, Chord, Spec};
use crate::Control;
use crate::document::{Error, quote};
use crate::lists::defaults;

impl Tables {
    /// Groups the links by their controls.
    pub(super) fn route_links(&mut self, spec: &Spec) {
        let mut lists: Vec<Vec<u32>> = defaults(Control::DENSE);
        for (index, link) in self.links.iter().enumerate() {
            let route = self.route_index(link.control).unwrap_or(lists.len());
            if route == lists.len() {
                self.sparse.insert(link.control.code(), route);
                lists.push(Vec::new());
            }
            if link.control != NO_CONTROL {
                lists[route].push(index as u32);
            }
        }
        for (at, list) in lists.iter().enumerate() {
            let bound = list.first().map(|&index| self.links[index as usize].control);
            let control = bound.or(Control::from_code(at as u32)).unwrap_or(NO_CONTROL);
            let contested = (list.iter().map(|&index| &self.links[index as usize]))
                .any(|link| !link.held.is_empty() || matches!(link.role, Role::Finish { .. }));
            // One press may reach an action and one that it blocks, so blockers must hear it first.
            let turn = |link: &Link| {
                let binding = &spec.bindings[link.binding as usize];
                let action = &spec.actions[binding.action];
                let blocks = action.kind == ActionKind::Button
                    && self.buttons[action.slot()].blocks.is_some();
                binding.options.blocked_by.as_ref().map_or(0, |_| 2 - usize::from(blocks))
            };
            let links = sorted(&mut self.routed, &self.links, list, 3, &turn);
            let shortness = |link: &Link| Chord::MAX_LENGTH - link.held.len();
            let chords = sorted(&mut self.routed, &self.links, list, Chord::MAX_LENGTH, &shortness);
            for &index in list {
                if let Role::Level { slot } = self.links[index as usize].role {
                    self.routed.push(slot);
                }
            }
            let levels = chords.end..self.routed.len() as u32;
            self.routes.push(Route { control, links, chords, levels, contested, plain: None });
        }
    }

    /// Gives each action that blocks bindings a bit, by which it hides them as a context would.
    pub(super) fn find_blockers(&mut self, spec: &Spec) -> Result<(), Error> {
        for (binding, entry) in spec.bindings.iter().zip(&self.bindings) {
            let refuse = |why: String| Error::at(binding.place.clone(), why);
            for name in binding.options.blocked_by.as_deref().unwrap_or_default() {
                let action = spec.find(name, ActionKind::Button).map_err(refuse)?;
                if action == binding.action {
                    return Err(refuse(format!("{} cannot block itself", quote(name))));
                }
                let (slot, free) =
                    (spec.actions[action].slot, spec.contexts.len() + self.blockers.len());
                let bit = self.buttons[slot as usize].blocks.get_or_insert_with(|| {
                    self.blockers.push(slot);
                    free as u8
                });
                if usize::from(*bit) > ActionMap::MAX_CONTEXTS {
                    return Err(refuse(
                        "a map has at most 126 contexts and blocking actions in all".into(),
                    ));
                }
                self.blocker_bits |= 1 << *bit;
                self.links[span(&entry.links)].iter_mut().for_each(|link| link.hiders |= 1 << *bit);
            }
        }
        Ok(())
    }

    /// Works out which contexts can hide each link, so that asking later is one `and`.
    pub(super) fn find_hiders(&mut self, spec: &Spec) {
        let mut claimed_in: Vec<ContextSet> = vec![0; self.routes.len()];
        for link in self.links.iter().filter(|link| link.role.claims()) {
            claimed_in[self.route_index(link.control).unwrap_or_default()] |= 1 << link.context;
        }
        let mut exclusive: ContextSet = 0;
        let mut held_on_by: Vec<ContextSet> = vec![0; spec.actions.len()];
        for (at, context) in spec.contexts.iter().enumerate() {
            self.priorities.push(context.priority);
            exclusive |= ContextSet::from(context.exclusive) << at;
            if let Some(holder) = context.holder {
                held_on_by[holder] |= 1 << at;
                self.buttons[spec.actions[holder].slot()].holds_context = true;
                self.holders.push((at, spec.actions[holder].slot));
            }
        }
        for index in 0..self.links.len() {
            let link = &self.links[index];
            let binding = &spec.bindings[link.binding as usize];
            let rivals = match link.role {
                Role::Needed { .. } => 0,
                _ => claimed_in[self.route_index(link.control).unwrap_or_default()],
            };
            let always = binding.options.always == Some(true);
            let spared_by = if always { ContextSet::MAX } else { held_on_by[binding.action] };
            self.bindings[link.binding as usize].spared_by = spared_by;
            self.links[index].hiders |= SWITCHED_OFF | (rivals | exclusive) & !spared_by;
        }
        for at in 0..self.routes.len() {
            let is_plain =
                |link: &Link| link.held.is_empty() && !self.bindings[link.binding as usize].is_any;
            let plain = self.links_in(&self.routes[at].links).find(|(_, link)| is_plain(link));
            self.routes[at].plain =
                plain.map(|(_, link)| (link.context, link.hiders & !self.blocker_bits));
        }
        self.binds_motion = self.links.iter().any(|link| link.control == Control::MOTION);
        for button in &mut self.buttons {
            button.followed = button.in_sequence
                || button.holds_context
                || button.blocks.is_some()
                || !button.finishes.is_empty();
        }
    }
}

/// Appends the links of `list` in the order of their keys, less those whose key is `limit` or more.
fn sorted(
    to: &mut Vec<u32>,
    links: &[Link],
    list: &[u32],
    limit: usize,
    key: &dyn Fn(&Link) -> usize,
) -> Range<u32> {
    let first = to.len() as u32;
    for wanted in 0..limit {
        let found = list.iter().filter(|&&index| key(&links[index as usize]) == wanted);
        found.for_each(|&index| to.push(index));
    }
    first..to.len() as u32
}
