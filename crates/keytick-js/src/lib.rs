//! The wasm exports behind the npm package. Each file has a counterpart in `js/src`, which holds
//! the types and the checks of options.
//!
//! An export is a plain function, with the same name on both sides. JavaScript holds an input or
//! another object by its [`objects::Id`]. What comes back is a number, an address in the [`layout`]
//! for what games read on every frame, or else a [`js::Record`] in the shape that users get.
//!
//! A [`providers::Provider`] feeds any number of [`feed::Port`]s, and an input has one.

#![no_std]

extern crate alloc;
#[cfg(any(not(target_family = "wasm"), feature = "playground"))]
extern crate std as _;

pub mod actions;
#[cfg(target_family = "wasm")]
mod allocator;
mod base;
#[cfg(feature = "full")]
pub mod bindings;
#[cfg(feature = "full")]
pub mod bots;
pub mod codes;
pub mod controls;
#[cfg(feature = "full")]
pub mod couch;
pub mod extensions;
pub mod feed;
#[cfg(feature = "full")]
pub mod guest;
mod handles;
pub mod input;
#[cfg(feature = "playground")]
pub mod inspect;
pub mod js;
pub mod layout;
pub mod maps;
pub mod memory;
pub mod objects;
pub mod pads;
mod prelude;
pub mod prompts;
pub mod providers;
pub mod raw;
pub mod reads;
#[cfg(feature = "rollback")]
pub mod rollback;
pub mod sharing;
pub mod steering;
pub mod steps;
#[cfg(feature = "full")]
pub mod tapes;

/// A release build only traps, which lets the linker drop every panic's text and formatting.
#[cfg(all(target_family = "wasm", not(feature = "playground")))]
#[panic_handler]
fn on_panic(panic: &core::panic::PanicInfo) -> ! {
    if cfg!(debug_assertions) {
        wasm_bindgen::throw_str(&alloc::string::ToString::to_string(panic));
    }
    core::arch::wasm32::unreachable()
}
