//! A `together` of actions follows those actions: it is bound to each mix of their controls that is
//! on one device. That is worked out last, so that it follows the player's rebinds too.

use alloc::{string::String, vec, vec::Vec};

use super::overrides::is_single_button;
use super::{Action, ActionKind, Chord, Form, Named, Spec};
use crate::DeviceKind;
use crate::document::{Error, unknown};

/// The most bindings that one `together` becomes on one kind of device.
const MAX_MIXES: usize = 64;

impl Spec {
    pub(super) fn bind_togethers(&mut self) -> Result<(), Error> {
        for at in 0..self.togethers.len() {
            let mut together = self.togethers[at].clone();
            let mut actions = Vec::new();
            // A misspelt control is the likelier slip, so it is told before its neighbours.
            let is_control = |name: &&String| Named::find(name).is_some();
            let typo =
                together.follows.iter().find(|it| !is_control(it) && self.position(it).is_none());
            for name in typo.into_iter().chain(&together.follows) {
                let action =
                    self.find_part(name).map_err(|why| Error::at(together.place.clone(), why))?;
                self.actions[action].is_in_together = true;
                actions.push(action);
            }
            use DeviceKind::{Custom, Keyboard, Pad, Touch};
            for &device in &[Keyboard, Pad, Touch, Custom] {
                for parts in self.mixes(&actions, device) {
                    together.form = Form::Together(parts);
                    self.add_binding(together.clone())?;
                }
            }
            if self.bindings.len() > super::ActionMap::MAX_BINDINGS {
                return Err(Error::at(together.place.clone(), "a map has at most 16384 bindings"));
            }
        }
        Ok(())
    }

    fn find_part(&self, name: &str) -> Result<usize, String> {
        match (self.position(name), Named::find(name)) {
            (Some(_), _) => self.find(name, ActionKind::Button),
            (None, Some(_)) => Err("together takes either all controls or all actions".into()),
            (None, None) => Err(self.unknown_control_or_action("control or action", name)),
        }
    }

    /// The words for a `what` that could have been either a control or an action.
    pub(super) fn unknown_control_or_action(&self, what: &str, name: &str) -> String {
        let controls = Named::spellings().map(|it| -> &str { it });
        unknown(what, name, controls.chain(self.actions.iter().map(Action::name)))
    }

    /// Each way to choose one button on `device` for every action.
    fn mixes(&self, actions: &[usize], device: DeviceKind) -> Vec<Vec<Chord>> {
        let mut mixes: Vec<Vec<Chord>> = vec![Vec::new()];
        for &action in actions {
            let mut longer = Vec::new();
            for &at in &self.actions[action].bindings {
                let Form::Chord(chord) = &self.bindings[at].form else { continue };
                if !is_single_button(chord) || !device.goes_with(DeviceKind::of_chord(chord)) {
                    continue;
                }
                for mix in mixes.iter().filter(|mix| !mix.contains(chord)) {
                    let mut mix = mix.clone();
                    mix.push(chord.clone());
                    if longer.len() < MAX_MIXES && !longer.contains(&mix) {
                        longer.push(mix);
                    }
                }
            }
            mixes = longer;
        }
        mixes
    }
}
