//! What sources share: the [`Sink`] that they feed, and repairs of platform faults.

mod buttons;
mod focus;
mod gilrs_names;
mod gyro;
mod keyboard;
mod motion;
mod os;
mod pads;
mod sink;
mod stroke;
mod surface;
mod window;
mod winit_names;

#[doc(hidden)]
pub use buttons::{ButtonReport, Buttons};
pub use focus::Focus;
pub use gyro::{GyroTracker, MotionSample};
#[doc(hidden)]
pub use keyboard::Keyboard;
#[doc(hidden)]
pub use motion::SpikeFilter;
pub use motion::WheelUnit;
pub use os::{Host, Os};
pub use pads::{
    Calibration, PadDescription, PadMappings, PadOrder, PadQuery, PadReader, PadTracker,
};
pub(crate) use sink::undo;
pub use sink::{Sink, ToUi};
pub use stroke::{Meaning, Stroke};
pub use surface::{Fit, Layout, Rect, Surface, Turn};
pub use window::{DisplayServer, MotionFrom, WindowTracker};
