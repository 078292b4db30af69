//! Keytick's desktop sources. They own no event loop: the game hands them what its own loop gets.
//!
//! - `WinitSource`, with the feature `winit`: keys, pointer, wheel, raw motion, touch, pointer
//!   lock and focus.
//! - `GilrsSource`, with the feature `gilrs`: gamepads.
//! - [`now`]: the clock that stamps their events, and that the game ticks by.
#![deny(unsafe_code)]

mod clock;
mod num_lock;
#[cfg(feature = "gilrs")]
mod pads;
#[cfg(feature = "winit")]
mod window;

pub use clock::now;
#[cfg(feature = "gilrs")]
pub use gilrs;
pub use keytick::source::{Focus, MotionFrom};
#[doc(hidden)]
pub use num_lock::num_lock;
#[cfg(feature = "gilrs")]
pub use pads::GilrsSource;
#[cfg(feature = "winit")]
pub use window::{KeyInput, WinitSource};
#[cfg(feature = "winit")]
pub use winit;

#[cfg(all(doctest, feature = "gilrs", feature = "winit"))]
#[doc = include_str!("../../../docs/native.md")]
struct Manual;
