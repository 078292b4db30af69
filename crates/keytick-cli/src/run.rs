//! `keytick run`: a file of events, played through a map.

use std::io::{BufRead, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use console::style;
use keytick::jsonl::{Entry, Reader};
use keytick::map::TouchKind;
use keytick::{Change, Control, Event, Players, Sampler, Time};

use crate::map_file::{Custom, MapFile};
use crate::rate::Rate;
use crate::report::{Format, Listing, Report, Totals};
use crate::seats::Seats;
use crate::session::Session;
use crate::streams::{Input, Output};
use crate::tape::record::Record;
use crate::text::tell;

#[derive(clap::Args)]
pub struct Args {
    /// The action map, in TOML or JSON
    map: PathBuf,
    /// The events, as JSON Lines; `-` is standard input
    events: PathBuf,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = Rate::DEFAULT.0)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Rate::MAX.0)))]
    rate: u32,
    /// Give pad n to player n, and the keyboard and mouse to player 0
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=Players::MAX as u64))]
    players: Option<usize>,
    /// The screen's size, such as 800x400, for touches that come with no surface-size line
    #[arg(long, value_name = "WxH", value_parser = surface)]
    surface: Option<[u32; 2]>,
    #[command(flatten)]
    custom: Custom,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    record: Record,
}

fn surface(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=1_000_000).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or("write a width and a height from 1 to 1000000, such as 800x400")
}

pub fn run(args: &Args) -> Result<()> {
    let (map, rate) = (MapFile::read(&args.map, &args.custom)?.compile()?, Rate(args.rate));
    let mut out = Output::new();
    if args.record.is_asked_for() {
        out.outlast_reader();
    }
    let input = Input::open(&args.events, &out, args.format.json)?;
    let mut report =
        args.format.report_players(&map, args.players, rate, Listing::AtTheEndIfFew, &out);
    let mut session = Session::with_seats(Seats::new(map, args.players), rate);
    args.record.start(session.seats(), rate, &[&args.map, &args.events])?;
    if let Some([width, height]) = args.surface.map(|sides| sides.map(f64::from)) {
        session.push(Event::position(Time::ZERO, Control::SURFACE_SIZE, width, height));
    }
    let played = play(input, &mut session, &mut *report);
    let lines = played.as_ref().ok().and_then(|totals| totals.events);
    let recorded = Record::finish(session.seats(), lines);
    // The ticks before a bad line still count, and a reader that has left explains any error.
    out.flush()?;
    report.finish(played.with_context(|| Input::name(&args.events))?)?;
    recorded
}

/// Plays every line of `input`, and then a second more, in which timers can finish.
pub fn play(input: impl BufRead, session: &mut Session, report: &mut dyn Report) -> Result<Totals> {
    let (mut reader, mut events, rate) = (Reader::new(input), 0, session.rate());
    let (mut now, mut furthest_touch) = (Time::ZERO, None::<[f32; 2]>);
    while let Some(entry) = reader.next().transpose()? {
        now = now.max(entry.time());
        session.advance_to(now, report)?;
        match entry {
            Entry::Event(event) => {
                if let Change::Touch(_, [x, y]) = event.change {
                    let [right, bottom] = furthest_touch.unwrap_or_default();
                    furthest_touch = Some([right.max(x.get()), bottom.max(y.get())]);
                }
                session.push(event);
            }
            Entry::Context { name, active, .. } => {
                let switched = session.switch(&name, active, now);
                switched.map_err(|error| anyhow!("line {}: {error}", reader.line()))?;
            }
        }
        events += 1;
    }
    // Far more often a failed export or the wrong file than what was meant.
    ensure!(events > 0, "there are no events in it");
    let ticks = session.tick() + u64::from(rate.0) + 1;
    session.run_until(ticks, report)?;
    if let Some([x, y]) = furthest_touch
        && session.seats().inputs().any(lacks_surface)
    {
        let why = format_args!(
            "on-screen sticks and buttons need the screen's size, from --surface WxH or a \
             surface-size line; these touches reach {x:.0}x{y:.0}"
        );
        tell(style("warning").yellow(), why);
    }
    Ok(Totals { ticks, events: Some(events) })
}

fn lacks_surface(input: &Sampler) -> bool {
    let mut kinds = input.touch_controls().map(|control| control.kind);
    input.pointer().surface_size().contains(&0.0)
        && kinds.any(|kind| matches!(kind, TouchKind::Button | TouchKind::Stick))
}
