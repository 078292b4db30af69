//! Several players on one map: a sampler each, behind a router.

use alloc::{boxed::Box, vec::Vec};
use core::ops::{Index, IndexMut};

use super::router::Router;
use super::{Motors, Rumble};
use crate::device::DeviceSet;
use crate::{ActionMap, Device, Error, Event, FixedStep, Sampler, Time};

/// Couch play. It is a [`Sink`](crate::Sink) that gives each device's events to its player, and
/// `players[n]` is that player's [`Sampler`], with contexts, rebinds and prompts of its own.
///
/// ```
/// # use keytick::{ActionMap, Device, Event, PadButton, Players, Seat, Time};
/// let mut players = Players::new(ActionMap::builder().action("jump", "Pad.South").build()?, 4);
/// players.push(Event::pad_button(Time::ZERO, Device::PAD, PadButton::SOUTH, 1.0));
/// players.tick(Time::from_millis(16));
///
/// assert_eq!(players.seat(0), Seat::Playing);
/// assert!(!players[0].pressed("jump")); // the press that joins does nothing else
/// # Ok::<(), keytick::Error>(())
/// ```
///
/// Methods that take a player's number panic if there is no such seat.
#[derive(Clone, Debug)]
pub struct Players {
    pub(super) players: Vec<Player>,
    pub(super) router: Box<Router>,
    notices: Vec<Notice>,
}

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub input: Sampler,
    /// The devices that were connected as of the last tick. Notices come from the snapshots, and not
    /// from the router, so that a tape brings them back too.
    seen: DeviceSet,
    /// The devices that the game took away, whose going is no news.
    pub taken_away: DeviceSet,
    dropped: bool,
}

/// Who is in a seat, as of the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Nobody.
    Free,
    /// A player with a device.
    Playing,
    /// A player whose pad dropped out. The seat is kept for them.
    Dropped,
}

/// A change of a seat, in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The seat's number.
    pub player: usize,
    /// What happened.
    pub kind: NoticeKind,
    /// The device that came or went.
    pub device: Device,
}

/// What a [`Notice`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// A free seat got a device.
    Joined,
    /// The player's pad dropped out, which cancelled what it held.
    Dropped,
    /// The player has a device again.
    Returned,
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
        assert!((1..=Players::MAX).contains(&seats), "there are 1 to 16 seats");
        let seat =
            |_| Player { input: Sampler::new(map.clone()), seen: 0, taken_away: 0, dropped: false };
        let (players, notices) = ((0..seats).map(seat).collect(), Vec::with_capacity(2 * seats));
        Players { players, router: Box::new(Router::open()), notices }
    }

    /// Seats with no joining: pad n is player n's, whenever it is connected.
    #[track_caller]
    pub fn with_pads(map: ActionMap, seats: usize) -> Players {
        let mut players = Players::new(map, seats);
        (players.router.joining, players.router.pinned) = (false, true);
        for (player, pad) in (0..seats).filter_map(Device::pad).enumerate() {
            players.assign(player, pad);
        }
        players
    }

    /// How many seats there are, free or not.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// Who is in a seat.
    pub fn seat(&self, player: usize) -> Seat {
        match &self.players[player] {
            Player { dropped: true, .. } => Seat::Dropped,
            Player { seen, taken_away, .. } if seen & !taken_away == 0 => Seat::Free,
            _ => Seat::Playing,
        }
    }

    /// The seats that are not free, each with its number.
    pub fn playing(&self) -> impl Iterator<Item = (usize, &Sampler)> {
        (0..self.seats()).filter(|&at| self.seat(at) != Seat::Free).map(|at| (at, &self[at]))
    }

    /// Who joined, dropped out or returned in this tick.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether a press on a device that nobody has takes a free seat. It does from the start.
    /// A player who dropped out can return either way.
    pub fn set_joining(&mut self, open: bool) {
        self.router.joining = open;
    }

    /// Frees a seat and its devices, which cancels what they held. Its rebinds and contexts stay.
    pub fn leave(&mut self, player: usize) {
        self.devices(player).for_each(|device| self.unassign(player, device));
        self.router.lost[player] = None;
        self.players[player].dropped = false;
    }

    /// Shakes a player's pads. With none, or none that has motors, nothing happens.
    pub fn rumble(&self, player: usize, rumble: Rumble, motors: &mut impl Motors) {
        let pads = self.devices(player).filter(|device| device.pad_number().is_some());
        pads.for_each(|pad| motors.rumble(pad, rumble));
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

    /// Gives an event to the players that have its device, and tells whether the game uses it.
    #[inline]
    pub fn push(&mut self, event: Event) -> bool {
        self.route(event)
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

    /// Brings [`seat`](Players::seat) and [`notices`](Players::notices) up to date, for a caller that
    /// ticks each seat itself.
    #[inline]
    pub fn take_notice(&mut self) {
        self.notices.clear();
        for (number, player) in self.players.iter_mut().enumerate() {
            if player.input.raw.connected != player.seen {
                player.take_notice(number, &mut self.notices);
            }
        }
    }
}

impl Player {
    #[cold]
    fn take_notice(&mut self, player: usize, notices: &mut Vec<Notice>) {
        let now = self.input.raw.connected;
        let before = core::mem::replace(&mut self.seen, now) & !self.taken_away;
        self.taken_away &= now;
        if let Some(device) = Device::each(before & !now).next() {
            self.dropped = true;
            notices.push(Notice { player, kind: NoticeKind::Dropped, device });
        }
        if let Some(device) = Device::each(now & !before & !self.taken_away).next()
            && (self.dropped || before == 0)
        {
            let kind = if self.dropped { NoticeKind::Returned } else { NoticeKind::Joined };
            self.dropped = false;
            notices.push(Notice { player, kind, device });
        }
    }

    /// The game gave back a device before its going showed in a tick.
    pub(super) fn keep(&mut self, device: Device) {
        self.seen &= !(self.taken_away & device.bit());
        self.taken_away &= !device.bit();
    }
}

impl Index<usize> for Players {
    type Output = Sampler;

    #[inline]
    fn index(&self, player: usize) -> &Sampler {
        &self.players[player].input
    }
}

impl IndexMut<usize> for Players {
    #[inline]
    fn index_mut(&mut self, player: usize) -> &mut Sampler {
        &mut self.players[player].input
    }
}
