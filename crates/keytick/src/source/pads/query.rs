//! What a pad's source asks the game at each poll.

use alloc::string::String;

use crate::Device;

/// A question to a [`Sink`](crate::Sink): who has this pad, and how did they calibrate it? A sink
/// that wraps others passes it on to each.
#[derive(Debug)]
pub struct PadQuery<'a> {
    pub(super) device: Device,
    pub(super) guid: &'a [u8; 32],
    /// The calibration in use.
    pub(super) current: &'a str,
    pub(super) answer: Saved,
    pub(super) players: u32,
}

/// What the player's settings hold for a pad.
#[derive(Debug)]
pub(super) enum Saved {
    Nothing,
    Unknown,
    Same,
    New(String),
}

impl PadQuery<'_> {
    /// The pad that is asked about.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Offers a mapping line from a player's settings. The first that is for this pad is taken.
    #[inline]
    pub(crate) fn offer_calibration(&mut self, line: &str) {
        let guid = line.as_bytes().get(..32).unwrap_or_default();
        if matches!(self.answer, Saved::Nothing) && guid.eq_ignore_ascii_case(self.guid) {
            self.answer = if line == self.current { Saved::Same } else { Saved::New(line.into()) };
        }
    }

    /// Says that these players have the pad: bit 0 for an input on its own, and the next bits for a
    /// couch's seats. When one of them no longer does, its rumble stops.
    pub(crate) fn add_players(&mut self, players: u32) {
        self.players |= players;
    }

    /// Says that the sink cannot be read just now, so that the source changes nothing.
    #[doc(hidden)]
    pub fn ask_later(&mut self) {
        self.answer = Saved::Unknown;
    }

    /// Runs `ask`, and takes only calibrations from it: for the samplers behind a router.
    pub(crate) fn without_players(&mut self, ask: &mut dyn FnMut(&mut PadQuery)) {
        let players = self.players;
        ask(self);
        self.players = players;
    }
}
