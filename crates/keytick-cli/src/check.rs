//! `keytick check`: what is wrong with a map.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::map_file::MapFile;
use crate::text::count;

#[derive(clap::Args)]
pub struct Args {
    /// The action map, in TOML or JSON
    map: PathBuf,
}

pub fn check(args: &Args) -> Result<()> {
    let file = MapFile::read(&args.map)?;
    let map = file.compile()?;
    let mut parts = vec![
        count(map.actions().len() as u64, "action", "actions"),
        count(map.bindings().len() as u64, "binding", "bindings"),
    ];
    if let contexts @ 1.. = map.contexts().len() - 1 {
        parts.push(count(contexts as u64, "context", "contexts"));
    }
    Ok(writeln!(io::stdout(), "{}: ok, {}", file.name, parts.join(", "))?)
}
