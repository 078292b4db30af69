use std::sync::LazyLock;
use std::time::Instant;

use keytick::Time;

/// The time since this was first called, which never runs backwards.
///
/// winit's events carry no time and gilrs's carry the wall clock's, so both sources stamp events
/// with this as they receive them. There is one such clock, so that no two parts can disagree.
pub fn now() -> Time {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().into()
}
