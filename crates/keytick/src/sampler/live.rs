use alloc::boxed::Box;
use core::ops::Deref;

use super::steering::steering;
use super::take_back::TakeBack;
use super::ui::UiGate;
use crate::lists::CollectVec;
use crate::resolver::{Command, Resolver};
use crate::{ActionMap, Button, Event, Sink, Snapshot, Time, Ui};

/// Live reading: events apply as they arrive, and edges add up until the caller clears them. It
/// derefs to its [`Snapshot`].
#[derive(Clone, Debug)]
pub struct Live {
    resolver: Resolver,
    known_devices: crate::vocabulary::KnownDevices,
    ui: Option<Box<UiGate>>,
}

impl Live {
    /// Live input for `map`.
    pub fn new(map: ActionMap) -> Live {
        Live { resolver: Resolver::new(map), known_devices: Default::default(), ui: None }
    }

    /// Live input that lists every edge, past [`Snapshot::MAX_EDGES`], for a caller that hands them
    /// on and clears them after each event.
    #[doc(hidden)]
    pub fn listing_all_edges(map: ActionMap) -> Live {
        let mut live = Live::new(map);
        live.resolver.snapshot_mut().edge_limit = usize::MAX;
        live
    }

    /// Applies an event, and tells whether the game uses it.
    pub fn push(&mut self, event: Event) -> bool {
        // Asked first, because the event may switch the context that it belongs to.
        let used = self.uses(event);
        self.push_together(&[event]);
        used
    }

    /// Lets time pass up to and including `now`, which fires holds and repeats.
    pub fn advance(&mut self, now: Time) {
        self.resolver.finish(now);
        if self.next_timer() == Some(now) {
            self.resolver.finish(now.after(1));
        }
    }

    /// Forgets presses, releases and travel. What is held stays held.
    #[inline]
    pub fn clear_edges(&mut self) {
        self.resolver.snapshot_mut().begin();
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    pub fn consume(&mut self, action: Button) -> bool {
        self.resolver.snapshot_mut().consume(action).is_some()
    }

    /// Listens for the player's next control, like [`Sampler::listen`](crate::Sampler::listen).
    pub fn listen(&mut self, listen: crate::Listen) {
        let now = self.resolver.now();
        let held = self.ui.as_mut().map(|gate| gate.hidden_levels(now)).unwrap_or_default();
        self.apply(&held);
        self.command(Command::listen(Some(listen)));
    }

    /// Says whether the game's own UI has a device, like
    /// [`Sampler::set_ui_has`](crate::Sampler::set_ui_has).
    pub fn set_ui_has(&mut self, ui: Ui, has: bool) {
        if has != self.ui_has(ui) {
            let gate = self.ui.get_or_insert_default();
            if has {
                return gate.give(ui, self.resolver.snapshot());
            }
            let levels = gate.give_back(ui, self.resolver.now());
            self.push_together(&levels);
        }
    }

    /// Whether the game has said that its UI has this.
    pub fn ui_has(&self, ui: Ui) -> bool {
        self.ui.as_ref().is_some_and(|gate| gate.has(ui))
    }

    /// Takes back the presses on `ui` since the edges were last cleared, like
    /// [`Sampler::take_back`](crate::Sampler::take_back).
    pub fn take_back(&mut self, ui: Ui) {
        let gate = self.ui.get_or_insert_default();
        TakeBack::new(ui, &self.resolver, gate, self.resolver.now()).apply(&mut self.resolver);
        self.resolver.finish(self.resolver.now());
    }

    steering!();

    pub(crate) fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    fn shown_resolver(&self) -> &Resolver {
        &self.resolver
    }

    fn played_map(&self) -> Option<&ActionMap> {
        None
    }

    #[inline]
    fn apply(&mut self, events: &[Event]) {
        self.resolver.apply(events, Time::MAX);
        self.resolver.finish(self.resolver.now());
    }

    #[cold]
    fn apply_past_ui(&mut self, events: &[Event]) {
        let listening = self.listening();
        let pass = |&event: &Event| UiGate::pass(&mut self.ui, event, listening);
        let passed = events.iter().filter_map(pass).collect_vec();
        self.apply(&passed);
    }

    fn command(&mut self, command: Command) {
        if self.resolver.is_changed_by(&command) {
            self.resolver.apply_command(&command);
            if let Command::Swap(_) = command {
                let held = self.resolver.take_newly_bound();
                self.resolver.apply(&held, Time::MAX);
            }
            self.resolver.finish(self.resolver.now());
        }
    }
}

impl Deref for Live {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        self.resolver.snapshot()
    }
}

impl Sink for Live {
    fn push(&mut self, event: Event) -> bool {
        Live::push(self, event)
    }

    #[inline]
    fn push_together(&mut self, events: &[Event]) {
        if self.ui.is_some() { self.apply_past_ui(events) } else { self.apply(events) }
    }

    fn set_ui_has(&mut self, ui: Ui, has: bool) {
        Live::set_ui_has(self, ui, has);
    }

    fn withhold(&mut self, press: Event) {
        UiGate::withhold(&mut self.ui, press);
    }

    fn learn(&mut self, info: crate::DeviceInfo) {
        self.known_devices.learn(info);
    }

    fn describe_pad(&self, query: &mut crate::source::PadQuery) {
        query.add_players(1);
        self.resolver.map.pad_mappings().for_each(|line| query.offer_calibration(line));
    }

    fn listens_to(&self, device: crate::Device) -> bool {
        self.resolver.listens_to(device)
    }

    fn uses(&self, event: Event) -> bool {
        let is_the_uis = !self.listening() && self.ui.as_ref().is_some_and(|it| it.claims(&event));
        !is_the_uis && self.resolver.uses(&event, &self.raw.keys.held)
    }
}
