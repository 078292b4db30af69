//! The steps that cover the whole Rust workspace.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

pub fn fmt(sh: &Shell) -> Result<()> {
    setup::component(sh, "fmt", "rustfmt")?;
    Ok(cmd!(sh, "cargo fmt --all --check").run()?)
}

pub fn clippy(sh: &Shell) -> Result<()> {
    setup::component(sh, "clippy", "clippy")?;
    setup::gamepad_library(sh)?;
    Ok(cmd!(sh, "cargo clippy --workspace --all-features --all-targets -- -D warnings").run()?)
}

pub fn test(sh: &Shell) -> Result<()> {
    setup::gamepad_library(sh)?;
    Ok(cmd!(sh, "cargo test --workspace --all-features --no-fail-fast").run()?)
}
