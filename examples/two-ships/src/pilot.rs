//! A stand-in for a player. A real game has a `Sampler` here, fed by its window.

use keytick::rollback::{Layout, Packed, Packer};
use keytick::{ActionMap, Driver};

/// The local side of one player's input, which is never rolled back.
pub struct Pilot {
    input: Driver,
    packer: Packer,
    random: fastrand::Rng,
}

impl Pilot {
    pub fn new(map: &ActionMap, layout: &Layout, player: usize) -> Pilot {
        let mut input = Driver::new(map.clone());
        input.press("W");
        Pilot { input, packer: layout.packer(), random: fastrand::Rng::with_seed(player as u64) }
    }

    /// Plays for one tick, and packs it.
    pub fn tick(&mut self) -> Packed {
        let key = ["A", "D", "Shift"][self.random.usize(..3)];
        let stick = [(); 2].map(|()| self.random.f64() * 2.0 - 1.0);
        match self.random.u8(..12) {
            0 => _ = self.input.tap("Space"),
            1 => _ = self.input.press(key),
            2 => _ = self.input.release(key),
            3 => _ = self.input.stick("Pad.LeftStick", stick),
            _ => {}
        }
        self.packer.pack(self.input.tick())
    }
}
