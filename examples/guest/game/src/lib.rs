//! The guest: it owns the map, and reads actions from the record that the host hands it.

use std::cell::RefCell;

use ::keytick::guest::{self, Reader};
use ::keytick::{ActionMap, copy_input_state};

wit_bindgen::generate!({ path: ["../../../wit", "../wit"], world: "example:game/game", generate_all });

const CONTROLS: &str = r#"
    [actions]
    fire = ["LMB", "Pad.RightTrigger"]
    move = ["WASD", "Pad.LeftStick"]
    reload = { bind = "R", tap = 0.2 }
"#;

thread_local! {
    static INPUT: RefCell<Reader> =
        RefCell::new(Reader::new(ActionMap::from_toml(CONTROLS).expect("the controls are valid")));
}

struct Game;

impl Guest for Game {
    fn tick(state: InputState) -> String {
        INPUT.with_borrow_mut(|input| {
            input.read(&copy_input_state!(state => guest));
            let [x, y] = input.axis2("move");
            let fire = if input.pressed("fire") { ", fire" } else { "" };
            let reload = if input.pressed("reload") { ", reload" } else { "" };
            format!("move {x:.2} {y:.2}{fire}{reload}")
        })
    }
}

export!(Game);
