//! Which of a bot's actions its contexts hide.

use super::Bot;
use crate::map::Action;
use crate::{ActionKind, EdgeKind, Error};

/// An action that holds a context on can hide another such action. This ends a loop of them.
const MAX_ROUNDS: u32 = 16;

impl Bot {
    /// Switches a context on, at the top of the stack, or off. While contexts hide all of an action's
    /// bindings, it reads as at rest, as it would for a player.
    pub fn set_context(&mut self, name: &str, active: bool) -> Result<(), Error> {
        let context = self.writer.map.context(name)?;
        self.writer.switch_context(context, active);
        Ok(())
    }

    /// The names of the contexts that are on, from the lowest up, less the bottom one.
    pub fn active_contexts(&self) -> impl Iterator<Item = &str> {
        self.writer.active_contexts()
    }

    #[inline(always)]
    pub(super) fn follow_contexts(&mut self) {
        if self.writer.rules.is_some() {
            self.follow_rules();
        }
    }

    fn follow_rules(&mut self) {
        for _ in 0..MAX_ROUNDS {
            if !self.writer.update_contexts() {
                break;
            }
            self.update_hidden();
        }
    }

    /// An action with no bindings is for code alone, so nothing hides it.
    pub(super) fn hides(&self, action: &Action) -> bool {
        let mut has_links = false;
        for &at in &action.bindings {
            for link in self
                .writer
                .map
                .tables()
                .links_of_binding(at as u32)
                .iter()
                .filter(|link| !link.role.is_needed())
            {
                if self.writer.shows(link) {
                    return false;
                }
                has_links = true;
            }
        }
        has_links
    }

    /// Cancels what is newly hidden, and resumes what is newly shown.
    #[cold]
    pub(super) fn update_hidden(&mut self) {
        for at in 0..self.writer.map.actions().len() {
            let action = &self.writer.map.actions()[at];
            let (slot, hidden) = (action.slot, self.hides(action));
            if action.kind() != ActionKind::Button {
                if hidden != core::mem::replace(&mut self.axes[slot as usize].hidden, hidden) {
                    self.show_axis(slot, true);
                }
                continue;
            }
            let button = &mut self.buttons[slot as usize];
            if hidden != core::mem::replace(&mut button.hidden, hidden) {
                if button.applied {
                    let kind = if hidden { EdgeKind::Cancel } else { EdgeKind::Resume };
                    self.writer.set_button(slot, kind, None);
                }
                self.writer.out.set_buffer(slot, None);
            }
        }
    }
}
