//! What can sit in a seat, and what [`Players`] does for the usual seats, which are samplers.

use alloc::rc::Rc;
use core::cell::RefCell;

use super::seats::Player;
use super::{Players, Seat};
use crate::{ActionMap, Device, Error, FixedStep, Live, Sampler, Sink, Snapshot, Time, Ui};

/// A player's input: it takes events, and has a snapshot.
#[doc(hidden)]
pub trait Seated: Sink {
    /// Reads the snapshot.
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T;

    /// Whether the snapshot is a tape's, and so says nothing of the devices that are really there.
    fn shows_tape(&self) -> bool {
        false
    }

    /// Notes for tapes that the game has taken a device from the seat or, with none, has freed it.
    #[doc(hidden)]
    fn note_taken_away(&mut self, _device: Option<Device>) {}

    /// Notes for tapes whether the seat is kept for a player whose pad dropped out.
    #[doc(hidden)]
    fn note_dropped(&mut self, _dropped: bool) {}
}

impl Seated for Sampler {
    #[inline]
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(self)
    }

    fn shows_tape(&self) -> bool {
        self.has_stand_in()
    }

    fn note_taken_away(&mut self, device: Option<Device>) {
        let devices = device.map_or(!0, Device::bit);
        self.ticker.edit_drafts(&|next| {
            next.raw.rare.take_away(devices);
            next.raw.dropped &= device.is_some();
        });
    }

    fn note_dropped(&mut self, dropped: bool) {
        self.ticker.frames.resolver.snapshot_mut().raw.dropped = dropped;
        self.ticker.edit_drafts(&|next| next.raw.dropped = dropped);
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

    fn shows_tape(&self) -> bool {
        self.borrow().shows_tape()
    }

    fn note_taken_away(&mut self, device: Option<Device>) {
        self.borrow_mut().note_taken_away(device);
    }

    fn note_dropped(&mut self, dropped: bool) {
        self.borrow_mut().note_dropped(dropped);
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
            input.set_map(map.keeping_rebinds(input.map())?);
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

    /// [`Sampler::take_back`] for every seat.
    pub fn take_back(&mut self, ui: Ui) {
        self.players.iter_mut().for_each(|player| player.input.take_back(ui));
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

    /// Runs [`FixedStep::step`] for every seat. Notices come with the frame, when this returns false.
    pub fn step(&mut self, clock: &mut FixedStep, now: Time) -> bool {
        let (before, mut stepped) = (clock.clone(), false);
        for player in &mut self.players {
            clock.clone_from(&before);
            stepped = clock.step(&mut player.input, now);
        }
        match stepped {
            true => self.notices.clear(),
            false => self.take_notice(),
        }
        stepped
    }
}
