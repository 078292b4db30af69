//! Edges as events for observers.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Edge, EdgeKind, Snapshot};

/// An edge of a button action, with its name. It derefs to the [`Edge`].
#[derive(Clone, Debug)]
pub struct ActionEdge {
    edge: Edge,
    map: ActionMap,
}

impl ActionEdge {
    /// The action's name. It is empty for the cancel of an action that a new map has taken away.
    pub fn name(&self) -> &str {
        self.map.action_of(self.edge.action).map_or("", |action| action.name())
    }
}

impl Deref for ActionEdge {
    type Target = Edge;

    fn deref(&self) -> &Edge {
        &self.edge
    }
}

macro_rules! edge_event {
    ($(#[$meta:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        ///
        /// It is triggered once for each such edge, in order, just before `Update`.
        #[derive(Clone, Debug)]
        pub struct $name {
            $($fields)*
            edge: ActionEdge,
        }

        impl Deref for $name {
            type Target = ActionEdge;

            fn deref(&self) -> &ActionEdge {
                &self.edge
            }
        }
    };
}

edge_event! {
    /// A button action of [`Input`](crate::Input) was pressed, or repeated.
    #[derive(Event)]
    ActionPressed {}
}
edge_event! {
    /// A button action of [`Input`](crate::Input) was released. Its `kind` tells a cancel from the
    /// player letting go.
    #[derive(Event)]
    ActionReleased {}
}
edge_event! {
    /// [`ActionPressed`], for one seat of the [`Couch`](crate::Couch).
    #[derive(EntityEvent)]
    PlayerPressed {
        /// An entity that has the seat's [`Player`](crate::Player).
        pub entity: Entity,
    }
}
edge_event! {
    /// [`ActionReleased`], for one seat of the [`Couch`](crate::Couch).
    #[derive(EntityEvent)]
    PlayerReleased {
        /// An entity that has the seat's [`Player`](crate::Player).
        pub entity: Entity,
    }
}

/// Bevy registers an event with its first observer, so a game that only polls pays for no triggers.
pub(crate) fn is_observed<E: Event>(world: &World) -> bool {
    world.event_key::<E>().is_some()
}

/// A frame's edges, copied out so that their observers may change the input.
#[derive(Default)]
pub(crate) struct Outbox(Vec<(Option<Entity>, ActionEdge)>);

impl Outbox {
    pub fn collect(&mut self, player: Option<Entity>, tick: &Snapshot) {
        let named = |&edge| (player, ActionEdge { edge, map: tick.map().clone() });
        self.0.extend(tick.edges().iter().filter(|edge| edge.kind != EdgeKind::Resume).map(named));
    }

    pub fn deliver(&mut self, world: &mut World) {
        for (player, edge) in self.0.drain(..) {
            match (player, edge.kind.is_press()) {
                (None, true) => world.trigger(ActionPressed { edge }),
                (None, false) => world.trigger(ActionReleased { edge }),
                (Some(entity), true) => world.trigger(PlayerPressed { entity, edge }),
                (Some(entity), false) => world.trigger(PlayerReleased { entity, edge }),
            }
            // What one observer commands is done before the next edge is seen.
            world.flush();
        }
    }
}
