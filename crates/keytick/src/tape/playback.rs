//! A place on a tape, and whether the replay up to it has matched the recording.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::Tape;
use super::decode::{Decoder, Turn};
use super::digest::Digest;
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::{Event, Sampler, Snapshot, Time};

/// The stretch of a tape in which a replay first gave other actions than the recording did. Ticks
/// are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// All ticks before this one matched.
    pub first_tick: u64,
    /// The difference came no later than this tick.
    pub last_tick: u64,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Divergence { first_tick, last_tick } = self;
        write!(f, "the replay differs from the recording in ticks {first_tick} to {last_tick}")
    }
}

/// How far a sampler has played its tape, from [`Sampler::playback`].
#[derive(Clone, Debug)]
pub struct Playback {
    tape: Tape,
    decoder: Decoder,
    digest: Digest,
    /// The turn that is read but not yet played, and its events.
    pub(crate) next: Turn,
    pub(crate) events: Vec<Event>,
    frames: u64,
    steps: u64,
    /// How many frames had been played when the hashes last agreed.
    matched: u64,
    divergence: Option<Divergence>,
    /// The sampler that takes live input meanwhile, until the tape gives way to it.
    pub(crate) live: Option<Box<Sampler>>,
    /// Whether the last thing that the game read was a fixed step.
    pub(crate) stepped: bool,
}

impl Playback {
    pub(crate) fn new(tape: Tape) -> Playback {
        let mut playback = Playback {
            tape,
            decoder: Decoder::START,
            digest: Digest::default(),
            next: Turn::End,
            events: Vec::new(),
            frames: 0,
            steps: 0,
            matched: 0,
            divergence: None,
            live: None,
            stepped: false,
        };
        playback.read_ahead();
        playback
    }

    /// The tape.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// How many of the tape's ticks have been played, fixed steps aside.
    pub fn position(&self) -> u64 {
        self.frames
    }

    /// Where the replay first differed from the recording, if it has.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// For an engine that sets its clocks by the tape: when the next frame ends, and how many fixed
    /// steps come before it. It is `None` unless a tape that has fixed steps is playing.
    pub fn next_frame(&self) -> Option<(Time, u32)> {
        self.live.as_ref().filter(|_| self.tape.summary().has_two_rates)?;
        let (mut decoder, mut events, mut steps) = (self.decoder.clone(), Vec::new(), 0u32);
        let mut later = None;
        loop {
            match *later.as_ref().unwrap_or(&self.next) {
                Turn::Tick { rate: Rate::Step, .. } => steps = steps.saturating_add(1),
                Turn::Tick { end, .. } => return Some((end, steps)),
                Turn::End => return None,
                _ => {}
            }
            events.clear();
            later = Some(decoder.turn(self.tape.records(), &mut events).ok()?);
        }
    }

    #[inline]
    pub(crate) fn has_ticks(&self) -> bool {
        let summary = self.tape.summary();
        self.frames + self.steps < summary.ticks + summary.steps
    }

    #[inline]
    pub(crate) fn count_tick(&mut self, rate: Rate, outcome: &Snapshot) {
        *if rate == Rate::Step { &mut self.steps } else { &mut self.frames } += 1;
        self.digest.add(outcome);
    }

    /// Takes note of a turn, and reads on.
    #[inline]
    pub(crate) fn played(&mut self, turn: &Turn) {
        match turn {
            Turn::State(_) => self.digest.restart(),
            Turn::Command(Command::Swap(_)) => self.digest.forget_axes(),
            _ => {}
        }
        self.read_ahead();
    }

    fn read_ahead(&mut self) {
        loop {
            self.events.clear();
            // The tape was read through when it was opened, so this does not fail.
            let turn = self.decoder.turn(self.tape.records(), &mut self.events);
            match turn.unwrap_or(Turn::End) {
                Turn::Check(hash) if hash == self.digest.value() => self.matched = self.frames,
                Turn::Check(_) => {
                    let last_tick = self.frames.saturating_sub(1).max(self.matched);
                    let found = Divergence { first_tick: self.matched, last_tick };
                    self.divergence.get_or_insert(found);
                }
                Turn::Label(_) => {}
                turn => return self.next = turn,
            }
        }
    }
}
