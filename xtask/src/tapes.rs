//! The step that plays the same tapes natively and in wasm.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{setup, web};

pub fn test(sh: &Shell) -> Result<()> {
    web::package(sh)?;
    cmd!(sh, "cargo build -p keytick-cli").run()?;
    sh.set_var("KEYTICK_BIN", setup::target_dir(sh).join("debug/keytick"));
    web::node_tests(sh, "js/tests/tapes")
}
