//! The wasm bindings behind the npm package. Each file has a counterpart in `js/src`, which holds
//! the types and the checks of options.
//!
//! A [`providers::Provider`] feeds any number of [`feed::Port`]s, and an [`input::Input`] has one.

pub mod bindings;
pub mod codes;
pub mod couch;
pub mod feed;
pub mod guest;
pub mod input;
#[cfg(feature = "playground")]
pub mod inspect;
pub mod js;
pub mod maps;
pub mod providers;
pub mod raw;
pub mod reads;
#[cfg(feature = "rollback")]
pub mod rollback;
pub mod steering;
pub mod steps;
pub mod tapes;

/// Smaller to download than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
