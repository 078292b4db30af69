//! Keyboard, pointer, touch and gamepad events in, named actions out, once per tick.
//!
//! ```
//! use keytick::{ActionMap, Event, Key, Sampler, Time};
//!
//! let map = ActionMap::from_toml(r#"
//!     [actions]
//!     jump = ["Space", "Pad.South"]
//!     move = ["WASD", "Pad.LeftStick"]
//! "#)?;
//! let jump = map.button("jump")?;
//! let mut input = Sampler::new(map);
//!
//! input.push(Event::key_down(Time::from_millis(3), Key::Space)); // from a source, at any time
//! input.push(Event::key_down(Time::from_millis(5), Key::KeyW));
//! input.tick(Time::from_millis(16)); // once per tick
//!
//! assert!(input[jump].pressed());
//! assert_eq!(input.axis2("move"), [0.0, 1.0]);
//! # Ok::<(), keytick::Error>(())
//! ```
//!
//! # The flow
//!
//! ```text
//! source ──Event──▶ queue ──tick──▶ resolver ──▶ Snapshot ──▶ the game
//!                                      ▲            ▲
//!             document ──check──▶ ActionMap    Tape, Bot or Unpacker
//! ```
//!
//! A [`source`] turns one platform's input into [`Event`]s and pushes them into a [`Sink`]. An
//! [`ActionMap`] says which controls drive which actions. One resolver applies the events to the
//! map, and a game reads the outcome in one of three ways:
//!
//! | Type | Events apply | For |
//! | --- | --- | --- |
//! | [`Sampler`] | in [`Sampler::tick`], or in a [`FixedStep`] | most games |
//! | [`Live`] | as they arrive; the caller clears edges | code that polls with no tick |
//! | [`Pushed`] | as they arrive; each edge calls a handler | turn-based games and tools |
//!
//! A [`Tape`], a [`Bot`] and [packed input](rollback) fill the same [`Snapshot`], so write game code
//! to take that. [`Driver`] presses controls by name, for a game's own tests.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bot;
pub mod conditions;
pub mod document;
mod driver;
pub mod guest;
#[cfg(feature = "jsonl")]
pub mod jsonl;
#[doc(hidden)]
pub mod lists;
pub mod map;
pub mod persist;
mod players;
pub mod processors;
mod prompts;
mod resolver;
pub mod rollback;
mod sampler;
mod snapshot;
pub mod source;
pub mod tape;
mod vocabulary;

pub use bot::Bot;
pub use conditions::Reason;
pub use document::Error;
pub use driver::Driver;
#[doc(hidden)]
pub use driver::{Gesture, Hand};
pub use keytick_keys::{Key, KeySet};
pub use map::{ActionMap, Bind, Extensions};
pub use players::*;
pub use prompts::*;
pub use resolver::{Explanation, TouchControl};
pub use sampler::*;
pub use snapshot::*;
pub use source::Sink;
pub use tape::Tape;
pub use vocabulary::*;

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/time.md")]
#[doc = include_str!("../../../docs/maps.md")]
#[doc = include_str!("../../../docs/action-layer.md")]
#[doc = include_str!("../../../docs/extending.md")]
#[doc = include_str!("../../../docs/rollback.md")]
#[doc = include_str!("../../../docs/bots.md")]
#[doc = include_str!("../../../docs/guests.md")]
#[cfg_attr(feature = "jsonl", doc = include_str!("../../../docs/events.md"))]
#[doc = include_str!("../../../docs/tapes.md")]
#[doc = include_str!("../../../docs/rebinding.md")]
#[doc = include_str!("../../../docs/players.md")]
#[doc = include_str!("../../../docs/pads.md")]
#[doc = include_str!("../../../docs/gyro.md")]
#[doc = include_str!("../../../docs/touch.md")]
#[doc = include_str!("../../../docs/ui-input.md")]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;
