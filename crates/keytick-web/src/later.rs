//! Work that has to wait until no source and no sink is borrowed.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

thread_local! {
    static BUSY: Cell<bool> = const { Cell::new(false) };
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = const { RefCell::new(VecDeque::new()) };
}

/// Runs `job` once the sources have finished with the present event, or now if there is none.
///
/// A sink calls the game this way: the job still runs inside the DOM listener, but may read, drop
/// or feed any source or sink. Jobs run in the order given.
pub fn after_event(job: impl FnOnce() + 'static) {
    as_one_event(|| WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(job))));
}

/// Runs `work`, and only then the jobs that it gave to [`after_event`].
pub fn as_one_event<T>(work: impl FnOnce() -> T) -> T {
    let nested = BUSY.replace(true);
    let result = work();
    if !nested {
        settle();
    }
    result
}

/// Stays busy meanwhile, so that every handler hears of one edge before any hears of the next.
fn settle() {
    while let Some(job) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        job();
    }
    BUSY.set(false);
}
