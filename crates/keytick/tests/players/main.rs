//! Rebinding, prompts and couch play, as a game would use them.
#![cfg(all(feature = "std", feature = "toml", feature = "json"))]

mod couch;
mod custom;
mod laws;
mod listening;
mod prompts;
mod rebinding;
#[cfg(feature = "jsonl")]
mod recordings;
mod saving;

use keytick::map::{Part, Slot};
use keytick::{ActionMap, Driver};

const GAME: &str = r#"
    jump = { bind = ["Space", "Pad.South"], buffer = 0.1 }
    fire = ["LMB", "Pad.RightTrigger"]
    holster = { bind = "R", hold = 0.4 }
    move = ["WASD", "Pad.LeftStick"]
    look = [{ bind = "Mouse.Delta", scale = 0.01 }, { bind = "Pad.RightStick", scale = 2 }]
    [contexts.menu.actions]
    confirm = "Space"
"#;

fn map(actions: &str) -> ActionMap {
    ActionMap::from_toml(&format!("[actions]\n{actions}")).unwrap()
}

fn driver(actions: &str) -> Driver {
    Driver::new(map(actions))
}

fn slot(map: &ActionMap, action: &str, at: usize) -> Slot {
    map.slots_of(action).unwrap().remove(at)
}

/// An action's slots, as in "up:KeyW down:- Pad.LeftStick".
fn row(map: &ActionMap, action: &str) -> String {
    let cell = |slot: Slot| {
        let control = slot.control.map_or("-".into(), |chord| chord.spelling());
        slot.part.map(Part::name).map_or(control.clone(), |part| format!("{part}:{control}"))
    };
    map.slots_of(action).unwrap().into_iter().map(cell).collect::<Vec<_>>().join(" ")
}
