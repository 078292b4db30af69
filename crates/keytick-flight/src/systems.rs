//! The three steps as systems on a `hecs` world, and the order in which systems run.

use hecs::World;
use keytick::{ActionMap, Error, Snapshot};

use crate::{
    FlightActions, FlightIntent, PlayerFlightInput, ShipFlight, Step, Stick, Transform6DOF,
    Velocity6DOF,
};

/// The tag `dead`. The player's input leaves such a ship's intent as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dead;

/// Connects a world to the player, on keys, pad or touch. Some entity must have it, or no ship
/// responds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyboardInput;

/// Writes the intent of every living player's ship.
pub fn input_system(world: &mut World, stick: &Stick, step: &Step) {
    if world.query_mut::<&KeyboardInput>().into_iter().next().is_none() {
        return;
    }
    let ships = world.query_mut::<(&PlayerFlightInput, &mut FlightIntent)>().without::<&Dead>();
    for (pilot, intent) in ships {
        pilot.steer(stick, intent, step);
    }
}

/// Turns every ship's intent into velocity.
pub fn law_system(world: &mut World, step: &Step) {
    for (flight, intent, transform, velocity) in
        world.query_mut::<(&ShipFlight, &mut FlightIntent, &Transform6DOF, &mut Velocity6DOF)>()
    {
        flight.accelerate(intent, transform, velocity, step);
    }
}

/// Moves every body by its velocity.
pub fn integrator_system(world: &mut World, step: &Step) {
    for (transform, velocity) in world.query_mut::<(&mut Transform6DOF, &Velocity6DOF)>() {
        transform.integrate(velocity, step);
    }
}

/// What a system is given besides the world.
#[derive(Clone, Copy, Debug)]
pub struct Tick<'a> {
    /// The player's input.
    pub input: &'a Snapshot,
    /// The tick's length.
    pub step: Step,
}

type System = Box<dyn FnMut(&mut World, &Tick) + Send>;

/// Systems that run by priority, the highest first. Equals run in the order they were added.
#[derive(Default)]
pub struct Schedule {
    systems: Vec<(i32, System)>,
}

impl Schedule {
    /// The priority of [`input_system`].
    pub const INPUT: i32 = 100;
    /// The priority of [`law_system`].
    pub const LAW: i32 = 80;
    /// The priority of [`integrator_system`].
    pub const INTEGRATOR: i32 = 60;

    /// The three flight systems. It is an error if `map` lacks one of the [`FlightActions`].
    pub fn flight(map: &ActionMap) -> Result<Schedule, Error> {
        let actions = FlightActions::new(map)?;
        let mut schedule = Schedule::default();
        schedule
            .add(Schedule::INPUT, move |world, tick| {
                input_system(world, &actions.read(tick.input), &tick.step);
            })
            .add(Schedule::LAW, |world, tick| law_system(world, &tick.step))
            .add(Schedule::INTEGRATOR, |world, tick| integrator_system(world, &tick.step));
        Ok(schedule)
    }

    /// Adds a system.
    pub fn add(
        &mut self,
        priority: i32,
        system: impl FnMut(&mut World, &Tick) + Send + 'static,
    ) -> &mut Schedule {
        let at = self.systems.partition_point(|&(other, _)| other >= priority);
        self.systems.insert(at, (priority, Box::new(system)));
        self
    }

    /// Runs every system once.
    pub fn run(&mut self, world: &mut World, input: &Snapshot, step: Step) {
        let tick = Tick { input, step };
        self.systems.iter_mut().for_each(|(_, system)| system(world, &tick));
    }
}
