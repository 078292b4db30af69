//! The example, run as a user would run it.

use std::process::Command;

fn two_ships(args: &[&str]) -> Vec<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_two-ships")).args(args).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    text.lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_both_flew_and_fired(state: &str) {
    assert!(state.starts_with("frame 240: "), "{state}");
    assert!(!state.contains(" 0 shots") && !state.contains("0.00, 0.00]"), "{state}");
}

#[test]
fn the_ships_pass_the_sync_test() {
    assert_both_flew_and_fired(&two_ships(&["sync-test"])[1]);
}

#[test]
fn two_processes_with_delay_and_loss_end_on_the_same_state() {
    let lines = two_ships(&[]);
    assert_eq!(lines[1], lines[3]);
    assert_both_flew_and_fired(&lines[1]);
    assert!(lines.iter().any(|line| line.contains("rolled back") && !line.contains(" 0 times")));
}
