//! One pass over a tape as it opens, which checks every record and counts what is there.

use alloc::{string::String, vec::Vec};

use super::decode::{Decoder, Turn};
use super::wire::Fault;
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::{ActionMap, Time};

/// A name, and what the game noted under it.
pub(super) type Label = (String, String);

/// The most names that one tape has.
const MAX_LABELS: usize = 64;

/// Adds a label, or replaces the one of its name. Returns whether there was room.
pub(super) fn set_label(labels: &mut Vec<Label>, label: Label) -> bool {
    labels.retain(|other| other.0 != label.0);
    let has_room = labels.len() < MAX_LABELS;
    if has_room {
        labels.push(label);
    }
    has_room
}

/// What a tape holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The map at the start.
    pub map: ActionMap,
    /// When the first tick began, on the clock of the game that recorded it.
    pub start: Time,
    /// When the last tick ended.
    pub end: Time,
    /// How many ticks there are, fixed steps aside.
    pub ticks: u64,
    /// How many fixed steps there are.
    pub steps: u64,
    /// How many events there are.
    pub events: u64,
    /// How many times the game switched a context.
    pub switches: u64,
    /// How many times the game swapped its map.
    pub swaps: u64,
    /// How many states there are after the first: for a restore, a seek or a part of a window.
    pub jumps: u64,
    /// What the game noted, by name.
    pub labels: Vec<(String, String)>,
    /// Whether the game kept separate edges for fixed steps.
    pub(crate) has_two_rates: bool,
}

impl Summary {
    /// How long the tape is, in seconds.
    pub fn seconds(&self) -> f64 {
        Time::from_micros(self.end.micros_since(self.start)).secs()
    }

    pub(super) fn read(records: &[u8]) -> Result<Summary, Fault> {
        let (mut decoder, mut events) = (Decoder::START, Vec::new());
        let Turn::State(opening) = decoder.turn(records, &mut events)? else {
            return Err("no state at its start");
        };
        let mut summary = Summary {
            map: opening.map().clone(),
            start: opening.end(),
            end: opening.end(),
            ticks: 0,
            steps: 0,
            events: 0,
            switches: 0,
            swaps: 0,
            jumps: 0,
            labels: Vec::new(),
            has_two_rates: opening.has_two_rates(),
        };
        loop {
            match decoder.turn(records, &mut events)? {
                Turn::Tick { end, rate } => {
                    *if rate == Rate::Step { &mut summary.steps } else { &mut summary.ticks } += 1;
                    summary.end = summary.end.max(end);
                }
                Turn::State(state) => {
                    summary.has_two_rates |= state.has_two_rates();
                    summary.jumps += 1;
                }
                Turn::Steps => summary.has_two_rates = true,
                Turn::Command(Command::Context { .. }) => summary.switches += 1,
                Turn::Command(Command::Swap(_)) => summary.swaps += 1,
                Turn::Label(label) => _ = set_label(&mut summary.labels, *label),
                Turn::End => return Ok(summary),
                _ => {}
            }
            summary.events += events.len() as u64;
            events.clear();
        }
    }
}
