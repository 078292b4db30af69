//! "Did you mean". The edit distance is written here because the usual crates need `std`.

use alloc::{format, string::String};

use super::quote;
use crate::lists::CollectVec;

/// Names are compared up to this many bytes, which bounds the cost of a huge one.
const COMPARED: usize = 48;

/// With no close match, a message lists the candidates if there are no more than this.
const LISTED: usize = 10;

/// The candidate that `name` is most likely a slip for, letter case aside, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    for candidate in candidates {
        keep_nearer(&mut best, name, candidate);
    }
    Some(best?.1)
}

fn keep_nearer<'a>(best: &mut Option<((usize, bool), &'a str)>, name: &str, candidate: &'a str) {
    if let Some(cost) = cost(name.as_bytes(), candidate.as_bytes())
        && best.is_none_or(|(least, _)| cost < least)
    {
        *best = Some((cost, candidate));
    }
}

/// The message for a `what` that is none of the candidates, with the nearest if that is close.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    unknown_among(what, name, &candidates.into_iter().collect_vec())
}

fn unknown_among(what: &str, name: &str, all: &[&str]) -> String {
    let mut message = format!("unknown {what} {}", quote(name));
    match nearest(name, all.iter().copied()) {
        Some(best) => message += &format!("; did you mean {}?", quote(best)),
        None if all.is_empty() => message += "; there are none",
        None if all.len() <= LISTED => {
            for (at, known) in all.iter().enumerate() {
                message += if at == 0 {
                    "; expected "
                } else if at + 1 == all.len() {
                    " or "
                } else {
                    ", "
                };
                message += &quote(known);
            }
        }
        None => {}
    }
    message
}

/// How far a close candidate is from the name: edits first; among equals, the candidate that is no
/// shorter, as letters are more often dropped.
fn cost(name: &[u8], candidate: &[u8]) -> Option<(usize, bool)> {
    // One edit in three letters is a slip. More is another word.
    let edits = |word: &[u8]| {
        let most = (name.len().max(word.len()) / 3).max(1).min(name.len().saturating_sub(1));
        (name.len().abs_diff(word.len()) <= most)
            .then(|| distance(name, word))
            .filter(|&it| it <= most)
    };
    let last_word = candidate.rsplit(|&byte| byte == b'.').next().unwrap_or(candidate);
    let (whole, by_last_word) =
        (edits(candidate).map(|it| 2 * it), edits(last_word).map(|it| 2 * it + 1));
    let least = match (whole, by_last_word) {
        (Some(a), Some(b)) => a.min(b),
        (Some(only), None) | (None, Some(only)) => only,
        _ if is_part_of(name, candidate) => 2 * (candidate.len() - name.len()),
        _ => return None,
    };
    Some((least, candidate.len() < name.len()))
}

/// Whether `name` is how `candidate` starts, or its last word, as "w" is of "KeyW".
fn is_part_of(name: &[u8], candidate: &[u8]) -> bool {
    let Some(rest) = candidate.len().checked_sub(name.len()) else { return false };
    let (start, end) = (&candidate[..name.len()], &candidate[rest..]);
    (name.len() >= 3 && start.eq_ignore_ascii_case(name))
        || (end.first().is_some_and(u8::is_ascii_uppercase) && end.eq_ignore_ascii_case(name))
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let (a, b) = (&a[..a.len().min(COMPARED)], &b[..b.len().min(COMPARED)]);
    let same = |i: usize, j: usize| a[i].eq_ignore_ascii_case(&b[j]);
    let mut before = [0; COMPARED + 1];
    let mut above: [usize; COMPARED + 1] = core::array::from_fn(|j| j);
    for i in 0..a.len() {
        let mut row = [i + 1; COMPARED + 1];
        for j in 0..b.len() {
            row[j + 1] = (above[j] + usize::from(!same(i, j))).min(row[j].min(above[j + 1]) + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(before[j - 1] + 1);
            }
        }
        (before, above) = (above, row);
    }
    above[b.len()]
}
