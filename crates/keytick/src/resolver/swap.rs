//! Swaps one map for another. A binding that is the same in both keeps its hold, its timers and its
//! buffer; the holds of the others are cancelled.

use alloc::{vec, vec::Vec};

use super::State;
use super::timers::Timer;
use crate::map::Binding;
use crate::map::tables::{Tables, span};
use crate::snapshot::level;
use crate::{ActionMap, Control, Device};

/// For each binding of `old`, the place of the same binding in `new`.
fn match_bindings(old: &ActionMap, new: &ActionMap) -> Vec<Option<usize>> {
    let mut is_matched = vec![false; new.bindings().len()];
    let find = |binding: &Binding| {
        let action = new.tagged(old.actions()[binding.action].tag)?;
        let found = action.bindings.iter().copied().find(|&at| {
            let other = &new.bindings()[at];
            !is_matched[at]
                && other.form == binding.form
                && other.options == binding.options
                && new.contexts()[other.context].name == old.contexts()[binding.context].name
        })?;
        is_matched[found] = true;
        Some(found)
    };
    let mut twins: Vec<Option<usize>> = old.bindings().iter().map(find).collect();
    // The steps of a sequence may be controls in one map and actions in the other.
    for (at, twin) in twins.iter_mut().enumerate() {
        let triggers = |map: &'_ ActionMap, at: usize| -> Vec<Control> {
            let tables = map.tables();
            tables.links[span(&tables.bindings[at].links)].iter().map(|link| link.trigger).collect()
        };
        twin.take_if(|&mut twin| triggers(old, at) != triggers(new, twin));
    }
    twins
}

impl State {
    #[inline(never)]
    pub(super) fn swap(&mut self, old_map: &ActionMap, new_map: &ActionMap) {
        let (old_tables, tables) = (old_map.tables(), new_map.tables());
        let twins = match_bindings(old_map, new_map);
        for (index, link) in old_tables.links.iter().enumerate() {
            if twins[link.binding as usize].is_none() {
                self.hide(old_tables, index, link);
            }
        }
        // An axis that is gone comes to rest; the others are worked out again below.
        for slot in 0..old_tables.axes.len() as u32 {
            self.out.set_reading(slot, [0.0; 4], self.now);
        }
        let mut out = self.out.clone();
        let button_slots = out.adopt(new_map);
        let old = core::mem::replace(self, State::new(new_map, out));
        self.keep_devices(&old, old_tables, tables);
        self.keep_contexts(&old, old_map, new_map);

        let mut was_live = vec![false; tables.links.len()];
        let mut new_triggers = vec![None; old_tables.triggers.len()];
        for (from, to) in twins.iter().enumerate().filter_map(|(from, &to)| Some((from, to?))) {
            let (from, to) = (&old_tables.bindings[from], &tables.bindings[to]);
            for (from, to) in span(&from.links).zip(span(&to.links)) {
                self.engaged[to] = old.engaged[from];
                was_live[to] = old.contexts.shows(&old_tables.links[from]);
            }
            if let (Some(old_trigger), Some(trigger)) = (from.trigger, to.trigger) {
                let mut state = old.triggers[old_trigger as usize];
                state.link = to.links.start + state.link.saturating_sub(from.links.start);
                self.triggers[trigger as usize] = state;
                new_triggers[old_trigger as usize] = Some(trigger);
            }
        }
        let new_trigger = |old: u32| new_triggers[old as usize];
        for &Timer { due, trigger } in &old.timers.running {
            new_trigger(trigger).into_iter().for_each(|trigger| self.start_timer(trigger, due));
        }
        for (inputs, &slot) in old.buttons.iter().zip(&button_slots) {
            if let Some(kept) = self.buttons.get_mut(slot as usize) {
                kept.on = inputs.on;
                kept.latched_by = inputs.latched_by.and_then(new_trigger);
                kept.buffered_by = inputs.buffered_by.and_then(new_trigger);
            }
        }
        self.keep_contests(&old, old_map, new_map);
        (0..tables.axes.len() as u32).for_each(|slot| self.axes.touch(slot));
        self.reconcile(tables, &|index, _| was_live[index], true);
    }

    /// Keeps what the map has no say in: the time, and what is held.
    fn keep_devices(&mut self, old: &State, old_tables: &Tables, tables: &Tables) {
        (self.now, self.wheel) = (old.now, old.wheel);
        (self.timers.lost, self.timers.frozen) = (old.timers.lost, old.timers.frozen);
        self.sequencer.facing = old.sequencer.facing;
        (self.capture, self.contexts.muted) = (old.capture, old.contexts.muted);
        self.typed.extend(&old.typed);
        self.unbound = old.unbound.clone();
        self.holds[..Control::DENSE].copy_from_slice(&old.holds[..Control::DENSE]);
        for (from, route) in old_tables.routes.iter().enumerate().skip(Control::DENSE) {
            if let Some(to) = tables.route_index(route.control) {
                self.holds[to] = old.holds[from];
                self.custom_levels[to - Control::DENSE] = old.custom_levels[from - Control::DENSE];
            } else {
                let levels = &old.custom_levels[from - Control::DENSE];
                for device in Device::each(!0).filter(|device| levels[device.index()] != 0) {
                    self.unbound.note(route.control, device, level(levels[device.index()]));
                }
            }
        }
    }

    /// Contexts keep their order by name. A new one that starts active goes on top.
    fn keep_contexts(&mut self, old: &State, old_map: &ActionMap, new_map: &ActionMap) {
        let find = |map: &ActionMap, name: &str| map.contexts().iter().position(|c| c.name == name);
        let stack = &mut self.contexts;
        stack
            .order
            .retain(|&at| find(old_map, &new_map.contexts()[usize::from(at)].name).is_none());
        let twin = |from: usize| {
            let (to, was_held) =
                (find(new_map, &old_map.contexts()[from].name)?, old.contexts.held >> from & 1);
            // Nothing would ever switch off a context that has lost its holder.
            (was_held == 0 || new_map.contexts()[to].holder.is_some()).then_some((to, was_held))
        };
        for (to, _) in old.contexts.order.iter().rev().filter_map(|&from| twin(from.into())) {
            stack.order.insert(0, to as u8);
        }
        (0..old_map.contexts().len())
            .filter_map(twin)
            .for_each(|(to, held)| stack.held |= held << to);
        stack.restack();
        stack.holders_changed = true;
    }

    /// Keeps who came first among opposite keys, for an axis whose terms still line up.
    fn keep_contests(&mut self, old: &State, old_map: &ActionMap, new_map: &ActionMap) {
        let terms = |map: &ActionMap, tag| {
            let action = map.tagged(tag).filter(|a| a.kind() != crate::ActionKind::Button)?;
            Some(span(&map.tables().axes[action.slot()].terms))
        };
        for action in new_map.actions() {
            if let (Some(from), Some(to)) = (terms(old_map, action.tag), terms(new_map, action.tag))
            {
                from.zip(to).for_each(|(from, to)| self.axes.terms[to] = old.axes.terms[from]);
            }
        }
    }
}
