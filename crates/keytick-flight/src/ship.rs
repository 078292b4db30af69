//! One ship with no ECS.

use crate::{
    FlightIntent, PlayerFlightInput, ShipFlight, Step, Stick, Transform6DOF, Velocity6DOF,
};

/// All of a player's ship as one `Copy` value, which suits rollback.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ship {
    /// How the throttle answers.
    pub pilot: PlayerFlightInput,
    /// What the pilot wants.
    pub intent: FlightIntent,
    /// How it handles.
    pub flight: ShipFlight,
    /// How it moves.
    pub velocity: Velocity6DOF,
    /// Where it is.
    pub transform: Transform6DOF,
}

impl Ship {
    /// Runs the input, the flight law and the integrator for one tick.
    #[inline]
    pub fn fly(&mut self, stick: &Stick, step: &Step) {
        self.pilot.steer(stick, &mut self.intent, step);
        self.flight.accelerate(&mut self.intent, &self.transform, &mut self.velocity, step);
        self.transform.integrate(&self.velocity, step);
    }
}
