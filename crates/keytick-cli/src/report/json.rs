//! Output for programs: a line for each tick in which an action changed.

use std::io::{self, Write};

use keytick::ActionMap;
use serde_json::Value;

use super::{Reading, Report, Totals};

pub struct Json<W> {
    out: W,
    /// Each action's name, already quoted.
    names: Vec<String>,
    names_players: bool,
    line: Vec<u8>,
}

impl<W: Write> Json<W> {
    pub fn new(map: &ActionMap, names_players: bool, out: W) -> Json<W> {
        let names =
            map.actions().iter().map(|action| Value::from(action.name()).to_string()).collect();
        Json { out, names, names_players, line: Vec::new() }
    }

    fn write_line(
        &mut self,
        tick: u64,
        player: Option<usize>,
        changes: &[(usize, Reading)],
    ) -> io::Result<()> {
        // serde_json writes numbers several times as fast as `write!` does.
        macro_rules! put {
            ($($text:literal $($value:expr)?),*) => {{$(
                self.line.extend_from_slice($text.as_bytes());
                $(serde_json::to_writer(&mut self.line, &$value)?;)?
            )*}};
        }
        self.line.clear();
        put!(r#"{"tick":"# tick);
        if let Some(player) = player {
            put!(r#","player":"# player);
        }
        put!(r#","actions":{"#);
        let first = player.unwrap_or(0) * self.names.len();
        for &(action, reading) in changes {
            self.line.extend_from_slice(self.names[action - first].as_bytes());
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
}

impl<W: Write> Report for Json<W> {
    fn tick(&mut self, tick: u64, changes: &[(usize, Reading)]) -> io::Result<()> {
        if !self.names_players {
            return self.write_line(tick, None, changes);
        }
        let actions = self.names.len();
        let mut players = changes.chunk_by(|a, b| a.0 / actions == b.0 / actions);
        players.try_for_each(|own| self.write_line(tick, Some(own[0].0 / actions), own))
    }

    fn finish(&mut self, _: Totals) -> io::Result<()> {
        self.out.flush()
    }
}
