//! Input as a component.

mod coded;
mod contexts;
mod mirror;
mod packed;
mod ticks;

use std::ops::Deref;

use bevy_ecs::component::Component;
use bevy_math::Vec2;
use keytick::rollback::{Layout, Packed, Unpacker};
use keytick::{ActionMap, Axis, Axis2, Bot, Button, Error, Facing, HandleOrName, Snapshot};

use coded::Coded;
use contexts::Contexts;
use mirror::Mirror;
use packed::Unpacked;
pub(crate) use ticks::{Entities, Rate};

/// An entity's own input, with its own contexts. It derefs to a [`Snapshot`], so one system reads a
/// player, a bot and a remote peer alike. Like [`Input`](crate::Input), it reads as the fixed step
/// in the fixed schedules, and as the frame from `Update` on. Packed bytes have only one rate, that
/// of [`unpack`](EntityInput::unpack).
///
/// The entity gets [`PlayerPressed`](crate::PlayerPressed) and
/// [`PlayerReleased`](crate::PlayerReleased).
#[derive(Component, Clone, Debug)]
pub struct EntityInput {
    source: Source,
    contexts: Contexts,
    facing: Option<Facing>,
    frozen: bool,
}

/// What drives an [`EntityInput`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputFeed {
    /// Every device, as [`Input`](crate::Input) hears them, with its rebinds and tapes.
    AllDevices,
    /// The devices, rebinds and tapes of this seat of the [`Couch`](crate::Couch).
    Seat(usize),
    /// The game's own calls, such as [`EntityInput::press`].
    Code,
}

#[derive(Clone, Debug)]
enum Source {
    Mirror(Box<Mirror>),
    Coded(Box<Coded>),
    Unpacked(Unpacked),
}

impl EntityInput {
    /// Input with the actions of `map`, which is usually `input.map()`.
    pub fn new(map: &ActionMap, feed: InputFeed) -> EntityInput {
        EntityInput::of(Source::new(map, feed, None))
    }

    /// Input that [`unpack`](EntityInput::unpack) feeds. It is game state: roll it back by `clone`.
    pub fn packed<const N: usize>(layout: &Layout<N>) -> EntityInput {
        EntityInput::of(Source::Unpacked(Unpacked::new(layout.unpacker())))
    }

    /// Starts with this context on.
    ///
    /// # Panics
    /// If the map has no such context. The message gives the nearest match.
    #[track_caller]
    pub fn with_context(mut self, name: &str) -> EntityInput {
        self.set_context(name, true).unwrap_or_else(|error| panic!("{error}"));
        self
    }

    /// What drives it, or `None` for packed bytes.
    pub fn feed(&self) -> Option<InputFeed> {
        match &self.source {
            Source::Mirror(mirror) => {
                Some(mirror.seat.map_or(InputFeed::AllDevices, InputFeed::Seat))
            }
            Source::Coded(_) => Some(InputFeed::Code),
            Source::Unpacked(_) => None,
        }
    }

    /// Hands the entity to another driver, as for a cutscene. Its contexts stay, and the next tick
    /// cancels what was held. What the new driver has pressed already does not reach it.
    pub fn set_feed(&mut self, feed: InputFeed) {
        if self.feed() == Some(feed) {
            return;
        }
        let last = [Rate::Step, Rate::Frame].map(|rate| self.source.read(rate).clone());
        self.source = Source::new(self.map(), feed, Some((last, self.source.shown())));
        if let Source::Coded(coded) = &mut self.source {
            coded.each(|bot| {
                self.contexts.apply_to(bot);
                bot.set_facing(self.facing.unwrap_or_default());
                bot.set_frozen(self.frozen);
            });
        }
    }

    /// Switches a context on, above the entity's others, or off. The error for an unknown name gives
    /// the nearest match.
    ///
    /// Entities on one seat share its controls, so a context of one hides those controls from the
    /// others. Each reads only the actions of its own contexts and of those that the game switched.
    pub fn set_context(&mut self, name: &str, active: bool) -> Result<(), Error> {
        self.map().context(name)?;
        if self.has_switched(name) != Some(active) {
            self.contexts.set(name, active);
            match &mut self.source {
                Source::Mirror(mirror) => mirror.contexts_changed(),
                Source::Coded(coded) => coded.switch(|bot| _ = bot.set_context(name, active)),
                Source::Unpacked(unpacked) => unpacked.player.set_context(name, active)?,
            }
        }
        Ok(())
    }

    /// Whether a context is on for this entity, by its own switch or from the start.
    pub fn has_context(&self, name: &str) -> bool {
        self.has_switched(name).unwrap_or_else(|| contexts::starts_on(self.map(), name))
    }

    /// Takes an action's buffered press, and tells whether there was one.
    #[track_caller]
    pub fn consume(&mut self, action: impl HandleOrName<Button>) -> bool {
        let action = action.handle_in(self);
        match &mut self.source {
            Source::Mirror(mirror) => mirror.consume(action),
            Source::Coded(coded) => coded.consume(action),
            Source::Unpacked(unpacked) => unpacked.player.consume(action),
        }
    }

    /// Tells motions which way is forward.
    pub fn set_facing(&mut self, facing: Facing) {
        let turns = self.facing.replace(facing).unwrap_or_default() != facing;
        match &mut self.source {
            Source::Coded(coded) if turns => coded.switch(|bot| bot.set_facing(facing)),
            Source::Mirror(_) | Source::Coded(_) => {}
            Source::Unpacked(unpacked) => unpacked.player.set_facing(facing),
        }
    }

    /// Stops or restarts the clock of holds, buffers and windows, as for hit-stop.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
        match &mut self.source {
            Source::Mirror(_) => {}
            Source::Coded(coded) => coded.each(|bot| bot.set_frozen(frozen)),
            Source::Unpacked(unpacked) => unpacked.player.set_frozen(frozen),
        }
    }

    /// Runs one tick on these bytes, at once. Call it at the start of each tick of the simulation.
    ///
    /// # Panics
    /// Unless this was made by [`packed`](EntityInput::packed), with a layout of `N` bytes.
    #[track_caller]
    pub fn unpack<const N: usize>(&mut self, packed: Packed<N>) {
        let ticked = match &mut self.source {
            Source::Unpacked(unpacked) => unpacked.tick(packed),
            _ => false,
        };
        assert!(ticked, "`unpack` needs an `EntityInput::packed` whose layout has {N} bytes");
    }

    /// The unpacker behind [`packed`](EntityInput::packed), for the reads that only it has.
    pub fn unpacker<const N: usize>(&self) -> Option<&Unpacker<N>> {
        let Source::Unpacked(unpacked) = &self.source else { return None };
        unpacked.unpacker()
    }

    fn of(source: Source) -> EntityInput {
        EntityInput { source, contexts: Contexts::default(), facing: None, frozen: false }
    }

    fn has_switched(&self, name: &str) -> Option<bool> {
        self.contexts.get(name)
    }
}

/// Driving it by code. Each change shows in the next step and in the next frame. These do nothing
/// while the feed is not [`InputFeed::Code`], so a bot's system may run on while a player has the
/// entity.
impl EntityInput {
    /// Puts a button action down, until it is released.
    #[track_caller]
    #[inline]
    pub fn press(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        self.set_down(action, true)
    }

    /// Lets a button action go.
    #[track_caller]
    #[inline]
    pub fn release(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        self.set_down(action, false)
    }

    /// Presses and releases within one tick.
    #[track_caller]
    pub fn tap(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        let action = action.handle_in(self);
        self.drive(|bot| _ = bot.tap(action))
    }

    /// Presses or releases, for code that decides anew on each tick.
    #[track_caller]
    #[inline]
    pub fn set_down(&mut self, action: impl HandleOrName<Button>, down: bool) -> &mut Self {
        let action = action.handle_in(self);
        self.drive(|bot| _ = bot.set_down(action, down))
    }

    /// Sets what an axis action reads from now on.
    #[track_caller]
    #[inline]
    pub fn set_axis(&mut self, action: impl HandleOrName<Axis>, value: f32) -> &mut Self {
        let action = action.handle_in(self);
        self.drive(|bot| _ = bot.set_axis(action, value))
    }

    /// The same for an axis2 action: x grows right and y grows up.
    #[track_caller]
    #[inline]
    pub fn set_vec2(&mut self, action: impl HandleOrName<Axis2>, value: Vec2) -> &mut Self {
        let action = action.handle_in(self);
        self.drive(|bot| _ = bot.set_axis2(action, value.into()))
    }

    /// Puts every action at rest. Holds end as cancelled.
    pub fn cancel_all(&mut self) -> &mut Self {
        self.drive(|bot| _ = bot.cancel_all())
    }

    #[inline]
    fn drive(&mut self, command: impl FnMut(&mut Bot)) -> &mut Self {
        if let Source::Coded(coded) = &mut self.source {
            coded.each(command);
        }
        self
    }
}

impl Source {
    /// A source that goes on from each rate's `last` tick, of which one is shown.
    fn new(map: &ActionMap, feed: InputFeed, last: Option<([Snapshot; 2], Rate)>) -> Source {
        match feed {
            InputFeed::AllDevices => Source::Mirror(Box::new(Mirror::new(map, None, last))),
            InputFeed::Seat(seat) => Source::Mirror(Box::new(Mirror::new(map, Some(seat), last))),
            InputFeed::Code => Source::Coded(Box::new(Coded::new(map, last))),
        }
    }

    /// The rate that ticked last.
    #[inline]
    fn shown(&self) -> Rate {
        match self {
            Source::Mirror(mirror) => mirror.shown(),
            Source::Coded(coded) => coded.shown(),
            Source::Unpacked(_) => Rate::Step,
        }
    }

    /// A rate's last tick.
    #[inline]
    fn read(&self, rate: Rate) -> &Snapshot {
        match self {
            Source::Mirror(mirror) => mirror.read(rate),
            Source::Coded(coded) => coded.read(rate),
            Source::Unpacked(unpacked) => unpacked.player.snapshot(),
        }
    }
}

fn buttons(map: &ActionMap) -> impl Iterator<Item = Button> {
    map.actions().iter().filter_map(|action| action.handle())
}

impl Deref for EntityInput {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        match &self.source {
            Source::Mirror(mirror) => mirror.read(mirror.shown()),
            Source::Coded(coded) => coded.read(coded.shown()),
            Source::Unpacked(unpacked) => unpacked.player.snapshot(),
        }
    }
}
