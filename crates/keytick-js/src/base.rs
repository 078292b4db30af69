//! What the standard prelude would give. The crate is `no_std`, so that panics carry no text.

#[allow(unused_imports, reason = "some builds have no use for it")]
pub use alloc::boxed::Box;
pub use alloc::rc::Rc;
pub use alloc::string::{String, ToString};
pub use alloc::vec;
pub use alloc::vec::Vec;
pub use core::cell::{Cell, RefCell};

pub use keytick::lists::CollectVec;
pub use wasm_bindgen::prelude::*;
