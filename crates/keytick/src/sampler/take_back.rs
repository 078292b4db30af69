//! Undoes in a resolver the presses that the game's UI has claimed after their tick.

use alloc::vec::Vec;

use super::ui::UiGate;
use crate::lists::CollectVec;
use crate::map::Binding;
use crate::resolver::{Command, Resolver};
use crate::snapshot::Claimed;
use crate::{ActionKind, ActionMap, Button, Control, Edge, EdgeKind, Event, Snapshot, Time, Ui};

pub(super) struct TakeBack {
    ui: Ui,
    /// When the tick's events began, if it had any presses.
    since: Option<Time>,
    /// The events that end the holds.
    cancels: Vec<Event>,
    /// The toggles that the presses flipped, each with whether it had been on.
    toggles: Vec<(Button, bool)>,
    /// The holds that were cancelled after a press, which may have blocked or hidden them.
    interrupted: Vec<Button>,
    /// How far the wheel turned, and the travel of each axis that it or the presses moved.
    wheel: [i64; 2],
    travel: Vec<(u32, [f64; 2])>,
}

impl TakeBack {
    /// For the presses on `ui` in the tick that `shown` has. Their holds are the UI's from `now` on.
    pub fn new(ui: Ui, shown: &Resolver, gate: &mut UiGate, now: Time) -> TakeBack {
        let (tick, mut toggles) = (shown.snapshot(), Vec::<(Button, bool)>::new());
        let cancels = gate.cancels_for(ui, tick, now);
        for edge in tick.edges().iter().filter(|edge| Ui::of(edge.device) == Some(ui)) {
            let is_flip = shown.map.tables().has_toggle(edge.action.slot)
                && match edge.kind {
                    EdgeKind::Release => is_toggled_off(&shown.map, edge.action, &cancels),
                    kind => kind == EdgeKind::Press,
                };
            if is_flip && toggles.iter().all(|known| known.0 != edge.action) {
                toggles.push((edge.action, edge.kind == EdgeKind::Release));
            }
        }
        let is_press = |edge: &Edge| edge.kind.is_press() && Ui::of(edge.device) == Some(ui);
        let has_presses = !cancels.is_empty() || tick.edges().iter().any(is_press);
        // After a stall, a step has presses from before its start.
        let since = tick.edges().first().map_or(tick.start, |first| first.time.min(tick.start));
        let later = tick.edges().iter().skip_while(|edge| !is_press(edge));
        let interrupted = later.filter(|edge| edge.kind == EdgeKind::Cancel).map(|it| it.action);
        let wheel = if ui == Ui::Pointer { tick.raw.pointer.wheel } else { [0; 2] };
        let moved = moved_axes(&shown.map, wheel != [0; 2], &cancels);
        let travel = moved.map(|slot| (slot, tick.sums[slot as usize].travel)).collect_vec();
        TakeBack {
            ui,
            since: has_presses.then_some(since),
            toggles,
            interrupted: interrupted.collect_vec(),
            wheel,
            travel,
            cancels,
        }
    }

    fn claimed(&self) -> Option<Claimed<'_>> {
        Some(Claimed { ui: self.ui, since: self.since?, cancels: &self.cancels })
    }

    /// Ends the holds, and takes the presses out of the tick that the resolver is working on.
    pub fn apply(&self, resolver: &mut Resolver) {
        if let Some(since) = self.since {
            resolver.take_back(self.ui, &self.cancels, since);
        }
        for &(Button { slot, .. }, on) in &self.toggles {
            let command = Command::Toggle { slot, on };
            if resolver.is_changed_by(&command) {
                resolver.apply_command(&command);
            }
        }
        self.interrupted.iter().for_each(|&action| resolver.resume_action(action));
        resolver.advance_to(Time::ZERO);
        let tick = resolver.snapshot_mut();
        self.withdraw_travel(tick);
        for &(action, on) in &self.toggles {
            // A rate that has already read the flip must see it undone.
            find_flip(tick, action, on).into_iter().for_each(|at| cut_edges(tick, action, at, on));
            tick.set_toggled(action.slot, on);
        }
        self.claimed().into_iter().for_each(|claimed| tick.withdraw_presses(claimed));
    }

    /// Makes a tick that is over read as if the presses had not been. `next` has their cancels.
    pub fn amend(&self, tick: &mut Snapshot, next: &mut Snapshot) {
        self.withdraw_travel(tick);
        for &(action, on) in &self.toggles {
            tick.remove_edges(action, find_flip(tick, action, on).unwrap_or(0), on);
            tick.set_toggled(action.slot, on);
            cut_edges(next, action, 0, on);
        }
        self.claimed().into_iter().for_each(|claimed| tick.withdraw_cancelled(claimed, next));
        for &action in &self.interrupted {
            let cancel = tick.edges().iter().rposition(|edge| edge.action == action);
            if let Some(at) = cancel.filter(|_| next[action].down() && !tick[action].down()) {
                tick.remove_edges(action, at, true);
                next.remove_edges(action, 0, true);
            }
        }
    }

    /// A tick that has none is of a rate that has already read it.
    fn withdraw_travel(&self, tick: &mut Snapshot) {
        self.travel.iter().for_each(|&(slot, travel)| tick.withdraw_travel(slot, travel));
        let turned = &mut tick.raw.pointer.wheel;
        if *turned != [0; 2] {
            *turned = [turned[0] - self.wheel[0], turned[1] - self.wheel[1]];
        }
    }
}

/// The place of the first edge by which a toggle that was `on`, or off, flipped.
fn find_flip(tick: &Snapshot, action: Button, on: bool) -> Option<usize> {
    let flip = if on { EdgeKind::Release } else { EdgeKind::Press };
    tick.edges().iter().position(|edge| (edge.action, edge.kind) == (action, flip))
}

/// Removes the edges of an action from a place on, before which it `was_down` or not. If it has
/// ended up otherwise, as after a blur, that is a resume or a cancel.
fn cut_edges(tick: &mut Snapshot, action: Button, from: usize, was_down: bool) {
    let is_down = tick[action].down();
    tick.remove_edges(action, from, was_down);
    if is_down != was_down {
        let kind = if is_down { EdgeKind::Resume } else { EdgeKind::Cancel };
        tick.add_edge(action.slot, kind, tick.start, tick.last_device().unwrap_or_default());
    }
}

/// The axes that are bound to the wheel, if it `has_turned`, or to one of the `presses`. One that is
/// bound to the mouse's motion too keeps its travel.
fn moved_axes(map: &ActionMap, has_turned: bool, presses: &[Event]) -> impl Iterator<Item = u32> {
    let slots = |control: Control| {
        let links = map.tables().links_of(control);
        let actions =
            links.map(|(_, it)| &map.actions()[map.bindings()[it.binding as usize].action]);
        actions.filter(|action| action.kind() != ActionKind::Button).map(|action| action.slot)
    };
    let (notches, mut moved) = (Control::NOTCHES.into_iter().filter(|_| has_turned), Vec::new());
    for slot in notches.chain(presses.iter().map(|press| press.control)).flat_map(slots) {
        if !moved.contains(&slot) && slots(Control::MOTION).all(|own| own != slot) {
            moved.push(slot);
        }
    }
    moved.into_iter()
}

/// Whether a release of `action` came from its toggle. One that has other bindings too may just
/// have been let go, so there one of the `presses` must be on the toggle.
fn is_toggled_off(map: &ActionMap, action: Button, presses: &[Event]) -> bool {
    let is_own = |binding: &&Binding| map.actions()[binding.action].tag == action.tag;
    let toggles = |binding: &Binding| binding.options.toggle == Some(true);
    let is_on_toggle = |press: &Event| {
        let links = map.tables().links_of(press.control);
        links.map(|(_, link)| &map.bindings()[link.binding as usize]).filter(is_own).any(toggles)
    };
    map.bindings().iter().filter(is_own).all(toggles) || presses.iter().any(is_on_toggle)
}
