//! Presses in order, such as a cheat code or a string of attacks.

use super::{Mark, Pattern};

/// Whether the `marks` from `since` on, newest first, end in `steps`. `is_step` compares a step with
/// a mark, and `is_stray` tells whether a mark that is no step counts against the sequence.
pub(super) fn matches<S>(
    pattern: &Pattern,
    steps: &[S],
    marks: impl Iterator<Item = Mark>,
    since: u64,
    is_step: impl Fn(&S, Mark) -> bool,
    is_stray: impl Fn(Mark) -> bool,
) -> bool {
    let (mut left, mut strays) = (steps, 0);
    for mark in marks.take_while(|mark| mark.clock >= since) {
        match left.split_last() {
            Some((step, earlier)) if is_step(step, mark) => left = earlier,
            _ => strays += u32::from(is_stray(mark)),
        }
        if left.is_empty() || strays > pattern.strays.into() {
            break;
        }
    }
    left.is_empty()
}
