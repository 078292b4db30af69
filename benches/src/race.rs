//! Times rivals in turns, so that a busy machine slows them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Runs a whole script and returns its checksum.
pub type Pass<'a> = Box<dyn FnMut() -> u64 + 'a>;

/// How one rival did.
#[derive(Clone, Copy)]
pub struct Lap {
    /// Nanoseconds a tick, in its quickest pass.
    pub nanos: f64,
    pub checksum: u64,
}

const ROUNDS: u32 = 20;
/// What each rival gets in each round.
const TURN: Duration = Duration::from_millis(10);
/// A rival that has had this much time, and at least one pass, sits out.
const BUDGET: Duration = Duration::from_secs(2);

/// Times passes of `ticks` each, after one to warm up.
pub fn race(ticks: usize, passes: &mut [Pass]) -> Vec<Lap> {
    let mut laps: Vec<Lap> =
        passes.iter_mut().map(|pass| Lap { nanos: f64::MAX, checksum: pass() }).collect();
    let mut spent = vec![Duration::ZERO; passes.len()];
    for round in 1..=ROUNDS {
        for ((pass, lap), spent) in passes.iter_mut().zip(&mut laps).zip(&mut spent) {
            let until = (*spent + TURN).min(BUDGET * round / ROUNDS);
            while *spent < until {
                let start = Instant::now();
                lap.checksum = black_box(pass());
                let took = start.elapsed();
                lap.nanos = lap.nanos.min(took.as_nanos() as f64 / ticks as f64);
                *spent += took;
            }
        }
    }
    laps
}
