use bevy::prelude::*;
use bevy_input::gamepad::{
    GamepadAxis::*, GamepadButton::*, GamepadConnection, GamepadConnectionEvent,
};
use keytick_bevy::Pads;
use keytick_bevy::keytick::{Device, EdgeKind::*};
use keytick_bevy::prelude::*;

use crate::game::{Game, connection, edge};

#[test]
fn a_pad_tap_inside_one_frame_counts() {
    let mut game = Game::new();
    let pad = game.new_pad();
    game.button(pad, South, 1.0).button(pad, South, 0.0).button(pad, RightTrigger2, 0.8);
    assert_eq!(game.edges(), [edge("jump", Press), edge("jump", Release), edge("fire", Press)]);
}

#[test]
fn a_stick_points_up_as_w_does() {
    let mut game = Game::new();
    let pad = game.new_pad();
    game.axis(pad, LeftStickY, 1.0).frame(20);
    assert_eq!(game.input().vec2("move"), Vec2::Y);
}

#[test]
fn a_flick_of_a_stick_inside_one_frame_counts() {
    let map = ActionMap::from_toml(r#"actions.dodge = "Pad.LeftStickUp""#).unwrap();
    let mut game = Game::with(|app| _ = app.add_plugins(KeytickPlugin::new(map)));
    let pad = game.new_pad();
    game.axis(pad, LeftStickY, 1.0).axis(pad, LeftStickY, 0.0);
    assert_eq!(game.edges(), [edge("dodge", Press), edge("dodge", Release)]);
}

#[test]
fn a_pad_that_was_there_at_startup_plays() {
    let mut game = Game::new();
    let pad = game.app.world_mut().spawn_empty().id();
    game.app.world_mut().write_message(connection(pad, true));
    assert_eq!(game.button(pad, South, 1.0).edges(), [edge("jump", Press)]);
}

#[test]
fn an_unplugged_pad_cancels_and_gets_its_number_back() {
    let mut game = Game::new();
    let (first, second) = (game.new_pad(), game.new_pad());
    game.button(first, South, 1.0).frame(20);
    assert_eq!(game.plug(first, false).edges(), [edge("jump", Cancel)]);
    assert_eq!(game.app.world().resource::<Pads>().device(first), None);

    game.plug(first, true).frame(20);
    let pads = game.app.world().resource::<Pads>();
    assert_eq!(pads.device(first), Some(Device::PAD));
    assert_eq!(pads.entity(Device::pad(1).unwrap()), Some(second));
}

#[test]
fn a_seventeenth_pad_waits_for_a_free_number() {
    let mut game = Game::new();
    let pads: Vec<Entity> = (0..17).map(|_| game.new_pad()).collect();
    assert_eq!(game.button(pads[16], South, 1.0).edges(), []);
    game.plug(pads[3], false).plug(pads[16], true).frame(20);
    assert_eq!(game.app.world().resource::<Pads>().device(pads[16]), Device::pad(3));
}

#[test]
fn a_pad_presses_nothing_without_focus_or_as_it_returns() {
    let mut game = Game::new();
    let pad = game.new_pad();
    game.focus(false).frame(20);
    assert_eq!(game.button(pad, South, 1.0).axis(pad, LeftStickX, 1.0).edges(), []);
    assert_eq!(game.input().vec2("move"), Vec2::ZERO);

    assert_eq!(game.button(pad, RightTrigger2, 1.0).focus(true).edges(), []);
    assert_eq!(game.input().vec2("move"), Vec2::X);
}

#[test]
fn prompts_use_the_names_of_the_pads_maker() {
    let mut game = Game::new();
    let pad = game.app.world_mut().spawn_empty().id();
    let (name, vendor_id) = ("Wireless Controller".into(), Some(0x054c));
    let connected = GamepadConnection::Connected { name, vendor_id, product_id: Some(0x09cc) };
    game.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connected));
    game.button(pad, South, 1.0).frame(20);
    assert_eq!(game.input().prompt("jump").unwrap().label, "Cross");
}
