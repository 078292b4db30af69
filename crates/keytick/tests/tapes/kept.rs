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
