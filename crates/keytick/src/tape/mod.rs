//! Tapes: what a game read, tick by tick, and beside it the events that led there.
//!
//! ```
//! # use keytick::{ActionMap, Event, Key, Sampler, Tape, Time};
//! # let map = ActionMap::builder().action("jump", "Space").build()?;
//! let mut input = Sampler::new(map.clone());
//! input.record();
//! input.push(Event::key_down(Time::from_millis(3), Key::Space));
//! input.tick(Time::from_millis(16));
//! let bytes: Vec<u8> = input.tape().unwrap().bytes().into();
//!
//! let mut replay = Sampler::new(map);
//! replay.play(Tape::from_bytes(bytes)?);
//! replay.tick(Time::from_secs(99.0)); // the tape's own times stand in
//! assert!(replay.pressed("jump"));
//! # Ok::<(), keytick::Error>(())
//! ```
//!
//! A tape is blocks (`block`) of four streams: `notes`, `items`, and the `reads` of frames and of
//! steps. A `recorder` watches a sampler and writes them. A `playback` stands in for the sampler's
//! resolver, with the reads or with a `rerun` of the items. docs/tape-format.md gives the format.

mod block;
mod divergence;
mod entries;
mod event_code;
#[cfg(feature = "std")]
mod file;
mod items;
mod lead_in;
mod listening;
mod merge;
mod notes;
mod pace;
mod playback;
mod privacy;
mod reads;
mod recorder;
mod rerun;
mod sampler;
mod snapshots;
mod store;
mod summary;
mod track;
mod v1;
mod wire;

use alloc::{format, sync::Arc, vec::Vec};
use core::fmt;

pub use divergence::Divergence;
pub use entries::Entry;
#[cfg(feature = "std")]
pub(crate) use file::{record_tracks, record_tracks_with, write};
pub use playback::Playback;
pub use snapshots::SnapshotRecorder;
#[cfg(feature = "std")]
pub(crate) use store::limited;
pub use summary::Summary;
use track::Track;

use crate::Error;

/// A recording that has been checked from end to end. A clone shares its bytes.
#[derive(Clone)]
pub struct Tape {
    opened: Arc<Opened>,
    track: usize,
}

struct Opened {
    bytes: Vec<u8>,
    /// By seat.
    tracks: Vec<Track>,
    /// For a tape of an older version, each seat's as a tape of today's.
    migrated: Vec<Vec<u8>>,
    cut: bool,
}

impl Tape {
    /// The version of the format that this release writes, and the newest that it reads.
    pub const VERSION: u8 = 2;
    /// The largest tape that opens: days of play.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Opens a tape. One that was cut short opens up to the cut; one that is damaged or of a newer
    /// version is refused.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Tape, Error> {
        let bytes = bytes.into();
        Tape::check_length(bytes.len() as u64)?;
        let (unread, cut) = block::unwrap(&bytes)?;
        let (mut tracks, mut migrated) = (Vec::new(), Vec::new());
        let refuse = |fault| Error::new(format!("the tape has {fault}"));
        for blocks in &unread {
            if block::version(&bytes)? == Tape::VERSION {
                tracks.push(Track::open(blocks).map_err(refuse)?);
                continue;
            }
            let mut records = Vec::new();
            blocks.iter().for_each(|block| records.extend_from_slice(block));
            let (current, divergence) = v1::migrate(&records).map_err(refuse)?;
            let mut track = Track::open(block::unwrap(&current)?.0.first().map_or(&[], |it| it))
                .map_err(refuse)?;
            track.divergence = divergence;
            tracks.push(track);
            migrated.push(current);
        }
        if tracks.is_empty() {
            return Err(Error::new("the tape was cut before anything was on it"));
        }
        Ok(Tape { opened: Arc::new(Opened { bytes, tracks, migrated, cut }), track: 0 })
    }

    /// The bytes to store or send.
    pub fn bytes(&self) -> &[u8] {
        &self.opened.bytes
    }

    /// The version of the format that it was written in.
    pub fn version(&self) -> u8 {
        block::version(self.bytes()).unwrap_or(Tape::VERSION)
    }

    /// Whether it was cut short, as by a crash. Up to a second at its end is then missing.
    pub fn is_cut(&self) -> bool {
        self.opened.cut
    }

    /// How many seats it has: 1, unless [`Players`](crate::Players) recorded it.
    pub fn players(&self) -> usize {
        self.opened.tracks.len()
    }

    /// The tape as one seat saw it. A tape that is opened is as the first saw it.
    pub fn player(&self, number: usize) -> Option<Tape> {
        (number < self.players()).then(|| Tape { track: number, ..self.clone() })
    }

    /// One tape of couch play, from a tape for each of 1 to 16 seats.
    pub fn join(tapes: &[Tape]) -> Result<Tape, Error> {
        if !(1..=block::TRACKS).contains(&tapes.len()) || tapes.iter().any(|it| it.players() > 1) {
            return Err(Error::new("a join takes 1 to 16 tapes of one seat each"));
        }
        let mut bytes = Vec::from(block::HEADER);
        for (track, Tape { opened, .. }) in (0..).zip(tapes) {
            block::put_track(&mut bytes, opened.migrated.first().unwrap_or(&opened.bytes), track);
        }
        block::put_end(&mut bytes);
        Tape::from_bytes(bytes)
    }

    /// What it holds.
    #[inline]
    pub fn summary(&self) -> &Summary {
        &self.track().summary
    }

    /// What the game last noted under this name, with
    /// [`Sampler::label_recording`](crate::Sampler::label_recording).
    pub fn label(&self, name: &str) -> Option<&str> {
        let mut labels = self.summary().labels.iter();
        labels.find(|label| label.0 == name).map(|label| label.1.as_str())
    }

    /// How many ticks it has for every seat. A cut can fall between the seats' blocks.
    fn shared_ticks(&self) -> u64 {
        let ticks = self.opened.tracks.iter().map(|track| track.summary.ticks);
        ticks.min().filter(|_| self.is_cut()).unwrap_or(self.summary().ticks)
    }

    #[inline]
    fn check_length(bytes: u64) -> Result<(), Error> {
        if bytes > Tape::MAX_BYTES as u64 {
            return Err(Error::new("a tape is at most 1 GiB"));
        }
        Ok(())
    }

    #[inline]
    fn track(&self) -> &Track {
        &self.opened.tracks[self.track]
    }
}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tape")
            .field("cut", &self.is_cut())
            .field("summary", self.summary())
            .finish()
    }
}
