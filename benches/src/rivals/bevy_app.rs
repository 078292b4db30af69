//! What the Bevy rivals share: an app with only time and input, and the feeding of it.

use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseMotion;
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};

use crate::race::Pass;
use crate::workload::{BEVY_KEYS, Input, TICK_MICROS, Workload};

/// What a rival's system has read so far.
#[derive(Resource, Default)]
pub struct Checksum(pub u64);

pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, InputPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(TICK_MICROS)))
        .init_resource::<Checksum>();
    app
}

/// Gives the app one event, as a window would.
pub fn write(world: &mut World, event: Input) {
    match event {
        Input::Key { key, down } => _ = world.write_message(self::key(key, down)),
        Input::Motion { dx, dy } => {
            _ = world.write_message(MouseMotion { delta: Vec2::new(dx, dy) })
        }
    }
}

pub fn key(key: usize, down: bool) -> KeyboardInput {
    KeyboardInput {
        key_code: BEVY_KEYS[key],
        logical_key: Key::Dead(None),
        state: if down { ButtonState::Pressed } else { ButtonState::Released },
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

/// Runs the script, one update a tick.
pub fn pass(workload: &Workload, mut app: App, write: fn(&mut World, Input)) -> Pass<'_> {
    app.update();
    Box::new(move || {
        for events in &workload.ticks {
            events.iter().for_each(|&event| write(app.world_mut(), event));
            app.update();
        }
        std::mem::take(&mut app.world_mut().resource_mut::<Checksum>().0)
    })
}

/// An update with no events and no mapper, which is subtracted from the others.
pub fn empty(workload: &Workload) -> Pass<'_> {
    let mut app = app();
    app.add_systems(Update, |mut checksum: ResMut<Checksum>| checksum.0 += 1);
    pass(workload, app, |_, _| {})
}
