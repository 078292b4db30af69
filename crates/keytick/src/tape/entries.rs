//! A tape's contents one by one, for tools.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::items::{Item, ItemReader};
use super::reads::Reader;
use super::track::Track;
use super::{Tape, notes};
use crate::sampler::Rate;
use crate::{ActionMap, Event, Facing, Snapshot, Time};

/// One thing on a tape, from [`Tape::entries`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// What was held: the first entry, and a later one wherever the reads jump. The game's switches
    /// at that moment follow it.
    State(Box<Snapshot>),
    /// An event, at the time at which it applied.
    Event(Event),
    /// A tick ended.
    Tick(Time),
    /// A fixed step ended.
    Step(Time),
    /// The game switched a context.
    Context {
        /// When.
        time: Time,
        /// The context's name.
        name: String,
        /// On, or off.
        active: bool,
    },
    /// The game swapped its map.
    Map(ActionMap),
    /// The game froze its timers, or let them go.
    Frozen(bool),
    /// The game said which way is forward.
    Facing(Facing),
    /// The game began to listen for a control, or stopped.
    Listening(bool),
    /// The game set the toggle of the action with this name.
    Toggled(String, bool),
    /// The game's code set the action with this name, or with `None` gave it back to the player. A
    /// button is down if its x is not 0.
    Driven(String, Option<[f32; 2]>),
    /// The game set the speed of its steps, to 0 for a pause.
    TimeScale(f64),
}

/// The entries of one segment. `now` is the latest time so far.
fn entries_of(track: &Track, at: usize, out: &mut Snapshot, now: &mut Time) -> Vec<Entry> {
    let (segment, mut entries, slots) = (&track.segments[at], Vec::new(), &track.slots_in(out));
    // Each tick of a rate: how many steps and how many items come before it, and its end.
    let (mut steps, mut frames) = (Vec::new(), Vec::new());
    for rate in [Rate::Step, Rate::Frame] {
        let mut reader = Reader::new(rate);
        _ = reader.load(track, at, slots, out);
        // A game that records and then starts its steps jumps before its first tick.
        let is_passed =
            segment.items.is_empty() && !reader.has_tick_in(segment) && segment.reads[1].is_empty();
        if rate == Rate::Frame
            && segment.jumps
            && !(is_passed && track.segments.get(at + 1).is_some_and(|it| it.jumps))
        {
            *now = out.end;
            entries.push(Entry::State(Box::new(out.clone())));
            let switches = notes::setup_items(&segment.setup);
            let switches = switches.filter(|item| !matches!(item, Item::Map(_) | Item::Speed(1.0)));
            switches.filter_map(|item| entry(item, now)).for_each(|entry| entries.push(entry));
        }
        while reader.has_tick_in(segment) && reader.read_in(segment, slots, out).is_ok() {
            match rate {
                Rate::Step => steps.push((reader.played, reader.items.count, out.end)),
                Rate::Frame => frames.push((reader.steps_before, reader.items.count, out.end)),
            }
        }
    }
    let mut items = ItemReader::START;
    let mut take_items = |count: u64, entries: &mut Vec<Entry>, now: &mut Time| {
        while items.count < count
            && let Ok(item) = items.next(&segment.items)
        {
            entry(item, now).into_iter().for_each(|entry| entries.push(entry));
        }
    };
    let (mut steps, mut frames) = (steps.as_slice(), frames.as_slice());
    loop {
        let is_step =
            steps.first().is_some_and(|step| frames.first().is_none_or(|frame| step.0 <= frame.0));
        let ticks = if is_step { &mut steps } else { &mut frames };
        let Some(&(_, count, end)) = ticks.split_off_first() else { break };
        take_items(count, &mut entries, now);
        *now = end.max(*now);
        entries.push(if is_step { Entry::Step(end) } else { Entry::Tick(end) });
    }
    take_items(u64::MAX, &mut entries, now);
    entries
}

fn entry(item: Item, now: &mut Time) -> Option<Entry> {
    Some(match item {
        Item::Event(event) => {
            *now = event.time;
            Entry::Event(event)
        }
        Item::Early(until) | Item::Resume(until) | Item::Skip(until) => {
            *now = until.max(*now);
            return None;
        }
        Item::TakeBack(_) | Item::TakeBackNext(..) | Item::StepLength(_) => return None,
        Item::Speed(speed) => Entry::TimeScale(speed),
        Item::Map(document) => Entry::Map(notes::read_map(document)?),
        Item::Context(name, active) => Entry::Context { time: *now, name: name.into(), active },
        Item::Frozen(frozen) => Entry::Frozen(frozen),
        Item::Facing(facing) => Entry::Facing(facing),
        Item::Listen(listen) => Entry::Listening(listen.is_some()),
        Item::Drive(name, value) => Entry::Driven(name.into(), value),
        Item::Toggle(name, on) => Entry::Toggled(name.into(), on),
    })
}

impl Tape {
    /// What is on the tape, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let (track, mut now) = (self.track(), Time::ZERO);
        let mut out = Snapshot::with_room(&track.summary.map, 64);
        (0..track.segments.len()).flat_map(move |at| entries_of(track, at, &mut out, &mut now))
    }
}
