//! Six-degree-of-freedom ship controls, with no renderer.
//!
//! ```text
//! Snapshot ──input 100──▶ FlightIntent ──law 80──▶ Velocity6DOF ──integrator 60──▶ Transform6DOF
//! ```
//!
//! Each arrow is a plain function over `Copy` values. [`Ship`] chains the three for one ship, and a
//! [`Schedule`] runs them as systems on a [`hecs`] world, which [`scene::load`] reads from JSON.
//!
//! ```
//! use keytick::Driver;
//! use keytick_flight::{FlightActions, Ship, Step, default_map};
//!
//! let mut input = Driver::new(default_map());
//! let actions = FlightActions::new(input.map())?;
//! let mut ship = Ship::default();
//!
//! input.press("W").press("Up");
//! for _ in 0..30 {
//!     input.tick();
//!     ship.fly(&actions.read(&input), &Step::of(&input));
//! }
//! assert!(ship.transform.forward().y < 0.0); // Up drops the nose
//! # Ok::<(), keytick::Error>(())
//! ```
//!
//! Space is left-handed: a ship's x is its right, y its top and z its nose.
//!
//! The same input gives the same bits on every target. That is why the sums are in `f64`, where
//! [`glam`] has no SIMD paths, and why `exp` and `tan` come from `libm` and not from the platform.
#![forbid(unsafe_code)]

mod input;
mod law;
mod motion;
pub mod scene;
mod ship;
mod step;
mod systems;

pub use input::{
    DEFAULT_CONTROLS, FlightActions, FlightIntent, PlayerFlightInput, Stick, default_map,
};
pub use law::ShipFlight;
pub use motion::{Transform6DOF, Velocity6DOF};
pub use ship::Ship;
pub use step::{Damping, Step};
pub use systems::{
    Dead, KeyboardInput, Schedule, Tick, input_system, integrator_system, law_system,
};
pub use {glam, hecs};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/flight.md")]
struct Manual;
