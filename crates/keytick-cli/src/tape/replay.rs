//! `keytick replay`: a tape, played again.

use std::collections::HashSet;

use anyhow::{Result, bail};
use keytick::map::Value;
use keytick::tape::Entry;
use keytick::{ActionMap, Sampler, Tape, Time};

use super::{LINES, PLAYERS, RATE, TapeFile};
use crate::rate::Rate;
use crate::report::{Format, Listing, Totals};
use crate::seats::Seats;
use crate::session::Changes;
use crate::streams::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TapeFile,
    #[command(flatten)]
    format: Format,
}

pub fn replay(args: &Args) -> Result<()> {
    let is_whole = args.file.player.is_none();
    let tape = if is_whole { args.file.open_whole()? } else { args.file.open()? };
    let is_couch = is_whole && (tape.players() > 1 || tape.label(PLAYERS).is_some());
    let mut input = Sampler::default();
    input.play(tape.clone());
    let has_one_map = tape.summary().swaps == 0 && tape.summary().jumps == 0;
    let map = if has_one_map { input.map().clone() } else { every_action(&tape)? };

    // This command runs idle ticks as one, so its own tapes number their ticks by time.
    let fixed = tape.label(RATE).and_then(|rate| rate.parse().ok());
    let fixed = fixed.filter(|rate| (1..=Rate::MAX.0).contains(rate)).map(Rate);
    let lines = tape.label(LINES).and_then(|lines| lines.parse().ok());
    let listing = match fixed.is_some() && lines.is_none() && !tape.is_cut() {
        true => Listing::AsTheyHappen,
        false => Listing::AtTheEndIfFew,
    };
    let rate = fixed.unwrap_or_else(|| mean_rate(&tape));
    let mut report = args.format.report_players(
        &map,
        is_couch.then(|| tape.players()),
        rate,
        listing,
        &Output::new(),
    );

    let mut seats = match is_couch {
        true => Seats::playing_all(&tape, &map)?,
        false => Seats::One(input, Changes::midway(&map)),
    };
    let (mut ticks, mut first_of_each) = (0, Vec::new());
    // A cut can fall between the seats' blocks, and a seat that ran out would show cancels.
    let needed = if tape.is_cut() { seats.inputs().count() } else { 1 };
    while seats.inputs().filter(|input| input.is_playing()).count() >= needed {
        seats.tick(Time::ZERO);
        let end = seats.inputs().map(|input| input.end()).max().unwrap_or_default();
        first_of_each.push(ticks);
        ticks = fixed.map_or(0, |rate| rate.tick_of(end)).max(ticks + 1);
        let changed = seats.changes();
        if !changed.is_empty() {
            report.tick(ticks - 1, changed)?;
        }
    }
    let events = lines.or(fixed.is_none().then_some(tape.summary().events));
    report.finish(Totals { ticks: ticks.max(1), events })?;

    if let Some(mut found) = seats.inputs().find_map(|input| input.playback()?.divergence()) {
        let number = |tick: u64| first_of_each.get(tick as usize).copied().unwrap_or(ticks);
        found.first_tick = number(found.first_tick);
        found.last_tick = number(found.last_tick + 1).saturating_sub(1);
        bail!("{}: {found}", args.file.name());
    }
    Ok(())
}

fn mean_rate(tape: &Tape) -> Rate {
    match tape.summary().ticks as f64 / tape.summary().seconds() {
        rate if rate.is_finite() => Rate((rate.round() as u32).clamp(1, Rate::MAX.0)),
        _ => Rate::DEFAULT,
    }
}

/// A map with no bindings that has the actions of every map on the tape.
fn every_action(tape: &Tape) -> Result<ActionMap> {
    let (mut seen, mut actions) = (HashSet::new(), Vec::new());
    for entry in tape.entries() {
        let map = match &entry {
            Entry::State(state) => state.map(),
            Entry::Map(map) => map,
            _ => continue,
        };
        for action in map.actions().iter().filter(|action| seen.insert(action.name().to_owned())) {
            let options =
                [("bind", Value::List(Vec::new())), ("type", action.kind().name().into())];
            actions.push((action.name().to_owned(), Value::table(options)));
        }
    }
    Ok(ActionMap::from_value(Value::table([("actions", Value::Table(actions))]))?)
}
