//! A map from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use console::{measure_text_width, style};
use keytick::document::{Document, Place, utf8};
use keytick::map::Extensions;
use keytick::{ActionMap, Error};

use crate::text::{self, printable};

/// An excerpt shows this many characters on each side of its place.
const EXCERPT_REACH: usize = 70;

/// The option of every command that reads a map.
#[derive(clap::Args)]
pub struct Custom {
    /// The game's own conditions and processors, with commas between; they are accepted and do nothing
    #[arg(long = "custom", value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
}

/// A map's text, kept so that messages can quote it.
pub struct MapFile {
    pub name: String,
    text: String,
    /// The conditions and processors that the map may name.
    extensions: Extensions,
}

impl MapFile {
    pub fn read(path: &Path, custom: &Custom) -> Result<MapFile> {
        let name = text::path(path);
        let (mut bytes, limit) = (Vec::new(), Document::MAX_BYTES);
        let read =
            File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
        ensure!(
            read.context(name.clone())? <= limit,
            "{name}: over the limit of {} MiB",
            limit >> 20
        );
        let text = utf8(&bytes).map_err(|cause| anyhow!("{name}: {cause}"))?.to_owned();
        let extensions = custom.names.iter().fold(Extensions::new(), |all, it| all.skip(it.trim()));
        Ok(MapFile { name, text, extensions })
    }

    /// Checks and compiles the map.
    pub fn compile(&self) -> Result<ActionMap> {
        let map = self.extensions.load_text(&self.text);
        let map = map.map_err(|error| anyhow!(self.explain_all(error)))?;
        // Far more often a failed save or the wrong file than what was meant.
        ensure!(!map.actions().is_empty(), "{}: the map has no actions", self.name);
        Ok(map)
    }

    /// Explains `first`, the error that stopped the map from loading, among any others.
    fn explain_all(&self, first: Error) -> String {
        let document = Document::from_toml(&self.text).or_else(|_| Document::from_json(&self.text));
        let errors = document.map_or(vec![first], |it| self.extensions.errors_in(&it));
        let explained = errors.iter().map(|error| self.explain(error.place(), error.message()));
        Vec::from_iter(explained).join("\nerror: ")
    }

    /// `message` after its place, as editors and compilers write one.
    pub fn locate(&self, place: &Place, message: &str) -> String {
        let at =
            place.line_column().map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        match place.path() {
            "" => format!("{}{at}: {message}", self.name),
            path => format!("{}{at}: {path}: {message}", self.name),
        }
    }

    /// The same, over the line that it is about.
    pub fn explain(&self, place: &Place, message: &str) -> String {
        let excerpt = place.line_column().map(|(line, column)| self.excerpt(line, column));
        self.locate(place, message) + &excerpt.unwrap_or_default()
    }

    fn body(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }

    fn excerpt(&self, line: usize, column: usize) -> String {
        let source = self.body().lines().nth(line - 1).unwrap_or_default();
        let part = |from: usize, length: usize| {
            let part: String = source.chars().skip(from).take(length).collect();
            printable(&part.replace('\t', "    "))
        };
        let from = (column - 1).saturating_sub(EXCERPT_REACH);
        let (before, after) = (part(from, column - 1 - from), part(column - 1, EXCERPT_REACH));
        let margin = format!("{line:>5} | ");
        let indent = margin.len() + measure_text_width(&before);
        let (margin, caret) = (style(margin).dim().for_stderr(), style('^').bold().for_stderr());
        format!("\n{margin}{before}{after}\n{:indent$}{caret}", "")
    }
}
