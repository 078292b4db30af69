/// When a held button presses again, in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// From the press to the first repeat.
    pub delay: u32,
    /// From each repeat to the next.
    pub every: u32,
}

impl Repeat {
    /// What `repeat = true` means: after 0.4 s, and then ten times a second.
    pub const DEFAULT: Repeat = Repeat { delay: 400_000, every: 100_000 };

    /// A tick catches up on this much, so that a jump of the clock costs a bounded time.
    const CATCH_UP: u64 = 60_000_000;

    /// The repeat after the one at `clock`, when time is running on to `until`.
    pub(crate) fn next(self, clock: u64, until: u64) -> u64 {
        let every = u64::from(self.every);
        let skipped = until.saturating_sub(clock).saturating_sub(Repeat::CATCH_UP) / every;
        clock + (skipped + 1) * every
    }
}
