//! The step for the example of a wasm guest, which is a workspace of its own.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn test(sh: &Shell) -> Result<()> {
    setup::component(sh, "fmt", "rustfmt")?;
    setup::component(sh, "clippy", "clippy")?;
    sh.change_dir("examples/guest");
    cmd!(sh, "cargo fmt --check").run()?;
    cmd!(sh, "cargo clippy --workspace -- -D warnings").run()?;

    // A debug build of wasmtime is slow to compile a guest, so the guest is a small, optimised one.
    let cross = setup::cross(sh, TARGET)?;
    cmd!(cross, "cargo build -p game --release --target {TARGET}").run()?;
    let game = setup::target_dir(&cross).join(TARGET).join("release/game.wasm");
    let printed = cmd!(sh, "cargo run -p host -- {game}").read()?;
    println!("{printed}");
    ensure!(printed.lines().eq(sh.read_file("expected.txt")?.lines()), "that is not expected.txt");
    Ok(())
}
