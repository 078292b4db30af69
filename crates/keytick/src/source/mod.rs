//! What sources share: the [`Sink`] that they feed, and repairs of platform faults.

mod sink;

pub use sink::Sink;
