//! The raw state of the devices: the guess that an event leads to, and the records that correct it.

use alloc::vec::Vec;

use super::op;
use crate::snapshot::{Fingers, Raw};
use crate::tape::wire::{Bytes, Fault, put_difference, put_number};
use crate::vocabulary::{Outcome, Pressed};
use crate::{
    Change, Control, ControlKind, Device, Event, Finger, Fixed, Key, KeySet, Level, Pad, PadAxis,
    PadButton, Pointer, TouchPhase,
};

/// What an event most likely does to the devices.
#[inline(always)]
pub(super) fn guess(raw: &mut Raw, event: Event) {
    match (event.control.as_key(), event.change) {
        (Some(key), Change::Down | Change::Typed(_)) if raw.keys.held.insert(key) => {
            raw.keys.pressed.insert(key);
            raw.last_device = Some(event.device);
        }
        (Some(key), Change::Up) if raw.keys.held.remove(key) => _ = raw.keys.released.insert(key),
        (Some(_), _) => {}
        _ => guess_other(raw, event.device, event.control, event.change),
    }
}

fn guess_other(raw: &mut Raw, device: Device, control: Control, change: Change) {
    let pointer = &mut raw.pointer;
    match (control.kind(), change, device.pad_number()) {
        (_, Change::Delta(delta), _) if matches!(control, Control::MOTION | Control::WHEEL) => {
            let sum =
                if control == Control::WHEEL { &mut pointer.wheel } else { &mut pointer.motion };
            Pointer::add_travel(sum, delta.map(|travel| travel.0.into()));
        }
        (_, Change::Position(position), _) if control == Control::POINTER => pointer.css = position,
        (
            kind @ (ControlKind::PadButton(_) | ControlKind::PadAxis(_)),
            Change::Value(new),
            Some(pad),
        ) => {
            let (level, new) =
                (&mut raw.pads[pad], new.0.clamp(-Level::ONE.0, Level::ONE.0) as i16);
            let (level, as_button) = match kind {
                ControlKind::PadAxis(axis) => {
                    (&mut level.axes[axis.index()], Control::pad_lean(axis, new > 0))
                }
                ControlKind::PadButton(button) => (&mut level.buttons[button.index()], control),
                _ => return,
            };
            let old = core::mem::replace(level, new);
            raw.connected |= device.bit();
            if new.abs() >= 5000 && old.saturating_mul(new.signum()) < 5000 {
                raw.rare.press(as_button, device);
                raw.last_device = Some(device);
            }
        }
        (ControlKind::Finger(id), Change::Touch(phase, at), _) => match raw.fingers.find(id) {
            Some(slot) => {
                let finger = &mut raw.fingers.slots[slot];
                (finger.position, finger.lifted) = (at, phase == TouchPhase::End);
            }
            None if phase == TouchPhase::Start => _ = raw.fingers.land(id, at, 0),
            None => {}
        },
        _ => {}
    }
}

/// A value that is stored as one number.
trait Cell {
    fn get(&self) -> u64;
    fn set(&mut self, number: u64);
}

macro_rules! cell {
    ($($type:ty: |$value:ident| $get:expr, |$number:ident| $set:expr;)*) => {$(
        impl Cell for $type {
            fn get(&self) -> u64 {
                let $value = *self;
                $get
            }

            fn set(&mut self, $number: u64) {
                *self = $set;
            }
        }
    )*};
}

cell! {
    bool: |it| it.into(), |number| number != 0;
    u32: |it| it.into(), |number| number as u32;
    i64: |it| it as u64, |number| number as i64;
    Fixed<100>: |it| it.0 as u64, |number| Fixed(number as i32);
    Option<Device>: |it| it.map_or(0, |device| device.index() as u64 + 1),
        |number| Device::from_index((number as u8).wrapping_sub(1).into());
}

/// Lists the cells of a struct. Their order is stored, so a new one goes at the end.
macro_rules! cells {
    ($get:ident, $set:ident, $type:ty, |$it:ident| [$($field:expr),* $(,)?]) => {
        fn $get($it: &$type) -> impl Iterator<Item = u64> + use<> {
            [$(Cell::get(&$field)),*].into_iter()
        }

        fn $set($it: &mut $type, at: usize) -> Option<&mut dyn Cell> {
            let mut places = 0..;
            $(if places.next() == Some(at) {
                return Some(&mut $field);
            })*
            None
        }
    };
}

cells!(raw_cells, raw_cell, Raw, |raw| [
    raw.pointer.css[0],
    raw.pointer.css[1],
    raw.pointer.size[0],
    raw.pointer.size[1],
    raw.pointer.bitmap[0],
    raw.pointer.bitmap[1],
    raw.pointer.origin[0],
    raw.pointer.origin[1],
    raw.pointer.motion[0],
    raw.pointer.motion[1],
    raw.pointer.wheel[0],
    raw.pointer.wheel[1],
    raw.pointer.over,
    raw.pointer.locked,
    raw.pointer.lock_lost,
    raw.unfocused,
    raw.connected,
    raw.last_device,
    raw.rare.cancelled_devices,
    raw.rare.taken_away,
    raw.pointer.insets[0][0],
    raw.pointer.insets[0][1],
    raw.pointer.insets[1][0],
    raw.pointer.insets[1][1],
    raw.dropped,
]);

cells!(finger_cells, finger_cell, Finger, |finger| [
    finger.id,
    finger.serial,
    finger.start[0],
    finger.start[1],
    finger.position[0],
    finger.position[1],
    finger.holds,
    finger.landed,
    finger.lifted,
    finger.cancelled,
]);

fn key_sets(raw: &Raw) -> [&KeySet; 4] {
    [&raw.keys.held, &raw.keys.pressed, &raw.keys.released, &raw.rare.cancelled_keys]
}

fn pad_levels(pad: &Pad) -> impl Iterator<Item = &i16> {
    pad.buttons.iter().chain(&pad.axes)
}

/// Writes what makes `guessed` into `real`, and makes it so. Only the keys in `shown` count.
#[inline]
pub(super) fn correct(out: &mut Vec<u8>, guessed: &mut Raw, real: &Raw, shown: &KeySet) {
    let from = out.len();
    let rest = |it: &Raw| (it.unfocused, it.dropped, it.connected, it.last_device);
    let has_rare = guessed.rare.any || real.rare.any;
    if guessed.pointer != real.pointer || rest(guessed) != rest(real) || has_rare {
        put_cells(out, guessed, real);
    }
    if guessed.keys != real.keys || has_rare {
        put_keys(out, guessed, real, shown);
    }
    for pad in Device::each(guessed.connected | real.connected).filter_map(Device::pad_number) {
        put_pad(out, pad, guessed, real);
    }
    if real.fingers.landings | guessed.fingers.landings != 0 {
        put_fingers(out, &guessed.fingers, &real.fingers);
    }
    if real.heard.is_some() {
        put_heard(out, real.heard);
    }
    // Reading the records back keeps the writer's guess the same as a reader's.
    let mut written = Bytes(&out[from..]);
    while let Ok(first) = written.byte() {
        _ = read(first, &mut written, guessed);
    }
}

fn put_cells(out: &mut Vec<u8>, guessed: &Raw, real: &Raw) {
    for (first, (from, to)) in (op::CELL..).zip(raw_cells(guessed).zip(raw_cells(real))) {
        if from != to {
            out.push(first);
            put_difference(out, from, to);
        }
    }
}

fn put_keys(out: &mut Vec<u8>, guessed: &Raw, real: &Raw, shown: &KeySet) {
    let (guessed, real) = (key_sets(guessed), key_sets(real));
    let differing = |word: usize| {
        let pairs = guessed.iter().zip(&real);
        pairs.fold(0, |bits, (a, b)| bits | a.words()[word] ^ b.words()[word] & shown.words()[word])
    };
    for key in KeySet::from_words(core::array::from_fn(differing)).iter() {
        let has = |set: &&KeySet| u8::from(set.contains(key) && shown.contains(key));
        let bits = real.iter().rev().fold(0, |bits, set| bits << 1 | has(set));
        out.extend_from_slice(&[op::KEY, key.index(), bits]);
    }
}

fn put_pad(out: &mut Vec<u8>, pad: usize, guessed: &Raw, real: &Raw) {
    if guessed.pads[pad] != real.pads[pad] {
        let levels = pad_levels(&guessed.pads[pad]).zip(pad_levels(&real.pads[pad]));
        for (at, (&from, &to)) in (0..).zip(levels).filter(|(_, (from, to))| from != to) {
            out.extend_from_slice(&[op::PAD, pad as u8, at]);
            put_difference(out, from as u64, to as u64);
        }
    }
    if guessed.rare.pad_presses[pad] != real.rare.pad_presses[pad] {
        out.extend_from_slice(&[op::PAD_PRESSES, pad as u8]);
        real.rare.pad_presses[pad].iter().for_each(|&word| put_number(out, word.into()));
    }
}

fn put_fingers(out: &mut Vec<u8>, guessed: &Fingers, real: &Fingers) {
    if (guessed.len, guessed.landings) != (real.len, real.landings) {
        out.extend_from_slice(&[op::FINGERS, real.len as u8]);
        put_number(out, real.landings.into());
    }
    let pairs = guessed.slots.iter().zip(real.as_slice());
    for (slot, (from, to)) in (0..).zip(pairs).filter(|(_, (from, to))| from != to) {
        let cells = (0..).zip(finger_cells(from).zip(finger_cells(to)));
        for (cell, (from, to)) in cells.filter(|(_, (from, to))| from != to) {
            out.extend_from_slice(&[op::FINGER, 10 * slot + cell]);
            put_difference(out, from, to);
        }
    }
}

fn put_heard(out: &mut Vec<u8>, heard: Option<Outcome>) {
    let (kind, pressed) = Outcome::pack(heard);
    out.extend_from_slice(&[op::HEARD, kind, pressed.0.iter().flatten().count() as u8]);
    for (control, device) in pressed.0.into_iter().flatten() {
        put_number(out, control.code().into());
        out.push(device.index() as u8);
    }
}

/// Applies a record about the devices.
pub(super) fn read(first: u8, rest: &mut Bytes, raw: &mut Raw) -> Result<(), Fault> {
    const UNKNOWN: Fault = "an unknown part of a device";
    let change = |cell: Option<&mut dyn Cell>, rest: &mut Bytes| {
        let cell = cell.ok_or(UNKNOWN)?;
        rest.difference(cell.get()).map(|number| cell.set(number))
    };
    match first {
        op::CELL..op::KEY => {
            change(raw_cell(raw, usize::from(first - op::CELL)), rest)?;
            raw.rare.any |= raw.rare.cancelled_devices | raw.rare.taken_away != 0;
        }
        op::KEY => {
            let (key, bits) = (Key::from_index(rest.byte()?).ok_or(UNKNOWN)?, rest.byte()?);
            let Raw { keys, rare, .. } = raw;
            rare.any |= bits & 8 != 0;
            let sets =
                [&mut keys.held, &mut keys.pressed, &mut keys.released, &mut rare.cancelled_keys];
            for (bit, set) in sets.into_iter().enumerate() {
                _ = if bits >> bit & 1 == 1 { set.insert(key) } else { set.remove(key) };
            }
        }
        op::PAD => {
            let pad = raw.pads.get_mut(usize::from(rest.byte()?)).ok_or(UNKNOWN)?;
            let level = match usize::from(rest.byte()?) {
                at @ ..PadButton::COUNT => &mut pad.buttons[at],
                at if at < PadButton::COUNT + PadAxis::COUNT => {
                    &mut pad.axes[at - PadButton::COUNT]
                }
                _ => return Err(UNKNOWN),
            };
            *level = rest.difference(*level as u64)? as i16;
        }
        op::PAD_PRESSES => {
            raw.rare.any = true;
            for word in raw.rare.pad_presses.get_mut(usize::from(rest.byte()?)).ok_or(UNKNOWN)? {
                *word = rest.number()? as u32;
            }
        }
        op::FINGERS => {
            let len = usize::from(rest.byte()?);
            raw.fingers.slots.get_mut(len..).ok_or(UNKNOWN)?.fill(Finger::default());
            (raw.fingers.len, raw.fingers.landings) = (len, rest.number()? as u32);
        }
        op::FINGER => {
            let (place, len) = (usize::from(rest.byte()?), raw.fingers.len);
            let finger = raw.fingers.slots[..len].get_mut(place / 10);
            change(finger.and_then(|finger| finger_cell(finger, place % 10)), rest)?;
        }
        op::HEARD => {
            let (kind, mut pressed) = (rest.byte()?, Pressed::default());
            for held in pressed.0.get_mut(..usize::from(rest.byte()?)).ok_or(UNKNOWN)? {
                let control = Control::from_code(rest.number()? as u32).ok_or(UNKNOWN)?;
                *held = Some((control, rest.device()?));
            }
            raw.heard = Outcome::unpack(kind, pressed);
        }
        _ => return Err("an unknown record"),
    }
    Ok(())
}
