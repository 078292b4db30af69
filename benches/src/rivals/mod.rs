//! One driver for each rival. In a tick, each takes the events and then reads down, pressed and
//! released of every action into the checksum.

pub mod bevy_app;
pub mod bitset;
pub mod enhanced_input;
pub mod leafwing;
pub mod ours;
pub mod winit_input_map;
