//! Sequences and motions. They watch many controls and actions, and compete with one another, so
//! they come before a binding's chain of conditions and share their histories.

mod history;
mod motion;
mod presses;

use alloc::vec::Vec;

pub(crate) use history::{History, Mark};
pub use motion::MotionStep;
pub(crate) use motion::NEUTRAL;

use crate::lists::defaults;
use crate::{Control, Facing, Key};

pub(crate) const MAX_STEPS: usize = 32;
/// Windows and charges forgive this many microseconds. Ticks are rounded to whole ones, which would
/// otherwise decide a move that takes exactly so many ticks, and differently on each peer.
const ROUNDING: u64 = 50;

#[derive(Clone, Debug)]
pub(crate) enum Steps {
    /// Each step is met by either of its controls.
    Controls(Vec<[Control; 2]>),
    /// The slots of button actions.
    Actions(Vec<u32>),
    Motion {
        strokes: Vec<MotionStep>,
        trail: u32,
        button: Option<u32>,
    },
}

impl Steps {
    /// The button actions that this is made of.
    pub fn actions(&self) -> &[u32] {
        match self {
            Steps::Controls(_) => &[],
            Steps::Actions(slots) => slots,
            Steps::Motion { button, .. } => button.as_slice(),
        }
    }

    /// The microseconds from the first step to the last, unless the map gives `within`.
    pub fn usual_window(&self) -> u32 {
        let gaps = self.len() as u32 - 1;
        match self {
            Steps::Motion { .. } => gaps.max(3) * 100_000,
            Steps::Actions(_) => gaps * 400_000,
            Steps::Controls(_) => gaps * 1_000_000,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Steps::Controls(steps) => steps.len(),
            Steps::Actions(steps) => steps.len(),
            Steps::Motion { strokes, button, .. } => strokes.len() + button.iter().len(),
        }
    }
}

/// One compiled sequence or motion.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub steps: Steps,
    /// Its first link.
    pub link: u32,
    /// The button action that it presses.
    pub slot: u32,
    pub within: u32,
    pub strays: u8,
    pub charge: u32,
}

impl Pattern {
    /// `stray` and `charge` are the options of those names.
    pub fn new(
        steps: Steps,
        link: u32,
        slot: u32,
        within: u32,
        stray: Option<u8>,
        charge: Option<u32>,
    ) -> Pattern {
        let strays = stray.unwrap_or(matches!(steps, Steps::Motion { .. }).into());
        Pattern { steps, link, slot, within, strays, charge: charge.unwrap_or(750_000) }
    }

    /// The earliest time that is inside its window, when that ends at `clock`.
    fn window_start(&self, clock: u64, forgiven: u64) -> u64 {
        clock.saturating_sub(u64::from(self.within) + forgiven)
    }
}

/// Remembers downs, presses and directions, and finds the pattern that the newest completes.
/// Each step costs one write, however many patterns there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequencer {
    pub downs: History,
    pub presses: History,
    pub trails: Vec<History>,
    /// By pattern: the number of the first mark that it has not used yet.
    pub unspent: Vec<u64>,
    pub facing: Facing,
    /// Whether it forgives no [`ROUNDING`], as for a tape of version 1.
    pub is_exact: bool,
}

impl Sequencer {
    pub fn new(patterns: &[Pattern], trails: u32) -> Sequencer {
        let mut sequencer = Sequencer::default();
        (sequencer.trails, sequencer.unspent) =
            (defaults(trails as usize), defaults(patterns.len()));
        sequencer.trails.iter_mut().for_each(|trail| trail.push(Mark::new(NEUTRAL.into(), 0)));
        sequencer
    }

    /// Notes the direction of an axis, and tells whether it is a new one.
    pub fn turn(&mut self, trail: u32, direction: u8, clock: u64) -> bool {
        let trail = &mut self.trails[trail as usize];
        let turned =
            trail.back_to(0).next().is_none_or(|newest| newest.token != u32::from(direction));
        if turned {
            trail.push(Mark::new(direction.into(), clock));
        }
        turned
    }

    /// Drops all that is under way.
    pub fn forget(&mut self) {
        self.downs.forget(0);
        self.presses.forget(0);
        self.trails.iter_mut().for_each(|trail| trail.forget(1));
    }

    /// Makes a pattern start over, with none of the steps so far.
    pub fn restart(&mut self, patterns: &[Pattern], pattern: u32) {
        let unspent = &mut self.unspent[pattern as usize];
        *unspent = match patterns[pattern as usize].steps {
            _ if *unspent == u64::MAX => return,
            Steps::Controls(_) => self.downs.count,
            Steps::Actions(_) => self.presses.count,
            Steps::Motion { trail, .. } => self.trails[trail as usize].count - 1,
        };
    }

    /// Makes a pattern never complete.
    pub fn disable(&mut self, pattern: u32) {
        self.unspent[pattern as usize] = u64::MAX;
    }

    /// The longest of `candidates` that is complete, or the first written among equals. Its steps
    /// are used up.
    pub fn take_best(
        &mut self,
        patterns: &[Pattern],
        candidates: &mut dyn FnMut() -> Option<u32>,
        clock: u64,
    ) -> Option<u32> {
        let length = |pattern: u32| patterns[pattern as usize].steps.len();
        let mut best = None;
        while let Some(next) = candidates() {
            if self.is_complete(patterns, next, clock)
                && best.is_none_or(|best| length(next) > length(best))
            {
                best = Some(next);
            }
        }
        let best = best?;
        self.restart(patterns, best);
        // The shorter motions inside the winner must not fire on the next press.
        if let Steps::Motion { trail, .. } = patterns[best as usize].steps {
            self.trails[trail as usize].forget(1);
        }
        Some(best)
    }

    fn is_complete(&self, patterns: &[Pattern], pattern: u32, clock: u64) -> bool {
        let (from, pattern) = (self.unspent[pattern as usize], &patterns[pattern as usize]);
        let forgiven = if self.is_exact { 0 } else { ROUNDING };
        let since = pattern.window_start(clock, forgiven);
        match &pattern.steps {
            Steps::Controls(steps) => {
                let is_step =
                    |sides: &[Control; 2], mark: Mark| sides.iter().any(|c| mark.is(c.code()));
                // A capital letter needs Shift, which is no wrong step.
                let shifts = [Key::ShiftLeft, Key::ShiftRight].map(Control::key);
                let is_stray = |mark: Mark| !is_step(&shifts, mark);
                presses::matches(pattern, steps, self.downs.back_to(from), since, is_step, is_stray)
            }
            Steps::Actions(steps) => {
                let is_step = |&slot: &u32, mark: Mark| mark.is(slot);
                let is_stray = |mark: Mark| steps.contains(&mark.token);
                presses::matches(
                    pattern,
                    steps,
                    self.presses.back_to(from),
                    since,
                    is_step,
                    is_stray,
                )
            }
            Steps::Motion { strokes, trail, .. } => {
                let trail = self.trails[*trail as usize].back_to(from);
                motion::matches(pattern, strokes, trail, clock, forgiven, self.facing)
            }
        }
    }
}
