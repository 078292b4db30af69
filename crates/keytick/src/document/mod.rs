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
mod value;

pub use error::{Error, Place};
pub use nearest::{nearest, unknown};
pub(crate) use node::is_unprintable;
pub use node::{Node, quote};
#[cfg(any(feature = "json", feature = "toml"))]
pub use text::Document;
pub use value::Value;
