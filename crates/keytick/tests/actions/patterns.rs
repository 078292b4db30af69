use keytick::{Driver, Facing};

use crate::{driver, map, tick};

const FIGHTER: &str = "
    stick = ['WASD', 'Pad.LeftStick']
    punch = 'J'
    uppercut = { motion = '623', over = 'stick', button = 'punch' }
    fireball = { motion = 236, over = 'stick', button = 'punch' }
    super = { motion = '236236', over = 'stick', button = 'punch' }
    boom = { motion = '[4]6', over = 'stick', button = 'punch', charge = 0.5 }
    dash = { motion = '66', over = 'stick' }";

/// Moves the stick through numpad directions, 30 ms each.
fn roll<'a>(input: &'a mut Driver, directions: &str) -> &'a mut Driver {
    for digit in directions.bytes().map(|digit| digit - b'1') {
        input.stick("Pad.LeftStick", [digit % 3, digit / 3].map(|part| f64::from(part) - 1.0));
        input.wait(0.03);
    }
    input
}

fn special(input: &mut Driver) -> String {
    let edges = tick(input.tap("J"));
    let pressed = edges.split(' ').filter_map(|edge| edge.strip_prefix('+'));
    pressed.filter(|&name| name != "punch").collect::<Vec<_>>().join(" ")
}

#[test]
fn a_motion_forgives_one_stray_direction_and_the_longer_motion_wins() {
    for (directions, expected) in [
        ("236", "fireball"),
        ("2365", "fireball"),
        ("2369", "fireball"),
        ("23698", ""),
        ("26", ""),
        ("623", "uppercut"),
        ("6236", "uppercut"),
        ("236236", "super"),
    ] {
        assert_eq!(special(roll(&mut driver(FIGHTER), directions)), expected, "{directions}");
    }
}

#[test]
fn a_motion_works_on_keys_and_fires_once() {
    let mut input = driver(FIGHTER);
    assert_eq!(special(input.press("S").wait(9.0).press("D").wait(0.03).release("S")), "fireball");
    assert_eq!(special(&mut input), "");
}

#[test]
fn a_slow_or_interrupted_motion_does_not_fire() {
    assert_eq!(special(roll(&mut driver(FIGHTER), "236").wait(0.3)), "");
    assert_eq!(special(roll(&mut driver(FIGHTER), "236").blur()), "");
}

#[test]
fn facing_left_mirrors_a_motion() {
    let mut input = driver(FIGHTER);
    input.set_facing(Facing::Left);
    assert_eq!(special(roll(&mut input, "236")), "");
    assert_eq!(special(roll(input.wait(1.0), "5214")), "fireball");
}

#[test]
fn a_charge_needs_its_time_and_keeps_through_diagonals() {
    assert_eq!(special(roll(&mut driver(FIGHTER), "46")), "");
    let mut input = driver(FIGHTER);
    roll(&mut input, "1").wait(0.3);
    roll(&mut input, "4").wait(0.2);
    assert_eq!(special(roll(&mut input, "56")), "boom");
}

#[test]
fn a_motion_with_no_button_fires_on_its_last_direction() {
    let mut input = driver(FIGHTER);
    assert_eq!(tick(roll(&mut input, "656")), "+dash");
    assert_eq!(tick(roll(&mut input, "5")), "-dash");
}

#[test]
fn a_cheat_code_starts_over_after_a_wrong_key_and_takes_no_key_from_the_game() {
    let mut input = driver("cheat = { sequence = ['Up', 'Up', 'Down', 'A'] }\nleft = 'A'");
    let mut play = |keys: &str| {
        keys.split(' ').for_each(|key| _ = input.tap(key).wait(0.3));
        tick(&mut input)
    };
    assert_eq!(play("Up Up X Down A"), "+left -left");
    assert_eq!(play("Up Up Up Down A"), "+left +cheat -cheat -left");
}

#[test]
fn a_sequence_of_actions_follows_them_on_any_device() {
    let mut input = driver(
        "light = ['J', 'Pad.West']\nheavy = 'K'
         combo = { sequence = ['light', 'light', 'heavy'], within = 0.6 }",
    );
    input.tap("J").wait(0.2).tap("Pad.West").wait(0.2).tick();
    assert_eq!(tick(input.press("K")), "+heavy +combo");
    assert_eq!(tick(input.blur()), "!heavy !combo");
}

#[test]
fn a_motion_that_ends_at_rest_is_a_tap() {
    let mut input = driver("stick = 'Pad.LeftStick'\nflick = { motion = '65', over = 'stick' }");
    assert_eq!(tick(roll(&mut input, "65")), "+flick -flick");
}

#[test]
fn rebinding_the_stick_cancels_the_motion_that_it_holds() {
    let mut input = driver(FIGHTER);
    assert_eq!(tick(roll(&mut input, "656")), "+dash");
    input.set_map(map(&FIGHTER.replace("Pad.LeftStick", "Pad.RightStick")));
    assert_eq!(tick(&mut input), "!dash");
}
