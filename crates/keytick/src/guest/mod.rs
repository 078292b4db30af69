//! Input for a game that runs as a wasm guest: the `input-state` record of `wit/types.wit`.
//!
//! ```text
//! host: Sampler ──fill──▶ InputState ──the boundary──▶ Reader ──▶ Snapshot: guest
//! ```
//!
//! The record holds devices and not actions, so the map and its contexts belong to the guest.
//!
//! ```
//! use keytick::guest::{InputState, Reader};
//! use keytick::{ActionMap, Driver};
//!
//! let mut host = Driver::new(ActionMap::default());
//! let mut state = InputState::default();
//! state.fill(host.tap("LMB").press("W").tick());
//!
//! let map = ActionMap::builder().action("fire", "LMB").action("move", "WASD").build()?;
//! let mut input = Reader::new(map);
//! input.read(&state);
//! assert!(input.pressed("fire"));
//! assert_eq!(input.axis2("move"), [0.0, 1.0]);
//! # Ok::<(), keytick::Error>(())
//! ```

mod reader;
mod state;

pub use reader::Reader;
pub use state::{InputState, PadState, PointerState};
