//! What players expect around the actions: a way to pick a new control, prompts in the words of
//! their own devices, seats on a couch, and rumble.

mod device_kind;
mod held;
mod labels;
mod listen;
mod players;
mod prompt;
mod router;
mod rumble;
mod sampled;
mod saved;
mod tapes;

pub use device_kind::DeviceKind;
pub(crate) use labels::Labels;
pub use labels::{Fact, PadFamily};
pub use listen::{Heard, Listen};
pub(crate) use listen::{Outcome, Pressed};
pub use players::{Notice, NoticeKind, Players, Seat};
pub use prompt::Prompt;
pub(crate) use prompt::prompt;
pub use rumble::{Motors, Rumble};
pub use sampled::Seated;
