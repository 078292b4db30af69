//! Several players on one map: a sampler each, behind a router.

use alloc::{boxed::Box, vec::Vec};
use core::ops::{Index, IndexMut};

use super::Seated;
use super::router::Router;
use crate::lists::CollectVec;
use crate::vocabulary::DeviceSet;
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

#[derive(Clone, Debug)]
pub(super) struct Player<I> {
    pub input: I,
    /// The devices that were connected as of the last tick. Notices come from the snapshots, and not
    /// from the router, so that a tape brings them back too.
    seen: DeviceSet,
    /// The devices that the game took away, whose going is no news.
    pub taken_away: DeviceSet,
    dropped: bool,
    /// Whether a tape has the seat.
    pub on_tape: bool,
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
        let seat = |input| Player { input, seen: 0, taken_away: 0, dropped: false, on_tape: false };
        Players {
            players: inputs.into_iter().map(seat).collect_vec(),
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
        match &self.players[player] {
            Player { dropped: true, .. } => Seat::Dropped,
            Player { seen, taken_away, .. } if seen & !taken_away == 0 => Seat::Free,
            _ => Seat::Playing,
        }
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
        let seat = &mut self.players[player];
        seat.input.note_taken_away(None);
        // Its pad may have dropped out since the last tick, which is no news now.
        (seat.dropped, seat.taken_away) = (false, seat.taken_away | seat.seen);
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
            if player.on_tape && !player.input.shows_tape() {
                player.start_over(self.router.lost[number].is_some());
                continue;
            }
            if player.on_tape {
                player.follow_taped_game();
            }
            if player.connected() != player.seen {
                player.take_notice(number, &mut self.notices);
            }
        }
    }
}

impl<I: Seated> Player<I> {
    #[inline]
    pub(super) fn connected(&self) -> DeviceSet {
        self.input.read(|tick| tick.raw.connected)
    }

    #[cold]
    fn take_notice(&mut self, player: usize, notices: &mut Vec<Notice>) {
        let now = self.connected();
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
        self.note_dropped();
    }

    /// Does what the game that recorded the tape did to this seat.
    fn follow_taped_game(&mut self) {
        let taken_away = self.input.read(|tick| tick.raw.rare.taken_away);
        self.taken_away |= taken_away & self.seen;
        self.dropped &= taken_away != !0;
    }

    /// Takes the seat as it now is, with no notice. `lost` is whether its live pad is away.
    #[cold]
    pub(super) fn start_over(&mut self, lost: bool) {
        (self.on_tape, self.seen) = (self.input.shows_tape(), self.connected());
        let dropped = if self.on_tape { self.input.read(|tick| tick.raw.dropped) } else { lost };
        (self.taken_away, self.dropped) = (0, dropped);
        self.note_dropped();
    }

    fn note_dropped(&mut self) {
        if !self.on_tape && self.input.read(|tick| tick.raw.dropped) != self.dropped {
            self.input.note_dropped(self.dropped);
        }
    }

    /// The game gave back a device before its going showed in a tick.
    pub(super) fn keep(&mut self, device: Device) {
        self.seen &= !(self.taken_away & device.bit());
        self.taken_away &= !device.bit();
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
