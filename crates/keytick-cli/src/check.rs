//! `keytick check`: what is wrong with a map.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::style;
use keytick::map::FindingKind;

use crate::map_file::{Custom, MapFile};
use crate::text::{count, tell};

/// Warnings past this many come without an excerpt, as each costs a search of the text.
const EXCERPTS: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The action map, in TOML or JSON
    map: PathBuf,
    /// Fail on a clash or a binding that never fires, as on an error
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    custom: Custom,
}

pub fn check(args: &Args) -> Result<()> {
    let file = MapFile::read(&args.map, &args.custom)?;
    let map = file.compile()?;
    let findings = map.findings();
    for (index, finding) in findings.iter().enumerate() {
        let say = if index < EXCERPTS { MapFile::explain } else { MapFile::locate };
        tell(style("warning").yellow(), say(&file, &finding.place, &finding.message));
    }

    let mut parts = vec![
        count(map.actions().len() as u64, "action", "actions"),
        count(map.bindings().len() as u64, "binding", "bindings"),
    ];
    if let contexts @ 1.. = map.contexts().len() - 1 {
        parts.push(count(contexts as u64, "context", "contexts"));
    }
    for (kind, one, many) in [
        (FindingKind::Clash, "clash", "clashes"),
        (FindingKind::NeverFires, "binding that never fires", "bindings that never fire"),
    ] {
        if let found @ 1.. = findings.iter().filter(|finding| finding.kind == kind).count() {
            parts.push(count(found as u64, one, many));
        }
    }
    let (name, parts) = (&file.name, parts.join(", "));
    ensure!(findings.is_empty() || !args.strict, "{name}: {parts}");
    let verdict = if findings.is_empty() { "ok" } else { "usable" };
    Ok(writeln!(io::stdout(), "{name}: {verdict}, {parts}")?)
}
