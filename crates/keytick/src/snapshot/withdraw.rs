//! Takes presses out of a tick, after the game's UI has claimed them and their holds are cancelled.

use super::{Button, EdgeKind, Snapshot};
use crate::lists::retain;
use crate::{Device, KeySet, Ui};

impl Snapshot {
    /// Removes each press on `ui` whose action is up again, with all that followed it.
    pub(crate) fn withdraw_presses(&mut self, ui: Ui) {
        while let Some((at, action)) = self.first_press(ui, &|it| !self[it].down()) {
            self.remove_edges(action, at, false);
        }
        self.withdraw_raw_presses(ui);
    }

    /// The same for a tick that is over, where it is the `next` tick that has the cancels.
    pub(crate) fn withdraw_cancelled(&mut self, ui: Ui, next: &mut Snapshot) {
        while let Some((at, action)) = self.first_press(ui, &|it| !next[it].down()) {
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
        for key in self.withdraw_raw_presses(ui).iter() {
            next.raw.keys.released.remove(key);
            next.raw.rare.cancelled_keys.remove(key);
        }
    }

    fn first_press(&self, ui: Ui, is_undone: &dyn Fn(Button) -> bool) -> Option<(usize, Button)> {
        let mut edges = self.edges.iter().enumerate();
        let found = edges.find(|(_, edge)| {
            edge.kind == EdgeKind::Press
                && Ui::of(edge.device) == Some(ui)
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

    /// Returns the keys that it took out.
    fn withdraw_raw_presses(&mut self, ui: Ui) -> KeySet {
        let raw = &mut self.raw;
        let keys: KeySet = raw.keys.pressed.iter().filter(|&key| Ui::of_key(key) == ui).collect();
        for key in keys.iter() {
            let sets = [&mut raw.keys.held, &mut raw.keys.pressed, &mut raw.keys.released];
            sets.into_iter().for_each(|set| _ = set.remove(key));
            raw.rare.cancelled_keys.remove(key);
        }
        while let Some(at) = raw.fingers.as_slice().iter().position(|finger| finger.landed)
            && ui == Ui::Pointer
        {
            raw.fingers.remove(at);
        }
        if ui == Ui::Pads {
            raw.rare.pad_presses = [[0; 3]; Device::PADS];
        }
        keys
    }
}
