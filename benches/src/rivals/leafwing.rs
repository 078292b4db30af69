//! leafwing-input-manager with its default settings.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::bevy_app::{self, Checksum};
use crate::race::Pass;
use crate::workload::{BEVY_KEYS, Workload, button_sum, direction_sum};

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
enum Act {
    Button(usize),
    #[actionlike(DualAxis)]
    Axis,
}

pub fn pass(workload: &Workload) -> Pass<'_> {
    let mut map = InputMap::default();
    for (at, keys) in workload.buttons.iter().enumerate() {
        keys.iter().for_each(|&key| _ = map.insert(Act::Button(at), BEVY_KEYS[key]));
    }
    if workload.wasd {
        map.insert_dual_axis(Act::Axis, VirtualDPad::wasd());
    } else if workload.mouse {
        map.insert_dual_axis(Act::Axis, MouseMove::default().inverted_y());
    }
    let count = workload.buttons.len();
    let read = move |state: Single<&ActionState<Act>>, mut checksum: ResMut<Checksum>| {
        for (at, act) in (0..count).map(|at| (at, Act::Button(at))) {
            let edges = (state.just_pressed(&act), state.just_released(&act));
            checksum.0 += button_sum(at, state.pressed(&act), edges.0, edges.1);
        }
        checksum.0 += direction_sum(state.axis_pair(&Act::Axis).to_array());
    };
    let mut app = bevy_app::app();
    app.add_plugins(InputManagerPlugin::<Act>::default()).add_systems(Update, read);
    app.world_mut().spawn(map);
    bevy_app::pass(workload, app, bevy_app::write)
}
