//! The parts of a resolver, and how one change goes through them.

use alloc::vec::Vec;

use super::axes::{self, Axes};
use super::buttons::{Buttons, Scope};
use super::clock::Clock;
use super::holds::Holds;
use super::stack::ContextStack;
use super::view::View;
use super::{End, capture, driven, gestures, pads};
use crate::map::tables::Tables;
use crate::vocabulary::vector::Vec2;
use crate::{ActionMap, Change, Control, ControlKind, Device, Event, Snapshot, Time};

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub out: Snapshot,
    pub now: Time,
    /// Time may pass up to this without any work.
    pub wake: Time,
    /// What conditions go by. It stands still while the game freezes it.
    pub timer_clock: Clock,
    /// What processors go by.
    pub(super) game_clock: Clock,
    pub contexts: ContextStack,
    pub holds: Holds,
    pub buttons: Buttons,
    pub axes: Axes,
    pub sticks: pads::MovedSticks,
    /// Motion that is summed but not yet given to its bindings.
    pub motion: [i64; 2],
    /// Wheel travel toward the next notch.
    pub wheel: [i32; 2],
    pub(super) gestures: gestures::Gestures,
    pub capture: Option<capture::Capture>,
    /// The tag and the value of each action that code drives.
    pub driven: Vec<(u32, Vec2)>,
    /// What gives those back in a swap. Only the first of them sets it, and so links it.
    pub(super) drive: Option<driven::Drive>,
    /// For a tape of version 1: a blur cancels custom devices too, and every key makes time pass.
    pub is_version_1: bool,
}

impl State {
    pub(super) fn new(map: &ActionMap, out: Snapshot) -> State {
        let tables = map.tables();
        State {
            out,
            now: Time::ZERO,
            wake: Time::MAX,
            timer_clock: Clock::new(Time::ZERO, 0, false),
            game_clock: Clock::new(Time::ZERO, 0, false),
            contexts: ContextStack::new(map),
            holds: Holds::new(tables),
            buttons: Buttons::new(tables),
            axes: Axes::new(tables),
            sticks: Default::default(),
            motion: [0; 2],
            wheel: [0; 2],
            gestures: Default::default(),
            capture: None,
            driven: Vec::new(),
            drive: None,
            is_version_1: false,
        }
    }

    #[inline(always)]
    pub(super) fn view<'a>(&'a self, tables: &'a Tables) -> View<'a> {
        let State { holds, contexts, buttons, out, .. } = self;
        View { tables, holds, contexts, downs: &buttons.sequencer.downs, out, clock: self.clock() }
    }

    #[inline(always)]
    pub(super) fn axes_and_view<'a>(&'a mut self, tables: &'a Tables) -> (&'a mut Axes, View<'a>) {
        let clock = self.clock();
        let State { axes, holds, contexts, buttons, out, .. } = self;
        (axes, View { tables, holds, contexts, downs: &buttons.sequencer.downs, out, clock })
    }

    /// Lends the buttons what they need, and wakes for any timer that they start.
    #[inline(always)]
    pub(super) fn with_buttons(
        &mut self,
        tables: &Tables,
        work: impl FnOnce(&mut Buttons, &mut Scope),
    ) {
        let (now, clock) = (self.now, self.clock());
        let State { buttons, holds, contexts, out, .. } = self;
        work(
            buttons,
            &mut Scope { tables, out, contexts, engaged: &mut holds.engaged, now, clock },
        );
        self.wake = self.wake.min(self.next_timer().unwrap_or(Time::MAX));
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, tables: &Tables, event: &Event) {
        let &Event { device, control, change, .. } = event;
        if let Some(key) = control.as_key() {
            self.flush_pending(tables);
            self.key(tables, key, device, change);
        } else {
            self.apply_other(tables, control, device, change);
        }
        self.finish_change(tables);
    }

    #[inline(never)]
    fn apply_other(&mut self, tables: &Tables, control: Control, device: Device, change: Change) {
        if let ControlKind::PadAxis(axis) = control.kind() {
            return self.pad_axis(tables, axis, device, change);
        }
        self.flush_pending(tables);
        match (control.kind(), control, change) {
            (ControlKind::PadButton(button), ..) => self.pad_button(tables, button, device, change),
            // A drag or a pinch, which a test has sent by name.
            (ControlKind::Custom, _, Change::Delta(steps)) => {
                self.travel(tables, control, steps.map(|steps| steps.0.into()));
            }
            (ControlKind::Custom, ..) => self.custom(tables, control, device, change),
            (ControlKind::Finger(id), _, Change::Touch(phase, position)) => {
                self.finger(tables, id, phase, position);
            }
            (_, Control::FOCUS, _) => self.focus(tables, change == Change::Down),
            (_, Control::DEVICE, _) => self.device(tables, device, change),
            _ => self.pointer(tables, control, device, change),
        }
    }

    /// Gives out what was held back to be taken as one: summed motion, and a stick's x and y.
    #[inline]
    pub(super) fn flush_pending(&mut self, tables: &Tables) {
        if self.motion[0] | self.motion[1] != 0 {
            self.flush_motion(tables);
        }
        if self.sticks.pads != 0 {
            self.flush_sticks(tables, End::Complete);
        }
    }

    /// Works out the axes that a change touched, and the contexts that actions hold on. Doing this
    /// once at the end keeps the steps of one change from showing.
    #[inline]
    pub(crate) fn finish_change(&mut self, tables: &Tables) {
        self.update_axes(tables);
        if self.buttons.has_follow_up {
            self.follow_up(tables);
        }
    }

    #[inline(always)]
    pub(super) fn update_axes(&mut self, tables: &Tables) {
        while let Some(slot) = self.axes.next_touched() {
            self.update_axis(tables, slot, self.axes.forced);
        }
        self.axes.forced = false;
    }

    /// With `forced`, the buttons that are made over the axis take the change as not the player's.
    #[inline]
    pub(super) fn update_axis(&mut self, tables: &Tables, slot: u32, forced: bool) {
        let entry = &tables.axes[slot as usize];
        let to = match &entry.plain {
            Some(axis) if self.driven.is_empty() => self.write_plain_axis(axis, slot),
            _ => self.write_axis(tables, slot, self.now),
        };
        if entry.is_followed() {
            let from = core::mem::replace(&mut self.axes.states[slot as usize].aim, to);
            self.with_buttons(tables, |buttons, scope| {
                buttons.follow_axis(scope, slot, from, to, forced)
            });
        }
    }

    /// Works an axis out, and enters it in the tick as a change at `time`. Returns the player's aim.
    #[inline(never)]
    pub(super) fn write_axis(&mut self, tables: &Tables, slot: u32, time: Time) -> Vec2 {
        let now = self.game_time();
        let (axes, view) = self.axes_and_view(tables);
        let mut outcome = axes.read(&view, slot, now);
        if let Some([x, y]) = self.driven_value(self.out.axes[slot as usize].tag) {
            outcome = axes::Outcome { reading: [x, y, 0.0, 0.0], aim: [x, y], travel: [0.0; 2] };
        }
        self.out.set_reading(slot, outcome.reading, time);
        self.add_travel(slot, outcome.travel);
        if self.axes.states[slot as usize].wake.is_some() {
            self.wake_soon();
        }
        outcome.aim
    }

    #[inline]
    pub(super) fn add_travel(&mut self, slot: u32, [x, y]: Vec2) {
        if [x, y] != [0.0; 2] {
            let travel = &mut self.out.sums_mut(slot).travel;
            *travel = [travel[0] + f64::from(x), travel[1] + f64::from(y)];
        }
    }
}
