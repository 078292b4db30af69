//! The subcommands and options that write and read tapes.

pub mod export;
pub mod record;
pub mod replay;
pub mod summary;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use console::style;
use keytick::Tape;

use crate::streams::Input;
use crate::text::{duration, tell};

/// The labels that let `replay` print what `run` or `watch` printed: the ticks a second, and how
/// many lines `run` read.
const RATE: &str = "keytick.rate";
const LINES: &str = "keytick.lines";
/// Marks a run with `--players`, which names its player even when there is only one.
const PLAYERS: &str = "keytick.players";

/// The argument that names a tape.
#[derive(clap::Args)]
pub struct TapeFile {
    /// The tape; `-` is standard input
    tape: PathBuf,
    /// Which seat to read on a tape of couch play, counted from 0
    #[arg(long, value_name = "SEAT")]
    player: Option<usize>,
}

impl TapeFile {
    /// Opens the tape with all its seats, and says so if it was cut.
    fn open_whole(&self) -> Result<Tape> {
        let read = || -> Result<Tape> {
            if self.tape.as_os_str() == "-" {
                return Ok(Tape::read(io::stdin())?);
            }
            let file = File::open(&self.tape)?;
            ensure!(file.metadata()?.len() <= Tape::MAX_BYTES as u64, "a tape is at most 1 GiB");
            Ok(Tape::read(file)?)
        };
        let tape = read().with_context(|| self.name())?;
        if tape.is_cut() {
            let (name, length) = (self.name(), duration(tape.summary().seconds()));
            let message = format_args!("{name}: the tape was cut short, after {length}");
            tell(style("warning").yellow(), message);
        }
        Ok(tape)
    }

    /// Opens the seat that was asked for.
    fn open(&self) -> Result<Tape> {
        let tape = self.open_whole()?;
        let (name, seats) = (self.name(), tape.players());
        if seats > 1 && self.player.is_none() {
            let message = format_args!("{name}: this is seat 0 of {seats}; --player picks another");
            tell(style("note").cyan(), message);
        }
        let last = seats - 1;
        tape.player(self.player.unwrap_or(0))
            .with_context(|| format!("{name}: its last seat is {last}"))
    }

    fn name(&self) -> String {
        Input::name(&self.tape)
    }
}
