//! An entity that code drives.

use std::collections::VecDeque;

use keytick::map::Action;
use keytick::{ActionMap, Bot, Button, Snapshot};

use super::{Rate, buttons};

/// One bot for steps and one for frames, which are told the same, so each rate sees each edge once.
#[derive(Clone, Debug)]
pub(super) struct Coded {
    lanes: [Lane; 2],
    shown: Rate,
    /// The rate whose bot ran last, and its buffered presses that the other has yet to come to.
    leader: Rate,
    ahead: Vec<Button>,
    /// Whether there are any of those, or any that are `consumed`.
    follows_buffers: bool,
    /// Whether the bots have run ahead since the last tick.
    has_caught_up: bool,
    is_paused: bool,
}

#[derive(Clone, Debug)]
struct Lane {
    bot: Bot,
    /// The tick that the game read last, where that is not the bot's own last one.
    read: Option<Box<Snapshot>>,
    /// Ticks that were run ahead of their time. The game reads them before the bot goes on.
    early: VecDeque<Snapshot>,
    /// Presses that the game has taken, and that this bot may not have come to.
    consumed: Vec<Button>,
}

impl Coded {
    /// It reads as `last` until it ticks, and then cancels what each rate held.
    pub fn new(map: &ActionMap, last: Option<([Snapshot; 2], Rate)>) -> Coded {
        let (lanes, shown) = match last {
            Some((last, shown)) => (last.map(|last| Lane::after(last, map)), shown),
            None => ([(); 2].map(|()| Lane::new(Bot::new(map.clone()))), Rate::Frame),
        };
        let ahead = Vec::new();
        Coded {
            lanes,
            shown,
            leader: shown,
            ahead,
            follows_buffers: false,
            has_caught_up: true,
            is_paused: false,
        }
    }

    pub fn map(&self) -> &ActionMap {
        self.lanes[0].bot.map()
    }

    #[inline]
    pub fn shown(&self) -> Rate {
        self.shown
    }

    #[inline]
    pub fn read(&self, rate: Rate) -> &Snapshot {
        let lane = &self.lanes[rate as usize];
        lane.read.as_deref().unwrap_or(&lane.bot)
    }

    #[inline]
    pub fn each(&mut self, mut command: impl FnMut(&mut Bot)) {
        self.lanes.iter_mut().for_each(|lane| command(&mut lane.bot));
    }

    /// For a command that applies ahead of a bot's queue. One rate may have seen what is still queued
    /// for the other, so both first apply what they have.
    pub fn switch(&mut self, command: impl FnMut(&mut Bot)) {
        if !self.is_paused && !std::mem::replace(&mut self.has_caught_up, true) {
            for rate in [Rate::Step, Rate::Frame] {
                self.run_unseen(rate);
                let lane = &mut self.lanes[rate as usize];
                if !lane.bot.edges().is_empty() {
                    lane.early.push_back(Snapshot::clone(&lane.bot));
                }
            }
        }
        self.each(command);
    }

    #[inline]
    pub fn tick(&mut self, rate: Rate, seconds: f32, is_paused: bool) {
        (self.shown, self.has_caught_up) = (rate, false);
        match is_paused || self.is_paused || self.lanes[rate as usize].read.is_some() {
            true => self.tick_out_of_turn(rate, seconds, is_paused),
            false => self.run(rate, seconds),
        }
    }

    #[cold]
    fn tick_out_of_turn(&mut self, rate: Rate, seconds: f32, is_paused: bool) {
        if self.is_paused && !is_paused {
            self.end_pause();
        }
        let lane = &mut self.lanes[rate as usize];
        lane.read = lane.early.pop_front().map(Box::new);
        if lane.read.is_none() {
            self.run(rate, seconds);
        }
        if is_paused {
            self.skip_step();
        }
    }

    pub fn consume(&mut self, action: Button) -> bool {
        let lane = &mut self.lanes[self.shown as usize];
        let taken = match &mut lane.read {
            Some(read) => read.consume_in_copy(action),
            None => lane.bot.consume(action),
        };
        for lane in self.lanes.iter_mut().filter(|_| taken) {
            lane.consumed.push(action);
            lane.early.iter_mut().for_each(|tick| _ = tick.consume_in_copy(action));
        }
        self.follows_buffers |= taken;
        taken
    }

    #[inline(always)]
    fn run(&mut self, rate: Rate, seconds: f32) {
        let was_behind = std::mem::replace(&mut self.leader, rate) != rate;
        let bot = &mut self.lanes[rate as usize].bot;
        bot.tick_for(seconds);
        if self.follows_buffers || bot.edges().iter().any(|edge| bot.buffered(edge.action)) {
            self.follow_buffers(rate, was_behind);
        }
    }

    /// Takes what the game has consumed at the other rate, unless there has been a newer press.
    #[inline(never)]
    fn follow_buffers(&mut self, rate: Rate, was_behind: bool) {
        let [steps, frames] = &mut self.lanes;
        let (Lane { bot, consumed, .. }, other) =
            if rate == Rate::Step { (steps, frames) } else { (frames, steps) };
        let mut known = if was_behind { self.ahead.len() } else { 0 };
        for edge in bot.edges().iter().filter(|it| it.kind.is_press() && bot.buffered(it.action)) {
            if let Some(at) = self.ahead[..known].iter().position(|&it| it == edge.action) {
                self.ahead.remove(at);
                known -= 1;
            } else {
                self.ahead.push(edge.action);
                consumed.retain(|&it| it != edge.action);
                other.consumed.retain(|&it| it != edge.action);
            }
        }
        self.ahead.drain(..known);
        consumed.drain(..).for_each(|action| _ = bot.consume(action));
        self.follows_buffers = !(self.ahead.is_empty() && other.consumed.is_empty());
    }

    fn run_unseen(&mut self, rate: Rate) {
        let Lane { bot, read, .. } = &mut self.lanes[rate as usize];
        read.get_or_insert_with(|| Box::new(Snapshot::clone(bot)));
        self.run(rate, 0.0);
    }

    /// What happens during a pause belongs to the frames, as it does for a player.
    fn skip_step(&mut self) {
        self.run_unseen(Rate::Step);
        let [steps, frames] = &mut self.lanes;
        let begins = !std::mem::replace(&mut self.is_paused, true);
        if begins && steps.bot.edges().len() > frames.bot.edges().len() {
            // Frames saw some of these before the pause.
            steps.early.push_back(Snapshot::clone(&steps.bot));
        } else {
            for at in 0..steps.bot.edges().len() {
                let edge = steps.bot.edges()[at];
                _ = edge.kind.is_press() && steps.bot.consume(edge.action);
            }
        }
        if !steps.bot.edges().is_empty() {
            steps.bot.tick_for(0.0);
        }
    }

    /// The next step sees what is held, and a cancel for what came up meanwhile.
    fn end_pause(&mut self) {
        self.is_paused = false;
        let Lane { bot, read, early, .. } = &mut self.lanes[Rate::Step as usize];
        let Some(last) = early.back().or(read.as_deref()) else { return };
        let changed = buttons(last.map()).filter(|&it| last[it].down() != bot[it].down());
        let changed: Vec<Button> = changed.collect();
        if !changed.is_empty() {
            let mut next = Snapshot::clone(bot);
            changed.iter().for_each(|&action| next.show_cancel(action));
            early.push_back(next);
        }
        // A cancel drops a buffered press.
        for action in changed {
            if !bot.down(action) && bot.consume(action) {
                early.iter_mut().for_each(|tick| _ = tick.consume_in_copy(action));
            }
        }
    }
}

impl Lane {
    fn new(bot: Bot) -> Lane {
        Lane { bot, read: None, early: VecDeque::new(), consumed: Vec::new() }
    }

    fn after(last: Snapshot, map: &ActionMap) -> Lane {
        let is_down = |it: &&Action| it.handle::<Button>().is_some_and(|it| last[it].down());
        let held = || last.map().actions().iter().filter(is_down).map(|action| action.name());
        // In a map of their own, no context hides these presses and no combo hears them.
        let plain = held().fold(ActionMap::builder(), |map, name| map.action(name, "Space"));
        let mut bot = Bot::new(plain.build().expect("the names are those of a map"));
        held().for_each(|name| _ = bot.press(name));
        // The second tick clears the presses.
        (0..2).for_each(|_| bot.tick_for(0.0));
        bot.cancel_all().set_map(map.clone());
        Lane { read: Some(Box::new(last)), ..Lane::new(bot) }
    }
}
