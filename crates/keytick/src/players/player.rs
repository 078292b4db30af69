//! Who is in one seat. That comes from its snapshots, and not from the router, so that a tape brings
//! it back too.

use alloc::vec::Vec;

use super::{Notice, NoticeKind, Seat, Seated};
use crate::Device;
use crate::vocabulary::DeviceSet;

#[derive(Clone, Debug)]
pub(super) struct Player<I> {
    pub input: I,
    shown: Presence,
    /// While a tape has the seat: what the game last knew of the real player.
    live: Option<Presence>,
}

/// What the game has been told of a seat.
#[derive(Clone, Copy, Debug, Default)]
struct Presence {
    /// The devices that were connected as of the last tick.
    seen: DeviceSet,
    /// The devices that the game took away, whose going is no news.
    taken_away: DeviceSet,
    dropped: bool,
}

impl Presence {
    fn seat(self) -> Seat {
        match self.seen & !self.taken_away {
            _ if self.dropped => Seat::Dropped,
            0 => Seat::Free,
            _ => Seat::Playing,
        }
    }
}

impl<I: Seated> Player<I> {
    pub fn new(input: I) -> Player<I> {
        Player { input, shown: Presence::default(), live: None }
    }

    pub fn seat(&self) -> Seat {
        self.shown.seat()
    }

    /// Whether the game knows of a real player here.
    pub fn is_known(&self) -> bool {
        self.live.unwrap_or(self.shown).seat() != Seat::Free
    }

    /// Adds to `notices` what the last tick has changed.
    #[inline]
    pub fn follow_tick(&mut self, player: usize, notices: &mut Vec<Notice>) {
        if self.live.is_some() {
            self.follow_taped_game();
        }
        if self.connected() != self.shown.seen {
            self.take_notice(player, notices);
        }
    }

    #[inline]
    fn connected(&self) -> DeviceSet {
        self.input.read(|tick| tick.raw.connected)
    }

    #[cold]
    fn take_notice(&mut self, player: usize, notices: &mut Vec<Notice>) {
        let (now, Presence { seen, taken_away, dropped }) = (self.connected(), &mut self.shown);
        let before = core::mem::replace(seen, now) & !*taken_away;
        *taken_away &= now;
        if let Some(device) = Device::each(before & !now).next() {
            *dropped = true;
            notices.push(Notice { player, kind: NoticeKind::Dropped, device });
        }
        if let Some(device) = Device::each(now & !before & !*taken_away).next()
            && (*dropped || before == 0)
        {
            let kind = if *dropped { NoticeKind::Returned } else { NoticeKind::Joined };
            *dropped = false;
            notices.push(Notice { player, kind, device });
        }
        self.note_dropped();
    }

    /// Does what the game that recorded the tape did to this seat, unless the tape is over.
    fn follow_taped_game(&mut self) {
        if !self.shows_tape() {
            return self.follow_tape();
        }
        let (taken_away, given_back) = self.input.read(|tick| {
            let rare = &tick.raw.rare;
            (rare.taken_away, rare.taken_away & rare.cancelled_devices & tick.raw.connected)
        });
        self.shown.seen &= !given_back;
        self.shown.taken_away |= taken_away & self.shown.seen;
        self.shown.dropped &= taken_away != !0;
    }

    /// A tape was played, sought or stopped. The seat is as the tape has it, with no notice, or as
    /// it was before the tape, so that what really happened meanwhile is news.
    #[cold]
    pub fn follow_tape(&mut self) {
        if self.shows_tape() {
            self.live.get_or_insert(self.shown);
            let dropped = self.input.read(|tick| tick.raw.dropped);
            self.shown = Presence { seen: self.connected(), taken_away: 0, dropped };
        } else if let Some(live) = self.live.take() {
            self.shown = live;
            self.note_dropped();
        }
    }

    fn shows_tape(&mut self) -> bool {
        self.input.with_sampler(|input| input.has_stand_in()) == Some(true)
    }

    /// The game takes a device away. On a tape the seat may show one that it does not really have.
    pub fn take_away(&mut self, device: Device, is_owner: bool) {
        if is_owner || self.live.is_some() {
            self.shown.taken_away |= self.connected() & device.bit();
        }
        if is_owner {
            self.live.iter_mut().for_each(|live| live.taken_away |= live.seen & device.bit());
            self.note_taken_away(device.bit());
        }
    }

    /// The game frees the seat. Its pad may have dropped out since the last tick, which is no news now.
    pub fn leave(&mut self) {
        self.note_taken_away(!0);
        self.change(&|it| (it.dropped, it.taken_away) = (false, it.taken_away | it.seen));
    }

    /// The game gives a device, which it may have taken away since the last tick.
    pub fn give(&mut self, device: Device) {
        self.change(&|it| {
            it.seen &= !(it.taken_away & device.bit());
            it.taken_away &= !device.bit();
        });
    }

    fn change(&mut self, change: &dyn Fn(&mut Presence)) {
        change(&mut self.shown);
        self.live.iter_mut().for_each(change);
    }

    /// For tapes. All devices at once mean that the seat was freed.
    fn note_taken_away(&mut self, devices: DeviceSet) {
        self.input.with_sampler(|input| {
            input.ticker.edit_drafts(&|next| {
                next.raw.rare.take_away(devices);
                next.raw.dropped &= devices != !0;
            });
        });
    }

    /// For tapes: whether the seat is kept for a player whose pad dropped out.
    fn note_dropped(&mut self) {
        let dropped = self.shown.dropped;
        if self.live.is_none() && self.input.read(|tick| tick.raw.dropped) != dropped {
            self.input.with_sampler(|input| {
                input.ticker.frames.resolver.snapshot_mut().raw.dropped = dropped;
                input.ticker.edit_drafts(&|next| next.raw.dropped = dropped);
            });
        }
    }
}
