//! Output for programs: a line for each tick in which an action changed.

use std::io::{self, Write};

use keytick::ActionMap;
use serde_json::Value;

use super::{Reading, Report, Totals};

pub struct Json<W> {
    out: W,
    /// Each action's name, already quoted.
    names: Vec<String>,
    line: Vec<u8>,
}

impl<W: Write> Json<W> {
    pub fn new(map: &ActionMap, out: W) -> Json<W> {
        let names =
            map.actions().iter().map(|action| Value::from(action.name()).to_string()).collect();
        Json { out, names, line: Vec::new() }
    }
}

impl<W: Write> Report for Json<W> {
    fn tick(&mut self, tick: u64, changes: &[(usize, Reading)]) -> io::Result<()> {
        // serde_json writes numbers several times as fast as `write!` does.
        macro_rules! put {
            ($($text:literal $($value:expr)?),*) => {{$(
                self.line.extend_from_slice($text.as_bytes());
                $(serde_json::to_writer(&mut self.line, &$value)?;)?
            )*}};
        }
        self.line.clear();
        put!(r#"{"tick":"# tick, r#","actions":{"#);
        for &(action, reading) in changes {
            self.line.extend_from_slice(self.names[action].as_bytes());
            match reading {
                Reading::Button { down, presses, releases, cancels } => put!(
                    r#":{"down":"# down,
                    r#","presses":"# presses,
                    r#","releases":"# releases,
                    r#","cancels":"# cancels
                ),
                Reading::Axis(value) => put!(r#":{"value":"# value),
                Reading::Axis2(value) => put!(r#":{"value":"# value),
            }
            put!("},");
        }
        self.line.pop();
        put!("}}\n");
        self.out.write_all(&self.line)
    }

    fn finish(&mut self, _: Totals) -> io::Result<()> {
        self.out.flush()
    }
}
