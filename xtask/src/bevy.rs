//! The step for keytick-bevy, which is a workspace of its own.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

pub fn test(sh: &Shell) -> Result<()> {
    setup::component(sh, "fmt", "rustfmt")?;
    setup::component(sh, "clippy", "clippy")?;
    sh.change_dir("crates/keytick-bevy");
    cmd!(sh, "cargo fmt --check").run()?;
    cmd!(sh, "cargo clippy --all-targets -- -D warnings").run()?;
    // The tests' own dependencies keep Bevy's features as they were, so little is checked again.
    cmd!(sh, "cargo clippy --lib --tests --no-default-features -- -D warnings").run()?;
    cmd!(sh, "cargo doc --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cmd!(sh, "cargo test --no-fail-fast").run()?;
    if cfg!(target_os = "linux") {
        setup::x_server(sh)?;
        cmd!(sh, "cargo test --test x11 -- --ignored").run()?;
    }
    Ok(())
}
