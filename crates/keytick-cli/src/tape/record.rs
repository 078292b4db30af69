//! `--record`, for `run` and `watch`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use console::style;
use keytick::{Error, Sampler};

use super::{LINES, RATE};
use crate::rate::Rate;
use crate::text::{self, tell};

#[derive(clap::Args)]
pub struct Record {
    /// Record a tape, for `keytick replay`
    #[arg(long, value_name = "TAPE")]
    record: Option<PathBuf>,
    /// Let --record overwrite a file
    #[arg(long, requires = "record")]
    force: bool,
}

impl Record {
    /// Starts the recording, if one is asked for. The files in `inputs` are never overwritten.
    pub fn start(&self, input: &mut Sampler, rate: Rate, inputs: &[&Path]) -> Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        let name = text::path(path);
        if path == Path::new("-") {
            bail!("--record needs a file, as standard output has the report");
        }
        if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
            bail!("{name}: this is also an input, so it cannot be the tape");
        }
        let mut file = match if self.force { File::create(path) } else { File::create_new(path) } {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name}: this file exists; --force overwrites it")
            }
            created => created.context(name.clone())?,
        };
        input.record_with(move |bytes| {
            file.write_all(bytes).map_err(|error| {
                tell(style("warning").yellow(), format_args!("{name}: {error}; recording stops"));
                Error::new(format!("{name}: the tape could not be written to its end: {error}"))
            })
        });
        input.label_recording(RATE, &rate.0.to_string());
        Ok(())
    }

    /// Ends the recording, if there is one. A write that failed on the way is an error now.
    pub fn finish(input: &mut Sampler, lines: Option<u64>) -> Result<()> {
        lines.inspect(|lines| _ = input.label_recording(LINES, &lines.to_string()));
        Ok(input.stop_recording().map(drop)?)
    }
}
