//! Fleets through all three systems, against bare arrays that go through the same sums: in one
//! loop or in three, whichever is faster. They take turns, and the best of many short rounds counts.

use std::hint::black_box;
use std::time::Instant;

use keytick::Driver;
use keytick_flight::glam::DVec3;
use keytick_flight::hecs::World;
use keytick_flight::{FlightActions, KeyboardInput, Schedule, Ship, Step, Transform6DOF};

const ROUNDS: usize = 600;

fn main() {
    println!(
        "{:>8} {:>14} {:>14} {:>6} {:>12}",
        "ships", "systems", "bare", "ratio", "allocations"
    );
    [100, 10_000, 100_000].into_iter().for_each(compare);
}

fn compare(count: usize) {
    let mut input = Driver::new(keytick_flight::default_map());
    input.press("W").press("Up").press("D").tick();
    let actions = FlightActions::new(input.map()).unwrap();
    let step = Step::of(&input);

    let mut fleet = vec![Ship::default(); count];
    for (number, ship) in fleet.iter_mut().enumerate() {
        ship.transform.position = DVec3::splat(number as f64);
        ship.flight.turn_rate += (number % 7) as f64;
    }
    let mut world = World::new();
    world.spawn((KeyboardInput,));
    world.extend(fleet.iter().map(|s| (s.pilot, s.intent, s.flight, s.velocity, s.transform)));
    let mut schedule = Schedule::flight(input.map()).unwrap();
    let mut systems = || schedule.run(black_box(&mut world), &input, step);

    let pilots: Vec<_> = fleet.iter().map(|ship| ship.pilot).collect();
    let flights: Vec<_> = fleet.iter().map(|ship| ship.flight).collect();
    let mut intents: Vec<_> = fleet.iter().map(|ship| ship.intent).collect();
    let mut velocities: Vec<_> = fleet.iter().map(|ship| ship.velocity).collect();
    let mut transforms: Vec<_> = fleet.iter().map(|ship| ship.transform).collect();
    let mut bare = |fused: bool| {
        let stick = actions.read(&input);
        if !fused {
            for (pilot, intent) in pilots.iter().zip(&mut intents) {
                pilot.steer(&stick, intent, &step);
            }
            let state = intents.iter_mut().zip(&mut velocities);
            for ((intent, velocity), (flight, transform)) in
                state.zip(flights.iter().zip(&transforms))
            {
                flight.accelerate(intent, transform, velocity, &step);
            }
            for (transform, velocity) in black_box(&mut transforms).iter_mut().zip(&velocities) {
                transform.integrate(velocity, &step);
            }
            return;
        }
        let state = intents.iter_mut().zip(&mut velocities).zip(black_box(&mut transforms));
        for (((intent, velocity), transform), (pilot, flight)) in
            state.zip(pilots.iter().zip(&flights))
        {
            pilot.steer(&stick, intent, &step);
            flight.accelerate(intent, transform, velocity, &step);
            transform.integrate(velocity, &step);
        }
    };

    systems();
    bare(true);
    let mut best = [f64::MAX; 2];
    let allocations = allocation_counter::measure(|| {
        for round in 0..ROUNDS {
            let mut bare = || bare(round % 2 == 0);
            best = [best[0].min(micros(&mut systems)), best[1].min(micros(&mut bare))];
        }
    });
    let flown = world.query_mut::<&Transform6DOF>().into_iter();
    assert!(flown.eq(&transforms), "the two did different sums");
    let ([systems, bare], allocations) = (best, allocations.count_total);
    let ratio = systems / bare;
    println!("{count:>8} {systems:>11.1} µs {bare:>11.1} µs {ratio:>6.2} {allocations:>12}");
}

fn micros(work: &mut impl FnMut()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}
