//! Swaps one map for another. A binding that is the same in both keeps its hold, its conditions and
//! its steps so far, and an axis whose bindings all are keeps its ramps. The rest is cancelled.

use alloc::{vec, vec::Vec};

use super::State;
use super::axes::Axes;
use super::buttons::Buttons;
use super::stack::ContextStack;
use crate::conditions::wait::Wait;
use crate::lists::CollectVec;
use crate::map::tables::{Link, Role, Tables, span};
use crate::map::{Action, Binding};
use crate::{ActionKind, ActionMap};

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
    let mut twins = old.bindings().iter().map(find).collect_vec();
    // A sequence's steps may be controls in one map and actions in the other, and a binding may have
    // gained a rival to wait for.
    let stages = |tables: &Tables, at: usize| {
        tables.bindings[at].chain.map(|chain| tables.chains[chain as usize].stages.len())
    };
    let (old, new) = (old.tables(), new.tables());
    for (at, twin) in twins.iter_mut().enumerate() {
        twin.take_if(|&mut twin| {
            let (from, to) = (old.links_of_binding(at as u32), new.links_of_binding(twin as u32));
            stages(old, at) != stages(new, twin)
                || from.len() != to.len()
                || from.iter().zip(to).any(|(from, to)| from.control != to.control)
        });
    }
    twins
}

/// The two maps of a swap.
pub(crate) struct Swap<'a> {
    old: &'a ActionMap,
    new: &'a ActionMap,
    twins: Vec<Option<usize>>,
}

impl State {
    #[inline(never)]
    pub(super) fn swap(&mut self, old_map: &ActionMap, new_map: &ActionMap) {
        let (old_tables, tables) = (old_map.tables(), new_map.tables());
        let swap = Swap::new(old_map, new_map);
        self.stop_driving_what_is_gone(old_map, new_map);
        self.end_what_is_gone(&swap);

        let mut out = self.out.clone();
        let button_slots = out.adopt(new_map);
        let mut old = core::mem::replace(self, State::new(new_map, out));
        // The map has no say in the time, or in what is held.
        (self.now, self.wake, self.wheel) = (old.now, old.now, old.wheel);
        (self.timer_clock, self.game_clock) = (old.timer_clock, old.game_clock);
        (self.capture, self.is_version_1) = (old.capture, old.is_version_1);
        self.gestures = core::mem::take(&mut old.gestures);
        self.holds.before_custom = old.holds.before_custom;
        self.holds.keep(tables, &old.holds, old_tables);
        swap.keep_buttons(&mut self.buttons, &mut old.buttons, &button_slots);
        swap.keep_axes(&mut self.axes, &mut old.axes);
        self.contexts.blocked = self.blockers_down(tables);
        swap.keep_contexts(&mut self.contexts, &old.contexts);
        self.keep_driving(&old, new_map);

        let mut was_live = vec![false; tables.links.len()];
        for (from, to) in swap.link_pairs() {
            self.holds.engaged[to] = old.holds.engaged[from];
            was_live[to] = old.contexts.shows(&old_tables.links[from]);
        }
        self.reconcile(tables, &|index, _| was_live[index], true);
        self.update_axes(tables);
        // An axis that is the same may have lost its stick to a new chord, or gained a motion.
        (0..tables.axes.len() as u32).for_each(|slot| self.update_axis(tables, slot, true));
        self.buttons.has_follow_up = true;
    }

    fn end_what_is_gone(&mut self, swap: &Swap) {
        let tables = swap.old.tables();
        for (index, link) in tables.links.iter().enumerate() {
            if !swap.keeps(link) {
                self.hide(tables, index, link);
            }
        }
        for action in swap.old.actions() {
            let slot = action.slot;
            if action.kind() != ActionKind::Button {
                if swap.heir(action).is_none() {
                    self.out.set_reading(slot, [0.0; 4], self.now);
                }
            } else if !swap.keeps_toggle(action) {
                self.with_buttons(tables, |buttons, scope| buttons.set_toggle(scope, slot, false));
            }
        }
    }
}

impl<'a> Swap<'a> {
    pub fn new(old: &'a ActionMap, new: &'a ActionMap) -> Swap<'a> {
        Swap { old, new, twins: match_bindings(old, new) }
    }

    /// Whether the new map has the binding of one of the old map's links.
    pub fn keeps(&self, link: &Link) -> bool {
        self.twins[link.binding as usize].is_some()
    }

    /// Whether a button action of the old map can be toggled in the new one.
    pub fn keeps_toggle(&self, action: &Action) -> bool {
        self.heir(action).is_some_and(|heir| self.new.tables().has_toggle(heir.slot))
    }

    /// The old and the new place of each link that both maps have.
    pub fn link_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let links = |map: &ActionMap, binding: usize| span(&map.tables().bindings[binding].links);
        self.pairs().flat_map(move |(from, to)| links(self.old, from).zip(links(self.new, to)))
    }

    /// The action of the new map that has the same name, and is also a button or also an axis.
    fn heir(&self, action: &Action) -> Option<&Action> {
        let is_button = |action: &Action| action.kind() == ActionKind::Button;
        self.new.tagged(action.tag).filter(|heir| is_button(heir) == is_button(action))
    }

    /// The old and the new place of each binding that both maps have.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.twins.iter().enumerate().filter_map(|(from, &to)| Some((from, to?)))
    }

    fn axis_pairs(&self) -> impl Iterator<Item = (&Action, &Action)> {
        let axes = self.old.actions().iter().filter(|action| action.kind() != ActionKind::Button);
        axes.filter_map(|action| Some((action, self.heir(action)?)))
    }

    /// `slots` has the new slot of each button action.
    pub fn keep_buttons(&self, buttons: &mut Buttons, old: &mut Buttons, slots: &[u32]) {
        let (old_tables, tables) = (self.old.tables(), self.new.tables());
        let mut new_chains = vec![None; old_tables.chains.len()];
        for (from, to) in self.pairs() {
            let (from, to) = (&old_tables.bindings[from], &tables.bindings[to]);
            let (Some(old_chain), Some(chain)) = (from.chain, to.chain) else { continue };
            new_chains[old_chain as usize] = Some(chain);
            let mut state = old.bindings[old_chain as usize];
            state.link = to.links.start + state.link.saturating_sub(from.links.start);
            buttons.bindings[chain as usize] = state;

            let old_stages = span(&old_tables.chains[old_chain as usize].stages);
            for (from, to) in old_stages.zip(span(&tables.chains[chain as usize].stages)) {
                let stage = &mut buttons.chains.stages[to];
                let windows = stage.get::<Wait>().map(|wait| wait.windows);
                core::mem::swap(stage, &mut old.chains.stages[from]);
                if let Some((wait, windows)) = stage.get::<Wait>().zip(windows) {
                    wait.windows = windows;
                }
                if let Some(due) = old.chains.pending.timers.due(from as u32) {
                    buttons.chains.pending.timers.start(to as u32, due);
                }
            }
            let role = |tables: &Tables, link: u32| tables.links[link as usize].role;
            if let (Role::Finish { pattern: from, .. }, Role::Finish { pattern: to, .. }) =
                (role(old_tables, from.links.start), role(tables, to.links.start))
            {
                buttons.sequencer.unspent[to as usize] = old.sequencer.unspent[from as usize];
            }
        }
        for (&action, &slot) in old.actions.iter().zip(slots) {
            if let Some(kept) = buttons.actions.get_mut(slot as usize) {
                *kept = action;
                for chain in [&mut kept.buffered_by, &mut kept.toggle.chain] {
                    *chain = chain.and_then(|old| new_chains[old as usize]);
                }
            }
        }

        buttons.is_unseen = old.is_unseen;
        let (sequencer, old) = (&mut buttons.sequencer, &old.sequencer);
        (sequencer.downs, sequencer.presses) = (old.downs.clone(), old.presses.clone());
        sequencer.presses.renumber(&|slot| slots.get(slot as usize).copied().unwrap_or(u32::MAX));
        sequencer.facing = old.facing;
        for (from, to) in self.axis_pairs() {
            if let Some((from, to)) =
                old_tables.axes[from.slot()].trail.zip(tables.axes[to.slot()].trail)
            {
                sequencer.trails[to as usize] = old.trails[from as usize].clone();
            }
        }
    }

    /// Touches the axes that are new or changed. One that changed still knows which of two opposite
    /// keys came first.
    fn keep_axes(&self, axes: &mut Axes, old: &mut Axes) {
        axes.is_unseen = old.is_unseen;
        let mut is_same = vec![false; axes.states.len()];
        for (old_action, action) in self.axis_pairs() {
            let twins = old_action.bindings.iter().map(|&at| self.twins[at]);
            let same = twins.eq(action.bindings.iter().copied().map(Some));
            let (from, to) = (
                &self.old.tables().axes[old_action.slot()],
                &self.new.tables().axes[action.slot()],
            );
            for (from, to) in span(&from.terms).zip(span(&to.terms)) {
                let (old, term) = (&mut old.terms[from], &mut axes.terms[to]);
                (term.contest, term.gains) = (old.contest, old.gains);
                if same {
                    term.pipeline = core::mem::take(&mut old.pipeline);
                }
            }
            for (&from, &to) in
                from.processed_deltas.iter().zip(&to.processed_deltas).filter(|_| same)
            {
                axes.deltas[to as usize] = core::mem::take(&mut old.deltas[from as usize]);
            }
            axes.states[action.slot()].follows_pointer =
                old.states[old_action.slot()].follows_pointer;
            axes.states[action.slot()].aim = old.states[old_action.slot()].aim;
            axes.add_wake(action.slot, old.states[old_action.slot()].wake.filter(|_| same));
            is_same[action.slot()] = same;
        }
        (0..is_same.len()).filter(|&slot| !is_same[slot]).for_each(|slot| axes.touch(slot as u32));
    }

    /// Contexts keep their order by name. A new one that starts active goes on top.
    pub fn keep_contexts(&self, stack: &mut ContextStack, old: &ContextStack) {
        let find =
            |map: &ActionMap, name: &str| map.contexts().iter().position(|it| it.name == name);
        let twin = |from: usize| {
            let (to, was_held) =
                (find(self.new, &self.old.contexts()[from].name)?, old.held >> from & 1);
            // Nothing would ever switch off a context that has lost its holder.
            (was_held == 0 || self.new.contexts()[to].holder.is_some()).then_some((to, was_held))
        };
        let is_new =
            |&at: &u8| find(self.old, &self.new.contexts()[usize::from(at)].name).is_none();
        let mut order =
            old.order.iter().filter_map(|&from| Some(twin(from.into())?.0 as u8)).collect_vec();
        stack.order.iter().copied().filter(is_new).for_each(|context| order.push(context));
        stack.order.clear();
        order.iter().for_each(|&context| _ = stack.switch(self.new.tables(), context, true));
        (0..self.old.contexts().len())
            .filter_map(twin)
            .for_each(|(to, held)| stack.held |= held << to);
        stack.muted = old.muted;
        stack.update();
    }
}
