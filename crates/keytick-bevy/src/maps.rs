//! Plugins add their actions to the game's map.

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Error, Sampler};

use crate::{Couch, Input};

/// The maps of plugins that were added ahead of `KeytickPlugin`.
#[derive(Resource, Default)]
struct Waiting(Vec<(String, ActionMap)>);

#[track_caller]
pub(crate) fn add(world: &mut World, name: &str, map: ActionMap) {
    if !world.contains_resource::<Input>() {
        return world.get_resource_or_init::<Waiting>().0.push((name.into(), map));
    }
    let add = |input: &mut Sampler| -> Result<(), Error> {
        let joined = input.own_map().with_plugin(name, &map)?.keeping_rebinds(input.own_map())?;
        input.set_map(joined);
        Ok(())
    };
    let mut added = add(&mut world.resource_mut::<Input>());
    if let Some(mut couch) = world.get_resource_mut::<Couch>() {
        couch.for_each(|seat| added = added.clone().and_then(|()| add(seat)));
    }
    if let Err(error) = added {
        panic!("{error}");
    }
}

pub(crate) fn add_waiting(world: &mut World) {
    for (name, map) in world.remove_resource::<Waiting>().unwrap_or_default().0 {
        add(world, &name, map);
    }
}
