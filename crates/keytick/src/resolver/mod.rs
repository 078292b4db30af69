//! Controls → links → bindings → actions. The resolver applies one event or advances time, touches
//! only what that concerns, and writes the outcome into its snapshot. It owns no queue, clock,
//! callback or I/O.
//!
//! Its parts each own their state:
//!
//! | Part | Knows |
//! | --- | --- |
//! | `holds` | which device holds which control; `view` answers questions about that |
//! | `stack` | which contexts are on, and so which links are live |
//! | `buttons` | button actions: their conditions, toggles and patterns |
//! | `axes` | axis actions and their processors |
//! | `clock` | the game's time |
//!
//! [`State`] joins them. `keys`, `pads`, `pointer` and `touch` turn events into downs, ups and
//! levels, and `routing` takes those to the links; `plain` is a short way for the plainest keys.
//! `contexts`, `swap` and `capture` carry out the game's commands.

pub(crate) mod axes;
pub(crate) mod buttons;
pub(crate) mod capture;
mod characters;
pub(crate) mod clock;
mod contexts;
mod driven;
mod explain;
mod gestures;
pub(crate) mod holds;
mod keys;
pub(crate) mod pads;
mod plain;
mod pointer;
mod routing;
pub(crate) mod stack;
mod state;
pub(crate) mod swap;
mod time;
mod touch;
mod unbound;
mod uses;
mod view;

pub use explain::Explanation;
pub(crate) use state::State;
pub use touch::TouchControl;

use crate::map::tables::Tables;
use crate::vocabulary::vector::Vec2;
use crate::{ActionMap, Change, Control, EdgeKind, Event, Facing, Snapshot, Time, Ui};

/// What the game, and not the player, tells a resolver.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    Context {
        context: usize,
        active: bool,
    },
    Freeze(bool),
    Face(Facing),
    /// Sets the toggle of the button action in this slot.
    Toggle {
        slot: u32,
        on: bool,
    },
    /// Sets the action with this tag in the player's place, or with `None` gives it back.
    Drive {
        tag: u32,
        value: Option<Vec2>,
        code: driven::Drive,
    },
    Swap(ActionMap),
    /// Starts or stops listening for a control.
    Listen(Option<crate::Listen>, fn(&mut State, &Tables, Option<crate::Listen>)),
}

/// These two carry their own code, so that a game which never gives them does not link it.
impl Command {
    pub fn drive(tag: u32, value: Option<Vec2>) -> Command {
        Command::Drive { tag, value, code: State::drive }
    }

    pub fn listen(listen: Option<crate::Listen>) -> Command {
        Command::Listen(listen, State::listen)
    }
}

/// How a hold begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Press,
    Resume,
}

/// How a hold ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Complete,
    Cancel,
}

impl Start {
    #[inline]
    fn edge(self) -> EdgeKind {
        if self == Start::Press { EdgeKind::Press } else { EdgeKind::Resume }
    }
}

impl End {
    #[inline]
    fn edge(self) -> EdgeKind {
        if self == End::Complete { EdgeKind::Release } else { EdgeKind::Cancel }
    }
}

/// The map stands apart from the state, so that its tables can be read while the state changes.
#[derive(Clone, Debug)]
pub(crate) struct Resolver {
    pub map: ActionMap,
    pub state: State,
}

impl Resolver {
    pub fn new(map: ActionMap) -> Resolver {
        Resolver { state: State::new(&map, Snapshot::new(&map)), map }
    }

    #[inline]
    pub fn snapshot(&self) -> &Snapshot {
        &self.state.out
    }

    #[inline]
    pub fn snapshot_mut(&mut self) -> &mut Snapshot {
        &mut self.state.out
    }

    /// The time of the last event or tick's end.
    #[inline]
    pub fn now(&self) -> Time {
        self.state.now
    }

    /// Applies events in order, with their times clamped between the present and `latest`.
    #[inline]
    pub fn apply(&mut self, events: &[Event], latest: Time) {
        if let Some(capture) = &self.state.capture {
            return (capture.apply)(self, events, latest);
        }
        let (tables, state) = (self.map.tables(), &mut self.state);
        let (mut rest, mut earliest) = (events, Time::ZERO);
        while let Some((event, later)) = rest.split_first() {
            earliest = earliest.max(event.time.min(latest));
            state.advance_to_event(tables, event, earliest);
            rest = match (event.control, event.change) {
                _ if state.apply_plain_key(tables, event) => later,
                (Control::MOTION, Change::Delta(_)) if !tables.processes_motion => {
                    state.sum_motion(rest, latest)
                }
                _ => {
                    state.apply(tables, event);
                    later
                }
            };
        }
    }

    /// Fires the timers before `time`, and makes that the present.
    pub fn advance_to(&mut self, time: Time) {
        self.state.flush_pending(self.map.tables());
        self.state.advance_to(self.map.tables(), time);
    }

    /// Fires the timers before `end`, and publishes a tick that ends there.
    #[inline]
    pub fn finish(&mut self, end: Time) {
        let (tables, state) = (self.map.tables(), &mut self.state);
        state.flush_pending(tables);
        if let Some(capture) = &state.capture {
            (capture.expire)(state, tables, end);
        }
        state.advance_to(tables, end);
        let clock = state.clock();
        state.out.publish(state.now, clock);
    }

    /// Whether a command would change anything.
    pub fn is_changed_by(&self, command: &Command) -> bool {
        match *command {
            Command::Context { context, active } => self.is_active(context) != active,
            Command::Freeze(frozen) => self.is_frozen() != frozen,
            Command::Face(facing) => self.facing() != facing,
            Command::Toggle { slot, on } => self.has_toggle(slot) && self.toggled(slot) != on,
            Command::Drive { tag, value, .. } => self.state.driven_value(tag) != value,
            Command::Swap(ref map) => !self.map.is_same(map),
            Command::Listen(listen, _) => listen.is_some() || self.is_listening(),
        }
    }

    pub fn apply_command(&mut self, command: &Command) {
        let (tables, state) = (self.map.tables(), &mut self.state);
        state.flush_pending(tables);
        match *command {
            Command::Context { context, active } => {
                state.switch_context(tables, context, active, true);
            }
            Command::Freeze(frozen) => {
                state.timer_clock.set_frozen(state.now, frozen);
                state.wake_soon();
            }
            Command::Toggle { slot, on } => {
                state.with_buttons(tables, |buttons, scope| buttons.set_toggle(scope, slot, on));
            }
            Command::Listen(listen, code) => code(state, tables, listen),
            Command::Face(facing) => state.buttons.sequencer.facing = facing,
            Command::Drive { tag, value, code } => code(state, &self.map, tag, value),
            Command::Swap(ref map) => {
                state.swap(&self.map, map);
                self.map = map.clone();
            }
        }
        self.state.finish_change(self.map.tables());
    }

    /// Applies the `cancels` of the presses on `ui` from `since` on, and ends what they had begun.
    pub fn take_back(&mut self, ui: Ui, cancels: &[Event], since: Time) {
        self.apply(cancels, Time::MAX);
        let (tables, state) = (self.map.tables(), &mut self.state);
        state.with_buttons(tables, |buttons, scope| buttons.forget_downs(scope, ui, since));
        if !cancels.is_empty() {
            state.buttons.sequencer.forget();
        }
        state.finish_change(tables);
    }

    /// Whether the toggle of the button action in `slot` is on, though it may be hidden.
    pub fn toggled(&self, slot: u32) -> bool {
        self.state.buttons.actions.get(slot as usize).is_some_and(|action| action.toggle.is_on)
    }

    fn has_toggle(&self, slot: u32) -> bool {
        self.map.tables().has_toggle(slot)
    }

    pub fn facing(&self) -> Facing {
        self.state.buttons.sequencer.facing
    }
}
