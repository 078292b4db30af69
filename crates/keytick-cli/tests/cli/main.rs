//! The command, run as a user runs it.

mod check;
mod players;
mod recordings;
mod run;
mod tapes;
#[cfg(target_os = "linux")]
mod watch;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder of files to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (name, text) in files {
            std::fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keytick"));
        command.current_dir(&self.0).args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, args: &str) -> Ran {
        self.command(args).output().unwrap().into()
    }
}

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    /// The lines of a successful `--json` run.
    #[track_caller]
    fn ticks(&self) -> Vec<Value> {
        assert_eq!((self.code, &*self.err), (0, ""));
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn failed_with(&self, parts: &[&str]) {
        assert_eq!(self.code, 1, "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{}", self.err);
    }
}

#[test]
fn the_demo_needs_no_files() {
    let demo = Folder::with(&[]).run("demo");
    assert_eq!((demo.code, &*demo.err), (0, ""));
    for line in ["jump     2 presses", "confirm  1 press", "holster  1 press", "1 cancel"] {
        assert!(demo.out.contains(line), "{}", demo.out);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for args in ["", "frobnicate", "run only-a-map.toml", "run a b --rate 0", "run a b --rate x"] {
        let ran = Folder::with(&[]).run(args);
        assert_eq!((ran.code, &*ran.out), (2, ""), "{args}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::with(&[]).run("completions bash").out.contains("--rate"));
}

#[test]
fn the_manual_shows_what_the_command_prints_and_reads() {
    let block = |page: &str, language: &str| {
        let page = std::fs::read_to_string(format!("../../docs/{page}")).unwrap();
        page.split(&format!("```{language}\n"))
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
            .to_owned()
    };
    let map = include_str!("../../demo/controls.toml");
    let folder = Folder::with(&[("map.toml", map), ("events.jsonl", &block("events.md", "jsonl"))]);
    assert!(folder.run("demo").out.contains(&block("cli.md", "text")));
    assert!(folder.run("demo --json").out.contains(&block("cli.md", "json")));
    assert!(!folder.run("run map.toml events.jsonl --json").ticks().is_empty());
}
