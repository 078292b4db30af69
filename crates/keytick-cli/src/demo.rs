//! `keytick demo`: `run`, on a map and a few seconds of input that are built in.

use std::io::Write;

use anyhow::Result;
use console::style;
use keytick::ActionMap;

use crate::rate::Rate;
use crate::report::{Format, Listing};
use crate::session::Session;
use crate::streams::Output;

const MAP: &str = include_str!("../demo/controls.toml");
const EVENTS: &str = include_str!("../demo/events.jsonl");

const NOTES: &str = "\
The first jump was a tap of 6 ms, inside one tick, and it still counts.
Ctrl+S saved, and did not also move down. R tapped reloads, and held it holsters.
The Space that closed the menu did not jump. The stick's drift moved nothing.
The window lost focus with the mouse button down, so fire was cancelled.

Try a map of your own: keytick watch MAP";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
}

pub fn demo(args: &Args) -> Result<()> {
    let (map, mut out) = (ActionMap::from_toml(MAP)?, Output::new());
    if !args.format.json {
        writeln!(
            out,
            "{}\n\n{MAP}\n{}\n",
            style("This map").bold(),
            style("on a few seconds of play").bold()
        )?;
    }
    let mut report = args.format.report(&map, Rate::DEFAULT, Listing::Never, &out);
    let totals =
        crate::run::play(EVENTS.as_bytes(), &mut Session::new(map, Rate::DEFAULT), &mut *report)?;
    report.finish(totals)?;
    if !args.format.json {
        writeln!(out, "\n{NOTES}")?;
    }
    Ok(out.flush()?)
}
