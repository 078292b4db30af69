//! What a switch of context does to the holds under it.

use super::{End, Resolver, Start, State};
use crate::map::tables::{ContextSet, Link, Role, Tables, span};
use crate::vocabulary::DeviceSet;
use crate::{Button, Device};

/// More rounds than a chain of all contexts and blocking actions can need.
const MAX_ROUNDS: u32 = 256;

impl Resolver {
    pub fn is_active(&self, context: usize) -> bool {
        self.stack().contains(&(context as u8))
    }

    /// The contexts that are on, from the bottom up.
    pub fn stack(&self) -> &[u8] {
        &self.state.contexts.order
    }

    /// Puts an action down again, with no press, if a control of a live binding is still held.
    pub fn resume_action(&mut self, action: Button) {
        let (tables, state) = (self.map.tables(), &mut self.state);
        for &binding in self.map.action_of(action).map_or(&[][..], |it| &it.bindings) {
            for index in span(&tables.bindings[binding].links) {
                let link = Link { resumes: true, ..tables.links[index].clone() };
                if state.contexts.shows(&link) && !state.buttons.is_down(action.slot) {
                    state.reveal(tables, index, &link, true);
                }
            }
        }
        state.finish_change(tables);
    }
}

impl State {
    pub(super) fn switch_context(
        &mut self,
        tables: &Tables,
        context: usize,
        on: bool,
        resume: bool,
    ) {
        if self.contexts.switch(tables, context as u8, on) {
            self.restack(tables, resume);
        }
    }

    /// Works out anew which links are live, and what that does to the holds.
    pub(super) fn restack(&mut self, tables: &Tables, resume: bool) {
        self.contexts.restack();
        let was_above = core::mem::take(&mut self.contexts.was_above);
        let was_live = |_, link: &Link| was_above[usize::from(link.context)] & link.hiders == 0;
        self.reconcile(tables, &was_live, resume);
        self.contexts.was_above = was_above;
    }

    /// Brings the holds in line with links that became live or hidden. New links come first, so that
    /// an action which resumes in its new context is never up in between.
    pub(super) fn reconcile(
        &mut self,
        tables: &Tables,
        was_live: &dyn Fn(usize, &Link) -> bool,
        resume_buttons: bool,
    ) {
        self.axes.forced = true;
        for (index, link) in tables.links.iter().enumerate() {
            if self.contexts.shows(link) && !was_live(index, link) {
                self.reveal(tables, index, link, resume_buttons);
            }
        }
        self.return_keys(tables, resume_buttons);
        for (index, link) in tables.links.iter().enumerate() {
            if !self.contexts.shows(link) && was_live(index, link) {
                self.hide(tables, index, link);
            }
        }
        self.with_buttons(tables, |buttons, scope| buttons.update_toggles(scope, resume_buttons));
        let is_live = |link: u32| self.contexts.shows(&tables.links[link as usize]);
        self.axes.touch_running(tables, &|term| !term.parts.iter().any(|part| is_live(part.link)));
    }

    pub(super) fn reveal(
        &mut self,
        tables: &Tables,
        index: usize,
        link: &Link,
        resume_buttons: bool,
    ) {
        self.axes.touch_levels(tables, link.control);
        let resumes = match link.role {
            Role::Finish { .. } | Role::Over { .. } => {
                return self.with_buttons(tables, |buttons, scope| {
                    buttons.reveal_combo(scope, index as u32, resume_buttons)
                });
            }
            Role::Button { .. } | Role::Chain { .. } => link.resumes && resume_buttons,
            role => matches!(role, Role::Part { .. }),
        };
        if !resumes {
            return;
        }
        let (hold, view) = (self.holds.of(tables, link.control), self.view(tables));
        let devices = match hold.down {
            // A press that a chord took stays with chords until its control comes up.
            _ if link.held.is_empty() => hold.down & !hold.taken,
            0 => 0,
            _ => hold.down & view.open_for(link),
        };
        for device in Device::each(devices) {
            self.engage(tables, index, link, device, Start::Resume);
        }
    }

    pub(super) fn hide(&mut self, tables: &Tables, index: usize, link: &Link) {
        self.axes.touch_levels(tables, link.control);
        self.disengage(tables, index, link, DeviceSet::MAX, End::Cancel);
        if let Role::Delta { entry } = link.role
            && self.axes.deltas[entry as usize].wake.is_some()
        {
            self.axes.touch(tables.deltas[entry as usize].slot);
        }
        let chain = tables.bindings[link.binding as usize].chain;
        if let Some(chain) =
            chain.filter(|&at| self.buttons.bindings[at as usize].link as usize == index)
        {
            self.with_buttons(tables, |buttons, scope| buttons.interrupt(scope, chain));
        }
    }

    /// The bits of the blocking actions that are down.
    pub(super) fn blockers_down(&self, tables: &Tables) -> ContextSet {
        self.buttons.blockers_down(tables)
    }

    /// Applies claims, blocks, and the contexts that actions hold on. Those can release or resume
    /// another such action; later rounds resume no buttons, so that the chain must end.
    #[cold]
    pub(super) fn follow_up(&mut self, tables: &Tables) {
        let mut round = 0;
        while core::mem::take(&mut self.buttons.has_follow_up) {
            self.with_buttons(tables, |buttons, scope| buttons.apply_claims(scope));
            let blocked = self.blockers_down(tables);
            if core::mem::replace(&mut self.contexts.blocked, blocked) != blocked
                || self.contexts.newly_blocked != 0
            {
                self.restack(tables, round < 4);
            }
            for &(context, slot) in &tables.holders {
                if self.contexts.follow_holder(tables, context, self.buttons.is_down(slot)) {
                    self.restack(tables, round < 4);
                }
            }
            // An axis that comes back can resume a button too, so it also has its last round.
            self.update_axes(tables);
            round += 1;
            self.buttons.has_follow_up &= round < MAX_ROUNDS;
        }
    }
}
