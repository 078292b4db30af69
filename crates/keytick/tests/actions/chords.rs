use crate::{driver, tick};

const EDITOR: &str = "back = 'S'\nsave = 'Ctrl+S'\nsave_as = 'Ctrl + Shift + S'\nmove = 'WASD'";

#[test]
fn the_longest_chord_takes_the_press_until_its_trigger_comes_up() {
    let mut input = driver(EDITOR);
    assert_eq!(tick(input.press("Ctrl+S")), "+save");
    assert_eq!(tick(input.release("Ctrl")), "-save");
    assert_eq!(input.axis2("move"), [0.0; 2]);
    assert_eq!(tick(input.release("S").press("Shift+Ctrl+S")), "+save_as");
    assert_eq!(tick(input.release("Shift")), "-save_as");
}

#[test]
fn the_wrong_order_makes_no_chord() {
    let mut input = driver(EDITOR);
    assert_eq!(tick(input.press("S+Ctrl")), "+back");
    assert_eq!(tick(input.release("Ctrl+S")), "-back");
}

#[test]
fn an_extra_held_key_blocks_nothing() {
    let mut input = driver("sprint = 'Shift'\nwalk = 'W'");
    assert_eq!(tick(input.press("Shift+W")), "+sprint +walk");
}

#[test]
fn a_chord_holds_while_either_side_of_its_modifier_does() {
    let mut input = driver(EDITOR);
    input.press("ControlLeft+ControlRight+S").tick();
    assert_eq!(tick(input.release("ControlLeft")), "");
    assert_eq!(tick(input.blur()), "!save");
}

#[test]
fn chords_work_on_pads_sticks_motion_and_the_wheel() {
    let mut input = driver(
        "jump = 'Pad.South'\nspecial = 'Pad.LB+Pad.South'
         look = 'Pad.RightStick'\naim = 'Pad.LB+Pad.RightStick'
         next = 'Mouse.WheelDown'\nzoom = 'Ctrl+Mouse.Wheel'\norbit = 'RMB+Mouse.Delta'",
    );
    input
        .stick("Pad.RightStick", [1.0, 0.0])
        .move_mouse(9.0, 0.0)
        .press("RMB")
        .move_mouse(2.0, 0.0);
    assert_eq!(tick(input.press("Pad.LB+Pad.South").press("Ctrl").scroll(1.0)), "+special");
    assert_eq!([input.axis2("look"), input.axis2("aim")], [[0.0, 0.0], [1.0, 0.0]]);
    assert_eq!((input.axis("zoom"), input.axis2("orbit")), (-1.0, [2.0, 0.0]));
    assert_eq!(input.release("Pad.LB").tick().axis2("look"), [1.0, 0.0]);
}

#[test]
fn buttons_pressed_together_fire_in_any_order_within_their_window() {
    let mut input = driver("punch = 'J'\nkick = 'K'\nthrow = { together = ['J', 'K'] }");
    assert_eq!(tick(input.press("K").wait(0.05).press("J")), "+kick +throw");
    assert_eq!(tick(input.release("K").release("J")), "-kick -throw");
    assert_eq!(tick(input.press("J").wait(0.051).press("K")), "+punch +kick");
}

#[test]
fn a_chord_wins_over_a_character_unless_it_is_how_that_is_typed() {
    let mut input = driver(
        "sit = 'Char.s'\nstats = 'Alt+S'
         down = 'Char.>'\nrun = 'Shift+Period'\nme = 'Char.@'\nquit = 'Alt+Q'",
    );
    assert_eq!(tick(input.press("AltLeft").type_char("S", 's').blur()), "+stats !stats");
    assert_eq!(tick(input.press("Shift").type_char("Period", '>').blur()), "+down !down");
    assert_eq!(tick(input.press("AltRight").type_char("Q", '@')), "+me");
}
