//! Run conditions on [`Input`]. Like every read by name, each panics on a name that is not a button
//! action's.

use bevy_ecs::system::Res;

use crate::Input;

/// Runs a system in each tick that ends with the action down.
pub fn action_down(name: &'static str) -> impl Fn(Res<Input>) -> bool + Clone {
    move |input| input.down(name)
}

/// Runs a system in each tick in which the action was pressed.
pub fn action_pressed(name: &'static str) -> impl Fn(Res<Input>) -> bool + Clone {
    move |input| input.pressed(name)
}

/// Runs a system in each tick in which the action was released, by the player or by a cancel.
pub fn action_released(name: &'static str) -> impl Fn(Res<Input>) -> bool + Clone {
    move |input| input.released(name)
}

/// Runs a system in each tick in which the player let go of the action.
pub fn action_completed(name: &'static str) -> impl Fn(Res<Input>) -> bool + Clone {
    move |input| input[input.named::<keytick::Button>(name)].completed()
}
