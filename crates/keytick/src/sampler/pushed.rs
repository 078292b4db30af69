use alloc::{collections::VecDeque, rc::Rc, rc::Weak, vec::Vec};
use core::cell::{Cell, RefCell};

use crate::{ActionMap, Edge, Event, Live, Sink, Snapshot, Time};

type Handler = Rc<RefCell<dyn FnMut(&Pushed, Edge)>>;

/// Pushed reading: each edge goes to the handlers at once, for a game that has no tick. A clone is
/// another reference to the same input.
///
/// A handler runs outside any borrow, so it may read, push, switch contexts, subscribe and
/// unsubscribe. The edges that it causes are delivered after the one at hand.
///
/// ```
/// # use keytick::{ActionMap, EdgeKind, Event, Key, Pushed, Time};
/// let map = ActionMap::builder()
///     .action("open", "I")
///     .context("bag", |bag| bag.exclusive().action("close", "Escape"))
///     .build()?;
/// let open = map.button("open")?;
/// let input = Pushed::new(map);
/// let _handler = input.subscribe(move |input, edge| {
///     if edge.action == open && edge.kind == EdgeKind::Press {
///         input.update(|live| live.set_context("bag", true)).unwrap();
///     }
/// });
/// input.push(Event::key_down(Time::ZERO, Key::KeyI));
/// assert!(input.update(|live| live.active_contexts().eq(["bag"])));
/// # Ok::<(), keytick::Error>(())
/// ```
#[derive(Clone)]
pub struct Pushed(Rc<Shared>);

struct Shared {
    live: RefCell<Live>,
    /// By rising number, so that a dispatch finds its place however the list changes under it.
    handlers: RefCell<Vec<(u64, Handler)>>,
    subscribed: Cell<u64>,
    undelivered: RefCell<VecDeque<Edge>>,
    dispatching: Cell<bool>,
}

/// A handler's place in a [`Pushed`]. Dropping it removes the handler.
#[must_use = "the handler is removed when this is dropped"]
pub struct Subscription(Weak<Shared>, u64);

impl Pushed {
    /// Pushed input for `map`.
    pub fn new(map: ActionMap) -> Pushed {
        Pushed(Rc::new(Shared {
            live: RefCell::new(Live::listing_all_edges(map)),
            handlers: RefCell::default(),
            subscribed: Cell::new(0),
            undelivered: RefCell::default(),
            dispatching: Cell::new(false),
        }))
    }

    /// Adds a handler, which gets every edge from the next one on.
    pub fn subscribe(&self, handler: impl FnMut(&Pushed, Edge) + 'static) -> Subscription {
        let number = self.0.subscribed.replace(self.0.subscribed.get() + 1);
        self.0.handlers.borrow_mut().push((number, Rc::new(RefCell::new(handler))));
        Subscription(Rc::downgrade(&self.0), number)
    }

    /// Applies an event, and tells whether the game uses it.
    pub fn push(&self, event: Event) -> bool {
        self.update(|live| live.push(event))
    }

    /// Fires the timers that are due by `now`. Call it at [`Pushed::next_timer`].
    pub fn advance(&self, now: Time) {
        self.update(|live| live.advance(now));
    }

    /// When [`Pushed::advance`] next has something to do.
    pub fn next_timer(&self) -> Option<Time> {
        self.0.live.borrow().next_timer()
    }

    /// Reads what is held.
    pub fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(&self.0.live.borrow())
    }

    /// Changes the input, as by a switch of context, and delivers the edges that this makes.
    pub fn update<T>(&self, change: impl FnOnce(&mut Live) -> T) -> T {
        let mut live = self.0.live.borrow_mut();
        // The handlers that are yet to run must read the edge at hand too.
        if !self.0.dispatching.get() {
            live.clear_edges();
        }
        let known = live.edges().len();
        let result = change(&mut live);
        self.0.undelivered.borrow_mut().extend(live.edges().iter().skip(known));
        drop(live);
        self.dispatch();
        result
    }

    fn dispatch(&self) {
        /// Ends the dispatch even if a handler panics.
        struct Dispatching<'a>(&'a Cell<bool>);
        impl Drop for Dispatching<'_> {
            fn drop(&mut self) {
                self.0.set(false);
            }
        }

        if self.0.dispatching.replace(true) {
            return;
        }
        let _dispatching = Dispatching(&self.0.dispatching);
        while let Some(edge) = self.next_edge() {
            let mut numbers = 0..self.0.subscribed.get();
            while let Some((number, handler)) = self.first_handler_in(&numbers) {
                numbers.start = number + 1;
                handler.borrow_mut()(self, edge);
            }
        }
    }

    fn next_edge(&self) -> Option<Edge> {
        self.0.undelivered.borrow_mut().pop_front()
    }

    fn first_handler_in(&self, numbers: &core::ops::Range<u64>) -> Option<(u64, Handler)> {
        let handlers = self.0.handlers.borrow();
        let at = handlers.partition_point(|(number, _)| *number < numbers.start);
        handlers.get(at).filter(|(number, _)| numbers.contains(number)).cloned()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let Some(shared) = self.0.upgrade() else { return };
        let at = shared.handlers.borrow().iter().position(|(number, _)| *number == self.1);
        // The handler may own other subscriptions, so it drops after the borrow has ended.
        let _handler = at.map(|at| shared.handlers.borrow_mut().remove(at));
    }
}

impl Sink for Pushed {
    fn push(&mut self, event: Event) -> bool {
        Pushed::push(self, event)
    }

    fn push_together(&mut self, events: &[Event]) {
        self.update(|live| live.push_together(events));
    }

    fn learn(&mut self, info: crate::DeviceInfo) {
        self.0.live.borrow_mut().learn(info);
    }

    fn describe_pad(&self, query: &mut crate::source::PadQuery) {
        self.0.live.borrow().describe_pad(query);
    }

    fn set_ui_has(&mut self, ui: crate::Ui, has: bool) {
        self.update(|live| live.set_ui_has(ui, has));
    }

    fn withhold(&mut self, press: Event) {
        self.update(|live| live.withhold(press));
    }

    fn listens_to(&self, device: crate::Device) -> bool {
        self.0.live.borrow().listens_to(device)
    }

    fn uses(&self, event: Event) -> bool {
        self.0.live.borrow().uses(event)
    }
}
