//! Entities come and go, change their feeds and share seats.

use bevy::prelude::*;
use keytick_bevy::keytick::EdgeKind::*;
use keytick_bevy::keytick::{Device, Facing};
use keytick_bevy::prelude::*;
use keytick_bevy::{InputFeed::*, Player};

use crate::stage::stage;

#[test]
fn a_key_that_is_held_at_a_handover_does_nothing_until_it_is_pressed_again() {
    let mut game = stage();
    let hero = game.actor(Code);
    game.down(KeyCode::KeyF).of(hero).press("fire");
    game.frame(20);
    game.of(hero).set_feed(AllDevices);
    game.shows(hero, "fire", &[Press, Cancel]);
    assert!(!game.of(hero).down("fire") && !game.of(hero).consume("fire"));
    game.up(KeyCode::KeyF).shows(hero, "fire", &[]);
    game.down(KeyCode::KeyF).shows(hero, "fire", &[Press]);
}

#[test]
fn but_a_toggle_and_a_binding_that_resumes_are_down_with_no_press() {
    let mut game = stage();
    game.tap(KeyCode::KeyC).down(KeyCode::KeyX).frame(20);
    let hero = game.actor(AllDevices);
    game.frame(20);
    assert!(game.of(hero).down("crouch") && game.of(hero).down("sprint"));
    game.up(KeyCode::KeyX).shows(hero, "sprint", &[Release]);
}

#[test]
fn the_press_that_hands_over_a_car_does_not_reach_the_car() {
    let mut game = stage();
    let car = game.actor(Code);
    game.tap(KeyCode::KeyE).frame(5);
    game.of(car).set_feed(AllDevices);
    game.shows(car, "use", &[]);

    // The same from a step, which the frame follows.
    let mut game = stage();
    let car = game.actor(Code);
    let get_in = |mut car: Single<&mut EntityInput>| car.set_feed(AllDevices);
    game.app.add_systems(FixedUpdate, get_in.run_if(action_pressed("use")));
    game.tap(KeyCode::KeyE).shows(car, "use", &[]);
}

#[test]
fn each_rate_cancels_what_it_had_shown_as_held() {
    let mut game = stage();
    let hero = game.actor(AllDevices);
    game.down(KeyCode::KeyE).frame(20);
    game.up(KeyCode::KeyE).frame(5);
    game.of(hero).set_feed(Code);
    game.frame(20);
    assert_eq!(game.edges_of(hero, "use"), [[Press, Cancel], [Press, Release]]);
}

#[test]
fn a_hold_is_cancelled_after_two_handovers_in_a_row() {
    let mut game = stage();
    let hero = game.actor(AllDevices);
    game.down(KeyCode::KeyE).frame(20);
    game.of(hero).set_feed(Seat(1));
    game.of(hero).set_feed(Code);
    game.shows(hero, "use", &[Press, Cancel]);
}

#[test]
fn a_hold_in_a_context_of_the_games_is_cancelled_when_code_takes_over() {
    let mut game = stage();
    let hero = game.actor(AllDevices);
    game.input().set_context("on_foot", true).unwrap();
    game.down(KeyCode::Space).frame(20);
    game.of(hero).set_feed(Code);
    game.shows(hero, "jump", &[Press, Cancel]);
}

#[test]
fn an_entity_takes_its_hit_stop_and_its_facing_along() {
    let mut game = stage();
    let [hero, enemy] = [(); 2].map(|()| game.actor(AllDevices));
    game.of(hero).set_facing(Facing::Left);
    game.of(enemy).set_frozen(true);
    game.frame(20);
    assert_eq!((game.input().facing(), game.input().frozen()), (Facing::Left, true));

    game.app.world_mut().despawn(enemy);
    game.of(hero).set_feed(Code);
    game.of(hero).set_vec2("move", Vec2::NEG_X).tap("use");
    game.shows(hero, "forward", &[Press, Release]);
    assert_eq!((game.input().facing(), game.input().frozen()), (Facing::Right, false));
}

#[test]
fn a_context_that_one_entity_switches_off_stays_on_for_another() {
    let mut game = stage();
    let [body, camera] = [(); 2].map(|()| game.actor(AllDevices));
    game.of(body).set_context("hud", false).unwrap();
    game.tap(KeyCode::KeyM).shows(camera, "map", &[Press, Release]);
    game.shows(body, "map", &[]);
}

#[test]
fn a_context_that_the_game_has_on_is_for_all_and_outlives_an_entity_that_has_it_too() {
    let mut game = stage();
    let [body, camera] = [(); 2].map(|()| game.actor(AllDevices));
    game.input().set_context("car", true).unwrap();
    game.of(body).set_context("car", true).unwrap();
    game.tap(KeyCode::KeyH).shows(camera, "horn", &[Press, Release]);
    game.app.world_mut().despawn(body);
    game.tap(KeyCode::KeyH).shows(camera, "horn", &[Press, Release]);
}

#[test]
fn an_entity_that_joins_a_context_does_not_get_anothers_hold() {
    let mut game = stage();
    let [driver, passenger] = [(); 2].map(|()| game.actor(AllDevices));
    game.of(driver).set_context("car", true).unwrap();
    game.down(KeyCode::KeyH).frame(20);
    game.of(passenger).set_context("car", true).unwrap();
    game.frame(20);
    game.up(KeyCode::KeyH).shows(passenger, "horn", &[]);
    game.shows(driver, "horn", &[Press, Release]);
}

#[test]
fn an_entity_that_is_marked_as_a_seats_and_reads_it_observes_each_press_once() {
    let mut game = stage();
    game.app.world_mut().resource_mut::<Couch>().assign(0, Device::KEYBOARD);
    let (hero, (sender, presses)) = (game.actor(Seat(0)), std::sync::mpsc::channel());
    let note = move |_: On<PlayerPressed>| sender.send(()).unwrap();
    game.app.world_mut().entity_mut(hero).insert(Player(0)).observe(note);
    game.tap(KeyCode::KeyE).frame(20);
    assert_eq!(presses.try_iter().count(), 1);
}

#[test]
#[should_panic = "with_seats(3)"]
fn a_player_with_no_seat_says_what_to_do() {
    let mut game = stage();
    game.app.world_mut().spawn(Player(2));
    game.frame(20);
}

/// Returns the first thing that went wrong.
fn random_game(seed: u64) -> Result<(), String> {
    const KEYS: [(KeyCode, &str); 4] = {
        use KeyCode::*;
        [(KeyF, "fire"), (Space, "jump"), (KeyH, "horn"), (KeyM, "map")]
    };
    let (mut game, mut random) = (stage(), fastrand::Rng::with_seed(seed));
    game.app.world_mut().resource_mut::<Couch>().assign(0, Device::KEYBOARD);
    let all = [AllDevices, AllDevices, Code].map(|feed| game.actor(feed));
    for _ in 0..60 {
        let (one, (key, action)) = (random.choice(all).unwrap(), random.choice(KEYS).unwrap());
        match random.u8(..12) {
            0..3 => _ = game.down(key).of(one).press(action),
            3..6 => _ = game.up(key).of(one).release(action),
            6 => game.of(one).set_feed(random.choice([AllDevices, Seat(0), Code]).unwrap()),
            7..10 => {
                let context = random.choice(["on_foot", "car", "hud"]).unwrap();
                game.of(one).set_context(context, random.bool()).unwrap();
            }
            10 => game.time().set_relative_speed(random.choice([0.0, 0.5, 1.0]).unwrap()),
            _ => _ = game.focus(false).focus(true),
        }
        (0..random.u8(..3)).for_each(|_| _ = game.frame(random.u64(3..45)));
    }
    game.time().set_relative_speed(1.0);
    for ((key, action), one) in KEYS.into_iter().flat_map(|it| all.map(|one| (it, one))) {
        game.up(key).of(one).release(action);
    }
    (0..8).for_each(|_| _ = game.frame(20));

    for (one, rate, ticks) in
        all.into_iter().flat_map(|it| (0..).zip(game.ticks(it)).map(move |(at, all)| (it, at, all)))
    {
        for (_, name) in KEYS {
            let mut down = false;
            for (at, tick) in ticks.iter().enumerate() {
                let fault = |what| Err(format!("{what}: {name} of {one}, rate {rate}, tick {at}"));
                let edges = || tick.edges().iter().filter(|it| it.action == tick.named(name));
                // A tick with a new press is passed on whole, even the end of a hold that was hidden.
                if tick.pressed(name) {
                    down = edges().next().is_some_and(|first| first.kind.is_release());
                }
                for edge in edges() {
                    if std::mem::replace(&mut down, !edge.kind.is_release()) == down {
                        return fault(format!("{:?} out of turn", edge.kind));
                    }
                }
                if down && !tick.down(name) {
                    return fault("no release".into());
                }
                down = tick.down(name);
            }
            if down {
                return Err(format!("{name} of {one} is stuck"));
            }
        }
    }
    Ok(())
}

#[test]
fn edges_alternate_and_nothing_sticks_in_random_games() {
    let faults: Vec<_> = (0..100).filter_map(|it| Some((it, random_game(it).err()?))).collect();
    assert!(faults.is_empty(), "{} faults: {:?}", faults.len(), &faults[..faults.len().min(12)]);
}

#[test]
fn raw_keys_that_are_read_through_an_entity_go_on_the_tape() {
    let mut game = stage();
    let hero = game.actor(AllDevices);
    game.input().record();
    game.frame(20);
    assert!(game.of(hero).keys().held.is_empty());
    game.down(KeyCode::KeyP).frame(20);
    assert!(game.input().tape().unwrap().summary().events > 0);
}
