//! Turns each record back into events, so that a guest's actions come from the one resolver.

use core::ops::{Deref, DerefMut};

use super::{InputState, PadState, PointerState};
use crate::{
    ActionMap, Change, Control, Device, Event, Key, KeySet, Level, Pad, PadAxis, PadButton,
    Sampler, Time,
};

/// Reads actions from [`InputState`] records. It derefs to a [`Sampler`], for reads, contexts,
/// buffers and rebinds; [`read`](Reader::read) takes the place of pushing and ticking.
#[derive(Clone, Debug)]
pub struct Reader {
    sampler: Sampler,
    has_read: bool,
}

impl Reader {
    /// A reader for `map`.
    pub fn new(map: ActionMap) -> Reader {
        Reader { sampler: Sampler::new(map), has_read: false }
    }

    /// Runs the tick that `state` tells of. Changes happen at its start, but a tap lasts until its
    /// middle. Any record is safe to read: what names no key or pad is passed over.
    pub fn read(&mut self, state: &InputState) {
        let (start, end) = (Time::from_micros(state.start), Time::from_micros(state.end));
        let middle = start.after(end.micros_since(start) / 2);
        // The host's clock may have run for long before the guest began.
        if !core::mem::replace(&mut self.has_read, true) {
            self.sampler.tick(start);
        }
        if state.focused && !self.focused() {
            self.push(Event::focus(start));
        }
        self.begin_keys(state, start);
        self.move_pointer(&state.pointer, start);
        for device in (0..Device::PADS).filter_map(Device::pad) {
            let is_it = |pad: &&PadState| Device::pad(pad.index.into()) == Some(device);
            match (self.pad(device).copied(), state.pads.iter().find(is_it)) {
                (before, Some(pad)) => self.move_pad(device, before, pad, start),
                (Some(_), None) => _ = self.push(Event::disconnect(start, device)),
                (None, None) => {}
            }
        }
        for key in set(|at| state.pressed[at] & !state.keys[at]).iter() {
            self.push(Event::key(middle, key, ending(state, key)));
        }
        if !state.focused && self.focused() {
            self.push(Event::blur(middle));
        }
        self.sampler.tick(end);
    }

    /// Ends the holds that ended, and then starts those that began.
    fn begin_keys(&mut self, state: &InputState, time: Time) {
        let before = *self.keys().held.words();
        let &InputState { keys, pressed, released, .. } = state;
        let ended = set(|at| before[at] & (released[at] | pressed[at] | !keys[at]));
        for key in ended.iter() {
            self.push(Event::key(time, key, ending(state, key)));
        }
        for key in set(|at| keys[at] & !pressed[at] & (!before[at] | released[at])).iter() {
            self.push(Event::key(time, key, Change::Resume));
        }
        // A record does not tell the order of its downs, so those that begin chords go first.
        let mut downs = KeySet::from_words(pressed);
        let modifiers: KeySet =
            downs.iter().filter(|&key| key.is_modifier() && downs.remove(key)).collect();
        let twice = set(|at| !before[at] & released[at] & keys[at]);
        for key in modifiers.iter().chain(downs.iter()) {
            if twice.contains(key) {
                self.push(Event::key_down(time, key));
                self.push(Event::key(time, key, ending(state, key)));
            }
            self.push(Event::key_down(time, key));
        }
    }

    fn move_pointer(&mut self, now: &PointerState, time: Time) {
        let before = *self.pointer();
        for (control, [x, y], old) in [
            (Control::SURFACE_SIZE, now.size, before.size),
            (Control::SURFACE_BITMAP, now.bitmap, before.bitmap),
            (Control::SURFACE_ORIGIN, now.origin, before.origin),
            (Control::POINTER, now.css, before.css),
        ] {
            let event = Event::position(time, control, x.into(), y.into());
            if event.change != Change::Position(old) {
                self.push(event);
            }
        }
        if now.over != before.over {
            self.push(Event::hover(time, now.over));
        }
        // Motion counts as locked if the lock held at any time in the tick.
        let was_locked = before.locked || now.locked || now.lock_lost;
        if was_locked && !before.locked {
            self.push(Event::lock(time, true));
        }
        if now.motion != [0.0; 2] {
            self.push(Event::motion(time, now.motion[0].into(), now.motion[1].into()));
        }
        if now.wheel != [0.0; 2] {
            self.push(Event::wheel(time, now.wheel[0].into(), now.wheel[1].into()));
        }
        if now.lock_lost || (was_locked && !now.locked) {
            self.push(Event::lock(time, false));
        }
        if now.lock_lost && now.locked {
            self.push(Event::lock(time, true));
        }
    }

    fn move_pad(&mut self, device: Device, before: Option<Pad>, now: &PadState, time: Time) {
        if before.is_none() {
            self.push(Event::connect(time, device));
        }
        if now.cancelled {
            self.push(Event::cancel(time, device));
        }
        let before = before.filter(|_| !now.cancelled).unwrap_or_default();
        let mut send = |control: Control, change: Change| {
            self.sampler.push(Event::new(time, device, control, change));
        };
        let level = |list: &[f32], at: usize| Level::new(list.get(at).map_or(0.0, |&l| l.into()));

        // Sticks go first, so that a motion ends before its button.
        for axis in (0..PadAxis::COUNT).filter_map(PadAxis::from_index) {
            let (old, new) = (before.axes[axis.index()], level(&now.axes, axis.index()));
            if new.0 == i32::from(old) {
                continue;
            }
            let pushed = now.pushed >> (2 * axis.index() + usize::from(new.0 > 0)) & 1 != 0;
            let was_past = new.0.signum() * i32::from(old) >= Level::PRESS.0;
            if !new.is_slight() && !pushed && !was_past {
                send(axis.into(), Change::Resume);
            }
            send(axis.into(), Change::Value(new));
        }
        for button in (0..PadButton::COUNT).filter_map(PadButton::from_index) {
            let (old, new) = (before.buttons[button.index()], level(&now.buttons, button.index()));
            if now.pressed >> button.index() & 1 != 0 {
                send(button.into(), Change::Up);
                send(button.into(), Change::Value(new.max(Level::PRESS)));
            } else if new.0 == i32::from(old) {
                continue;
            } else if new >= Level::PRESS {
                send(button.into(), Change::Resume);
            }
            let was_taken = now.cancelled && new == Level::ZERO;
            send(button.into(), if was_taken { Change::Cancel } else { Change::Value(new) });
        }
    }
}

fn set(word: impl Fn(usize) -> u32) -> KeySet {
    KeySet::from_words(core::array::from_fn(word))
}

/// How a key's hold ends. One that ends with no release was lost with a record that was not read.
fn ending(state: &InputState, key: Key) -> Change {
    let completed = set(|at| state.released[at] & !state.cancelled[at]);
    if completed.contains(key) { Change::Up } else { Change::Cancel }
}

impl Deref for Reader {
    type Target = Sampler;

    #[inline]
    fn deref(&self) -> &Sampler {
        &self.sampler
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut Sampler {
        &mut self.sampler
    }
}
