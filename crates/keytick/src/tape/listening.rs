//! What to listen for and what was heard, as numbers.

use crate::vocabulary::{Outcome, Pressed};
use crate::{ActionKind, DeviceKind, Listen};

impl Listen {
    /// Its settings in a byte, which is 0 for not listening, and its time-out.
    pub(super) fn pack(listen: Option<Listen>) -> (u8, u64) {
        listen.map_or(
            (0, 0),
            |Listen { kind, chords, any_held, motion, escape_cancels, device, timeout }| {
                // An axis has no chords, so there the bits for chords tell of motion.
                let (chords, wide) = motion.map_or((chords, any_held), |locked| (locked, true));
                let device = device.map_or(0, |device| device as u8 + 1);
                (
                    (kind as u8 + 1)
                        | u8::from(chords) << 2
                        | u8::from(escape_cancels) << 3
                        | device << 4
                        | u8::from(wide) << 7,
                    timeout,
                )
            },
        )
    }

    /// The reverse of [`Listen::pack`].
    pub(super) fn unpack(flags: u8, timeout: u64) -> Option<Listen> {
        let from_one = |number: u8| usize::from(number).wrapping_sub(1);
        let (kind, device) = (
            *ActionKind::ALL.get(from_one(flags & 3))?,
            DeviceKind::ALL.get(from_one(flags >> 4 & 7)).copied(),
        );
        let (chords, wide, is_axis) = (flags & 4 != 0, flags >> 7 != 0, kind != ActionKind::Button);
        Some(Listen {
            kind,
            chords,
            any_held: wide && !is_axis,
            motion: (wide && is_axis).then_some(chords),
            escape_cancels: flags & 8 != 0,
            device,
            timeout,
        })
    }
}

impl Outcome {
    /// Its kind as a number, which is 0 for nothing heard, and its controls.
    pub(super) fn pack(heard: Option<Outcome>) -> (u8, Pressed) {
        match heard {
            None => (0, Pressed::default()),
            Some(Outcome::Cancelled) => (1, Pressed::default()),
            Some(Outcome::TimedOut) => (2, Pressed::default()),
            Some(Outcome::Control(kind, pressed)) => (3 + kind as u8, pressed),
        }
    }

    /// The reverse of [`Outcome::pack`].
    pub(super) fn unpack(kind: u8, pressed: Pressed) -> Option<Outcome> {
        match kind {
            0 => None,
            1 => Some(Outcome::Cancelled),
            2 => Some(Outcome::TimedOut),
            _ => ActionKind::ALL
                .get(usize::from(kind - 3))
                .map(|&kind| Outcome::Control(kind, pressed)),
        }
    }
}
