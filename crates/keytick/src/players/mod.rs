//! Couch play: an input for each seat, behind a router that knows who has which device.

mod held;
mod mirrors;
mod player;
mod router;
mod sampled;
mod seats;
mod tapes;

pub use sampled::Seated;
pub use seats::{Notice, NoticeKind, Players, Seat};
