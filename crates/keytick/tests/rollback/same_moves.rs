//! The unpacked player makes the moves that the local one makes.

use std::collections::BTreeMap;

use keytick::rollback::{Layout, Packed, Packer, Unpacker};
use keytick::{
    ActionMap, Bot, Button, Change, EdgeKind, Event, FixedStep, Key, Sampler, Snapshot, Time,
};

use crate::{Link, edges};

fn fighter() -> ActionMap {
    ActionMap::from_toml(include_str!("../../../../maps/fighter.toml")).unwrap()
}

fn fighter_link() -> Link {
    Link::over(&Layout::new(&fighter(), 60).unwrap(), fighter())
}

#[test]
fn a_diagonal_that_lasts_part_of_a_tick_counts() {
    let mut link = fighter_link();
    link.input.press("S");
    link.send();
    link.input.press("D").wait(0.010).release("S");
    link.send();
    link.input.press("J");
    assert_eq!(link.send(), "+punch +fireball");
}

#[test]
fn a_punch_just_before_the_last_direction_is_no_fireball() {
    for (gap, punch_first) in [(0.010, true), (0.0, true), (0.0, false)] {
        let mut link = fighter_link();
        link.input.press("S");
        link.send();
        link.input.press("D");
        link.send();
        match punch_first {
            true => link.input.press("J").wait(gap).release("S"),
            false => link.input.release("S").press("J"),
        };
        assert_eq!(link.send(), if punch_first { "+punch" } else { "+punch +fireball" });
        assert_eq!(edges(&link.peer), edges(&link.input));
        assert_eq!(link.receive(link.last), "");
    }
}

#[test]
fn each_binding_keeps_its_own_buffer() {
    let actions = "jump = [{ bind = 'J', buffer = 0.04 }, { bind = 'K', buffer = 0.21 }, 'L']";
    for (key, expected) in [("J", 2), ("K", 12), ("L", 0)] {
        let (mut link, mut ticks) = (Link::new(actions), 0);
        let jump: Button = link.peer.named("jump");
        link.input.tap(key);
        for _ in 0..20 {
            link.send();
            assert_eq!(link.peer.buffered(jump), link.input.buffered(jump));
            ticks += u32::from(link.peer.buffered(jump));
        }
        assert_eq!(ticks, expected, "{key}");
    }
}

#[test]
fn combos_follow_blocks_cooldowns_and_the_simulations_contexts() {
    let mut link = Link::new(
        "jab = 'J'
         guard = 'K'
         double = { sequence = ['jab', 'jab'], cooldown = 1, blocked_by = 'guard' }
         [contexts.stance.actions]
         riposte = { sequence = ['guard', 'jab'] }",
    );
    let mut play = |keys: &str, stance: bool| {
        link.peer.set_context("stance", stance).unwrap();
        for key in keys.split(' ') {
            match key.strip_prefix('+') {
                Some(key) => link.input.press(key),
                None => link.input.release(key).tap(key),
            };
        }
        let all = link.send();
        ["+double", "+riposte"].map(|combo| all.contains(combo))
    };
    assert_eq!(play("+K J J", false), [false, false]);
    assert_eq!(play("K J", true), [false, true]);
    assert_eq!(play("J", true), [true, false]);
    assert_eq!(play("J J", true), [false, false]);
}

/// The keys of a player who tries moves at a human pace, with human slips: a direction lasts 5 to
/// 90 ms, and the button comes from 25 ms early to 80 ms late.
fn human_keys(seconds: u64, seed: u64) -> Vec<Event> {
    let (mut random, mut events) = (fastrand::Rng::with_seed(seed), Vec::new());
    let mut key = |at: u64, key: Key, down: bool| {
        events.push(Event::key(Time::from_micros(at), key, Change::button(down)));
    };
    let moves = ["236J", "236J", "623J", "236236J", "656", "28K", "JJK", "6", "4", "1", "J", "K"];
    let mut now = 0;
    while now < seconds * 1_000_000 {
        let steps = random.choice(moves).unwrap();
        for step in steps.bytes().chain([b'5']) {
            let Some(digit) = step.checked_sub(b'1').filter(|&digit| digit < 9) else {
                let button = if step == b'J' { Key::KeyJ } else { Key::KeyK };
                let at = (now + random.u64(..105_000)).saturating_sub(25_000);
                key(at, button, true);
                key(at + random.u64(30_000..70_000), button, false);
                now += random.u64(110_000..420_000);
                continue;
            };
            now += match (steps, step) {
                ("28K", b'8') => random.u64(600_000..1_000_000),
                ("656", _) => random.u64(40_000..140_000),
                _ => random.u64(5_000..90_000),
            };
            let held = [digit % 3 == 0, digit % 3 == 2, digit / 3 == 0, digit / 3 == 2];
            for (name, down) in [Key::KeyA, Key::KeyD, Key::KeyS, Key::KeyW].into_iter().zip(held) {
                key(now + random.u64(..4_000), name, down);
            }
        }
        now += random.u64(50_000..600_000);
    }
    events.sort_by_key(|event| event.time);
    events
}

/// Compares the presses of each tick with those that a peer unpacks.
struct Tally {
    packer: Packer,
    peer: Unpacker,
    /// By action: its local presses, its unpacked ones, and the ticks in which the two differ.
    counts: BTreeMap<String, [u32; 3]>,
}

impl Tally {
    fn new() -> Tally {
        let layout = Layout::new(&fighter(), 60).unwrap();
        Tally { packer: layout.packer(), peer: layout.unpacker(), counts: BTreeMap::new() }
    }

    fn add(&mut self, input: &Snapshot) {
        self.peer.tick(self.packer.pack(input));
        assert_eq!(self.peer.impossible(), None);
        if input.edges().iter().chain(self.peer.edges()).all(|edge| edge.kind != EdgeKind::Press) {
            return;
        }
        for action in input.map().actions() {
            let Some(button) = action.handle::<Button>() else { continue };
            let (own, peers) = (input[button].presses(), self.peer[button].presses());
            let counts = self.counts.entry(action.name().into()).or_default();
            *counts = [counts[0] + own, counts[1] + peers, counts[2] + u32::from(own != peers)];
        }
    }

    fn assert_within_one_percent(&self) {
        println!("local, unpacked and differing: {:?}", self.counts);
        for combo in ["dash", "uppercut", "fireball", "super", "flash_kick", "target_combo"] {
            let [own, _, differing] = self.counts[combo];
            assert!(own > 100 && differing * 100 <= own, "{combo}: {:?}", self.counts);
        }
    }
}

#[test]
fn an_hour_of_a_fighters_keys_gives_the_same_moves() {
    let (mut input, mut tally) = (Sampler::new(fighter()), Tally::new());
    let mut events = human_keys(3600, 1).into_iter().peekable();
    for tick in 1..=3600 * 60 {
        let now = Time::from_micros(tick * 1_000_000 / 60);
        while let Some(event) = events.next_if(|event| event.time < now) {
            input.push(event);
        }
        input.tick(now);
        tally.add(&input);
    }
    tally.assert_within_one_percent();
}

#[test]
fn so_it_does_in_fixed_steps_under_frames_of_another_rate() {
    let (mut input, mut tally) = (Sampler::new(fighter()), Tally::new());
    let (mut events, mut clock) =
        (human_keys(3600, 2).into_iter().peekable(), FixedStep::new(60.0));
    for frame in 1..=3600 * 50 {
        let now = Time::from_micros(frame * 20_000 + 1234);
        while let Some(event) = events.next_if(|event| event.time < now) {
            input.push(event);
        }
        while clock.step(&mut input, now) {
            tally.add(&input);
        }
    }
    tally.assert_within_one_percent();
}

#[test]
fn a_played_tape_packs_into_the_bytes_that_the_live_input_did() {
    let layout: Layout = Layout::new(&fighter(), 60).unwrap();
    let pack = |input: &mut Sampler| -> Vec<Packed> {
        let mut packer = layout.packer();
        let tick = |at: u64| {
            input.tick_until(Time::from_millis(16 * at));
            packer.pack(input)
        };
        (1..=1000).map(tick).collect()
    };
    let (mut live, mut played) = (Sampler::new(fighter()), Sampler::new(fighter()));
    live.record();
    human_keys(15, 3).into_iter().for_each(|event| _ = live.push(event));
    let expected = pack(&mut live);
    played.play(live.stop_recording().unwrap().unwrap());
    assert_eq!(pack(&mut played), expected);
}

#[test]
fn a_bot_packs_like_a_player() {
    let (mut bot, mut link) = (Bot::new(fighter()), fighter_link());
    for direction in [[0.0, -1.0], [0.7, -0.7], [1.0, 0.0]] {
        bot.set_axis2("stick", direction);
    }
    bot.press("punch").tick_for(1.0 / 60.0);
    let packed = link.packer.pack(&bot);
    assert_eq!(link.receive(packed), "+punch +fireball");
}

#[test]
fn a_move_of_exactly_as_many_ticks_as_its_window_counts_on_both_sides() {
    let clocks: [fn(u64) -> u64; 2] = [|tick| tick * 1_000_000 / 60, |tick| tick * 16_667];
    for (ticks, start_of) in (6..13).flat_map(|ticks| clocks.map(|clock| (ticks, clock))) {
        let seconds = ticks as f64 / 60.0;
        let map = ActionMap::from_toml(&format!(
            "[actions]
             stick = 'WASD'
             jab = 'J'
             kick = 'K'
             string = {{ sequence = ['jab', 'kick'], within = {seconds} }}
             boom = {{ motion = '[4]6', over = 'stick', charge = {seconds} }}"
        ));
        let map = map.unwrap();
        let layout: Layout = Layout::new(&map, 60).unwrap();
        let (mut packer, mut peer, mut input) =
            (layout.packer(), layout.unpacker(), Sampler::new(map));
        for tick in 0..9 * 40 {
            // Each phase of the rounding, with a move that is a tick short, exact and a tick long.
            let (round, at, now) = (tick / 40, tick % 40, Time::from_micros(start_of(tick)));
            let length = ticks + round / 3 - 1;
            let held = [
                (Key::KeyJ, at == 0),
                (Key::KeyK, at == length),
                (Key::KeyA, at < length),
                (Key::KeyD, at == length),
            ];
            for (key, down) in held {
                input.push(Event::key(now, key, Change::button(down)));
            }
            input.tick(Time::from_micros(start_of(tick + 1)));
            peer.tick(packer.pack(&input));
            let expected = [length <= ticks, length >= ticks].map(|is_in| is_in && at == length);
            for side in [&*input, &*peer] {
                assert_eq!(
                    ["string", "boom"].map(|it| side.pressed(it)),
                    expected,
                    "{ticks} {tick}"
                );
            }
        }
    }
}
