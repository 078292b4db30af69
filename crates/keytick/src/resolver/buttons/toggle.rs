//! A toggle is the player's choice, and not a hold. It reads as up while it is hidden or the game
//! has no focus, and comes back with no press.

use super::{Buttons, Scope};
use crate::map::tables::Tables;
use crate::vocabulary::DeviceSet;
use crate::{Device, EdgeKind};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ToggleState {
    pub is_on: bool,
    /// Whether it holds its action down.
    pub is_shown: bool,
    pub is_unfocused: bool,
    /// The chain and the device that turned it on.
    pub chain: Option<u32>,
    pub device: Device,
}

impl Buttons {
    /// Returns whether that pressed the action.
    pub(super) fn flip_toggle(&mut self, scope: &mut Scope, slot: u32, chain: u32) -> bool {
        if self.is_unseen {
            return false;
        }
        let (action, device) =
            (&mut self.actions[slot as usize], self.bindings[chain as usize].device);
        let is_on = !action.toggle.is_shown;
        action.toggle = ToggleState {
            is_on,
            is_shown: is_on,
            is_unfocused: false,
            chain: is_on.then_some(chain),
            device,
        };
        scope.out.set_toggled(slot, is_on);
        let edge = if is_on { EdgeKind::Press } else { EdgeKind::Release };
        let has_pressed = self.drive(scope, slot, edge, device) && is_on;
        if !has_pressed {
            // A cooldown runs from each flip.
            self.actions[slot as usize].note_press(scope, device);
        }
        has_pressed
    }

    /// Sets a toggle for the game, which is neither a press nor the player letting go.
    pub fn set_toggle(&mut self, scope: &mut Scope, slot: u32, is_on: bool) {
        let toggle = &mut self.actions[slot as usize].toggle;
        *toggle =
            ToggleState { is_on, is_unfocused: scope.out.raw.unfocused, chain: None, ..*toggle };
        self.update_toggle(scope, slot, true);
    }

    /// Whether `other`, which runs the same map, has a toggle otherwise, and no press that is under
    /// way there could still flip it.
    #[inline]
    pub fn differs_in_toggle(&self, tables: &Tables, other: &Buttons, slot: u32) -> bool {
        let [own, theirs] = [self, other].map(|it| it.actions[slot as usize].toggle);
        let differs =
            own.is_on != theirs.is_on || (own.is_on && own.is_unfocused != theirs.is_unfocused);
        differs && other.is_idle(tables, slot)
    }

    /// Sets the toggles as `other` has them, but for those that either may be about to flip.
    pub fn copy_toggles(&mut self, scope: &mut Scope, other: &Buttons) {
        for &slot in &scope.tables.toggles {
            if self.differs_in_toggle(scope.tables, other, slot) && self.is_idle(scope.tables, slot)
            {
                let own = &mut self.actions[slot as usize].toggle;
                *own =
                    ToggleState { is_shown: own.is_shown, ..other.actions[slot as usize].toggle };
                self.update_toggle(scope, slot, true);
            }
        }
    }

    /// Whether no condition of an action holds a press back.
    fn is_idle(&self, tables: &Tables, slot: u32) -> bool {
        let stages = |&chain: &u32| tables.chains[chain as usize].stages.clone();
        let mut stages = tables.buttons[slot as usize].chains.iter().flat_map(stages);
        stages.all(|stage| self.chains.pending.timers.due(stage).is_none())
    }

    /// Hides the toggles that these devices turned on, and shows the others.
    pub fn set_unfocused(&mut self, scope: &mut Scope, devices: DeviceSet) {
        for &slot in &scope.tables.toggles {
            let toggle = &mut self.actions[slot as usize].toggle;
            toggle.is_unfocused = toggle.device.bit() & devices != 0;
        }
        self.update_toggles(scope, true);
    }

    /// Follows a change in which links are live.
    pub fn update_toggles(&mut self, scope: &mut Scope, may_resume: bool) {
        scope.tables.toggles.iter().for_each(|&slot| self.update_toggle(scope, slot, may_resume));
    }

    fn update_toggle(&mut self, scope: &mut Scope, slot: u32, may_resume: bool) {
        let (tables, toggle) = (scope.tables, &mut self.actions[slot as usize].toggle);
        scope.out.set_toggled(slot, toggle.is_on);
        let is_live = |&chain: &u32| {
            let entry = &tables.chains[chain as usize];
            let mut links = tables.links_of_binding(entry.binding).iter();
            entry.toggles
                && links.any(|link| link.role.chain().is_some() && scope.contexts.shows(link))
        };
        let shows = toggle.is_on
            && !toggle.is_unfocused
            && (toggle.is_shown || may_resume)
            && tables.buttons[slot as usize].chains.iter().any(is_live);
        if shows != core::mem::replace(&mut toggle.is_shown, shows) {
            let device = toggle.device;
            self.drive(
                scope,
                slot,
                if shows { EdgeKind::Resume } else { EdgeKind::Cancel },
                device,
            );
        }
    }
}
