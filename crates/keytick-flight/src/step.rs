//! What is the same for every ship in a tick, worked out once.

use keytick::{Snapshot, Time};

/// How quickly motion dies away: each speed falls to `1/e` of itself in `1 / rate` seconds. A ship
/// settles at its acceleration divided by the rate. With zero it coasts for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damping {
    /// Of pitch, yaw and roll.
    pub turn: f64,
    /// Of speed along the nose.
    pub forward: f64,
    /// Of speed across the nose. More of it makes a ship go where it points.
    pub sideways: f64,
}

impl Default for Damping {
    fn default() -> Damping {
        Damping { turn: 4.0, forward: 0.8, sideways: 3.0 }
    }
}

/// The length of a tick, and what damping does over that time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    seconds: f64,
    pub(crate) turn: Decay,
    pub(crate) forward: Decay,
    pub(crate) sideways: Decay,
}

impl Step {
    /// A tick of `seconds`, under the default [`Damping`].
    pub fn new(seconds: f64) -> Step {
        Step::with_damping(seconds, Damping::default())
    }

    /// A tick as long as the one that `input` shows.
    pub fn of(input: &Snapshot) -> Step {
        Step::new(Time::from_micros(input.end().micros_since(input.start())).secs())
    }

    /// A tick of `seconds`, under a damping of the game's own.
    pub fn with_damping(seconds: f64, damping: Damping) -> Step {
        let [turn, forward, sideways] =
            [damping.turn, damping.forward, damping.sideways].map(|rate| Decay::new(rate, seconds));
        Step { seconds, turn, forward, sideways }
    }

    /// The tick's length.
    #[inline]
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// The exact solution of `speed' = push - rate * speed` over a tick, so that the tick rate does not
/// change how a ship handles: the new speed is `speed * kept + push * gained`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decay {
    pub kept: f64,
    pub gained: f64,
}

impl Decay {
    fn new(rate: f64, seconds: f64) -> Decay {
        let lost = -libm::expm1(-rate * seconds);
        Decay { kept: 1.0 - lost, gained: if rate == 0.0 { seconds } else { lost / rate } }
    }
}
