//! The plugin, and the three systems that make a frame.

use bevy_app::prelude::*;
use bevy_app::{FixedMainScheduleOrder, RunFixedMainLoop};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_time::{Fixed, Real, Time, Virtual};
use keytick::ActionMap;

use crate::Input;
use crate::clock::Frame;
use crate::observers::Outbox;
use crate::source::{self, Source};

/// Adds [`Input`], and feeds it from Bevy's windows and gamepads. It needs Bevy's `TimePlugin`.
pub struct KeytickPlugin {
    map: ActionMap,
    #[cfg(feature = "asset")]
    asset: Option<bevy_asset::AssetPath<'static>>,
}

impl KeytickPlugin {
    /// The plugin for a game with these actions.
    pub fn new(map: ActionMap) -> KeytickPlugin {
        KeytickPlugin {
            map,
            #[cfg(feature = "asset")]
            asset: None,
        }
    }

    /// Swaps in the map at `path` once it loads, and again whenever Bevy reloads it. If it is
    /// missing or wrong, Bevy logs why and the map stays as it was. Add the plugin after
    /// `AssetPlugin`.
    #[cfg(feature = "asset")]
    pub fn with_asset(self, path: impl Into<bevy_asset::AssetPath<'static>>) -> KeytickPlugin {
        KeytickPlugin { asset: Some(path.into()), ..self }
    }
}

/// Where Keytick runs in `RunFixedMainLoop`. Other schedules need no ordering against it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeytickSystems {
    /// Queues the frame's events, before the fixed steps.
    Gather,
    /// Runs the frame's tick and triggers its observers, after the fixed steps.
    Frame,
}

/// Runs ahead of `FixedFirst`, so that every fixed schedule reads the same step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct StepTick;

#[derive(Resource, Default)]
struct Clock(Frame);

impl Plugin for KeytickPlugin {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        let mut step_tick = Schedule::new(StepTick);
        step_tick.set_executor(SingleThreadedExecutor::new()).add_systems(step);
        app.world_mut()
            .resource_mut::<FixedMainScheduleOrder>()
            .insert_before(FixedFirst, StepTick);
        app.add_schedule(step_tick)
            .insert_resource(Input::new(self.map.clone()))
            .init_resource::<Clock>()
            .configure_sets(RunFixedMainLoop, KeytickSystems::Gather.in_set(BeforeFixedMainLoop))
            .configure_sets(RunFixedMainLoop, KeytickSystems::Frame.in_set(AfterFixedMainLoop))
            .add_systems(RunFixedMainLoop, gather.in_set(KeytickSystems::Gather))
            .add_systems(RunFixedMainLoop, frame.in_set(KeytickSystems::Frame));
        source::register(app);
        #[cfg(feature = "asset")]
        crate::asset::register(app, self.asset.clone());
    }
}

/// Bevy's events carry no times, so all are stamped with the frame's start.
fn gather(
    mut input: ResMut<Input>,
    mut source: Source,
    mut clock: ResMut<Clock>,
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
) {
    clock.0 = Frame::new(input.end(), real.delta().min(game.max_delta()), game.delta());
    source.drain(clock.0.start, &mut **input);
}

fn step(mut input: ResMut<Input>, clock: Res<Clock>, fixed: Res<Time<Fixed>>) {
    input.step(clock.0.step_end(fixed.overstep()), true);
}

fn frame(
    world: &mut World,
    inputs: &mut QueryState<(Entity, &mut Input)>,
    mut outbox: Local<Outbox>,
) {
    let end = world.resource::<Clock>().0.end;
    for (entity, mut input) in inputs.iter_mut(world) {
        input.tick(end);
        outbox.collect(entity, &input);
    }
    outbox.deliver(world);
}
