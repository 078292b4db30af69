//! Listens for the player's next control. Meanwhile every binding is hidden, as under an exclusive
//! context, so the laws of contexts see to it that nothing fires, sticks or presses afterwards.

use super::{Resolver, Start, State};
use crate::map::tables::Tables;
use crate::map::touch::Widget;
use crate::vocabulary::{Outcome, Pressed};
use crate::{
    ActionKind, Change, Control, ControlKind, Device, DeviceKind, Event, Key, Level, Listen,
    PadAxis, PadButton, Time, Travel,
};

/// How far the mouse must move to be heard, in counts. A hand that rests on it moves it less.
const HEARD_TRAVEL: i32 = 80;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    pub listen: Listen,
    /// When listening began. It is zero until the clock is first seen to run.
    pub since: Time,
    pub pressed: Pressed,
    /// How far the mouse has moved.
    pub travel: [i32; 2],
    /// When a pad last changed a button, or pushed a stick, under its standard name.
    pub standard: Option<(Time, Device)>,
    /// The resolver calls these by pointer, so that a game which never listens does not link them.
    pub apply: fn(&mut Resolver, &[Event], Time),
    pub expire: fn(&mut State, &Tables, Time),
}

impl Capture {
    pub fn new(listen: Listen, since: Time) -> Capture {
        Capture {
            listen,
            since,
            pressed: Pressed::default(),
            travel: [0; 2],
            standard: None,
            apply: Resolver::apply_listening,
            expire: State::expire_capture,
        }
    }

    /// A pad with a layout sends each control under its standard name and then under its raw one.
    /// The player means the first.
    fn is_raw_twin(&mut self, event: &Event) -> bool {
        let is_pushed = |level: Level| level.0.saturating_abs() >= Level::RELEASE.0;
        let is_raw = match (event.control.kind(), event.change) {
            (ControlKind::PadButton(button), _) => button.raw_index().is_some(),
            (ControlKind::PadAxis(axis), _) if axis.raw_index().is_some() => true,
            (ControlKind::PadAxis(_), Change::Value(level)) if is_pushed(level) => false,
            _ => return false,
        };
        let moment = Some((event.time, event.device));
        self.standard = if is_raw { self.standard } else { moment };
        is_raw && self.standard == moment
    }

    fn hear_motion(&mut self, event: &Event) -> Option<Outcome> {
        let (Control::MOTION, Change::Delta(delta)) = (event.control, event.change) else {
            return None;
        };
        let is_wanted = self.listen.device.is_none_or(|kind| kind.goes_with(DeviceKind::Mouse));
        let locked = self.listen.motion.filter(|_| is_wanted)?;
        let [x, y] = self.travel;
        self.travel = [x.saturating_add(delta[0].0), y.saturating_add(delta[1].0)];
        let (x, y) = (self.travel[0].saturating_abs(), self.travel[1].saturating_abs());
        let mark = |control, is_set: bool| is_set.then_some((control, event.device));
        let pressed = Pressed([
            mark(Control::MOTION, true),
            mark(Control::LOCK, locked),
            mark(Control::WHEEL_DOWN, y > x),
            None,
            None,
        ]);
        (x.max(y) / Travel::ONE.0 >= HEARD_TRAVEL)
            .then_some(Outcome::Control(self.listen.kind, pressed))
    }

    fn deadline(&self) -> Time {
        self.since.after(self.listen.timeout)
    }

    /// Takes a control that has just gone down.
    fn hear(&mut self, control: Control, device: Device) -> Option<Outcome> {
        let Listen { kind, chords, escape_cancels, device: wanted, .. } = self.listen;
        if escape_cancels && control == Key::Escape.into() {
            return Some(Outcome::Cancelled);
        }
        Listen::widen(kind, control)
            .filter(|_| wanted.is_none_or(|kind| kind.goes_with(DeviceKind::of(device))))?;
        let free = self.pressed.0.iter().position(Option::is_none)?;
        self.pressed.0[free] = Some((control, device));
        let may_be_held = match control.kind() {
            ControlKind::Key(key) => key.is_modifier(),
            ControlKind::PadButton(button) => {
                (PadButton::LEFT_BUMPER..=PadButton::RIGHT_TRIGGER).contains(&button)
            }
            _ => false,
        };
        // A notch of the wheel is over at once.
        let may_be_held = may_be_held
            || (self.listen.any_held && free == 0 && control.kind() != ControlKind::Other);
        let waits =
            may_be_held && chords && kind == ActionKind::Button && free + 1 < self.pressed.0.len();
        (!waits).then_some(Outcome::Control(kind, self.pressed))
    }
}

impl Resolver {
    #[inline]
    pub fn is_listening(&self) -> bool {
        self.state.capture.is_some()
    }

    /// What it listens for, with the time that is left for that.
    pub fn rest_of_listening(&self) -> Option<Listen> {
        let capture = self.state.capture?;
        Some(Listen { timeout: capture.deadline().micros_since(self.now()), ..capture.listen })
    }

    /// The keyboard, mouse, screen or pad that was used before the present custom device.
    pub fn device_before_custom(&self) -> Option<Device> {
        self.state.holds.before_custom
    }

    /// When listening times out.
    pub(super) fn listening_until(&self) -> Option<Time> {
        self.state.capture.map(|capture| capture.deadline())
    }

    /// Applies events one at a time, to see what each puts down, until listening ends.
    #[cold]
    fn apply_listening(&mut self, mut events: &[Event], latest: Time) {
        while let [first, ..] = events {
            self.state.expire_capture(self.map.tables(), first.time.min(latest));
            let Some(mut capture) = self.state.capture.take() else { break };
            // A stick's x and y are one movement, and the larger of them is what the player meant.
            let is_raw_axis = |event: &Event| matches!(event.control.kind(), ControlKind::PadAxis(it) if it.raw_index().is_some());
            let is_stick = |event: &&Event| {
                matches!(
                    (event.control.kind(), event.change),
                    (ControlKind::PadAxis(_), Change::Value(_))
                ) && is_raw_axis(event) == is_raw_axis(first)
                    && (event.time, event.device) == (first.time, first.device)
            };
            let (movement, later) =
                events.split_at(events.iter().take(2).take_while(is_stick).count().max(1));
            let strength = |event: &&Event| {
                if let Change::Value(level) = event.change { level.0.unsigned_abs() } else { 0 }
            };
            let main =
                movement.last().filter(|last| strength(last) >= strength(&first)).unwrap_or(first);
            let is_twin = capture.is_raw_twin(main);
            let rising = self.state.put_down_by(self.map.tables(), main).filter(|_| !is_twin);
            self.apply(movement, latest);
            events = later;

            let (tables, state) = (self.map.tables(), &mut self.state);
            state.flush_pending(tables);
            let outcome = match rising {
                Some(control) => capture.hear(control, main.device),
                None => (capture.hear_motion(main))
                    .or_else(|| state.follow_releases(tables, &mut capture, main)),
            };
            state.capture = Some(capture);
            outcome.into_iter().for_each(|outcome| state.end_capture(tables, outcome));
        }
        if !events.is_empty() {
            self.apply(events, latest);
        }
    }
}

impl State {
    pub(super) fn listen(&mut self, tables: &Tables, listen: Option<Listen>) {
        let Some(listen) = listen else { return self.end_capture(tables, Outcome::Cancelled) };
        self.capture = Some(Capture::new(listen, self.now));
        self.mute(tables, true);
        // What is already part of the way down counts as held, so that jitter is no press.
        let buttons = (0..PadButton::COUNT).filter_map(PadButton::from_index).map(Control::from);
        let lean = |at: usize| Some(Control::pad_lean(PadAxis::from_index(at / 2)?, at % 2 == 1));
        for control in buttons.chain((0..2 * PadAxis::COUNT).filter_map(lean)) {
            for device in Device::each(self.view(tables).devices_with(control)) {
                if self.view(tables).deflection(control, device)[0] >= Level::RELEASE.get() {
                    self.down(tables, control, device, Start::Resume);
                }
            }
        }
    }

    #[cold]
    fn expire_capture(&mut self, tables: &Tables, time: Time) {
        let Some(capture) = &mut self.capture else { return };
        if capture.since == Time::ZERO {
            capture.since = time;
        }
        let deadline = capture.deadline();
        if time > deadline {
            self.advance_to(tables, deadline);
            self.end_capture(tables, Outcome::TimedOut);
        }
    }

    fn end_capture(&mut self, tables: &Tables, outcome: Outcome) {
        let Some(capture) = self.capture.take() else { return };
        // The press is taken, so not even an axis or `resume` follows it.
        let escape = (Key::Escape.into(), Device::KEYBOARD);
        for (control, device) in capture.pressed.0.into_iter().flatten().chain([escape]) {
            if let Some(hold) =
                tables.route_index(control).map(|route| &mut self.holds.by_route[route])
            {
                hold.taken |= hold.down & device.bit();
            }
        }
        self.out.raw.heard = Some(outcome);
        self.mute(tables, false);
        self.finish_change(tables);
    }

    fn mute(&mut self, tables: &Tables, muted: bool) {
        self.contexts.muted = muted;
        self.restack(tables, true);
    }

    /// The control that `event` is about to press, if any.
    fn put_down_by(&self, tables: &Tables, event: &Event) -> Option<Control> {
        let is_its_widget = |widget: &Widget| widget.controls().any(|it| it == event.control);
        let control = match (event.control.kind(), event.change) {
            (_, Change::Delta(delta)) if event.control == Control::WHEEL => {
                let at = usize::from(delta[1].0.unsigned_abs() >= delta[0].0.unsigned_abs());
                let turned = delta[at]
                    .0
                    .saturating_add(self.wheel[at])
                    .unsigned_abs()
                    .max(delta[at].0.unsigned_abs());
                return (turned >= Travel::ONE.0.unsigned_abs())
                    .then(|| Control::notch(at, delta[at].0));
            }
            (ControlKind::PadAxis(axis), Change::Value(level)) if !level.is_slight() => {
                Control::pad_lean(axis, level.0 > 0)
            }
            // On-screen controls cannot be rebound. No finger is heard, and nor is a test's name for one.
            (ControlKind::Custom, _) if tables.touch.iter().any(is_its_widget) => return None,
            (ControlKind::Key(_), Change::Down | Change::Typed(_)) => event.control,
            (ControlKind::PadButton(_) | ControlKind::Custom, Change::Down) => event.control,
            (ControlKind::PadButton(_) | ControlKind::Custom, Change::Value(level))
                if level >= Level::PRESS =>
            {
                event.control
            }
            _ => return None,
        };
        let hold = self.holds.by_route[tables.route_index(control)?];
        ((hold.down | hold.stale) & event.device.bit() == 0).then_some(control)
    }

    /// A modifier that the player lets go is the choice. One that was cancelled, as by the Alt of an
    /// Alt-Tab, is forgotten.
    fn follow_releases(
        &self,
        tables: &Tables,
        capture: &mut Capture,
        event: &Event,
    ) -> Option<Outcome> {
        let is_held = |&(control, device): &(Control, Device)| {
            self.holds.of(tables, control).down & device.bit() != 0
        };
        let was = core::mem::take(&mut capture.pressed);
        let still_held = was.0.into_iter().flatten().filter(is_held);
        capture.pressed.0.iter_mut().zip(still_held).for_each(|(place, held)| *place = Some(held));
        let is_let_go =
            event.change != Change::Cancel && was.0.contains(&Some((event.control, event.device)));
        (is_let_go && capture.pressed != was).then_some(Outcome::Control(capture.listen.kind, was))
    }
}
