//! A map as an asset.

use std::sync::{Arc, OnceLock};

use bevy_app::{App, PreStartup, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, prelude::*};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use keytick::document::{Document, Value, utf8};
use keytick::{ActionMap, Sampler};

use crate::typed::Declared;
use crate::{Couch, Input};

/// A map in TOML or JSON. A load with this type takes a file of any name; an untyped one, such as of
/// a folder, takes `*.keytick.toml` and `*.keytick.json`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MapAsset(pub ActionMap);

/// Triggered when the map of [`KeytickPlugin::with_asset`](crate::KeytickPlugin::with_asset) has
/// been swapped in, the first time too.
#[derive(Event, Clone, Debug)]
pub struct MapReloaded(pub ActionMap);

#[derive(TypePath)]
struct MapLoader {
    /// The file that the game follows, if any.
    followed: Option<AssetPath<'static>>,
    /// The game's map at start-up, whose conditions, processors and plugins a file may name.
    game: Arc<OnceLock<ActionMap>>,
}

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<MapAsset, BevyError> {
        // The parser refuses a text that is over the limit, so the rest need not be read.
        let mut bytes = Vec::new();
        reader.take(Document::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        let document = Document::from_text(utf8(&bytes)?)?;
        let game = self.game.get().cloned().unwrap_or_default();
        let map = match self.followed.as_ref() == Some(context.path()) {
            true => game.reload_document(&document)?,
            false => game.extensions().load_document(&document)?,
        };
        // Editors empty a file before they write it, and a watcher may catch it then.
        if map.actions().is_empty() || *document.value() == Value::Table(Vec::new()) {
            return Err("the map has no actions".into());
        }
        Ok(MapAsset(map))
    }

    fn extensions(&self) -> &[&str] {
        &["keytick.toml", "keytick.json"]
    }
}

#[derive(Resource)]
struct Followed(Handle<MapAsset>);

pub(crate) fn register(app: &mut App, path: Option<AssetPath<'static>>) {
    let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
        assert!(path.is_none(), "add AssetPlugin, or DefaultPlugins, before KeytickPlugin");
        return;
    };
    let game = Arc::<OnceLock<ActionMap>>::default();
    let loader = MapLoader { followed: path.clone(), game: game.clone() };
    app.init_asset::<MapAsset>().register_asset_loader(loader);
    if path.is_some() {
        app.add_systems(PreUpdate, reload);
    }
    // By then every plugin has added to the map.
    app.add_systems(PreStartup, move |input: Res<Input>, mut commands: Commands| {
        game.get_or_init(|| input.map().reset_all());
        if let Some(path) = &path {
            commands.insert_resource(Followed(server.load(path)));
        }
    });
}

/// A load that fails changes no asset, so the map stays as it was.
fn reload(
    mut events: MessageReader<AssetEvent<MapAsset>>,
    followed: Res<Followed>,
    maps: Res<Assets<MapAsset>>,
    declared: Res<Declared>,
    mut input: ResMut<Input>,
    couch: Option<ResMut<Couch>>,
    mut commands: Commands,
) {
    let id = followed.0.id();
    if events.read().filter(|event| event.is_added(id) || event.is_modified(id)).count() > 0
        && let Some(MapAsset(map)) = maps.get(id)
    {
        if let Err(error) = declared.check(map) {
            return log::error!("the map was not swapped in: {error}");
        }
        let mut swap = |input: &mut Sampler| match input.own_map().reload(map.source().clone()) {
            Ok(rebound) => input.set_map(rebound),
            Err(error) => {
                log::error!("the map was not swapped in: {error}")
            }
        };
        swap(&mut input);
        couch.into_iter().for_each(|mut couch| couch.for_each(&mut swap));
        commands.trigger(MapReloaded(map.clone()));
    }
}
