//! A rerun sends a tape's events through today's game.

use keytick::map::OnConflict;
use keytick::{
    ActionMap, Change, Driver, Event, FixedStep, Key, Sampler, Tape, Time, TouchPhase, Ui,
};

use crate::session::{Session, rich_map};
use crate::{assert_same, driver};

fn difference(tape: &Tape, actions: &str) -> Option<String> {
    tape.rerun(driver(actions).map()).unwrap().map(|found| found.to_string())
}

#[test]
fn an_unchanged_game_reruns_as_it_ran() {
    for seed in 0..40 {
        let clock = || (seed % 2 == 1).then(|| FixedStep::new(50.0));
        let [mut live, mut again] = [(); 2].map(|()| Session::new(seed, clock()));
        live.input.record();
        let seen = live.run(600);
        again.input.rerun(live.input.tape().unwrap()).unwrap();
        assert_same(&again.run(600), &seen);
        assert_eq!(again.input.playback().unwrap().divergence(), None, "seed {seed}");
        assert_eq!(again.consumed, live.consumed, "seed {seed}");
    }
}

#[test]
fn a_changed_map_tells_the_first_tick_and_action_and_the_tape_still_plays_the_same() {
    let mut game = driver("jump = 'Space'\nholster = { bind = 'R', hold = 0.1 }");
    game.record();
    game.tap("Space").tick().press("R");
    (0..20).for_each(|_| _ = game.tick());
    let (tape, slower) =
        (game.tape().unwrap(), "jump = 'Space'\nholster = { bind = 'R', hold = 0.2 }");
    assert_eq!(tape.rerun(game.map()), Ok(None));
    assert_eq!(
        difference(&tape, slower).unwrap(),
        "\"holster\" differs from the recording in tick 6"
    );
    assert_eq!(
        difference(&tape, "holster = { bind = 'R', hold = 0.1 }").unwrap(),
        "\"jump\" differs from the recording in tick 0"
    );

    let mut input = driver(slower);
    input.play(tape);
    let pressed = (0..21).position(|_| input.tick().pressed("holster"));
    assert_eq!((pressed, input.playback().unwrap().divergence()), (Some(6), None));
}

#[test]
fn a_game_that_forgot_to_leave_its_pause_menu_shows_the_fix() {
    let map =
        "jump = 'Space'\npause = 'P'\n[contexts.menu]\nexclusive = true\nactions.back = 'Escape'";
    let frame = |input: &mut Driver, mended: bool| {
        if input.tick().pressed("pause") {
            input.context("menu", true);
        } else if input.pressed("back") && mended {
            input.context("menu", false);
        }
        input.pressed("jump")
    };
    let mut game = driver(map);
    game.record();
    let jumps = ["P", "Escape", "Space"].map(|key| frame(game.tap(key), false));
    assert_eq!(jumps, [false; 3]);

    let mut mended = driver(map);
    mended.rerun(game.tape().unwrap()).unwrap();
    assert_eq!([(); 3].map(|()| frame(&mut mended, true)), [false, false, true]);
    let found = mended.playback().unwrap().divergence().unwrap();
    assert_eq!((found.first_tick, found.action.as_deref()), (2, Some("jump")));
}

#[test]
fn the_rebinds_of_the_tape_s_player_apply_and_the_game_s_own_are_untouched() {
    let mut game = driver("jump = 'Space'");
    let defaults = game.map().clone();
    let slot = defaults.slots_of("jump").unwrap().remove(0);
    game.set_map(defaults.rebind(&slot, "J", OnConflict::Swap).unwrap());
    game.record();
    let tape = game.tap("J").tick().tape().unwrap();

    let mut input = Driver::new(defaults.clone());
    input.rerun(tape).unwrap();
    assert!(input.tick().pressed("jump") && input.map().is_same(&defaults));
    assert_eq!(input.playback().unwrap().divergence(), None);

    input.stop_playing();
    input.record();
    game.rerun(input.tap("Space").tick().tick().tape().unwrap()).unwrap();
    assert!(game.tick().pressed("jump"), "a player who had no rebinds");
}

/// Someone who walks, sprints, holds and taps for a while, with the last two seconds recorded.
fn bug_report(seed: u64, map: &ActionMap, mut clock: Option<FixedStep>) -> Tape {
    use Key::*;
    let (mut input, mut rng) = (Sampler::new(map.clone()), fastrand::Rng::with_seed(seed));
    let (keys, mut held) =
        ([Space, KeyW, KeyD, KeyQ, KeyE, KeyR, KeyC, ShiftLeft, Mouse0], [false; 9]);
    input.record_last(2.0);
    for frame in 1..700 {
        let (now, at) = (Time::from_micros(frame * 6944), rng.usize(..keys.len()));
        if rng.u8(..12) == 0 {
            held[at] ^= true;
            let time = Time::from_micros(now.micros() - rng.u64(1..6000));
            input.push(Event::key(time, keys[at], keytick::Change::button(held[at])));
        }
        match &mut clock {
            Some(clock) => while clock.step(&mut input, now) {},
            None => input.tick(now),
        }
    }
    input.tape().unwrap()
}

#[test]
fn a_bug_report_from_mid_game_reruns_the_same_with_and_without_fixed_steps() {
    let map = rich_map();
    for seed in 0..60 {
        let tape = bug_report(seed, &map, (seed % 2 == 1).then(|| FixedStep::new(60.0)));
        assert!(tape.summary().start > Time::from_secs(2.0));
        assert_eq!(tape.rerun(&map), Ok(None), "seed {seed}");
    }
}

#[test]
fn a_pause_menu_over_fixed_steps_reruns_the_same() {
    let map = "jump = 'Space'\npause = { bind = 'P', always = true }
        [contexts.menu]\nexclusive = true\nactions.back = 'Escape'";
    let frame = |input: &mut Sampler, clock: &mut FixedStep, now| {
        while clock.step(input, now) {}
        if input.pressed("pause") {
            let paused = !input.paused();
            input.set_paused(paused);
            input.set_context("menu", paused).unwrap();
        }
    };
    let [mut live, mut again] = [(); 2].map(|()| Sampler::new(driver(map).map().clone()));
    let mut clock = FixedStep::new(60.0);
    live.record();
    live.push(Event::key_down(Time::ZERO, Key::Space));
    for now in (1..30).map(|frame| Time::from_millis(frame * 20)) {
        if now.micros() % 200_000 == 0 {
            live.push(Event::key_down(now, Key::KeyP));
            live.push(Event::key_up(now, Key::KeyP));
        }
        frame(&mut live, &mut clock, now);
    }
    again.rerun(live.tape().unwrap()).unwrap();
    while again.is_playing() {
        frame(&mut again, &mut clock, Time::ZERO);
    }
    assert_eq!(again.playback().unwrap().divergence(), None);
}

#[test]
fn a_press_that_is_taken_back_after_a_step_has_read_it_does_not_stick() {
    let map = driver("fire = 'LMB'\naim = { bind = 'RMB', toggle = true }").map().clone();
    // A switch before the call has already closed the frame on the tape.
    for switches_first in [false, true] {
        let (mut input, mut clock) = (Sampler::new(map.clone()), FixedStep::new(60.0));
        input.record();
        input.push(Event::key_down(Time::ZERO, Key::Mouse0));
        input.push(Event::key_down(Time::ZERO, Key::Mouse2));
        while clock.step(&mut input, Time::from_millis(20)) {}
        input.set_frozen(switches_first);
        input.take_back(Ui::Pointer);
        input.push(Event::key_up(Time::from_millis(30), Key::Mouse0));
        while clock.step(&mut input, Time::from_millis(60)) {}
        assert!(!input.down("fire") && !input.down("aim"));
        assert_eq!(input.tape().unwrap().rerun(&map), Ok(None));
    }
}

#[test]
fn a_key_that_was_held_through_a_menu_presses_nothing_at_a_mid_game_start() {
    let mut game = driver("fire = 'F'\n[contexts.menu]\nexclusive = true\nactions.back = 'Escape'");
    game.context("menu", true).press("F").tick().context("menu", false).tick();
    game.record();
    assert!(!game.tick().down("fire"));
    assert_eq!(game.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn motion_that_was_held_back_before_the_start_is_no_divergence() {
    let map = "look = { bind = 'Mouse.Delta', smooth_below = 1000, blocked_by = 'off' }\noff = 'O'";
    let mut game = driver(map);
    game.move_mouse(1.0, 0.0).tick().press("O").tick();
    game.record();
    game.release("O").move_mouse(1.0, 0.0).tick().tick().tick().tick().tick();
    assert_eq!(game.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn a_cooldown_from_before_the_start_is_no_divergence_but_a_later_change_is() {
    let mut game = driver("dash = { bind = 'D', cooldown = 2 }");
    game.tap("D").wait(1.5).tick();
    game.record();
    // A player who mashes keeps the two cooldowns out of step.
    (0..20).for_each(|_| _ = game.tap("D").wait(0.3).tick());
    game.wait(3.0).tick().tap("D").wait(1.5).tick().tap("D").tick();
    let tape = game.tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));
    assert!(difference(&tape, "dash = { bind = 'D', cooldown = 1 }").unwrap().contains("dash"));
}

#[test]
fn nothing_else_that_was_under_way_at_the_start_is_a_divergence() {
    type Play = fn(&mut Driver) -> &mut Driver;
    let cases: [(&str, Play, Play); 6] = [
        ("a = { positive = 'D', ramp = 0.1 }", |it| it.press("D").wait(0.2), |it| it.release("D")),
        ("a = 'Mouse.Position'", |it| it, |it| it),
        (
            "a = 'Pad.RightTrigger'",
            |it| it.set("Pad.RightTrigger", 0.45),
            |it| it.press("Pad.RightTrigger"),
        ),
        (
            "a = { bind = 'J', wait = true }\nb = { bind = 'J', taps = 2 }",
            |it| it.tap("J"),
            |it| it,
        ),
        ("a = { bind = 'Arrows', repeat = true }", |it| it.press("Up").tick(), |it| it),
        (
            "a = 'Touch.Tap'",
            |it| it.touch(1, TouchPhase::Start, 9.0, 9.0),
            |it| it.touch(1, TouchPhase::End, 9.0, 9.0),
        ),
    ];
    for (actions, before, after) in cases {
        let mut game = driver(actions);
        before(game.resize(800.0, 400.0).wait(3.0).tick()).tick().record();
        after(game.tick().tick());
        (0..90).for_each(|_| _ = game.tick());
        assert_eq!(difference(&game.tape().unwrap(), actions), None, "{actions}");
    }
    let mut game = driver("a = 'Mouse.Position'");
    game.record();
    let tape = game.resize(800.0, 400.0).tick().tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));
}

#[test]
fn a_demo_that_played_during_a_recording_plays_again_in_its_rerun() {
    let [mut demo, mut game] = [(); 2].map(|()| driver("jump = 'Space'"));
    demo.record();
    game.record();
    game.tick().play(demo.tap("Space").tick().tape().unwrap());
    let tape = game.tick().tick().tap("Space").tick().tape().unwrap();

    demo.rerun(tape.clone()).unwrap();
    assert_eq!([(); 4].map(|()| demo.tick().pressed("jump")), [false, true, false, true]);
    assert_eq!(difference(&tape, "jump = 'Space'"), None);
    assert!(difference(&tape, "jump = 'J'").unwrap().contains("tick 3"));
}

#[test]
fn the_player_who_watches_a_rerun_can_rebind() {
    let mut game = driver("jump = 'Space'");
    game.record();
    let tape = game.tap("Space").tick().tick().tick().tape().unwrap();
    game.rerun(tape).unwrap();
    game.listen(keytick::Listen::new(keytick::ActionKind::Button));
    assert!(game.tick().pressed("jump") && game.listening());
    assert!(game.tap("J").tick().heard_live().is_some() && !game.listening());
    assert_eq!(game.playback().unwrap().divergence(), None);
}

#[test]
fn a_held_key_that_gets_a_binding_reruns_as_it_ran() {
    let mut game = driver("walk = { positive = 'D' }");
    let defaults = game.map().clone();
    let slot = defaults.slots().into_iter().find(|slot| slot.control.is_some()).unwrap();
    game.record();
    game.press("Z")
        .press("X")
        .tick()
        .set_map(defaults.rebind(&slot, "Z", OnConflict::Swap).unwrap());
    assert_eq!(game.tick().axis("walk"), 1.0);
    let tape = game.tape().unwrap();
    assert_eq!((tape.summary().events, tape.rerun(&defaults)), (1, Ok(None)));
}

#[test]
fn a_press_that_was_heard_and_then_taken_back_ends_the_listening_of_a_rerun() {
    let mut game = driver("jump = 'Space'");
    game.record();
    game.listen(keytick::Listen::new(keytick::ActionKind::Button));
    game.tap("E").tick().take_back(Ui::Keyboard);
    let tape = game.tick().tick().tap("Space").tick().tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));
}

#[test]
fn a_tape_may_start_in_the_middle_of_listening_or_with_a_cutscene() {
    let mut game = driver("jump = 'Space'");
    game.tick().listen(keytick::Listen::new(keytick::ActionKind::Button));
    game.tick().record();
    let tape = game.tick().tap("Space").tick().tap("Space").tick().tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));

    let (mut game, mut clock) = (driver("jump = 'Space'"), FixedStep::new(60.0));
    game.record();
    game.drive_button("jump", true).unwrap();
    while clock.step(&mut game, Time::from_millis(20)) {}
    assert_eq!(game.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn toggles_and_listening_follow_a_rerun() {
    let [mut live, mut again] = [(); 2].map(|()| driver("crouch = { bind = 'C', toggle = true }"));
    let listen = keytick::Listen::new(keytick::ActionKind::Button);
    live.record();
    live.tap("C").tick().listen(listen);
    again.rerun(live.tap("J").tick().tick().tape().unwrap()).unwrap();
    assert!(again.tick().toggled("crouch").unwrap());
    again.listen(listen);
    assert!(again.listening());
    assert!(!again.tick().tick().listening());
}

#[test]
fn what_a_press_did_before_it_was_taken_back_is_no_divergence() {
    let mut game = driver(
        "look = { bind = 'Mouse.Delta', smooth_below = 1000, blocked_by = 'off' }
         off = 'O'
         dodge = { bind = 'X', taps = 2 }",
    );
    game.record();
    game.tap("X").tick().tick().tick().tick().move_mouse(1.0, 0.0).tick();
    game.press("O").tap("X").tick().take_back(Ui::Keyboard);
    game.release("O").tick().tick().tap("X");
    for _ in 0..30 {
        game.move_mouse(1.0, 0.0).tick();
    }
    assert_eq!(game.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn a_switch_before_a_press_is_taken_back_is_no_divergence() {
    let mut game = driver("walk = 'WASD'\nok = 'Pad.South'\n[contexts.menu]\nexclusive = true");
    game.record();
    game.press("W").tap("Pad.South").tick().context("menu", true).take_back(Ui::Pads);
    assert_eq!(game.tick().tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn a_switch_at_the_very_start_of_a_tape_is_no_divergence() {
    let mut game = driver("fire = 'F'");
    game.tick().drive_button("fire", true).unwrap();
    game.record_last(1.0);
    // The start of what is kept moves on every quarter of a second.
    for tick in 0..120 {
        assert_eq!(game.tick().tape().unwrap().rerun(game.map()), Ok(None), "tick {tick}");
        game.tick().drive_button("fire", false).unwrap();
        game.tick().drive_button("fire", true).unwrap();
    }
}

#[test]
fn a_press_that_a_step_consumed_leaves_a_ramp_as_it_was() {
    let game =
        driver("jump = { bind = 'Space', buffer = 0.1 }\nwalk = { bind = 'WASD', ramp = 0.3 }");
    let (mut input, mut clock) = (Sampler::new(game.map().clone()), FixedStep::new(50.0));
    let jump = input.map().button("jump").unwrap();
    input.record();
    for frame in 0..60 {
        let now = Time::from_micros(frame * 16_667);
        while clock.step(&mut input, now) {
            input.consume(jump);
        }
        input.push(Event::key(now, Key::Space, Change::button(frame % 2 == 0)));
        input.push(Event::key(now, Key::KeyW, Change::button(frame % 20 < 10)));
    }
    assert_eq!(input.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn a_fast_mouse_that_is_smoothed_reruns_as_it_ran() {
    let mut game = driver("look = { bind = 'Mouse.Delta', smooth_below = 4000 }");
    game.record();
    for _ in 0..10 {
        (0..16).for_each(|at| _ = game.wait(0.001).move_mouse(f64::from(at % 5), 1.0));
        game.tick();
    }
    assert_eq!(game.tape().unwrap().rerun(game.map()), Ok(None));
}

#[test]
fn a_tape_that_starts_in_slow_motion_reruns_as_it_ran() {
    let map = driver("move = { bind = 'WASD', ramp = 0.1 }").map().clone();
    for frames_before in 1..5 {
        let (mut input, mut clock) = (Sampler::new(map.clone()), FixedStep::new(50.0));
        for frame in 0..20 {
            let now = Time::from_micros(16_667 * frame);
            match frame {
                1 => input.set_time_scale(0.5),
                _ if frame == 1 + frames_before => input.record(),
                10 => _ = input.push(Event::key_down(now, Key::KeyW)),
                _ => {}
            }
            while clock.step(&mut input, now) {}
        }
        assert_eq!(input.tape().unwrap().rerun(&map).unwrap(), None);
    }
}
