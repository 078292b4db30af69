//! The maps that users start from.

use keytick::{ActionMap, Driver, Event, Time};

use crate::{assert_near, tick};

fn play(name: &str) -> Driver {
    let path = format!("{}/../../maps/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let map = ActionMap::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert_eq!(map.findings(), []);
    Driver::new(map)
}

#[test]
fn the_platformer_turns_jumps_early_drops_and_pauses() {
    let mut input = play("platformer");
    assert_eq!(input.press("D").press("A").tick().axis("run"), -1.0);
    let jump = input.named("jump");
    assert!(input.tap("Space").tick().wait(0.05).tick().consume(jump));
    assert_eq!(tick(input.tap("S+Space")), "+drop -drop");
    assert_eq!(tick(input.context("paused", true).tap("Space").tap("Esc")), "+pause -pause");
    assert_eq!((tick(input.press("R").wait(0.6)), input.axis("run")), ("+restart".into(), 0.0));
}

#[test]
fn the_shooter_looks_reloads_and_picks_from_its_wheel() {
    let mut input = play("shooter");
    input.send(Event::lock(Time::ZERO, true)).move_mouse(100.0, 0.0);
    assert_near(input.stick("Pad.RightStick", [0.0, 1.0]).tick().axis2("look"), [0.22, 0.05]);
    assert_eq!(tick(input.tap("R").tap("C")), "+reload -reload +crouch");
    assert_eq!(tick(input.press("W+Q").tap("LMB")), "+weapon_wheel +pick -pick");
    assert_eq!(["move", "look", "point"].map(|name| input.axis2(name)[1]), [1.0, 0.0, 1.0]);
    input.release("Q").send(Event::lock(Time::ZERO, false));
    assert_eq!(tick(&mut input), "-weapon_wheel +pause -pause");
}

#[test]
fn the_fighter_throws_a_fireball_a_flash_kick_and_a_throw() {
    let mut input = play("fighter");
    input.press("Pad.Down").wait(0.05).press("Pad.Right").wait(0.05).release("Pad.Down");
    assert!(input.tap("Pad.West").tick().pressed("fireball"));
    input.release("Pad.Right").press("S+A").wait(0.8).release("A").press("W");
    assert!(input.tap("K").tick().pressed("flash_kick"));
    assert!(input.wait(1.0).tap("K+J").tick().pressed("throw"));
}

#[test]
fn the_menus_repeat_and_a_dialog_is_not_answered_by_the_key_that_opened_it() {
    let mut input = play("menus");
    assert_eq!(tick(input.stick("Pad.LeftStick", [0.0, -0.9]).wait(0.5)), "+down *down *down");
    assert_eq!(tick(input.press("Enter")), "+confirm");
    assert_eq!(tick(input.context("dialog", true).wait(1.0)), "!down !confirm");
    assert_eq!(tick(input.release("Enter").press("Enter").wait(0.5)), "+yes");
}
