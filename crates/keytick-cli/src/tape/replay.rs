//! `keytick replay`: a tape, played again.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use keytick::{Tape, Time};

use super::{LINES, PLAYERS, RATE, TapeFile};
use crate::map_file::{Custom, MapFile};
use crate::rate::Rate;
use crate::report::{Format, Listing, Totals};
use crate::seats::Seats;
use crate::streams::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TapeFile,
    /// Send the tape's events through this map, and exit with 1 if the actions then differ
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    custom: Custom,
    #[command(flatten)]
    format: Format,
}

pub fn replay(args: &Args) -> Result<()> {
    let is_whole = args.file.player.is_none();
    let tape = if is_whole { args.file.open_whole()? } else { args.file.open()? };
    let is_couch = is_whole && (tape.players() > 1 || tape.label(PLAYERS).is_some());
    let (map, reruns) = match &args.map {
        Some(path) => (MapFile::read(path, &args.custom)?.compile()?, true),
        None => (tape.summary().every_action(), false),
    };
    let mut seats =
        Seats::playing(&tape, is_couch, &map, reruns).with_context(|| args.file.name())?;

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

    let (mut ticks, mut first_of_each) = (0, Vec::new());
    while seats.inputs().any(|input| input.is_playing()) {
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

    let found = (0..)
        .zip(seats.inputs())
        .filter_map(|(seat, it)| Some((seat, it.playback()?.divergence()?)));
    if let Some((seat, mut found)) = found.min_by_key(|(_, found)| found.first_tick) {
        let number = |tick: u64| first_of_each.get(tick as usize).copied().unwrap_or(ticks);
        found.last_tick = number(found.last_tick + 1).saturating_sub(1);
        // Of idle ticks that ran as one, a rerun reports its actions in the last.
        found.first_tick =
            if found.action.is_some() { found.last_tick } else { number(found.first_tick) };
        let whose = if is_couch { format!("player {seat}: ") } else { String::new() };
        bail!("{}: {whose}{found}", args.file.name());
    }
    Ok(())
}

fn mean_rate(tape: &Tape) -> Rate {
    match tape.summary().ticks as f64 / tape.summary().seconds() {
        rate if rate.is_finite() => Rate((rate.round() as u32).clamp(1, Rate::MAX.0)),
        _ => Rate::DEFAULT,
    }
}
