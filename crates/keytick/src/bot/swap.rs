//! Fitting a bot to its map, at first and after a swap.

use alloc::{boxed::Box, vec, vec::Vec};

use super::writer::{ActionWriter, Rules};
use super::{AxisInput, Bot, ButtonInput, Change};
use crate::lists::{defaults, retain};
use crate::map::Action;
use crate::map::tables::{NO_CONTROL, Role};
use crate::resolver::buttons::{Buttons, Scope};
use crate::resolver::swap::Swap;
use crate::{ActionKind, ActionMap, EdgeKind};

/// What a bot needs for contexts and combos, if the map has any.
pub(super) fn rules_for(map: &ActionMap) -> Option<Box<Rules>> {
    let tables = map.tables();
    let has_combos = tables.links.iter().any(|link| link.control == NO_CONTROL);
    (has_combos || map.contexts().len() > 1 || !tables.blockers.is_empty()).then(|| Rules::new(map))
}

fn is_button(action: &Action) -> bool {
    action.kind() == ActionKind::Button
}

/// The contexts of a new map may hide or show a combo that is itself the same.
fn fit_combos_to_contexts(buttons: &mut Buttons, scope: &mut Scope) {
    for (index, link) in (0..).zip(&scope.tables.links).filter(|it| it.1.control == NO_CONTROL) {
        if !scope.contexts.shows(link) {
            buttons.hide_combo(scope, index);
        } else if matches!(link.role, Role::Over { .. }) {
            buttons.reveal_combo(scope, index, true);
        }
    }
}

impl Bot {
    /// Swaps in another map, as for a hot reload. Handles stay valid, and actions and contexts keep
    /// their state by name. A combo that is the same in both maps goes on undisturbed.
    pub fn set_map(&mut self, map: ActionMap) {
        if map.is_same(&self.writer.map) {
            return;
        }
        let mut old = self.clone();
        let button_slots = self.writer.out.adopt(&map);
        (self.writer.rules, self.writer.map) = (rules_for(&map), map.clone());
        self.keep_rules(&mut old.writer, &button_slots);
        self.fit_to_map();

        // For the buttons and for the axes: the new slot of each old one.
        let mut slots = [vec![None; old.buttons.len()], vec![None; old.axes.len()]];
        for was in old.writer.map.actions() {
            let Some(new) = map.tagged(was.tag).filter(|new| new.kind() == was.kind()) else {
                continue;
            };
            slots[usize::from(!is_button(was))][was.slot()] = Some(new.slot);
            if is_button(was) {
                let (kept, buffer) = (old.buttons[was.slot()], self.buttons[new.slot()].buffer);
                self.buttons[new.slot()] = ButtonInput { buffer, ..kept };
                if let (Some(rules), None) = (&mut self.writer.rules, &old.writer.rules) {
                    rules.buttons.actions[new.slot()].on = (kept.applied && !kept.hidden).into();
                }
            } else {
                let is_followed = self.axes[new.slot()].is_followed;
                self.axes[new.slot()] = AxisInput { is_followed, ..old.axes[was.slot()] };
            }
        }
        retain(&mut self.queue, |change| {
            let (slot, slots) = match change {
                Change::Button { slot, .. } => (slot, &slots[0]),
                Change::Axis { slot, .. } => (slot, &slots[1]),
                Change::Forget => return true,
            };
            slots[*slot as usize].map(|new| *slot = new).is_some()
        });
        self.has_swapped = true;
    }

    /// Carries combos and contexts over from `old`, a copy of the writer from before the swap. What
    /// ends is ended on that copy, so that its edges wait for the next tick.
    fn keep_rules(&mut self, old: &mut ActionWriter, button_slots: &[u32]) {
        let Some(rules) = &mut self.writer.rules else { return };
        rules.buttons.has_follow_up = true;
        let old_map = old.map.clone();
        let swap = Swap::new(&old_map, &self.writer.map);
        old.with_buttons(&mut |buttons, scope| {
            for (index, link) in (0..).zip(&old_map.tables().links) {
                if link.control == NO_CONTROL && !swap.keeps(link) {
                    buttons.hide_combo(scope, index);
                }
            }
            for action in old_map.actions().iter().filter(|it| is_button(it)) {
                if !swap.keeps_toggle(action) {
                    buttons.set_toggle(scope, action.slot, false);
                }
            }
        });
        let Some(old) = &mut old.rules else { return };
        swap.keep_buttons(&mut rules.buttons, &mut old.buttons, button_slots);
        swap.link_pairs().for_each(|(from, to)| rules.engaged[to] = old.engaged[from]);
        rules.contexts.blocked = rules.buttons.blockers_down(self.writer.map.tables());
        swap.keep_contexts(&mut rules.contexts, &old.contexts);
    }

    /// Ends what the last map held and this one does not: the combos that changed or are now hidden,
    /// and the actions that are gone.
    #[cold]
    pub(super) fn finish_swap(&mut self) {
        for slot in 0..self.writer.out.buttons.len() {
            let is_held = self.buttons.get(slot).is_some_and(|it| match &self.writer.rules {
                Some(rules) => rules.buttons.is_down(slot as u32),
                None => it.applied && !it.hidden,
            });
            if self.writer.out.buttons[slot].down() != is_held {
                let kind = if is_held { EdgeKind::Resume } else { EdgeKind::Cancel };
                self.writer.add_edge(slot as u32, kind);
            }
        }
        self.writer.with_buttons(&mut fit_combos_to_contexts);
        for slot in 0..self.writer.out.axes.len() as u32 {
            match self.axes.get(slot as usize) {
                Some(_) => self.show_axis(slot, true),
                None => self.writer.set_axis(slot, [0.0; 2]),
            }
        }
        self.writer.update_contexts();
        self.update_hidden();
    }

    /// Puts every action at rest, with what the map says of it.
    pub(super) fn fit_to_map(&mut self) {
        let (map, tables) = (&self.writer.map, self.writer.map.tables());
        let mut buttons: Vec<ButtonInput> = defaults(tables.buttons.len());
        let mut axes: Vec<AxisInput> = defaults(tables.axes.len());
        for action in map.actions() {
            let hidden = self.hides(action);
            if is_button(action) {
                let buffer = map.buffer_of(action);
                buttons[action.slot()] = ButtonInput { buffer, hidden, ..Default::default() };
            } else {
                let is_followed = tables.axes[action.slot()].is_followed();
                axes[action.slot()] = AxisInput { is_followed, hidden, ..Default::default() };
            }
        }
        (self.buttons, self.axes) = (buttons.into(), axes.into());
    }
}
