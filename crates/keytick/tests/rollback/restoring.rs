use keytick::{Button, Driver};

use crate::{edges, fidget, map};

const TIMED: &str = "
    move = { bind = 'WASD', ramp = 0.1, opposite = 'last' }
    look = 'Mouse.Delta'
    jump = { bind = 'J', buffer = 0.2 }
    charge = { bind = 'K', hold = 0.1 }
    dodge = { bind = 'K', taps = 2 }
    crouch = { bind = 'L', toggle = true }
    dash = { motion = '66', over = 'move' }
    [contexts.menu.actions]
    next = { bind = 'L', repeat = { delay = 0.05, every = 0.02 } }";

/// Plays on from the seed, and tells all that the game saw.
fn play(input: &mut Driver, seed: u64) -> Vec<String> {
    let (mut random, jump) = (fastrand::Rng::with_seed(seed), input.named::<Button>("jump"));
    let mut seen = Vec::new();
    for _ in 0..40 {
        let jumped = random.bool() && input.consume(jump);
        input.tick();
        seen.push(format!("{jumped} {:?} {:?} {:?}", edges(input), input.axes(), input.keys()));
        // These are left queued, or drafted, when the loop ends.
        (0..random.u8(..6)).for_each(|_| fidget(input, &mut random));
        input.context("menu", random.u8(..4) == 0);
    }
    seen
}

#[test]
fn a_clone_of_a_sampler_saves_its_holds_timers_contexts_and_queue() {
    for seed in 0..100 {
        let (mut input, mut twin) = (Driver::new(map(TIMED)), Driver::new(map(TIMED)));
        play(&mut input, seed);
        play(&mut twin, seed);

        let saved = input.clone();
        let detour = play(&mut input, seed + 1000);
        input.clone_from(&saved);

        let expected = play(&mut twin, seed + 2000);
        assert_eq!(play(&mut input, seed + 2000), expected, "seed {seed}");
        assert_ne!(detour, expected);
    }
}
