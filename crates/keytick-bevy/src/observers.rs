//! Edges as events for observers.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Edge, Snapshot};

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
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It is triggered once for each such edge, in order, just before `Update`.
        #[derive(EntityEvent, Clone, Debug)]
        pub struct $name {
            /// The player's entity, or the entity of the [`Input`](crate::Input) resource.
            pub entity: Entity,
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
    /// A button action was pressed, or repeated.
    ActionPressed
}
edge_event! {
    /// A button action was released. Its `kind` tells a cancel from the player letting go.
    ActionReleased
}

/// A frame's edges, copied out so that their observers may change the input.
#[derive(Default)]
pub(crate) struct Outbox(Vec<(Entity, ActionEdge)>);

impl Outbox {
    pub fn collect(&mut self, entity: Entity, tick: &Snapshot) {
        let named = |&edge| (entity, ActionEdge { edge, map: tick.map().clone() });
        self.0.extend(tick.edges().iter().map(named));
    }

    pub fn deliver(&mut self, world: &mut World) {
        for (entity, edge) in self.0.drain(..) {
            if edge.kind.is_press() {
                world.trigger(ActionPressed { entity, edge });
            } else if edge.kind.is_release() {
                world.trigger(ActionReleased { entity, edge });
            }
            // What one observer commands is done before the next edge is seen.
            world.flush();
        }
    }
}
