//! Flight, from keys to pose.

mod handling;
mod intent;
mod scenes;
mod systems;

use keytick::{ActionMap, Driver};
use keytick_flight::{FlightActions, Ship, Step, default_map};

const SOLO: &str = include_str!("../../scenes/solo.json");

struct Cockpit {
    input: Driver,
    ship: Ship,
}

impl Cockpit {
    fn with_map(map: ActionMap) -> Cockpit {
        Cockpit { input: Driver::new(map), ship: Ship::default() }
    }

    fn holding(controls: &[&str]) -> Cockpit {
        let mut cockpit = Cockpit::with_map(default_map());
        controls.iter().for_each(|control| _ = cockpit.input.press(control));
        cockpit
    }

    fn fly(&mut self, ticks: usize) -> Ship {
        let actions = FlightActions::new(self.input.map()).unwrap();
        for _ in 0..ticks {
            self.input.tick();
            self.ship.fly(&actions.read(&self.input), &Step::of(&self.input));
        }
        self.ship
    }
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
