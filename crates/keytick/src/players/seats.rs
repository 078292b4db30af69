//! Several players on one map: a sampler each, behind a router.

use alloc::{boxed::Box, vec::Vec};
use core::ops::{Index, IndexMut};

use super::Seated;
use super::player::Player;
use super::router::Router;
use crate::lists::CollectVec;
use crate::{Device, Event, Motors, Rumble, Sampler};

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
pub struct Players<I = Sampler> {
    pub(super) players: Vec<Player<I>>,
    pub(super) router: Box<Router>,
    pub(super) notices: Vec<Notice>,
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

impl<I: Seated> Players<I> {
    /// Free seats for inputs that the caller keeps up to date, such as shared or [`Live`](crate::Live)
    /// ones. Call [`take_notice`](Players::take_notice) after each tick.
    ///
    /// # Panics
    /// If there are not from 1 to 16.
    #[doc(hidden)]
    #[track_caller]
    pub fn from_inputs(inputs: Vec<I>) -> Players<I> {
        assert!((1..=Players::MAX).contains(&inputs.len()), "there are 1 to 16 seats");
        let notices = Vec::with_capacity(2 * inputs.len());
        Players {
            players: inputs.into_iter().map(Player::new).collect_vec(),
            router: Box::new(Router::open()),
            notices,
        }
    }

    /// Ends joining, and gives pad n to player n, whenever it is connected.
    #[doc(hidden)]
    pub fn pin_pads(&mut self) {
        (self.router.joining, self.router.pinned) = (false, true);
        for (player, pad) in (0..self.seats()).filter_map(Device::pad).enumerate() {
            self.assign(player, pad);
        }
    }

    /// How many seats there are, free or not.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// Who is in a seat.
    pub fn seat(&self, player: usize) -> Seat {
        self.players[player].seat()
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
        Device::each(!0).for_each(|device| self.unassign(player, device));
        self.router.lost[player] = None;
        self.players[player].leave();
    }

    /// Shakes a player's pads. With none, or none that has motors, nothing happens.
    pub fn rumble(&self, player: usize, rumble: Rumble, mut motors: impl Motors) {
        let pads = self.devices(player).filter(|device| device.pad_number().is_some());
        pads.for_each(|pad| motors.rumble(pad, rumble));
    }

    /// Gives an event to the players that have its device, and tells whether the game uses it.
    #[inline]
    pub fn push(&mut self, event: Event) -> bool {
        self.route(event)
    }

    /// Brings [`seat`](Players::seat) and [`notices`](Players::notices) up to date, for a caller that
    /// ticks each seat itself.
    #[doc(hidden)]
    #[inline]
    pub fn take_notice(&mut self) {
        self.notices.clear();
        for (number, player) in self.players.iter_mut().enumerate() {
            player.follow_tick(number, &mut self.notices);
        }
    }
}

impl<I> Index<usize> for Players<I> {
    type Output = I;

    #[inline]
    fn index(&self, player: usize) -> &I {
        &self.players[player].input
    }
}

impl<I> IndexMut<usize> for Players<I> {
    #[inline]
    fn index_mut(&mut self, player: usize) -> &mut I {
        &mut self.players[player].input
    }
}
