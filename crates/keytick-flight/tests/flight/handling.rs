use keytick::{Event, Key, Sampler, Time};
use keytick_flight::glam::{DQuat, DVec3};
use keytick_flight::{FlightActions, Ship, Step, Transform6DOF, Velocity6DOF, default_map};

use crate::{Cockpit, assert_near};

/// The pose after holding a key, as seen from where the cockpit was: x right, y up, z ahead.
fn seen_from_the_cockpit(key: &str) -> Transform6DOF {
    let mut cockpit = Cockpit::holding(&[key]);
    let askew = DQuat::from_xyzw(0.7, -0.1, 0.5, 0.5);
    cockpit.ship.transform.rotation = askew;
    let rotation = askew.inverse() * cockpit.fly(30).transform.rotation;
    Transform6DOF { rotation, ..Transform6DOF::default() }
}

#[test]
fn up_drops_the_nose() {
    let nose = seen_from_the_cockpit("Up").forward();
    assert!(nose.y < -0.3 && nose.x.abs() < 1e-9, "{nose}");
}

#[test]
fn left_turns_left() {
    let nose = seen_from_the_cockpit("Left").forward();
    assert!(nose.x < -0.3 && nose.y.abs() < 1e-9, "{nose}");
}

#[test]
fn d_banks_right() {
    let pose = seen_from_the_cockpit("D");
    assert!(pose.right().y < -0.3 && pose.up().x > 0.3, "{pose:?}");
    assert!(pose.forward().abs_diff_eq(DVec3::Z, 1e-9));
}

#[test]
fn speeds_settle_where_thrust_meets_damping() {
    assert_near(Cockpit::holding(&["W"]).fly(1200).velocity.linear.z, 100.0, 1e-3);
    assert_near(Cockpit::holding(&["W", "Shift"]).fly(1200).velocity.linear.z, 200.0, 1e-3);
    assert_near(Cockpit::holding(&["D"]).fly(600).velocity.angular.z, -2.0, 1e-9);
}

#[test]
fn a_tap_between_two_ticks_turns_the_ship_and_it_comes_to_rest() {
    let mut cockpit = Cockpit::holding(&["Right"]);
    cockpit.input.wait(0.008).release("Right");
    let ship = cockpit.fly(600);
    assert_near(ship.transform.forward().x, 0.008 * 5.0 / 4.0, 1e-3);
    assert_eq!(ship.velocity, Velocity6DOF::default());
}

#[test]
fn a_fast_spin_turns_by_its_whole_angle() {
    for angle in [0.01, 0.19, 0.21, 3.0, 5.0] {
        let mut pose = Transform6DOF::default();
        let velocity = Velocity6DOF { angular: DVec3::Y * angle, ..Velocity6DOF::default() };
        pose.integrate(&velocity, &Step::new(1.0));
        assert!(pose.forward().abs_diff_eq(DQuat::from_rotation_y(angle) * DVec3::Z, 1e-7));
    }
}

/// Eight seconds of turns whose keys fall between the ticks of any rate.
fn aerobatics(hertz: u64) -> Ship {
    let holds = [
        (Key::KeyW, 7, 911),
        (Key::ArrowDown, 1013, 1790),
        (Key::KeyD, 1505, 2222),
        (Key::ArrowLeft, 2651, 3907),
        (Key::ShiftLeft, 3000, 5000),
        (Key::ArrowUp, 4403, 4421),
        (Key::KeyQ, 5119, 5808),
        (Key::ArrowRight, 5555, 6161),
    ];
    let mut events = Vec::from_iter(holds.into_iter().flat_map(|(key, down, up)| {
        [Event::key_down(Time::from_millis(down), key), Event::key_up(Time::from_millis(up), key)]
    }));
    events.sort_by_key(|event| event.time);
    let mut input = Sampler::new(default_map());
    events.into_iter().for_each(|event| _ = input.push(event));
    let (actions, mut ship) = (FlightActions::new(input.map()).unwrap(), Ship::default());
    for tick in 1..=8 * hertz {
        input.tick_until(Time::from_micros(tick * 1_000_000 / hertz));
        ship.fly(&actions.read(&input), &Step::of(&input));
    }
    ship
}

#[test]
fn a_flight_is_the_same_at_30_and_240_hertz() {
    let [slow, fast] = [30, 240].map(|hertz| aerobatics(hertz).transform);
    assert!(fast.position.length() > 400.0);
    assert_near(slow.position.distance(fast.position), 0.0, 0.01 * fast.position.length());
    assert_near(slow.rotation.angle_between(fast.rotation).to_degrees(), 0.0, 0.1);
}
