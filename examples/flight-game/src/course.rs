//! The circuit: rings along a closed line, and rocks around it. It is the same on every target.

use std::f64::consts::TAU;

use fastrand::Rng;
use keytick_flight::glam::DVec3;
use libm::{cos, sin};

/// A ring to fly through.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    /// Its middle.
    pub centre: DVec3,
    /// The way through it.
    pub normal: DVec3,
}

impl Ring {
    /// The radius of the opening.
    pub const RADIUS: f64 = 24.0;

    /// How far from the middle a move crosses the ring's plane, if it does so forwards.
    pub fn crossing(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let [before, after] = [from, to].map(|point| (point - self.centre).dot(self.normal));
        (before < 0.0 && after >= 0.0)
            .then(|| (from + (to - from) * (before / (before - after))).distance(self.centre))
    }
}

/// A rock, which the ship meets as a ball.
#[derive(Clone, Copy, Debug)]
pub struct Rock {
    /// Its middle.
    pub centre: DVec3,
    /// Its size.
    pub radius: f64,
}

/// Everything that stands still.
#[derive(Clone, Debug)]
pub struct Course {
    /// In flying order. The first is the start and the finish.
    pub rings: [Ring; Course::RINGS],
    /// None of them is on the racing line.
    pub rocks: Vec<Rock>,
}

impl Course {
    /// How many rings make a lap.
    pub const RINGS: usize = 16;

    /// The racing line, so many rings from the first. That one is dead ahead of the origin.
    pub fn line(rings: f64) -> DVec3 {
        let angle = rings / Course::RINGS as f64 * TAU;
        let radius = 600.0 - 110.0 * cos(3.0 * angle);
        let height = 70.0 - 95.0 * cos(2.0 * angle) + 25.0 * cos(5.0 * angle);
        DVec3::new(490.0 - radius * cos(angle), height, 150.0 + radius * sin(angle))
    }
}

impl Default for Course {
    fn default() -> Course {
        let rings = std::array::from_fn(|ring| {
            let at = |offset: f64| Course::line(ring as f64 + offset);
            Ring { centre: at(0.0), normal: (at(0.01) - at(-0.01)).normalize() }
        });
        let line = (0..Course::RINGS * 8).map(|eighth| Course::line(eighth as f64 / 8.0));
        let kept_clear: Vec<DVec3> = line.chain([DVec3::ZERO, DVec3::Z * 75.0]).collect();
        let mut random = Rng::with_seed(11);
        let rocks = std::iter::repeat_with(|| {
            let size = random.f64();
            let offset = scatter(&mut random) * DVec3::new(340.0, 170.0, 340.0);
            let centre = Course::line(random.f64() * Course::RINGS as f64) + offset;
            Rock { centre, radius: 2.5 + size * (6.0 + 46.0 * libm::pow(size, 9.0)) }
        });
        let is_clear = |rock: &Rock| {
            kept_clear.iter().all(|point| point.distance(rock.centre) > rock.radius + 42.0)
        };
        Course { rings, rocks: rocks.filter(is_clear).take(600).collect() }
    }
}

/// A point in the cube from -1 to 1.
pub(crate) fn scatter(random: &mut Rng) -> DVec3 {
    DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0
}
