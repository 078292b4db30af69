//! Keytick beside its peers: the workloads, one driver for each rival, and the clock.

pub mod race;
pub mod rivals;
pub mod workload;
