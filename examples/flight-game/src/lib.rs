//! A ring race in the browser.
//!
//! ```text
//! keytick-web ──▶ Sampler ──▶ Game::tick ──▶ Timeline ──▶ view (WebGL) and page (HUD)
//!                    └──▶ tape ──▶ Replay ──────▲
//! ```
//!
//! The rules touch no browser API, so a tape from the page replays natively to the same bits:
//! `cargo run -p flight-game -- TAPE`.
#![forbid(unsafe_code)]

mod course;
mod flight;
mod game;
mod page;
mod timeline;
mod view;

pub use course::{Course, Ring, Rock};
pub use flight::{Flight, Replay, controls};
pub use game::{Game, News};
pub use timeline::Timeline;
