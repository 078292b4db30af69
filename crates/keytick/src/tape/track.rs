//! One seat's part of a tape, cut into segments at its keyframes. Opening it checks every record.

use alloc::{string::String, vec::Vec};

use super::items::{Item, ItemReader};
use super::notes::{self, flag, op};
use super::reads::{Reader, Slots};
use super::wire::{Bytes, Fault};
use super::{Divergence, Summary};
use crate::lists::CollectVec;
use crate::sampler::Rate;
use crate::vocabulary::hash_name;
use crate::{ActionKind, ActionMap, Snapshot, Time};

pub(crate) struct Track {
    /// There is at least one.
    pub segments: Vec<Segment>,
    pub summary: Summary,
    pub has_steps: bool,
    /// For a tape of an older version: where it no longer gives what it once did.
    pub divergence: Option<Divergence>,
}

/// The records from one keyframe to the next. Whatever has two parts has one for each rate.
#[derive(Default)]
pub(crate) struct Segment {
    pub jumps: bool,
    pub has_steps: bool,
    /// Whether its reads came from another tape, so that a rerun can only play them.
    pub is_played: bool,
    pub keyframes: [Vec<u8>; 2],
    /// Empty unless a tape may begin here.
    pub setup: Vec<u8>,
    pub items: Vec<u8>,
    pub reads: [Vec<u8>; 2],
    pub ticks_before: [u64; 2],
}

impl Track {
    pub fn open(blocks: &[&[u8]]) -> Result<Track, Fault> {
        let mut track = Track {
            segments: Vec::new(),
            summary: Summary::empty(),
            has_steps: false,
            divergence: None,
        };
        for &block in blocks {
            let mut rest = Bytes(block);
            track.read_notes(Bytes(rest.counted()?))?;
            let segment = track.segments.last_mut().ok_or("no keyframe at its start")?;
            let [frames, steps] = &mut segment.reads;
            for stream in [&mut segment.items, frames, steps] {
                stream.extend_from_slice(rest.counted()?);
            }
        }
        let first = track.segments.first_mut().ok_or("no keyframe at its start")?;
        first.jumps = true;
        let Some(Item::Map(document)) = notes::setup_items(&first.setup).next() else {
            return Err("no map at its start");
        };
        // Playing needs only the names, so a tape outlives any change to what a map may say.
        track.summary.map =
            notes::read_map(document).unwrap_or_else(|| track.summary.every_action());
        track.read_through()?;
        Ok(track)
    }

    fn read_notes(&mut self, mut rest: Bytes) -> Result<(), Fault> {
        let mut lacks_names = false;
        while let Ok(first) = rest.byte() {
            match (first, self.segments.last_mut()) {
                (op::KEYFRAME, _) => {
                    let flags = rest.byte()?;
                    let (jumps, has_steps) =
                        (flags & flag::JUMPS != 0, flags & flag::HAS_STEPS != 0);
                    let frames = rest.counted()?;
                    let steps = if has_steps { rest.counted()? } else { frames };
                    let keyframes = [frames.into(), steps.into()];
                    self.segments.push(Segment {
                        jumps,
                        has_steps,
                        is_played: flags & flag::IS_PLAYED != 0,
                        keyframes,
                        ..Segment::default()
                    });
                    self.summary.has_events &= flags & flag::HAS_EVENTS != 0;
                    self.has_steps |= has_steps;
                    if lacks_names {
                        break;
                    }
                    lacks_names = jumps;
                }
                (op::SETUP, Some(segment)) => {
                    let mut items = Bytes(rest.counted()?);
                    segment.setup = items.0.into();
                    while !items.0.is_empty() {
                        Item::read(&mut items)?;
                    }
                }
                (op::ACTIONS, _) => {
                    let actions = notes::read_actions(&mut rest)?;
                    if !actions.starts_with(&self.summary.actions) {
                        return Err("a list of actions that drops one");
                    }
                    (self.summary.actions, lacks_names) = (actions, false);
                }
                (op::LABEL, _) => {
                    _ = notes::set_label(&mut self.summary.labels, (rest.text()?, rest.text()?))
                }
                _ => return Err("an unknown record"),
            }
        }
        // A jump costs a walk over the actions, so it must pay for that in bytes.
        if lacks_names { Err("a jump with no list of actions") } else { Ok(()) }
    }

    /// Reads every record, and counts what is there.
    fn read_through(&mut self) -> Result<(), Fault> {
        let mut out = Snapshot::with_room(&ActionMap::default(), 64);
        let slots = self.slots_in(&mut out);
        let (mut ticks, mut start, mut end) = ([0; 2], None, Time::ZERO);
        for at in 0..self.segments.len() {
            self.segments[at].ticks_before = ticks;
            self.summary.jumps += u64::from(self.segments[at].jumps && ticks != [0; 2]);
            self.summary.count_items(&self.segments[at].items)?;
            for rate in [Rate::Frame, Rate::Step] {
                let (segment, mut reader) = (&self.segments[at], Reader::new(rate));
                reader.load_devices(self, at, &slots, &mut out)?;
                start.get_or_insert(out.end);
                while reader.has_tick_in(segment) {
                    reader.read_in(segment, &slots, &mut out)?;
                    // The time before a sampler's first tick is no part of it.
                    start = start
                        .filter(|_| reader.played > 1 || rate == Rate::Step)
                        .or(Some(out.start));
                    end = end.max(out.end);
                }
                ticks[rate as usize] = reader.played;
            }
        }
        let start = start.unwrap_or_default();
        ([self.summary.ticks, self.summary.steps], self.summary.start) = (ticks, start);
        self.summary.end = end.max(start);
        Ok(())
    }

    /// Makes room in `out` for every action of the tape, and tells where each is.
    pub fn slots_in(&self, out: &mut Snapshot) -> Slots {
        let tags = |buttons: bool| {
            let is_wanted = |it: &&(String, ActionKind)| (it.1 == ActionKind::Button) == buttons;
            let actions = self.summary.actions.iter().filter(is_wanted);
            actions.map(|(name, _)| hash_name(name, false)).collect_vec()
        };
        let tags = [tags(true), tags(false)];
        out.add_retired(&tags)
    }

    /// The segment that has tick number `tick` of a rate, or else the last.
    pub fn segment_of(&self, rate: Rate, tick: u64) -> usize {
        self.segments.partition_point(|it| it.ticks_before[rate as usize] <= tick).saturating_sub(1)
    }
}

impl Summary {
    fn count_items(&mut self, stream: &[u8]) -> Result<(), Fault> {
        let mut items = ItemReader::START;
        while !items.is_done(stream) {
            match items.next(stream)? {
                Item::Event(_) => self.events += 1,
                Item::Context(..) => self.switches += 1,
                Item::Map(_) => self.swaps += 1,
                _ => {}
            }
        }
        Ok(())
    }
}
