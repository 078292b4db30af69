//! Takes presses out of a tick, after the game's UI has claimed them and their holds are cancelled.

use super::{Button, EdgeKind, Snapshot};
use crate::lists::retain;
use crate::{ControlKind, Device, Event, Time, Ui};

/// The presses that the UI has claimed. A fixed step's tick may hold earlier ones too, which stay.
#[derive(Clone, Copy)]
pub(crate) struct Claimed<'a> {
    pub ui: Ui,
    pub since: Time,
    /// The events that end their holds.
    pub cancels: &'a [Event],
}

impl Snapshot {
    /// Removes each claimed press whose action is up again, with all that followed it.
    pub(crate) fn withdraw_presses(&mut self, claimed: Claimed) {
        while let Some((at, action)) = self.first_press(claimed, &|it| !self[it].down()) {
            self.remove_edges(action, at, false);
        }
        self.withdraw_raw_presses(claimed);
    }

    /// The same for a tick that is over, where it is the `next` tick that has the cancels.
    pub(crate) fn withdraw_cancelled(&mut self, claimed: Claimed, next: &mut Snapshot) {
        while let Some((at, action)) = self.first_press(claimed, &|it| !next[it].down()) {
            self.remove_edges(action, at, false);
            next.remove_edges(action, 0, false);
        }
        // An axis that only those presses moved is back at rest.
        for &slot in &next.moving {
            let (slot, micros) = (slot as usize, self.micros());
            let (Some(sums), Some(later)) = (self.sums.get_mut(slot), next.sums.get(slot)) else {
                continue;
            };
            if sums.listed && sums.latest != later.latest {
                (sums.latest, sums.excess) = (later.latest, [0.0; 4]);
                sums.publish(&mut self.axes[slot], micros, 1e-6);
            }
        }
        self.withdraw_raw_presses(claimed);
        for key in claimed.cancels.iter().filter_map(|cancel| cancel.control.as_key()) {
            next.raw.keys.released.remove(key);
            next.raw.rare.cancelled_keys.remove(key);
        }
    }

    /// Takes travel out of an axis, if it has any.
    pub(crate) fn withdraw_travel(&mut self, slot: u32, [x, y]: [f64; 2]) {
        let micros = self.micros();
        if let Some(sums) = self.sums.get_mut(slot as usize).filter(|it| it.travel != [0.0; 2]) {
            sums.travel = [sums.travel[0] - x, sums.travel[1] - y];
            sums.publish(&mut self.axes[slot as usize], micros, 1e-6);
        }
    }

    fn first_press(
        &self,
        claimed: Claimed,
        is_undone: &dyn Fn(Button) -> bool,
    ) -> Option<(usize, Button)> {
        let mut edges = self.edges.iter().enumerate();
        let found = edges.find(|(_, edge)| {
            edge.kind == EdgeKind::Press
                && Ui::of(edge.device) == Some(claimed.ui)
                && edge.time >= claimed.since
                && is_undone(edge.action)
        });
        found.map(|(at, edge)| (at, edge.action))
    }

    /// Removes the edges of `action` from place `from` on, and leaves it `down` or up.
    pub(crate) fn remove_edges(&mut self, action: Button, from: usize, down: bool) {
        let (Some(slot), mut at) = (self.button_slot(action), 0) else { return };
        let state = &mut self.buttons[slot];
        state.clear_counts();
        state.down = down.into();
        retain(&mut self.edges, |edge| {
            at += 1;
            if edge.action == action && at <= from {
                state.count(edge.kind);
            }
            edge.action != action || at <= from
        });
        self.set_buffer(slot as u32, None);
    }

    fn withdraw_raw_presses(&mut self, claimed: Claimed) {
        let raw = &mut self.raw;
        for cancel in claimed.cancels {
            match cancel.control.kind() {
                ControlKind::Key(key) if raw.keys.pressed.contains(key) => {
                    let sets = [&mut raw.keys.held, &mut raw.keys.pressed, &mut raw.keys.released];
                    sets.into_iter().for_each(|set| _ = set.remove(key));
                    raw.rare.cancelled_keys.remove(key);
                }
                ControlKind::Finger(id) => {
                    let fingers = raw.fingers.as_slice();
                    let landed = fingers.iter().rposition(|it| it.id == id && it.landed);
                    landed.into_iter().for_each(|at| raw.fingers.remove(at));
                }
                ControlKind::Key(_) => {}
                _ => raw.rare.pad_presses = [[0; 3]; Device::PADS],
            }
        }
    }
}
