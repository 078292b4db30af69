//! Writes the key table as a page of the docs.

use anyhow::{Result, ensure};
use keytick_keys::Key;
use xshell::Shell;

const PAGE: &str = "docs/keys.md";
const COLUMNS: usize = 4;

const INTRODUCTION: &str = "# The key table

<!-- Written by `cargo xtask keys`. -->

Each physical key has one index, which tapes and wasm guests hold. The table only grows: a new key
takes the next free index below 248, and 248 to 255 belong to the pointer. In a set of keys, key `c`
is bit `c & 31` of word `c >> 5` in eight `u32`.

The names are the `code` values of [W3C UI Events](https://www.w3.org/TR/uievents-code/), and tell
the position on a US keyboard whatever the player's layout. `Super` is another name for the Meta key.
";

fn page() -> String {
    let rows = Key::ALL.len().div_ceil(COLUMNS);
    let mut page = format!("{INTRODUCTION}\n{}|\n", "| Index | Key ".repeat(COLUMNS));
    page += &format!("{}|\n", "| --: | --- ".repeat(COLUMNS));
    for row in 0..rows {
        for key in (0..COLUMNS).map(|column| Key::ALL.get(column * rows + row)) {
            page += &key.map_or("| | ".into(), |key| format!("| {} | `{key}` ", key.index()));
        }
        page += "|\n";
    }
    page
}

pub fn write(sh: &Shell) -> Result<()> {
    Ok(sh.write_file(PAGE, page())?)
}

pub fn check(sh: &Shell) -> Result<()> {
    ensure!(sh.read_file(PAGE)?.lines().eq(page().lines()), "run `cargo xtask keys`");
    Ok(())
}
