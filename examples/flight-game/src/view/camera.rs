//! The chase camera.

use keytick_flight::glam::{DQuat, DVec2, DVec3};

use crate::{Game, News};

/// Where the picture is taken from.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: DVec3,
    pub rotation: DQuat,
    /// From a direction's slopes to the screen, which runs from -1 to 1 both ways.
    pub zoom: DVec2,
}

impl Camera {
    /// Behind and above the ship, on a screen `aspect` times as wide as it is high. Speed widens the
    /// view, and a rock shakes it.
    pub fn chasing(game: &Game, aspect: f64) -> Camera {
        let pace = (game.ship.velocity.linear.length() / 200.0).min(1.0);
        let shake = match game.latest() {
            Some((News::Struck(_), age)) => 0.8 * (-6.0 * age).exp(),
            _ => 0.04 * (game.burn - 1.0).max(0.0),
        };
        let jolt = DVec3::new((game.time * 61.0).sin(), (game.time * 47.0).sin(), 0.0) * shake;
        let seat = DVec3::new(0.0, 5.6, -17.0 + 1.0 * pace) + jolt;
        let zoom = (1.85 - 0.55 * pace) * (aspect * 1.15).min(1.0);
        Camera {
            position: game.ship.transform.position + game.chase * seat,
            rotation: game.chase * DQuat::from_rotation_x(0.06),
            zoom: DVec2::new(zoom / aspect, zoom),
        }
    }

    /// A point of the world as the camera has it: x right, y up and z ahead.
    pub fn see(&self, point: DVec3) -> DVec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// Where a point shows on the screen. One that is behind lands far off it, on its own side.
    pub fn project(&self, point: DVec3) -> DVec2 {
        let seen = self.see(point);
        seen.truncate() * self.zoom / seen.z.max(1e-9)
    }
}
