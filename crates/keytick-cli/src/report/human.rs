//! Output for people: the changes one by one, then a timeline and a summary.

use std::io::{self, Write};

use console::{Alignment, Style, Term, measure_text_width, pad_str, style};
use keytick::ActionMap;

use super::timeline::{Lane, Timeline};
use super::{Reading, Report, Totals};
use crate::rate::Rate;
use crate::text::{count, duration};

/// A list of more changes than this is left out, as nobody would read it.
const LISTED: u64 = 40;
const LONGEST_NAME: usize = 24;

/// When changes are listed one by one.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    AsTheyHappen,
    AtTheEndIfFew,
    Never,
}

pub struct Human<W> {
    out: W,
    rate: Rate,
    listing: Listing,
    /// Each action's name, padded to the width of the longest.
    names: Vec<String>,
    name_width: usize,
    timeline: Timeline,
    list: Vec<String>,
    changes: u64,
}

impl<W: Write> Human<W> {
    pub fn new(
        map: &ActionMap,
        players: Option<usize>,
        rate: Rate,
        listing: Listing,
        out: W,
    ) -> Human<W> {
        let (mut names, mut at_rest) = (Vec::new(), Vec::new());
        for player in 0..players.unwrap_or(1) {
            let whose = players.map_or(String::new(), |_| format!("player {player} "));
            names.extend(map.actions().iter().map(|action| format!("{whose}{}", action.name())));
            at_rest.extend(Reading::at_rest(map));
        }
        let widest = names.iter().map(|name| measure_text_width(name)).max();
        let name_width = widest.unwrap_or(0).min(LONGEST_NAME);
        let pad = |name: &String| pad_str(name, name_width, Alignment::Left, None).into_owned();
        Human {
            out,
            rate,
            listing,
            names: names.iter().map(pad).collect(),
            name_width,
            timeline: Timeline::new(at_rest.into_iter()),
            list: Vec::new(),
            changes: 0,
        }
    }

    fn list_item(&self, tick: u64, action: usize, reading: Reading) -> String {
        let when = format!("{:>9.3} s  tick {tick:<6}", self.rate.seconds(tick));
        let what = colour(reading).apply_to(describe(reading));
        format!("{} {}  {what}", style(when).dim(), self.names[action])
    }

    fn write_timeline(&mut self, totals: Totals) -> io::Result<()> {
        let width = Term::stdout().size_checked().map_or(80, |(_, width)| usize::from(width));
        let columns = width.saturating_sub(self.name_width + 3).clamp(24, 160);
        let ruler = ruler(self.rate.seconds(totals.ticks), columns);
        writeln!(self.out, "{:1$}  {2}", "", self.name_width, style(ruler.trim_end()).dim())?;
        for (name, lane) in self.names.iter().zip(&self.timeline.lanes) {
            let row: Vec<char> = self.timeline.row(lane, columns).chars().collect();
            write!(self.out, "{name}  ")?;
            for run in row.chunk_by(|a, b| a == b) {
                let look = match run[0] {
                    '·' => Style::new().dim(),
                    '×' => Style::new().red(),
                    _ => colour(lane.reading),
                };
                write!(self.out, "{}", look.apply_to(String::from_iter(run)))?;
            }
            writeln!(self.out)?;
        }
        let legend = "█ held   ▁ briefly   × cancelled   + - ↗ value";
        writeln!(self.out, "{:1$}  {2}\n", "", self.name_width, style(legend).dim())
    }
}

impl<W: Write> Report for Human<W> {
    fn tick(&mut self, tick: u64, changes: &[(usize, Reading)]) -> io::Result<()> {
        for &(action, reading) in changes {
            self.timeline.record(tick, action, reading);
            self.changes += 1;
            if self.listing == Listing::AsTheyHappen {
                let item = self.list_item(tick, action, reading);
                writeln!(self.out, "{item}")?;
            } else if self.changes <= LISTED {
                self.list.push(self.list_item(tick, action, reading));
            }
        }
        Ok(())
    }

    fn finish(&mut self, totals: Totals) -> io::Result<()> {
        self.timeline.end(totals.ticks);
        let too_many = self.listing == Listing::AtTheEndIfFew && self.changes > LISTED;
        if !too_many && self.listing != Listing::Never && self.changes > 0 {
            self.list.iter().try_for_each(|item| writeln!(self.out, "{item}"))?;
            writeln!(self.out)?;
        }
        self.write_timeline(totals)?;
        for (name, lane) in self.names.iter().zip(&self.timeline.lanes) {
            writeln!(self.out, "{name}  {}", summary(lane, self.rate))?;
        }
        let footer = format!(
            "{}{} in {} at {} Hz.{}",
            totals.events.map_or(String::new(), |n| count(n, "event", "events") + " made "),
            count(self.changes, "change", "changes"),
            count(totals.ticks, "tick", "ticks"),
            self.rate.0,
            if too_many { " --json lists them." } else { "" },
        );
        writeln!(self.out, "\n{}", style(footer).dim())?;
        self.out.flush()
    }
}

fn colour(reading: Reading) -> Style {
    match reading {
        Reading::Button { .. } => Style::new().green(),
        Reading::Axis(_) => Style::new().yellow(),
        Reading::Axis2(_) => Style::new().cyan(),
    }
}

fn describe(reading: Reading) -> String {
    match reading {
        Reading::Axis(value) => format!("{value:+.3}"),
        Reading::Axis2([x, y]) => format!("{x:+.3}, {y:+.3}"),
        Reading::Button { presses: 0, releases: 0, .. } => "held, with no press".into(),
        Reading::Button { down, presses, releases, cancels } => {
            let mut edges =
                [(presses, "pressed"), (releases - cancels, "released"), (cancels, "cancelled")];
            if down {
                edges.rotate_left(1);
            }
            let words =
                edges.iter().filter(|(times, _)| *times > 0).map(|(times, verb)| match times {
                    1 => verb.to_string(),
                    _ => format!("{verb} {times} times"),
                });
            words.collect::<Vec<_>>().join(", ")
        }
    }
}

fn summary(lane: &Lane, rate: Rate) -> String {
    let total = lane.total();
    let time = duration(rate.seconds(total.active));
    let [x, y] = lane.range.map(|[low, high]| format!("{low:+.2} to {high:+.2}"));
    let mut parts = match lane.reading {
        _ if total.active == 0 && total.presses == 0 => return style("idle").dim().to_string(),
        Reading::Button { .. } if total.active == 0 => {
            vec![count(total.presses, "press", "presses")]
        }
        Reading::Button { .. } => {
            vec![count(total.presses, "press", "presses"), format!("held for {time}")]
        }
        Reading::Axis(_) => vec![x, format!("active for {time}")],
        Reading::Axis2(_) => vec![format!("x {x}"), format!("y {y}"), format!("active for {time}")],
    };
    if total.cancels > 0 {
        parts.push(count(total.cancels, "cancel", "cancels"));
    }
    if lane.reading.value() != [0.0; 2] {
        parts.push(style("still held at the end").yellow().to_string());
    }
    parts.join(", ")
}

/// Marks at round times, far enough apart for their labels.
fn ruler(seconds: f64, columns: usize) -> String {
    const STEPS: [f64; 12] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 1200.0];
    let hours = (0..8).flat_map(|power| [1.0, 2.0, 5.0].map(|n| n * 3600.0 * 10f64.powi(power)));
    let least = seconds * 10.0 / columns as f64;
    let step = STEPS.into_iter().chain(hours).find(|&step| step >= least).unwrap_or(seconds);
    let (unit, size) = match step {
        ..60.0 => ("s", 1.0),
        ..3600.0 => ("min", 60.0),
        _ => ("h", 3600.0),
    };
    let mut ruler = String::new();
    for time in (0..columns).map(|mark| mark as f64 * step) {
        let label = format!("╷{} {unit}", (time / size * 10.0).round() / 10.0);
        let column = (time / seconds * columns as f64) as usize;
        if column.saturating_add(label.chars().count()) <= columns {
            ruler = format!("{ruler:column$}{label}");
        }
    }
    ruler
}
