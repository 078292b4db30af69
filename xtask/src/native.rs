//! The steps for the native sources and the command.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup;

/// Checks the native crates for the systems that this machine may not run.
pub fn cross(sh: &Shell) -> Result<()> {
    for target in ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let sh = setup::cross(sh, target)?;
        cmd!(sh, "cargo check --target {target} --all-features -p keytick").run()?;
    }
    Ok(())
}
