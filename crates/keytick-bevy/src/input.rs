//! What systems read.

use std::ops::{Deref, DerefMut};

use bevy_ecs::resource::Resource;
use bevy_math::Vec2;
use keytick::{ActionMap, Axis2, Button, ButtonState, HandleOrName, Sampler, Snapshot};

use crate::clock::Clock;
use crate::entity::Entities;

/// The game's input, from every device. It derefs to a [`Sampler`], and so to a
/// [`Snapshot`].
///
/// In the fixed schedules it reads as the fixed step, and from `Update` on as the frame. Each edge
/// shows in exactly one step and exactly one frame.
#[derive(Resource, Debug)]
pub struct Input {
    pub(crate) sampler: Sampler,
    // These are no resources of their own, because a system pays for each one that it fetches.
    pub(crate) clock: Clock,
    pub(crate) entities: Entities,
}

impl Input {
    pub(crate) fn new(map: ActionMap) -> Input {
        let mut sampler = Sampler::new(map.clone());
        sampler.enable_steps();
        Input { sampler, clock: Clock::default(), entities: Entities::new(map) }
    }

    /// Takes an action's buffered press, and tells whether there was one.
    #[track_caller]
    pub fn consume(&mut self, action: impl HandleOrName<Button>) -> bool {
        let action = action.handle_in(self);
        self.sampler.consume(action)
    }
}

/// Reads in Bevy's types, for [`Input`] and for each player.
pub trait BevyReads {
    /// The value of an axis2 action, x right and y up.
    ///
    /// # Panics
    /// If the map has no such action. The message gives the nearest match.
    fn vec2(&self, action: impl HandleOrName<Axis2>) -> Vec2;

    /// All that is known of a button action in this tick, such as `presses` and `completed`.
    fn button(&self, action: impl HandleOrName<Button>) -> &ButtonState;
}

impl BevyReads for Snapshot {
    #[track_caller]
    #[inline]
    fn vec2(&self, action: impl HandleOrName<Axis2>) -> Vec2 {
        self.axis2(action).into()
    }

    #[track_caller]
    #[inline]
    fn button(&self, action: impl HandleOrName<Button>) -> &ButtonState {
        &self[action.handle_in(self)]
    }
}

impl Deref for Input {
    type Target = Sampler;

    #[inline]
    fn deref(&self) -> &Sampler {
        &self.sampler
    }
}

impl DerefMut for Input {
    #[inline]
    fn deref_mut(&mut self) -> &mut Sampler {
        &mut self.sampler
    }
}
