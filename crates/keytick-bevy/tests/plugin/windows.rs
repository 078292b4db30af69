use bevy::prelude::*;
use bevy_input::ButtonState::{Pressed, Released};
use bevy_input::keyboard::{Key, KeyboardInput};
use bevy_input::mouse::{MouseButton, MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy_input::touch::{TouchInput, TouchPhase};
use bevy_window::{CursorGrabMode, CursorMoved, CursorOptions, Window, WindowFocused};
use keytick_bevy::keytick::{self, EdgeKind::*};
use keytick_bevy::{BevyReads, Typing};

use crate::game::{Game, edge};

fn window(game: &mut Game) -> Mut<'_, Window> {
    game.app.world_mut().get_mut::<Window>(game.window).unwrap()
}

#[test]
fn keys_and_mouse_buttons_keep_their_order() {
    let mut game = Game::new();
    let window = game.window;
    let click = |state| MouseButtonInput { button: MouseButton::Left, state, window };
    game.send(click(Pressed)).down(KeyCode::Space).send(click(Released));
    assert_eq!(game.edges(), [edge("fire", Press), edge("jump", Press), edge("fire", Release)]);
}

#[test]
fn a_typed_character_is_a_binding() {
    let mut game = Game::new();
    let stroke = game.stroke(KeyCode::KeyM, Pressed);
    game.send(KeyboardInput { logical_key: Key::Character("?".into()), ..stroke });
    assert_eq!(game.edges(), [edge("help", Press)]);
}

#[test]
fn losing_focus_cancels_and_the_up_that_bevy_makes_up_completes_nothing() {
    let mut game = Game::new();
    game.down(KeyCode::Space).frame(20);
    assert_eq!(game.focus(false).up(KeyCode::Space).edges(), [edge("jump", Cancel)]);
}

#[test]
fn a_key_held_as_focus_returns_moves_but_does_not_press() {
    let mut game = Game::new();
    game.focus(false).focus(true);
    for key in [KeyCode::Space, KeyCode::KeyW] {
        game.send(KeyboardInput { repeat: true, ..game.stroke(key, Pressed) });
    }
    assert_eq!(game.edges(), []);
    assert_eq!(game.input().vec2("move"), Vec2::Y);
}

#[test]
fn focus_may_reach_a_second_window_before_it_leaves_the_first() {
    let mut game = Game::new();
    let second = game.app.world_mut().spawn(Window::default()).id();
    game.focus(true).send(WindowFocused { window: second, focused: true }).focus(false);
    assert_eq!(game.down(KeyCode::Space).edges(), [edge("jump", Press)]);
}

#[test]
fn motion_without_focus_is_not_the_games() {
    let mut game = Game::new();
    game.motion(3.0, 4.0).focus(false).motion(100.0, 100.0).frame(20);
    assert_eq!(game.input().vec2("aim"), Vec2::new(3.0, -4.0));
}

#[test]
fn look_follows_the_cursor_grab() {
    let mut game = Game::new();
    game.motion(3.0, 0.0).frame(20);
    assert_eq!(game.input().vec2("look"), Vec2::ZERO);

    let locked = CursorOptions { grab_mode: CursorGrabMode::Locked, ..default() };
    game.app.world_mut().entity_mut(game.window).insert(locked);
    game.motion(3.0, 0.0).frame(20);
    assert_eq!(game.input().vec2("look"), Vec2::new(3.0, 0.0));

    game.focus(false).frame(20);
    assert!(game.input().pointer().lock_lost());
}

#[test]
fn the_pointer_and_the_wheel_allow_for_the_scale_factor() {
    let mut game = Game::new();
    window(&mut game).resolution.set_scale_factor(2.0);
    let (window, phase) = (game.window, TouchPhase::Moved);
    game.send(CursorMoved { window, position: Vec2::new(10.0, 20.0), delta: None });
    game.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y: 1.0, window, phase });
    game.send(MouseWheel { unit: MouseScrollUnit::Pixel, x: 0.0, y: 100.0, window, phase });
    game.frame(20);
    let pointer = game.input().pointer();
    assert_eq!((pointer.css(), pointer.position()), ([10.0, 20.0], [20.0, 40.0]));
    assert_eq!(game.input().axis("zoom"), 1.5);
}

#[test]
fn fingers_come_and_go() {
    let mut game = Game::new();
    let window = game.window;
    let touch =
        |phase| TouchInput { phase, position: Vec2::new(5.0, 6.0), window, force: None, id: 7 };
    game.send(touch(TouchPhase::Started)).frame(20);
    assert_eq!(game.input().fingers()[0].position(), [5.0, 6.0]);
    game.send(touch(TouchPhase::Canceled)).frame(20);
    game.frame(20);
    assert!(game.input().fingers().is_empty());
}

#[test]
fn typing_in_a_text_field_is_never_an_action() {
    let mut game = Game::new();
    game.down(KeyCode::Space).frame(20);
    window(&mut game).ime_enabled = true;
    assert_eq!(game.up(KeyCode::Space).tap(KeyCode::Space).edges(), [edge("jump", Cancel)]);
    window(&mut game).ime_enabled = false;
    assert_eq!(game.down(KeyCode::Space).edges(), [edge("jump", Press)]);
}

#[test]
fn a_game_may_say_when_the_player_types_and_which_keys_get_through() {
    let mut game = Game::new();
    let let_through = [keytick::Key::Space].into_iter().collect();
    game.app.insert_resource(Typing { active: Some(true), let_through });
    assert_eq!(game.down(KeyCode::KeyW).down(KeyCode::Space).edges(), [edge("jump", Press)]);
    assert_eq!(game.input().vec2("move"), Vec2::ZERO);
}
