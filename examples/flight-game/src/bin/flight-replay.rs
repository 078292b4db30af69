//! Flies a tape from the game with no browser, and prints how it ends as a line of JSON.

use std::path::PathBuf;
use std::process::ExitCode;

use flight_game::{Course, Replay};
use keytick::Tape;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [path] = &arguments[..] else {
        eprintln!("usage: flight-replay TAPE");
        return ExitCode::from(2);
    };
    let replay = match Tape::open(path).and_then(|tape| Replay::new(&Course::default(), tape)) {
        Ok(replay) => replay,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };
    replay.warning.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let game = replay.timeline.last();
    let (seconds, pose) = (game.time, game.ship.transform);
    let (position, rotation) = (pose.position.to_array(), pose.rotation.to_array());
    println!(r#"{{"seconds":{seconds:?},"position":{position:?},"rotation":{rotation:?}}}"#);
    ExitCode::SUCCESS
}
