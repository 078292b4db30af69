//! What people write. TOML, JSON and JS objects all become one small [`Value`] tree, which a
//! [`Node`] walks so that every complaint names its place.

mod error;
#[cfg(feature = "json")]
mod json;
mod nearest;
mod node;
#[cfg(any(feature = "json", feature = "toml"))]
mod text;
#[cfg(feature = "toml")]
mod toml;
mod utf8;
mod value;

pub use error::{Error, Place};
pub use nearest::{nearest, unknown};
pub use node::{Node, is_unprintable, printable, quote};
#[cfg(any(feature = "json", feature = "toml"))]
pub use text::Document;
pub use utf8::utf8;
pub use value::Value;
