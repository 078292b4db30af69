//! Keyboard, pointer, touch and gamepad events in, named actions out, once per tick.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "jsonl")]
extern crate std;

mod control;
mod device;
mod event;
mod fixed;
#[cfg(feature = "jsonl")]
pub mod jsonl;
pub mod source;
mod time;

pub use control::{Control, ControlKind, PadAxis, PadButton};
pub use device::Device;
pub use event::{Change, Event, TouchPhase};
pub use fixed::{Coord, Fixed, Level, Travel};
pub use keytick_keys::{Key, KeySet};
pub use source::Sink;
pub use time::Time;
