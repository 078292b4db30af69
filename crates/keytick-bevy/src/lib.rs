//! Keytick for Bevy: named actions that lose no press, in `Update` and `FixedUpdate` alike.
//!
//! ```
//! use bevy::prelude::*;
//! use keytick_bevy::prelude::*;
//!
//! fn walk(input: Res<Input>, mut body: Single<&mut Transform>) {
//!     body.translation += input.vec2("move").extend(0.0);
//! }
//!
//! let map = ActionMap::from_toml(r#"actions.move = ["WASD", "Pad.LeftStick"]"#)?;
//! App::new()
//!     .add_plugins((MinimalPlugins, KeytickPlugin::new(map)))
//!     .add_systems(FixedUpdate, walk)
//!     .update();
//! # Ok::<(), keytick_bevy::keytick::Error>(())
//! ```
//!
//! # A frame
//!
//! ```text
//! StateTransition     states change
//! RunFixedMainLoop    KeytickSystems::Gather   contexts switch, and the frame's events are queued
//!   each fixed step     a step's tick, then FixedFirst to FixedLast
//!                     KeytickSystems::Frame    the frame's tick, then observers
//! Update
//! ```
#![forbid(unsafe_code)]

mod app;
#[cfg(feature = "asset")]
mod asset;
mod clock;
mod conditions;
mod couch;
mod entity;
mod input;
mod maps;
mod observers;
mod plugin;
mod replay;
mod rumble;
mod source;
#[cfg(feature = "state")]
mod state;
mod typed;
mod ui;

pub use app::KeytickApp;
#[cfg(feature = "asset")]
pub use asset::{MapAsset, MapReloaded};
pub use conditions::{action_completed, action_down, action_pressed, action_released};
pub use couch::{Couch, Player, SeatChanged};
pub use entity::{EntityInput, InputFeed};
pub use input::{BevyReads, Input};
pub use keytick;
pub use keytick_bevy_derive::TypedAction;
pub use observers::{ActionEdge, ActionPressed, ActionReleased, PlayerPressed, PlayerReleased};
pub use plugin::{KeytickPlugin, KeytickSystems};
pub use rumble::PadMotors;
#[doc(hidden)]
pub use source::Platform;
pub use source::{Pads, Typing};
#[cfg(feature = "state")]
pub use state::ContextsInStates;
pub use typed::TypedAction;
#[cfg(feature = "ui")]
pub use ui::InputOwner;

/// What most games use. No name in it clashes with Bevy's prelude, or with those that games tend to
/// define, such as `Player` and `Action`.
pub mod prelude {
    pub use keytick::{ActionMap, Tape};

    #[cfg(feature = "state")]
    pub use crate::ContextsInStates;
    #[cfg(feature = "ui")]
    pub use crate::InputOwner;
    pub use crate::{ActionPressed, ActionReleased, BevyReads, Input, KeytickPlugin};
    pub use crate::{Couch, KeytickApp, PlayerPressed, PlayerReleased, SeatChanged, TypedAction};
    pub use crate::{EntityInput, InputFeed};
    pub use crate::{action_completed, action_down, action_pressed, action_released};
}

#[cfg(all(doctest, feature = "asset", feature = "state"))]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../docs/bevy-migration.md")]
struct Manual;
