//! The last steps of compiling, which look at all links at once.

use alloc::{vec, vec::Vec};

use super::Spec;
use super::tables::{ContextSet, NO_CONTROL, Role, Route, SWITCHED_OFF, Tables};
use crate::Control;

impl Tables {
    /// Groups the links by their controls.
    pub(super) fn route_links(&mut self) {
        let mut lists = vec![Vec::new(); Control::DENSE];
        for (index, link) in self.links.iter().enumerate() {
            let route = self.route_index(link.trigger).unwrap_or(lists.len());
            if route == lists.len() {
                self.sparse.insert(link.trigger.code(), route);
                lists.push(Vec::new());
            }
            if link.trigger != NO_CONTROL {
                lists[route].push(index as u32);
            }
        }
        for (at, list) in lists.iter().enumerate() {
            let bound = list.first().map(|&index| self.links[index as usize].trigger);
            let control = bound.or(Control::from_code(at as u32)).unwrap_or(NO_CONTROL);
            let contested = (list.iter().map(|&index| &self.links[index as usize]))
                .any(|link| !link.held.is_empty() || matches!(link.role, Role::Finish { .. }));
            let first = self.routed.len() as u32;
            self.routed.extend_from_slice(list);
            self.routes.push(Route {
                control,
                links: first..self.routed.len() as u32,
                contested,
                plain: None,
            });
        }
    }

    /// Works out which contexts can hide each link, so that asking later is one `and`.
    pub(super) fn find_hiders(&mut self, spec: &Spec) {
        let mut claimed_in: Vec<ContextSet> = vec![0; self.routes.len()];
        for link in self.links.iter().filter(|link| link.role.claims()) {
            claimed_in[self.route_index(link.trigger).unwrap_or_default()] |= 1 << link.context;
        }
        let mut exclusive: ContextSet = 0;
        let mut held_on_by: Vec<ContextSet> = vec![0; spec.actions.len()];
        for (at, context) in spec.contexts.iter().enumerate() {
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
                _ => claimed_in[self.route_index(link.trigger).unwrap_or_default()],
            };
            let always = binding.options.always == Some(true);
            let spared_by = if always { ContextSet::MAX } else { held_on_by[binding.action] };
            self.bindings[link.binding as usize].spared_by = spared_by;
            self.links[index].hiders = SWITCHED_OFF | (rivals | exclusive) & !spared_by;
        }
        for at in 0..self.routes.len() {
            let plain = self.links_in(&self.routes[at]).find(|(_, link)| link.held.is_empty());
            self.routes[at].plain = plain.map(|(_, link)| (link.context, link.hiders));
        }
        self.binds_motion = self.links.iter().any(|link| link.trigger == Control::MOTION);
        for button in &mut self.buttons {
            button.followed =
                button.in_sequence || button.holds_context || !button.finishes.is_empty();
        }
    }
}
