//! The parts of the crate that need no browser. The sources are tested through the npm package.

use std::{cell::RefCell, rc::Rc};

use keytick::{Event, Key, Sink, Time};
use keytick_web::{Shared, after_event, as_one_event};

#[test]
fn events_that_arrive_while_the_game_holds_the_sink_wait_in_order() {
    let events = [Key::KeyA, Key::KeyB, Key::KeyC].map(|key| Event::key_down(Time::ZERO, key));
    let shared = Shared::new(Vec::new());
    let mut source = shared.clone();
    let held = shared.borrow_mut();
    source.push(events[0]);
    source.push_together(&events[1..2]);
    assert!(held.is_empty());
    drop(held);
    source.push(events[2]);
    assert_eq!(*shared.borrow(), events);
}

#[test]
fn jobs_run_after_their_event_and_in_order_even_when_one_adds_another() {
    let log = Rc::new(RefCell::new(Vec::new()));
    let note = |word: &'static str| {
        let log = log.clone();
        move || log.borrow_mut().push(word)
    };
    as_one_event(|| {
        let (first, third) = (note("first"), note("third"));
        after_event(move || {
            after_event(third);
            first();
        });
        after_event(note("second"));
        note("event")();
    });
    assert_eq!(*log.borrow(), ["event", "first", "second", "third"]);
}
