//! A long run, outside the usual tests:
//! `cargo test --release -p keytick --test laws -- --ignored --nocapture`

use fastrand::Rng;
use keytick::map::Value;
use keytick::{ActionMap, Bind, Event, Key, Sampler, Time};

use crate::game::{self, Map, Step};
use crate::play;

const EVENTS: u64 = 100_000_000;

/// The map with one more action, which nothing can hide, so that its presses can be counted.
fn with_canary(map: &Map) -> ActionMap {
    let Value::Table(mut sections) = map.compile().source().clone() else { unreachable!() };
    let Value::Table(actions) = &mut sections[0].1 else { unreachable!() };
    actions.push(("canary".into(), Bind::new("F13").always(true).into()));
    ActionMap::from_value(Value::Table(sections)).unwrap()
}

/// Plays one map and its rebinds, and returns how many events that took.
fn play_a_game(input: &mut Sampler, random: &mut Rng) -> u64 {
    let (map, start) = (Map::random(random, true), input.end().micros());
    input.set_map(with_canary(&map));
    let canary = input.map().button("canary").unwrap();
    // One game in eight runs no tick until its end.
    let (stalls, mut events, mut sent, mut seen) = (random.u8(..8) == 0, 0, 0, 0);
    for step in game::script(random, &map, 2000) {
        match step {
            Step::Event(_, event) => {
                let time = event.time.after(start);
                input.push(Event { time, ..event });
                events += 1;
                if random.u8(..16) == 0 {
                    input.push(Event::key_down(time, Key::F13));
                    input.push(Event::key_up(time, Key::F13));
                    sent += 1;
                }
            }
            Step::Tick(_) if stalls => {}
            Step::Tick(end) => {
                input.tick(Time::from_millis(end).after(start));
                seen += input[canary].presses();
            }
            Step::Swap(map) => input.set_map(with_canary(&map)),
            step => play(input, &step),
        }
    }
    let end = Time::from_millis(100_000).after(start);
    input.push(Event::blur(end));
    input.tick(end);
    assert_eq!(seen + input[canary].presses(), sent, "a press was lost or doubled");
    input.tick(end.after(1000));
    assert!(input.buttons().iter().all(|button| !button.down()), "a button is stuck");
    assert!(input.axes().iter().all(|axis| axis.mean() == [0.0; 2]), "an axis is stuck");
    events
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn a_hundred_million_events_leave_nothing_stuck_lost_or_leaked() {
    let (mut input, mut random) = (Sampler::default(), Rng::with_seed(1));
    let (mut events, mut grown) = (0, 0);
    for tenth in 1..=10 {
        let counted = allocation_counter::measure(|| {
            while events < EVENTS / 10 * tenth {
                events += play_a_game(&mut input, &mut random);
            }
        });
        grown += counted.bytes_current;
        println!("{events} events, {grown} bytes more in use than at the start");
        assert!(grown < 256 << 10);
    }
}
