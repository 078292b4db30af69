//! Every shape, made from numbers. Faces are flat, and the shader finds their normals.

use std::f32::consts::TAU;

use fastrand::Rng;
use keytick_flight::glam::{Vec3, vec3};

use super::gl::Vertex;
use crate::course::scatter;

/// Linear red, green and blue, and then how far it shines in its instance's colour instead.
type Paint = [f32; 4];

const WHITE: Paint = [0.74, 0.77, 0.82, 0.0];
const ORANGE: Paint = [0.95, 0.2, 0.03, 0.0];
const STEEL: Paint = [0.08, 0.095, 0.14, 0.0];
const GLASS: Paint = [0.01, 0.1, 0.2, 0.04];
const LAMP: Paint = [0.0, 0.0, 0.0, 1.0];

/// Where the right engine's flame starts. The left mirrors it.
pub const NOZZLE: Vec3 = vec3(1.05, 0.0, -2.9);
/// The tip of the right wing.
pub const WING_TIP: Vec3 = vec3(4.4, -0.45, -2.6);

#[derive(Default)]
struct Mesh(Vec<Vertex>);

impl Mesh {
    fn shaded(&mut self, corners: &[(Vec3, Paint)]) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            self.0.extend(triangle.map(|(at, paint)| [at.extend(1.0).into(), paint]));
        }
    }

    fn face<const N: usize>(&mut self, corners: [Vec3; N], paint: Paint) {
        self.shaded(&corners.map(|at| (at, paint)));
    }

    /// Skins a row of outlines. Each gives the paint from it to the next.
    fn loft<const N: usize>(&mut self, outlines: &[([Vec3; N], Paint)]) {
        for pair in outlines.windows(2) {
            let ((near, paint), (far, _)) = (pair[0], pair[1]);
            for (a, b) in (0..N).map(|side| (side, (side + 1) % N)) {
                self.face([near[a], near[b], far[b], far[a]], paint);
            }
        }
    }
}

fn around(turns: f32) -> Vec3 {
    vec3((turns * TAU).cos(), (turns * TAU).sin(), 0.0)
}

fn oval<const N: usize>(centre: Vec3, width: f32, height: f32) -> [Vec3; N] {
    std::array::from_fn(|side| centre + around(side as f32 / N as f32) * vec3(width, height, 0.0))
}

/// The outline of a wing or a fin, from its trailing edge forwards.
fn foil(tail: Vec3, chord: f32, thickness: Vec3) -> [Vec3; 4] {
    let ridge = tail + Vec3::Z * chord * 0.4;
    [tail, ridge + thickness, tail + Vec3::Z * chord, ridge - thickness]
}

/// The square from -1 to 1.
pub fn square() -> Vec<Vertex> {
    let mut mesh = Mesh::default();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    mesh.face(corners.map(|(x, y)| vec3(x, y, 0.0)), LAMP);
    mesh.0
}

pub fn ship() -> Vec<Vertex> {
    let mut side = Mesh::default();
    let wing = |share: f32, paint: Paint| {
        let tail = vec3(1.2, 0.0, -1.9).lerp(WING_TIP, share);
        (foil(tail, 3.3 - 2.5 * share, Vec3::Y * (0.26 - 0.2 * share)), paint)
    };
    let strake = (foil(vec3(0.4, 0.0, -1.9), 5.2, Vec3::Y * 0.2), STEEL);
    let tip = ([WING_TIP + vec3(0.25, 0.55, -0.5); 4], WHITE);
    let stripes = [(0.0, WHITE), (0.55, ORANGE), (0.7, WHITE), (0.76, ORANGE), (0.8, WHITE)];
    let mut outlines = vec![strake];
    outlines.extend(stripes.map(|(share, paint)| wing(share, paint)));
    outlines.extend([wing(1.0, ORANGE), tip]);
    side.loft(&outlines);
    let fin = |share: f32, paint: Paint| {
        let tail = vec3(1.1, 0.4, -2.3).lerp(vec3(1.85, 1.75, -3.1), share);
        (foil(tail, 1.9 - 1.4 * share, Vec3::X * 0.13 * (1.0 - share)), paint)
    };
    side.loft(&[fin(0.0, WHITE), fin(0.7, ORANGE), fin(1.0, ORANGE)]);
    let engine = [
        (0.7, 0.0, STEEL),
        (0.9, 0.36, ORANGE),
        (0.4, 0.5, WHITE),
        (-1.8, 0.58, STEEL),
        (-2.9, 0.48, STEEL),
        (-2.9, 0.36, LAMP),
        (-2.7, 0.0, LAMP),
    ];
    side.loft(&engine.map(|(z, size, paint)| (oval::<8>(NOZZLE.with_z(z), size, size), paint)));

    let mirrored = side.0.iter().map(|&[[x, y, z, w], paint]| [[-x, y, z, w], paint]);
    let mut ship = Mesh(mirrored.chain(side.0.iter().copied()).collect());
    let section = |(z, y, width, height, paint)| (oval::<6>(vec3(0.0, y, z), width, height), paint);
    let hull = [
        (5.2, -0.15, 0.0, 0.0, ORANGE),
        (4.0, -0.08, 0.36, 0.24, WHITE),
        (1.5, 0.05, 0.8, 0.55, WHITE),
        (-0.8, 0.12, 0.9, 0.7, ORANGE),
        (-1.2, 0.11, 0.82, 0.62, WHITE),
        (-2.3, 0.05, 0.5, 0.34, STEEL),
        (-2.6, 0.05, 0.0, 0.0, STEEL),
    ];
    let canopy = [
        (2.9, 0.3, 0.0, 0.0, GLASS),
        (1.6, 0.55, 0.46, 0.46, GLASS),
        (0.4, 0.62, 0.48, 0.52, STEEL),
        (-0.9, 0.7, 0.0, 0.0, STEEL),
    ];
    ship.loft(&hull.map(section));
    ship.loft(&canopy.map(section));
    ship.0
}

/// A ring whose opening has radius 1: a tube of light, held by eight clamps.
pub fn ring() -> Vec<Vertex> {
    let mut mesh = Mesh::default();
    let section = |turns: f32, radius: f32, wide: f32, deep: f32| {
        [(-wide, -deep), (wide, -deep), (wide, deep), (-wide, deep)]
            .map(|(out, z)| (around(turns) * (radius + out)).with_z(z))
    };
    for (radius, wide, deep, paint) in [(1.02, 0.016, 0.03, LAMP), (1.13, 0.012, 0.04, STEEL)] {
        let hoop = (0..=64).map(|at| (section(at as f32 / 64.0, radius, wide, deep), paint));
        mesh.loft(&Vec::from_iter(hoop));
    }
    for middle in (0..8).map(|clamp| clamp as f32 / 8.0) {
        let parts = [
            (-0.036, 0.0, STEEL),
            (-0.026, 0.05, STEEL),
            (-0.004, 0.06, LAMP),
            (0.004, 0.06, STEEL),
            (0.026, 0.05, STEEL),
            (0.036, 0.0, STEEL),
        ];
        let outline = |(at, size, paint)| (section(middle + at, 1.13, size, size * 1.4), paint);
        mesh.loft(&parts.map(outline));
    }
    mesh.0
}

/// The glow around a ring's tube.
pub fn halo() -> Vec<Vertex> {
    let mut mesh = Mesh::default();
    let falloff =
        [(0.55, 0.0), (0.85, 0.1), (0.97, 0.35), (1.02, 0.9), (1.07, 0.35), (1.2, 0.1), (1.5, 0.0)];
    for band in falloff.windows(2) {
        for at in 0..64 {
            let corner = |(edge, side): (usize, u8)| {
                let (radius, glow) = band[edge];
                (around(f32::from(at + side) / 64.0) * radius, [0.0, 0.0, 0.0, glow])
            };
            mesh.shaded(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
        }
    }
    mesh.0
}

/// A ball of radius 1 with chips cut off it, from an octahedron whose faces are split `depth` times.
pub fn rock(seed: u64, depth: u32) -> Vec<Vertex> {
    let mut triangles = Vec::from_iter((0..8).map(|octant: u8| {
        [0, 1, 2].map(|axis| Vec3::AXES[axis] * if octant >> axis & 1 == 0 { 1.0 } else { -1.0 })
    }));
    for _ in 0..depth {
        let split = |[a, b, c]: [Vec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        triangles = triangles.into_iter().flat_map(split).collect();
    }
    let mut random = Rng::with_seed(seed);
    let cuts: [(Vec3, f32); 18] = std::array::from_fn(|_| {
        (scatter(&mut random).as_vec3().normalize(), 0.66 + 0.28 * random.f32())
    });
    let carve = |out: Vec3| {
        let reach = cuts.iter().map(|&(normal, depth)| depth / out.dot(normal).max(0.01));
        let rough = (out * 9.0 + cuts[0].0 * 5.0).map(f32::sin).element_product();
        out * (reach.fold(1.0, f32::min) + 0.07 * rough)
    };
    let mut mesh = Mesh::default();
    for triangle in triangles {
        let shade = 0.9 + 0.2 * random.f32();
        mesh.face(triangle.map(carve), [0.2 * shade, 0.165 * shade, 0.16 * shade, 0.0]);
    }
    mesh.0
}
