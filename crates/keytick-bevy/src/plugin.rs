//! The plugin, and the three systems that make a frame.

use bevy_app::prelude::*;
use bevy_app::{FixedMain, RunFixedMainLoop};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemState};
use bevy_time::{Fixed, Real, Time, Virtual};
use keytick::{ActionMap, Sampler, Snapshot};

use crate::couch::no_such_seat;
use crate::entity::Rate;
use crate::observers::Outbox;
use crate::source::{self, Source};
use crate::typed::Declared;
use crate::{Couch, EntityInput, Input, Player, SeatChanged, maps, replay, ui};

/// Adds [`Input`], and feeds it from Bevy's windows and gamepads. It needs Bevy's `TimePlugin`.
pub struct KeytickPlugin {
    map: ActionMap,
    seats: Option<usize>,
    #[cfg(feature = "asset")]
    asset: Option<bevy_asset::AssetPath<'static>>,
}

impl KeytickPlugin {
    /// The plugin for a game with these actions.
    pub fn new(map: ActionMap) -> KeytickPlugin {
        KeytickPlugin {
            map,
            seats: None,
            #[cfg(feature = "asset")]
            asset: None,
        }
    }

    /// Also adds a [`Couch`] of 1 to 16 seats, which players take by pressing a button. [`Input`]
    /// still hears every device, for menus that anyone may steer.
    pub fn with_seats(self, seats: usize) -> KeytickPlugin {
        KeytickPlugin { seats: Some(seats), ..self }
    }

    /// Swaps in the map at `path` once it loads, and again whenever Bevy reloads it. Rebinds are
    /// kept. If the file is missing or wrong, Bevy logs why and the map stays as it was. Add the
    /// plugin after `AssetPlugin`.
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

impl Plugin for KeytickPlugin {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        app.insert_resource(Input::new(self.map.clone()))
            .configure_sets(RunFixedMainLoop, KeytickSystems::Gather.in_set(BeforeFixedMainLoop))
            .configure_sets(RunFixedMainLoop, KeytickSystems::Frame.in_set(AfterFixedMainLoop))
            .add_systems(RunFixedMainLoop, gather.in_set(KeytickSystems::Gather))
            // Ahead of `FixedFirst`, so that every fixed schedule reads the same step.
            .add_systems(FixedMain, step.before(FixedMain::run_fixed_main))
            .add_systems(RunFixedMainLoop, frame.in_set(KeytickSystems::Frame));
        if let Some(seats) = self.seats {
            app.insert_resource(Couch::new(self.map.clone(), seats));
        }
        maps::add_waiting(app.world_mut());
        source::register(app);
        ui::register(app);
        app.init_resource::<Declared>().add_systems(PreStartup, check_map);
        replay::register(app);
        #[cfg(feature = "asset")]
        crate::asset::register(app, self.asset.clone());
    }
}

/// By now every plugin has added its actions to the map.
fn check_map(declared: Res<Declared>, input: Res<Input>) {
    declared.check(input.map()).unwrap_or_else(|error| panic!("{error}"));
}

fn gather(
    input: ResMut<Input>,
    mut couch: Option<ResMut<Couch>>,
    mut source: Source,
    real: Res<Time<Real>>,
    mut game: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    replay::set_steps(&input, couch.as_deref(), real.delta(), &mut game, &mut fixed);
    let Input { sampler: input, clock, .. } = input.into_inner();
    let speed = clock.speed;
    clock.advance(real.delta(), &game, || {
        let mut seats = couch.iter().flat_map(|couch| couch.playing());
        !source.holds_anything() && is_at_rest(input) && seats.all(|(_, seat)| is_at_rest(seat))
    });
    if clock.speed != speed {
        let set_speed = |sampler: &mut Sampler| {
            sampler.set_paused(clock.speed == 0.0);
            sampler.set_time_scale(game.relative_speed_f64().min(Sampler::MAX_TIME_SCALE));
        };
        set_speed(input);
        couch.iter_mut().for_each(|couch| couch.for_each(set_speed));
    }
    let set_length = |it: &mut Sampler| it.set_step_length(fixed.timestep().as_secs_f64());
    set_length(input);
    couch.iter_mut().for_each(|couch| couch.for_each(set_length));
    match couch {
        Some(mut couch) => source.drain(clock.event_time(), &mut (&mut *input, &mut **couch)),
        None => source.drain(clock.event_time(), input),
    }
    source.stay_awake(|| input.next_timer().is_some());
}

fn is_at_rest(input: &Snapshot) -> bool {
    input.buttons().iter().all(|button| !button.down())
        && input.axes().iter().all(|axis| axis.mean() == [0.0; 2])
}

/// All that a tick fills.
#[derive(SystemParam)]
struct Readers<'w, 's> {
    input: ResMut<'w, Input>,
    couch: Option<ResMut<'w, Couch>>,
    entity_inputs: Query<'w, 's, (Entity, &'static mut EntityInput)>,
}

impl Readers<'_, '_> {
    /// Returns whether any entity has input.
    #[inline]
    fn before_tick(&mut self) -> bool {
        let Input { sampler, entities, .. } = &mut *self.input;
        let has_entities = !self.entity_inputs.is_empty();
        if has_entities || entities.had_readers() {
            entities.before_tick(&mut self.entity_inputs, sampler, self.couch.as_deref_mut());
        }
        has_entities
    }

    fn after_tick(&mut self, rate: Rate, time: (f32, bool), outbox: Option<&mut Outbox>) {
        let Input { sampler, entities, .. } = &*self.input;
        let samplers = (sampler, self.couch.as_deref());
        entities.after_tick(&mut self.entity_inputs, samplers, rate, time, outbox);
    }
}

fn step(mut readers: Readers, fixed: Res<Time<Fixed>>) {
    let (seconds, end) = (fixed.delta_secs_f64(), readers.input.clock.step_end(fixed.overstep()));
    let is_last = fixed.overstep() < fixed.timestep();
    let has_entities = readers.before_tick();
    readers.input.step_lasting(seconds, end, is_last);
    if let Some(couch) = &mut readers.couch {
        couch.for_each(|seat| seat.step_lasting(seconds, end, is_last));
    }
    if has_entities {
        readers.after_tick(Rate::Step, (seconds as f32, false), None);
    }
}

fn frame(
    world: &mut World,
    state: &mut SystemState<Readers>,
    players: &mut QueryState<(Entity, &Player), Without<EntityInput>>,
    mut outbox: Local<Outbox>,
) {
    outbox.find_observers(world);
    let mut readers = state.get_mut(world).expect("the plugin added these");
    let end = readers.input.clock.end;
    let mut has_entities = readers.before_tick();
    readers.input.tick(end);
    outbox.collect(None, &readers.input);

    if let Some(couch) = &mut readers.couch {
        couch.tick(end);
        // An entity that is spawned for a new player gets this frame's edges too.
        for notice in couch.notices().to_vec() {
            world.trigger(SeatChanged(notice));
            world.flush();
        }
        outbox.find_observers(world);
        for (entity, player) in players.iter(world) {
            match world.resource::<Couch>() {
                couch if player.0 < couch.seats() => outbox.collect(Some(entity), &couch[player]),
                _ => no_such_seat(player.0),
            }
        }
        readers = state.get_mut(world).expect("the plugin added these");
        has_entities = !readers.entity_inputs.is_empty();
    }
    if has_entities {
        let time = (readers.input.seconds(), readers.input.clock.speed == 0.0);
        readers.after_tick(Rate::Frame, time, Some(&mut outbox));
    }
    outbox.deliver(world);
}
