//! Sampled, live and pushed reading, raw state, and what time does to them.

use std::cell::RefCell;
use std::rc::Rc;

use keytick::*;

fn map() -> ActionMap {
    let toml = "[actions]
        jump = 'Space'
        reload = 'R'
        save = 'Ctrl+S'
        descend = 'Char.>'
        next = { bind = 'Down', repeat = true }
        pan = 'Mouse.Delta'
        zoom = 'Mouse.Wheel'
        move = ['IJKL', 'Pad.LeftStick']
        dash = { motion = '66', over = 'move' }
        [contexts.menu]
        exclusive = true
        actions.close = 'Tab'";
    ActionMap::from_toml(toml).unwrap()
}

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

fn tap(input: &mut impl Sink, time: Time, key: Key) {
    input.push(Event::key_down(time, key));
    input.push(Event::key_up(time, key));
}

#[test]
fn a_frame_spreads_its_events_over_its_steps_and_the_last_takes_the_rest() {
    let (mut input, mut clock) = (Sampler::new(map()), FixedStep::new(100.0));
    for time in [9, 10, 10, 34] {
        tap(&mut input, ms(time), Key::Space);
        input.push(Event::motion(ms(time), 1.0, 0.0));
    }
    let (jump, mut steps) = (input.named::<Button>("jump"), Vec::new());
    while clock.step(&mut input, ms(35)) {
        steps.push((input[jump].presses(), input.axis2("pan")[0]));
    }
    assert_eq!(steps, [(1, 1.0), (2, 2.0), (1, 1.0)]);
    assert_eq!(
        (input[jump].presses(), input.axis2("pan")[0], clock.overstep(ms(35))),
        (4, 4.0, 0.5)
    );
}

#[test]
fn a_stall_skips_time_but_no_press() {
    let (mut input, mut clock) = (Sampler::new(map()), FixedStep::new(100.0));
    assert!(!clock.step(&mut input, ms(1)));
    tap(&mut input, ms(5), Key::Space);
    let (mut steps, mut presses) = (0, 0);
    while clock.step(&mut input, ms(3_600_000)) {
        (steps, presses) = (steps + 1, presses + u32::from(input.pressed("jump")));
    }
    assert_eq!((steps, presses), (25, 1));
}

#[test]
fn time_running_backwards_keeps_the_order_of_arrival() {
    let mut input = Sampler::new(map());
    input.tick(ms(100));
    input.push(Event::key_down(Time::MAX, Key::Space));
    input.push(Event::key_up(ms(0), Key::Space));
    input.tick(ms(50));
    let edges: Vec<_> = input.edges().iter().map(|edge| (edge.kind, edge.time)).collect();
    assert_eq!(edges, [(EdgeKind::Press, ms(100)), (EdgeKind::Release, ms(100))]);
}

#[test]
fn a_wild_time_in_a_flood_does_not_stop_the_clock() {
    let mut input = Sampler::new(map());
    input.push(Event::motion(Time::MAX, 1.0, 0.0));
    (0..5000).for_each(|_| _ = input.push(Event::motion(ms(1), 1.0, 0.0)));
    input.tick(ms(10));
    input.push(Event::key_down(ms(10), Key::ArrowDown));
    input.tick(ms(500));
    assert_eq!((input.end(), input[input.named::<Button>("next")].presses()), (ms(500), 2));
}

#[test]
fn nothing_allocates_after_warm_up_even_in_a_flood() {
    let (mut input, mut clock) = (Sampler::new(map()), FixedStep::new(60.0));
    let (jump, mut presses) = (input.named::<Button>("jump"), 0);
    clock.step(&mut input, Time::ZERO);
    let counted = allocation_counter::measure(|| {
        for frame in 1..200 {
            for _ in 0..if frame == 100 { 100_000 } else { 1 } {
                tap(&mut input, ms(frame * 7), Key::Space);
            }
            for key in [Key::KeyL, Key::ArrowDown] {
                input.push(Event::key(ms(frame * 7), key, Change::button(frame % 80 != 0)));
            }
            input.push(Event::key(ms(frame * 7), Key::Period, Change::Typed('>')));
            input.push(Event::pad_axis(ms(frame * 7), Device::PAD, PadAxis::LEFT_X, 0.7));
            input.push(Event::wheel(ms(frame * 7), 0.0, 1.0));
            if frame % 50 == 0 {
                input.push(Event::blur(ms(frame * 7)));
                input.set_context("menu", true).and(input.set_context("menu", false)).unwrap();
            }
            while clock.step(&mut input, ms(frame * 7 + 1)) {}
            presses += input[jump].presses();
        }
    });
    assert_eq!((counted.count_total, presses), (0, 100_198));
}

#[test]
fn a_push_tells_whether_the_game_uses_the_event() {
    let mut input = Sampler::new(map());
    let mut used = |key, change| input.push(Event::key(Time::ZERO, key, change));
    assert!(used(Key::Space, Change::Down) && used(Key::Period, Change::Typed('>')));
    assert!(!used(Key::Tab, Change::Down) && !used(Key::KeyS, Change::Down));
    assert!(used(Key::ControlLeft, Change::Down) && used(Key::KeyS, Change::Down));
    assert!(!used(Key::KeyR, Change::Down), "Ctrl+R stays the browser's");
    input.push(Event::blur(Time::ZERO));
    assert!(input.push(Event::key_down(Time::ZERO, Key::KeyR)));
    assert!(
        input.push(Event::wheel(Time::ZERO, 0.0, 1.0))
            && !input.push(Event::wheel(Time::ZERO, 1.0, 0.0))
    );
    input.set_context("menu", true).unwrap();
    assert!(input.uses(Event::key_down(Time::ZERO, Key::Tab)));
    assert!(!input.uses(Event::key_down(Time::ZERO, Key::Space)));
}

#[test]
fn a_fake_event_is_withdrawn_while_queued_and_undone_after() {
    let (mut input, fake) = (Sampler::new(map()), Event::key_down(ms(1), Key::Space));
    input.push(fake);
    input.retract(fake, ms(2));
    input.tick(ms(3));
    assert!(input.edges().is_empty());
    input.push(fake);
    input.tick(ms(4));
    input.retract(fake, ms(5));
    input.tick(ms(6));
    assert!(input[input.named::<Button>("jump")].cancelled());
}

#[test]
fn raw_state_needs_no_map_and_outlives_a_swap() {
    let mut input = Sampler::default();
    input.push(Event::key_down(ms(0), Key::KeyW));
    tap(&mut input, ms(0), Key::Mouse2);
    input.push(Event::position(ms(0), Control::SURFACE_SIZE, 400.0, 300.0));
    input.push(Event::position(ms(0), Control::SURFACE_BITMAP, 800.0, 600.0));
    input.push(Event::position(ms(0), Control::SURFACE_ORIGIN, 10.0, 20.0));
    input.push(Event::pointer(ms(0), 300.0, 150.0));
    assert!(input.keys().held.is_empty());
    input.tick(ms(1));
    assert!(input.keys().pressed.contains(Key::Mouse2) && !input.keys().down(Key::Mouse2));
    input.set_map(map());
    input.tick(ms(2));
    let pointer = input.pointer();
    assert!(input.keys().down(Key::KeyW));
    assert_eq!(
        [pointer.position(), pointer.css(), pointer.client()],
        [[600.0, 300.0], [300.0, 150.0], [310.0, 170.0]]
    );
    let camera = Camera { position: [5.0, 5.0], angle: std::f32::consts::FRAC_PI_2, zoom: 2.0 };
    assert_eq!(pointer.world(&camera).map(f32::round), [5.0, 55.0]);
    assert_eq!(pointer.world(&Camera { zoom: 0.0, ..camera }), [5.0, 5.0]);
}

#[test]
fn live_edges_show_at_once_and_stay_until_cleared() {
    let mut input = Live::new(map());
    tap(&mut input, ms(0), Key::Space);
    input.push(Event::key_down(ms(1), Key::KeyR));
    assert!(input.pressed("jump") && input.released("jump") && !input.down("jump"));
    input.clear_edges();
    assert!(!input.pressed("jump") && !input.pressed("reload") && input.down("reload"));
}

#[test]
fn a_pushed_handler_may_call_back_in_and_timers_reach_it() {
    let (input, log) = (Pushed::new(map()), Rc::new(RefCell::new(Vec::new())));
    let own: Rc<RefCell<Option<Subscription>>> = Rc::default();
    let once = own.clone();
    *own.borrow_mut() = Some(input.subscribe(move |input, edge| {
        assert!(input.read(|state| state.down("jump")));
        input.push(Event::key_down(edge.time, Key::ArrowDown));
        once.take();
    }));
    let seen = log.clone();
    let _log = input.subscribe(move |input, edge| {
        let name =
            input.read(|state| state.map().action_of(edge.action).unwrap().name().to_owned());
        seen.borrow_mut().push(format!("{name} {:?}", edge.kind));
    });
    input.push(Event::key_down(ms(0), Key::Space));
    assert_eq!(input.next_timer(), Some(ms(400)));
    input.advance(ms(400));
    assert_eq!(*log.borrow(), ["jump Press", "next Press", "next Repeat"]);
}

#[test]
fn a_handler_reads_the_press_although_an_earlier_one_has_called_the_input() {
    let map = ActionMap::builder().action("open", "I").context("bag", |it| it.action("drop", "X"));
    let (input, seen) = (Pushed::new(map.build().unwrap()), Rc::new(RefCell::new(Vec::new())));
    let _first =
        input.subscribe(|input, _| input.update(|it| it.set_context("bag", true)).unwrap());
    let log = seen.clone();
    let _second =
        input.subscribe(move |input, _| log.borrow_mut().push(input.read(|it| it.pressed("open"))));
    input.push(Event::key_down(Time::ZERO, Key::KeyI));
    assert_eq!(*seen.borrow(), [true]);
}
