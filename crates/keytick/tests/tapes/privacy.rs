//! A tape holds no key or character that the game could not have read.

use keytick::tape::Entry;
use keytick::{Change, Driver, Key, Sampler, Tape, Time, Ui};

use crate::driver;

/// The keys that go down on a tape, by its events and by its reads.
fn keys_on(tape: Tape) -> [Vec<(Key, Change)>; 2] {
    let events = tape.entries().filter_map(|entry| match entry {
        Entry::Event(event) if event.change != Change::Up => {
            Some((event.control.as_key()?, event.change))
        }
        _ => None,
    });
    let (events, mut input, mut read) = (events.collect(), Sampler::default(), Vec::new());
    input.play(tape);
    while input.is_playing() {
        input.tick(Time::ZERO);
        read.extend(input.keys().pressed.iter().map(|key| (key, Change::Down)));
    }
    [events, read]
}

fn type_in(game: &mut Driver, text: &str) {
    for letter in text.chars() {
        game.type_char(&letter.to_string(), letter).tick().release(&letter.to_string()).tick();
    }
}

#[test]
fn unbound_keys_and_characters_stay_off() {
    let mut game = driver("jump = 'W'\nhelp = 'Char.h'");
    game.record_last(30.0);
    type_in(&mut game, "whisper");
    let [events, read] = keys_on(game.tape().unwrap());
    assert_eq!(events, [(Key::KeyW, Change::Down), (Key::KeyH, Change::Typed('h'))]);
    assert_eq!(read, [(Key::KeyW, Change::Down), (Key::KeyH, Change::Down)]);
}

#[test]
fn what_is_typed_into_the_game_s_own_ui_stays_off_even_if_it_is_bound() {
    let mut game = driver("move = 'WASD'");
    game.record();
    game.set_ui_has(Ui::Keyboard, true);
    type_in(&mut game, "was");
    game.set_ui_has(Ui::Keyboard, false);
    game.press("D").tick().take_back(Ui::Keyboard);
    game.release("D").tick();
    assert_eq!(keys_on(game.tape().unwrap()), [[], []]);
    assert_eq!(game.tape().unwrap().summary().events, 0);
}

#[test]
fn a_game_that_reads_raw_keys_gets_them_back_from_its_first_tick_on() {
    let mut game = driver("jump = 'Space'");
    game.record();
    assert!(game.press("K").tick().keys().down(Key::KeyK));
    let down = vec![(Key::KeyK, Change::Down)];
    assert_eq!(keys_on(game.tape().unwrap()), [down.clone(), down]);
}

#[test]
fn an_unbound_key_still_breaks_a_sequence_in_a_rerun_but_does_not_say_which_it_was() {
    let mut game = driver("cheat = { sequence = ['Q', 'E'] }");
    game.record();
    type_in(&mut game, "qxe");
    let tape = game.tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));
    assert!(keys_on(tape).concat().iter().all(|(key, _)| *key != Key::KeyX));
}

#[test]
fn a_press_that_is_taken_back_after_the_switch_to_a_menu_stays_off() {
    let mut game = driver("jump = 'W'\n[contexts.shop]\nexclusive = true\nactions.back = 'Esc'");
    game.record();
    game.tick().press("W").tick().context("shop", true).set_paused(true);
    game.take_back(Ui::Keyboard);
    assert!(game.release("W").tick().tap("Esc").tick().pressed("back"));
    let tape = game.tape().unwrap();
    assert_eq!(tape.rerun(game.map()), Ok(None));
    let escape = vec![(Key::Escape, Change::Down)];
    assert_eq!(keys_on(tape), [escape.clone(), escape]);
}

#[test]
fn keys_that_stay_off_the_tape_leave_no_trace_in_a_ramp_or_in_smoothing() {
    for option in ["ramp = 0.3", "smooth = 0.05"] {
        for more in ["", "quit = 'Char.q'", "combo = { sequence = ['J', 'K'] }"] {
            let map = format!("move = {{ bind = 'WASD', {option} }}\n{more}");
            let mut game = driver(&map);
            game.record();
            game.press("W");
            for _ in 0..9 {
                game.wait(0.0031).type_char("X", 'x').wait(0.002).release("X").tick();
            }
            let tape = game.tape().unwrap();
            assert_eq!(tape.rerun(game.map()).unwrap(), None, "{map}");
            assert!(keys_on(tape)[0].iter().all(|&(key, _)| key != Key::KeyX));
        }
    }
}
