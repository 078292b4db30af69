//! How a sampler runs while something stands in for its resolver, and how it comes back.

use alloc::{boxed::Box, vec::Vec};

use super::ticker::Work;
use super::ui::resumed_at;
use super::{Rate, Sampler, StandIn};
use crate::lists::CollectVec;
use crate::{ControlKind, Device, EdgeKind, Event, Heard, Level, Snapshot, Time};

impl Sampler {
    /// What [`listen`](Sampler::listen) heard from the player in this frame. It differs from
    /// [`Snapshot::heard`] only while a tape plays, when that tells what the recording heard.
    pub fn heard_live(&self) -> Option<Heard> {
        if self.has_stand_in() { self.resolver().snapshot().heard() } else { self.heard() }
    }

    /// Like [`tick`](Sampler::tick), but a tape that plays stands still. It is for listening while the
    /// game's loop is stopped.
    #[doc(hidden)]
    pub fn tick_live(&mut self, now: Time) {
        if !self.has_stand_in() {
            return self.tick(now);
        }
        self.live_time = now;
        self.run_unseen(now);
    }

    /// Has `stand_in` give the reads from the next tick on. Until then they are `reads`.
    pub(crate) fn stand_in(&mut self, stand_in: Box<dyn StandIn>, reads: Box<Snapshot>) {
        self.finish_tick();
        self.had_steps |= self.ticker.has_steps();
        pass_on_keys_read(self, &reads);
        if !self.has_stand_in() {
            self.held_before_stand_in = self.held_buttons().collect_vec();
        }
        self.ticker.stop_steps();
        self.ticker.frames.with_draft(&mut |resolver| resolver.set_unseen(true));
        (self.stand_in, self.stand_in_reads) = (Some(stand_in), Some(reads));
        self.jump();
    }

    /// Whether the reads are a stand-in's, as they still are after its last tick.
    #[inline]
    pub(crate) fn has_stand_in(&self) -> bool {
        self.stand_in_reads.is_some()
    }

    /// Runs a tick of the stand-in's, if it has one left. If not, live input is back.
    pub(super) fn tick_stand_in(&mut self, rate: Rate, now: Time, game_steps: bool) -> bool {
        let (Some(stand_in), Some(reads)) = (&mut self.stand_in, &mut self.stand_in_reads) else {
            return false;
        };
        if !stand_in.tick(rate, game_steps, reads) {
            // What arrived after its last tick is live input.
            let arrived = self.ticker.queue.events.split_off(0);
            self.end_stand_in();
            arrived.into_iter().for_each(|event| self.ticker.push(event));
            return false;
        }
        self.live_time = now;
        // Live input goes on unseen, so that a controls screen can listen meanwhile.
        let live = &self.ticker.frames;
        let has_news = self.ticker.queued() > 0 || live.has_draft();
        let listens = live.resolver.is_listening() || live.resolver.snapshot().raw.heard.is_some();
        if rate == Rate::Frame && (has_news || listens) {
            self.run_unseen(now);
        }
        self.observer.iter_mut().for_each(|observer| observer.ticked(rate));
        true
    }

    /// Follows the live events that the game does not see.
    pub(super) fn run_unseen(&mut self, now: Time) {
        self.ticker.run(Work::Frame { end: now }, self.ticker.queued(), now);
    }

    /// Goes back to live input. The next tick cancels what the stand-in held, and what the game had
    /// seen held before it. A control that is already down does nothing until it goes down again.
    pub(crate) fn end_stand_in(&mut self) {
        self.finish_tick();
        let Some(last) = self.stand_in_reads.take() else { return };
        let now = self.live_time.max(self.ticker.present());
        self.run_unseen(now);
        let levels = resumed_levels(self.ticker.frames.resolver.snapshot(), now);
        Device::each(!0).for_each(|device| self.ticker.push(Event::cancel(now, device)));
        levels.into_iter().for_each(|event| self.ticker.push(event));
        self.run_unseen(now);
        self.ticker.frames.resolver.set_unseen(false);
        // The game has seen none of the live edges, so it must not see their ends either.
        self.ticker.frames.resolver.snapshot_mut().begin();
        pass_on_keys_read(&last, self.ticker.frames.resolver.snapshot());
        if core::mem::take(&mut self.had_steps) {
            self.start_ticker_steps();
        }
        let mut held = core::mem::take(&mut self.held_before_stand_in);
        last.held_buttons().for_each(|action| held.push(action));
        self.ticker.edit_drafts(&|next| {
            let device = last.last_device().unwrap_or_default();
            // Toggles and what code drives are still down.
            for action in next.held_buttons().collect_vec() {
                if !last[action].down() {
                    next.add_edge(action.slot, EdgeKind::Resume, now, device);
                }
            }
            for slot in held.iter().filter_map(|&action| next.button_slot(action)).collect_vec() {
                if !next.buttons[slot].down() && !next.buttons[slot].released() {
                    next.add_edge(slot as u32, EdgeKind::Cancel, now, device);
                }
            }
            next.raw.keys.released = last.raw.keys.held;
        });
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.stop(last);
        }
        self.jump();
    }
}

/// Events that put sticks and triggers back where they are, since sources send only changes.
fn resumed_levels(live: &Snapshot, now: Time) -> Vec<Event> {
    let mut events = Vec::new();
    for (device, pad) in live.pads() {
        for (control, level) in pad.levels().filter(|it| it.1 != Level::ZERO) {
            if control.is_analog() || matches!(control.kind(), ControlKind::PadAxis(_)) {
                events.extend(resumed_at(now, device, control, level));
            }
        }
    }
    events
}

/// A game that has read raw keys in one snapshot reads them in the next too.
fn pass_on_keys_read(from: &Snapshot, to: &Snapshot) {
    if from.has_had_keys_read() {
        to.keys();
    }
}
