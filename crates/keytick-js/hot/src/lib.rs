//! What the npm package does for every event and every tick.
//!
//! The package is compiled for size, which leaves even the smallest helpers as calls, and stable
//! Rust sets that only for a whole crate. This one is compiled for speed. The core marks its hot
//! path `#[inline]`, so the functions here get a fast copy of that path and of nothing else. They
//! are `#[inline(never)]`, or they would be compiled as part of their callers.
//!
//! That copy halves the time of a tick with four key events, for a KiB or two of the download.
#![no_std]

use keytick::{
    ActionMap, Change, Control, ControlKind, Device, Event, FixedStep, Key, Level, Live, Sampler,
    Sink, Snapshot, Time,
};

/// A time from milliseconds on the clock of `performance.now()`.
#[inline]
pub fn time(millis: f64) -> Time {
    // A division, or a cast to an unsigned number, would be the slowest step of an event.
    Time::from_micros(((millis * 1e3 + 0.5) as i64).max(0) as u64)
}

/// [`Sampler::push`].
#[inline(never)]
pub fn push(sampler: &mut Sampler, event: &Event) -> bool {
    sampler.push(*event)
}

/// Queues the event that is [`sent`].
#[inline(never)]
pub fn queue(
    sampler: &mut Sampler,
    device: i32,
    control: u32,
    change: u32,
    value: f64,
    millis: f64,
) {
    if let Some(event) = sent(device, control, change, value, millis) {
        _ = sampler.push(event);
    }
}

/// [`Sampler::tick`].
#[inline(never)]
pub fn tick(sampler: &mut Sampler, millis: f64) {
    sampler.tick(time(millis));
}

/// [`FixedStep::step`].
#[inline(never)]
pub fn step(clock: &mut FixedStep, sampler: &mut Sampler, millis: f64) -> bool {
    clock.step(sampler, time(millis))
}

/// The addresses of a snapshot's buttons, axes and keys, in words, and whether it is one of `map`.
#[inline(never)]
pub fn locate(snapshot: &Snapshot, map: &ActionMap) -> ([usize; 3], bool) {
    let (buttons, axes) = (snapshot.buttons().as_ptr().addr(), snapshot.axes().as_ptr().addr());
    let keys = core::ptr::from_ref(snapshot.keys_unread()).addr();
    ([buttons / 4, axes / 4, keys / 4], map.is_same(snapshot.map()))
}

/// Applies the event that is [`sent`].
#[inline(never)]
pub fn apply(live: &mut Live, device: i32, control: u32, change: u32, value: f64, millis: f64) {
    if let Some(event) = sent(device, control, change, value, millis) {
        apply_together(live, &[event]);
    }
}

/// [`Live::push_together`].
#[inline(never)]
pub fn apply_together(live: &mut Live, events: &[Event]) {
    live.push_together(events);
}

/// [`Live::clear_edges`].
#[inline(never)]
pub fn clear_edges(live: &mut Live) {
    live.clear_edges();
}

/// A change of `control`: 0 up, 1 down, 2 cancel or 3 the level `value`. It comes from custom
/// provider `device`, or from the control's usual device if that is negative.
#[inline(always)]
pub fn sent(device: i32, control: u32, change: u32, value: f64, millis: f64) -> Option<Event> {
    // A key that the game itself presses or releases, which is by far the commonest.
    if let (..0, 0..=0xff, 0..=1) = (device, control, change) {
        let key = Key::from_index(control as u8)?;
        return Some(Event::key(time(millis), key, Change::button(change == 1)));
    }
    let control = Control::from_code(control)?;
    let change = match change {
        0 => Change::Up,
        1 => Change::Down,
        2 => Change::Cancel,
        _ => Change::Value(Level::new(value.clamp(-1.0, 1.0))),
    };
    let device = match (usual_device(control), device) {
        (Device::PAD, 0..) => pad_of(device),
        (_, 0..) => custom_device(device),
        (usual, _) => usual,
    };
    Some(Event::new(time(millis), device, control, change))
}

/// The device of a custom provider. Device 0 is left to controls that the game itself sends.
pub fn custom_device(provider: i32) -> Device {
    Device::custom(1 + provider as usize % (Device::CUSTOMS - 1)).unwrap_or(Device::CUSTOM)
}

/// Only a pad has a pad's buttons, so a custom provider gets one of those that browsers number last.
pub fn pad_of(provider: i32) -> Device {
    Device::pad(Device::PADS - 1 - provider as usize % 8).unwrap_or(Device::PAD)
}

#[inline(always)]
fn usual_device(control: Control) -> Device {
    match control.kind() {
        ControlKind::Key(key) => Event::key_down(Time::ZERO, key).device,
        ControlKind::PadButton(_) | ControlKind::PadAxis(_) => Device::PAD,
        _ => Device::CUSTOM,
    }
}
