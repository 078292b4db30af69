//! The benchmarks beside the peers, which are a workspace of their own.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn lint(sh: &Shell) -> Result<()> {
    sh.change_dir("benches");
    cmd!(sh, "cargo fmt --check").run()?;
    Ok(cmd!(sh, "cargo clippy --all-targets -- -D warnings").run()?)
}

pub fn run(sh: &Shell, workloads: &[String]) -> Result<()> {
    sh.change_dir("benches");
    Ok(cmd!(sh, "cargo run --release -- {workloads...}").run()?)
}
