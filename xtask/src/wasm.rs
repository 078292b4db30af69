//! Builds a crate for the browser.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Something that cargo builds into one wasm module.
pub struct Module<'a> {
    /// What selects it, such as `["-p", "keytick-js"]`.
    pub cargo_args: &'a [&'a str],
    /// Its path in cargo's output folder, such as `keytick_js.wasm` or `examples/dodge.wasm`.
    pub artifact: &'a str,
    /// Whether the caller will hand the glue its bytes. If not, `init()` fetches them.
    pub inlined: bool,
}

/// Whether builds are for trying a change: they take seconds, and are neither small nor fast.
pub fn is_quick(sh: &Shell) -> bool {
    sh.var_os("KEYTICK_QUICK").is_some()
}

/// Writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` into `out`, and returns the path of the last.
pub fn build(sh: &Shell, module: &Module, out: &Path, name: &str) -> Result<PathBuf> {
    let cross = setup::cross(sh, TARGET)?;
    // Panic messages would otherwise carry this machine's paths.
    let cargo_home = sh.var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let remap = format!("--remap-path-prefix={}=", cargo_home.unwrap_or_default().display());
    let quick = is_quick(sh);
    let profile = if quick { "wasm-quick" } else { "wasm" };
    cmd!(cross, "cargo build --profile {profile} --target {TARGET}")
        .args(module.cargo_args)
        .env("CARGO_ENCODED_RUSTFLAGS", remap)
        .run()?;

    let built = setup::target_dir(&cross).join(TARGET).join(profile).join(module.artifact);
    let out = sh.create_dir(out)?;
    Bindgen::new()
        .input_path(built)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(module.inlined)
        .generate(&out)?;
    let wasm = out.join(format!("{name}_bg.wasm"));
    sh.remove_path(wasm.with_extension("wasm.d.ts"))?;
    if !quick {
        optimize(&cross, &wasm)?;
    }
    Ok(wasm)
}

/// Runs a native wasm-opt if there is one, and otherwise npm's slower build of it.
fn optimize(sh: &Shell, wasm: &Path) -> Result<()> {
    let command = if setup::succeeds(cmd!(sh, "wasm-opt --version")) {
        cmd!(sh, "wasm-opt")
    } else {
        crate::npm::tool(sh, "binaryen/bin/wasm-opt")?
    };
    // The lowest memory is the far end of the stack. Inlining large functions into their only caller
    // wins no bytes, and has a browser compile code that may never run.
    let flags = [
        "--low-memory-unused",
        "--one-caller-inline-max-function-size=60",
        "-Oz",
        "--zero-filled-memory",
        "--reorder-functions-by-name",
        "--strip-debug",
        "--strip-producers",
        "--strip-target-features",
    ];
    Ok(command.args(flags).arg(wasm).arg("-o").arg(wasm).run()?)
}
