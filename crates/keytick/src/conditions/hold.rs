use super::{Condition, Output, Reason, Status};
use crate::EdgeKind;

/// Presses once the control has been held for a time.
#[derive(Clone)]
pub(crate) struct Hold {
    pub length: u32,
    /// How the hold began: with a press, or where the game did not see it.
    start: EdgeKind,
}

impl Hold {
    pub fn new(length: u32) -> Hold {
        Hold { length, start: EdgeKind::Press }
    }
}

impl Condition for Hold {
    fn on_edge(&mut self, edge: EdgeKind, out: &mut Output) {
        if edge.is_release() {
            out.stop_timer();
            out.send(edge);
        } else {
            self.start = if edge == EdgeKind::Resume { edge } else { EdgeKind::Press };
            out.start_progress(self.length);
        }
    }

    fn on_timer(&mut self, out: &mut Output) {
        out.send(self.start);
    }

    fn explain(&self, status: Status) -> Option<Reason> {
        status.holds_back().then_some(Reason::Holding)
    }
}
