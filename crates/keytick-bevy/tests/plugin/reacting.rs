use bevy::prelude::*;
use keytick_bevy::prelude::*;

use crate::game::Game;

#[derive(Resource, Default)]
struct Log(Vec<String>);

fn note(text: &'static str) -> impl Fn(ResMut<Log>) {
    move |mut log| log.0.push(text.into())
}

fn log(game: &mut Game, millis: u64) -> Vec<String> {
    game.app.init_resource::<Log>();
    game.frame(millis);
    game.app.world_mut().remove_resource::<Log>().unwrap().0
}

#[test]
fn a_run_condition_follows_the_rate_of_its_schedule() {
    let mut game = Game::new();
    game.app.add_systems(FixedUpdate, note("step").run_if(action_pressed("jump")));
    game.app.add_systems(Update, note("frame").run_if(action_pressed("jump")));
    assert_eq!(log(game.tap(KeyCode::Space), 5), ["frame"]);
    assert_eq!(log(&mut game, 60), ["step"]);
}

#[test]
fn a_cancel_is_released_but_not_completed() {
    let mut game = Game::new();
    let down = note("down").run_if(action_down("jump"));
    let released = note("released").run_if(action_released("jump"));
    let completed = note("completed").run_if(action_completed("jump"));
    game.app.add_systems(Update, (down, released, completed).chain());
    assert_eq!(log(game.tap(KeyCode::Space), 20), ["released", "completed"]);
    assert_eq!(log(game.down(KeyCode::Space), 20), ["down"]);
    assert_eq!(log(game.focus(false), 20), ["released"]);
}

#[test]
fn observers_hear_each_edge_once_and_in_order() {
    let mut game = Game::new();
    game.app.add_observer(|it: On<ActionPressed>, mut log: ResMut<Log>| {
        log.0.push(format!("{} pressed", it.name()));
    });
    game.app.add_observer(|it: On<ActionReleased>, mut log: ResMut<Log>| {
        log.0.push(format!("{} {:?}", it.name(), it.kind));
    });
    game.tap(KeyCode::Space).down(KeyCode::Space).focus(false);
    assert_eq!(log(&mut game, 5), ["jump pressed", "jump Release", "jump pressed", "jump Cancel"]);
    assert!(log(&mut game, 60).is_empty());
}

#[test]
fn an_observer_may_switch_context() {
    let mut game = Game::new();
    game.app.add_observer(|_: On<ActionPressed>, mut input: ResMut<Input>| {
        input.set_context("menu", true).unwrap();
    });
    game.tap(KeyCode::Space).frame(20);
    game.tap(KeyCode::Space).frame(20);
    assert!(game.input().pressed("confirm") && !game.input().pressed("jump"));
}
