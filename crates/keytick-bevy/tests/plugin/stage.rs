//! A game in which each entity keeps every tick that it showed.

use bevy::prelude::*;
use keytick_bevy::keytick::{EdgeKind, Snapshot};
use keytick_bevy::prelude::*;

use crate::game::Game;

pub const MAP: &str = r#"
[actions]
fire = { bind = "F", buffer = 0.2 }
use = "E"
crouch = { bind = "C", toggle = true }
sprint = { bind = "X", resume = true }
move = "WASD"
forward = { motion = "6", over = "move", button = "use" }

[contexts]
on_foot.actions.jump = "Space"
car.actions = { brake = "Space", horn = "H" }
hud = { active = true, actions.map = "M" }
"#;

/// An entity's steps, and its frames.
#[derive(Component, Default)]
pub struct Ticks(pub [Vec<Snapshot>; 2]);

pub fn stage() -> Game {
    let note = |rate: usize| {
        move |mut all: Query<(&EntityInput, &mut Ticks)>| {
            all.iter_mut().for_each(|(it, mut ticks)| ticks.0[rate].push(Snapshot::clone(it)));
        }
    };
    Game::with(|app| {
        app.add_plugins(KeytickPlugin::new(ActionMap::from_toml(MAP).unwrap()).with_seats(2));
        app.add_systems(FixedFirst, note(0)).add_systems(Update, note(1));
    })
}

impl Game {
    pub fn actor(&mut self, feed: InputFeed) -> Entity {
        let input = EntityInput::new(self.input().map(), feed);
        self.app.world_mut().spawn((input, Ticks::default())).id()
    }

    pub fn ticks(&mut self, entity: Entity) -> [Vec<Snapshot>; 2] {
        std::mem::take(&mut self.app.world_mut().get_mut::<Ticks>(entity).unwrap().0)
    }

    /// An action's presses and releases since the last call, in steps and in frames.
    pub fn edges_of(&mut self, entity: Entity, action: &str) -> [Vec<EdgeKind>; 2] {
        self.ticks(entity).map(|ticks| {
            let edges = ticks.iter().flat_map(|tick| {
                tick.edges().iter().filter(|edge| edge.action == tick.named(action))
            });
            edges.map(|edge| edge.kind).filter(|&kind| kind != EdgeKind::Resume).collect()
        })
    }

    /// Runs two more steps, and checks that both rates have shown these edges.
    #[track_caller]
    pub fn shows(&mut self, entity: Entity, action: &str, edges: &[EdgeKind]) {
        (0..2).for_each(|_| _ = self.frame(20));
        assert_eq!(self.edges_of(entity, action), [edges, edges]);
    }
}
