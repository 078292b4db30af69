//! Work that has to wait until no source and no sink is borrowed.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use core::cell::{Cell, RefCell};

/// A thread's jobs, and whether an event is being handled.
struct Later {
    busy: Cell<bool>,
    waiting: RefCell<VecDeque<Box<dyn FnOnce()>>>,
}

impl Later {
    const fn new() -> Later {
        Later { busy: Cell::new(false), waiting: RefCell::new(VecDeque::new()) }
    }
}

/// Plain wasm does without `thread_local!`, since linking std keeps every panic's text in a download.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
#[allow(unsafe_code)]
fn later<T>(work: impl FnOnce(&Later) -> T) -> T {
    struct OnlyThread(Later);
    // SAFETY: wasm without atomics has no shared memory, and so one thread.
    unsafe impl Sync for OnlyThread {}
    static LATER: OnlyThread = OnlyThread(Later::new());
    work(&LATER.0)
}

#[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
fn later<T>(work: impl FnOnce(&Later) -> T) -> T {
    extern crate std;
    std::thread_local!(static LATER: Later = const { Later::new() });
    LATER.with(work)
}

/// Runs `job` once the sources have finished with the present event, or now if there is none.
///
/// A sink calls the game this way: the job still runs inside the DOM listener, but may read, drop
/// or feed any source or sink. Jobs run in the order given.
pub fn after_event(job: impl FnOnce() + 'static) {
    as_one_event(|| later(|it| it.waiting.borrow_mut().push_back(Box::new(job))));
}

/// Runs `work`, and only then the jobs that it gave to [`after_event`].
#[doc(hidden)]
pub fn as_one_event<T>(work: impl FnOnce() -> T) -> T {
    let nested = later(|it| it.busy.replace(true));
    let result = work();
    if !nested {
        settle();
    }
    result
}

/// Runs code of the game's while a sink is borrowed. DOM events that it sets off are heard later.
#[doc(hidden)]
pub fn holding_events<T>(work: impl FnOnce() -> T) -> T {
    crate::script::hold_events(true);
    let result = work();
    crate::script::hold_events(false);
    result
}

/// Stays busy meanwhile, so that every handler hears of one edge before any hears of the next.
fn settle() {
    while let Some(job) = later(|it| it.waiting.borrow_mut().pop_front()) {
        job();
    }
    later(|it| it.busy.set(false));
}
