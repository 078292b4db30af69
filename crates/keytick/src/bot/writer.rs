//! Fills a snapshot from changes of actions, with no controls. A [`Bot`](super::Bot) and an
//! [`Unpacker`](crate::rollback::Unpacker) each have one. Combos and contexts run on the resolver's
//! own parts, so they behave as a player's do.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::map::tables::{Link, NO_CONTROL};
use crate::resolver::buttons::{Buttons, Scope};
use crate::resolver::stack::ContextStack;
use crate::vocabulary::DeviceSet;
use crate::vocabulary::vector::Vec2;
use crate::{ActionMap, Device, EdgeKind, Facing, Snapshot, Time};

#[derive(Clone, Debug)]
pub(crate) struct ActionWriter {
    pub map: ActionMap,
    pub out: Snapshot,
    /// Only where actions depend on one another or on contexts, so that other writers stay small.
    pub rules: Option<Box<Rules>>,
    /// The tick's length, and how far into it the next change happens, in microseconds.
    length: u64,
    pub offset: u64,
    pub frozen: bool,
    pub facing: Facing,
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub contexts: ContextStack,
    pub buttons: Buttons,
    /// By link: the devices that hold it on.
    pub engaged: Vec<DeviceSet>,
}

impl Rules {
    pub fn new(map: &ActionMap) -> Box<Rules> {
        let tables = map.tables();
        let (contexts, mut buttons) = (ContextStack::new(map), Buttons::new(tables));
        // No control ever goes down here.
        buttons.sequencer.downs = Default::default();
        Box::new(Rules { contexts, buttons, engaged: vec![0; tables.links.len()] })
    }
}

impl ActionWriter {
    /// Every action is at rest.
    pub fn new(map: ActionMap, rules: Option<Box<Rules>>) -> ActionWriter {
        let (out, facing) = (Snapshot::of_actions_alone(&map), Facing::default());
        ActionWriter { map, out, rules, length: 0, offset: 0, frozen: false, facing }
    }

    /// Starts a tick of `length` microseconds.
    #[inline]
    pub fn begin(&mut self, length: u64) {
        self.out.begin_actions();
        (self.length, self.offset) = (length, 0);
    }

    #[inline]
    pub fn finish(&mut self) {
        self.offset = self.length;
        self.out.publish_levels(self.out.start.after(self.length), self.clock());
    }

    /// While a tick is written, the snapshot's own clock still stands at its start.
    #[inline]
    fn clock(&self) -> u64 {
        self.out.clock.saturating_add(if self.frozen { 0 } else { self.offset })
    }

    #[inline]
    fn now(&self) -> Time {
        self.out.start.after(self.offset.min(self.length.saturating_sub(1)))
    }

    /// Lends the buttons what they need, if there are rules.
    pub fn with_buttons(&mut self, work: &mut dyn FnMut(&mut Buttons, &mut Scope)) {
        let (now, clock, tables) = (self.now(), self.clock(), self.map.tables());
        if let Some(Rules { contexts, buttons, engaged }) = self.rules.as_deref_mut() {
            buttons.sequencer.facing = self.facing;
            work(buttons, &mut Scope { tables, out: &mut self.out, contexts, engaged, now, clock });
        }
    }

    /// Holds a button action down, or stops doing so. A press stays buffered for `buffer`
    /// microseconds.
    #[inline]
    pub fn set_button(&mut self, slot: u32, kind: EdgeKind, buffer: Option<u32>) {
        let (mut changed, clock) = (true, self.clock());
        if self.rules.is_some() && kind != EdgeKind::Repeat {
            self.with_buttons(&mut |it, scope| {
                changed = it.drive(scope, slot, kind, Device::CUSTOM)
            });
        } else {
            self.add_edge(slot, kind);
        }
        if changed {
            self.out.follow_buffer(slot, kind, clock, buffer);
        }
    }

    /// Adds an edge that nothing follows.
    #[inline]
    pub fn add_edge(&mut self, slot: u32, kind: EdgeKind) {
        self.out.add_timed_edge(slot, kind, self.now(), self.clock(), Device::CUSTOM);
    }

    #[inline]
    pub fn set_axis(&mut self, slot: u32, value: Vec2) {
        self.out.set_level(slot, value);
    }

    /// Drops buffered presses and the steps of combos under way.
    pub fn forget(&mut self) {
        (0..self.out.buttons.len() as u32).for_each(|slot| self.out.set_buffer(slot, None));
        self.rules.iter_mut().for_each(|rules| rules.buttons.sequencer.forget());
    }

    /// Fires the next timer of a combo's condition, and tells whether one was due in this tick.
    #[inline]
    pub fn fire_timer(&mut self) -> bool {
        let until = self.out.clock.saturating_add(self.length);
        let next = self.rules.as_ref().and_then(|it| it.buttons.chains.pending.timers.next());
        let Some((due, stage)) = next.filter(|&(due, _)| due < until && !self.frozen) else {
            return false;
        };
        self.offset = due.saturating_sub(self.out.clock);
        self.with_buttons(&mut |buttons, scope| buttons.on_timer(scope, stage, until));
        true
    }

    /// Switches a context. [`update_contexts`](ActionWriter::update_contexts) must follow.
    pub fn switch_context(&mut self, context: usize, on: bool) {
        if let Some(Rules { contexts, buttons, .. }) = self.rules.as_deref_mut() {
            buttons.has_follow_up |= contexts.switch(self.map.tables(), context as u8, on);
        }
    }

    /// The names of the contexts that are on, from the lowest up, less the bottom one.
    pub fn active_contexts(&self) -> impl Iterator<Item = &str> {
        let order = self.rules.as_ref().map_or(&[][..], |rules| &rules.contexts.order[1..]);
        order.iter().map(|&at| self.map.contexts()[usize::from(at)].name.as_str())
    }

    pub fn shows(&self, link: &Link) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.contexts.shows(link))
    }

    /// Follows switches, and the actions that block bindings or hold contexts on. Returns whether
    /// there was any of that, which may have led to more.
    #[inline]
    pub fn update_contexts(&mut self) -> bool {
        let is_due =
            self.rules.as_mut().is_some_and(|it| core::mem::take(&mut it.buttons.has_follow_up));
        if is_due {
            self.with_buttons(&mut restack);
        }
        is_due
    }
}

#[cold]
fn restack(buttons: &mut Buttons, scope: &mut Scope) {
    let tables = scope.tables;
    buttons.apply_claims(scope);
    scope.contexts.blocked = buttons.blockers_down(tables);
    for &(context, slot) in &tables.holders {
        scope.contexts.follow_holder(tables, context, buttons.is_down(slot));
    }
    scope.contexts.restack();
    for (index, link) in (0..).zip(&tables.links).filter(|(_, link)| link.control == NO_CONTROL) {
        match (scope.contexts.showed(link), scope.contexts.shows(link)) {
            (false, true) => buttons.reveal_combo(scope, index, true),
            (true, false) => buttons.hide_combo(scope, index),
            _ => {}
        }
    }
    buttons.update_toggles(scope, true);
}
