//! Which player has which device, and how devices find their seats.

use super::held::Held;
use super::mirrors::Mirrors;
use super::player::Player;
use super::{Players, Seated};
use crate::source::PadQuery;
use crate::{Change, Control, ControlKind, Device, DeviceInfo, Event, Key, Sink, Time, Ui};

/// One bit for each seat.
type Seats = u16;

#[derive(Clone, Debug, Default)]
pub(super) struct Router {
    /// By device.
    owners: [Seats; Device::COUNT],
    /// By device: a pad's model, if its source told it.
    models: [Option<u32>; Device::COUNT],
    /// By seat: the pad that dropped out, and its model.
    pub lost: [Option<(Device, Option<u32>)>; Players::MAX],
    held: Held,
    mirrors: Mirrors,
    /// The pad that a press last seated, and when.
    joined: Option<(Device, Time)>,
    /// The time that events made here are given. A sampler moves a past time up to its present.
    now: Time,
    pub joining: bool,
    /// Whether a pad's number stays with its player while it is away.
    pub pinned: bool,
}

impl Router {
    pub fn open() -> Router {
        Router { joining: true, ..Router::default() }
    }
}

#[inline]
fn each(mut seats: Seats) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (seats != 0).then(|| seats.trailing_zeros() as usize)?;
        seats &= seats - 1;
        Some(lowest)
    })
}

/// Focus and the surface's measures are the window's, and so everyone's.
#[inline]
fn is_for_everyone(control: Control) -> bool {
    matches!(
        control,
        Control::FOCUS
            | Control::SURFACE_SIZE
            | Control::SURFACE_BITMAP
            | Control::SURFACE_ORIGIN
            | Control::SAFE_AREA_START
            | Control::SAFE_AREA_END
    )
}

impl<I: Seated> Players<I> {
    /// Gives a player a device, beside any that they have. What it holds is held, with no press.
    /// Players share a keyboard; any other device is taken from whoever had it.
    pub fn assign(&mut self, player: usize, device: Device) {
        let Self { players, router, .. } = self;
        let (owners, seat) = (router.owners[device.index()], &mut players[player]);
        if owners >> player & 1 == 1 {
            return;
        }
        seat.give(device);
        seat.input.learn(DeviceInfo::InHand(device));
        router.held.introduce(device, router.now, &mut |event| _ = seat.input.push(event));
        router.owners[device.index()] |= 1 << player;
        router.lost[player] = None;
        if device != Device::KEYBOARD {
            each(owners).for_each(|other| self.unassign(other, device));
        }
    }

    /// Takes a device from a player, which cancels what it held for them.
    pub fn unassign(&mut self, player: usize, device: Device) {
        let (owners, seat) = (&mut self.router.owners[device.index()], &mut self.players[player]);
        let is_owner = *owners >> player & 1 == 1;
        seat.take_away(device, is_owner);
        if is_owner {
            *owners &= !(1 << player);
            seat.input.push(Event::disconnect(self.router.now, device));
        }
    }

    /// [`Sampler::set_ui_has`](crate::Sampler::set_ui_has) for every seat.
    pub fn set_ui_has(&mut self, ui: Ui, has: bool) {
        self.players.iter_mut().for_each(|player| player.input.set_ui_has(ui, has));
    }

    /// The devices that a player has.
    pub fn devices(&self, player: usize) -> impl Iterator<Item = Device> + use<I> {
        assert!(player < self.seats(), "there is no such seat");
        let owned =
            |set, (at, owners): (usize, &Seats)| set | u32::from(owners >> player & 1) << at;
        Device::each(self.router.owners.iter().enumerate().fold(0, owned))
    }

    /// The first player who has a device.
    pub fn player_of(&self, device: Device) -> Option<usize> {
        each(self.router.owners[device.index()]).next()
    }

    #[inline]
    fn audience(&self, event: &Event) -> Seats {
        match is_for_everyone(event.control) {
            true => Seats::MAX >> (Players::MAX - self.seats()),
            false => self.router.owners[event.device.index()],
        }
    }

    #[inline]
    pub(super) fn route(&mut self, event: Event) -> bool {
        let (is_press, audience) = (self.router.held.note(&event), self.audience(&event));
        let is_press = is_press && (event.device.pad_number().is_none() || self.pad_press(event));
        let mut used = false;
        let is_shared = audience & audience.wrapping_sub(1) != 0;
        for player in
            each(if is_shared { self.without_bystanders(audience, &event) } else { audience })
        {
            used |= self.players[player].input.push(event);
        }
        used = used || (is_press && event.control == Key::Escape.into() && self.escape(event));
        let may_join = is_press && !used && (audience == 0 || event.device == Device::KEYBOARD);
        if may_join || event.control == Control::DEVICE {
            used |= self.reseat(event);
        }
        used
    }

    /// Escape also ends the listening of a player who has no keyboard. Returns whether there is one.
    #[cold]
    fn escape(&mut self, press: Event) -> bool {
        let listens = |player: &&mut Player<I>| player.input.listens_to(Device::KEYBOARD);
        let Some(player) = self.players.iter_mut().find(listens) else { return false };
        player.input.push(press);
        player.input.push(Event { change: Change::Cancel, ..press });
        true
    }

    /// While one player on a shared keyboard listens for a control, its presses are theirs alone.
    /// Releases still go to all, so that nothing sticks.
    fn without_bystanders(&self, audience: Seats, event: &Event) -> Seats {
        if event.device != Device::KEYBOARD
            || !matches!(event.change, Change::Down | Change::Typed(_))
        {
            return audience;
        }
        // One who waits for a pad listens to the keyboard too, but only for Escape. Keys go with the mouse.
        let asked = if event.control == Key::Escape.into() { event.device } else { Device::MOUSE };
        let listening = each(audience).find(|&player| self[player].listens_to(asked));
        listening.map_or(audience, |player| 1 << player)
    }

    /// Looks at a pad's press before it is routed, and tells whether it may take a seat.
    fn pad_press(&mut self, event: Event) -> bool {
        let Router { mirrors, owners, joined, .. } = &mut *self.router;
        let is_raw =
            matches!(event.control.kind(), ControlKind::PadButton(it) if it.raw_index().is_some());
        // The press that joined comes again under its raw name, and must press nothing that way either.
        if is_raw && *joined == Some((event.device, event.time)) {
            for player in each(owners[event.device.index()]) {
                self.players[player].input.push(Event { change: Change::Resume, ..event });
            }
        }
        !mirrors.press(event.device, event.time, &|pad| owners[pad.index()] != 0)
    }

    /// Follows a device that came, went or was pressed. Returns whether it got a seat.
    #[cold]
    fn reseat(&mut self, event: Event) -> bool {
        let Event { device, control, change, time } = event;
        let (router, is_pad) = (&mut self.router, device.pad_number().is_some());
        router.now = time;
        if (control, change) == (Control::DEVICE, Change::Up) {
            router.mirrors.disconnect(device);
        }
        let is_unseated_pad = is_pad && router.owners[device.index()] == 0;
        let seat = match (control, change) {
            (Control::DEVICE, Change::Up) if is_pad && !router.pinned => {
                let model = router.models[device.index()].take();
                // No seat is kept for someone who came and went between two ticks.
                each(core::mem::take(&mut router.owners[device.index()]))
                    .filter(|&player| self.players[player].is_known())
                    .for_each(|player| router.lost[player] = Some((device, model)));
                None
            }
            (Control::DEVICE, Change::Down) if is_unseated_pad => self.seat_kept_for(device, false),
            (Control::DEVICE, _) => None,
            // A spare pad rescues a player who dropped out, unless its holder can be a new player.
            _ => (self.seat_kept_for(device, false).filter(|_| is_pad))
                .or_else(|| self.free_seat_for(event))
                .or_else(|| self.seat_kept_for(device, true).filter(|_| is_pad)),
        };
        let Some(player) = seat else { return false };
        self.assign(player, device);
        self.router.joined = (control != Control::DEVICE).then_some((device, time));
        if device == Device::KEYBOARD && self.player_of(Device::MOUSE).is_none() {
            self.assign(player, Device::MOUSE);
        }
        true
    }

    /// The seat that lost a pad of this model, best of all under this number.
    fn seat_kept_for(&self, pad: Device, any_model: bool) -> Option<usize> {
        let model = self.router.models[pad.index()];
        let mut best = None;
        for (player, lost) in self.router.lost.iter().enumerate() {
            match lost.filter(|lost| any_model || lost.1 == model) {
                Some(lost) if lost.0 == pad => return Some(player),
                Some(_) => best = best.or(Some(player)),
                None => {}
            }
        }
        best
    }

    /// Any button of a pad joins, unless the UI has the pads. A key or a finger must be bound for
    /// the seat, which tells the two halves of a keyboard apart and leaves the page its own keys.
    /// A click only gives focus.
    fn free_seat_for(&mut self, press: Event) -> Option<usize> {
        let Players { router, players, .. } = self;
        let taken = router.owners.iter().fold(0, |taken, owners| taken | owners);
        let may_join = |input: &mut I| match press.device.pad_number() {
            Some(_) => input.with_sampler(|input| input.ui_has(Ui::Pads)) != Some(true),
            None => input.uses(press),
        };
        (0..players.len()).filter(|_| router.joining && press.device != Device::MOUSE).find(
            |&player| {
                (taken >> player & 1 == 0 && router.lost[player].is_none())
                    && may_join(&mut players[player].input)
            },
        )
    }
}

impl<I: Seated> Sink for Players<I> {
    #[inline]
    fn push(&mut self, event: Event) -> bool {
        self.route(event)
    }

    fn listens_to(&self, device: Device) -> bool {
        self.players.iter().any(|player| player.input.listens_to(device))
    }

    fn uses(&self, event: Event) -> bool {
        let audience = self.audience(&event);
        each(audience).any(|player| self[player].uses(event))
    }

    fn retract(&mut self, fake: Event, now: Time) {
        self.router.held.note(&crate::source::undo(fake, now));
        each(self.audience(&fake)).for_each(|player| self[player].retract(fake, now));
    }

    fn learn(&mut self, info: DeviceInfo) {
        if let DeviceInfo::Pad { device, model, mirror, .. } = info {
            self.router.mirrors.learn(device, mirror);
            self.router.models[device.index()] = Some(model);
        }
        self.players.iter_mut().for_each(|player| player.input.learn(info));
    }

    fn set_ui_has(&mut self, ui: Ui, has: bool) {
        Players::set_ui_has(self, ui, has);
    }

    fn withhold(&mut self, press: Event) {
        each(self.audience(&press)).for_each(|player| self[player].withhold(press));
    }

    fn describe_pad(&self, query: &mut PadQuery) {
        let owners = self.router.owners[query.device().index()];
        query.add_players(u32::from(owners) << 1);
        // Its own player's calibration comes first. Another's serves too, as it must before joining.
        let others = !owners & Seats::MAX >> (Players::MAX - self.seats());
        query.without_players(&mut |query| {
            for seats in [owners, others] {
                each(seats).for_each(|player| self[player].describe_pad(query));
            }
        });
    }
}
