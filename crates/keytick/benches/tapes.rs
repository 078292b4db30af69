//! What recording adds to a tick, and how fast a tape replays: `cargo bench -p keytick --bench tapes`.
//!
//! The rivals take turns, and each keeps its best of many short rounds.

use std::hint::black_box;
use std::time::Instant;

use keytick::{ActionMap, Axis2, Button, Change, Event, Key, Sampler, Tape, Time};

const TICKS: usize = 1024;
const ROUNDS: usize = 400;

struct Game {
    input: Sampler,
    buttons: Vec<Button>,
    axis: Axis2,
}

impl Game {
    /// 32 buttons of two keys each, and one axis2.
    fn new() -> Game {
        let mut map = ActionMap::builder().action("move", ["WASD", "Mouse.Delta"]);
        for (at, pair) in keys()[4..].chunks(2).enumerate() {
            map = map.action(&format!("a{at}"), [pair[0], pair[1]]);
        }
        let map = map.build().unwrap();
        let buttons = map.actions().iter().filter_map(|action| action.handle()).collect();
        Game { buttons, axis: map.axis2("move").unwrap(), input: Sampler::new(map) }
    }

    /// Pushes, ticks and reads every action.
    fn run(&mut self, script: &[Vec<Event>]) {
        for events in script {
            let start = self.input.end();
            for event in events {
                self.input.push(Event { time: start.after(event.time.micros()), ..*event });
            }
            self.input.tick(start.after(16_667));
            let input = black_box(&self.input);
            let states = self.buttons.iter().map(|&button| &input[button]);
            let flags = states.map(|it| [it.down(), it.pressed(), it.released()].map(u32::from));
            black_box((flags.flatten().sum::<u32>(), input[self.axis].value()));
        }
    }
}

fn keys() -> Vec<Key> {
    let wasd = [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD];
    wasd.into_iter()
        .chain(Key::ALL.iter().copied().filter(|key| !wasd.contains(key)))
        .take(68)
        .collect()
}

/// Keys go down and up at random microseconds, a quarter of them WASD, with about four held.
fn typing(events: u64) -> Vec<Vec<Event>> {
    let (keys, mut held, mut rng) = (keys(), Vec::new(), fastrand::Rng::with_seed(5));
    let mut event = |at: u64| {
        let time = Time::from_micros(at * 4000 + rng.u64(..4000));
        if rng.usize(..8) < held.len() {
            return Event::key_up(time, held.swap_remove(rng.usize(..held.len())));
        }
        held.push(keys[if rng.u8(..4) == 0 { rng.usize(..4) } else { rng.usize(4..keys.len()) }]);
        Event::key(time, held[held.len() - 1], Change::Down)
    };
    (0..TICKS).map(|_| (0..events).map(&mut event).collect()).collect()
}

fn fast_mouse() -> Vec<Vec<Event>> {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut event = |at: u64| {
        Event::motion(Time::from_micros(at * 125), rng.i8(-3..4).into(), rng.i8(-3..4).into())
    };
    (0..TICKS / 8).map(|_| (0..133).map(&mut event).collect()).collect()
}

fn main() {
    println!(
        "{:<13}{:>10}{:>14}{:>8}{:>9}{:>22}",
        "", "tick, ns", "recording, ns", "ratio", "B/event", "open+replay, M ev/s"
    );
    for (name, script) in
        [("idle", typing(0)), ("typical", typing(4)), ("8 kHz mouse", fast_mouse())]
    {
        let [mut plain, mut recording, mut once] = [(); 3].map(|()| Game::new());
        recording.input.record_into(std::io::sink());
        once.input.record();
        (0..4).for_each(|_| once.run(&script));
        let tape = once.input.tape().unwrap();
        once.input.stop_recording().unwrap();
        let mut replay = || {
            once.input.play(Tape::from_bytes(tape.bytes()).unwrap());
            while once.input.is_playing() {
                once.input.tick(Time::ZERO);
            }
        };
        let mut rivals: [&mut dyn FnMut(); 3] =
            [&mut || plain.run(&script), &mut || recording.run(&script), &mut replay];
        let mut best = [f64::MAX; 3];
        for _ in 0..ROUNDS {
            for (rival, best) in rivals.iter_mut().zip(&mut best) {
                let start = Instant::now();
                rival();
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
        let [plain, recording] =
            [best[0], best[1]].map(|seconds| seconds * 1e9 / script.len() as f64);
        // With no events, these two figures count ticks.
        let events = tape.summary().events.max(tape.summary().ticks) as f64;
        let (size, speed) = (tape.bytes().len() as f64 / events, events / best[2] / 1e6);
        println!(
            "{name:<13}{plain:>10.0}{recording:>14.0}{:>8.2}{size:>9.1}{speed:>22.1}",
            recording / plain
        );
    }
}
