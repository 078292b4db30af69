//! Prints what each rival reads after a key goes down and up within one tick.

use keytick_benches::rivals::{enhanced_input, leafwing, ours, winit_input_map};
use keytick_benches::workload::{Input, WASD, Workload};

fn main() {
    let tap = [true, false].map(|down| Input::Key { key: WASD, down });
    let workload = Workload { ticks: vec![tap.into()], ..Workload::keyed("short tap", 1, 0) };
    println!("| Rival | down | pressed | released |\n|---|---|---|---|");
    for (name, mut pass) in [
        ("Keytick", ours::by_handle(&workload)),
        ("winit-input-map", winit_input_map::pass(&workload)),
        ("enhanced_input", enhanced_input::pass(&workload)),
        ("leafwing", leafwing::pass(&workload)),
    ] {
        // With one action, the checksum is its three reads as bits.
        let checksum = pass();
        let [down, pressed, released] = [1, 2, 4].map(|bit| checksum & bit != 0);
        println!("| {name} | {down} | {pressed} | {released} |");
    }
}
