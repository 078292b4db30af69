//! Custom controls that are held as a swap of maps binds them.

use keytick::{ActionMap, Change, Device, Event, Level, Live, Sampler, Time};

use crate::map;

fn pedal(level: f64) -> Event {
    Event::custom(Time::ZERO, "pedal", Change::Value(Level::new(level)))
}

fn unbound() -> ActionMap {
    map("brake = 'B'")
}

fn bound() -> ActionMap {
    map("brake = 'Custom.pedal'\nforce.axis = 'Custom.pedal'")
}

/// Runs a tick on these levels, and gives its presses and its axis.
fn tick(input: &mut Sampler, levels: &[f64]) -> (bool, f32) {
    levels.iter().for_each(|&level| _ = input.push(pedal(level)));
    input.tick(input.end().after(10_000));
    (input.pressed("brake"), input.axis("force"))
}

#[test]
fn a_held_pedal_moves_its_new_axis_at_once_and_presses_only_after_it_lifts() {
    for first in [unbound(), bound()] {
        let mut input = Sampler::new(first);
        input.push(pedal(0.75));
        input.tick(Time::from_millis(10));
        input.set_map(unbound());
        input.record();
        input.set_map(bound());
        let levels: [&[f64]; 4] = [&[], &[1.0], &[0.0], &[1.0]];
        let expected = [(false, 0.75), (false, 1.0), (false, 0.0), (true, 1.0)];
        assert_eq!(levels.map(|levels| tick(&mut input, levels)), expected);

        let mut replay = Sampler::new(bound());
        replay.play(input.tape().unwrap());
        assert_eq!(levels.map(|_| tick(&mut replay, &[])), expected);
    }
}

#[test]
fn a_pedal_that_lifted_or_was_cancelled_before_the_swap_presses() {
    for end in [pedal(0.0), Event::cancel(Time::ZERO, Device::CUSTOM)] {
        let mut input = Sampler::new(unbound());
        input.push(pedal(1.0));
        input.push(end);
        input.tick(Time::from_millis(10));
        input.set_map(bound());
        assert_eq!(tick(&mut input, &[]), (false, 0.0));
        assert_eq!(tick(&mut input, &[1.0]), (true, 1.0));
    }
}

#[test]
fn live_input_finds_the_hold_too() {
    let mut input = Live::new(unbound());
    input.push(pedal(0.75));
    input.set_map(bound());
    assert_eq!(input.axis("force"), 0.75);
    input.push(pedal(1.0));
    assert!(!input.pressed("brake"));
}
