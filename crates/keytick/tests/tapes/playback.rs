//! What a game sees as a tape starts, is scrubbed and ends.

use keytick::map::OnConflict;
use keytick::{Control, Event, FixedStep, Key, Sampler, Tape, Time};

use crate::driver;
use crate::session::{Session, reads};

const MAP: &str = "jump = { bind = 'Space', buffer = 0.1 }\nfire = 'F'\nmove = 'WASD'
    [contexts.menu]\nexclusive = true\nactions = { confirm = 'Enter' }";

/// Three ticks, far in the future, that end with Space and W held.
fn held_to_the_end() -> Tape {
    let mut game = driver(MAP);
    game.wait(1000.0).tick().record();
    game.tick().press("Space").press("W").tick().tick();
    game.tape().unwrap()
}

#[test]
fn live_events_and_switches_have_no_effect_on_a_tape_and_the_switches_stay_the_game_s() {
    let mut input = driver(MAP);
    input.play(held_to_the_end());
    input.press("F").context("menu", true).tick().tick();
    assert!(input.pressed("jump") && !input.down("fire"));
    assert!(input.active_contexts().eq(["menu"]));
}

#[test]
fn when_a_tape_ends_what_it_held_is_cancelled_and_the_game_s_clock_is_back() {
    let mut input = driver(MAP);
    let (jump, fire) = (input.map().button("jump").unwrap(), input.map().button("fire").unwrap());
    input.press("F").tick().play(held_to_the_end());
    input.send(Event::position(Time::ZERO, Control::SURFACE_SIZE, 640.0, 480.0));
    input.tick().tick().tick();
    assert!(input[jump].down() && !input.is_playing());

    input.tick();
    assert!(input[jump].cancelled() && !input[jump].down() && !input.buffered(jump));
    assert_eq!((input.axis2("move"), input.keys().held.is_empty()), ([0.0; 2], true));
    // The game saw this press before the tape, so it must see its end.
    assert!(!input[fire].down() && input[fire].cancels() == 1);
    assert_eq!((input.end(), input.seconds()), (input.now(), 0.016_667));
    assert_eq!(input.pointer().surface_size(), [640.0, 480.0]);
    assert!(input.press("Space").tick().pressed("jump"));
}

#[test]
fn a_toggle_and_what_code_drives_are_down_again_after_a_tape() {
    let map = "crouch = { bind = 'C', toggle = true }\nfire = 'F'";
    for tape_holds_them in [true, false] {
        let mut recorded = driver(map);
        recorded.record();
        _ = tape_holds_them && recorded.tap("C").press("F").tick().down("fire");
        let mut input = driver(map);
        input.drive_button("fire", true).unwrap();
        input.tap("C").tick().play(recorded.tick().tape().unwrap());
        while input.is_playing() {
            input.tick();
        }
        let edges: Vec<_> = input.tick().edges().iter().map(|edge| edge.kind).collect();
        assert_eq!(edges, vec![keytick::EdgeKind::Resume; if tape_holds_them { 0 } else { 2 }]);
        assert!(input.down("crouch") && input.down("fire"));
    }
}

#[test]
fn a_stick_that_was_pushed_during_a_tape_counts_after_it() {
    let mut input = driver("move = 'Pad.LeftStick'\nnext = 'Pad.LeftStickRight'");
    input.play(held_to_the_end());
    input.stick("Pad.LeftStick", [1.0, 0.0]).tick().stop_playing();
    assert_eq!((input.tick().axis2("move"), input.down("next")), ([1.0, 0.0], false));
}

#[test]
fn on_screen_controls_show_the_fingers_of_the_tape() {
    let [mut live, mut again] =
        [(); 2].map(|()| driver("a = 'Touch.A'\n[touch]\nA.at = [0.5, 0.5]"));
    live.record();
    live.resize(800.0, 400.0).touch(1, keytick::TouchPhase::Start, 400.0, 200.0).tick();
    again.resize(800.0, 400.0).tick().play(live.tape().unwrap());
    assert!(again.tick().touch_controls().next().unwrap().held);
}

#[test]
fn a_press_during_a_tape_starts_no_cooldown() {
    let mut input = driver("jump = { bind = 'Space', cooldown = 5 }");
    input.play(held_to_the_end());
    assert!(input.tap("Space").tick().tick().tick().tap("Space").tick().pressed("jump"));
}

#[test]
fn a_press_just_after_the_last_tick_is_live() {
    let mut input = driver(MAP);
    input.play(held_to_the_end());
    assert!(input.tick().tick().tick().press("F").tick().pressed("fire"));
}

#[test]
fn stopping_a_tape_cancels_its_holds_in_a_step_and_in_a_frame() {
    let (mut input, mut clock) = (Sampler::new(driver(MAP).map().clone()), FixedStep::new(60.0));
    let jump = input.map().button("jump").unwrap();
    input.play(held_to_the_end());
    let mut cancels = [0; 2];
    for frame in 1..8 {
        if frame == 3 {
            assert!(input[jump].down());
            input.push(Event::key_down(Time::ZERO, Key::KeyF));
            input.stop_playing();
        }
        while clock.step(&mut input, Time::from_millis(frame * 17)) {
            cancels[0] += input[jump].cancels();
        }
        cancels[1] += input[jump].cancels();
        assert!(!input.down("fire"));
    }
    assert_eq!((cancels, input[jump].down()), ([1, 1], false));
}

#[test]
fn a_game_that_makes_the_same_calls_gets_the_same_answers() {
    let logic = |input: &mut Sampler| {
        let jumped = input.consume(input.map().button("jump").unwrap());
        input.set_context("menu", jumped).unwrap();
        (jumped, input.active_contexts().count())
    };
    let mut game = driver(MAP);
    game.record();
    let seen = [logic(game.tick()), logic(game.tap("Space").tick()), logic(game.tick())];
    assert_eq!(seen, [(false, 0), (true, 1), (false, 0)]);

    let mut input = driver(MAP);
    input.play(game.tape().unwrap());
    assert_eq!([(); 3].map(|()| logic(input.tick())), seen);
}

#[test]
fn seeking_goes_to_any_tick_even_after_the_end() {
    let mut game = Session::new(3, None);
    game.input.record();
    let seen = game.run(1200);
    let mut input = Sampler::default();
    input.play(game.input.tape().unwrap());
    for position in [150, 1, 77, 78, 1200, 20, 512, 513, 1025, 1024] {
        input.seek(position as u64);
        assert_eq!(reads(&input), seen[position - 1]);
    }
    input.seek(u64::MAX);
    assert_eq!(input.playback().unwrap().position(), 1200);
    input.tick(Time::ZERO);
    input.seek(10);
    input.tick(Time::ZERO);
    assert_eq!(reads(&input), seen[10]);
}

/// Space is tapped in the air, two ticks before the player lands.
fn early_jump(logic: impl Fn(&mut Sampler, bool) -> bool) -> Tape {
    let mut game = driver(MAP);
    game.record();
    game.tap("Space");
    (0..5).for_each(|tick| _ = logic(game.tick(), tick >= 2));
    game.tape().unwrap()
}

fn jumps(tape: Tape, logic: impl Fn(&mut Sampler, bool) -> bool) -> Vec<bool> {
    let mut input = driver(MAP);
    input.play(tape);
    (0..5).map(|tick| logic(input.tick(), tick >= 2)).collect()
}

#[test]
fn a_buffered_press_survives_switches_that_change_nothing() {
    let logic = |input: &mut Sampler, grounded: bool| {
        input.set_facing(keytick::Facing::Right);
        input.set_context("menu", false).unwrap();
        grounded && input.consume(input.map().button("jump").unwrap())
    };
    assert_eq!(jumps(early_jump(logic), logic), [false, false, true, false, false]);
}

#[test]
fn what_the_recording_consumed_is_still_there_for_the_game_that_plays_it() {
    let consume = |input: &mut Sampler| input.consume(input.map().button("jump").unwrap());
    let tape = early_jump(|input, grounded| consume(input) && grounded);
    let mended = jumps(tape, |input, grounded| grounded && consume(input));
    assert_eq!(mended, [false, false, true, false, false]);
}

#[test]
fn an_action_and_a_context_that_the_tape_lacks_are_at_rest() {
    let mut input = driver(&format!("dash = 'Space'\n{MAP}\n[contexts.car.actions]\nhorn = 'W'"));
    input.play(held_to_the_end());
    input.context("car", true).tick().tick();
    assert!(input.pressed("jump") && !input.pressed("dash") && !input.down("horn"));
    assert_eq!(input.prompt("dash").unwrap().label, "Space");
    assert!(input.explain("dash").is_ok());
}

#[test]
fn explain_says_that_a_tape_is_playing_with_or_without_a_map() {
    for mut input in [Sampler::default(), Sampler::new(driver(MAP).map().clone())] {
        input.play(held_to_the_end());
        input.seek(2);
        let why = input.explain("jump").unwrap().to_string();
        assert_eq!(why, "Space: a tape is playing; rerun it to see reasons");
        assert!(input.explain("jmup").unwrap_err().to_string().contains("jump"));
    }
    let mut input = driver(MAP);
    input.rerun(held_to_the_end()).unwrap();
    assert_eq!(input.tick().tick().explain("jump").unwrap().to_string(), "Space: active");
}

#[test]
fn the_player_s_rebinds_stay_their_own() {
    let mut input = driver(MAP);
    let rebind = |input: &mut Sampler, action, key| {
        let slot = input.map().slots_of(action).unwrap().remove(0);
        input.set_map(input.map().rebind(&slot, key, OnConflict::Swap).unwrap());
    };
    rebind(&mut input, "jump", "J");
    let saved = input.map().rebinds();
    input.play(held_to_the_end());
    assert_eq!(input.tick().map().rebinds(), saved);
    rebind(&mut input, "fire", "K");
    assert!(input.tick().pressed("jump"));
    input.stop_playing();
    assert!(input.tick().press("J").press("K").tick().pressed("jump") && input.pressed("fire"));
}

#[test]
fn a_tape_with_no_events_plays_the_same_and_cannot_be_rerun() {
    let mut game = Session::new(4, None);
    game.input.record();
    game.input.record_events(false);
    let (seen, tape) = (game.run(600), game.input.tape().unwrap());
    assert_eq!((tape.summary().has_events, tape.summary().events), (false, 0));
    crate::assert_same(&crate::replay(&tape), &seen);
    let refusal = game.input.rerun(tape).unwrap_err();
    assert_eq!(refusal.message(), "this tape has no events, so it can be played but not rerun");
}

#[test]
fn a_key_pressed_while_a_tape_plays_flips_no_toggle() {
    let mut game = driver("crouch = { bind = 'C', toggle = true }");
    game.record();
    let tape = game.tick().tick().tape().unwrap();
    game.play(tape);
    game.tap("C").tick().tick().tick();
    assert!(!game.is_playing() && !game.down("crouch") && !game.toggled("crouch").unwrap());
    assert!(game.tap("C").tick().pressed("crouch"));
}

#[test]
fn a_played_toggle_reads_as_it_did_even_while_hidden_and_after_a_seek() {
    let mut game =
        driver("crouch = { bind = 'C', toggle = true }\n[contexts.menu]\nexclusive = true");
    game.record();
    game.tick().tap("C").tick().context("menu", true);
    (0..600).for_each(|_| _ = game.tick());
    game.context("menu", false).tap("C").tick().tick();
    let tape = game.tape().unwrap();

    for mut input in [Sampler::new(game.map().clone()), Sampler::default()] {
        input.play(tape.clone());
        for tick in 0..604 {
            input.tick(Time::ZERO);
            assert_eq!(input.toggled("crouch"), Ok((1..602).contains(&tick)), "tick {tick}");
        }
        input.seek(550);
        assert!(input.toggled("crouch").unwrap() && !input.down("crouch"));
        // A viewer that has no map of its own takes the tape's names.
        assert_eq!(
            (input.set_context("menu", true), input.set_toggle("crouch", false)),
            (Ok(()), Ok(()))
        );
        assert!(input.set_context("mneu", true).unwrap_err().message().contains("\"menu\""));
    }
}

#[test]
fn live_input_that_applies_early_flips_no_toggle_under_a_tape() {
    let mut game = driver("crouch = { bind = 'C', toggle = true }");
    game.record();
    let tape = game.tick().tick().stop_recording().unwrap().unwrap();
    game.play(tape);
    game.tap("C").apply_queued(Time::from_millis(40));
    game.stop_playing();
    assert_eq!(game.tick().toggled("crouch"), Ok(false));
    assert_eq!(game.tap("C").tick().toggled("crouch"), Ok(true));
}
