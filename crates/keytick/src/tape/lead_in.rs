//! A tape that starts in mid-game has no events for what was already held. A rerun makes them up
//! from the first keyframe, and does not judge the actions that they may not have brought back.

use alloc::vec::Vec;

use crate::lists::retain;
use crate::map::{Binding, Chord, Form};
use crate::{
    ActionKind, ActionMap, Change, Control, ControlKind, Coord, Device, Event, Key, Level,
    Snapshot, Time, TouchPhase,
};

/// How long before the start a control went down, if nothing tells, in microseconds.
const LONG_AGO: u64 = 2_000_000;
/// For at least this long, a double tap or a combo may have begun before the tape did.
const COMBO_TIME: u64 = 1_000_000;

/// The events that lead from rest to what `start` holds, in order.
pub(super) fn events(start: &Snapshot, map: &ActionMap) -> Vec<Event> {
    let (raw, now) = (&start.raw, start.end);
    let long_ago = Time::from_micros(now.micros().saturating_sub(LONG_AGO));
    // They are few, and the library's sort is a large part of a wasm download.
    let mut events: Vec<Event> = Vec::new();
    let mut add = |device, control: Control, change| {
        let since = down_since(start, map, control);
        let time = since.unwrap_or(long_ago);
        let mut insert = |change| {
            let at = events.partition_point(|earlier| earlier.time <= time);
            events.insert(at, Event::new(time, device, control, change));
        };
        // Held from before a menu closed, say, it presses none of its buttons.
        let is_slight = matches!(change, Change::Value(it) if it.is_slight());
        if since.is_none() && !is_slight && is_bound_to_button(map, control) {
            insert(Change::Resume);
            if change == Change::Down {
                return;
            }
        }
        insert(change);
    };
    // A pointer that has not moved yet has no position.
    for (control, position) in raw.pointer.measures().filter(|it| it.1 != [Coord::ZERO; 2]) {
        add(Device::MOUSE, control, Change::Position(position));
    }
    add(Device::MOUSE, Control::HOVER, Change::button(raw.pointer.over));
    add(Device::MOUSE, Control::LOCK, Change::button(raw.pointer.locked));
    add(Device::KEYBOARD, Control::FOCUS, Change::button(!raw.unfocused));
    Device::each(raw.connected).for_each(|device| add(device, Control::DEVICE, Change::Down));
    // Modifiers come first, so that chords are chords again.
    let is_modifier = |key: &Key| key.is_modifier();
    let held = raw.keys.held;
    for modifiers in [true, false] {
        for key in held.iter().filter(|key| is_modifier(key) == modifiers) {
            add(Device::of_key(key), key.into(), Change::Down);
        }
    }
    for (device, pad) in start.pads() {
        for (control, level) in pad.levels().filter(|it| it.1 != Level::ZERO) {
            add(device, control, Change::Value(level));
        }
    }
    for finger in raw.fingers.as_slice() {
        let control = Control::finger(finger.id);
        add(Device::TOUCH, control, Change::Touch(TouchPhase::Start, finger.start));
        add(Device::TOUCH, control, Change::Touch(TouchPhase::Move, finger.position));
    }
    events
}

/// Whether it is a key or a pad's control that can press a button action.
fn is_bound_to_button(map: &ActionMap, control: Control) -> bool {
    use ControlKind::{Key, PadAxis, PadButton};
    let action = |binding| &map.actions()[map.bindings()[binding as usize].action];
    let mut links = map.tables().links_of(control);
    matches!(control.kind(), Key(_) | PadButton(_) | PadAxis(_))
        && links.any(|(_, link)| action(link.binding).kind() == ActionKind::Button)
}

/// When a control went down, going by the times of the buttons that it is bound to.
fn down_since(start: &Snapshot, map: &ActionMap, control: Control) -> Option<Time> {
    let since = |binding: &Binding| {
        let slot = start.button_slot(map.actions()[binding.action].handle()?)?;
        let watch = &start.stopwatches[slot];
        let clock = match watch.hold {
            Some((due, length)) => due.saturating_sub(length.into()),
            None if start.buttons[slot].down() => {
                watch.down_since.saturating_sub(binding.options.hold.unwrap_or(0).into())
            }
            None => return None,
        };
        Some(Time::from_micros(
            start.end.micros().saturating_sub(start.clock.saturating_sub(clock)),
        ))
    };
    let links = map.tables().links_of(control);
    links.filter_map(|(_, link)| since(&map.bindings()[link.binding as usize])).max()
}

/// The actions that a rerun cannot vouch for yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Unsure {
    /// By rate: each action's tag, and the time from which agreeing at rest clears it.
    actions: [Vec<(u32, Time)>; 2],
    /// By rate: whether its next tick may show events that are not on the tape, as the first does.
    first: [bool; 2],
    /// The actions that may differ again after they agreed, and for how many microseconds: axes
    /// that ramp, repeat or hold back some of their motion, and buttons with a cooldown.
    echoing: Vec<(u32, u64)>,
}

impl Unsure {
    /// `made_up` is what the lead-in gave. It has the switches that came after `start` was read.
    pub fn at(start: &Snapshot, made_up: &Snapshot, has_steps: bool) -> Unsure {
        let mut actions = Vec::new();
        for reads in [start, made_up] {
            let buttons = reads.buttons.iter().zip(&reads.stopwatches);
            let busy = buttons.filter(|(state, watch)| state.down() || watch.hold.is_some());
            let moved = reads.axes.iter().filter(|state| state.value() != [0.0; 2]);
            let tags = busy.map(|(state, _)| state.tag).chain(moved.map(|state| state.tag));
            tags.for_each(|tag| actions.push((tag, Time::ZERO)));
        }
        // Before the first tick, only what the game itself has switched can be down.
        let has_steps = has_steps && (start.last_device().is_some() || start.end != Time::ZERO);
        let (actions, first) = ([actions.clone(), actions], [has_steps; 2]);
        let mut unsure = Unsure { actions, first, echoing: Vec::new() };
        if start.last_device().is_some() {
            unsure.doubt_memories(made_up.map(), start.end, Some(start));
        }
        unsure
    }

    /// Events are missing from what the next frame and the next step read.
    pub fn excuse_next_ticks(&mut self, map: &ActionMap, now: Time, has_steps: bool) {
        self.first = [true, has_steps];
        self.doubt_memories(map, now, None);
    }

    /// Adds the actions that may remember input from before `now` which the tape lacks. `start` has
    /// what was held then, if its downs are missing too.
    fn doubt_memories(&mut self, map: &ActionMap, now: Time, start: Option<&Snapshot>) {
        let is_held = |control: Control| {
            start.is_some_and(|start| control.as_key().is_none_or(|it| start.raw.keys.down(it)))
        };
        let has_fingers = start.is_some_and(|start| !start.fingers().is_empty());
        self.echoing.clear();
        for binding @ Binding { form, options, .. } in map.bindings() {
            let action = &map.actions()[binding.action];
            let (tag, repeat) = (action.tag, options.repeat.flatten());
            let repeat = repeat.filter(|_| action.kind() != ActionKind::Button);
            let echo =
                options.cooldown.max(options.ramp).max(repeat.map(|it| it.delay.max(it.every)));
            let memory = COMBO_TIME.max(options.within.max(echo).unwrap_or(0).into());
            let echoes =
                echo.is_some() || options.smooth.is_some() || options.smooth_below.is_some();
            if echoes {
                self.echoing.push((tag, memory));
            }
            let is_under_way = |chord: &Chord| match chord.touch_name() {
                Some(_) => has_fingers,
                None => options.tap.is_some() && chord.last.buttons().iter().any(|&it| is_held(it)),
            };
            let waits = options.taps.is_some() || options.wait == Some(true);
            let is_combo =
                matches!(form, Form::Sequence(_) | Form::Motion { .. } | Form::Over { .. });
            if echoes || waits || is_combo || form.chords().any(is_under_way) {
                self.actions.iter_mut().for_each(|actions| actions.push((tag, now.after(memory))));
            }
        }
    }

    /// The first of a tick's `differing` actions that should have agreed.
    pub fn judge(&mut self, rate: usize, differing: &[u32], recorded: &Snapshot) -> Option<u32> {
        let actions = &mut self.actions[rate];
        if core::mem::take(&mut self.first[rate]) {
            differing.iter().for_each(|&tag| actions.push((tag, Time::ZERO)));
        }
        let found = differing.iter().find(|&&tag| actions.iter().all(|it| it.0 != tag)).copied();
        for (tag, from) in actions.iter_mut().filter(|it| differing.contains(&it.0)) {
            for &(_, memory) in self.echoing.iter().filter(|it| it.0 == *tag) {
                *from = recorded.end.after(memory).max(*from);
            }
        }
        retain(actions, |&mut (tag, from)| {
            let slot = recorded.button_slot(crate::Button { slot: 0, tag });
            let is_busy = slot.is_some_and(|slot| {
                recorded.buttons[slot].down() || recorded.stopwatches[slot].hold.is_some()
            });
            recorded.end < from || is_busy || differing.contains(&tag)
        });
        found
    }
}
