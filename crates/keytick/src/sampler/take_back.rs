//! Undoes in a resolver the presses that the game's UI has claimed after their tick.

use alloc::vec::Vec;

use super::ui::UiGate;
use crate::map::Binding;
use crate::resolver::{Command, Resolver};
use crate::{ActionMap, Button, Edge, EdgeKind, Event, Snapshot, Time, Ui};

pub(super) struct TakeBack {
    ui: Ui,
    /// The start of the tick, if it had any presses.
    since: Option<Time>,
    /// The events that end the holds.
    cancels: Vec<Event>,
    /// The toggles that the presses flipped, each with whether it had been on.
    toggles: Vec<(Button, bool)>,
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
        TakeBack { ui, since: has_presses.then_some(tick.start), cancels, toggles }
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
        resolver.advance_to(Time::ZERO);
        self.forget_flips(resolver.snapshot_mut());
        resolver.snapshot_mut().withdraw_presses(self.ui);
    }

    /// Makes a tick that is over read as if the presses had not been. `next` has their cancels.
    pub fn amend(&self, tick: &mut Snapshot, next: &mut Snapshot) {
        self.forget_flips(tick);
        if self.since.is_some() {
            tick.withdraw_cancelled(self.ui, next);
        }
    }

    fn forget_flips(&self, tick: &mut Snapshot) {
        for &(action, on) in &self.toggles {
            tick.remove_edges(action, 0, on);
            tick.set_toggled(action.slot, on);
        }
    }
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
