//! Reading at two rates. Frames and fixed steps cut one stream of time into ticks; each rate gets,
//! beside its own tick, all that the other has taken since its last.

use crate::{ActionMap, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    Frame,
    Step,
    /// A frame on a tape, which a game with steps of its own passed over.
    Unread,
}

/// What each rate has not seen yet.
#[derive(Clone, Debug)]
pub(super) struct Unseen {
    pub by_frame: Snapshot,
    pub by_step: Snapshot,
}

impl Unseen {
    pub fn after(tick: &Snapshot) -> Unseen {
        let mut empty = tick.clone();
        empty.clear_sums();
        Unseen { by_frame: empty.clone(), by_step: empty }
    }

    /// Keeps `tick` for the other rate, and adds to it what its own rate has missed.
    pub fn exchange(&mut self, tick: &mut Snapshot, rate: Rate) {
        let (own, other) = match rate {
            Rate::Frame => (&mut self.by_frame, &mut self.by_step),
            Rate::Step => (&mut self.by_step, &mut self.by_frame),
            Rate::Unread => {
                self.by_frame.append(tick);
                return self.by_step.append(tick);
            }
        };
        other.append(tick);
        tick.prepend(own);
        own.end = tick.end;
        own.begin();
    }

    pub fn adopt(&mut self, map: &ActionMap) {
        self.by_frame.adopt(map);
        self.by_step.adopt(map);
    }
}
