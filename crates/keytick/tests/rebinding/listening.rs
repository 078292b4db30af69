use keytick::map::OnConflict;
use keytick::{
    ActionKind, Change, Device, DeviceKind, Driver, Event, Heard, Key, Listen, PadButton, Sampler,
    Time,
};

use crate::{GAME, driver, slot};

const BUTTON: Listen = Listen::new(ActionKind::Button);

fn listening(listen: Listen) -> Driver {
    let mut input = driver(GAME);
    input.tick().listen(listen);
    input
}

fn control(name: &str) -> Option<Heard> {
    Some(Heard::Control(name.into()))
}

#[test]
fn the_next_press_is_heard_for_one_tick_and_fires_nothing() {
    let mut input = listening(BUTTON);
    assert_eq!(input.press("Space").tick().heard(), control("Space"));
    assert!(input.edges().is_empty() && !input.listening());
    assert_eq!(input.release("Space").tick().heard(), None);
    assert!(input.edges().is_empty());
    assert!(input.press("Space").tick().pressed("jump"));
}

#[test]
fn the_captured_key_moves_no_axis_until_it_is_pressed_again() {
    let mut input = listening(BUTTON);
    assert_eq!(input.press("I").tick().heard(), control("KeyI"));
    let rebound = input.map().rebind(&slot(input.map(), "move", 0), "KeyI", OnConflict::Swap);
    input.set_map(rebound.unwrap());
    assert_eq!(input.tick().axis2("move"), [0.0, 0.0]);
    assert_eq!(input.release("I").press("I").tick().axis2("move"), [0.0, 1.0]);
}

#[test]
fn what_was_held_or_queued_is_cancelled_and_not_heard() {
    let mut input = driver(GAME);
    input.press("Space").tick().press("Enter").listen(BUTTON);
    assert_eq!(input.press("Enter").tick().heard(), None);
    assert_eq!(input.buttons()[0].cancels(), 1);
    assert_eq!(input.release("Enter").press("Enter").tick().heard(), control("Enter"));
}

#[test]
fn drift_and_jitter_are_not_heard() {
    let mut input = driver(GAME);
    input.stick("Pad.LeftStick", [0.48, 0.0]).tick().listen(BUTTON);
    input.stick("Pad.LeftStick", [0.52, 0.0]).stick("Pad.RightStick", [0.22, -0.1]);
    input.set("Pad.LeftTrigger", 0.1).move_mouse(40.0, 3.0).scroll(0.05);
    assert_eq!(input.tick().heard(), None);
    assert_eq!(
        input.stick("Pad.RightStick", [0.6, 0.8]).tick().heard(),
        control("Pad.RightStickUp")
    );
}

#[test]
fn modifiers_make_a_chord_and_alone_are_heard_as_they_come_up() {
    assert_eq!(listening(BUTTON).press("Ctrl+Shift+S").tick().heard(), control("Ctrl+Shift+KeyS"));
    assert_eq!(
        listening(BUTTON).press("Pad.LB+Pad.A").tick().heard(),
        control("Pad.LeftBumper+Pad.South")
    );
    let mut input = listening(BUTTON);
    assert_eq!(input.press("Shift").tick().heard(), None);
    assert_eq!(input.release("Shift").tick().heard(), control("ShiftLeft"));
    assert_eq!(listening(BUTTON.chords(false)).press("Shift").tick().heard(), control("ShiftLeft"));
}

#[test]
fn a_modifier_that_is_cancelled_is_forgotten() {
    let mut input = listening(BUTTON);
    input.press("Alt").blur().press("Ctrl").change("Ctrl", Change::Cancel);
    assert_eq!(input.tick().heard(), None);
    assert_eq!(input.press("J").tick().heard(), control("KeyJ"));
}

#[test]
fn an_axis_slot_hears_the_whole_stick_or_wheel_and_no_lone_key() {
    let (axis, axis2) = (Listen::new(ActionKind::Axis), Listen::new(ActionKind::Axis2));
    let heard =
        |listen| listening(listen).press("Q").stick("Pad.RightStick", [0.1, -0.9]).tick().heard();
    assert_eq!(heard(axis2), control("Pad.RightStick"));
    assert_eq!(heard(axis), control("Pad.RightStickY"));
    assert_eq!(listening(axis).scroll(1.0).tick().heard(), control("Mouse.Wheel"));
    assert_eq!(listening(BUTTON).scroll(1.0).tick().heard(), control("Mouse.WheelDown"));
    assert_eq!(listening(axis2).press("Pad.Up").tick().heard(), control("Pad.Dpad"));
}

#[test]
fn escape_the_game_or_a_time_out_ends_it() {
    let pad_only = BUTTON.on(DeviceKind::Pad);
    assert_eq!(listening(pad_only).press("J").press("Esc").tick().heard(), Some(Heard::Cancelled));
    assert_eq!(
        listening(BUTTON.escape_cancels(false)).press("Esc").tick().heard(),
        control("Escape")
    );

    let mut input = listening(BUTTON);
    input.stop_listening();
    assert_eq!(input.tick().heard(), Some(Heard::Cancelled));

    let mut input = listening(BUTTON.timeout(2.0));
    assert_eq!(input.wait(1.9).tick().heard(), None);
    assert_eq!(input.wait(0.2).press("Space").tick().heard(), Some(Heard::TimedOut));
    assert!(input.pressed("jump"));
}

#[test]
fn any_key_is_kept_from_the_browser_meanwhile() {
    let mut input = listening(BUTTON);
    assert!(input.explain("jump").unwrap().to_string().contains("listening"));
    assert!(input.push(Event::key_down(Time::ZERO, Key::F5)));
    assert!(!input.tick().push(Event::key_down(Time::ZERO, Key::Tab)));
}

#[test]
fn a_tape_replays_listening_and_the_rebind_even_from_the_middle_of_a_chord() {
    let mut input = listening(BUTTON);
    input.press("Ctrl").tick().record();
    input.press("J").tick();
    let rebound = input.map().rebind(&slot(input.map(), "jump", 0), "Ctrl+J", OnConflict::Swap);
    input.set_map(rebound.unwrap());
    input.release("J").press("J").tick().listen(BUTTON.timeout(1.0));
    input.wait(2.0).tick();

    let mut replay = Sampler::default();
    replay.play(input.tape().unwrap());
    let mut next = || {
        replay.tick(Time::ZERO);
        (replay.heard(), replay.pressed("jump"))
    };
    let expected = [(control("Ctrl+KeyJ"), false), (None, true), (Some(Heard::TimedOut), false)];
    assert_eq!([next(), next(), next()], expected);
}

#[test]
fn the_slot_of_a_chord_of_plain_keys_hears_such_a_chord() {
    let listening = |at| {
        let mut input = Driver::new(crate::ready("platformer"));
        let listen = slot(input.map(), "drop", at).listen();
        input.tick().listen(listen);
        input
    };
    assert_eq!(listening(0).press("S").tick().press("J").tick().heard(), control("KeyS+KeyJ"));
    assert_eq!(listening(0).tap("J").tick().heard(), control("KeyJ"));
    assert_eq!(
        listening(2).press("Pad.Down+Pad.East").tick().heard(),
        control("Pad.Down+Pad.East")
    );
}

#[test]
fn a_slot_for_the_mouse_hears_it_move_but_not_a_nudge() {
    let mut input = driver(
        "look = ['Mouse.Look', 'Pad.RightStick']\ntilt = 'Mouse.DeltaX'\nmove = 'Pad.LeftStick'",
    );
    let mut heard = |action, at, [x, y]: [f32; 2]| {
        let listen = slot(input.map(), action, at).listen();
        input.tick().listen(listen);
        input.move_mouse(x.into(), y.into()).tick().move_mouse(x.into(), y.into()).tick().heard()
    };
    assert_eq!(heard("look", 0, [10.0, 5.0]), None);
    assert_eq!(heard("look", 0, [50.0, 5.0]), control("Mouse.Look"));
    assert_eq!(heard("tilt", 0, [5.0, -50.0]), control("Mouse.DeltaY"));
    assert_eq!([heard("look", 1, [90.0, 0.0]), heard("move", 0, [90.0, 0.0])], [None, None]);
}

#[test]
fn a_tape_reruns_listening_for_the_mouse() {
    let mut input = Driver::new(crate::ready("shooter"));
    input.record();
    let listen = slot(input.map(), "look", 0).listen();
    input.tick().listen(listen);
    assert_eq!(input.move_mouse(0.0, 200.0).tick().heard(), control("Mouse.Look"));
    let tape = input.tap("Space").tick().tape().unwrap();
    assert!(tape.rerun(input.map()).unwrap().is_none());

    let mut replay = Sampler::default();
    replay.play(tape);
    (0..2).for_each(|_| replay.tick(Time::ZERO));
    assert_eq!(replay.heard(), control("Mouse.Look"));
}

#[test]
fn a_pad_s_button_is_heard_under_its_standard_name_and_an_extra_one_under_its_raw_name() {
    let press = |input: &mut Driver, millis, buttons: &[PadButton]| {
        for &button in buttons {
            input.push(Event::pad_button(Time::from_millis(millis), Device::PAD, button, 1.0));
        }
        input.tick().heard()
    };
    let [fourth, extra] = [4, 20].map(|index| PadButton::raw(index).unwrap());
    let mut input = listening(BUTTON);
    assert_eq!(press(&mut input, 20, &[PadButton::LEFT_BUMPER, fourth]), None);
    assert_eq!(press(&mut input, 40, &[extra]), control("Pad.LeftBumper+Pad.RawButton20"));
}

#[test]
fn an_on_screen_control_is_not_heard() {
    let mut input = driver(
        "jump = 'Touch.A'\nmove = 'Touch.LeftStick'\nhonk = 'Custom.horn'\n[touch]\nA = { at = [0.9, 0.9] }",
    );
    input.tick().listen(BUTTON);
    assert_eq!(input.press("Touch.A").stick("Touch.LeftStick", [1.0, 0.0]).tick().heard(), None);
    assert_eq!(input.press("Custom.horn").tick().heard(), control("Custom.horn"));
}

#[test]
fn on_a_shared_keyboard_the_key_that_one_player_chooses_does_not_play_for_the_other() {
    let mut players = keytick::Players::new(crate::map(GAME), 2);
    (0..2).for_each(|seat| players.assign(seat, Device::KEYBOARD));
    players.push(Event::key_down(Time::from_millis(1), Key::KeyW));
    players.tick(Time::from_millis(10));
    players[0].listen(BUTTON);
    players.push(Event::key_up(Time::from_millis(11), Key::KeyW));
    players.push(Event::key_down(Time::from_millis(12), Key::Space));
    players.tick(Time::from_millis(20));
    assert_eq!(players[0].heard(), control("Space"));
    assert_eq!((players[1].pressed("jump"), players[1].axis2("move")), (false, [0.0; 2]));

    players[0].listen(BUTTON.on(DeviceKind::Pad));
    players.push(Event::key_up(Time::from_millis(21), Key::Space));
    players.push(Event::key_down(Time::from_millis(22), Key::Space));
    players.tick(Time::from_millis(30));
    assert!(players[1].pressed("jump"));
}
