//! From snapshots to records. The work follows what changed.

use alloc::vec::Vec;

use super::{Memory, Rest, devices, float, op};
use crate::snapshot::{Raw, Stopwatch, Turn};
use crate::tape::wire::{put_counted, put_difference, put_number};
use crate::{Edge, Event, KeySet, Snapshot, Time};

/// For the buttons and for the axes of a snapshot: the number of each on the tape, if it has one.
pub(crate) type Ids = [Vec<Option<u32>>; 2];

/// One rate's stream, and all that a reader of it knows.
#[derive(Debug, Default)]
pub(crate) struct Writer {
    pub records: Vec<u8>,
    memory: Memory,
    known: Known,
    /// Whether the next tick may differ from the last in ways that it does not list.
    pub is_stale: bool,
}

#[derive(Debug, Default)]
struct Known {
    end: Time,
    clock: u64,
    raw: Raw,
    /// By id: whether it is down, and its times.
    buttons: Vec<(bool, Stopwatch)>,
    /// By id: what it reads in a tick that has no record for it.
    levels: Vec<[f32; 2]>,
}

impl Writer {
    /// Makes room for this many buttons and axes.
    pub fn grow(&mut self, [buttons, axes]: [usize; 2]) {
        self.known.buttons.resize(buttons, Default::default());
        self.known.levels.resize(axes, [0.0; 2]);
    }

    /// Takes what `reads` holds as known, for a keyframe at which the reads jump.
    pub fn start_from(&mut self, reads: &Snapshot, ids: &Ids, shown: &KeySet) {
        let known = &mut self.known;
        known.buttons.fill(Default::default());
        for (id, (state, watch)) in listed(&ids[0], reads.buttons.iter().zip(&reads.stopwatches)) {
            let buffered_until = watch.buffered_until.filter(|_| !watch.consumed);
            known.buttons[id] = (state.down(), Stopwatch { buffered_until, ..*watch });
        }
        known.levels.fill([0.0; 2]);
        for (id, sums) in listed(&ids[1], reads.sums.iter()) {
            known.levels[id] = [sums.latest[0], sums.latest[1]];
        }
        (known.end, known.clock, known.raw) = (reads.end, reads.clock, Raw::default());
        devices::correct(&mut Vec::new(), &mut known.raw, &reads.raw, shown);
        known.raw.clear_edges();
        self.is_stale = true;
    }

    /// Writes all that a reader knows by now to `out`, so that one can start here.
    pub fn put_keyframe(&mut self, out: &mut Vec<u8>, blank: &mut Raw) {
        let Writer { records, memory, known, .. } = self;
        debug_assert!(records.is_empty(), "a keyframe begins a block");
        *memory = Memory::default();
        put_head(records, memory, known.end, 0);
        put_clock(records, memory, known.end, known.clock);
        for (id, (down, watch)) in (0..).zip(&mut known.buttons) {
            if *down {
                put_button(records, id, true, watch, known.clock);
            }
            if watch.hold.is_some() {
                put_hold(records, id, watch, known.clock);
            }
            if watch.toggled {
                put_toggle(records, id, true);
            }
            if watch.buffered_until.is_some() {
                put_buffer(records, id, watch, known.clock);
            }
        }
        for (id, &level) in (0..).zip(&known.levels).filter(|(_, level)| **level != [0.0; 2]) {
            put_axis(records, memory, id, [level; 3], [0.0; 2]);
        }
        devices::correct(records, blank, &known.raw, &KeySet::from_words([!0; 8]));
        blank.reset();
        put_counted(out, records);
        records.clear();
        *memory = Memory::default();
    }

    /// Writes a tick that took `items` items, among them `events`, and came after `steps` steps.
    #[inline]
    pub fn put_tick(&mut self, tick: &Tick) {
        let (Writer { records, memory, known, .. }, reads) = (&mut *self, tick.reads);
        let last_end = memory.pace.end;
        put_head(records, memory, reads.end, tick.items);
        if core::mem::replace(&mut memory.steps, tick.steps) != tick.steps {
            records.push(op::STEPS + tick.steps.min(15) as u8);
            (tick.steps >= 15).then(|| put_number(records, tick.steps));
        }
        if reads.start != last_end {
            records.push(op::START);
            put_difference(records, reads.end.micros(), reads.start.micros());
        }
        put_clock(records, memory, reads.end, reads.clock);
        let length = reads.step.map(|step| step.length);
        if core::mem::replace(&mut memory.length, length) != length {
            records.push(op::LENGTH);
            put_number(records, length.map_or(0, |length| length + 1));
        }
        (known.end, known.clock) = (reads.end, reads.clock);

        self.put_edges(reads, tick.ids, tick.events);
        reads.turns.iter().for_each(|turn| put_turn(&mut self.records, turn, tick.ids, reads.end));
        for &slot in &reads.retimed {
            self.put_times(reads, tick.ids, slot as usize, false);
        }
        for &slot in &reads.moving {
            self.put_moved(reads, tick.ids, slot as usize);
        }
        if self.is_stale || reads.omitted > 0 {
            self.put_everything(reads, tick.ids);
        }
        tick.events.iter().for_each(|&event| devices::guess(&mut self.known.raw, event));
        devices::correct(&mut self.records, &mut self.known.raw, &reads.raw, tick.shown);
        self.known.raw.clear_edges();
    }

    #[inline]
    fn put_edges(&mut self, reads: &Snapshot, ids: &Ids, mut events: &[Event]) {
        let (records, lag) = (&mut self.records, self.memory.clock_lag);
        for &Edge { time, action, kind, device } in &reads.edges {
            let Some(&Some(id)) = ids[0].get(action.slot as usize) else { continue };
            let is_cause = |event: &Event| (event.time, event.device) == (time, device);
            let cause = events.iter().take(op::MANY.into()).position(is_cause);
            records.push(op::EDGE + 8 * kind.number() + cause.map_or(op::MANY, |at| at as u8));
            put_number(records, id.into());
            match cause {
                Some(at) => events = &events[at..],
                None => {
                    put_difference(records, reads.end.micros(), time.micros());
                    records.push(device.index() as u8);
                }
            }
            let (down, watch) = &mut self.known.buttons[id as usize];
            *down = !kind.is_release();
            watch.follow(kind, time.micros().wrapping_sub(lag));
        }
        reads
            .edges
            .iter()
            .for_each(|edge| self.correct_button(reads, ids, edge.action.slot as usize));
    }

    /// An edge's time on the timer clock was guessed from its real one.
    #[inline]
    fn correct_button(&mut self, reads: &Snapshot, ids: &Ids, slot: usize) {
        let Some(&Some(id)) = ids[0].get(slot) else { return };
        let (state, real) = (&reads.buttons[slot], &reads.stopwatches[slot]);
        let (down, watch) = &mut self.known.buttons[id as usize];
        let is_right = match state.down() {
            true => *down && watch.down_since == real.down_since,
            false => !*down && (!state.released() || watch.held_last == real.held_last),
        };
        if !is_right {
            (*down, watch.down_since, watch.held_last) =
                (state.down(), real.down_since, real.held_last);
            put_button(&mut self.records, id, *down, watch, reads.clock);
        }
    }

    fn put_times(&mut self, reads: &Snapshot, ids: &Ids, slot: usize, unlisted: bool) {
        let Some(&Some(id)) = ids[0].get(slot) else { return };
        let (real, watch) = (&reads.stopwatches[slot], &mut self.known.buttons[id as usize].1);
        if core::mem::replace(&mut watch.hold, real.hold) != real.hold {
            put_hold(&mut self.records, id, real, reads.clock);
        }
        if core::mem::replace(&mut watch.toggled, real.toggled) != real.toggled {
            put_toggle(&mut self.records, id, real.toggled);
        }
        let differs = watch.buffered_until != real.buffered_until && !real.consumed;
        if if unlisted { differs } else { real.buffer_set } {
            watch.buffered_until = real.buffered_until;
            put_buffer(&mut self.records, id, real, reads.clock);
        }
    }

    #[inline]
    fn put_moved(&mut self, reads: &Snapshot, ids: &Ids, slot: usize) {
        let Some(&Some(id)) = ids[1].get(slot) else { return };
        let (state, [x, y, ..]) = (&reads.axes[slot], reads.sums[slot].latest);
        let before = core::mem::replace(&mut self.known.levels[id as usize], [x, y]);
        let floats = [state.value(), state.mean(), [x, y]];
        put_axis(&mut self.records, &mut self.memory, id, floats, before);
    }

    #[cold]
    fn put_everything(&mut self, reads: &Snapshot, ids: &Ids) {
        self.is_stale = false;
        if reads.omitted > 0 {
            self.records.push(op::OMITTED);
            put_number(&mut self.records, reads.omitted);
        }
        for (slot, (state, id)) in reads.buttons.iter().zip(&ids[0]).enumerate() {
            self.correct_button(reads, ids, slot);
            self.put_times(reads, ids, slot, true);
            if let Some(id) = *id
                && reads.omitted > 0
                && (state.pressed() || state.released())
            {
                self.records.push(op::COUNTS);
                let numbers = [id, state.presses, state.releases, state.cancels];
                numbers.into_iter().for_each(|number| put_number(&mut self.records, number.into()));
            }
        }
        for (slot, (sums, id)) in reads.sums.iter().zip(&ids[1]).enumerate() {
            if id.is_some_and(|id| self.known.levels[id as usize] != sums.latest[..2]) {
                self.put_moved(reads, ids, slot);
            }
        }
    }
}

/// A tick to write.
pub(crate) struct Tick<'a> {
    pub reads: &'a Snapshot,
    pub ids: &'a Ids,
    /// How many items have been written since this rate's last tick, and the events among them.
    pub items: u64,
    pub events: &'a [Event],
    /// For a frame, how many steps there have been since the last.
    pub steps: u64,
    /// The keys that the tape may hold.
    pub shown: &'a KeySet,
}

/// The items that have an id, each with it.
fn listed<T>(
    ids: &[Option<u32>],
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = (usize, T)> {
    ids.iter().zip(items).filter_map(|(id, item)| Some(((*id)? as usize, item)))
}

#[inline]
fn put_head(out: &mut Vec<u8>, memory: &mut Memory, end: Time, items: u64) {
    let (pace, far) = memory.pace.code(end);
    out.push(op::TICK + 16 * items.min(op::MANY.into()) as u8 + pace);
    if let Some(far) = far {
        put_number(out, far);
    }
    if items >= op::MANY.into() {
        put_number(out, items);
    }
}

#[inline]
fn put_clock(out: &mut Vec<u8>, memory: &mut Memory, end: Time, clock: u64) {
    let lag = end.micros().wrapping_sub(clock);
    if lag != memory.clock_lag {
        out.push(op::CLOCK);
        put_difference(out, core::mem::replace(&mut memory.clock_lag, lag), lag);
    }
}

fn put_button(out: &mut Vec<u8>, id: u32, down: bool, watch: &Stopwatch, clock: u64) {
    out.push(op::BUTTON);
    put_number(out, u64::from(id) << 1 | u64::from(down));
    put_difference(out, clock, watch.down_since);
    put_number(out, watch.held_last);
}

fn put_turn(out: &mut Vec<u8>, turn: &Turn, ids: &Ids, end: Time) {
    let Some(&Some(id)) = ids[1].get(turn.slot as usize) else { return };
    out.push(op::TURN);
    put_number(out, u64::from(id) << 5 | u64::from(turn.direction << 1 | u8::from(turn.forced)));
    put_difference(out, end.micros(), turn.time.micros());
    put_number(out, turn.edges_before.into());
}

fn put_hold(out: &mut Vec<u8>, id: u32, watch: &Stopwatch, clock: u64) {
    out.push(op::HOLD);
    put_number(out, u64::from(id) << 1 | u64::from(watch.hold.is_some()));
    if let Some((due, length)) = watch.hold {
        put_difference(out, clock, due);
        put_number(out, length.into());
    }
}

fn put_toggle(out: &mut Vec<u8>, id: u32, is_on: bool) {
    out.push(op::TOGGLE);
    put_number(out, u64::from(id) << 1 | u64::from(is_on));
}

fn put_buffer(out: &mut Vec<u8>, id: u32, watch: &Stopwatch, clock: u64) {
    out.push(op::BUFFER);
    put_number(out, u64::from(id) << 1 | u64::from(watch.buffered_until.is_some()));
    watch.buffered_until.into_iter().for_each(|until| put_difference(out, clock, until));
}

/// `before` is the axis's level until now.
#[inline]
fn put_axis(
    out: &mut Vec<u8>,
    memory: &mut Memory,
    id: u32,
    floats: [[f32; 2]; 3],
    before: [f32; 2],
) {
    let [value, mean, level] = floats.map(|pair| pair.map(f32::to_bits));
    let rest = match level {
        _ if level == value => Rest::Value,
        [0, 0] => Rest::Zero,
        _ => Rest::Given,
    };
    out.push(op::AXIS + 5 * rest as u8 + id.min(4) as u8);
    if id >= 4 {
        put_number(out, id.into());
    }
    let (head, before, mut codes) = (out.len(), before.map(f32::to_bits), 0);
    out.push(0);
    for at in 0..4 {
        let (bits, usual, other) = match at {
            ..2 => (value[at], before[at], 0),
            _ => (mean[at - 2], value[at - 2], before[at - 2]),
        };
        let place = float::place(bits);
        let code = if bits == usual {
            float::USUAL
        } else if bits == other {
            float::OTHER
        } else if memory.recent[usize::from(place)] == bits {
            out.push(place);
            float::RECENT
        } else {
            // A mean seldom comes twice.
            if at < 2 {
                memory.recent[usize::from(place)] = bits;
            }
            out.extend_from_slice(&bits.to_le_bytes());
            float::WHOLE
        };
        codes |= code << (2 * at);
    }
    out[head] = codes;
    if let Rest::Given = rest {
        level.iter().for_each(|bits| out.extend_from_slice(&bits.to_le_bytes()));
    }
}
