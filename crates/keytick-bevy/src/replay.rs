//! While a tape plays it sets Bevy's clocks, so that each frame has the length and the fixed steps
//! that it had. What `Update` does to the game then falls between the same two steps.

use std::time::Duration;

use bevy_app::{App, First};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimeSystems, TimeUpdateStrategy, Virtual};
use keytick::{Players, Sampler};

use crate::{Couch, Input};

pub(crate) fn register(app: &mut App) {
    app.add_systems(First, follow_tape.run_if(has_or_had_tape).before(TimeSystems));
}

/// The length in microseconds of the next frame on a sampler's tape, and its number of steps.
fn next_frame(input: &Sampler) -> Option<(u64, u32)> {
    let (end, steps) = input.playback()?.next_frame()?;
    Some((end.micros_since(input.end()), steps))
}

/// The same, from the first of the samplers that plays a tape with steps.
fn any_next_frame(input: &Input, couch: Option<&Couch>) -> Option<(u64, u32)> {
    let players: Option<&Players> = couch.map(|couch| &**couch);
    next_frame(input).or_else(|| {
        players.and_then(|all| (0..all.seats()).find_map(|seat| next_frame(&all[seat])))
    })
}

/// The frame after a tape's last gives the game its clocks back.
fn has_or_had_tape(input: Res<Input>, couch: Option<Res<Couch>>, mut had: Local<bool>) -> bool {
    let has = any_next_frame(&input, couch.as_deref()).is_some();
    std::mem::replace(&mut *had, has) || has
}

fn follow_tape(
    input: Res<Input>,
    couch: Option<Res<Couch>>,
    game: Res<Time<Virtual>>,
    mut strategy: ResMut<TimeUpdateStrategy>,
    mut games_own: Local<Option<TimeUpdateStrategy>>,
) {
    let Some((micros, _)) = any_next_frame(&input, couch.as_deref()) else {
        if let Some(games_own) = games_own.take() {
            *strategy = games_own;
        }
        return;
    };
    let length = Duration::from_micros(micros).min(game.max_delta());
    let before = std::mem::replace(&mut *strategy, TimeUpdateStrategy::ManualDuration(length));
    games_own.get_or_insert(before);
}

/// Gives the frame the tape's number of steps, just before they run.
#[inline]
pub(crate) fn set_steps(
    input: &Input,
    couch: Option<&Couch>,
    real: Duration,
    game: &mut ResMut<Time<Virtual>>,
    fixed: &mut ResMut<Time<Fixed>>,
) {
    let Some((micros, steps)) = any_next_frame(input, couch) else { return };
    let length = Duration::from_micros(micros).min(game.max_delta());
    if real != length {
        // The tape has begun since the clocks were set, as from `OnEnter`.
        let length = length.mul_f64(game.effective_speed_f64());
        game.advance_by(length);
    }
    // Bevy runs a step for each whole timestep in the overstep and the frame's virtual time. The
    // overstep is moved only as far as it takes to make that the tape's number.
    let least = fixed.timestep().saturating_mul(steps);
    let most = least.saturating_add(fixed.timestep()) - Duration::from_nanos(1);
    let total = fixed.overstep() + game.delta();
    fixed.accumulate_overstep(least.saturating_sub(total));
    fixed.discard_overstep(total.saturating_sub(most));
}
