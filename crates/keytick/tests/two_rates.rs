//! What conditions, processors and toggles do when frames and fixed steps run on different times.
#![cfg(feature = "toml")]

use keytick::*;

fn driver(actions: &str) -> Driver {
    Driver::new(ActionMap::from_toml(&format!("[actions]\n{actions}")).unwrap())
}

/// Runs frames of a sixtieth of a second, and lists the presses and the movement that steps read.
fn read_in_steps(input: &mut Driver, clock: &mut FixedStep, frames: u32) -> Vec<String> {
    let mut read = Vec::new();
    for _ in 0..frames {
        let now = input.wait(1.0 / 60.0).now();
        while clock.step(input, now) {
            let presses = input.edges().iter().filter(|edge| edge.kind.is_press());
            read.extend(presses.map(|it| input.map().action_of(it.action).unwrap().name().into()));
            let moved = input.axes().iter().filter(|axis| axis.value() != [0.0; 2]);
            read.extend(moved.map(|axis| format!("{:?}", axis.value())));
        }
    }
    read
}

/// What steps read when the player does one thing in a pause, and another just after it.
fn around_pause(actions: &str, during: fn(&mut Driver), after: fn(&mut Driver)) -> Vec<String> {
    let mut input = driver(actions);
    let clock = &mut FixedStep::new(60.0);
    read_in_steps(&mut input, clock, 2);
    input.set_paused(true);
    during(&mut input);
    read_in_steps(&mut input, clock, 120);
    input.set_paused(false);
    let mut read = read_in_steps(&mut input, clock, 2);
    after(&mut input);
    read.extend(read_in_steps(&mut input, clock, 60));
    read
}

#[test]
fn no_processor_or_condition_keeps_what_happened_in_a_pause() {
    let shake: fn(&mut Driver) = |it| _ = it.move_mouse(9.0, 0.0);
    let push: fn(&mut Driver) = |it| _ = it.stick("Pad.LeftStick", [0.0, -1.0]);
    let tap: fn(&mut Driver) = |it| _ = it.tap("A");
    let press: fn(&mut Driver) = |it| _ = it.press("A");
    let cases = [
        ("a = { bind = 'Mouse.Delta', smooth = 0.05 }", shake),
        ("a = { bind = 'Mouse.Delta', smooth_below = 5000 }", shake),
        ("a = { bind = 'Pad.LeftStick', flick_stick = 0.1 }", push),
        ("a = { bind = 'Pad.LeftStick', repeat = { delay = 0.01, every = 0.1 } }", push),
        ("a = { bind = 'A', wait = true }\nb = { bind = 'A', taps = 2 }", tap),
        ("a = { bind = 'A', repeat = { delay = 0.01, every = 0.1 } }", press),
        ("a = { bind = 'A', tap = 0.2 }", press),
        ("a = { bind = 'A', hold = 0.01 }", press),
    ];
    for (actions, during) in cases {
        assert_eq!(around_pause(actions, during, |it| _ = it.release("A")), [""; 0], "{actions}");
    }
    assert_eq!(around_pause("a = { bind = 'A', cooldown = 1 }", tap, tap), ["a"]);
}

#[test]
fn a_toggle_that_is_flipped_in_a_pause_is_the_same_for_steps_as_for_frames() {
    let mut input = driver("crouch = { bind = 'C', hold = 0.2, toggle = true }");
    let clock = &mut FixedStep::new(60.0);
    read_in_steps(&mut input, clock, 2);
    input.set_paused(true);
    read_in_steps(input.press("C"), clock, 30);
    input.release("C").set_paused(false);
    let now = input.wait(0.02).now();
    assert!(clock.step(&mut input, now) && input.down("crouch") && !input.pressed("crouch"));
}

#[test]
fn a_toggle_that_only_frames_flip_in_slow_motion_reaches_the_steps() {
    let mut input = driver("crouch = { bind = 'C', hold = 0.3, toggle = true }");
    let clock = &mut FixedStep::new(60.0);
    input.set_time_scale(0.25);
    // Too short for the steps' hold, and then long enough for both.
    for (frames, is_on) in [(30, true), (100, false)] {
        read_in_steps(input.press("C"), clock, frames);
        read_in_steps(input.release("C"), clock, 10);
        assert_eq!(input.down("crouch"), is_on);
        let now = input.wait(0.07).now();
        assert!(clock.step(&mut input, now));
        assert_eq!(input.down("crouch"), is_on);
    }
}

#[test]
fn steps_that_are_longer_than_a_stall_run_and_rerun() {
    for (hertz, scale, start) in [(3.0, 1.0, 0.0), (3.0, 1.0, 100.0), (60.0, 0.05, 0.0)] {
        let (mut input, clock) = (driver("turn = 'A'"), &mut FixedStep::new(hertz));
        input.wait(start).tick().tick().set_time_scale(scale);
        input.record();
        assert_eq!(read_in_steps(input.tap("A"), clock, 30), ["turn"]);
        read_in_steps(&mut input, clock, 580);
        let tape = input.tape().unwrap();
        assert_eq!((tape.summary().steps, tape.rerun(input.map())), (30, Ok(None)));
    }
}

#[test]
fn a_stall_does_not_make_an_axis_repeat_many_times_at_once() {
    let mut input = driver("cursor = { bind = 'Arrows', repeat = true }");
    let clock = &mut FixedStep::new(60.0);
    read_in_steps(input.press("Up"), clock, 2);
    let read = read_in_steps(input.wait(3.0), clock, 1);
    assert!((1..=3).contains(&read.len()) && read.iter().all(|it| it == "[0.0, 1.0]"), "{read:?}");
}

#[test]
fn after_a_restart_frames_and_tapes_have_only_what_is_held() {
    let (mut input, clock) =
        (driver("bow = 'B'\nfire = 'F'\nrun = 'R'"), &mut FixedStep::new(60.0));
    input.record();
    read_in_steps(input.press("B"), clock, 2);
    input.wait(5.0).release("B").tap("F").press("R");
    clock.restart();
    read_in_steps(&mut input, clock, 1);
    let kinds: Vec<_> = input.edges().iter().map(|edge| edge.kind).collect();
    assert_eq!(kinds, [EdgeKind::Cancel, EdgeKind::Resume]);
    assert!(!input.down("bow") && input.down("run"));

    let tape = input.tape().unwrap();
    assert_eq!((tape.summary().ticks, tape.rerun(input.map())), (3, Ok(None)));
}

#[test]
fn an_unbound_key_at_the_end_of_a_pause_does_not_change_a_rerun() {
    let (mut input, clock) = (driver("a = { bind = 'A', hold = 0.5 }"), &mut FixedStep::new(60.0));
    input.record();
    read_in_steps(input.press("A"), clock, 5);
    input.set_paused(true);
    read_in_steps(&mut input, clock, 2);
    input.wait(0.009).tap("E").set_paused(false);
    assert_eq!(read_in_steps(&mut input, clock, 60), ["a"]);
    assert_eq!(input.tape().unwrap().rerun(input.map()), Ok(None));
}

#[test]
fn no_time_passes_in_a_step_that_never_ends() {
    let mut input = driver("a = { bind = 'A', hold = 0.4 }");
    input.enable_steps();
    input.press("A").tick().step(Time::from_secs(f64::INFINITY), true);
    assert!(!input.pressed("a"));
}

#[test]
fn taking_a_frame_back_leaves_the_steps_what_earlier_frames_had() {
    let mut input = driver("fire = 'LMB'\nmove = 'Touch.LeftStick'\nzoom = 'Mouse.Wheel'");
    let clock = &mut FixedStep::new(60.0);
    read_in_steps(input.resize(800.0, 400.0), clock, 2);
    let mut short_frame = |input: &mut Driver| {
        let now = input.wait(0.004).now();
        assert!(!clock.step(input, now));
    };
    short_frame(input.tap("LMB").scroll(-1.0).touch(1, TouchPhase::Start, 100.0, 200.0));
    short_frame(input.tap("RMB").scroll(-2.0).touch(2, TouchPhase::Start, 700.0, 20.0));
    input.take_back(Ui::Pointer);
    input.touch(1, TouchPhase::Move, 300.0, 200.0);
    assert_eq!(read_in_steps(&mut input, clock, 1), ["fire", "[1.0, 0.0]", "[1.0, 0.0]"]);
}

#[test]
fn a_toggle_that_a_step_has_read_is_cancelled_there_when_it_is_taken_back() {
    let (mut input, clock) =
        (driver("aim = { bind = 'RMB', toggle = true }"), &mut FixedStep::new(50.0));
    assert_eq!(read_in_steps(input.wait(0.01).press("RMB"), clock, 1), ["aim"]);
    input.take_back(Ui::Pointer);
    let now = input.wait(0.02).now();
    assert!(clock.step(&mut input, now) && input[input.named::<Button>("aim")].cancelled());
}

#[test]
fn a_tremor_in_a_pause_leaves_a_flick_to_finish() {
    let mut input = driver("look = { bind = 'Pad.RightStick', flick_stick = 0.1 }");
    let clock = &mut FixedStep::new(60.0);
    let mut read = read_in_steps(input.stick("Pad.RightStick", [0.0, -1.0]), clock, 2);
    input.set_paused(true);
    read_in_steps(input.stick("Pad.RightStick", [0.0, -0.99]), clock, 3);
    input.set_paused(false);
    read.extend(read_in_steps(&mut input, clock, 20));
    let turns = read.iter().map(|it| it[1..it.find(',').unwrap()].parse::<f32>().unwrap());
    assert!((turns.sum::<f32>() - std::f32::consts::PI).abs() < 1e-4, "{read:?}");
}

#[test]
fn a_key_that_comes_up_after_its_frame_s_last_step_does_not_move_a_peer_again() {
    let (mut input, mut clock) = (driver("move = { positive = 'D' }"), FixedStep::new(50.0));
    let layout: rollback::Layout = rollback::Layout::new(input.map(), 50).unwrap();
    let (mut packer, mut peer, mut read) = (layout.packer(), layout.unpacker(), Vec::new());
    input.press("D").wait(0.01);
    for frame in 0..5 {
        input.wait(0.018);
        if frame == 1 {
            input.release("D");
        }
        let now = input.wait(0.002).now();
        while clock.step(&mut input, now) {
            peer.tick(packer.pack(&input));
            read.push(peer.axis("move"));
        }
    }
    assert_eq!(read, [1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_press_in_a_frame_between_a_pause_and_the_next_step_reaches_that_step() {
    let mut input = driver("fire = 'F'");
    input.enable_steps();
    input.step_lasting(0.05, Time::ZERO, true);
    input.tick().set_paused(true);
    input.tick().tick().set_paused(false);
    let now = input.tick().press("F").tick().now();
    input.step_lasting(0.05, now, true);
    assert!(input.pressed("fire"));
}
