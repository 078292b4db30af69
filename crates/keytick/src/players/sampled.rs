//! What can sit in a seat, and what [`Players`] does for the usual seats, which are samplers.

use alloc::rc::Rc;
use core::cell::RefCell;

use super::player::Player;
use super::{Players, Seat};
use crate::{ActionMap, Device, Error, FixedStep, Live, Sampler, Sink, Snapshot, Time, Ui};

/// A player's input: it takes events, and has a snapshot.
#[doc(hidden)]
pub trait Seated: Sink {
    /// Reads the snapshot.
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T;

    /// Works on the sampler, if it is one.
    fn with_sampler<T>(&mut self, _work: impl FnOnce(&mut Sampler) -> T) -> Option<T> {
        None
    }
}

impl Seated for Sampler {
    #[inline]
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(self)
    }

    #[inline]
    fn with_sampler<T>(&mut self, work: impl FnOnce(&mut Sampler) -> T) -> Option<T> {
        Some(work(self))
    }
}

impl Seated for Live {
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(self)
    }
}

impl<I: Seated> Seated for Rc<RefCell<I>> {
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        self.borrow().read(reader)
    }

    fn with_sampler<T>(&mut self, work: impl FnOnce(&mut Sampler) -> T) -> Option<T> {
        self.borrow_mut().with_sampler(work)
    }
}

impl<I: Seated> Players<I> {
    /// Runs [`FixedStep::step`] for every seat. Notices come with the frame, when this returns false.
    ///
    /// The seats share the clock, so if one is paused or slowed, all are.
    pub fn step(&mut self, clock: &mut FixedStep, now: Time) -> bool {
        let stepped = clock.step_together(&mut |work| self.each_sampler(work), now);
        match stepped {
            true => self.notices.clear(),
            false => self.take_notice(),
        }
        stepped
    }

    /// [`Sampler::take_back`] for all seats as one: if any has queued presses, only those go.
    pub fn take_back(&mut self, ui: Ui) {
        let mut any_queued = false;
        self.each_sampler(&mut |_, input| any_queued |= input.has_queued_press(ui));
        self.each_sampler(&mut |_, input| {
            if input.has_queued_press(ui) == any_queued {
                input.take_back(ui);
            }
        });
    }

    #[inline]
    fn each_sampler(&mut self, work: &mut dyn FnMut(usize, &mut Sampler)) {
        for (at, player) in self.players.iter_mut().enumerate() {
            player.input.with_sampler(|input| work(at, input));
        }
    }
}

impl Players {
    /// The most seats.
    pub const MAX: usize = Device::PADS;

    /// This many free seats, which players take by pressing a button.
    ///
    /// # Panics
    /// If `seats` is not from 1 to 16.
    #[track_caller]
    pub fn new(map: ActionMap, seats: usize) -> Players {
        Players::from_inputs(
            (0..seats.min(Players::MAX + 1)).map(|_| Sampler::new(map.clone())).collect(),
        )
    }

    /// Seats with no joining: pad n is player n's, whenever it is connected.
    #[track_caller]
    pub fn with_pads(map: ActionMap, seats: usize) -> Players {
        let mut players = Players::new(map, seats);
        players.pin_pads();
        players
    }

    /// The seats that are not free, each with its number.
    pub fn playing(&self) -> impl Iterator<Item = (usize, &Sampler)> {
        (0..self.seats()).filter(|&at| self.seat(at) != Seat::Free).map(|at| (at, &self[at]))
    }

    /// Switches a context for every seat.
    pub fn set_context(&mut self, name: &str, active: bool) -> Result<(), Error> {
        self.players.iter_mut().try_for_each(|player| player.input.set_context(name, active))
    }

    /// Swaps in new defaults for every seat, as on a hot reload. Each keeps its rebinds.
    pub fn set_map(&mut self, map: &ActionMap) -> Result<(), Error> {
        for Player { input, .. } in &mut self.players {
            input.set_map(map.keeping_rebinds(input.own_map())?);
        }
        Ok(())
    }

    /// [`Sampler::set_paused`] for every seat.
    pub fn set_paused(&mut self, paused: bool) {
        self.players.iter_mut().for_each(|player| player.input.set_paused(paused));
    }

    /// [`Sampler::set_time_scale`] for every seat.
    #[track_caller]
    pub fn set_time_scale(&mut self, scale: f64) {
        for player in &mut self.players {
            player.input.set_time_scale(scale);
        }
    }

    /// Runs [`Sampler::tick`] for every seat.
    #[inline]
    pub fn tick(&mut self, now: Time) {
        self.players.iter_mut().for_each(|player| player.input.tick(now));
        self.take_notice();
    }

    /// Runs [`Sampler::tick_until`] for every seat.
    pub fn tick_until(&mut self, end: Time) {
        self.players.iter_mut().for_each(|player| player.input.tick_until(end));
        self.take_notice();
    }
}
