//! Building and filtering lists in little code.
//!
//! `collect`, `vec![x; n]` and `retain` are tuned for speed, and each use adds 200 to 400 bytes to a
//! wasm download. These are plain loops, for work that does not run in every tick.

use alloc::vec::Vec;

/// Stands in for `collect`.
pub trait CollectVec: Iterator + Sized {
    /// The items in a `Vec`.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }
}

impl<I: Iterator> CollectVec for I {}

/// So many default values.
pub(crate) fn defaults<T: Default>(count: usize) -> Vec<T> {
    repeated(count, T::default)
}

/// So many values, with no spare memory.
pub(crate) fn repeated<T>(count: usize, make: impl Fn() -> T) -> Vec<T> {
    let mut list = Vec::with_capacity(count);
    (0..count).for_each(|_| list.push(make()));
    list
}

/// Keeps the items that pass the test, in their order.
pub fn retain<T>(list: &mut Vec<T>, mut keeps: impl FnMut(&mut T) -> bool) {
    let (items, mut kept) = (list.as_mut_slice(), 0);
    for at in 0..items.len() {
        if keeps(&mut items[at]) {
            items.swap(kept, at);
            kept += 1;
        }
    }
    list.truncate(kept);
}
