//! Keytick's desktop sources. They own no event loop: the game hands them what its own loop gets.
//!
//! - [`WinitSource`]: keys, pointer, wheel, raw motion, touch, pointer lock and focus.
//! - `GilrsSource`, with the feature `gilrs`: gamepads.
//! - [`now`]: the clock that stamps their events, and that the game ticks by.
#![deny(unsafe_code)]

mod clock;
mod focus;
#[cfg(feature = "gilrs")]
mod pads;
mod window;

pub use clock::now;
pub use focus::Focus;
#[cfg(feature = "gilrs")]
pub use gilrs;
#[cfg(feature = "gilrs")]
pub use pads::GilrsSource;
pub use window::{KeyInput, MotionFrom, WinitSource};
pub use winit;

#[cfg(all(doctest, feature = "gilrs"))]
#[doc = include_str!("../../../docs/native.md")]
struct Manual;
