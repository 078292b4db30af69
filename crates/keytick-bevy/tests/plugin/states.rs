use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use keytick_bevy::keytick::EdgeKind::*;
use keytick_bevy::prelude::*;

use crate::game::{Game, edge, map};

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Options,
    Playing,
}

fn with_menus() -> Game {
    Game::with(|app| {
        app.add_plugins((StatesPlugin, KeytickPlugin::new(map())))
            .init_state::<Screen>()
            .context_in_state("menu", Screen::Title)
            .context_in_state("menu", Screen::Options);
    })
}

fn go(game: &mut Game, screen: Screen) -> &mut Game {
    game.app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
    game
}

#[test]
fn the_key_that_closes_a_menu_does_not_also_jump() {
    let mut game = with_menus();
    assert_eq!(game.down(KeyCode::Space).edges(), [edge("confirm", Press)]);
    assert_eq!(go(&mut game, Screen::Playing).edges(), [edge("confirm", Cancel)]);
    assert_eq!(game.up(KeyCode::Space).down(KeyCode::Space).edges(), [edge("jump", Press)]);
}

#[test]
fn a_new_state_gets_the_events_of_its_first_frame() {
    let mut game = with_menus();
    assert_eq!(go(&mut game, Screen::Playing).down(KeyCode::Space).edges(), [edge("jump", Press)]);
}

#[test]
fn a_context_stays_on_from_one_of_its_states_to_another() {
    let mut game = with_menus();
    game.down(KeyCode::Space).frame(20);
    assert_eq!(go(&mut game, Screen::Options).edges(), []);
    assert!(game.input().down("confirm"));
}

#[test]
#[should_panic = "menu"]
fn a_mistyped_context_is_found_at_startup_with_its_nearest_match() {
    Game::with(|app| {
        app.add_plugins(KeytickPlugin::new(map())).context_in_state("mneu", Screen::Title);
    });
}

#[test]
fn a_plugin_that_comes_first_may_tie_its_own_context_to_a_state() {
    let photo_mode = |app: &mut App| {
        let map = ActionMap::from_toml("contexts.photo.actions.snap = 'P'").unwrap();
        app.context_in_state("photo", Screen::Title).add_action_map("photo mode", map);
    };
    let mut game = Game::with(|app| {
        app.add_plugins((StatesPlugin, photo_mode, KeytickPlugin::new(map())));
        app.init_state::<Screen>();
    });
    assert_eq!(game.down(KeyCode::KeyP).edges(), [edge("snap", Press)]);
}
