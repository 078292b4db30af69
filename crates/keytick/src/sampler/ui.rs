//! Keeps from the game what its own UI takes. A hold belongs to whoever had its press.

use alloc::{boxed::Box, vec::Vec};

use crate::lists::retain;
use crate::snapshot::level;
use crate::{
    Change, Control, ControlKind, Device, Event, Key, KeySet, Level, Pad, PadButton, Snapshot,
    Time, TouchPhase, Ui,
};

/// A stick or a trigger inside this is at rest, and so free for the UI.
const REST: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct UiGate {
    has: [bool; 3],
    /// The keys and buttons that are down for the game, and those that are down for the UI.
    game_keys: KeySet,
    ui_keys: KeySet,
    ui_fingers: Vec<u32>,
    /// While the UI has the pads: their levels as they are, and as the game knows them.
    pads: Vec<[Pad; 2]>,
}

impl UiGate {
    pub fn has(&self, ui: Ui) -> bool {
        self.has[ui as usize]
    }

    /// Whether it would let every event through.
    pub fn is_open(&self) -> bool {
        self.has == [false; 3] && self.ui_keys.is_empty() && self.ui_fingers.is_empty()
    }

    /// Gives `ui` to the UI. What `applied` holds stays the game's.
    pub fn give(&mut self, ui: Ui, applied: &Snapshot) {
        self.has[ui as usize] = true;
        let held = applied.raw.keys.held;
        for key in Key::ALL.iter().copied().filter(|&key| Ui::of_key(key) == ui) {
            _ = match held.contains(key) {
                true => self.game_keys.insert(key),
                false => self.game_keys.remove(key),
            };
        }
        if ui == Ui::Pads {
            self.pads.clear();
            applied.raw.pads.iter().for_each(|&pad| self.pads.push([pad; 2]));
        }
    }

    /// Gives `ui` back to the game, and returns the events that tell it where the pads now are.
    pub fn give_back(&mut self, ui: Ui, now: Time) -> Vec<Event> {
        self.has[ui as usize] = false;
        if ui == Ui::Pads { self.hidden_levels(now) } else { Vec::new() }
    }

    /// The events that tell the game where the pads really are, which it knows from then on.
    pub fn hidden_levels(&mut self, now: Time) -> Vec<Event> {
        let mut events = Vec::new();
        for (device, [real, known]) in (0..).map_while(Device::pad).zip(&mut self.pads) {
            for ((control, level), (_, before)) in real.levels().zip(known.levels()) {
                if level != before {
                    events.extend(resumed_at(now, device, control, level));
                }
            }
            *known = *real;
        }
        events
    }

    /// Whether the UI would take this event, if it began a hold.
    pub fn claims(&self, event: &Event) -> bool {
        let is_the_games = event.control.as_key().is_some_and(|key| self.game_keys.contains(key));
        !is_the_games && Ui::of(event.device).is_some_and(|ui| self.has(ui))
    }

    /// Sends an event through the gate, if there is one, and drops a gate that has no more to do.
    /// While the game is `listening` for a control, it gets every press.
    pub fn pass(gate: &mut Option<Box<UiGate>>, event: Event, listening: bool) -> Option<Event> {
        let Some(open) = gate else { return Some(event) };
        let passed = open.filter_unless(listening, event);
        gate.take_if(|gate| gate.is_open());
        passed
    }

    /// [`filter`](UiGate::filter), as if the UI had nothing if the game is `listening`.
    pub fn filter_unless(&mut self, listening: bool, event: Event) -> Option<Event> {
        let has = self.has;
        self.has = if listening { [false; 3] } else { has };
        let passed = self.filter(event);
        self.has = has;
        passed
    }

    /// Gives one press of the keyboard or the pointer to the UI, whatever the UI has otherwise.
    pub fn withhold(gate: &mut Option<Box<UiGate>>, press: Event) {
        let open = gate.get_or_insert_default();
        let has = open.has;
        (open.has[Ui::Keyboard as usize], open.has[Ui::Pointer as usize]) = (true, true);
        press.control.as_key().into_iter().for_each(|key| _ = open.game_keys.remove(key));
        open.filter(press);
        open.has = has;
        gate.take_if(|gate| gate.is_open());
    }

    /// What the game gets of an event, if anything.
    fn filter(&mut self, event: Event) -> Option<Event> {
        let claimed = self.claims(&event);
        let passes = match (event.control.kind(), event.change) {
            (ControlKind::Key(key), Change::Up | Change::Cancel) => {
                let was_the_uis = self.ui_keys.remove(key) || claimed;
                self.game_keys.remove(key) || !was_the_uis
            }
            (ControlKind::Key(key), change) => {
                let stays = change == Change::Resume && self.ui_keys.contains(key);
                let taken = claimed || stays;
                self.ui_keys.remove(key);
                if taken { &mut self.ui_keys } else { &mut self.game_keys }.insert(key);
                !taken
            }
            (ControlKind::Finger(id), Change::Touch(phase, _)) => {
                let was_the_uis = self.ui_fingers.contains(&id);
                let taken = if phase == TouchPhase::Start { claimed } else { was_the_uis };
                retain(&mut self.ui_fingers, |other| *other != id);
                let stays = taken && matches!(phase, TouchPhase::Start | TouchPhase::Move);
                if stays && self.ui_fingers.len() < crate::snapshot::Fingers::CAPACITY {
                    self.ui_fingers.push(id);
                }
                !taken
            }
            (ControlKind::PadButton(_) | ControlKind::PadAxis(_), _) if claimed => {
                return self.filter_level(event);
            }
            (ControlKind::PadButton(_) | ControlKind::PadAxis(_), _) => {
                let pads = event.device.pad_number().and_then(|pad| self.pads.get_mut(pad));
                if let Some((pads, new)) = pads.zip(steps_of(event.change)) {
                    pads.iter_mut()
                        .filter_map(|pad| steps(pad, event.control))
                        .for_each(|it| *it = new);
                }
                true
            }
            // A key that goes by its meaning. An up of one that is not down does nothing.
            (ControlKind::Custom, Change::Down) => !claimed,
            // The wheel, a gyro or a touchpad.
            (_, Change::Delta(_)) if event.control != Control::MOTION => !claimed,
            // A drag that began on the UI, as of a slider, must not turn the camera.
            _ if event.control == Control::MOTION => {
                !self.ui_keys.iter().any(|key| key.mouse_button().is_some())
            }
            (_, Change::Up | Change::Cancel) => {
                self.end_holds(&event);
                true
            }
            _ => true,
        };
        passes.then_some(event)
    }

    /// A pad's control stays the game's until it comes to rest, but a trigger makes no new press.
    fn filter_level(&mut self, event: Event) -> Option<Event> {
        let [real, known] = self.pads.get_mut(event.device.pad_number()?)?;
        let new = steps_of(event.change)?;
        *steps(real, event.control)? = new;
        let [along, across] = match event.control.kind() {
            ControlKind::PadButton(button) => [known.button(button), 0.0],
            ControlKind::PadAxis(axis) => {
                [known.axis(axis), axis.partner().map_or(0.0, |across| known.axis(across))]
            }
            _ => return None,
        };
        let known = steps(known, event.control)?;
        if along * along + across * across >= REST * REST {
            let short = Level::PRESS.0 as i16 - 1;
            let is_trigger = matches!(event.control.kind(), ControlKind::PadButton(_));
            if is_trigger && *known <= short && new > short {
                *known = short;
                return Some(Event { change: Change::Value(level(short)), ..event });
            }
            *known = new;
            return Some(event);
        }
        let at_rest = Event { change: Change::Value(Level::ZERO), ..event };
        (core::mem::take(known) != 0).then_some(at_rest)
    }

    /// After a blur or a device's going, no up will come.
    fn end_holds(&mut self, event: &Event) {
        let is_ended = |device| {
            event.control == Control::FOCUS
                || (event.control, event.device) == (Control::DEVICE, device)
        };
        for keys in [&mut self.game_keys, &mut self.ui_keys] {
            let ended = keys.iter().filter(|&key| is_ended(Device::of_key(key)));
            ended.for_each(|key| _ = keys.remove(key));
        }
        if is_ended(Device::TOUCH) {
            self.ui_fingers.clear();
        }
        for (device, pad) in (0..).map_while(Device::pad).zip(&mut self.pads) {
            if is_ended(device) {
                *pad = Default::default();
            }
        }
    }

    /// The events that end the holds which began on `ui` in `tick`. Those are the UI's from here on.
    pub fn cancels_for(&mut self, ui: Ui, tick: &Snapshot, now: Time) -> Vec<Event> {
        let (raw, mut cancels) = (&tick.raw, Vec::new());
        for key in raw.keys.pressed.iter().filter(|&key| Ui::of_key(key) == ui) {
            cancels.push(Event::key(now, key, Change::Cancel));
            if raw.keys.held.contains(key) {
                self.game_keys.remove(key);
                self.ui_keys.insert(key);
            }
        }
        let landed = raw.fingers.as_slice().iter().filter(|finger| finger.pressed());
        for finger in landed.filter(|_| ui == Ui::Pointer) {
            cancels.push(Event::touch(now, finger.id(), TouchPhase::Cancel, 0.0, 0.0));
            if finger.down() {
                self.ui_fingers.push(finger.id());
            }
        }
        let pads = (0..).map_while(Device::pad).zip(&raw.rare.pad_presses);
        for (device, words) in pads.filter(|_| ui == Ui::Pads) {
            for bit in (0..96).filter(|bit| words[bit / 32] >> (bit % 32) & 1 == 1) {
                let code = Control::pad_button(PadButton::SOUTH).code() + bit as u32;
                let Some(pressed) = Control::from_code(code) else { continue };
                let control = match pressed.kind() {
                    ControlKind::PadLean { axis, .. } => axis.into(),
                    _ => pressed,
                };
                cancels.push(Event::new(now, device, control, Change::Cancel));
                // With this, a later level of a trigger or a stick is no new press.
                if pressed.is_analog() {
                    cancels.push(Event::new(now, device, control, Change::Resume));
                }
            }
        }
        cancels
    }
}

/// The events that put a pad's control at a level, with no press.
pub(super) fn resumed_at(
    now: Time,
    device: Device,
    control: Control,
    level: Level,
) -> impl Iterator<Item = Event> {
    // A resume would make a level that is not yet down count as down.
    let changes = [Change::Resume, Change::Value(level)].into_iter().skip(level.is_slight().into());
    changes.map(move |change| Event::new(now, device, control, change))
}

/// The level that a change sets, if it sets one.
fn steps_of(change: Change) -> Option<i16> {
    match change {
        Change::Value(level) => Some(level.0.clamp(-Level::ONE.0, Level::ONE.0) as i16),
        Change::Down => Some(Level::ONE.0 as i16),
        Change::Up | Change::Cancel => Some(0),
        _ => None,
    }
}

fn steps(pad: &mut Pad, control: Control) -> Option<&mut i16> {
    match control.kind() {
        ControlKind::PadButton(button) => Some(&mut pad.buttons[button.index()]),
        ControlKind::PadAxis(axis) => Some(&mut pad.axes[axis.index()]),
        _ => None,
    }
}

/// Whether an event may begin a hold.
pub(crate) fn is_press(event: &Event) -> bool {
    match (event.control.kind(), event.change) {
        (ControlKind::Other, _) => event.control == Control::WHEEL,
        (_, Change::Down | Change::Typed(_) | Change::Touch(TouchPhase::Start, _)) => true,
        (ControlKind::PadButton(_), Change::Value(level)) => level >= Level::PRESS,
        _ => false,
    }
}
