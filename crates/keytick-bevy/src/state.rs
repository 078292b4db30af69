//! Contexts that follow `States`.

use bevy_app::{App, PreStartup, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;

use crate::{Couch, Input, KeytickSystems};

/// Ties contexts to states.
pub trait ContextsInStates {
    /// Keeps `context` on in `state`, and off in others, for [`Input`] and every seat.
    /// Tie it to several states to have it on in
    /// any of them. It switches before the frame's events, so the key that leaves one state does
    /// nothing in the next.
    ///
    /// # Panics
    /// As the app starts, if [`KeytickPlugin`](crate::KeytickPlugin) has not been added by then, or
    /// its map has no such context.
    fn context_in_state<S: States>(&mut self, context: &'static str, state: S) -> &mut Self;
}

/// Each tied context, and how many of its states are current.
#[derive(Resource, Default)]
struct Tied(Vec<(&'static str, u32)>);

impl ContextsInStates for App {
    fn context_in_state<S: States>(&mut self, context: &'static str, state: S) -> &mut App {
        if !self.world().contains_resource::<Tied>() {
            let switch = switch.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
            let switch = switch.before(KeytickSystems::Gather);
            self.init_resource::<Tied>().add_systems(RunFixedMainLoop, switch);
            self.add_systems(PreStartup, check);
        }

        let tied = &mut self.world_mut().resource_mut::<Tied>().into_inner().0;
        let at = tied.iter().position(|&(name, _)| name == context).unwrap_or_else(|| {
            tied.push((context, 0));
            tied.len() - 1
        });
        let count = |change: i32| {
            move |mut tied: ResMut<Tied>| tied.0[at].1 = tied.0[at].1.saturating_add_signed(change)
        };
        self.add_systems(OnEnter(state.clone()), count(1)).add_systems(OnExit(state), count(-1))
    }
}

/// By now every plugin has added its contexts to the map.
fn check(tied: Res<Tied>, input: Option<Res<Input>>) {
    let input = input.expect("context_in_state needs KeytickPlugin");
    for (context, _) in &tied.0 {
        input.map().context(context).unwrap_or_else(|error| panic!("{error}"));
    }
}

/// This runs in every frame, and not on transitions, so that it also covers a new map, and
/// so that a context stays on from one of its states to another.
fn switch(tied: Res<Tied>, mut input: ResMut<Input>, mut couch: Option<ResMut<Couch>>) {
    for &(context, states) in &tied.0 {
        // A reloaded map may have lost the context.
        let _ = input.set_context(context, states > 0);
        let _ = couch.as_mut().map(|couch| couch.set_context(context, states > 0));
    }
}
