//! Where a rerun first reads otherwise than its recording did.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::document::quote;
use crate::lists::CollectVec;
use crate::{Axis2, Button, Edge, Snapshot};

/// Where a rerun first differed from its recording. Ticks are counted from 0, fixed steps aside: a
/// step goes by the frame that it came before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// All ticks before this one matched.
    pub first_tick: u64,
    /// The difference came no later than this tick. It is `first_tick`, except on a tape of
    /// version 1, which can only tell the second.
    pub last_tick: u64,
    /// The action that differed, which a tape of version 1 cannot tell either.
    pub action: Option<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Divergence { first_tick, action: Some(action), .. } => {
                write!(f, "{} differs from the recording in tick {first_tick}", quote(action))
            }
            Divergence { first_tick, last_tick, .. } => {
                write!(
                    f,
                    "the replay differs from the recording in ticks {first_tick} to {last_tick}"
                )
            }
        }
    }
}

/// The tags of the actions that read differently in the two, some of them twice.
pub(super) fn differing(recorded: &Snapshot, rerun: &Snapshot) -> Vec<u32> {
    let mut tags = Vec::new();
    let times = |tick: &'_ Snapshot, action: Button| -> Vec<_> {
        let own = tick.edges().iter().filter(|edge| edge.action == action);
        own.map(|&Edge { time, kind, .. }| (time, kind)).collect_vec()
    };
    let have_same_edges = recorded.edges() == rerun.edges();
    // The recording's snapshot has the actions of both.
    for (slot, state) in (0..).zip(&recorded.buttons) {
        let action = Button { slot, tag: state.tag };
        let other = crate::ButtonState { tag: state.tag, ..rerun[action] };
        let has_edges = state.pressed() || state.released();
        if *state != other
            || (has_edges && !have_same_edges && times(recorded, action) != times(rerun, action))
        {
            tags.push(state.tag);
        }
    }
    for (slot, state) in (0..).zip(&recorded.axes) {
        let other = &rerun[Axis2 { slot, tag: state.tag }];
        if (state.x, state.y) != (other.x, other.y) {
            tags.push(state.tag);
        }
    }
    tags
}
