//! What sources share: the [`Sink`] that they feed, and repairs of platform faults.

mod keyboard;
mod os;
mod pad;
mod sink;
mod stroke;

pub use keyboard::Keyboard;
pub use os::{Host, Os};
pub use pad::PadTracker;
pub use sink::Sink;
pub use stroke::{Meaning, Stroke};
