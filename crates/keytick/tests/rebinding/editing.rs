use keytick::map::OnConflict::{Keep, Replace, Swap};
use keytick::map::{Part, Tuning};
use keytick::{DeviceKind, Driver};

use crate::{GAME, driver, map, put, row, slot};

#[test]
fn a_rebind_keeps_the_options_and_cancels_only_the_old_control() {
    let mut input = driver(GAME);
    input.press("Space").press("LMB").tick();
    let game = input.map().clone();
    let game = game.rebind(&slot(&game, "jump", 0), "J", Swap).unwrap();
    input.set_map(game.rebind(&slot(&game, "holster", 0), "H", Swap).unwrap());
    assert!(input.tick().released("jump") && input.down("fire"));
    assert!(!input.press("H").tick().pressed("holster"));
    assert!(input.wait(0.4).tick().pressed("holster"));
}

#[test]
fn one_part_of_an_axis_is_rebound_alone() {
    let game = map(GAME);
    let game = game.rebind(&slot(&game, "move", 0), "I", Swap).unwrap();
    assert_eq!(row(&game, "move"), "up:KeyI down:KeyS left:KeyA right:KeyD Pad.LeftStick");
    let mut input = Driver::new(game);
    assert_eq!(input.press("W").tick().axis2("move"), [0.0, 0.0]);
    assert!(
        input.press("I").press("D").tick().axis2("move").iter().all(|v| (v - 0.707).abs() < 1e-3)
    );
}

#[test]
fn conflicts_are_listed_and_swapped_replaced_or_kept() {
    let game = map(GAME);
    let holster = slot(&game, "holster", 0);
    // `confirm` has Space too, but in a context of its own.
    assert_eq!(game.conflicts(&holster, "Space").unwrap(), [slot(&game, "jump", 0)]);
    let jump_after = |rule| row(&game.rebind(&holster, "Space", rule).unwrap(), "jump");
    assert_eq!(
        [Swap, Replace, Keep].map(jump_after),
        ["KeyR Pad.South", "- Pad.South", "Space Pad.South"]
    );
    assert_eq!(game.conflicts(&holster, "Pad.LeftStickUp").unwrap(), [slot(&game, "move", 4)]);
    assert_eq!(game.conflicts(&holster, "Ctrl+Space").unwrap(), []);
}

#[test]
fn two_parts_of_one_axis_or_two_sticks_trade_places() {
    let game = map(GAME);
    let game = game.rebind(&slot(&game, "move", 0), "S", Swap).unwrap();
    let game = game.rebind(&slot(&game, "move", 4), "Pad.RightStick", Swap).unwrap();
    let mut input = Driver::new(game.clone());
    input.press("S").stick("Pad.LeftStick", [1.0, 0.0]).tick();
    assert_eq!((input.axis2("move"), input.axis2("look")), ([0.0, 1.0], [2.0, 0.0]));

    let game = game.rebind(&slot(&game, "move", 0), "W", Swap).unwrap();
    let game = game.rebind(&slot(&game, "look", 1), "Pad.RightStick", Swap).unwrap();
    assert_eq!(game.rebinds_json(), r#"{"version":1,"rebinds":[]}"#);
}

#[test]
fn a_player_adds_changes_and_empties_slots() {
    let game = map(GAME);
    let game = game.rebind(&game.spare_slot("holster", None).unwrap(), "Pad.North", Swap).unwrap();
    let game = game.rebind(&game.spare_slot("holster", None).unwrap(), "G", Swap).unwrap();
    let game = game.rebind(&slot(&game, "holster", 1), "Pad.West", Swap).unwrap();
    let game = game.unbind(&slot(&game, "holster", 0)).unwrap();
    assert_eq!(row(&game, "holster"), "- Pad.West KeyG");
    let game = game.rebind(&game.spare_slot("move", Some(Part::Up)).unwrap(), "Up", Swap).unwrap();

    let mut input = Driver::new(game);
    assert!(!input.press("Pad.West").press("Up").tick().pressed("holster"));
    assert!(input.wait(0.4).tick().pressed("holster"));
    assert_eq!(input.axis2("move"), [0.0, 1.0]);
}

#[test]
fn a_stick_in_place_of_the_mouse_does_not_take_the_mouse_s_scale() {
    let game = map(GAME);
    let mut input =
        Driver::new(game.rebind(&slot(&game, "look", 0), "Pad.LeftStick", Keep).unwrap());
    assert_eq!(input.stick("Pad.LeftStick", [1.0, 0.0]).tick().axis2("look"), [2.0, 0.0]);
}

#[test]
fn a_control_of_the_wrong_type_is_refused() {
    let game = map(GAME);
    let error = game.rebind(&slot(&game, "jump", 0), "Pad.LeftStick", Swap).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#""Pad.LeftStick" cannot be bound here, where a button is needed"#
    );
    assert!(
        game.rebind(&slot(&game, "jump", 0), "Spcae", Swap)
            .unwrap_err()
            .message()
            .contains("Space")
    );
}

#[test]
fn dead_zone_sensitivity_and_inversion_apply_to_one_kind_of_device() {
    let game = map(GAME);
    let usual = game.tuning("look", DeviceKind::Pad).unwrap();
    assert_eq!(usual, Tuning { deadzone: Some(0.25), ..Tuning::default() });
    let tuning = Tuning { deadzone: Some(0.5), sensitivity: 3.0, invert: [false, true] };
    let tuned = game.tune("look", DeviceKind::Pad, tuning).unwrap();
    assert_eq!(tuned.tuning("look", DeviceKind::Pad), Some(tuning));

    let mut input = Driver::new(tuned.clone());
    assert_eq!(input.move_mouse(0.0, -100.0).tick().axis2("look"), [0.0, 1.0]);
    assert_eq!(input.stick("Pad.RightStick", [0.0, 0.75]).tick().axis2("look"), [0.0, -3.0]);
    assert_eq!(tuned.tune("look", DeviceKind::Pad, usual).unwrap().rebinds(), game.rebinds());
    assert!(game.tune("look", DeviceKind::Pad, Tuning { deadzone: Some(1.0), ..usual }).is_err());
    assert_eq!(game.tuning("jump", DeviceKind::Pad), None);
}

#[test]
fn one_action_or_all_are_reset() {
    let game = map(GAME);
    let game =
        game.rebind(&slot(&game, "holster", 0), "Space", Swap).unwrap().reset("jump").unwrap();
    assert_eq!([row(&game, "jump"), row(&game, "holster")], ["Space Pad.South", "KeyR"]);
    assert_eq!(game.reset_all().source(), map(GAME).source());
}

#[test]
fn actions_have_labels_and_groups() {
    let game = map(
        "next_weapon = 'Q'\nopenMap = 'M'\nuse = { bind = 'E', label = 'Talk or take', group = 'World' }",
    );
    let words = |name| game.action(name).map(|it| (it.label(), it.group())).unwrap();
    assert_eq!(words("next_weapon"), ("Next weapon".into(), None));
    assert_eq!(words("openMap"), ("Open map".into(), None));
    assert_eq!(words("use"), ("Talk or take".into(), Some("World")));
    let misplaced =
        keytick::ActionMap::from_toml("[actions]\nuse = [{ bind = 'E', label = 'Use' }]");
    assert!(
        misplaced
            .unwrap_err()
            .to_string()
            .contains("actions.use[0].label: this belongs to the action")
    );
}

#[test]
fn what_is_not_rebindable_has_no_slot_and_keeps_its_control() {
    let game = map(
        "jump = 'Space'\npause = [{ bind = 'Escape', rebindable = false }, 'P']
         debug = { bind = 'F3', rebindable = false }\nscripted = { type = 'button', rebindable = false }",
    );
    assert_eq!(crate::actions(game.slots()), ["jump", "pause"]);
    assert_eq!(row(&game, "pause"), "KeyP");
    let jump = slot(&game, "jump", 0);
    assert!(!game.conflicts(&jump, "Esc").unwrap()[0].rebindable);
    for rule in [Swap, Replace] {
        assert!(
            game.rebind(&jump, "Esc", rule).unwrap_err().message().contains("cannot be rebound")
        );
    }
    assert!(game.rebind(&game.spare_slot("debug", None).unwrap(), "F4", Swap).is_err());

    let saved = r#"{"version":1,"rebinds":[{"action":"debug","from":"F3","to":"F4"}]}"#;
    let game = game.with_rebinds_json(saved).unwrap();
    assert_eq!(game.misfits().len(), 1);
    assert!(Driver::new(game).press("F3").tick().pressed("debug"));
}

#[test]
fn a_throw_follows_the_punch_and_the_kick_that_it_is_made_of() {
    let fighter = crate::ready("fighter");
    let game = crate::put(&crate::put(&fighter, "punch", 0, "Z"), "kick", 0, "X");
    assert!(game.changes_from(&fighter)[0].followers.contains(&"throw".into()));
    let mut input = Driver::new(game.clone());
    assert!(!input.tap("J+K").tick().pressed("throw"));
    assert!(input.tap("X+Z").tick().pressed("throw"));
    assert_eq!(input.prompt("throw").unwrap().label, "Z+X");
    assert!(input.tap("Pad.West+Pad.South").tick().pressed("throw"));
    assert_eq!(game.slots_of("throw").unwrap(), []);
    // With a chord for the punch there would be no way to throw.
    assert!(game.rebind(&slot(&game, "punch", 0), "Ctrl+Z", Swap).is_err());
}

#[test]
fn the_controls_of_a_together_and_of_a_sequence_are_slots() {
    let game = map(
        "punch = 'J'\nthrow = { together = ['J', 'K'] }\ncheat = { sequence = ['Up', 'Up', 'B'] }",
    );
    assert_eq!(
        [row(&game, "throw"), row(&game, "cheat")],
        ["step:KeyJ step:KeyK", "step:ArrowUp step:KeyB"]
    );
    assert_eq!(row(&crate::put(&game, "throw", 0, "K"), "throw"), "step:KeyK step:KeyJ");
    assert!(game.unbind(&slot(&game, "throw", 0)).is_err());

    let mut input = Driver::new(crate::put(&crate::put(&game, "throw", 1, "L"), "cheat", 0, "I"));
    assert!(input.tap("J+L").tick().pressed("throw"));
    assert!(input.tap("I").tap("I").tap("B").tick().pressed("cheat"));
}

#[test]
fn a_together_names_all_controls_or_all_button_actions() {
    let error = |parts: &str| {
        let text =
            format!("[actions]\npunch = 'J'\nmove = 'WASD'\nthrow = {{ together = {parts} }}");
        keytick::ActionMap::from_toml(&text).unwrap_err().message().to_string()
    };
    assert!(error("['punch', 'K']").contains("either all controls or all actions"));
    assert!(error("['punch', 'move']").contains("not a button"));
    assert!(error("['punch', 'pnuch']").contains(r#"did you mean "punch""#));
    assert!(error("['J', 'Spcae']").contains(r#"did you mean "Space""#));
}

#[test]
fn a_stick_and_the_mouse_turn_at_a_like_speed_in_each_other_s_place() {
    let look = |input: &mut keytick::Driver| (input.axis2("look")[0] * 1e3).round();
    let by_mouse = map("look = { bind = 'Mouse.Delta', scale = 0.003 }");
    let mut input = keytick::Driver::new(put(&by_mouse, "look", 0, "Pad.RightStick"));
    assert_eq!(look(input.stick("Pad.RightStick", [1.0, 0.0]).tick().tick()), 50.0);

    let by_stick = map("look = { bind = 'Pad.RightStick', per_second = 3 }");
    let mut input = keytick::Driver::new(put(&by_stick, "look", 0, "Mouse.Delta"));
    assert_eq!(look(input.move_mouse(20.0, 0.0).tick()), 60.0);
}
