//! A stick that turns the camera to where it points.

use std::f32::consts::{FRAC_PI_2, PI};

use keytick::{ActionMap, Driver};

use crate::rig::{assert_near, sum};

fn flick_stick() -> Driver {
    let map = "actions.look = { bind = 'Pad.RightStick', flick_stick = 0.1 }\ncontexts.menu.exclusive = true";
    Driver::new(ActionMap::from_toml(map).unwrap())
}

/// Moves the stick, and returns the turn of each of the next ticks.
fn flick(game: &mut Driver, to: [f64; 2]) -> Vec<[f32; 2]> {
    game.stick("Pad.RightStick", to);
    (0..8).map(|_| game.wait(0.02).tick().axis2("look")).collect()
}

#[test]
fn a_flick_turns_to_where_the_stick_points_and_then_follows_it_round() {
    let mut game = flick_stick();
    let turns = flick(&mut game, [1.0, 0.0]);
    assert!(turns[0][0] > turns[1][0] && turns[1][0] > 0.0 && turns[7] == [0.0; 2], "{turns:?}");
    assert_near(sum(turns.into_iter()), [FRAC_PI_2, 0.0], 1e-4);
    for to in [[0.0, -1.0], [-1.0, 0.0]] {
        assert_near(flick(&mut game, to)[0], [FRAC_PI_2, 0.0], 1e-4);
    }
    for to in [[0.0, 0.0], [0.0, -0.6]] {
        assert_eq!(flick(&mut game, to), [[0.0; 2]; 8]);
    }
    assert_near(sum(flick(&mut game, [0.0, -1.0]).into_iter()), [PI, 0.0], 1e-4);
}

#[test]
fn a_stick_that_was_pushed_in_a_menu_does_not_flick_as_the_menu_closes() {
    let mut game = flick_stick();
    game.context("menu", true);
    assert_eq!(flick(&mut game, [1.0, 0.0]), [[0.0; 2]; 8]);
    game.context("menu", false);
    assert_eq!(flick(&mut game, [1.0, 0.0]), [[0.0; 2]; 8]);
}

#[test]
fn the_player_s_sensitivity_does_not_change_where_a_flick_ends() {
    let mut game = flick_stick();
    let faster = keytick::map::Tuning { sensitivity: 2.0, ..Default::default() };
    let tuned = game.map().tune("look", keytick::DeviceKind::Pad, faster).unwrap();
    game.set_map(tuned);
    assert_eq!(game.stick("Pad.RightStick", [0.0, -1.0]).wait(1.0).tick().axis2("look"), [PI, 0.0]);
}
