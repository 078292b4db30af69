//! Sends a tape's events through today's map, beside the reads that they once led to.

use alloc::vec::Vec;

use super::items::{Item, ItemReader};
use super::lead_in::{self, Unsure};
use super::notes;
use super::reads::Head;
use super::track::Track;
use crate::resolver::{Command, Resolver};
use crate::sampler::{Rate, Ticker, Work};
use crate::{ActionMap, Snapshot, Time, Ui};

#[derive(Clone, Debug)]
pub(super) struct Rerun {
    pub ticker: Ticker,
    /// The game's map.
    map: ActionMap,
    /// The tape's map, if its player had rebinds. Their events mean something only under those.
    rebound: Option<ActionMap>,
    /// Whether contexts and the like are switched as on the tape, and not by the game.
    pub follows_switches: bool,
    /// The segment that the next item is in, and its place there.
    segment: usize,
    items: ItemReader,
    pub unsure: Unsure,
    /// Whether it has come to reads that no events made.
    pub is_played: bool,
    has_ticked: bool,
    /// What the game took back of the tick that is about to run.
    taken_back: Vec<Ui>,
}

impl Rerun {
    /// A rerun that is switched as `game` is, and must be sent to a segment first.
    pub fn new(game: &Resolver, follows_switches: bool) -> Rerun {
        let map = game.map.clone();
        let mut rerun = Rerun {
            ticker: Ticker::new(map.clone()),
            map,
            rebound: None,
            follows_switches,
            segment: 0,
            items: ItemReader::START,
            unsure: Unsure::default(),
            is_played: false,
            has_ticked: false,
            taken_back: Vec::new(),
        };
        let mut switches = Vec::new();
        notes::put_switches(&mut switches, game);
        notes::setup_items(&switches).for_each(|item| rerun.switch(item));
        rerun
    }

    /// Starts over at a segment at which the reads jump. `start` is its keyframe.
    pub fn start(&mut self, track: &Track, at: usize, start: &Snapshot) {
        let (segment, mut own_switches) = (&track.segments[at], Vec::new());
        notes::put_switches(&mut own_switches, self.ticker.resolver());
        (self.segment, self.items, self.has_ticked) = (at, ItemReader::START, false);
        self.ticker = Ticker::new(self.map.clone());
        self.is_played = segment.is_played;
        self.taken_back.clear();
        let setup = || notes::setup_items(&segment.setup);
        setup().filter(|item| matches!(item, Item::Map(_))).for_each(|item| self.apply(item));
        let switches = if self.follows_switches { &segment.setup } else { &own_switches };
        let is_toggle = |item: &Item| matches!(item, Item::Toggle(..));
        // These would act on the lead-in.
        let comes_after = |item: &Item| matches!(item, Item::Frozen(_) | Item::Listen(_));
        let switches = || notes::setup_items(switches).filter(|item| !is_toggle(item));
        switches().filter(|item| !comes_after(item)).for_each(|item| self.switch(item));

        let map = self.ticker.resolver().map.clone();
        lead_in::events(start, &map).iter().for_each(|&event| self.ticker.push(event));
        self.ticker.run(Work::Early { until: start.end }, self.ticker.queued(), Time::MAX);
        // A toggle is the player's choice, and so the tape's. The lead-in may have flipped it.
        for action in map.actions() {
            let is_on = |item| matches!(item, Item::Toggle(name, _) if name == action.name());
            self.switch(Item::Toggle(action.name(), setup().any(is_on)));
        }
        self.ticker.start_at(start.end);
        switches().filter(comes_after).for_each(|item| self.switch(item));
        if segment.has_steps {
            self.ticker.start_steps();
        }
        let is_of_steps = |item: &Item| matches!(item, Item::Speed(_) | Item::StepLength(_));
        setup().filter(is_of_steps).for_each(|item| self.apply(item));
        self.unsure = Unsure::at(start, self.ticker.resolver().snapshot(), segment.has_steps);
    }

    /// The segment at which the reads jump before `head`'s tick, if they do.
    pub fn jump_before(&self, track: &Track, head: &Head) -> Option<usize> {
        (self.segment + 1..=head.items.0).rfind(|&at| track.segments[at].jumps)
    }

    /// Runs the tick that the recording read as `recorded`.
    pub fn run(&mut self, track: &Track, rate: Rate, head: &Head, recorded: &Snapshot) {
        while self.next(track, head).is_some() {}
        if !core::mem::replace(&mut self.has_ticked, true) && rate == Rate::Frame {
            self.ticker.skip_frame_to(recorded.start);
        }
        let (end, mut count) = (recorded.end, self.ticker.queued());
        let work = match recorded.step {
            Some(step) if rate == Rate::Step => Work::Step { end, length: step.length },
            _ => Work::Frame { end },
        };
        if rate == Rate::Step {
            self.ticker.start_steps();
            // Events that are new on the tape were this step's. Older ones, frames had taken first.
            if count == self.ticker.taken() {
                count = self.ticker.count_before(rate, end);
            }
        }
        self.ticker.run(work, count, Time::MAX);
        self.taken_back.drain(..).for_each(|ui| self.ticker.take_back(ui));
    }

    /// Applies the events that the recording applied ahead of `head`'s tick, if it did.
    pub fn apply_queued(&mut self, track: &Track, head: &Head) {
        self.apply_through(track, head, |item| matches!(item, Item::Early(_)));
    }

    /// The game is about to give `command`. What came before its switch on the tape, such as the
    /// pause that goes with a menu, must come before it again.
    pub fn prepare_for(&mut self, command: &Command, track: &Track, head: &Head) {
        let is_switch = !matches!(command, Command::Swap(_));
        if is_switch && !self.follows_switches && self.ticker.is_changed_by(command) {
            self.apply_through(track, head, |item| item.is_switch());
        }
    }

    /// Whether the recording began to listen for a control between here and `head`'s tick.
    pub fn listened_before(&self, track: &Track, head: &Head) -> bool {
        self.comes_before(track, head, |item| matches!(item, Item::Listen(Some(_))))
    }

    fn comes_before(&self, track: &Track, head: &Head, is_it: fn(Item) -> bool) -> bool {
        let (mut segment, mut ahead) = (self.segment, self.items.clone());
        core::iter::from_fn(|| next_item(track, &mut segment, &mut ahead, head)).any(is_it)
    }

    /// Applies the items up to the first that `is_it`, if one comes before `head`'s tick.
    fn apply_through(&mut self, track: &Track, head: &Head, is_it: fn(Item) -> bool) {
        if self.comes_before(track, head, is_it) {
            while self.next(track, head).is_some_and(|item| !is_it(item)) {}
        }
    }

    /// Applies the next item, if it comes before `head`'s tick.
    fn next<'a>(&mut self, track: &'a Track, head: &Head) -> Option<Item<'a>> {
        let item = next_item(track, &mut self.segment, &mut self.items, head)?;
        self.apply(item);
        Some(item)
    }

    fn apply(&mut self, item: Item) {
        let all = self.ticker.queued();
        match item {
            Item::Event(event) => self.ticker.push(event),
            Item::Early(until) => self.ticker.run(Work::Early { until }, all, Time::MAX),
            Item::Resume(until) => self.ticker.run(Work::Resume { until }, all, Time::MAX),
            Item::Skip(until) => self.ticker.run(Work::Skip { until }, all, Time::MAX),
            Item::Speed(speed) => self.ticker.set_speed(speed),
            Item::StepLength(length) => self.ticker.set_step_length(length),
            Item::TakeBack(ui) => self.ticker.take_back(ui),
            Item::TakeBackNext(ui, is_inexact) => {
                self.taken_back.push(ui);
                if is_inexact {
                    // Presses that were left off may have moved an axis or blocked one for a moment.
                    let (map, now) = (&self.ticker.resolver().map, self.ticker.present());
                    self.unsure.excuse_next_ticks(map, now, self.ticker.has_steps());
                }
            }
            Item::Map(document) => {
                self.rebound = notes::read_map(document).filter(ActionMap::has_rebinds);
                self.swap_map();
            }
            _ if self.follows_switches => self.switch(item),
            _ => {}
        }
    }

    /// Makes a switch, unless today's map has no such name.
    fn switch(&mut self, item: Item) {
        let map = &self.ticker.resolver().map;
        let command = match item {
            Item::Context(name, active) => {
                map.context(name).ok().map(|context| Command::Context { context, active })
            }
            Item::Toggle(name, on) => {
                map.button(name).ok().map(|it| Command::Toggle { slot: it.slot, on })
            }
            Item::Drive(name, value) => {
                map.action(name).ok().map(|it| Command::drive(it.tag, value))
            }
            Item::Frozen(frozen) => Some(Command::Freeze(frozen)),
            Item::Facing(facing) => Some(Command::Face(facing)),
            Item::Listen(listen) => Some(Command::listen(listen)),
            _ => None,
        };
        command.into_iter().for_each(|command| self.obey(&command));
    }

    /// Takes a command of the game's.
    pub fn command(&mut self, command: &Command) {
        match command {
            Command::Swap(map) => {
                self.map = map.clone();
                self.swap_map();
            }
            _ if self.follows_switches => {}
            _ => self.obey(command),
        }
    }

    fn obey(&mut self, command: &Command) {
        if self.ticker.is_changed_by(command) {
            self.ticker.command(command);
        }
    }

    fn swap_map(&mut self) {
        let rebound = match &self.rebound {
            Some(taped) => self.map.keeping_rebinds(taped).ok(),
            // The tape's player had the defaults, whatever today's player has.
            None if self.map.is_players() => self.map.with_chosen(Vec::new()).ok(),
            None => None,
        };
        self.obey(&Command::Swap(rebound.unwrap_or_else(|| self.map.clone())));
    }
}

/// Reads the item at a place and moves on, if it comes before `head`'s tick.
fn next_item<'a>(
    track: &'a Track,
    segment: &mut usize,
    items: &mut ItemReader,
    head: &Head,
) -> Option<Item<'a>> {
    while *segment < head.items.0 && items.is_done(&track.segments[*segment].items) {
        (*segment, *items) = (*segment + 1, ItemReader::START);
    }
    // The tape was read through when it was opened, so this does not fail.
    ((*segment, items.count) < head.items)
        .then(|| items.next(&track.segments[*segment].items).ok())?
}
