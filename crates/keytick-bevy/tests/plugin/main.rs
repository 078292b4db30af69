//! The plugin in a headless app, fed the messages that bevy_winit and bevy_gilrs write.

#[cfg(feature = "asset")]
mod assets;
mod bots;
mod couch;
mod entities;
mod game;
mod game_time;
mod handovers;
mod pads;
mod peers;
mod platforms;
mod rates;
mod reacting;
#[cfg(all(feature = "ui", feature = "egui"))]
#[path = "../scene/mod.rs"]
mod scene;
mod stage;
#[cfg(feature = "state")]
mod states;
mod tapes;
mod typed;
#[cfg(all(feature = "ui", feature = "egui"))]
mod ui;
mod windows;
