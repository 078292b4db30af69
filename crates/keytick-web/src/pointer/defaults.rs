//! Keeps the browser from acting on buttons that the game uses.

use keytick::{Event, Key};

use super::state::Pointer;
use crate::dom::{Dom, finite};
use crate::page::is_in_field;

/// When the context menu is kept from opening on the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ContextMenu {
    /// When the game uses the button that would open it.
    #[default]
    PreventIfUsed,
    /// Always.
    Prevent,
    /// Never.
    Allow,
}

impl Pointer {
    fn uses(&self, button: u8, event: &Dom) -> bool {
        let key = Key::mouse(button).filter(|_| self.buttons.reports(button));
        key.is_some_and(|key| self.sink.uses(Event::key_down(event.time(), key)))
    }

    pub(super) fn prevent_menu(&mut self, event: &Dom) {
        // macOS opens the menu for Ctrl and a left click, as touch screens do for a long press.
        // https://github.com/w3c/pointerevents/issues/581
        let by_left = self.buttons.holds(0) && !self.buttons.holds(2) && self.uses(0, event);
        let by_finger = self.is_element && self.fingers.any();
        let prevent = match self.context_menu {
            ContextMenu::PreventIfUsed => by_left || by_finger || self.uses(2, event),
            ContextMenu::Prevent => true,
            ContextMenu::Allow => false,
        };
        if prevent && !is_in_field(event) {
            event.prevent();
        }
    }

    /// The left button is never prevented, since a click on the game must take focus from a field.
    pub(super) fn prevent_button(&mut self, event: &Dom) {
        // Side buttons go back and forward on mouseup, and the middle one scrolls or pastes.
        // https://github.com/w3c/pointerevents/issues/191
        let button = finite(&event.button()).map(|button| button as u8);
        if button.is_some_and(|button| matches!(button, 1 | 3 | 4) && self.uses(button, event))
            && !is_in_field(event)
        {
            event.prevent();
        }
    }

    pub(super) fn prevent_drag(&mut self, event: &Dom) {
        // A native drag takes the pointer away: pointerdown, moves, dragstart, pointercancel.
        // https://w3c.github.io/pointerevents/#suppressing-a-pointer-event-stream
        if self.buttons.holds(0) && (self.is_element || self.uses(0, event)) {
            event.prevent();
        }
    }
}
