//! A tape of each version is kept in `kept/`, and must open and replay in every later release.

use keytick::{FixedStep, Sampler, Tape, Time};

use crate::session::Session;

#[test]
fn the_tape_of_version_1_opens_and_replays() {
    let tape = Tape::from_bytes(*include_bytes!("kept/version-1.tape")).unwrap();
    let it = tape.summary();
    assert_eq!([it.ticks, it.steps, it.events, it.switches, it.swaps], [400, 413, 3310, 11, 4]);
    assert_eq!((tape.label("game"), tape.is_cut()), (Some("seed 21"), false));

    let mut input = Sampler::default();
    input.play(tape);
    assert!(input.buttons().iter().any(|button| button.down()), "it starts in a hold");
    let mut presses = 0;
    while input.is_playing() {
        input.tick(Time::ZERO);
        presses += input.buttons().iter().map(|button| button.presses()).sum::<u32>();
    }
    assert_eq!((presses, input.playback().unwrap().divergence()), (311, None));
}

/// Release 0.1.0 recorded this with `crouch` toggled on. A combo comes 4 µs late and then in time.
/// After a swap of maps, a charge is 20 µs short and then long enough.
fn near_misses() -> Sampler {
    let mut input = Sampler::default();
    input.play(Tape::from_bytes(*include_bytes!("kept/version-1-near-misses.tape")).unwrap());
    input
}

#[test]
fn a_move_that_version_1_just_missed_is_still_missed() {
    let (mut input, mut moves) = (near_misses(), Vec::new());
    while input.is_playing() {
        input.tick(Time::ZERO);
        let made = ["combo", "sonic"].into_iter().filter(|&name| input.pressed(name));
        moves.extend(made.map(|name| (name, input.playback().unwrap().position())));
    }
    assert_eq!(moves, [("combo", 44), ("sonic", 174)]);
    assert_eq!(input.playback().unwrap().divergence(), None);
}

#[test]
fn a_toggle_that_was_on_before_a_tape_of_version_1_reads_as_on() {
    let mut input = near_misses();
    input.tick(Time::ZERO);
    assert!(input.down("crouch") && input.toggled("crouch").unwrap());
}

#[test]
fn the_tape_of_version_2_opens_and_reads_the_same() {
    let tape = Tape::from_bytes(*include_bytes!("kept/version-2.tape")).unwrap();
    let (mut input, mut clock, mut hash) = (Sampler::default(), FixedStep::new(50.0), 0);
    input.play(tape);
    while input.is_playing() {
        clock.step(&mut input, Time::ZERO);
        let buttons =
            input.buttons().iter().flat_map(|it| [it.down().into(), it.presses(), it.releases()]);
        let axes =
            input.axes().iter().flat_map(|it| [it.value(), it.mean()].concat()).map(f32::to_bits);
        let raw = [
            input.end().micros() as u32,
            input.keys().held.words()[0],
            input.fingers().len() as u32,
        ];
        let bytes: Vec<u8> = buttons.chain(axes).chain(raw).flat_map(u32::to_le_bytes).collect();
        hash = twox_hash::XxHash32::oneshot(hash, &bytes);
    }
    assert_eq!((input.playback().unwrap().position(), hash), (400, 1_923_014_712));
}

#[test]
#[ignore = "run once for each new version of the format; it never overwrites a tape"]
fn keep_a_tape_of_this_version() {
    let mut game = Session::new(21, Some(FixedStep::new(50.0)));
    game.run(120);
    game.input.record();
    game.input.label_recording("game", "seed 21");
    game.run(400);
    let path = format!("tests/tapes/kept/version-{}.tape", Tape::VERSION);
    game.input.tape().unwrap().save(path).unwrap();
}
