//! What the command prints of a session.

mod human;
mod json;
mod timeline;

use std::io;

use keytick::map::Action;
use keytick::{ActionMap, Axis, Axis2, Button, Snapshot};

use crate::rate::Rate;
use crate::streams::Output;
pub use human::Listing;

/// An action at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// `releases` includes `cancels`.
    Button {
        down: bool,
        presses: u32,
        releases: u32,
        cancels: u32,
    },
    Axis(f32),
    Axis2([f32; 2]),
}

impl Reading {
    pub fn of(action: &Action, snapshot: &Snapshot) -> Reading {
        // Adding zero turns -0.0 into 0.0, which is how rest should print.
        if let Some(button) = action.handle::<Button>().map(|handle| &snapshot[handle]) {
            let (presses, releases, cancels) =
                (button.presses(), button.releases(), button.cancels());
            Reading::Button { down: button.down(), presses, releases, cancels }
        } else if let Some(axis2) = action.handle::<Axis2>() {
            Reading::Axis2(snapshot[axis2].value().map(|value| value + 0.0))
        } else {
            Reading::Axis(action.handle::<Axis>().map_or(0.0, |axis| snapshot[axis].value() + 0.0))
        }
    }

    /// Each action of `map` before any input.
    pub fn at_rest(map: &ActionMap) -> Vec<Reading> {
        let snapshot = Snapshot::new(map);
        map.actions().iter().map(|action| Reading::of(action, &snapshot)).collect()
    }

    /// As x and y. A button that is down has an x of 1.
    pub fn value(self) -> [f32; 2] {
        match self {
            Reading::Button { down, .. } => [f32::from(down), 0.0],
            Reading::Axis(value) => [value, 0.0],
            Reading::Axis2(value) => value,
        }
    }

    pub fn pressed(self) -> bool {
        matches!(self, Reading::Button { presses: 1.., .. })
    }

    /// What the next tick reads, if nothing changes.
    pub fn without_edges(self) -> Reading {
        match self {
            Reading::Button { down, .. } => {
                Reading::Button { down, presses: 0, releases: 0, cancels: 0 }
            }
            axis => axis,
        }
    }
}

/// How long a session was.
#[derive(Clone, Copy)]
pub struct Totals {
    pub ticks: u64,
    pub events: Option<u64>,
}

pub trait Report {
    /// Takes a tick in which at least one action changed, each by its place in the map.
    fn tick(&mut self, tick: u64, changes: &[(usize, Reading)]) -> io::Result<()>;

    fn finish(&mut self, totals: Totals) -> io::Result<()>;
}

/// The options that choose a report.
#[derive(clap::Args)]
pub struct Format {
    /// Print a line of JSON for each tick in which an action changed
    #[arg(long)]
    pub json: bool,
}

impl Format {
    pub fn report(
        &self,
        map: &ActionMap,
        rate: Rate,
        listing: Listing,
        out: &Output,
    ) -> Box<dyn Report> {
        self.report_players(map, None, rate, listing, out)
    }

    /// A report in which the places of each player's actions follow those of the player before.
    pub fn report_players(
        &self,
        map: &ActionMap,
        players: Option<usize>,
        rate: Rate,
        listing: Listing,
        out: &Output,
    ) -> Box<dyn Report> {
        if self.json {
            Box::new(json::Json::new(map, players.is_some(), out.clone()))
        } else {
            Box::new(human::Human::new(map, players, rate, listing, out.clone()))
        }
    }
}
