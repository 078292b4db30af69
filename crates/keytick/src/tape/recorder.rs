//! Cuts records into blocks, and keeps them or sends them on.

use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::fmt;

use super::Tape;
use super::block::{self, Chain};
use super::digest::Digest;
use super::encode::Encoder;
use super::record::op;
use super::summary::{Label, set_label};
use super::wire::put_number;
use crate::resolver::Command;
use crate::sampler::Rate;
use crate::{ActionMap, Error, Event, Snapshot, Time};

/// A block closes after this many microseconds, so that with the tick that is under way a crash
/// loses under a second.
const BLOCK_TIME: u64 = 900_000;
/// Or at this size, for when time stands still.
const BLOCK_BYTES: usize = 1 << 16;
/// A window is kept as this many reels and the one that is filling.
const REELS: u64 = 4;
/// A reel of a window closes at this size too. No player's input comes near it in a minute.
const REEL_BYTES: usize = 1 << 24;

/// Takes a tape's bytes as they are made.
pub(crate) type Outlet = Box<dyn FnMut(&[u8]) -> Result<(), Error> + Send + Sync>;

/// Fails the write that would take a tape past the size that opens, so that all before it does.
pub(crate) fn limited(
    mut write: impl FnMut(&[u8]) -> Result<(), Error> + Send + Sync + 'static,
) -> Outlet {
    let mut written = 0;
    Box::new(move |bytes| {
        written += bytes.len() as u64;
        Tape::check_length(written).and_then(|()| write(bytes))
    })
}

/// Where blocks go.
pub(crate) enum Store {
    /// Into memory, all of them.
    Whole,
    /// Into memory, for at least this many microseconds.
    Window(u64),
    Stream(Outlet),
}

pub(crate) struct Recorder {
    store: Store,
    encoder: Encoder,
    digest: Digest,
    chain: Chain,
    /// The blocks that are not yet sent or put on a reel.
    blocks: Vec<u8>,
    /// The earlier parts of a window, oldest first. Each opens with a state.
    reels: VecDeque<Vec<u8>>,
    block_ends: Time,
    reel_ends: Time,
    labels: Vec<Label>,
    failure: Option<Error>,
}

impl Recorder {
    /// A recorder that must be given a state first.
    pub fn new(store: Store) -> Recorder {
        let mut recorder = Recorder {
            store,
            encoder: Encoder::new(),
            digest: Digest::default(),
            chain: Chain::default(),
            blocks: Vec::with_capacity(4096),
            reels: VecDeque::new(),
            block_ends: Time::ZERO,
            reel_ends: Time::MAX,
            labels: Vec::new(),
            failure: None,
        };
        if let Store::Stream(_) = recorder.store {
            recorder.blocks.extend_from_slice(&block::HEADER);
        }
        recorder
    }

    /// Notes the whole state at `now`, so that what follows needs nothing before it.
    pub fn state(&mut self, now: Time, map: &ActionMap, facts: &[u8]) {
        self.flush();
        if let Store::Window(micros) = self.store {
            if self.reel_is_full(now) {
                self.turn_reel();
            }
            // Time may have gone back, if a tape is playing or a state was restored.
            self.reel_ends = self.reel_ends.min(now.after(micros.div_ceil(REELS)));
        }
        self.chain.checksum = None;
        self.digest.restart();
        self.encoder.state(map, facts);
        self.labels.iter().for_each(|label| self.encoder.label(label));
        self.block_ends = now.after(BLOCK_TIME);
        self.flush();
    }

    fn turn_reel(&mut self) {
        let oldest = if self.reels.len() as u64 == REELS { self.reels.pop_front() } else { None };
        self.reels.push_back(core::mem::replace(&mut self.blocks, oldest.unwrap_or_default()));
        self.blocks.clear();
        self.reel_ends = Time::MAX;
    }

    /// Whether a window needs a state, from which it can later begin.
    #[inline]
    pub fn reel_is_full(&self, now: Time) -> bool {
        self.reel_ends != Time::MAX && (now >= self.reel_ends || self.blocks.len() > REEL_BYTES)
    }

    /// Notes a tick, with its events and what came of them.
    pub fn tick(&mut self, events: &[Event], end: Time, rate: Rate, outcome: &Snapshot) {
        self.events(events);
        self.encoder.tick(end, rate);
        self.digest.add(outcome);
        if end >= self.block_ends || self.encoder.records.len() > BLOCK_BYTES {
            self.block_ends = end.after(BLOCK_TIME);
            self.flush();
        }
    }

    #[inline]
    fn events(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.encoder.event(event));
    }

    pub fn early(&mut self, events: &[Event], until: Option<Time>) {
        self.events(events);
        self.encoder.records.push(op::EARLY);
        put_number(&mut self.encoder.records, until.map_or(0, |time| time.micros() + 1));
        // If ticks have stopped, nothing else closes the block.
        if until.is_none() || self.encoder.records.len() > BLOCK_BYTES {
            self.flush();
        }
    }

    pub fn command(&mut self, command: &Command) {
        self.encoder.command(command);
        if let Command::Swap(_) = command {
            self.digest.forget_axes();
        }
    }

    pub fn consume(&mut self, tag: u32) {
        self.encoder.word(op::CONSUME, tag);
    }

    pub fn label(&mut self, label: Label) -> bool {
        let has_room = set_label(&mut self.labels, label);
        if let Some(label) = self.labels.last().filter(|_| has_room) {
            self.encoder.label(label);
            self.flush();
        }
        has_room
    }

    pub fn steps(&mut self) {
        self.encoder.records.push(op::STEPS);
    }

    /// Closes the block that is filling, with the running hash at its end.
    #[cold]
    pub fn flush(&mut self) {
        if !self.encoder.records.is_empty() {
            self.encoder.word(op::CHECK, self.digest.value());
            self.chain.put_block(&mut self.blocks, &self.encoder.records);
            self.encoder.records.clear();
            self.send();
        }
    }

    fn send(&mut self) {
        if let Store::Stream(outlet) = &mut self.store {
            // Blocks after a gap could not be read, so the first failure is the end.
            self.failure = self.failure.take().or_else(|| outlet(&self.blocks).err());
            self.blocks.clear();
        }
    }

    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// A whole tape of what is in memory, unless this is a stream.
    pub fn bytes(&mut self) -> Option<Vec<u8>> {
        self.flush();
        if let Store::Stream(_) = self.store {
            return None;
        }
        let mut bytes = Vec::from(block::HEADER);
        self.reels.iter().chain([&self.blocks]).for_each(|reel| bytes.extend_from_slice(reel));
        block::put_end(&mut bytes);
        Some(bytes)
    }

    /// Ends a stream, and tells whether all of it was written.
    pub fn close(&mut self) -> Result<(), Error> {
        self.flush();
        if let Store::Stream(_) = self.store {
            block::put_end(&mut self.blocks);
            self.send();
            self.store = Store::Whole;
        }
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// A game that exits or panics leaves a whole tape.
impl Drop for Recorder {
    fn drop(&mut self) {
        _ = self.close();
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("failure", &self.failure).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_stops_at_the_largest_tape_that_opens() {
        let (mut outlet, mebibyte) = (limited(|_| Ok(())), alloc::vec![0; 1 << 20]);
        assert!((0..1024).all(|_| outlet(&mebibyte).is_ok()));
        assert_eq!(outlet(&[0]).unwrap_err().message(), "a tape is at most 1 GiB");
    }
}
