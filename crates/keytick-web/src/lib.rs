//! Keytick's browser sources: keyboard, pointer, touch, pointer lock and gamepads.
//!
//! Each source feeds a [`Sink`](keytick::Sink) from the moment it is attached. Dropping it removes
//! its listeners and cancels what it held. [`Sources`] attaches them all.
//!
//! The listeners are JavaScript, in this crate's `js` folder: they read the page, and make one call
//! into Rust for each event.
//!
//! ```no_run
//! use keytick::Event;
//! use keytick_web::{Shared, Sources};
//!
//! # fn start(canvas: &web_sys::EventTarget) {
//! let events = Shared::new(Vec::<Event>::new());
//! let sources = Sources::attach(canvas, events.clone());
//! // Once a frame:
//! sources.poll(keytick_web::now());
//! events.borrow_mut().clear();
//! # }
//! ```
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod dom;
mod gamepad;
mod keyboard;
mod later;
mod listen;
mod lock;
mod pointer;
mod rumble;
mod script;
mod shared;
mod signal;
mod sources;

pub use dom::now;
pub use gamepad::{GamepadOptions, GamepadSource, PadInfo};
pub use keyboard::{KeyboardOptions, KeyboardSource, Prevent};
pub use later::{after_event, as_one_event, holding_events};
pub use lock::{LockOptions, LockReport, LockSource};
pub use pointer::{ContextMenu, PointerOptions, PointerReport, PointerSource, end_frame, project};
pub use shared::Shared;
pub use sources::Sources;
