//! The steps for the native sources and the command.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{guest, setup};

/// Checks the native crates for the systems that this machine may not run.
pub fn cross(sh: &Shell) -> Result<()> {
    for target in ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let sh = setup::cross(sh, target)?;
        cmd!(sh, "cargo check --target {target} --all-features -p keytick-native -p keytick-cli")
            .run()?;
    }
    Ok(())
}

/// Plays virtual pads into the gilrs source, through a real kernel.
pub fn pad(sh: &Shell) -> Result<()> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        eprintln!("skipped: the guest runs programs built for x86-64 Linux");
        return Ok(());
    }
    setup::gamepad_library(sh)?;
    let build = cmd!(sh, "cargo test --workspace --all-features --test kernel_pad --no-run");
    build.run()?;
    let messages = build.arg("--message-format=json").quiet().ignore_stderr().read()?;
    let mut strings = messages.split('"');
    let program = strings.rfind(|path| path.contains("/deps/kernel_pad-"));
    guest::run_ignored_tests(sh, Path::new(program.context("cargo built no kernel_pad test")?))
}

/// Drives `keytick watch` with real X events.
pub fn window(sh: &Shell) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("skipped: this needs an X server");
        return Ok(());
    }
    setup::gamepad_library(sh)?;
    setup::x_server(sh)?;
    Ok(cmd!(sh, "cargo test --workspace --all-features --test cli -- --ignored watch::").run()?)
}
