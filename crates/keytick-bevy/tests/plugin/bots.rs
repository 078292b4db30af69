//! An entity that code drives reads as one that a player drives.

use bevy::prelude::*;
use keytick_bevy::keytick::EdgeKind::*;
use keytick_bevy::prelude::*;

use crate::game::Game;
use crate::stage::stage;

const FEEDS: [InputFeed; 2] = [InputFeed::AllDevices, InputFeed::Code];

/// A game with one hero, who is on foot.
fn with_hero(feed: InputFeed) -> (Game, Entity) {
    let mut game = stage();
    let hero = game.actor(feed);
    game.of(hero).set_context("on_foot", true).unwrap();
    game.frame(20);
    (game, hero)
}

#[derive(Resource, Default)]
struct Shots(u32);

fn shoot(mut hero: Single<&mut EntityInput>, mut shots: ResMut<Shots>) {
    shots.0 += u32::from(hero.consume("fire"));
}

#[test]
fn a_press_that_one_rate_consumes_is_gone_for_the_other_and_the_next_press_is_not() {
    for (feed, millis) in FEEDS.into_iter().flat_map(|it| [5, 20, 50].map(|millis| (it, millis))) {
        let (mut game, hero) = with_hero(feed);
        game.app.init_resource::<Shots>().add_systems(Update, shoot);
        game.app.add_systems(FixedUpdate, shoot);
        for _ in 0..7 {
            game.tap(KeyCode::KeyF).of(hero).tap("fire");
            game.frame(millis);
        }
        game.frame(100);
        assert_eq!(game.app.world().resource::<Shots>().0, 7, "{feed:?} at {millis} ms");
    }
}

#[test]
fn a_press_that_ends_its_own_context_shows_at_both_rates() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.down(KeyCode::Space).of(hero).press("jump");
        game.frame(5);
        game.of(hero).set_context("on_foot", false).unwrap();
        game.shows(hero, "jump", &[Press, Cancel]);
    }
}

#[test]
fn a_press_from_before_its_context_shows_at_neither_rate() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.tap(KeyCode::KeyH).of(hero).tap("horn");
        game.frame(5);
        game.of(hero).set_context("car", true).unwrap();
        game.shows(hero, "horn", &[]);
    }
}

#[test]
fn a_press_just_before_a_pause_reaches_the_step_after_it() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.tap(KeyCode::Space).of(hero).tap("jump");
        game.frame(5);
        game.time().pause();
        (0..3).for_each(|_| _ = game.frame(20));
        game.time().unpause();
        game.shows(hero, "jump", &[Press, Release]);
    }
}

#[test]
fn a_hold_that_ends_during_a_pause_is_a_cancel_in_the_next_step() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.down(KeyCode::Space).of(hero).press("jump");
        game.frame(20);
        game.time().pause();
        game.up(KeyCode::Space).of(hero).release("jump");
        game.frame(20);
        game.time().unpause();
        game.frame(20);
        assert_eq!(game.edges_of(hero, "jump"), [[Press, Cancel], [Press, Release]], "{feed:?}");
    }
}

#[test]
fn a_press_during_a_pause_is_not_buffered_for_the_steps() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.app.init_resource::<Shots>().add_systems(FixedUpdate, shoot);
        game.time().pause();
        game.tap(KeyCode::KeyF).of(hero).tap("fire");
        game.frame(20);
        game.time().unpause();
        game.frame(60);
        assert_eq!(game.app.world().resource::<Shots>().0, 0, "{feed:?}");
    }
}

#[test]
fn a_hold_that_ends_during_a_pause_takes_its_buffered_press_along() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        game.app.init_resource::<Shots>().add_systems(FixedUpdate, shoot);
        game.down(KeyCode::KeyF).of(hero).press("fire");
        game.frame(5);
        game.time().pause();
        game.frame(20);
        game.up(KeyCode::KeyF).of(hero).release("fire");
        game.frame(20);
        game.time().unpause();
        game.frame(60);
        assert_eq!(game.app.world().resource::<Shots>().0, 0, "{feed:?}");
    }
}

#[test]
fn frames_stay_on_real_time() {
    for (feed, speed) in FEEDS.into_iter().flat_map(|it| [(it, 0.0), (it, 0.25)]) {
        let (mut game, hero) = with_hero(feed);
        game.time().set_relative_speed(speed);
        game.down(KeyCode::KeyF).of(hero).press("fire");
        (0..30).for_each(|_| _ = game.frame(10));
        let input = game.of(hero);
        let fire = input.named("fire");
        assert_eq!((input.timing(fire).held_for, input.buffered(fire)), (0.3, false), "{feed:?}");
    }
}

#[test]
fn a_context_that_one_map_loses_and_the_next_has_again_is_on_again() {
    for feed in FEEDS {
        let (mut game, hero) = with_hero(feed);
        for text in [&crate::stage::MAP.replace("on_foot", "on_fot"), crate::stage::MAP] {
            game.input().set_map(ActionMap::from_toml(text).unwrap());
            game.frame(20);
        }
        game.tap(KeyCode::Space).of(hero).tap("jump");
        game.shows(hero, "jump", &[Press, Release]);
    }
}
