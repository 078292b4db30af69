//! A tape that stands in for a sampler's resolver.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::divergence::{Divergence, differing};
use super::reads::{Head, Reader, Slots};
use super::rerun::Rerun;
use super::{Tape, merge};
use crate::lists::retain;
use crate::resolver::{Command, Resolver};
use crate::sampler::{Rate, StandIn};
use crate::vocabulary::hash_name;
use crate::{ActionMap, Button, Edge, Snapshot, Time};

/// How far a sampler has played its tape, from [`Sampler::playback`](crate::Sampler::playback).
#[derive(Clone, Debug)]
pub struct Playback {
    tape: Tape,
    /// Where frames and steps have come to. On a tape with no steps, each frame is a step too.
    readers: [Reader; 2],
    /// What each of them read last. The one that is lent to the sampler has a spare in its place.
    recorded: [Box<Snapshot>; 2],
    lent: Option<Rate>,
    slots: Slots,
    pub(super) rerun: Option<Box<Rerun>>,
    /// How many frames there are to play.
    frames: u64,
    /// Whether the game takes fixed steps.
    pub(super) game_steps: bool,
    /// In a rerun of a tape with no steps: whether the last tick was a step that no frame has shown.
    owes_frame: bool,
    /// The presses that the game took at one rate, which the other may not have come to yet: that
    /// other rate, the action, and the latest time that the press can have had.
    consumed: Vec<(Rate, Button, Time)>,
    divergence: Option<Divergence>,
    is_stopped: bool,
}

impl Playback {
    /// A playback at the start of its tape, and what the game reads until its first tick.
    pub(super) fn new(
        tape: Tape,
        map: &ActionMap,
        rerun: Option<Rerun>,
    ) -> (Playback, Box<Snapshot>) {
        let track = tape.track();
        let mut reads = Box::new(Snapshot::new(if map.actions().is_empty() {
            &track.summary.map
        } else {
            map
        }));
        let slots = track.slots_in(&mut reads);
        let step_stream = if track.has_steps { Rate::Step } else { Rate::Frame };
        let mut playback = Playback {
            readers: [Reader::new(Rate::Frame), Reader::new(step_stream)],
            recorded: [reads.clone(), reads.clone()],
            lent: None,
            slots,
            rerun: rerun.map(Box::new),
            frames: tape.shared_ticks(),
            game_steps: false,
            owes_frame: false,
            consumed: Vec::new(),
            divergence: None,
            is_stopped: false,
            tape,
        };
        playback.rewind();
        playback.show(Rate::Frame, &mut reads);
        (playback, reads)
    }

    /// The tape.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// How many of the tape's ticks have been played, fixed steps aside.
    pub fn position(&self) -> u64 {
        self.readers[0].played
    }

    /// Where a rerun first differed from the recording, if it has. Playing never differs, unless
    /// the tape is of version 1 and a fix since then has changed what it gives.
    pub fn divergence(&self) -> Option<Divergence> {
        let of_old_tape = self.tape.track().divergence.as_ref();
        let of_old_tape = of_old_tape.filter(|it| it.first_tick < self.position());
        self.divergence.as_ref().or(of_old_tape).cloned()
    }

    /// For an engine that sets its clocks by the tape: when the next frame ends, and how many fixed
    /// steps come before it. It is `None` unless a tape that has fixed steps is playing.
    pub fn next_frame(&self) -> Option<(Time, u32)> {
        let head = self.next_head().filter(|_| self.tape.track().has_steps && !self.is_stopped)?;
        let steps = head.steps_before.saturating_sub(self.steps_played());
        Some((head.end, steps.try_into().unwrap_or(u32::MAX)))
    }

    #[inline]
    pub(super) fn has_ticks(&self) -> bool {
        let is_whole = !self.tape.is_cut() || self.tape.players() == 1;
        self.position() < self.frames
            || self.owes_frame
            || (is_whole && (self.game_steps || self.frames == 0) && self.has_steps_left())
    }

    fn has_steps_left(&self) -> bool {
        self.steps_played() < self.tape.summary().steps
    }

    /// How many steps came before the last frame.
    fn steps_before(&self) -> u64 {
        if self.tape.track().has_steps { self.readers[0].steps_before } else { self.position() }
    }

    /// A game that takes no steps passes them over.
    fn steps_played(&self) -> u64 {
        self.readers[1].played.max(self.steps_before())
    }

    /// The head of the next frame.
    fn next_head(&self) -> Option<Head> {
        let head =
            self.readers[0].peek(self.tape.track()).filter(|_| self.position() < self.frames)?;
        let steps = self.tape.summary().steps;
        let has_steps = self.tape.track().has_steps;
        let steps_before =
            if has_steps { head.steps_before.min(steps) } else { self.position() + 1 };
        Some(Head { steps_before, ..head })
    }

    /// The rate of what comes next on the tape.
    fn next(&self) -> Option<Rate> {
        match self.next_head() {
            Some(head) if head.steps_before <= self.steps_played() => Some(Rate::Frame),
            Some(_) => Some(Rate::Step),
            None => (self.has_ticks() && self.has_steps_left()).then_some(Rate::Step),
        }
    }

    /// Reads a rate's next tick. The tape was read through when it was opened, so this does not fail.
    #[inline]
    fn read(&mut self, rate: Rate) -> bool {
        let at = rate as usize;
        self.readers[at].read(self.tape.track(), &self.slots, &mut self.recorded[at]) == Ok(true)
    }

    fn load(&mut self, rate: Rate, segment: usize) {
        let at = rate as usize;
        _ = self.readers[at].load(self.tape.track(), segment, &self.slots, &mut self.recorded[at]);
    }

    fn rewind(&mut self) {
        [Rate::Frame, Rate::Step].into_iter().for_each(|rate| self.load(rate, 0));
        if let Some(rerun) = &mut self.rerun {
            rerun.start(self.tape.track(), 0, &self.recorded[0]);
            self.divergence = None;
        }
    }

    /// Takes one reader to where it has read `count` ticks, from the nearest keyframe.
    fn seek_reader(&mut self, rate: Rate, count: u64) {
        let (track, reader) = (self.tape.track(), &self.readers[rate as usize]);
        let stream = if track.has_steps { rate } else { Rate::Frame };
        let segment = count.checked_sub(1).map_or(0, |last| track.segment_of(stream, last));
        if count < reader.played || segment > reader.segment {
            self.load(rate, segment);
        }
        while self.readers[rate as usize].played < count && self.read(rate) {}
    }

    /// Goes to where `position` frames have been played.
    pub(super) fn seek(&mut self, position: u64, reads: &mut Box<Snapshot>) {
        let position = position.min(self.frames);
        self.take_back(reads);
        (self.is_stopped, self.owes_frame) = (false, false);
        self.consumed.clear();
        if self.rerun.is_none() {
            self.seek_reader(Rate::Frame, position);
            // The steps follow when the game asks for one.
            if self.readers[1].played > self.steps_before() {
                self.load(Rate::Step, 0);
            }
            return self.show(Rate::Frame, reads);
        }
        if position < self.position() {
            self.rewind();
        }
        // The game does not run meanwhile, so the tape's switches stand in for its own.
        let follow = |playback: &mut Playback, follows: bool| {
            playback
                .rerun
                .as_mut()
                .is_some_and(|it| core::mem::replace(&mut it.follows_switches, follows))
        };
        let followed = follow(self, true);
        while self.position() < position && self.rerun_next().is_some() {}
        follow(self, followed);
        self.show(Rate::Frame, reads);
    }

    /// Plays the tick that the game asks for.
    ///
    /// A game whose own clock runs its steps gets every step exactly as it was. Its frames then
    /// cannot line up with the tape's, so each shows what has been played since the last.
    #[inline]
    fn play(&mut self, rate: Rate) {
        if rate == Rate::Frame && !self.game_steps {
            self.read(Rate::Frame);
        } else if rate == Rate::Step {
            if self.readers[1].played < self.steps_before() {
                self.seek_reader(Rate::Step, self.steps_before());
            }
            if !self.read(Rate::Step) {
                self.recorded[1].begin();
            }
        } else {
            self.play_due_frames();
        }
    }

    fn play_due_frames(&mut self) {
        let (played, mut passed) = (self.steps_played(), None::<Box<Snapshot>>);
        let due = |playback: &Playback| playback.next_head().filter(|it| it.steps_before <= played);
        let Some(mut head) = due(self) else { return self.recorded[0].begin() };
        while self.read(Rate::Frame) {
            passed.iter().for_each(|earlier| merge::add_earlier(&mut self.recorded[0], earlier));
            let Some(next) = due(self).filter(|_| head.steps_before < played) else { break };
            (head, passed) = (next, Some(self.recorded[0].clone()));
        }
    }

    fn tick_rerun(&mut self, rate: Rate, reads: &mut Box<Snapshot>) -> bool {
        if !self.has_ticks() {
            return false;
        }
        let has_run = self.rerun(rate);
        self.show(rate, reads);
        if !has_run {
            reads.begin();
        }
        true
    }

    /// Reruns the tick that the game asks for. Returns false if there was none to run.
    fn rerun(&mut self, rate: Rate) -> bool {
        if !self.tape.track().has_steps {
            // Each frame is a step, which the game's frame then shows again.
            let is_owed = core::mem::replace(&mut self.owes_frame, rate == Rate::Step);
            let shows_again = rate == Rate::Frame && self.game_steps;
            return if shows_again { is_owed } else { self.rerun_next().is_some() };
        }
        loop {
            if self.game_steps && (rate, self.next()) == (Rate::Frame, Some(Rate::Step)) {
                return false;
            }
            match self.rerun_next() {
                Some(ran) if ran != rate => {}
                ran => return ran.is_some(),
            }
        }
    }

    fn next_to_rerun(&self) -> Option<(Rate, Head)> {
        let rate = if self.tape.track().has_steps { self.next()? } else { Rate::Frame };
        let head = self.readers[rate as usize].peek(self.tape.track())?;
        (rate == Rate::Step || self.position() < self.frames).then_some((rate, head))
    }

    /// Reruns what comes next on the tape, and compares it with the recording.
    fn rerun_next(&mut self) -> Option<Rate> {
        let ((rate, head), tape, tick) =
            (self.next_to_rerun()?, self.tape.clone(), self.position());
        if let Some(segment) = self.rerun.as_ref()?.jump_before(tape.track(), &head) {
            [Rate::Frame, Rate::Step].into_iter().for_each(|rate| self.load(rate, segment));
            self.rerun.as_mut()?.start(tape.track(), segment, &self.recorded[0]);
        }
        self.read(rate).then_some(())?;
        let (rerun, recorded) = (self.rerun.as_mut()?, &self.recorded[rate as usize]);
        rerun.run(tape.track(), rate, &head, recorded);
        if self.divergence.is_none() && !rerun.is_played {
            let differing = differing(recorded, rerun.ticker.resolver().snapshot());
            let tag = rerun.unsure.judge(rate as usize, &differing, recorded);
            let action = tag.map(|tag| self.name_of(tag));
            self.divergence =
                action.map(|action| Divergence { first_tick: tick, last_tick: tick, action });
        }
        Some(rate)
    }

    fn name_of(&self, tag: u32) -> Option<String> {
        let taped = self.tape.summary().actions.iter().map(|action| action.0.as_str());
        let own = self.recorded[0].map().actions().iter().map(|action| action.name());
        own.chain(taped).find(|name| hash_name(name, false) == tag).map(String::from)
    }

    #[inline]
    fn take_back(&mut self, reads: &mut Box<Snapshot>) {
        if let Some(rate) = self.lent.take() {
            core::mem::swap(reads, &mut self.recorded[rate as usize]);
        }
    }

    #[inline]
    fn show(&mut self, rate: Rate, reads: &mut Box<Snapshot>) {
        let Some(rerun) = &self.rerun else {
            core::mem::swap(reads, &mut self.recorded[rate as usize]);
            return self.lent = Some(rate);
        };
        let recorded = &*self.recorded[rate as usize];
        (**reads).clone_from(if rerun.is_played {
            recorded
        } else {
            rerun.ticker.resolver().snapshot()
        });
        // Seats are the game's doing, which no event tells.
        let recorded = &recorded.raw;
        reads.raw.rare.take_away(recorded.rare.taken_away);
        reads.raw.dropped = recorded.dropped;
    }

    /// Reads by the slots of another map from now on.
    fn follow_map(&mut self, map: &ActionMap, reads: &mut Box<Snapshot>) {
        let lent = self.lent;
        self.take_back(reads);
        for snapshot in self.recorded.iter_mut().chain([&mut *reads]) {
            snapshot.adopt(map);
        }
        for snapshot in &mut self.recorded {
            self.slots = self.tape.track().slots_in(snapshot);
        }
        lent.into_iter().for_each(|rate| self.show(rate, reads));
    }
}

impl StandIn for Playback {
    fn next_rate(&mut self) -> Option<Rate> {
        self.game_steps = true;
        if self.rerun.is_some() && !self.tape.track().has_steps {
            return Some(if self.owes_frame { Rate::Frame } else { Rate::Step });
        }
        self.next()
    }

    fn tick(&mut self, rate: Rate, game_steps: bool, reads: &mut Box<Snapshot>) -> bool {
        self.game_steps = game_steps;
        if self.rerun.is_some() {
            return self.tick_rerun(rate, reads);
        }
        if !self.has_ticks() || (!game_steps && self.position() >= self.frames) {
            return false;
        }
        self.take_back(reads);
        self.play(rate);
        for (_, action, latest) in self.consumed.extract_if(.., |taken| taken.0 == rate) {
            let tick = &mut self.recorded[rate as usize];
            let is_newer =
                |it: &Edge| it.action == action && it.kind.is_press() && it.time > latest;
            if !tick.edges.iter().any(is_newer) {
                tick.consume_any(action);
            }
        }
        self.show(rate, reads);
        true
    }

    fn command(&mut self, command: &Command, map: &ActionMap, reads: &mut Box<Snapshot>) -> bool {
        if let Command::Swap(new) = command
            && !new.is_same(map)
        {
            self.follow_map(new, reads);
        }
        let next = self.rerun.as_ref().and_then(|_| self.next_to_rerun());
        let (Some(rerun), track) = (&mut self.rerun, self.tape.track()) else { return false };
        // Where the recording did not listen, it is the player who watches that wants to rebind.
        let listens = matches!(command, Command::Listen(Some(_), _));
        if listens && !next.as_ref().is_some_and(|(_, head)| rerun.listened_before(track, head)) {
            return false;
        }
        next.iter().for_each(|(_, head)| rerun.prepare_for(command, track, head));
        rerun.command(command);
        listens
    }

    fn apply_queued(&mut self) {
        if let Some(((_, head), rerun)) = self.next_to_rerun().zip(self.rerun.as_mut()) {
            rerun.apply_queued(self.tape.track(), &head);
        }
    }

    fn consume(&mut self, action: Button, reads: &Snapshot) {
        if let Some(rerun) = &mut self.rerun {
            rerun.ticker.consume(action);
        } else if let Some(shown) = self.lent.filter(|_| self.game_steps) {
            let other = if shown == Rate::Frame { Rate::Step } else { Rate::Frame };
            let latest = reads.edges.last().map_or(Time::ZERO, |edge| edge.time);
            retain(&mut self.consumed, |taken| (taken.0, taken.1) != (other, action));
            self.consumed.push((other, action, latest.max(reads.start)));
        }
    }

    fn resolver(&self) -> Option<&Resolver> {
        self.rerun.as_ref().map(|rerun| rerun.ticker.resolver())
    }

    fn stop(&mut self, mut reads: Box<Snapshot>) {
        self.take_back(&mut reads);
        self.is_stopped = true;
    }
}
