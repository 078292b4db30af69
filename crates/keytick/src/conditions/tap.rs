use super::{Condition, Output, Reason, Status};
use crate::{EdgeKind, Time};

/// Presses and releases when the control comes up soon after it went down.
#[derive(Clone)]
pub(crate) struct Tap {
    within: u32,
    /// Whether the hold began with no press, and so before the game saw it.
    is_resumed: bool,
}

impl Tap {
    pub fn new(within: u32) -> Tap {
        Tap { within, is_resumed: false }
    }

    fn is_short(&self, down_at: Time, now: Time) -> bool {
        !self.is_resumed && now.micros_since(down_at) <= self.within.into()
    }
}

impl Condition for Tap {
    fn on_edge(&mut self, edge: EdgeKind, out: &mut Output) {
        if edge == EdgeKind::Release && self.is_short(out.down_at(), out.now()) {
            out.tap();
        }
        self.is_resumed = edge == EdgeKind::Resume;
    }

    fn explain(&self, status: Status) -> Option<Reason> {
        let is_short = self.is_short(status.down_at, status.now);
        let reason = if is_short { Reason::AwaitsRelease } else { Reason::TooLongForTap };
        status.input_is_down.then_some(reason)
    }
}
