//! The step for keytick-bevy, which is a workspace of its own.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

pub fn test(sh: &Shell) -> Result<()> {
    setup::component(sh, "fmt", "rustfmt")?;
    setup::component(sh, "clippy", "clippy")?;
    sh.change_dir("crates/keytick-bevy");
    cmd!(sh, "cargo fmt --check").run()?;
    // With the tests among the targets, Bevy has the same features each time and is checked once.
    cmd!(sh, "cargo clippy --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --lib --tests --no-default-features -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo test --no-fail-fast").run()?)
}
