//! Watches a sampler, and writes what it is given and what the game reads.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::event_code::EventWriter;
use super::items::Item;
use super::notes::{self, Label, flag};
use super::privacy::Privacy;
use super::reads::{Ids, Tick, Writer};
use super::store::{Blocks, Store};
use super::wire::put_counted;
use crate::lists::{CollectVec, retain};
use crate::map::Action;
use crate::resolver::{Command, Resolver};
use crate::sampler::{Observer, Rate, Ticker, Work, is_press};
use crate::snapshot::{Actions, Raw};
use crate::vocabulary::CodeIndex;
use crate::{ActionKind, ActionMap, Change, Control, Error, Event, Snapshot, Time, Ui};

/// A block closes after this many microseconds, so that with the ticks that are under way a crash
/// loses under a second.
const BLOCK_TIME: u64 = 900_000;
/// Or at this size, for when time stands still.
const BLOCK_BYTES: usize = 1 << 16;
/// The ticks from one keyframe to the next, which is the most that a seek must play.
const KEYFRAME_TICKS: u32 = 512;
/// Mouse motion that comes closer together than this many microseconds is one event on a tape.
const MOTION_GAP: u64 = 2000;

/// One rate's stream, and what has been written since its last tick.
#[derive(Default)]
struct Stream {
    writer: Writer,
    ids: Ids,
    /// The map that `ids` are for.
    actions: Option<Arc<dyn Actions>>,
    items: u64,
    /// Where its events begin in the recorder's `written`.
    first_event: usize,
}

pub(crate) struct Recorder {
    blocks: Blocks,
    notes: Vec<u8>,
    events: EventWriter,
    streams: [Stream; 2],
    /// The tick that has run but is not yet written, and its events.
    unfinished: Option<Rate>,
    taken: Vec<Event>,
    was_listening: bool,
    /// The items that the game has given since that tick, and how many they are.
    later: (Vec<u8>, usize),
    /// The events that are written, and that a tick of either rate has yet to take.
    written: Vec<Event>,
    pub(super) privacy: Privacy,
    /// Every action so far, and the id of each button and of each axis by its tag.
    actions: Vec<(String, ActionKind)>,
    ids: [CodeIndex; 2],
    counts: [usize; 2],
    labels: Vec<Label>,
    has_events: bool,
    has_steps: bool,
    is_played: bool,
    pub(super) merges_motion: bool,
    steps_since_frame: u64,
    ticks_since_keyframe: u32,
    block_ends: Time,
    scratch: (Vec<u8>, Raw),
}

impl Recorder {
    /// A recorder that must be told of a jump first.
    pub fn new(store: Store) -> Recorder {
        Recorder {
            blocks: Blocks::new(store),
            notes: Vec::with_capacity(1024),
            events: EventWriter::new(),
            streams: Default::default(),
            unfinished: None,
            taken: Vec::with_capacity(64),
            was_listening: false,
            later: (Vec::with_capacity(256), 0),
            written: Vec::with_capacity(64),
            privacy: Privacy::default(),
            actions: Vec::new(),
            ids: Default::default(),
            counts: [0; 2],
            labels: Vec::new(),
            has_events: true,
            has_steps: false,
            is_played: false,
            merges_motion: true,
            steps_since_frame: 0,
            ticks_since_keyframe: 0,
            block_ends: Time::ZERO,
            scratch: Default::default(),
        }
    }

    /// Whether events go on the tape from the next jump on.
    pub fn set_has_events(&mut self, has_events: bool) {
        self.has_events = has_events;
    }

    pub fn label(&mut self, label: Label) -> bool {
        let has_room = notes::set_label(&mut self.labels, label);
        if let Some(label) = self.labels.last().filter(|_| has_room) {
            notes::put_label(&mut self.notes, label);
            self.flush();
        }
        has_room
    }

    /// Keeps the events of the work that is about to run, at the times at which they will apply.
    /// Returns the last of those.
    #[inline]
    fn take(
        &mut self,
        mut events: &[Event],
        mut now: Time,
        latest: Time,
        resolver: &Resolver,
    ) -> Time {
        while let [event, rest @ ..] = events {
            now = now.max(event.time.min(latest));
            let mut event = Event { time: now, ..*event };
            events = rest;
            // The resolver sums such a run too, unless it has a processor or a timer inside it.
            if event.control == Control::MOTION
                && rest.first().is_some_and(|next| next.control == Control::MOTION)
                && self.merges_motion
                && !resolver.map.tables().processes_motion
                && resolver.next_timer().is_none_or(|due| due > latest)
            {
                while let [next, rest @ ..] = events
                    && next.time <= now.after(MOTION_GAP)
                    && event.absorb(next)
                {
                    (now, events) = (now.max(next.time), rest);
                }
                now = now.min(latest).max(event.time);
                event.time = now;
            }
            self.taken.push(event);
        }
        now
    }

    #[inline]
    fn write_taken(&mut self, resolver: &Resolver) {
        let from = self.written.len();
        for &event in &self.taken {
            self.privacy.pass(event, resolver, self.was_listening, &mut self.written);
        }
        self.taken.clear();
        self.written[from..].iter().for_each(|event| self.events.put_event(event));
        self.count_items(self.written.len() - from);
    }

    #[inline]
    fn count_items(&mut self, count: usize) {
        self.streams.iter_mut().for_each(|stream| stream.items += count as u64);
    }

    fn put_item(&mut self, item: Item) {
        if self.has_events {
            item.put(&mut self.later.0);
            self.later.1 += 1;
        }
        if self.unfinished.is_none() {
            self.write_later();
        }
    }

    fn write_later(&mut self) {
        self.events.records.append(&mut self.later.0);
        let count = core::mem::take(&mut self.later.1);
        self.count_items(count);
    }

    /// Gives each action of `reads` its id, and notes the names of new ones.
    #[cold]
    fn follow_map(&mut self, rate: Rate, reads: &Snapshot) {
        let known = self.actions.len();
        for action in reads.map().actions() {
            let sort = usize::from(action.kind() != ActionKind::Button);
            if self.actions.len() < ActionMap::MAX_ACTIONS
                && self.ids[sort].insert(action.tag, self.counts[sort]).is_none()
            {
                self.counts[sort] += 1;
                self.actions.push((action.name().into(), action.kind()));
            }
        }
        if self.actions.len() > known {
            notes::put_actions(&mut self.notes, &self.actions);
        }
        self.streams.iter_mut().for_each(|stream| stream.writer.grow(self.counts));
        let id = |sort: usize, tag| self.ids[sort].get(tag).map(|id| id as u32);
        let stream = &mut self.streams[rate as usize];
        stream.ids[0] = reads.buttons.iter().map(|state| id(0, state.tag)).collect_vec();
        stream.ids[1] = reads.axes.iter().map(|state| id(1, state.tag)).collect_vec();
        (stream.actions, stream.writer.is_stale) = (Some(reads.actions.clone()), true);
    }

    #[inline]
    fn put_tick(&mut self, rate: Rate, reads: &Snapshot) {
        if !self.streams[rate as usize]
            .actions
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(it, &reads.actions))
        {
            self.follow_map(rate, reads);
        }
        let steps = match rate {
            Rate::Frame => core::mem::take(&mut self.steps_since_frame),
            Rate::Step => (0, self.steps_since_frame += 1).0,
        };
        let Stream { writer, ids, items, first_event, .. } = &mut self.streams[rate as usize];
        let events = &self.written[core::mem::replace(first_event, self.written.len())..];
        let items = core::mem::take(items);
        writer.put_tick(&Tick { reads, ids, items, events, steps, shown: &self.privacy.shown });
        if !self.has_steps || self.streams[0].first_event == self.streams[1].first_event {
            self.forget_written();
        }
        self.ticks_since_keyframe += 1;
    }

    #[inline]
    fn forget_written(&mut self) {
        self.written.clear();
        self.streams.iter_mut().for_each(|stream| stream.first_event = 0);
    }

    /// Starts a segment, whose records need none before them. With a setup, a tape may begin here.
    #[cold]
    fn put_keyframe(&mut self, jumps: bool, now: Time, setup: Option<&Ticker>) {
        self.flush();
        let flags = [
            (jumps, flag::JUMPS),
            (self.has_events, flag::HAS_EVENTS),
            (self.has_steps, flag::HAS_STEPS),
            (self.is_played, flag::IS_PLAYED),
        ];
        self.notes.push(notes::op::KEYFRAME);
        self.notes.push(flags.iter().map(|&(on, bit)| u8::from(on) * bit).sum());
        for stream in &mut self.streams[..1 + usize::from(self.has_steps)] {
            stream.writer.put_keyframe(&mut self.notes, &mut self.scratch.1);
        }
        self.streams.iter_mut().for_each(|stream| stream.items = 0);
        self.forget_written();
        self.events.forget();
        (self.steps_since_frame, self.ticks_since_keyframe) = (0, 0);
        if let Some(ticker) = setup {
            self.blocks.open(now);
            notes::put_actions(&mut self.notes, &self.actions);
            notes::put_setup(&mut self.notes, ticker);
            self.labels.iter().for_each(|label| notes::put_label(&mut self.notes, label));
            self.block_ends = now.after(BLOCK_TIME);
            self.flush();
        }
    }

    /// Starts over from `reads`.
    pub(super) fn start_from(&mut self, reads: &Snapshot, ticker: &Ticker, has_steps: bool) {
        self.flush();
        self.has_steps = has_steps;
        self.privacy.follow(ticker.resolver(), &ticker.frames.latest().raw.keys.held);
        if reads.has_had_keys_read() {
            self.privacy.show_all();
        }
        for rate in [Rate::Frame, Rate::Step] {
            self.follow_map(rate, reads);
            let stream = &mut self.streams[rate as usize];
            stream.writer.start_from(reads, &stream.ids, &self.privacy.shown);
        }
        // The keyframe lists the actions.
        self.notes.clear();
        self.put_keyframe(true, reads.end, Some(ticker));
    }

    /// The next ticks may differ from the last in ways that they do not list.
    pub(super) fn expect_anything(&mut self) {
        self.streams.iter_mut().for_each(|stream| stream.writer.is_stale = true);
    }

    fn unflushed(&self) -> usize {
        let reads = self.streams.iter().map(|stream| stream.writer.records.len());
        self.notes.len() + self.events.records.len() + reads.sum::<usize>()
    }

    /// Closes the block that is filling.
    #[cold]
    pub fn flush(&mut self) {
        if self.unflushed() > 0 {
            let ([frames, steps], block) = (&mut self.streams, &mut self.scratch.0);
            let (frames, steps) = (&mut frames.writer.records, &mut steps.writer.records);
            block.clear();
            for stream in [&mut self.notes, &mut self.events.records, frames, steps] {
                put_counted(block, stream);
                stream.clear();
            }
            self.blocks.put(block);
        }
    }

    pub fn failure(&self) -> Option<&Error> {
        self.blocks.failure()
    }

    pub(super) fn size(&self) -> usize {
        self.blocks.size()
    }

    /// A whole tape of what is in memory, unless this is a stream.
    pub fn bytes(&mut self) -> Option<Vec<u8>> {
        self.flush();
        self.blocks.bytes()
    }

    /// Ends a stream, and tells whether all of it was written.
    pub fn close(&mut self) -> Result<(), Error> {
        self.flush();
        self.blocks.close()
    }
}

impl Observer for Recorder {
    #[inline]
    fn before_work(&mut self, work: Work, events: &[Event], latest: Time, ticker: &Ticker) {
        if !self.has_events {
            return;
        }
        self.was_listening = ticker.resolver().is_listening();
        let now = self.take(events, ticker.present(), latest, ticker.resolver());
        let item = match work {
            Work::Early { until } => Item::Early(until),
            // A pause lasts to its last event, which may be left off the tape.
            Work::Resume { until } => Item::Resume(until.max(now)),
            Work::Skip { until } => Item::Skip(until),
            _ => return,
        };
        self.write_taken(ticker.resolver());
        self.put_item(item);
        // If ticks have stopped, nothing else closes the block.
        if self.unflushed() > BLOCK_BYTES {
            self.flush();
        }
    }

    fn ticked(&mut self, rate: Rate) {
        self.unfinished = Some(rate);
    }

    #[inline]
    fn finish_tick(&mut self, reads: &Snapshot, ticker: &Ticker) {
        let Some(rate) = self.unfinished.take() else { return };
        if reads.has_had_keys_read() {
            self.privacy.show_all();
        }
        if rate == Rate::Step && !self.has_steps {
            // A tape is playing, and only now shows that it has steps.
            self.has_steps = true;
            self.put_keyframe(false, reads.end, None);
        }
        self.write_taken(ticker.resolver());
        self.put_tick(rate, reads);
        // A frame has taken every event, so its keyframe is all that a rerun needs.
        if rate == Rate::Frame && self.blocks.reel_is_full(reads.end) {
            self.put_keyframe(false, reads.end, Some(ticker));
        } else if self.ticks_since_keyframe >= KEYFRAME_TICKS {
            self.put_keyframe(false, reads.end, None);
        }
        if self.later.1 > 0 {
            self.write_later();
        }
        let is_set_back = reads.end.after(2 * BLOCK_TIME) < self.block_ends;
        if reads.end >= self.block_ends || is_set_back || self.unflushed() > BLOCK_BYTES {
            self.block_ends = reads.end.after(BLOCK_TIME);
            self.flush();
        }
    }

    fn taken_back(&mut self, ui: Ui) {
        self.expect_anything();
        if self.unfinished.is_none() {
            return self.put_item(Item::TakeBack(ui));
        }
        // From its press on, nothing of such a control is the game's. A pad's events stay: they
        // spell nothing, and a trigger's later levels make sense only after them. So does a press
        // that the game listened for, which it has read.
        let mut pressed: Vec<Control> = Vec::new();
        retain(&mut self.taken, |event| {
            let is_the_uis =
                Ui::of(event.device) == Some(ui) && ui != Ui::Pads && !self.was_listening;
            if is_the_uis && is_press(event) && event.control != Control::WHEEL {
                pressed.push(event.control);
            }
            !is_the_uis || !pressed.contains(&event.control)
        });
        // The other rate may have read some of the presses, and then those are already written.
        if self.has_events {
            // What the game has said since the tick may show in it now, and is written after it.
            let is_inexact = !pressed.is_empty() || self.later.1 > 0;
            Item::TakeBackNext(ui, is_inexact).put(&mut self.events.records);
            self.count_items(1);
        }
    }

    /// A ramp is summed in two stretches then, so a rerun must cut it there too, to round alike.
    fn caught_up(&mut self, now: Time) {
        self.put_item(Item::Early(now));
    }

    fn command(&mut self, command: &Command, ticker: &Ticker) {
        let map = &ticker.resolver().map;
        match *command {
            Command::Context { context, active } => {
                self.put_item(Item::Context(&map.contexts()[context].name, active));
            }
            Command::Freeze(frozen) => self.put_item(Item::Frozen(frozen)),
            Command::Face(facing) => self.put_item(Item::Facing(facing)),
            Command::Toggle { slot, on } => {
                let is_it = |it: &&Action| it.kind() == ActionKind::Button && it.slot == slot;
                if let Some(action) = map.actions().iter().find(is_it) {
                    self.put_item(Item::Toggle(action.name(), on));
                }
            }
            Command::Drive { tag, value, .. } => {
                map.tagged(tag)
                    .into_iter()
                    .for_each(|it| self.put_item(Item::Drive(it.name(), value)));
            }
            Command::Listen(listen, _) => self.put_item(Item::Listen(listen)),
            Command::Swap(ref map) => {
                let held = &ticker.frames.latest().raw.keys.held;
                let left_off = self.privacy.left_off(held);
                self.privacy.follow(ticker.resolver(), held);
                self.put_item(Item::Map(&notes::document(map)));
                // An axis follows a key that was already held when it got a binding.
                for key in left_off.iter().filter(|_| self.has_events) {
                    self.taken.push(Event::key(ticker.present(), key, Change::Resume));
                }
            }
        }
    }

    fn speed(&mut self, speed: f64) {
        self.put_item(Item::Speed(speed));
    }

    fn step_length(&mut self, length: u64) {
        self.put_item(Item::StepLength(length));
    }

    fn jump(&mut self, reads: &Snapshot, is_stand_ins: bool, ticker: &Ticker) {
        (self.unfinished, self.is_played) = (None, is_stand_ins);
        self.start_from(reads, ticker, ticker.has_steps());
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
        f.debug_struct("Recorder").field("failure", &self.failure()).finish_non_exhaustive()
    }
}
