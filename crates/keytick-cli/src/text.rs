//! Text for a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use console::StyledObject;
use keytick::document::is_unprintable;

/// `text` with whatever could steer a terminal, or reorder what it shows, written as an escape.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// `1 press`, `1,138 presses`.
pub fn count(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", indicatif::HumanCount(number), if number == 1 { one } else { many })
}

/// `0.25 s`, `83.7 s`, `4:10`, `2:00:00`.
pub fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    match seconds {
        ..10.0 => format!("{seconds:.2} s"),
        ..100.0 => format!("{seconds:.1} s"),
        ..3599.5 => format!("{}:{:02}", whole / 60, whole % 60),
        _ => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// Writes a message to standard error, if anyone is still listening there.
pub fn tell(label: StyledObject<&str>, message: impl Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", label.bold().for_stderr());
}

/// A path as a message names it.
pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
