use std::sync::mpsc;

use keytick::Driver;
use keytick_flight::hecs::World;
use keytick_flight::scene::{self, Scene};
use keytick_flight::{
    Dead, FlightIntent, Schedule, Step, Transform6DOF, Velocity6DOF, default_map,
};

use crate::{Cockpit, SOLO};

fn fly(world: &mut World, ticks: usize) {
    let mut input = Driver::new(default_map());
    let mut schedule = Schedule::flight(input.map()).unwrap();
    input.press("W").press("Up").press("D");
    for _ in 0..ticks {
        input.tick();
        schedule.run(world, &input, Step::of(&input));
    }
}

fn intent(scene: &Scene) -> FlightIntent {
    *scene.world.get::<&FlightIntent>(scene.player().unwrap()).unwrap()
}

#[test]
fn the_systems_fly_as_the_plain_functions_do() {
    let mut scene = scene::load(SOLO).unwrap();
    fly(&mut scene.world, 90);
    let pose = *scene.world.get::<&Transform6DOF>(scene.player().unwrap()).unwrap();
    assert_eq!(pose.to_bits(), Cockpit::holding(&["W", "Up", "D"]).fly(90).transform.to_bits());
}

#[test]
fn a_dead_ship_keeps_its_intent_until_it_is_revived() {
    let mut scene = scene::load(&SOLO.replace("\"player\"", "\"dead\"")).unwrap();
    fly(&mut scene.world, 5);
    assert_eq!(intent(&scene), FlightIntent::default());
    scene.world.remove_one::<Dead>(scene.player().unwrap()).unwrap();
    fly(&mut scene.world, 1);
    assert_eq!(intent(&scene).pitch, 1.0);
}

#[test]
fn a_ship_with_no_intent_is_left_alone() {
    let mut scene = scene::load(&SOLO.replace(r#""FlightIntent": {},"#, "")).unwrap();
    fly(&mut scene.world, 5);
    let ship = scene.world.entity(scene.player().unwrap()).unwrap();
    assert!(!ship.has::<FlightIntent>());
    assert_eq!(*ship.get::<&Transform6DOF>().unwrap(), Transform6DOF::default());
    assert_eq!(scene.problems(), [r#""Player" will not respond: it has no FlightIntent"#]);
}

#[test]
fn with_no_keyboard_the_ship_does_not_respond_and_the_scene_says_why() {
    let mut scene = scene::load(&SOLO.replace(r#""KeyboardInput": {}"#, "")).unwrap();
    fly(&mut scene.world, 5);
    assert_eq!(intent(&scene), FlightIntent::default());
    assert!(scene.problems()[0].starts_with(r#""Player" will not respond: no entity has Keyb"#));
}

#[test]
fn systems_run_from_the_highest_priority_down() {
    let (mut scene, mut input) = (scene::load(SOLO).unwrap(), Driver::new(default_map()));
    let mut schedule = Schedule::flight(input.map()).unwrap();
    let (tell, told) = mpsc::channel();
    for priority in [59, 101, 79, 99, 81, 61] {
        let tell = tell.clone();
        schedule.add(priority, move |world, _| {
            let ships = world.query_mut::<(&FlightIntent, &Velocity6DOF, &Transform6DOF)>();
            let (intent, velocity, pose) = ships.into_iter().next().unwrap();
            let done = [intent.throttle, velocity.linear.z, pose.position.z];
            tell.send((priority, done.iter().filter(|&&value| value > 0.0).count())).unwrap();
        });
    }
    input.press("W").tick();
    schedule.run(&mut scene.world, &input, Step::of(&input));
    let wanted = [(101, 0), (99, 1), (81, 1), (79, 2), (61, 2), (59, 3)];
    assert_eq!(Vec::from_iter(told.try_iter()), wanted);
}

#[test]
fn a_tick_allocates_nothing() {
    let (mut scene, mut input) = (scene::load(SOLO).unwrap(), Driver::new(default_map()));
    let mut schedule = Schedule::flight(input.map()).unwrap();
    input.press("W").tick();
    let mut tick = || schedule.run(&mut scene.world, &input, Step::of(&input));
    tick();
    assert_eq!(allocation_counter::measure(tick).count_total, 0);
}
