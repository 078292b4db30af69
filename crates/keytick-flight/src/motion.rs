//! Where a ship is, how it moves, and the integrator between the two.

use glam::{DQuat, DVec3};

use crate::Step;

/// How fast a body moves and spins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity6DOF {
    /// Units a second, along the world's axes.
    pub linear: DVec3,
    /// Radians a second, about the body's own axes.
    pub angular: DVec3,
}

/// A body's pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform6DOF {
    /// Its place in the world.
    pub position: DVec3,
    /// From its own axes to the world's. It has length 1.
    pub rotation: DQuat,
}

impl Transform6DOF {
    /// Where the nose points.
    #[inline]
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    /// Where the right wing points.
    #[inline]
    pub fn right(&self) -> DVec3 {
        self.rotation * DVec3::X
    }

    /// Where the canopy points.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// Moves and turns the body for one tick.
    #[inline]
    pub fn integrate(&mut self, velocity: &Velocity6DOF, step: &Step) {
        self.position += velocity.linear * step.seconds();
        // Once normalised, (axis * tan(angle / 2), 1) is the turn by that angle about that axis.
        let half = velocity.angular * (0.5 * step.seconds());
        let turn = half * tan_over_angle(half.length_squared());
        self.rotation = (self.rotation * DQuat::from_xyzw(turn.x, turn.y, turn.z, 1.0)).normalize();
    }

    /// The bits of the position and the rotation, to hash or to compare exactly.
    pub fn to_bits(&self) -> [u64; 7] {
        let (DVec3 { x, y, z }, [qx, qy, qz, qw]) = (self.position, self.rotation.to_array());
        [x, y, z, qx, qy, qz, qw].map(f64::to_bits)
    }
}

/// `tan(a) / a`, given `a * a`. The series is good to a part in ten million where it is used.
#[inline]
fn tan_over_angle(squared: f64) -> f64 {
    if squared < 0.01 {
        return 1.0 + squared * (1.0 / 3.0 + squared * (2.0 / 15.0));
    }
    libm::tan(squared.sqrt()) / squared.sqrt()
}
