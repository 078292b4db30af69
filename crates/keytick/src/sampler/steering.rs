//! What a game tells its input, written once for every way of reading.

mod driving;

/// Declares the methods on a type that has `fn resolver`, `fn shown_resolver`, `fn played_map` and
/// `fn command(&mut self, Command)`.
macro_rules! steering {
    () => {
        /// Switches a context on, at the top of the stack, or off. One that is already on keeps its
        /// place. The error for an unknown name gives the nearest match.
        pub fn set_context(&mut self, name: &str, active: bool) -> Result<(), $crate::Error> {
            match self.resolver().map.context(name) {
                Ok(context) => self.command($crate::resolver::Command::Context { context, active }),
                // With no map of its own, a sampler takes the names of the tape that it plays.
                Err(error) => _ = self.played_map().ok_or(error)?.context(name)?,
            }
            Ok(())
        }

        /// The names of the contexts that are on, from the lowest up, less the bottom one.
        pub fn active_contexts(&self) -> impl Iterator<Item = &str> {
            let stack = self.resolver().stack().iter().skip(1);
            stack.map(|&at| self.resolver().map.contexts()[usize::from(at)].name.as_str())
        }

        /// Swaps in another map, for a rebind or a hot reload. Handles stay valid, contexts keep
        /// their state by name, and only the holds of bindings that changed are cancelled.
        pub fn set_map(&mut self, map: $crate::ActionMap) {
            self.command($crate::resolver::Command::Swap(map));
        }

        /// Stops or restarts the clock of holds, repeats, buffers and windows, as for hit-stop.
        /// Presses still arrive meanwhile.
        pub fn set_frozen(&mut self, frozen: bool) {
            self.command($crate::resolver::Command::Freeze(frozen));
        }

        /// Whether the timers are frozen.
        pub fn frozen(&self) -> bool {
            self.resolver().is_frozen()
        }

        /// Turns the `toggle` of a button action on or off, with no press: a resume or a cancel. It
        /// does nothing to an action that has no toggle.
        pub fn set_toggle(&mut self, action: &str, on: bool) -> Result<(), $crate::Error> {
            match self.resolver().map.button(action) {
                Ok(it) => self.command($crate::resolver::Command::Toggle { slot: it.slot, on }),
                Err(error) => _ = self.played_map().ok_or(error)?.button(action)?,
            }
            Ok(())
        }

        /// Whether an action's `toggle` is on, even while a menu or a blur makes it read as up.
        pub fn toggled(&self, action: &str) -> Result<bool, $crate::Error> {
            if let Some(map) = self.played_map() {
                return Ok(self.was_toggled(map.button(action)?));
            }
            Ok(self.shown_resolver().toggled(self.shown_resolver().map.button(action)?.slot))
        }

        /// Tells motions which way is forward.
        pub fn set_facing(&mut self, facing: $crate::Facing) {
            self.command($crate::resolver::Command::Face(facing));
        }

        /// Which way is forward.
        pub fn facing(&self) -> $crate::Facing {
            self.resolver().facing()
        }

        /// Why an action is as it is: hidden by that context, taken by that chord, inside the dead
        /// zone. It allocates, so it is for a debug screen.
        pub fn explain(&self, name: &str) -> Result<$crate::Explanation, $crate::Error> {
            if let Some(map) = self.played_map() {
                return Ok($crate::Explanation::played(map, map.action(name)?));
            }
            Ok(self.shown_resolver().explain(self.shown_resolver().map.action(name)?))
        }

        /// Stops listening for a control, which is heard as a cancel.
        pub fn stop_listening(&mut self) {
            self.command($crate::resolver::Command::listen(None));
        }

        /// Whether it is listening for a control.
        pub fn listening(&self) -> bool {
            self.resolver().is_listening() || self.shown_resolver().is_listening()
        }

        pub(crate) fn known_devices(&self) -> &$crate::vocabulary::KnownDevices {
            &self.known_devices
        }

        /// The on-screen controls that have a live binding, as they should be drawn.
        pub fn touch_controls(&self) -> impl Iterator<Item = $crate::TouchControl<'_>> {
            self.shown_resolver().touch_controls(self.fingers())
        }

        /// The earliest time at which an action can change with no further event, if there is one.
        pub fn next_timer(&self) -> Option<$crate::Time> {
            self.resolver().next_timer()
        }
    };
}

pub(super) use steering;
