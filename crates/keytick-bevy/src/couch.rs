//! Several players at one screen.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Notice, Players, Sampler};

/// A sampler for each seat, from [`KeytickPlugin::with_seats`](crate::KeytickPlugin::with_seats).
/// It derefs to [`Players`], and `couch[seat]` reads as [`Input`](crate::Input) does.
#[derive(Resource, Debug)]
pub struct Couch(Players);

/// Makes an entity a seat's: it indexes the [`Couch`], and the entity gets that seat's
/// [`PlayerPressed`](crate::PlayerPressed) and [`PlayerReleased`](crate::PlayerReleased), unless it
/// has an [`EntityInput`](crate::EntityInput) to get them from. Devices and rebinds belong to the
/// seat, so they outlive a despawn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player(pub usize);

/// Triggered just before `Update` when a player joins, drops out or returns.
#[derive(Event, Clone, Copy, Debug)]
pub struct SeatChanged(pub Notice);

impl Couch {
    #[track_caller]
    pub(crate) fn new(map: ActionMap, seats: usize) -> Couch {
        let mut couch = Couch(Players::new(map, seats));
        couch.for_each(Sampler::enable_steps);
        couch
    }

    pub(crate) fn for_each(&mut self, mut work: impl FnMut(&mut Sampler)) {
        (0..self.seats()).for_each(|seat| work(&mut self.0[seat]));
    }
}

#[cold]
pub(crate) fn no_such_seat(seat: usize) -> ! {
    panic!("an entity reads seat {seat}, so it needs `with_seats({})`", seat + 1)
}

impl Index<usize> for Couch {
    type Output = Sampler;

    #[inline]
    fn index(&self, seat: usize) -> &Sampler {
        &self.0[seat]
    }
}

impl IndexMut<usize> for Couch {
    #[inline]
    fn index_mut(&mut self, seat: usize) -> &mut Sampler {
        &mut self.0[seat]
    }
}

impl Index<&Player> for Couch {
    type Output = Sampler;

    #[inline]
    fn index(&self, player: &Player) -> &Sampler {
        &self.0[player.0]
    }
}

impl IndexMut<&Player> for Couch {
    #[inline]
    fn index_mut(&mut self, player: &Player) -> &mut Sampler {
        &mut self.0[player.0]
    }
}

impl Deref for Couch {
    type Target = Players;

    #[inline]
    fn deref(&self) -> &Players {
        &self.0
    }
}

impl DerefMut for Couch {
    #[inline]
    fn deref_mut(&mut self) -> &mut Players {
        &mut self.0
    }
}
