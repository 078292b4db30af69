//! Actions that the game's code drives in the player's place. Their bindings are hidden meanwhile.

use super::{Resolver, State};
use crate::lists::retain;
use crate::map::Action;
use crate::map::tables::Link;
use crate::vocabulary::vector::Vec2;
use crate::{ActionKind, ActionMap, Device, EdgeKind};

/// [`State::drive`].
pub(crate) type Drive = fn(&mut State, &ActionMap, u32, Option<Vec2>);

impl Resolver {
    /// The actions that code drives, each with its value. A button is down if its x is not 0.
    pub fn driven(&self) -> impl Iterator<Item = (&Action, Vec2)> {
        self.state.driven.iter().filter_map(|&(tag, value)| Some((self.map.tagged(tag)?, value)))
    }
}

impl State {
    pub(super) fn driven_value(&self, tag: u32) -> Option<Vec2> {
        self.driven.iter().find(|driven| driven.0 == tag).map(|driven| driven.1)
    }

    /// Sets an action, or with `None` gives it back to the player.
    pub(super) fn drive(&mut self, map: &ActionMap, tag: u32, value: Option<Vec2>) {
        let (tables, Some(action)) = (map.tables(), map.tagged(tag)) else { return };
        let before = self.driven_value(tag);
        if before.is_none() {
            self.hide_bindings(map, action, true);
        }
        self.drive = Some(State::drive);
        retain(&mut self.driven, |driven| driven.0 != tag);
        if let Some(value) = value {
            self.driven.push((tag, value));
        }
        if action.kind() == ActionKind::Button {
            let is_down = |value: Option<Vec2>| value.is_some_and(|[x, _]| x != 0.0);
            let edge = match (is_down(before), is_down(value), value) {
                (false, true, _) => Some(EdgeKind::Press),
                (true, false, Some(_)) => Some(EdgeKind::Release),
                (true, false, None) => Some(EdgeKind::Cancel),
                _ => None,
            };
            if let Some(edge) = edge {
                self.with_buttons(tables, |buttons, scope| {
                    let changed = buttons.drive(scope, action.slot, edge, Device::CUSTOM);
                    if changed {
                        scope.out.follow_buffer(
                            action.slot,
                            edge,
                            scope.clock,
                            map.buffer_of(action),
                        );
                    }
                });
            }
        } else {
            self.axes.touch(action.slot);
        }
        if value.is_none() {
            self.hide_bindings(map, action, false);
        }
    }

    /// Hiding cancels what the player holds, as a context does. After showing, axes follow what is held.
    fn hide_bindings(&mut self, map: &ActionMap, action: &Action, hidden: bool) {
        let before = self.contexts.clone();
        self.mark_bindings(map, action, hidden);
        self.reconcile(map.tables(), &|_, link: &Link| before.shows(link), true);
        self.update_axes(map.tables());
    }

    fn mark_bindings(&mut self, map: &ActionMap, action: &Action, hidden: bool) {
        let marks = &mut self.contexts.driven;
        marks.resize(map.bindings().len(), false);
        action.bindings.iter().for_each(|&at| marks[at] = hidden);
        if !marks.contains(&true) {
            marks.clear();
        }
    }

    /// Gives back, before a swap, the actions that the new map lacks.
    pub(super) fn stop_driving_what_is_gone(&mut self, old: &ActionMap, new: &ActionMap) {
        let Some(drive) = self.drive else { return };
        for &(tag, _) in &self.driven.clone() {
            if old.tagged(tag).map(Action::kind) != new.tagged(tag).map(Action::kind) {
                drive(self, old, tag, None);
            }
        }
    }

    /// Goes on, after a swap, driving what `old` did.
    pub(super) fn keep_driving(&mut self, old: &State, map: &ActionMap) {
        (self.driven, self.drive) = (old.driven.clone(), old.drive);
        for action in old.driven.iter().filter_map(|driven| map.tagged(driven.0)) {
            self.mark_bindings(map, action, true);
        }
    }
}
