use keytick::Driver;
use keytick::map::OnConflict::Swap;

use crate::{GAME, map, row, slot};

/// Rebinds as the first release saved them. Every later one must read this text alike.
const SAVED: &str = concat!(
    r#"{"version":1,"rebinds":[{"action":"jump","from":"Space","to":"KeyJ"},"#,
    r#"{"action":"holster","from":"R","to":""},{"action":"fire","to":"Char.\""},"#,
    r#"{"action":"move","part":"up","from":"KeyW","to":"KeyI"},"#,
    r#"{"action":"look","device":"mouse","sensitivity":2,"invert":[false,true]}]}"#
);

#[test]
fn saved_rebinds_load_and_save_unchanged() {
    let game = map(GAME).with_rebinds_json(SAVED).unwrap();
    assert_eq!((game.misfits(), game.rebinds_json().as_str()), (&[][..], SAVED));
    assert_eq!(row(&game, "holster"), "-");
    let mut input = Driver::new(game);
    input.press("J").press("I").type_char("2", '"').move_mouse(0.0, 100.0).tick();
    assert!(input.pressed("jump") && input.pressed("fire"));
    assert_eq!((input.axis2("move"), input.axis2("look")), ([0.0, 1.0], [0.0, 2.0]));
}

#[test]
fn after_an_update_what_no_longer_fits_is_reported_and_kept() {
    let update = map(
        "dash = 'Q'\nmove = { up = 'w', down = 's' }\njump = ['Pad.South', 'spacebar']\nfire = 'Pad.LeftStick'",
    );
    let update = update.with_rebinds_json(SAVED).unwrap();
    assert_eq!(
        [row(&update, "jump"), row(&update, "move")],
        ["Pad.South KeyJ", "up:KeyI down:KeyS"]
    );
    let places: Vec<&str> = update.misfits().iter().map(|misfit| misfit.place().path()).collect();
    assert_eq!(places, ["rebinds[1].action", "rebinds[2].to", "rebinds[4].action"]);

    let update = update.rebind(&slot(&update, "dash", 0), "E", Swap).unwrap();
    let back = map(GAME).keeping_rebinds(&update).unwrap();
    assert_eq!([row(&back, "holster"), row(&back, "fire")], ["-", "LMB Pad.RightTrigger Char.\""]);
}

#[test]
fn a_damaged_document_is_an_error_that_names_its_cause() {
    let error = |text: &str| map(GAME).with_rebinds_json(text).unwrap_err().to_string();
    assert!(error(&SAVED[..60]).starts_with("line 1, column "));
    assert!(error(r#"{"version":2,"slots":[]}"#).contains("the newest version of saved rebinds"));
    assert!(error(r#"{"actions":{}}"#).contains("not saved rebinds"));
    assert!(error(r#"{"version":1,"rebinds":{}}"#).contains("expected a list"));
    assert!(
        error(&format!(r#"{{"version":1,"rebinds":[{}]}}"#, "1,".repeat(5000))).contains("4096")
    );
}

#[test]
fn one_damaged_entry_spoils_no_other() {
    let saved = r#"{"version":1,"rebinds":[7,{"action":"jump","from":"Space"},{"action":"jump","from":"K","to":"L"},
        {"action":"look","device":"pad","sensitivity":1e999},{"action":"jump","from":"Space","to":"J"}]}"#;
    let game = map(GAME).with_rebinds_json(saved).unwrap();
    assert_eq!((game.misfits().len(), row(&game, "jump").as_str()), (4, "KeyJ Pad.South"));
    assert_eq!(
        map(GAME).with_rebinds_json(&game.rebinds_json()).unwrap().rebinds(),
        game.rebinds()
    );
}
