//! Double and triple taps.

pub(crate) const MAX_TAPS: usize = 8;

/// 0.3 s from each down to the next.
pub(super) fn usual_window(count: u8) -> u32 {
    300_000 * (u32::from(count) - 1)
}

/// The times of the latest downs, newest first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TapLog {
    pub times: [u64; MAX_TAPS],
    pub len: u8,
}

impl TapLog {
    /// Notes a down, and tells whether it completes `count` of them `within` the window. Downs
    /// that completed one run do not count toward the next.
    pub fn completes(&mut self, clock: u64, count: u8, within: u32) -> bool {
        self.times.copy_within(..MAX_TAPS - 1, 1);
        self.times[0] = clock;
        self.len = self.fresh(self.len + 1, clock, within);
        let complete = self.len == count;
        if complete {
            self.len = 0;
        }
        complete
    }

    /// How many of the newest `among` downs are still inside the window.
    pub fn fresh(&self, among: u8, clock: u64, within: u32) -> u8 {
        let times = self.times.iter().take(among.into());
        times.take_while(|&&time| clock.saturating_sub(time) <= within.into()).count() as u8
    }
}
