//! The simulation. All of [`Game`] rolls back, the players' [`Unpacker`]s included.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::SocketAddr;

use anyhow::{Context, Result};
use ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};
use keytick::rollback::{Layout, Packed, Unpacker};
use keytick::{ActionMap, Button};
use keytick_flight::{DEFAULT_CONTROLS, FlightActions, Ship, Step};

/// Ticks a second.
pub const RATE: u32 = 60;
/// Ticks from one shot to the next.
const RELOAD: u32 = 10;

/// What GGRS needs to know of the game.
#[derive(Debug)]
pub struct Netcode;

impl Config for Netcode {
    type Input = Packed;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = SocketAddr;
}

/// The flight controls, and a gun that remembers a press made while it reloads.
pub fn controls() -> Result<ActionMap> {
    let gun = r#"fire = { bind = ["Space", "Pad.West"], buffer = 0.1 }"#;
    Ok(ActionMap::from_toml(&format!("{DEFAULT_CONTROLS}{gun}"))?)
}

#[derive(Clone)]
struct Player {
    input: Unpacker,
    ship: Ship,
    reloading: u32,
    shots: u32,
}

#[derive(Clone)]
pub struct Game {
    pub frame: Frame,
    players: [Player; 2],
    flight: FlightActions,
    fire: Button,
}

impl Game {
    pub fn new(map: &ActionMap, layout: &Layout) -> Result<Game> {
        let players = [-10.0, 10.0].map(|x| {
            let mut ship = Ship::default();
            ship.transform.position.x = x;
            Player { input: layout.unpacker(), ship, reloading: 0, shots: 0 }
        });
        Ok(Game { frame: 0, players, flight: FlightActions::new(map)?, fire: map.button("fire")? })
    }

    /// Does one thing that GGRS asks for.
    pub fn obey(&mut self, request: GgrsRequest<Netcode>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.clone()), Some(self.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                *self = cell.load().context("GGRS asked for a state that was not saved")?;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0]),
        }
        Ok(())
    }

    /// The local player's ship, too, flies by its packed input, so both peers round alike.
    fn advance(&mut self, inputs: [Packed; 2]) {
        self.frame += 1;
        for (player, packed) in self.players.iter_mut().zip(inputs) {
            player.input.tick(packed);
            player.ship.fly(&self.flight.read(&player.input), &Step::of(&player.input));
            player.reloading = player.reloading.saturating_sub(1);
            if player.reloading == 0 && player.input.consume(self.fire) {
                (player.reloading, player.shots) = (RELOAD, player.shots + 1);
            }
        }
    }

    fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for player in &self.players {
            (player.ship.transform.to_bits(), player.reloading, player.shots).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The state in one line.
    pub fn summary(&self) -> String {
        let [first, second] = self.players.each_ref().map(|player| {
            format!("{:.2} with {} shots", player.ship.transform.position, player.shots)
        });
        format!("frame {}: {first}, {second}, checksum {:016x}", self.frame, self.checksum())
    }
}
