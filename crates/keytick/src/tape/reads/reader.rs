//! From records back to a snapshot. No resolver runs, so no later fix can change what a tape shows.

use alloc::vec::Vec;

use super::{Memory, devices, float, op};
use crate::sampler::Rate;
use crate::snapshot::{Step, Turn};
use crate::tape::items::ItemReader;
use crate::tape::track::{Segment, Track};
use crate::tape::wire::{Bytes, Fault};
use crate::{AxisState, Device, EdgeKind, Snapshot, Time};

/// For the buttons and for the axes of a tape: the slot of each in the snapshot that is filled.
pub(crate) type Slots = [Vec<u32>; 2];

/// A place in one rate's stream.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    rate: Rate,
    pub segment: usize,
    at: usize,
    pub items: ItemReader,
    memory: Memory,
    /// The time and the device of each of the last tick's events, which its edges refer to.
    events: Vec<(Time, Device)>,
    /// How many ticks it has read.
    pub played: u64,
    /// How many steps came before the last frame that it read.
    pub steps_before: u64,
}

/// What the first bytes of a tick tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub end: Time,
    /// For a frame, how many steps come before it on the whole tape.
    pub steps_before: u64,
    /// The segment, and how many of its items have come by this tick.
    pub items: (usize, u64),
}

impl Reader {
    /// A reader that must be sent to a keyframe first.
    pub fn new(rate: Rate) -> Reader {
        let (items, memory, events) =
            (ItemReader::START, Memory::default(), Vec::with_capacity(64));
        Reader { rate, segment: 0, at: 0, items, memory, events, played: 0, steps_before: 0 }
    }

    /// Goes to the start of a segment, and has `out` hold what was held there.
    pub fn load(
        &mut self,
        track: &Track,
        segment: usize,
        slots: &Slots,
        out: &mut Snapshot,
    ) -> Result<(), Fault> {
        out.reset();
        self.load_devices(track, segment, slots, out)
    }

    /// The same for checking a tape, where it does not matter what other actions hold.
    pub fn load_devices(
        &mut self,
        track: &Track,
        segment: usize,
        slots: &Slots,
        out: &mut Snapshot,
    ) -> Result<(), Fault> {
        self.enter(track, segment);
        out.begin();
        out.raw.reset();
        let segment = &track.segments[segment];
        let mut rest = Bytes(&segment.keyframes[self.rate as usize]);
        self.read_tick(&mut rest, &[], slots, out)?;
        if !rest.0.is_empty() {
            return Err("a keyframe of several ticks");
        }
        out.begin();
        self.memory = Memory::default();
        Ok(())
    }

    fn enter(&mut self, track: &Track, segment: usize) {
        let before = track.segments[segment].ticks_before;
        (self.segment, self.at, self.items, self.memory) =
            (segment, 0, ItemReader::START, Memory::default());
        (self.played, self.steps_before) =
            (before[self.rate as usize], before[Rate::Step as usize]);
    }

    fn rest<'a>(&self, segment: &'a Segment) -> Bytes<'a> {
        Bytes(segment.reads[self.rate as usize].get(self.at..).unwrap_or_default())
    }

    /// The next tick's head, if there is a next tick.
    pub fn peek(&self, track: &Track) -> Option<Head> {
        let (mut rest, mut segment) = (self.rest(&track.segments[self.segment]), self.segment);
        let (mut pace, mut steps) = (self.memory.pace, self.memory.steps);
        let (mut items, mut steps_before) = (self.items.count, self.steps_before);
        if rest.0.is_empty() {
            segment = Some(track.segment_of(self.rate, self.played)).filter(|&it| it > segment)?;
            let next = &track.segments[segment];
            rest = Bytes(&next.reads[self.rate as usize]);
            (pace, steps, items) = (Default::default(), 0, 0);
            steps_before = next.ticks_before[Rate::Step as usize];
        }
        let (end, more) = read_head(&mut rest, &mut pace, &mut steps).ok()?;
        let items = (segment, items.saturating_add(more));
        Some(Head { end, steps_before: steps_before.saturating_add(steps), items })
    }

    /// Reads the next tick into `out`, which has the last. Returns false if there is none.
    #[inline]
    pub fn read(
        &mut self,
        track: &Track,
        slots: &Slots,
        out: &mut Snapshot,
    ) -> Result<bool, Fault> {
        let mut segment = &track.segments[self.segment];
        while self.rest(segment).0.is_empty() {
            let Some(next) = track.segments.get(self.segment + 1) else { return Ok(false) };
            match next.jumps {
                true => self.load(track, self.segment + 1, slots, out)?,
                false => self.enter(track, self.segment + 1),
            }
            segment = next;
        }
        self.read_in(segment, slots, out).map(|()| true)
    }

    /// Whether the segment has another tick.
    pub fn has_tick_in(&self, segment: &Segment) -> bool {
        !self.rest(segment).0.is_empty()
    }

    #[inline]
    pub fn read_in(
        &mut self,
        segment: &Segment,
        slots: &Slots,
        out: &mut Snapshot,
    ) -> Result<(), Fault> {
        let mut rest = self.rest(segment);
        out.begin();
        self.read_tick(&mut rest, &segment.items, slots, out)?;
        self.at = segment.reads[self.rate as usize].len() - rest.0.len();
        self.played += 1;
        self.steps_before = self.steps_before.saturating_add(self.memory.steps);
        Ok(())
    }

    #[inline]
    fn read_tick(
        &mut self,
        rest: &mut Bytes,
        items: &[u8],
        slots: &Slots,
        out: &mut Snapshot,
    ) -> Result<(), Fault> {
        let memory = &mut self.memory;
        out.start = memory.pace.end;
        let (end, count) = read_head(rest, &mut memory.pace, &mut memory.steps)?;
        (out.end, out.clock) = (end, end.micros().wrapping_sub(memory.clock_lag));
        self.events.clear();
        if count > 0 {
            self.items.events(items, count, |event| {
                devices::guess(&mut out.raw, event);
                self.events.push((event.time, event.device));
            })?;
        }
        let mut events = &self.events[..];
        while let Some(&first @ op::EDGE..) = rest.0.first() {
            rest.byte()?;
            match first {
                op::EDGE..op::START => {
                    let (code, slot) = (first - op::EDGE, slot_of(&slots[0], rest.number()?)?);
                    let (time, device) = match code % 8 {
                        op::MANY => {
                            (Time::from_micros(rest.difference(end.micros())?), rest.device()?)
                        }
                        later => {
                            events = events.get(later.into()..).unwrap_or_default();
                            *events.first().ok_or("an edge with no event")?
                        }
                    };
                    let clock = time.micros().wrapping_sub(memory.clock_lag);
                    out.add_timed_edge(
                        slot,
                        EdgeKind::STORED[usize::from(code / 8)],
                        time,
                        clock,
                        device,
                    );
                }
                op::AXIS..=op::LAST_AXIS => read_axis(first - op::AXIS, rest, memory, slots, out)?,
                op::START..=op::OMITTED | op::TOGGLE => {
                    read_times(first, rest, memory, slots, out)?
                }
                op::TURN => read_turn(rest, slots, out)?,
                _ => devices::read(first, rest, &mut out.raw)?,
            }
        }
        out.step = memory.length.map(|length| Step { end, length });
        Ok(())
    }
}

/// A tick's end, and how many items it takes.
#[inline]
fn read_head(
    rest: &mut Bytes,
    pace: &mut super::Pace,
    steps: &mut u64,
) -> Result<(Time, u64), Fault> {
    let first @ ..=op::LAST_TICK = rest.byte()? else { return Err("a record outside a tick") };
    let end = pace.read(first % 16, rest)?;
    let items = if first / 16 == op::MANY { rest.number()? } else { (first / 16).into() };
    if let Some(&first @ op::STEPS..) = rest.0.first() {
        rest.byte()?;
        *steps = if first == u8::MAX { rest.number()? } else { (first - op::STEPS).into() };
    }
    Ok((end, items))
}

#[inline]
fn slot_of(slots: &[u32], id: u64) -> Result<u32, Fault> {
    usize::try_from(id).ok().and_then(|id| slots.get(id)).copied().ok_or("an unknown action")
}

#[inline]
fn read_axis(
    code: u8,
    rest: &mut Bytes,
    memory: &mut Memory,
    slots: &Slots,
    out: &mut Snapshot,
) -> Result<(), Fault> {
    let slot = slot_of(&slots[1], if code % 5 == 4 { rest.number()? } else { (code % 5).into() })?;
    let (codes, [x, y, ..]) = (rest.byte()?, out.sums[slot as usize].latest);
    let (before, mut floats) = ([x, y], [0.0; 4]);
    for at in 0..4 {
        floats[at] = match (codes >> (2 * at) & 3, at < 2) {
            (float::USUAL, true) | (float::OTHER, false) => before[at % 2],
            (float::USUAL, false) => floats[at - 2],
            (float::OTHER, true) => 0.0,
            (float::RECENT, _) => f32::from_bits(memory.recent[usize::from(rest.byte()?)]),
            (_, is_value) => {
                let bits = rest.word()?;
                if is_value {
                    memory.recent[usize::from(float::place(bits))] = bits;
                }
                f32::from_bits(bits)
            }
        };
    }
    let [x, y, mean_x, mean_y] = floats;
    out.sums_mut(slot).latest = match code / 5 {
        0 => [x, y, 0.0, 0.0],
        1 => [0.0; 4],
        _ => [f32::from_bits(rest.word()?), f32::from_bits(rest.word()?), 0.0, 0.0],
    };
    let state = &mut out.axes[slot as usize];
    [state.x, state.y] =
        [AxisState { value: x, mean: mean_x }, AxisState { value: y, mean: mean_y }];
    Ok(())
}

fn read_turn(rest: &mut Bytes, slots: &Slots, out: &mut Snapshot) -> Result<(), Fault> {
    let number = rest.number()?;
    let (slot, forced) = (slot_of(&slots[1], number >> 5)?, number & 1 == 1);
    let direction @ 1..=9 = (number >> 1 & 15) as u8 else { return Err("an unknown direction") };
    let time = Time::from_micros(rest.difference(out.end.micros())?);
    out.add_turn(Turn { time, slot, direction, forced, edges_before: rest.number()? as u16 });
    Ok(())
}

fn read_times(
    first: u8,
    rest: &mut Bytes,
    memory: &mut Memory,
    slots: &Slots,
    out: &mut Snapshot,
) -> Result<(), Fault> {
    let flagged = |rest: &mut Bytes| {
        let number = rest.number()?;
        slot_of(&slots[0], number >> 1).map(|slot| (slot, number & 1 == 1))
    };
    match first {
        op::START => out.start = Time::from_micros(rest.difference(out.end.micros())?),
        op::CLOCK => {
            memory.clock_lag = rest.difference(memory.clock_lag)?;
            out.clock = out.end.micros().wrapping_sub(memory.clock_lag);
        }
        op::LENGTH => memory.length = rest.number()?.checked_sub(1),
        op::HOLD => match flagged(rest)? {
            (slot, true) => {
                out.set_hold(slot, Some((rest.difference(out.clock)?, rest.number()? as u32)))
            }
            (slot, false) => out.set_hold(slot, None),
        },
        op::BUFFER => {
            let (slot, is_buffered) = flagged(rest)?;
            out.set_buffer(slot, is_buffered.then(|| rest.difference(out.clock)).transpose()?);
        }
        op::TOGGLE => flagged(rest).map(|(slot, is_on)| out.set_toggled(slot, is_on))?,
        op::BUTTON => {
            let (slot, down) = flagged(rest)?;
            out.buttons[slot as usize].down = down.into();
            let watch = &mut out.stopwatches[slot as usize];
            (watch.down_since, watch.held_last) = (rest.difference(out.clock)?, rest.number()?);
        }
        op::COUNTS if out.omitted > 0 => {
            let state = &mut out.buttons[slot_of(&slots[0], rest.number()?)? as usize];
            for count in [&mut state.presses, &mut state.releases, &mut state.cancels] {
                *count = rest.number()? as u32;
            }
        }
        op::OMITTED if !out.edges.is_empty() => out.omitted = rest.number()?.min(1 << 53),
        _ => return Err("counts of edges that are listed"),
    }
    Ok(())
}
