use keytick::ActionMap;
use keytick_flight::{DEFAULT_CONTROLS, FlightActions};

use crate::{Cockpit, assert_near};

fn turns(cockpit: &mut Cockpit) -> [f64; 3] {
    let intent = cockpit.fly(1).intent;
    [intent.pitch, intent.yaw, intent.roll]
}

#[test]
fn each_key_has_its_sign_and_opposites_cancel() {
    for (keys, wanted) in [
        (&["Up"][..], [1.0, 0.0, 0.0]),
        (&["Down"], [-1.0, 0.0, 0.0]),
        (&["Left"], [0.0, -1.0, 0.0]),
        (&["Right"], [0.0, 1.0, 0.0]),
        (&["A"], [0.0, 0.0, -1.0]),
        (&["Q"], [0.0, 0.0, -1.0]),
        (&["D"], [0.0, 0.0, 1.0]),
        (&["E"], [0.0, 0.0, 1.0]),
        (&["A", "Q"], [0.0, 0.0, -1.0]),
        (&["Up", "Right", "E"], [1.0, 1.0, 1.0]),
        (&["Up", "Down", "Left", "Right", "A", "Q", "D"], [0.0, 0.0, 0.0]),
    ] {
        assert_eq!(turns(&mut Cockpit::holding(keys)), wanted, "{keys:?}");
    }
}

#[test]
fn turns_end_with_the_key_but_the_throttle_is_kept() {
    let mut cockpit = Cockpit::holding(&["W", "Up"]);
    cockpit.fly(30);
    cockpit.input.release("W").wait(0.005).release("Up");
    assert_eq!(turns(&mut cockpit), [0.0; 3]);
    assert_near(cockpit.fly(60).intent.throttle, 0.7, 1e-4);
}

#[test]
fn the_throttle_stops_at_its_ends_and_comes_straight_back() {
    let mut cockpit = Cockpit::holding(&["W"]);
    assert_eq!(cockpit.fly(120).intent.throttle, 1.0);
    cockpit.input.press("S");
    assert_eq!(cockpit.fly(10).intent.throttle, 1.0);
    cockpit.input.release("W");
    assert_near(cockpit.fly(15).intent.throttle, 0.65, 1e-4);
    assert_eq!(cockpit.fly(120).intent.throttle, 0.0);
}

#[test]
fn either_shift_boosts_until_both_are_up() {
    let mut cockpit = Cockpit::holding(&["ShiftLeft"]);
    assert!(cockpit.fly(1).intent.boost);
    cockpit.input.press("ShiftRight").release("ShiftLeft");
    assert!(cockpit.fly(1).intent.boost);
    cockpit.input.release("ShiftRight");
    assert!(!cockpit.fly(1).intent.boost);
}

#[test]
fn losing_focus_centres_the_stick() {
    let mut cockpit = Cockpit::holding(&["Left", "Shift"]);
    cockpit.fly(5);
    cockpit.input.blur();
    assert_eq!(turns(&mut cockpit), [0.0; 3]);
    assert!(!cockpit.ship.intent.boost);
}

#[test]
fn a_pad_flies_with_analog_values() {
    let mut cockpit = Cockpit::holding(&["Pad.South"]);
    cockpit.input.stick("Pad.LeftStick", [0.0, 0.625]).stick("Pad.RightStick", [-0.625, 0.0]);
    cockpit.input.set("Pad.RightTrigger", 0.5);
    let intent = cockpit.fly(60).intent;
    assert_near(intent.pitch, 0.5, 1e-3);
    assert_near(intent.roll, -0.5, 1e-3);
    assert_near(intent.throttle, 0.65, 0.1);
    assert!(intent.boost);
}

#[test]
fn the_bindings_are_an_ordinary_map() {
    let map = ActionMap::from_toml(&DEFAULT_CONTROLS.replace("ArrowUp", "I")).unwrap();
    let mut cockpit = Cockpit::with_map(map);
    cockpit.input.press("Up");
    assert_eq!(turns(&mut cockpit), [0.0; 3]);
    cockpit.input.press("I");
    assert_eq!(turns(&mut cockpit), [1.0, 0.0, 0.0]);

    let map = ActionMap::from_toml(&DEFAULT_CONTROLS.replace("yaw =", "yow =")).unwrap();
    assert!(FlightActions::new(&map).unwrap_err().to_string().contains("\"yaw\""));
}
