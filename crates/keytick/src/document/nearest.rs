//! "Did you mean". The edit distance is written here because the usual crates need `std`.

use alloc::{format, string::String};

use super::quote;

/// Names are compared up to this many bytes, which bounds the cost of a huge one.
const COMPARED: usize = 48;

/// The candidate that is fewest edits from `name`, letter case aside.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().min_by_key(|candidate| cost(name.as_bytes(), candidate.as_bytes()))
}

/// The message for a `what` that is none of the candidates, with the nearest of them.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut candidates = candidates.into_iter();
    unknown_among(what, name, &mut || candidates.next())
}

/// A `dyn Iterator` would bring a copy of all its methods for each caller.
fn unknown_among<'a>(what: &str, name: &str, next: &mut dyn FnMut() -> Option<&'a str>) -> String {
    match nearest(name, core::iter::from_fn(next)) {
        Some(best) => format!("unknown {what} {}; did you mean {}?", quote(name), quote(best)),
        None => format!("unknown {what} {}; there are none", quote(name)),
    }
}

/// Edits first; among equals, the candidate that is no shorter, as letters are more often dropped.
fn cost(name: &[u8], candidate: &[u8]) -> (usize, bool) {
    let last_word = candidate.rsplit(|&byte| byte == b'.').next().unwrap_or(candidate);
    let edits = (2 * distance(name, candidate)).min(2 * distance(name, last_word) + 1);
    (edits, candidate.len() < name.len())
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let [a, b] = [a, b].map(|text| &text[..text.len().min(COMPARED)]);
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
