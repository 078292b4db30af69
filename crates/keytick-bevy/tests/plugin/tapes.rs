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
