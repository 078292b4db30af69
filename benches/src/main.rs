//! Prints nanoseconds a tick for each workload, or for those named on the command line.

use keytick_benches::race::{Pass, race};
use keytick_benches::rivals::{bevy_app, bitset, enhanced_input, leafwing, ours, winit_input_map};
use keytick_benches::workload::Workload;

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    println!(
        "| Workload | Keytick | by name | bitset | winit-input-map | enhanced_input | leafwing | \
         Fastest peer / Keytick | Keytick / bitset |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for workload in Workload::all() {
        if chosen.is_empty() || chosen.iter().any(|name| name == workload.name) {
            report(&workload);
        }
    }
}

fn report(workload: &Workload) {
    let mut passes: Vec<Pass> = vec![
        bevy_app::empty(workload),
        ours::by_handle(workload),
        ours::by_name(workload),
        enhanced_input::pass(workload),
    ];
    if !workload.action_layer {
        passes.extend(
            [bitset::pass, winit_input_map::pass, leafwing::pass].map(|pass| pass(workload)),
        );
    }
    let laps = race(workload.ticks.len(), &mut passes);
    let checksums: Vec<u64> = laps[1..].iter().map(|lap| lap.checksum).collect();
    let agree = checksums.iter().all(|&sum| sum == checksums[0]);
    assert!(agree || workload.action_layer, "{}: {checksums:?}", workload.name);

    let nanos = |at: usize| laps.get(at).map(|lap| lap.nanos);
    let in_bevy = |at: usize| nanos(at).map(|nanos| nanos - laps[0].nanos);
    let (keytick, bitset, peers) = (laps[1].nanos, nanos(4), [nanos(5), in_bevy(3), in_bevy(6)]);
    let fastest = peers.into_iter().flatten().fold(f64::MAX, f64::min);
    let times = [nanos(1), nanos(2), bitset].into_iter().chain(peers);
    let times: Vec<String> =
        times.map(|time| time.map_or("".into(), |time| format!("{time:.0}"))).collect();
    let beside_bitset = bitset.map_or("".into(), |bitset| format!("{:.1}×", keytick / bitset));
    println!(
        "| {} | {} | {:.1}× | {beside_bitset} |",
        workload.name,
        times.join(" | "),
        fastest / keytick
    );
}
