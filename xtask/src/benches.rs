//! The benchmarks beside the peers, and the fuzz targets. Each is a workspace of its own.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn lint(sh: &Shell) -> Result<()> {
    for workspace in ["benches", "fuzz"] {
        let _inside = sh.push_dir(workspace);
        cmd!(sh, "cargo fmt --check").run()?;
        cmd!(sh, "cargo clippy --all-targets -- -D warnings").run()?;
    }
    Ok(())
}

pub fn run(sh: &Shell, workloads: &[String]) -> Result<()> {
    sh.change_dir("benches");
    Ok(cmd!(sh, "cargo run --release -- {workloads...}").run()?)
}
