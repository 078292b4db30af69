//! Playing a tape, which stands in for the queue and for what the game says.
//!
//! Meanwhile a second sampler, out of sight, takes the live events and the game's commands. When
//! the tape ends it takes over, on the game's own clock and map, and knowing which pads are there.

use alloc::boxed::Box;
use core::mem::{discriminant, replace, swap, take};

use super::{Rate, Sampler, Unseen};
use crate::resolver::Command;
use crate::tape::{Playback, Turn};
use crate::{Button, Device, EdgeKind, Event, Tape, Time};

impl Sampler {
    /// Plays a tape from its start. Each tick now gives the tape's next one, with the tape's times,
    /// map and contexts; live events and the game's own switches have no effect on it. After the
    /// last tick, what the tape held is cancelled and live input is back.
    pub fn play(&mut self, tape: Tape) {
        let mut playback = Box::new(Playback::new(tape));
        playback.live = self.playback.take().and_then(|earlier| earlier.live);
        playback.live.get_or_insert_with(|| Box::new(self.clone()));
        self.play_turn(&mut playback, None);
        self.playback = Some(playback);
    }

    /// Whether a tape has ticks left to play.
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.playback.as_ref().is_some_and(|it| it.live.is_some() && it.has_ticks())
    }

    /// Whether the reads are a tape's, as they still are after its last tick.
    #[inline]
    pub(crate) fn is_on_tape(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.live.is_some())
    }

    /// How far the last tape was played, and whether it matched its recording. This stays after
    /// the tape has ended or been stopped.
    pub fn playback(&self) -> Option<&Playback> {
        self.playback.as_deref()
    }

    /// Goes back or forward on the last tape to where `position` ticks have been played, or to its
    /// end, and plays on from there. The sampler reads as the last of those ticks.
    pub fn seek(&mut self, position: u64) {
        let Some(playback) = &self.playback else { return };
        // The ticks on the way were not the game's, so a recording gets only where they led.
        let recorder = self.recorder.take();
        if playback.live.is_none() || position < playback.position() {
            self.play(playback.tape().clone());
        }
        if let Some(mut playback) = self.playback.take() {
            while playback.position() < position && playback.has_ticks() {
                self.play_turn(&mut playback, None);
            }
            self.playback = Some(playback);
        }
        self.recorder = recorder;
        self.record_state();
    }

    /// Goes back to live input. The next tick cancels what the tape held, and a control that is
    /// already down does nothing until it goes down again.
    pub fn stop_playing(&mut self) {
        self.on_live(&|live| {
            let now = live.resolver.now();
            let devices = Device::each(!0).map(|device| Event::cancel(now, device));
            live.queue.events.extend(devices);
            live.apply_early(live.queue.events.len(), None);
        });
        let Some(mut live) = self.playback.as_mut().and_then(|it| it.live.take()) else { return };
        // The game has seen none of the live edges, so it must not see their ends either.
        live.draft.begin();
        live.resolver.snapshot_mut().clone_from(&live.draft);
        let two_rates = self.has_two_rates() || live.has_two_rates();
        live.unseen = two_rates.then(|| Box::new(Unseen::after(&live.draft)));
        self.swap_state(&mut live);
        let (taped, now) = (live, self.resolver.now());
        for held in taped.buttons().iter().filter(|state| state.down()) {
            if let Some(slot) = self.draft.button_slot(Button { slot: 0, tag: held.tag }) {
                let device = taped.last_device().unwrap_or_default();
                self.draft.add_edge(slot as u32, EdgeKind::Cancel, now, device);
            }
        }
        self.draft.raw.keys.released = taped.keys().held;
        self.record_state();
    }

    /// The rate of the tape's next tick.
    fn next_on_tape(&mut self) -> Option<Rate> {
        let mut playback = self.is_playing().then(|| self.playback.take())??;
        let next = self.reach_tick(&mut playback);
        self.playback = Some(playback);
        next
    }

    /// For [`FixedStep`](crate::FixedStep): plays the next step or frame, and tells which it was.
    pub(super) fn follow_tape(&mut self, now: Time) -> bool {
        let (Some(rate), Some(playback)) = (self.next_on_tape(), self.playback()) else {
            self.tick(now);
            return false;
        };
        let is_step = if playback.tape().summary().has_two_rates {
            rate == Rate::Step
        } else {
            !playback.stepped
        };
        self.play_tick(now, if is_step { Rate::Step } else { Rate::Frame }, true);
        is_step
    }

    /// A tick while a tape plays or records, kept out of the way of the usual one.
    #[inline(never)]
    pub(super) fn run_with_tape(&mut self, end: Time, count: usize, rate: Rate) {
        if self.is_on_tape() {
            if self.play_tick(end, rate, self.steps_itself) {
                return;
            }
            // What arrived after the tape's last tick is live input.
            let arrived = take(&mut self.queue.events);
            self.stop_playing();
            self.queue.events = arrived;
        }
        self.resolve(end, count);
        self.record_and_publish(end, count, rate);
    }

    /// Gives the game the tape's next tick of the rate that it asks for, unless the tape is over.
    ///
    /// A game whose own clock runs its steps gets every step exactly as it was. Its frames then
    /// cannot line up with the tape's, so each shows what has been played since the last.
    #[inline(never)]
    fn play_tick(&mut self, now: Time, asked: Rate, game_steps: bool) -> bool {
        if !self.is_playing() {
            return false;
        }
        self.on_live(&|live| live.tick(now));
        let Some(mut playback) = self.playback.take() else { return false };
        // On a tape of one rate, a game that steps gets each tick as a step.
        let all_steps = game_steps && !playback.tape().summary().has_two_rates;
        while let Some(taped) = self.reach_tick(&mut playback) {
            if all_steps {
                self.start_steps();
            }
            let rate = match (asked, if all_steps { Rate::Step } else { taped }) {
                (Rate::Frame, Rate::Step) if game_steps => {
                    self.show_unseen_frame();
                    break;
                }
                (Rate::Step, Rate::Frame) => Rate::Unread,
                (Rate::Frame, Rate::Unread) => Rate::Frame,
                (_, rate) => rate,
            };
            self.play_turn(&mut playback, Some(rate));
            if rate == asked {
                break;
            }
        }
        playback.stepped = asked == Rate::Step;
        self.playback = Some(playback);
        true
    }

    fn show_unseen_frame(&mut self) {
        let shown = self.resolver.snapshot_mut();
        shown.begin();
        self.unseen.iter_mut().for_each(|unseen| unseen.exchange(shown, Rate::Frame));
    }

    /// Plays what comes before the tape's next tick.
    #[inline]
    fn reach_tick(&mut self, playback: &mut Playback) -> Option<Rate> {
        loop {
            match playback.next {
                Turn::Tick { rate, .. } => return Some(rate),
                Turn::End => return None,
                _ => self.play_turn(playback, None),
            }
        }
    }

    /// Plays the next turn. If it is a tick, it runs at `as_rate` or else at its own.
    fn play_turn(&mut self, playback: &mut Playback, as_rate: Option<Rate>) {
        let mut turn = replace(&mut playback.next, Turn::End);
        swap(&mut self.queue.events, &mut playback.events);
        let count = self.queue.events.len();
        match &mut turn {
            Turn::Tick { end, rate } => {
                self.resolve(*end, count);
                playback.count_tick(*rate, self.resolver.snapshot());
                self.record_and_publish(*end, count, as_rate.unwrap_or(*rate));
            }
            Turn::Early(until) => self.apply_early(count, *until),
            Turn::Command(command) => self.obey(command),
            Turn::Consume(tag) => _ = self.consume(Button { slot: 0, tag: *tag }),
            Turn::Steps => self.start_steps(),
            Turn::State(state) => {
                self.swap_state(state);
                self.record_state();
            }
            Turn::Check(_) | Turn::Label(_) | Turn::End => {}
        }
        swap(&mut self.queue.events, &mut playback.events);
        playback.played(&turn);
    }

    /// Takes a command of the game's while a tape plays, and tells whether one does.
    #[cold]
    pub(super) fn divert(&mut self, command: &Command) -> bool {
        let Some(mut playback) = self.playback.take() else { return false };
        let is_playing = playback.live.is_some();
        if let Some(live) = &mut playback.live {
            match *command {
                Command::Context { context, active } => {
                    _ = live.set_context(&self.map().contexts()[context].name, active);
                }
                _ => live.command(command.clone()),
            }
            // The recording most likely made this same call here, and could read its effect at once.
            while let (Turn::Consume(_), _) | (Turn::Early(_), Command::Listen(_)) =
                (&playback.next, command)
            {
                self.play_turn(&mut playback, None);
            }
            if let Turn::Command(taped) = &playback.next
                && discriminant(taped) == discriminant(command)
                && self.resolver.is_changed_by(command)
            {
                self.play_turn(&mut playback, None);
            }
        }
        self.playback = Some(playback);
        is_playing
    }

    /// Lends the queue to the sampler that takes live input, if a tape has the floor.
    #[inline]
    pub(super) fn on_live(&mut self, work: &dyn Fn(&mut Sampler)) -> bool {
        let Some(live) = self.playback.as_mut().and_then(|it| it.live.as_mut()) else {
            return false;
        };
        swap(&mut self.queue.events, &mut live.queue.events);
        work(live);
        swap(&mut self.queue.events, &mut live.queue.events);
        live.queue.events.clear();
        true
    }

    /// Exchanges all that a tape's state holds.
    fn swap_state(&mut self, other: &mut Sampler) {
        swap(&mut self.resolver, &mut other.resolver);
        swap(&mut self.draft, &mut other.draft);
        swap(&mut self.has_draft, &mut other.has_draft);
        swap(&mut self.unseen, &mut other.unseen);
    }
}
