//! Scenes: a JSON object of named entities, each with `tags` and `components`.
//!
//! ```
//! let scene = keytick_flight::scene::load(r#"{
//!     "Player": { "components": { "PlayerFlightInput": {}, "FlightIntent": {} } }
//! }"#)?;
//! assert!(scene.problems()[0].contains("no entity has KeyboardInput"));
//! # Ok::<(), keytick::Error>(())
//! ```

mod components;

use std::collections::BTreeSet;

use hecs::{Component, Entity, EntityBuilder, EntityRef, World};
use keytick::Error;
use keytick::document::{Document, Node, Value, quote};

use crate::{
    Dead, FlightIntent, KeyboardInput, PlayerFlightInput, ShipFlight, Transform6DOF, Velocity6DOF,
};

/// An entity's name in its scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub String);

/// An entity's tags, but for `dead`, which is the component [`Dead`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<String>);

/// The props of `Renderable` as they were written, for whatever draws.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renderable(pub Vec<(String, Value)>);

impl Renderable {
    /// The prop of this name, such as `shape`.
    pub fn get(&self, prop: &str) -> Option<&Value> {
        self.0.iter().find(|(name, _)| name == prop).map(|(_, value)| value)
    }
}

/// A loaded scene.
pub struct Scene {
    /// Its entities, each with a [`Name`] and [`Tags`].
    pub world: World,
    written: Vec<Entity>,
}

/// Reads a scene. An error has its line, column and path, and the nearest match to an unknown name.
pub fn load(json: &str) -> Result<Scene, Error> {
    Document::from_json(json)?.read(|root| {
        let mut scene = Scene { world: World::new(), written: Vec::new() };
        let (mut names, mut builder) = (BTreeSet::new(), EntityBuilder::new());
        for entity in root.entries()? {
            if !names.insert(entity.name()) {
                return Err(entity.name_error("this is given twice"));
            }
            read_entity(&entity, &mut builder)?;
            scene.written.push(scene.world.spawn(builder.build()));
        }
        Ok(scene)
    })
}

fn read_entity(entity: &Node, builder: &mut EntityBuilder) -> Result<(), Error> {
    let [tags, components] = entity.fields("field", ["tags", "components"])?;
    let mut kept = Tags::default();
    for tag in tags.iter().flat_map(Node::items) {
        match tag.text()? {
            tag if tag.trim().eq_ignore_ascii_case("dead") => _ = builder.add(Dead),
            tag => kept.0.push(tag.into()),
        }
    }
    builder.add(Name(entity.name().into())).add(kept);
    components.map_or(Ok(()), |components| components::read(&components, builder))
}

impl Scene {
    /// The entity of this name.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        let is_named = |entity: &EntityRef| entity.get::<&Name>().is_some_and(|own| own.0 == name);
        self.entities().find(is_named).map(|entity| entity.entity())
    }

    /// The first entity written with `PlayerFlightInput`.
    pub fn player(&self) -> Option<Entity> {
        self.players().next().map(|entity| entity.entity())
    }

    /// Whether some entity has [`KeyboardInput`].
    pub fn has_keyboard(&self) -> bool {
        self.world.query::<&KeyboardInput>().iter().next().is_some()
    }

    /// Each reason why a player's ship will not respond, as a sentence to show.
    pub fn problems(&self) -> Vec<String> {
        fn lacks<T: Component>(ship: &EntityRef, name: &str) -> Option<String> {
            (!ship.has::<T>()).then(|| format!("it has no {name}"))
        }
        let unplugged = (!self.has_keyboard())
            .then(|| "no entity has KeyboardInput; add it to a global entity".to_string());
        let mut problems = Vec::new();
        for ship in self.players() {
            let name = ship.get::<&Name>().map_or_else(String::new, |name| quote(&name.0));
            let causes = [
                unplugged.clone(),
                ship.has::<Dead>().then(|| "it is tagged dead".into()),
                lacks::<FlightIntent>(&ship, "FlightIntent"),
                lacks::<ShipFlight>(&ship, "ShipFlight"),
                lacks::<Velocity6DOF>(&ship, "Velocity6DOF"),
                lacks::<Transform6DOF>(&ship, "Transform6DOF"),
            ];
            let causes = causes.into_iter().flatten();
            problems.extend(causes.map(|cause| format!("{name} will not respond: {cause}")));
        }
        problems
    }

    fn entities(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.written.iter().filter_map(|&entity| self.world.entity(entity).ok())
    }

    fn players(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.entities().filter(|entity| entity.has::<PlayerFlightInput>())
    }
}
