//! Fighting-game motions in numpad notation: 236 is down, down-forward, forward.

use alloc::vec::Vec;
use core::fmt;

use super::{MAX_STEPS, Mark, Pattern};
use crate::Facing;

pub(crate) const NEUTRAL: u8 = 5;

/// One direction of a motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MotionStep {
    /// From 1 to 9 as on a numeric keypad.
    pub direction: u8,
    /// Whether it stands in brackets, and so must be held for the charge time.
    pub charged: bool,
}

impl MotionStep {
    pub(crate) fn parse(notation: &str) -> Result<Vec<MotionStep>, &'static str> {
        let mut strokes: Vec<MotionStep> = Vec::new();
        let mut rest = notation.as_bytes();
        while !rest.is_empty() && strokes.len() <= MAX_STEPS {
            let (digit, charged);
            (digit, charged, rest) = match rest {
                [b' ' | b',', tail @ ..] => {
                    rest = tail;
                    continue;
                }
                [digit @ b'1'..=b'9', tail @ ..] => (digit, false, tail),
                [b'[', digit @ b'1'..=b'9', b']', tail @ ..] => (digit, true, tail),
                _ => return Err("expected digits 1 to 9, such as \"236\" or \"[4]6\""),
            };
            let direction = digit - b'0';
            // A direction can begin again only after it has ended: 66 is 656.
            if strokes.last().is_some_and(|last| last.direction == direction) {
                if direction == NEUTRAL {
                    return Err("a motion cannot rest twice in a row");
                }
                strokes.push(MotionStep { direction: NEUTRAL, charged: false });
            }
            strokes.push(MotionStep { direction, charged });
        }
        match strokes.len() {
            1..=MAX_STEPS => Ok(strokes),
            _ => Err("a motion has 1 to 32 directions"),
        }
    }

    /// A charge of back is kept in down-back and up-back too.
    fn accepts(self, held: u8, facing: Facing) -> bool {
        let split = |direction: u8| ((direction - 1) % 3, (direction - 1) / 3);
        let ((column, row), (held_column, held_row)) = (split(self.direction), split(held));
        let held_column = if facing == Facing::Left { 2 - held_column } else { held_column };
        let loose = self.charged && self.direction != NEUTRAL;
        (column == held_column || (loose && column == 1))
            && (row == held_row || (loose && row == 1))
    }
}

impl fmt::Display for MotionStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.charged { ("[", "]") } else { ("", "") };
        write!(f, "{open}{}{close}", self.direction)
    }
}

/// Whether the directions in `trail`, newest first, end in `strokes`. The window runs from when the
/// first stroke was left, so it may be held for any time. Passing through rest is never a stray.
pub(super) fn matches(
    pattern: &Pattern,
    strokes: &[MotionStep],
    mut trail: impl Iterator<Item = Mark> + Clone,
    clock: u64,
    forgiven: u64,
    facing: Facing,
) -> bool {
    let (mut left, mut strays, mut ended) = (strokes, 0, clock);
    while let Some((&stroke, earlier)) = left.split_last() {
        if ended < pattern.window_start(clock, forgiven) || strays > pattern.strays {
            return false;
        }
        let accepted = |mark: &Mark| stroke.accepts(mark.token as u8, facing);
        let run =
            trail.clone().take_while(accepted).take(if stroke.charged { usize::MAX } else { 1 });
        let needed = if stroke.charged { pattern.charge.into() } else { 0 };
        let passed = match run.enumerate().last() {
            Some((older, first)) if ended.saturating_sub(first.clock) + forgiven >= needed => {
                left = earlier;
                trail.nth(older)
            }
            _ => trail.next().inspect(|mark| strays += u8::from(mark.token != u32::from(NEUTRAL))),
        };
        let Some(passed) = passed else { return false };
        ended = passed.clock;
    }
    true
}
