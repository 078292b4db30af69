//! The flight law: from intent to velocity.

use glam::DVec3;

use crate::{FlightIntent, Step, Transform6DOF, Velocity6DOF};

/// How a ship handles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShipFlight {
    /// Acceleration at full throttle, in units a second squared.
    pub max_thrust: f64,
    /// Acceleration of pitch and yaw at full deflection, in radians a second squared.
    pub turn_rate: f64,
    /// Acceleration of roll, likewise.
    pub roll_rate: f64,
}

impl Default for ShipFlight {
    fn default() -> ShipFlight {
        ShipFlight { max_thrust: 80.0, turn_rate: 5.0, roll_rate: 8.0 }
    }
}

impl ShipFlight {
    /// What boost multiplies thrust by.
    pub const BOOST: f64 = 2.0;

    /// Turns and pushes a ship for one tick, and uses up the intent's
    /// [`nudge`](FlightIntent::nudge).
    #[inline]
    pub fn accelerate(
        &self,
        intent: &mut FlightIntent,
        transform: &Transform6DOF,
        velocity: &mut Velocity6DOF,
        step: &Step,
    ) {
        let turn =
            DVec3::new(intent.pitch, intent.yaw, intent.roll) + core::mem::take(&mut intent.nudge);
        // A positive spin about the nose lifts the right wing, so roll is flipped here, and only here.
        let torque = turn * DVec3::new(self.turn_rate, self.turn_rate, -self.roll_rate);
        velocity.angular = settle(velocity.angular * step.turn.kept + torque * step.turn.gained);

        let boost = if intent.boost { ShipFlight::BOOST } else { 1.0 };
        let thrust = intent.throttle * self.max_thrust * boost;
        let nose = transform.forward();
        let ahead = velocity.linear.dot(nose);
        let slide = velocity.linear - nose * ahead;
        let ahead = ahead * step.forward.kept + thrust * step.forward.gained;
        velocity.linear = settle(nose * ahead + slide * step.sideways.kept);
    }
}

/// Ends a decay at zero. It would otherwise end among subnormal numbers, which are slow.
#[inline]
fn settle(speed: DVec3) -> DVec3 {
    speed.map(|part| if part.abs() < 1e-12 { 0.0 } else { part })
}
