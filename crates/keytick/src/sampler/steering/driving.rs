//! A cutscene's or a tutorial's hand on the player's own actions.

use crate::resolver::Command;
use crate::{Axis, Axis2, Error, Sampler};

/// # Actions that code drives
///
/// Code can take over some of the player's actions for a time. What the player holds on such an
/// action is cancelled, and its bindings do nothing until it is given back. Changes show in the next
/// tick, whichever contexts are on. For a character of its own, use a [`Bot`](crate::Bot).
impl Sampler {
    /// Takes over a button action, and presses or releases it.
    pub fn drive_button(&mut self, action: &str, down: bool) -> Result<(), Error> {
        let tag = self.resolver().map.button(action)?.tag;
        self.drive(tag, [down.into(), 0.0]);
        Ok(())
    }

    /// Takes over an axis action, and sets what it reads on each tick. A value that is not finite is 0.
    pub fn drive_axis(&mut self, action: &str, value: f32) -> Result<(), Error> {
        let Axis { tag, .. } = self.resolver().map.axis(action)?;
        self.drive(tag, [value, 0.0]);
        Ok(())
    }

    /// The same for an axis2 action: x grows right and y grows up.
    pub fn drive_axis2(&mut self, action: &str, value: [f32; 2]) -> Result<(), Error> {
        let Axis2 { tag, .. } = self.resolver().map.axis2(action)?;
        self.drive(tag, value);
        Ok(())
    }

    /// Gives an action back to the player. If code held it down, that is a cancel.
    pub fn stop_driving(&mut self, action: &str) -> Result<(), Error> {
        let tag = self.resolver().map.action(action)?.tag;
        self.command(Command::drive(tag, None));
        Ok(())
    }

    /// Gives every action back.
    pub fn stop_driving_all(&mut self) {
        while let Some(&(tag, _)) = self.ticker.frames.resolver.state.driven.first() {
            self.command(Command::drive(tag, None));
        }
    }

    fn drive(&mut self, tag: u32, value: [f32; 2]) {
        let value = Some(value.map(|part| if part.is_finite() { part } else { 0.0 }));
        self.command(Command::drive(tag, value));
    }
}
