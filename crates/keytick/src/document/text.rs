//! A document that came from text, and so can turn a path into a line and a column.

use alloc::{format, string::String, vec::Vec};

use super::{Error, Node, Place, Value, printable};

/// A parsed TOML or JSON text.
#[derive(Clone, Debug)]
pub struct Document {
    value: Value,
    spans: Spans,
    lines: Lines,
}

/// Where a value and its name start in the text, in a tree of the same shape as the values.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub name: usize,
    pub value: usize,
    pub children: Vec<Spans>,
}

/// A fault in the text itself: its byte offset and its cause.
pub(super) type Fault = (usize, String);
pub(super) type Parsed = Result<(Value, Spans), Fault>;

impl Document {
    /// The longest text that is read, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;

    pub(super) fn parse(text: &str, parser: fn(&str) -> Parsed) -> Result<Document, Error> {
        if text.len() > Document::MAX_BYTES {
            return Err(Error::new("the text is over the limit of 4 MiB"));
        }
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let lines = Lines::new(text);
        match parser(text) {
            Ok((value, spans)) => Ok(Document { value, spans, lines }),
            Err((offset, cause)) => Err(Error::at(
                Place { line_column: Some(lines.find(offset)), ..Place::default() },
                printable(&cause),
            )),
        }
    }

    /// Parses either format. It is JSON if it starts as JSON does, which TOML never can.
    #[cfg(all(feature = "json", feature = "toml"))]
    pub fn from_text(text: &str) -> Result<Document, Error> {
        let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '/']);
        if is_json { Document::from_json(text) } else { Document::from_toml(text) }
    }

    /// What the text holds.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Runs `reader` on the top of the document, and gives its error a line and a column.
    pub fn read<T>(&self, reader: impl FnOnce(&Node) -> Result<T, Error>) -> Result<T, Error> {
        reader(&Node::root(&self.value)).map_err(|mut error| {
            self.locate(&mut error.0.0);
            error
        })
    }

    /// Gives a place in this document its line and column.
    pub fn locate(&self, place: &mut Place) {
        let spans = (place.route.iter())
            .fold(&self.spans, |spans, &index| spans.children.get(index).unwrap_or(spans));
        place.line_column =
            Some(self.lines.find(if place.at_name { spans.name } else { spans.value }));
    }
}

pub(super) fn check_depth(depth: usize, offset: usize) -> Result<(), Fault> {
    match depth > Value::MAX_DEPTH {
        true => Err((offset, format!("nested deeper than the limit of {}", Value::MAX_DEPTH))),
        false => Ok(()),
    }
}

/// Finds a line and a column in logarithmic time, even in a text that is one long line.
#[derive(Clone, Debug)]
struct Lines {
    starts: Vec<usize>,
    /// The bytes that continue a character, and so take no column.
    continuations: Vec<usize>,
}

impl Lines {
    fn new(text: &str) -> Lines {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Lines {
            starts: core::iter::once(0).chain(breaks).collect(),
            continuations: (0..text.len()).filter(|&at| !text.is_char_boundary(at)).collect(),
        }
    }

    fn find(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset);
        let characters = |end| end - self.continuations.partition_point(|&at| at < end);
        (line, characters(offset) - characters(self.starts[line - 1]) + 1)
    }
}
