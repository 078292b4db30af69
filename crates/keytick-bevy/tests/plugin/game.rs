use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_input::ButtonState;
use bevy_input::gamepad::*;
use bevy_input::keyboard::{Key, KeyboardInput};
use bevy_input::mouse::MouseMotion;
use bevy_window::{PrimaryWindow, Window, WindowEvent, WindowFocused};
use keytick_bevy::keytick::{EdgeKind, Snapshot};
use keytick_bevy::prelude::*;

pub const MAP: &str = r#"
[actions]
jump = ["Space", "Pad.South"]
fire = ["LMB", "Pad.RightTrigger"]
help = "Char.?"
holster = { bind = "R", hold = 0.4 }
move = ["WASD", "Pad.LeftStick"]
turn = { bind = "Pad.RightStickX", per_second = 2.0 }
aim = "Mouse.Delta"
look = "Mouse.Look"
zoom = "Mouse.Wheel"

[contexts.menu]
exclusive = true
actions.confirm = "Space"
"#;

/// A copy of every tick that systems saw.
#[derive(Resource, Default)]
pub struct Seen {
    pub steps: Vec<Snapshot>,
    pub frames: Vec<Snapshot>,
}

/// An app with one window and a fixed step of 20 ms.
pub struct Game {
    pub app: App,
    pub window: Entity,
}

pub fn map() -> ActionMap {
    ActionMap::from_toml(MAP).unwrap()
}

impl Game {
    pub fn new() -> Game {
        Game::with(|app| _ = app.add_plugins(KeytickPlugin::new(map())))
    }

    pub fn with(set_up: impl FnOnce(&mut App)) -> Game {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins)
            .insert_resource(Time::<Fixed>::from_hz(50.0))
            .init_resource::<Seen>()
            .add_systems(FixedFirst, |input: Res<Input>, mut seen: ResMut<Seen>| {
                seen.steps.push(Snapshot::clone(&input));
            })
            .add_systems(Update, |input: Res<Input>, mut seen: ResMut<Seen>| {
                seen.frames.push(Snapshot::clone(&input));
            });
        set_up(&mut app);
        let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
        let mut game = Game { app, window };
        game.frame(0);
        game
    }

    /// Runs a frame of this many milliseconds, and returns what it saw.
    pub fn frame(&mut self, millis: u64) -> Seen {
        let length = TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis));
        self.app.insert_resource(length).update();
        std::mem::take(&mut self.app.world_mut().resource_mut::<Seen>())
    }

    /// Runs a frame of one step, and returns its edges.
    pub fn edges(&mut self) -> Vec<(String, EdgeKind)> {
        edges(&self.frame(20).frames)
    }

    pub fn input(&mut self) -> &mut Input {
        self.app.world_mut().resource_mut::<Input>().into_inner()
    }

    pub fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Game {
        self.app.world_mut().write_message(event.into());
        self
    }

    pub fn stroke(&self, key_code: KeyCode, state: ButtonState) -> KeyboardInput {
        let (logical_key, window) = (Key::Dead(None), self.window);
        KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window }
    }

    pub fn down(&mut self, key: KeyCode) -> &mut Game {
        self.send(self.stroke(key, ButtonState::Pressed))
    }

    pub fn up(&mut self, key: KeyCode) -> &mut Game {
        self.send(self.stroke(key, ButtonState::Released))
    }

    pub fn tap(&mut self, key: KeyCode) -> &mut Game {
        self.down(key).up(key)
    }

    pub fn motion(&mut self, x: f32, y: f32) -> &mut Game {
        self.send(MouseMotion { delta: Vec2::new(x, y) })
    }

    pub fn focus(&mut self, focused: bool) -> &mut Game {
        self.send(WindowFocused { window: self.window, focused })
    }

    pub fn new_pad(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.plug(pad, true);
        pad
    }

    pub fn plug(&mut self, pad: Entity, connected: bool) -> &mut Game {
        let event = connection(pad, connected);
        self.app.world_mut().write_message(event.clone());
        self.pad(event)
    }

    pub fn button(&mut self, pad: Entity, button: GamepadButton, value: f32) -> &mut Game {
        self.pad(RawGamepadButtonChangedEvent::new(pad, button, value))
    }

    pub fn axis(&mut self, pad: Entity, axis: GamepadAxis, value: f32) -> &mut Game {
        self.pad(RawGamepadAxisChangedEvent::new(pad, axis, value))
    }

    fn pad(&mut self, event: impl Into<RawGamepadEvent>) -> &mut Game {
        self.app.world_mut().write_message(event.into());
        self
    }
}

pub fn connection(pad: Entity, connected: bool) -> GamepadConnectionEvent {
    let plugged =
        GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
    GamepadConnectionEvent::new(
        pad,
        if connected { plugged } else { GamepadConnection::Disconnected },
    )
}

pub fn edges(ticks: &[Snapshot]) -> Vec<(String, EdgeKind)> {
    let mut edges = Vec::new();
    for tick in ticks {
        let name = |action| tick.map().action_of(action).unwrap().name().to_owned();
        edges.extend(tick.edges().iter().map(|edge| (name(edge.action), edge.kind)));
    }
    edges
}

pub fn edge(name: &str, kind: EdgeKind) -> (String, EdgeKind) {
    (name.into(), kind)
}
