//! Steps follow `Time<Virtual>`, for one player and on the couch.

use bevy::prelude::*;
use keytick_bevy::keytick::EdgeKind::*;
use keytick_bevy::keytick::{Device, Snapshot};
use keytick_bevy::prelude::*;

use crate::game::{Game, edge, edges};

const MAP: &str = r#"
[actions]
jump = "Space"
aim = "Mouse.Delta"
turn = { positive = "D", negative = "A", per_second = 3 }
reload = { bind = "R", tap = 0.2 }
holster = { bind = "R", hold = 0.2 }
dodge = { bind = "Shift", taps = 2, within = 0.4 }
next = { bind = "Down", repeat = { delay = 0.1, every = 0.1 } }
"#;

#[derive(Resource, Default)]
struct SeatSteps(Vec<Snapshot>);

fn game() -> Game {
    let mut game = Game::with(|app| {
        app.add_plugins(KeytickPlugin::new(ActionMap::from_toml(MAP).unwrap()).with_seats(2));
        let note = |couch: Res<Couch>, mut steps: ResMut<SeatSteps>| {
            steps.0.push(Snapshot::clone(&couch[1]));
        };
        app.init_resource::<SeatSteps>().add_systems(FixedUpdate, note);
    });
    game.app.world_mut().resource_mut::<Couch>().assign(1, Device::KEYBOARD);
    game
}

impl Game {
    pub fn time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.app.world_mut().resource_mut()
    }

    /// The steps of so many frames of 10 ms, as `Input` and as a seat saw them.
    fn steps(&mut self, frames: usize) -> [Vec<Snapshot>; 2] {
        let steps = (0..frames).flat_map(|_| self.frame(10).steps).collect();
        [steps, std::mem::take(&mut self.app.world_mut().resource_mut::<SeatSteps>().0)]
    }
}

#[test]
fn the_step_after_a_pause_sees_what_is_held_and_nothing_of_what_happened() {
    let mut game = game();
    game.down(KeyCode::KeyD).down(KeyCode::KeyR).steps(4);
    game.time().pause();
    game.tap(KeyCode::Space).motion(50.0, 0.0).down(KeyCode::ArrowDown);
    let frames: Vec<Snapshot> = (0..500).flat_map(|_| game.frame(10).frames).collect();
    assert_eq!(frames.iter().filter(|frame| frame.pressed("next")).count(), 50);

    game.time().unpause();
    for steps in game.steps(2) {
        let [step] = &steps[..] else { panic!("{} steps", steps.len()) };
        assert!(step.edges().iter().all(|edge| !edge.kind.is_press()), "{:?}", edges(&steps));
        assert!(step.down("next") && !step.down("holster"));
        assert_eq!((step.axis2("aim"), step.axis("turn")), ([0.0; 2], 0.06));
    }
}

#[test]
fn at_a_quarter_of_the_speed_a_rate_goes_a_quarter_as_far_and_a_hold_takes_four_times_as_long() {
    for (speed, holds) in [(1.0, 1), (0.25, 0)] {
        let mut game = game();
        game.time().set_relative_speed(speed);
        for steps in game.down(KeyCode::KeyD).down(KeyCode::KeyR).steps(72) {
            let turned: f32 = steps.iter().map(|step| step.axis("turn")).sum();
            assert!((turned - 3.0 * 0.72 * speed).abs() < 1e-4, "{turned} at {speed}");
            assert_eq!(edges(&steps), vec![edge("holster", Press); holds]);
        }
    }
}

#[test]
fn an_app_that_runs_only_on_events_times_a_tap_from_the_event_that_woke_it() {
    let mut game = game();
    let (down, up) = (game.down(KeyCode::KeyR).frame(9000), game.up(KeyCode::KeyR).frame(80));
    for ticks in [[down.frames, up.frames].concat(), [down.steps, up.steps].concat()] {
        assert_eq!(edges(&ticks), [edge("reload", Press), edge("reload", Release)]);
    }
}

#[test]
fn and_a_long_wait_between_two_taps_is_no_double_tap() {
    let mut game = game();
    game.tap(KeyCode::ShiftLeft).frame(9000);
    assert_eq!(edges(&game.tap(KeyCode::ShiftLeft).frame(9000).frames), []);
    assert!(game.tap(KeyCode::ShiftLeft).frame(100).frames[0].pressed("dodge"));
}

#[test]
#[cfg(feature = "winit")]
fn and_is_kept_awake_for_as_long_as_a_key_is_held() {
    let mut game = game();
    game.app.insert_resource(bevy::winit::WinitSettings::desktop_app());
    let asks_for_frame = |game: &mut Game| {
        game.frame(10);
        game.app.world_mut().resource_mut::<Messages<bevy::window::RequestRedraw>>().drain().count()
            > 0
    };
    assert!(!asks_for_frame(&mut game));
    assert!(asks_for_frame(game.down(KeyCode::KeyR)));
    asks_for_frame(game.up(KeyCode::KeyR));
    assert!(!asks_for_frame(&mut game));
}

#[test]
fn a_step_of_half_a_second_gets_the_presses_of_all_its_frames() {
    let mut game = game();
    game.app.world_mut().resource_mut::<Time<Fixed>>().set_timestep_seconds(0.5);
    game.tap(KeyCode::Space);
    let steps: Vec<Snapshot> = (0..55).flat_map(|_| game.frame(10).steps).collect();
    assert_eq!(edges(&steps), [edge("jump", Press), edge("jump", Release)]);
}
