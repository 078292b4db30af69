use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use keytick_bevy::keytick::EdgeKind::*;
use keytick_bevy::prelude::*;

use crate::game::{Game, edge};

/// Where the hero was after each step. `Update` sets its speed, so frames must replay exactly too.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
struct Hero {
    speed: f32,
    path: Vec<Vec2>,
}

fn walker() -> Game {
    let mut game = Game::new();
    let hurry = |mut hero: ResMut<Hero>| hero.speed += 1.0;
    let walk = |input: Res<Input>, mut hero: ResMut<Hero>| {
        let step = input.vec2("move") * hero.speed + input.vec2("aim");
        let next = hero.path.last().copied().unwrap_or_default() + step;
        hero.path.push(next);
    };
    game.app.add_systems(Update, hurry.run_if(action_pressed("jump")));
    game.app.add_systems(FixedUpdate, walk).init_resource::<Hero>();
    game
}

#[test]
fn a_tape_replays_the_same_game_whatever_the_frame_rate_and_live_input() {
    let (mut game, mut random) = (walker(), fastrand::Rng::with_seed(1));
    game.down(KeyCode::KeyW).frame(13);
    game.app.insert_resource(Hero::default());
    game.input().record();
    for _ in 0..200 {
        let key = random.choice([KeyCode::Space, KeyCode::KeyW, KeyCode::KeyD]).unwrap();
        if random.bool() { game.down(key) } else { game.up(key) }.motion(random.f32(), 0.0);
        let length =
            TimeUpdateStrategy::ManualDuration(Duration::from_nanos(random.u64(..50_000_000)));
        game.app.insert_resource(length).update();
    }
    let tape = game.input().stop_recording().unwrap().unwrap();
    let recorded = game.app.world().resource::<Hero>().clone();
    assert!(recorded.speed > 5.0 && recorded.path.len() > 200);

    let mut replay = walker();
    replay.input().play(Tape::from_bytes(tape.bytes()).unwrap());
    while replay.input().is_playing() {
        replay.tap(KeyCode::Space).app.update();
    }
    assert_eq!(replay.app.world().resource::<Hero>(), &recorded);
    assert_eq!(replay.input().playback().unwrap().divergence(), None);
}

#[test]
fn after_a_tape_the_game_has_its_clock_and_its_input_back() {
    let mut game = Game::new();
    game.input().record();
    game.down(KeyCode::Space).frame(40);
    let tape = game.input().stop_recording().unwrap().unwrap();

    let mut replay = Game::new();
    replay.frame(7);
    replay.input().play(tape);
    let mut frame = || {
        replay.app.update();
        replay.app.world().resource::<Time>().delta().as_millis()
    };
    assert_eq!([frame(), frame()], [40, 7]);
    assert_eq!(replay.edges(), [edge("jump", Press), edge("jump", Cancel)]);
    assert_eq!(replay.down(KeyCode::Space).edges(), [edge("jump", Press)]);
}

/// A game that opens its menu on `holster`. With its bug, it forgets to close it.
fn with_menu(is_mended: bool) -> Game {
    let mut game = walker();
    game.app.add_observer(move |it: On<ActionPressed>, mut input: ResMut<Input>| match it.name() {
        "holster" => input.set_context("menu", true).unwrap(),
        "confirm" if is_mended => input.set_context("menu", false).unwrap(),
        _ => {}
    });
    game
}

#[test]
fn a_rerun_matches_in_the_same_game_and_shows_the_fix_in_a_mended_one() {
    let mut game = with_menu(false);
    game.input().record();
    game.down(KeyCode::KeyW).down(KeyCode::KeyR);
    (0..20).for_each(|frame| _ = game.frame(7 + 3 * frame));
    game.tap(KeyCode::Space).frame(30);
    game.tap(KeyCode::Space).frame(30);
    let tape = game.input().stop_recording().unwrap().unwrap();

    for is_mended in [false, true] {
        let mut rerun = with_menu(is_mended);
        rerun.input().rerun(tape.clone()).unwrap();
        while rerun.input().is_playing() {
            rerun.app.update();
        }
        let divergence = rerun.input().playback().unwrap().divergence();
        let [hero, recorded] = [&rerun, &game].map(|it| it.app.world().resource::<Hero>());
        assert_eq!(hero.speed, if is_mended { 1.0 } else { 0.0 });
        assert_eq!(
            (divergence.is_some(), hero != recorded),
            (is_mended, is_mended),
            "{divergence:?}"
        );
    }
}

#[test]
fn a_tape_with_a_pause_slow_motion_and_a_long_wait_plays_and_reruns_the_same() {
    let game = || {
        let mut game = walker();
        let bend_time = |input: Res<Input>, mut time: ResMut<Time<Virtual>>| {
            let (pause, slow) = (input.down("jump"), input.down("holster"));
            time.set_relative_speed(if pause {
                0.0
            } else if slow {
                0.25
            } else {
                1.0
            });
        };
        game.app.add_systems(Update, bend_time);
        game
    };
    let mut live = game();
    live.input().record();
    live.frame(3000);
    for key in [KeyCode::KeyW, KeyCode::KeyR, KeyCode::Space, KeyCode::KeyD] {
        live.down(key);
        (0..30).for_each(|_| _ = live.motion(1.0, 0.0).frame(16));
    }
    live.up(KeyCode::Space);
    (0..30).for_each(|_| _ = live.frame(16));
    let tape = live.input().stop_recording().unwrap().unwrap();

    for reruns in [false, true] {
        let mut again = game();
        match reruns {
            true => again.input().rerun(tape.clone()).unwrap(),
            false => again.input().play(tape.clone()),
        }
        while again.input().is_playing() {
            again.app.update();
        }
        assert_eq!(again.input().playback().unwrap().divergence(), None);
        assert_eq!(again.app.world().resource::<Hero>(), live.app.world().resource::<Hero>());
    }
}

#[test]
fn a_tape_that_starts_in_the_middle_of_a_frame_has_its_own_steps_from_then_on() {
    for (first_frame, reruns) in [(5, false), (5, true), (70, false), (70, true)] {
        let mut live = walker();
        live.input().record();
        live.tap(KeyCode::Space).down(KeyCode::KeyW).frame(first_frame);
        live.frame(40);
        let tape = live.input().stop_recording().unwrap().unwrap();

        // `OnEnter` is as late as this.
        let start = move |mut input: ResMut<Input>| match reruns {
            true => input.rerun(tape.clone()).unwrap(),
            false => input.play(tape.clone()),
        };
        let mut again = walker();
        again.app.add_systems(PreUpdate, start.run_if(run_once));
        again.frame(45);
        while again.input().is_playing() {
            again.app.update();
        }
        let [hero, recorded] = [&again, &live].map(|it| it.app.world().resource::<Hero>());
        assert_eq!(hero, recorded, "{first_frame} ms, rerun: {reruns}");
    }
}
