//! A sampler shares its devices with the game's own UI.

use super::Sampler;
use super::ui::{UiGate, is_press};
use crate::lists::retain;
use crate::{Control, Event, Ui};

/// # Sharing input with your UI
impl Sampler {
    /// Says whether the game's own UI has the pointer, the keyboard or the pads. While it does, new
    /// presses, the wheel and typed characters are no actions and stay off tapes. That goes for
    /// those still queued too. A hold that began in the game goes on, and ends as usual.
    ///
    /// ```
    /// # use keytick::{ActionMap, Driver, Ui};
    /// let mut input = Driver::new(ActionMap::builder().action("fire", "LMB").build()?);
    /// input.set_ui_has(Ui::Pointer, true); // the pointer is over a button
    /// assert!(!input.press("LMB").tick().pressed("fire"));
    /// # Ok::<(), keytick::Error>(())
    /// ```
    pub fn set_ui_has(&mut self, ui: Ui, has: bool) {
        if has == self.ui_has(ui) {
            return;
        }
        let gate = self.ui.get_or_insert_default();
        if !has {
            let levels = gate.give_back(ui, self.ticker.present());
            self.ui.take_if(|gate| gate.is_open());
            return levels.iter().for_each(|&event| _ = self.push(event));
        }
        let (taken, applied) = (self.ticker.taken(), self.ticker.leader().latest());
        gate.give(ui, applied);
        let (held, listening) = (applied.raw.keys.held, self.ticker.resolver().is_listening());
        let (queue, mut at) = (&mut self.ticker.queue, 0);
        retain(&mut queue.events, |event| {
            at += 1;
            let concerns_it = Ui::of(event.device) == Some(ui) || event.control == Control::FOCUS;
            let is_decided = at <= taken || !concerns_it;
            is_decided || gate.filter_unless(listening, *event).map(|it| *event = it).is_some()
        });
        queue.recount_held(held, taken);
    }

    /// Whether the game has said that its UI has this.
    pub fn ui_has(&self, ui: Ui) -> bool {
        self.ui.as_ref().is_some_and(|gate| gate.has(ui))
    }

    /// Takes back this frame's presses on the pointer, the keyboard or the pads, for a UI that learns
    /// late that it was hit. These are the presses still queued or, if there are none, those of the
    /// tick that is shown, which then reads as if they had not happened.
    pub fn take_back(&mut self, ui: Ui) {
        if self.has_queued_press(ui) {
            let had = self.ui_has(ui);
            self.set_ui_has(ui, true);
            return self.set_ui_has(ui, had);
        }
        if self.has_stand_in() {
            return;
        }
        self.ticker.take_back_to(ui, self.ui.get_or_insert_default());
        self.observer.iter_mut().for_each(|observer| observer.taken_back(ui));
    }

    pub(crate) fn has_queued_press(&self, ui: Ui) -> bool {
        let mut queued = self.ticker.queue.events[self.ticker.taken()..].iter();
        queued.any(|event| Ui::of(event.device) == Some(ui) && is_press(event))
    }

    /// What the game gets of an event.
    pub(super) fn past_ui(&mut self, event: Event) -> Option<Event> {
        UiGate::pass(&mut self.ui, event, self.ticker.resolver().is_listening())
    }

    pub(super) fn ui_claims(&self, event: &Event) -> bool {
        !self.listening() && self.ui.as_ref().is_some_and(|gate| gate.claims(event))
    }
}
