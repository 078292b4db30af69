//! From actions to what the pilot wants.

use glam::DVec3;
use keytick::{ActionMap, Snapshot};

use crate::Step;

/// The default bindings, as the TOML of an ordinary action map.
#[doc = concat!("```toml\n", include_str!("controls.toml"), "```")]
pub const DEFAULT_CONTROLS: &str = include_str!("controls.toml");

/// The map of [`DEFAULT_CONTROLS`].
pub fn default_map() -> ActionMap {
    ActionMap::from_toml(DEFAULT_CONTROLS).expect("the default controls are a valid map")
}

keytick::actions! {
    /// The actions that fly a ship. Any map that has them will do.
    pub struct FlightActions {
        /// Positive drops the nose.
        pitch: Axis,
        /// Positive turns right.
        yaw: Axis,
        /// Positive banks right.
        roll: Axis,
        /// Positive opens the throttle.
        throttle: Axis,
        /// Held for more thrust.
        boost: Button,
    }
}

impl FlightActions {
    /// What the pilot did in a tick.
    pub fn read(&self, input: &Snapshot) -> Stick {
        let turns = [self.pitch, self.yaw, self.roll].map(|axis| input[axis]);
        // A rebind may scale an axis, or bind it to the mouse, but no ship turns past its rate.
        let deflection = |value: f32| f64::from(value.clamp(-1.0, 1.0));
        Stick {
            turn: turns.map(|axis| deflection(axis.value())).into(),
            mean_turn: turns.map(|axis| deflection(axis.mean())).into(),
            throttle: deflection(input[self.throttle].mean()),
            boost: input[self.boost].down(),
        }
    }
}

/// The pilot's controls over one tick, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stick {
    /// Pitch, yaw and roll at the tick's end.
    pub turn: DVec3,
    /// The same, weighted by time over the tick.
    pub mean_turn: DVec3,
    /// Which way the throttle is pushed, weighted by time over the tick.
    pub throttle: f64,
    /// Whether boost is held.
    pub boost: bool,
}

/// What a ship's pilot wants, be that a player or a program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlightIntent {
    /// From -1 to 1. Positive drops the nose.
    pub pitch: f64,
    /// From -1 to 1. Positive turns right.
    pub yaw: f64,
    /// From -1 to 1. Positive banks right.
    pub roll: f64,
    /// From 0 to 1. It keeps its setting from tick to tick.
    pub throttle: f64,
    /// Whether to boost.
    pub boost: bool,
    /// What the law adds to pitch, yaw and roll for one tick, and then clears. With it a key counts
    /// for just as long as it was held, at any tick rate, even in a tap between two ticks.
    pub nudge: DVec3,
}

/// Marks a ship that the player flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerFlightInput {
    /// How far a held key moves the throttle in a second.
    pub throttle_rate: f64,
}

impl Default for PlayerFlightInput {
    fn default() -> PlayerFlightInput {
        PlayerFlightInput { throttle_rate: 1.4 }
    }
}

impl PlayerFlightInput {
    /// Writes pitch, yaw, roll and boost afresh, and ramps the throttle.
    #[inline]
    pub fn steer(&self, stick: &Stick, intent: &mut FlightIntent, step: &Step) {
        let ramp = stick.throttle * self.throttle_rate * step.seconds();
        *intent = FlightIntent {
            pitch: stick.turn.x,
            yaw: stick.turn.y,
            roll: stick.turn.z,
            throttle: (intent.throttle + ramp).clamp(0.0, 1.0),
            boost: stick.boost,
            nudge: stick.mean_turn - stick.turn,
        };
    }
}
