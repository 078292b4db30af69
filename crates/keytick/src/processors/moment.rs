//! What a processor can see and do.

use crate::vocabulary::vector::Vec2;
use crate::{Snapshot, Time};

/// When processors want their next call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wake {
    pub time: Time,
    /// Whether their result changes on the way there.
    pub glides: bool,
}

impl Wake {
    #[inline]
    pub fn join(a: Option<Wake>, b: Option<Wake>) -> Option<Wake> {
        let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
        Some(Wake { time: a.time.min(b.time), glides: a.glides | b.glides })
    }
}

/// What a [`Processor`](super::Processor) can see and do while it is called.
pub struct Moment<'a> {
    now: Time,
    pub(super) last_run: Time,
    /// The timer clock, which stands still while the game freezes it.
    pub(super) clock: u64,
    input: &'a Snapshot,
    is_forced: bool,
    pub(crate) is_travel: bool,
    /// Whether the time that passes is lost to a stall, and whether the game will not see the change.
    pub(crate) is_stalled: bool,
    pub(crate) is_unseen: bool,
    pub(super) wake: Option<Wake>,
    pub(crate) travel: Vec2,
    /// Where the player points, if a processor has made the value lag behind that.
    pub(crate) target: Option<Vec2>,
}

impl<'a> Moment<'a> {
    pub(crate) fn new(now: Time, clock: u64, input: &'a Snapshot, is_forced: bool) -> Moment<'a> {
        Moment {
            now,
            last_run: now,
            clock,
            input,
            is_forced,
            is_travel: false,
            is_stalled: false,
            is_unseen: false,
            wake: None,
            travel: [0.0; 2],
            target: None,
        }
    }

    /// The time of the event or of the tick's end, on a clock that slows down with the game.
    #[inline]
    pub fn now(&self) -> Time {
        self.now
    }

    /// Seconds since this processor was last called. It may be 0.
    pub fn seconds(&self) -> f32 {
        Time::from_micros(self.now.micros_since(self.last_run)).secs() as f32
    }

    /// Whether the change is not the player's doing, as after a blur or a switch of context. A
    /// processor that lags should then jump to its target.
    #[inline]
    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    /// Whether the value is a distance that adds to the tick, and not a deflection that lasts. When
    /// only time has passed, that distance is zero.
    #[inline]
    pub fn is_travel(&self) -> bool {
        self.is_travel
    }

    /// The tick so far, to see which buttons, keys and pad controls are down at this moment.
    pub fn input(&self) -> &Snapshot {
        self.input
    }

    /// Says that the result goes on changing with no event. The processor is called again at each
    /// tick's end before `time`, and at `time`; each call must ask again. Between two calls, the
    /// result counts as a straight line.
    #[inline]
    pub fn run_until(&mut self, time: Time) {
        self.wake_at(Wake { time, glides: true });
    }

    /// The same, for a result that stays as it is until `time`.
    pub fn call_at(&mut self, time: Time) {
        self.wake_at(Wake { time, glides: false });
    }

    #[inline]
    fn wake_at(&mut self, wake: Wake) {
        self.wake = Wake::join(self.wake, (wake.time > self.now).then_some(wake));
    }

    /// Adds an amount to this tick's value alone, as a notch of the wheel does.
    pub fn add_travel(&mut self, [x, y]: [f32; 2]) {
        self.travel = [self.travel[0] + x, self.travel[1] + y];
    }

    /// Notes where the player points, for the motions and buttons that are made over the axis.
    pub(super) fn note_target(&mut self, value: Vec2) {
        self.target.get_or_insert(value);
    }
}
