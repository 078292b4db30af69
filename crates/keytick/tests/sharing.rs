//! Input has one owner: the game, or its own UI.
#![cfg(feature = "toml")]

use keytick::*;

fn map() -> ActionMap {
    let toml = "[actions]
        fire = ['LMB', 'Pad.RightTrigger']
        jump = { bind = ['Space', 'Pad.South'], buffer = 0.2 }
        aim = { bind = 'RMB', toggle = true }
        help = 'Char.?'
        zoom = 'Mouse.Wheel'
        look = 'Mouse.Delta'
        move = ['WASD', 'Pad.LeftStick', 'Touch.LeftStick']";
    ActionMap::from_toml(toml).unwrap()
}

fn driver() -> Driver {
    let mut input = Driver::new(map());
    input.send(Event::position(Time::ZERO, Control::SURFACE_SIZE, 800.0, 400.0)).tick();
    input
}

#[test]
fn new_presses_the_wheel_and_characters_are_withheld_and_not_used() {
    let mut input = driver();
    input.set_ui_has(Ui::Pointer, true);
    input.set_ui_has(Ui::Keyboard, true);
    assert!(!input.uses(Event::key_down(Time::ZERO, Key::Space)));
    assert!(!input.push(Event::key_down(Time::ZERO, Key::Mouse0)));
    input.scroll(1.0).type_char("Slash", '?').press("W").move_mouse(5.0, 0.0).tick();
    assert!(input.is_still() && input.keys().held.is_empty());
    assert!(input.press("Pad.South").tick().pressed("jump"));
}

#[test]
fn a_hold_stays_with_whoever_had_its_press() {
    let mut input = driver();
    input.press("LMB").press("W").tick();
    input.set_ui_has(Ui::Pointer, true);
    input.set_ui_has(Ui::Keyboard, true);
    input.press("D").move_mouse(3.0, 0.0).tick();
    assert_eq!(
        (input.down("fire"), input.axis2("move"), input.axis2("look")),
        (true, [0.0, 1.0], [3.0, 0.0])
    );
    input.release("LMB").tick();
    assert!(input[input.named::<Button>("fire")].completed());

    input.set_ui_has(Ui::Keyboard, false);
    input.change("D", Change::Resume).tick();
    assert_eq!(input.axis2("move"), [0.0, 1.0]);
    assert_eq!(input.release("D").release("W").press("D").tick().axis2("move"), [1.0, 0.0]);
}

#[test]
fn the_switch_covers_presses_that_are_still_queued() {
    let mut input = driver();
    input.press("Space").tick().release("Space").press("LMB").press("Space");
    input.set_ui_has(Ui::Keyboard, true);
    input.tick();
    assert!(input.pressed("fire") && input.released("jump") && !input.pressed("jump"));
}

#[test]
fn a_pad_comes_back_from_a_menu_with_its_stick_and_with_no_press() {
    let mut input = driver();
    input.stick("Pad.LeftStick", [1.0, 0.0]).tick().set_ui_has(Ui::Pads, true);
    assert_eq!(input.stick("Pad.LeftStick", [-1.0, 0.0]).tick().axis2("move"), [-1.0, 0.0]);
    input.stick("Pad.LeftStick", [0.0, 0.0]).stick("Pad.LeftStick", [0.0, 1.0]);
    input.set("Pad.South", 1.0).set("Pad.RightTrigger", 0.8).tick();
    assert!(input.axis2("move") == [0.0; 2] && input.edges().is_empty());

    input.set_ui_has(Ui::Pads, false);
    input.set("Pad.RightTrigger", 0.9).tick();
    assert!(input.axis2("move") == [0.0, 1.0] && input.edges().is_empty());
    assert!(input.set("Pad.South", 0.0).set("Pad.South", 1.0).tick().pressed("jump"));
}

#[test]
fn a_press_is_taken_back_before_its_tick_or_after() {
    for is_ticked in [false, true] {
        let mut input = driver();
        input.press("W").tick().press("LMB").press("RMB").press("Space");
        for (phase, x) in [(TouchPhase::Start, 100.0), (TouchPhase::Move, 300.0)] {
            input.send(Event::touch(Time::ZERO, 1, phase, x, 300.0));
        }
        if is_ticked {
            input.tick();
        }
        input.take_back(Ui::Pointer);
        if !is_ticked {
            input.tick();
        }
        assert!(!input.pressed("fire") && !input.down("fire") && !input.down("aim"));
        assert!(
            input.pressed("jump") && input.fingers().is_empty() && !input.keys().down(Key::Mouse0)
        );
        assert_eq!(input.tick().axis2("move"), [0.0, 1.0]);
        assert!(
            input.edges().is_empty()
                && input.release("LMB").release("RMB").tick().edges().is_empty()
        );
        assert!(input.press("LMB").press("RMB").tick().pressed("fire") && input.down("aim"));
    }
}

#[test]
fn taking_back_leaves_an_older_hold_and_puts_a_toggle_as_it_was() {
    let mut input = driver();
    input.press("LMB").tap("RMB").tick().tick().tap("RMB").tick().take_back(Ui::Pointer);
    assert!(input.down("fire") && input.down("aim") && input.edges().is_empty());
    assert!(input.tick().down("aim") && input.edges().is_empty());
}

#[test]
fn a_press_that_a_frame_takes_back_never_reaches_a_step() {
    let (mut input, mut clock) = (Sampler::new(map()), FixedStep::new(60.0));
    input.push(Event::key_down(Time::from_millis(2), Key::Space));
    assert!(!clock.step(&mut input, Time::from_millis(5)) && input.pressed("jump"));
    input.take_back(Ui::Keyboard);
    assert!(clock.step(&mut input, Time::from_millis(20)));
    assert!(input.edges().is_empty() && !input.consume(input.named("jump")));
}

#[test]
fn live_input_and_couch_play_share_the_same_way() {
    let (mut live, mut players) = (Live::new(map()), Players::with_pads(map(), 2));
    live.set_ui_has(Ui::Keyboard, true);
    assert!(!live.push(Event::key_down(Time::ZERO, Key::Space)) && !live.down("jump"));
    live.push(Event::key_down(Time::ZERO, Key::Mouse0));
    live.take_back(Ui::Pointer);
    assert!(live.edges().is_empty() && !live.down("fire"));

    players.set_ui_has(Ui::Pads, true);
    players.push(Event::pad_button(Time::ZERO, Device::PAD, PadButton::SOUTH, 1.0));
    players.tick(Time::from_millis(16));
    assert!(!players[0].down("jump"));
}

#[test]
fn a_controls_screen_hears_the_new_control_although_it_has_the_keyboard() {
    let mut input = driver();
    input.set_ui_has(Ui::Keyboard, true);
    input.listen(Listen::new(ActionKind::Button));
    assert_eq!(input.press("J").tick().heard(), Some(Heard::Control("KeyJ".into())));
}

#[test]
fn taking_back_turns_on_only_a_toggle_that_a_press_turned_off() {
    let map = "actions.crouch = [{ bind = 'C', toggle = true }, 'X']";
    let mut input = Driver::new(ActionMap::from_toml(map).unwrap());
    input.press("X").tick().release("X").tap("J").tick().take_back(Ui::Keyboard);
    assert!(input.released("crouch") && !input.tick().down("crouch"));

    input.tap("C").tick().tap("C").tick().take_back(Ui::Keyboard);
    assert!(input.tick().down("crouch"));
}

/// Whether `last` presses the action `it`, after `first` was read by a tick and then taken back.
fn fires_after_taking_back(actions: &str, first: &str, last: &str) -> bool {
    let [tapped, held] = [Driver::tap, Driver::press].map(|start| {
        let mut input =
            Driver::new(ActionMap::from_toml(&format!("[actions]\n{actions}")).unwrap());
        start(input.wait(5.0).tick(), first).tick().take_back(Ui::Pointer);
        input.release(first).tick().tap(last).wait(0.5).tick().pressed("it")
    });
    assert_eq!(tapped, held, "{actions}");
    held
}

#[test]
fn a_press_that_is_taken_back_starts_no_cooldown_and_is_no_step() {
    assert!(fires_after_taking_back("it = { bind = 'LMB', cooldown = 1 }", "LMB", "LMB"));
    assert!(!fires_after_taking_back("it = { bind = 'LMB', taps = 2 }", "LMB", "LMB"));
    assert!(!fires_after_taking_back("it = { sequence = ['LMB', 'J'] }", "LMB", "J"));
    assert!(!fires_after_taking_back("a = 'LMB'\nb = 'J'\nit.sequence = ['a', 'b']", "LMB", "J"));
    let waits = "it = { bind = 'LMB', wait = true }\ntwice = { bind = 'LMB', taps = 2 }";
    assert!(!fires_after_taking_back(waits, "LMB", "J"));
}

#[test]
fn a_cooldown_from_before_a_press_that_is_taken_back_runs_on() {
    let map = "actions.fire = [{ bind = 'LMB', cooldown = 0.1 }, { bind = 'F', cooldown = 1 }]";
    let mut input = Driver::new(ActionMap::from_toml(map).unwrap());
    input.tap("LMB").tick().wait(0.5).tick();
    assert!(input.tap("LMB").tick().pressed("fire"));
    input.take_back(Ui::Pointer);
    assert!(!input.tap("F").tick().pressed("fire"));
    assert!(input.wait(0.5).tap("F").tick().pressed("fire"));
}

#[test]
fn with_nothing_to_take_back_a_cooldown_runs_on_even_in_hit_stop() {
    let map = "actions.next = { bind = 'Mouse.WheelUp', cooldown = 1 }";
    let mut input = Driver::new(ActionMap::from_toml(map).unwrap());
    input.tick().set_frozen(true);
    input.tap("Mouse.WheelUp").tick().take_back(Ui::Pointer);
    assert!(input.tap("Mouse.WheelUp").tick().pressed("next"));
    input.tick().take_back(Ui::Pointer);
    assert!(!input.tap("Mouse.WheelUp").tick().pressed("next"));
}

#[test]
fn with_nothing_to_take_back_a_switch_of_context_stays_out_of_the_tick() {
    let map = "actions.walk = 'WASD'\ncontexts.menu.exclusive = true";
    let mut input = Driver::new(ActionMap::from_toml(map).unwrap());
    input.press("W").tick().context("menu", true).take_back(Ui::Pointer);
    assert_eq!(input.axis2("walk"), [0.0, 1.0]);
}

fn driver_of(actions: &str) -> Driver {
    Driver::new(ActionMap::from_toml(&format!("[actions]\n{actions}")).unwrap())
}

#[test]
fn a_press_that_is_taken_back_has_not_blocked_an_older_hold() {
    let mut input = driver_of("shield = 'RMB'\nrun = { bind = 'Shift', blocked_by = 'shield' }");
    input.press("Shift").tick().press("RMB").tick().take_back(Ui::Pointer);
    assert!(input.down("run") && input.edges().is_empty());
    assert!(input.tick().down("run") && input.edges().is_empty());
}

#[test]
fn the_wheel_and_the_steps_of_a_menu_are_taken_back_too() {
    let mut input = driver();
    input.scroll(-1.0).move_mouse(5.0, 0.0).tick().take_back(Ui::Pointer);
    assert_eq!((input.axis("zoom"), input.pointer().wheel()), (0.0, [0.0; 2]));
    assert_eq!(input.axis2("look"), [5.0, 0.0]);

    let mut input =
        driver_of("cursor = { bind = 'Arrows', repeat = true }\nup = 'Pad.LeftStickUp'");
    input.press("Up").tick().take_back(Ui::Keyboard);
    assert_eq!(input.axis2("cursor"), [0.0; 2]);
    input.stick("Pad.LeftStick", [0.0, 1.0]).tick().take_back(Ui::Pads);
    assert!(!input.down("up") && !input.stick("Pad.LeftStick", [0.0, 0.9]).tick().pressed("up"));
}

#[test]
fn taking_back_another_key_in_hit_stop_leaves_a_cooldown() {
    let mut input = driver_of("kick = { bind = 'K', cooldown = 5 }\nother = 'W'");
    input.set_frozen(true);
    input.tap("K").tick().tap("W").tick().take_back(Ui::Keyboard);
    assert!(!input.tap("K").tick().pressed("kick"));
}

#[test]
fn a_trigger_that_a_finger_rested_on_does_not_fire_under_the_ui() {
    let mut input = driver();
    input.set("Pad.RightTrigger", 0.3).tick().set_ui_has(Ui::Pads, true);
    assert!(!input.set("Pad.RightTrigger", 1.0).tick().down("fire"));
    input.set("Pad.RightTrigger", 0.0).set("Pad.RightTrigger", 0.45).set_ui_has(Ui::Pads, false);
    assert!(!input.tick().down("fire"));
    assert!(input.set("Pad.RightTrigger", 1.0).tick().pressed("fire"));
}

#[test]
fn a_key_that_goes_by_its_meaning_is_the_ui_s_too() {
    let mut input = driver_of("get = 'Custom.g'");
    let down = Event::new(Time::ZERO, Device::KEYBOARD, Control::custom("g"), Change::Down);
    input.set_ui_has(Ui::Keyboard, true);
    assert!(!input.send(down).tick().pressed("get"));
    input.set_ui_has(Ui::Keyboard, false);
    assert!(input.send(down).tick().pressed("get"));
}

#[test]
fn listening_does_not_hear_a_stick_that_was_held_for_the_ui() {
    let mut input = driver();
    input.set_ui_has(Ui::Pads, true);
    input.stick("Pad.LeftStick", [0.0, -0.9]).tick().listen(Listen::new(ActionKind::Button));
    assert_eq!(input.tick().stick("Pad.LeftStick", [0.0, -0.89]).tick().heard(), None);
    assert!(input.stick("Pad.LeftStick", [1.0, 0.0]).tick().heard().is_some());
}

#[test]
fn what_is_queued_as_the_ui_takes_a_device_does_not_stick() {
    let mut input = driver();
    input.listen(Listen::new(ActionKind::Button).on(DeviceKind::Pad));
    input.press("S").set_ui_has(Ui::Keyboard, true);
    input.tick().stop_listening();
    input.tick().release("S").tick().set_ui_has(Ui::Keyboard, false);
    assert_eq!(input.tick().axis2("move"), [0.0; 2]);

    input.stick("Pad.LeftStick", [1.0, 0.0]).press("Pad.South").blur().take_back(Ui::Pads);
    assert_eq!(input.tick().axis2("move"), [0.0; 2]);
}

#[test]
fn a_toggle_that_is_taken_back_keeps_its_edges_in_order() {
    let kinds = |input: &Driver| input.edges().iter().map(|edge| edge.kind).collect::<Vec<_>>();
    let mut input = driver();
    input.set_toggle("aim", true).unwrap();
    input.tap("RMB").tick().take_back(Ui::Pointer);
    assert_eq!(kinds(&input), [EdgeKind::Resume]);

    input.tick().tap("RMB").blur().tick().take_back(Ui::Pointer);
    assert!(input.down("aim") && kinds(&input).is_empty());
    assert_eq!(kinds(input.tick()), [EdgeKind::Cancel]);
    assert_eq!(kinds(input.focus().tick()), [EdgeKind::Resume]);
}
