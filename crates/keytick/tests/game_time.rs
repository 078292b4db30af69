//! Fixed steps at any rate, and through stalls, pauses and slow motion.
#![cfg(feature = "toml")]

use keytick::*;

const MAP: &str = "[actions]
    fire = 'Space'
    jump = { bind = 'J', buffer = 0.1 }
    reload = { bind = 'R', tap = 0.19 }
    holster = { bind = 'R', hold = 0.19 }
    next = { bind = 'N', repeat = { delay = 0.1, every = 0.1 } }
    turn = { positive = 'D', per_second = 3 }
    look = 'Mouse.Delta'
    [contexts.menu]
    exclusive = true";

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

/// What a number of ticks added up to.
#[derive(Debug, Default)]
struct Sums {
    ticks: u32,
    presses: Vec<(String, Time)>,
    cancels: u32,
    turned: f32,
    looked: f32,
    longest: f32,
}

impl Sums {
    fn add(&mut self, input: &Sampler) {
        self.ticks += 1;
        for edge in input.edges().iter().filter(|edge| edge.kind.is_press()) {
            self.presses
                .push((input.map().action_of(edge.action).unwrap().name().into(), edge.time));
        }
        self.cancels += input.buttons().iter().map(ButtonState::cancels).sum::<u32>();
        self.turned += input.axis("turn");
        self.looked += input.axis2("look")[0];
        self.longest = self.longest.max(input.seconds());
    }

    fn count(&self, action: &str) -> usize {
        self.presses.iter().filter(|press| press.0 == action).count()
    }
}

/// A game with steps of 60 Hz, and events that arrive as their times come.
struct Game {
    input: Sampler,
    clock: FixedStep,
    now: Time,
    coming: Vec<Event>,
}

impl Game {
    fn new() -> Game {
        let input = Sampler::new(ActionMap::from_toml(MAP).unwrap());
        Game { input, clock: FixedStep::new(60.0), now: Time::ZERO, coming: Vec::new() }
    }

    fn hold(&mut self, key: Key, from: u64, to: u64) -> &mut Game {
        self.coming.extend([Event::key_down(ms(from), key), Event::key_up(ms(to), key)]);
        self.coming.sort_by_key(|event| event.time);
        self
    }

    /// Runs a frame, and adds up what its steps and the frame itself read.
    fn frame(&mut self, now: Time, with_steps: bool, sums: &mut [Sums; 2]) {
        self.now = now;
        self.coming
            .extract_if(.., |event| event.time < now)
            .for_each(|event| _ = self.input.push(event));
        while with_steps && self.clock.step(&mut self.input, now) {
            sums[0].add(&self.input);
        }
        if !with_steps {
            self.input.tick(now);
        }
        sums[1].add(&self.input);
    }

    /// Runs frames of 10 ms up to a time.
    fn run(&mut self, to: u64, with_steps: bool) -> [Sums; 2] {
        let mut sums = Default::default();
        while self.now < ms(to) {
            self.frame(self.now.after(10_000), with_steps, &mut sums);
        }
        sums
    }
}

#[track_caller]
fn assert_near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-3, "{got} is not {expected}");
}

#[test]
fn a_press_of_185_ms_is_a_tap_on_every_display() {
    for hertz in [24, 60, 144, 360] {
        let (mut game, mut sums) = (Game::new(), Default::default());
        game.hold(Key::KeyR, 108, 293);
        (0..hertz).for_each(|n| game.frame(ms(9).after(n * 1_000_000 / hertz), true, &mut sums));
        assert!(sums.iter().all(|it| it.presses == [("reload".into(), ms(293))]), "{hertz} Hz");
    }
}

#[test]
fn a_press_shows_in_the_last_step_of_its_frame_and_rates_stay_exact() {
    let (mut game, mut sums) = (Game::new(), Default::default());
    game.hold(Key::Space, 20, 500).hold(Key::KeyD, 20, 120).frame(ms(25), true, &mut sums);
    assert_eq!((sums[0].ticks, sums[0].count("fire"), sums[0].turned), (1, 1, 0.0));
    assert_near(game.run(205, true)[0].turned, 0.3);
}

#[test]
fn after_a_stall_a_step_lasts_one_step_and_no_press_is_lost() {
    let mut game = Game::new();
    game.hold(Key::KeyD, 0, 9000).hold(Key::KeyN, 0, 9000).hold(Key::KeyR, 600, 700).hold(
        Key::KeyR,
        1000,
        2000,
    );
    game.run(500, true);
    game.coming
        .extract_if(.., |event| event.time < ms(3500))
        .for_each(|event| _ = game.input.push(event));
    assert!(game.clock.step(&mut game.input, ms(3500)));
    assert_near(game.input.seconds(), 1.0 / 60.0);
    assert_near(game.input.axis("turn"), 0.05);
    assert!(game.input[game.input.named::<Button>("next")].presses() <= 1);
    assert!(game.input.pressed("reload") && game.input.pressed("holster"));
}

#[test]
fn a_pause_belongs_to_the_frames_with_a_call_or_without() {
    for is_called in [true, false] {
        let mut game = Game::new();
        game.hold(Key::KeyD, 0, 9000).hold(Key::KeyR, 950, 9000).hold(Key::KeyJ, 500, 2000);
        game.hold(Key::Space, 2000, 2100).hold(Key::Space, 3000, 9000).hold(Key::KeyN, 2000, 3000);
        game.coming.push(Event::motion(ms(4000), 50.0, 0.0));
        game.coming.sort_by_key(|event| event.time);
        game.run(1000, true);
        game.input.set_paused(is_called);
        let [steps, frames] = game.run(6000, is_called);
        let counts = ["fire", "next", "holster"].map(|action| frames.count(action));
        assert_eq!((steps.ticks, counts, frames.looked), (0, [2, 10, 1], 50.0));

        game.input.set_paused(false);
        let [steps, _] = game.run(6020, true);
        assert_eq!((steps.ticks, steps.presses.len(), steps.looked, steps.cancels), (1, 0, 0.0, 1));
        assert_near(steps.turned, 0.05);
        assert!(game.clock.step(&mut game.input, ms(6034)) && game.input.down("fire"));
        // The hold goes on from where the pause found it.
        assert_eq!(game.run(6300, true)[0].presses, [("holster".into(), ms(6140))]);
    }
}

#[test]
fn a_press_from_just_before_a_pause_reaches_the_step_after_it_and_stays_buffered() {
    let mut game = Game::new();
    game.hold(Key::KeyJ, 1002, 1004).run(1010, true);
    game.input.set_paused(true);
    game.run(3000, true);
    game.input.set_paused(false);
    assert_eq!(game.run(3020, true)[0].count("jump"), 1);
    assert!(game.clock.step(&mut game.input, ms(3030)));
    assert!(game.input.consume(game.input.named("jump")));
}

#[test]
fn a_pause_with_no_frames_hands_nothing_on_either() {
    let (mut game, mut sums) = (Game::new(), Default::default());
    game.run(1000, true);
    game.input.set_paused(true);
    game.input.push(Event::key_down(ms(4000), Key::Space));
    game.input.set_paused(false);
    game.frame(ms(11_000), true, &mut sums);
    assert_eq!((sums[0].ticks, sums[1].count("fire")), (0, 1));
    assert_eq!(game.run(11_100, true)[0].presses, []);
}

#[test]
fn in_slow_motion_steps_move_and_repeat_by_game_time_and_frames_by_real_time() {
    let mut game = Game::new();
    game.input.set_time_scale(0.25);
    game.hold(Key::KeyD, 0, 9000).hold(Key::KeyN, 0, 9000);
    let [steps, frames] = game.run(4000, true);
    assert_eq!((steps.ticks, steps.count("next"), frames.count("next")), (60, 10, 40));
    assert_near(steps.turned, 3.0);
    assert_near(steps.longest, 1.0 / 60.0);
    assert_near(frames.turned, 12.0);
}

#[test]
fn a_press_that_a_step_consumes_is_gone_for_the_frame_and_the_reverse() {
    let mut game = Game::new();
    let jump = game.input.named::<Button>("jump");
    game.input.push(Event::key_down(ms(5), Key::KeyJ));
    assert!(game.clock.step(&mut game.input, ms(20)) && game.input.consume(jump));
    assert!(!game.clock.step(&mut game.input, ms(20)) && game.input.pressed("jump"));
    assert!(!game.input.consume(jump));

    game.input.push(Event::key_up(ms(21), Key::KeyJ));
    game.input.push(Event::key_down(ms(22), Key::KeyJ));
    assert!(!game.clock.step(&mut game.input, ms(25)) && game.input.consume(jump));
    assert!(game.clock.step(&mut game.input, ms(40)) && game.input.pressed("jump"));
    assert!(!game.input.consume(jump));
}

#[test]
fn a_sampler_that_is_made_late_has_an_ordinary_first_tick() {
    let mut input = Game::new().input;
    input.push(Event::position(ms(59_000), Control::SURFACE_SIZE, 640.0, 480.0));
    input.tick(ms(60_000));
    assert_near(input.seconds(), 1.0 / 60.0);

    let (mut game, mut sums) = (Game::new(), Default::default());
    game.frame(ms(60_000), true, &mut sums);
    assert_eq!(sums[0].ticks, 1);
    sums.iter().for_each(|sums| assert_near(sums.longest, 1.0 / 60.0));
}

#[test]
fn the_game_goes_on_when_the_clock_is_set_back() {
    for (wild, with_steps) in [(ms(100_000), true), (Time::MAX, true), (Time::MAX, false)] {
        let mut game = Game::new();
        game.run(100, with_steps);
        game.frame(wild, with_steps, &mut Default::default());
        game.now = ms(990);
        game.run(1000, with_steps);
        let sums = game.hold(Key::KeyR, 1100, 1500).run(2000, with_steps);
        assert_eq!(sums[usize::from(!with_steps)].presses, [("holster".into(), ms(1290))]);
        assert!(!with_steps || (59..=61).contains(&sums[0].ticks), "{}", sums[0].ticks);
    }
}

#[test]
fn a_switch_comes_before_a_queued_press_however_many_events_are_behind_it() {
    let moves = |count| (0..count).map(|_| Event::motion(ms(2), 1.0, 0.0)).collect::<Vec<_>>();
    let keys =
        |count| (0..count).map(|at| Event::key(ms(2), Key::KeyX, Change::button(at % 2 == 0)));
    for behind in [moves(100), moves(5000), moves(100_000), keys(5000).collect()] {
        let mut input = Game::new().input;
        input.push(Event::key_down(ms(1), Key::Space));
        behind.into_iter().for_each(|event| _ = input.push(event));
        input.set_context("menu", true).unwrap();
        input.tick(ms(10));
        assert!(!input.pressed("fire"));
    }
}

#[test]
fn a_release_tells_how_long_the_hold_was() {
    let mut input = Driver::new(ActionMap::from_toml(MAP).unwrap());
    let fire = input.named::<Button>("fire");
    assert_eq!(input.press("Space").wait(1.0).release("Space").tick().timing(fire).held_for, 1.0);
    assert_eq!(input.tick().timing(fire).held_for, 0.0);
}
