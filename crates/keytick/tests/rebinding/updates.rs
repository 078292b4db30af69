//! A save meets a later version of the game.

use keytick::map::OnConflict::Keep;
use keytick::map::Tuning;
use keytick::{DeviceKind, Driver};

use crate::{actions, map, put, row, slot};

#[test]
fn a_rebind_stays_in_its_context_when_another_binds_the_action() {
    let old = map("[contexts.foot.actions]\njump = 'Space'");
    let update =
        map("[contexts.horse.actions]\njump = 'Space'\n[contexts.foot.actions]\njump = 'Space'");
    let saved = put(&old, "jump", 0, "J").rebinds();
    assert_eq!(row(&update.with_rebinds(&saved).unwrap(), "jump"), "Space KeyJ");

    // The first release left the context out. A hot reload still knows which one was meant.
    let old = old.with_rebinds_json(
        r#"{"version":1,"rebinds":[{"action":"jump","from":"Space","to":"J"}]}"#,
    );
    assert_eq!(row(&update.keeping_rebinds(&old.unwrap()).unwrap(), "jump"), "Space KeyJ");
}

#[test]
fn the_player_s_choice_wins_over_a_new_default_and_the_game_is_told() {
    let saved = put(&map("jump = 'Space'"), "jump", 0, "G").rebinds();
    let update = map("jump = 'Space'\ngrenade = ['G', 'Pad.North']").with_rebinds(&saved).unwrap();
    assert_eq!(actions(update.displaced()), ["grenade"]);
    assert_eq!((row(&update, "grenade").as_str(), update.rebinds()), ("- Pad.North", saved));
    let mut input = Driver::new(update.clone());
    assert!(input.press("G").tick().pressed("jump") && !input.pressed("grenade"));

    assert_eq!(put(&update, "grenade", 0, "H").displaced(), []);
    assert_eq!(row(&put(&update, "jump", 0, "J"), "grenade"), "KeyG Pad.North");
    assert_eq!(row(&update.reset("grenade").unwrap(), "jump"), "Space");
}

#[test]
fn a_key_that_the_player_chose_to_share_stays_shared() {
    let game = map("jump = 'Space'\ngrenade = 'G'");
    let chosen = game.rebind(&slot(&game, "jump", 0), "G", Keep).unwrap().rebinds_json();
    // The first release did not note whether sharing was meant, so its saves change nothing,
    // and the game is told.
    let first = r#"{"version":1,"rebinds":[{"action":"jump","from":"Space","to":"G"}]}"#;
    for (saved, told) in [(chosen.as_str(), &[][..]), (first, &["grenade"])] {
        let game = game.with_rebinds_json(saved).unwrap();
        assert_eq!([row(&game, "jump"), row(&game, "grenade")], ["KeyG"; 2]);
        assert_eq!(actions(game.displaced()), told);
    }
}

#[test]
fn a_save_of_the_first_release_wins_over_a_default_that_its_own_map_lacked() {
    let first = r#"{"version":1,"rebinds":[{"action":"jump","from":"Space","to":"G"}]}"#;
    let update = map("jump = 'Space'\ngrenade = 'G'");
    for (older, grenade) in [(map("jump = 'Space'"), "-"), (update.clone(), "KeyG")] {
        let game = update.keeping_rebinds(&older.with_rebinds_json(first).unwrap()).unwrap();
        let reloaded = update.with_rebinds_json(&game.rebinds_json()).unwrap();
        assert_eq!([row(&reloaded, "jump"), row(&reloaded, "grenade")], ["KeyG", grenade]);
    }
}

#[test]
fn the_player_s_key_works_on_when_the_default_changes() {
    let saved = put(&map("jump = 'Space'"), "jump", 0, "J").rebinds();
    let update = map("jump = 'W'\nuse = 'E'").with_rebinds(&saved).unwrap();
    assert_eq!((row(&update, "jump").as_str(), update.misfits()), ("KeyW KeyJ", &[][..]));
    let back = map("jump = 'Space'").keeping_rebinds(&put(&update, "use", 0, "F")).unwrap();
    assert_eq!(row(&back, "jump"), "KeyJ");
}

#[test]
fn a_new_default_that_cannot_give_way_is_told_too() {
    let saved = put(&map("jump = 'Space'"), "jump", 0, "P").rebinds();
    let update = map("jump = 'Space'\npause = { bind = 'P', rebindable = false }");
    let update = update.with_rebinds(&saved).unwrap();
    assert_eq!(row(&update, "jump"), "KeyP");
    assert_eq!(actions(update.displaced()), ["jump"]);
    assert_eq!(put(&update, "jump", 0, "J").displaced(), []);
}

#[test]
fn a_key_stays_shared_with_an_action_that_is_away_during_an_edit() {
    let with_zoom = map("jump = 'Space'\nuse = 'E'\nzoom = 'Z'");
    let shared = with_zoom.rebind(&slot(&with_zoom, "jump", 0), "Z", Keep).unwrap();
    let without = map("jump = 'Space'\nuse = 'E'").keeping_rebinds(&shared).unwrap();
    let back = with_zoom.keeping_rebinds(&put(&without, "use", 0, "F")).unwrap();
    assert_eq!([row(&back, "jump"), row(&back, "zoom")], ["KeyZ"; 2]);
}

#[test]
fn a_rebind_follows_its_action_into_a_context_on_a_hot_reload() {
    let moved = "contexts.foot = { active = true, actions.jump = 'Space' }";
    let new = put(&map("jump = 'Space'"), "jump", 0, "J").reload_text(moved).unwrap();
    assert_eq!((row(&new, "jump").as_str(), new.misfits()), ("KeyJ", &[][..]));
}

#[test]
fn nothing_is_displaced_when_the_player_s_key_becomes_the_default() {
    let saved = put(&map("jump = 'Space'\nuse = 'E'"), "jump", 0, "E").rebinds();
    let new = map("jump = 'E'\nuse = 'Space'").with_rebinds(&saved).unwrap();
    assert_eq!(new.displaced(), []);
    assert_eq!(Driver::new(new).tap("E").tick().edges().len(), 2);
}

#[test]
fn a_dead_zone_that_no_longer_fits_leaves_the_player_s_other_settings() {
    let tuning = Tuning { deadzone: Some(0.6), sensitivity: 2.0, invert: [true, false] };
    let old = map("look = 'Pad.RightStick'").tune("look", DeviceKind::Pad, tuning).unwrap();
    let new = old.reload_text("actions.look = { bind = 'Pad.RightStick', outer = 0.5 }").unwrap();
    assert_eq!(new.misfits().len(), 1);
    assert_eq!(
        Driver::new(new).stick("Pad.RightStick", [1.0, 0.0]).tick().axis2("look"),
        [-2.0, 0.0]
    );
}
