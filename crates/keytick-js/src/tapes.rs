//! Recording and playing tapes. JavaScript keeps a tape as its bytes.

use js_sys::{Array, Uint8Array};
use keytick::map::Named;
use keytick::tape::{Divergence, Entry};
use keytick::{ActionMap, Change, Control, ControlKind, DeviceKind, Event, Facing, Sampler, Tape};

use crate::input::Engine;
use crate::maps::Dialect;
use crate::prelude::*;

/// Opens a tape, and returns what `Tape` in `js/src/tape.ts` tells of it. Labels are pairs.
#[wasm_bindgen]
pub fn read_tape(bytes: Vec<u8>) -> Result<Record, JsError> {
    let tape = Tape::from_bytes(bytes).map_err(thrown)?;
    let summary = tape.summary();
    let labels = summary.labels.iter().map(|(name, text)| List::from_iter([name, text]));
    Ok(Record::new()
        .with("cut", tape.is_cut())
        .number("seconds", summary.seconds())
        .number("ticks", summary.ticks as f64)
        .number("steps", summary.steps as f64)
        .number("events", summary.events as f64)
        .with("hasEvents", summary.has_events)
        .with("map", crate::js::plain(summary.map.source()))
        .number("players", tape.players() as f64)
        .with("labels", labels.collect::<List>()))
}

fn open_seat(bytes: Vec<u8>, seat: usize) -> Result<Tape, JsError> {
    let tape = Tape::from_bytes(bytes).map_err(thrown)?;
    tape.player(seat).ok_or_else(|| JsError::new("the tape has no such seat"))
}

/// Each `TapeEntry` of one seat.
#[wasm_bindgen]
pub fn tape_entries(bytes: Vec<u8>, seat: usize) -> Result<List, JsError> {
    let tape = open_seat(bytes, seat)?;
    let (mut map, mut now) = (tape.summary().map.clone(), tape.summary().start);
    let entries = tape.entries().filter_map(|entry| {
        let of = |kind| Record::new().text("type", kind);
        match &entry {
            Entry::State(state) => now = state.end(),
            Entry::Event(Event { time, .. }) | Entry::Tick(time) | Entry::Step(time) => now = *time,
            Entry::Map(new) => map = new.clone(),
            _ => {}
        }
        let record = match entry {
            Entry::State(_) => of("start"),
            Entry::Event(event) => describe(of("event"), event, &map),
            Entry::Tick(_) => of("tick"),
            Entry::Step(_) => of("step"),
            Entry::Context { name, active, .. } => {
                of("context").text("name", &name).with("active", active)
            }
            Entry::Map(new) => of("map").with("map", crate::js::plain(new.source())),
            Entry::Frozen(frozen) => of("frozen").with("frozen", frozen),
            Entry::Facing(way) => {
                of("facing").text("facing", if way == Facing::Left { "left" } else { "right" })
            }
            Entry::Listening(listening) => of("listening").with("listening", listening),
            Entry::Toggled(action, on) => of("toggle").text("action", &action).with("on", on),
            Entry::Driven(action, value) => {
                let record = of("drive").text("action", &action);
                value.iter().fold(record, |it, value| it.with("value", List::of_floats(value)))
            }
            Entry::TimeScale(scale) => of("timeScale").number("scale", scale),
            _ => return None,
        };
        Some(record.number("time", millis(now)))
    });
    Ok(entries.collect())
}

fn describe(record: Record, event: Event, map: &ActionMap) -> Record {
    const OTHERS: [(Control, &str); 12] = [
        (Control::MOTION, "Mouse.Delta"),
        (Control::WHEEL, "Mouse.Wheel"),
        (Control::POINTER, "Mouse.Position"),
        (Control::HOVER, "Mouse.Over"),
        (Control::LOCK, "Mouse.Lock"),
        (Control::FOCUS, "Focus"),
        (Control::DEVICE, "Device"),
        (Control::SURFACE_SIZE, "Surface.Size"),
        (Control::SURFACE_BITMAP, "Surface.Bitmap"),
        (Control::SURFACE_ORIGIN, "Surface.Origin"),
        (Control::SAFE_AREA_START, "Surface.SafeAreaStart"),
        (Control::SAFE_AREA_END, "Surface.SafeAreaEnd"),
    ];
    let Event { control, device, change, .. } = event;
    let name = match (control.kind(), OTHERS.iter().find(|other| other.0 == control)) {
        (_, Some(other)) => other.1.into(),
        (ControlKind::Finger(id), _) => ["Finger", &id.to_string()].concat(),
        (ControlKind::PadAxis(axis), _) => ["Pad.Axis", &axis.index().to_string()].concat(),
        (ControlKind::Custom, _) => ["Custom.", map.custom_name(control).unwrap_or("")].concat(),
        _ => Named::Button(control).to_string(),
    };
    let record = record.text("control", &name).text("device", DeviceKind::of(device).name());
    let record =
        device.pad_number().into_iter().fold(record, |it, pad| it.number("pad", pad as u32));
    let at = |record: Record, [x, y]: [f32; 2]| record.number("x", x).number("y", y);
    let (word, record) = match change {
        Change::Down => ("down", record),
        Change::Typed(typed) => ("down", record.text("char", &typed.to_string())),
        Change::Up => ("up", record),
        Change::Cancel => ("cancel", record),
        Change::Resume => ("resume", record),
        Change::Value(level) => ("value", record.number("value", level.get())),
        Change::Delta(delta) => ("delta", at(record, delta.map(|it| it.get()))),
        Change::Position(position) => ("move", at(record, position.map(|it| it.get()))),
        Change::Touch(phase, position) => (
            ["down", "move", "up", "cancel"][phase as usize],
            at(record, position.map(|it| it.get())),
        ),
    };
    record.text("change", word)
}

/// Reruns one seat of a tape under a map, and tells where it first differs.
#[wasm_bindgen]
pub fn rerun_tape(bytes: Vec<u8>, seat: usize, map: &JsValue) -> Result<Option<Record>, JsError> {
    let found = open_seat(bytes, seat)?.rerun(&Dialect::Full.compile(map)?).map_err(thrown)?;
    Ok(found.map(describe_divergence))
}

/// Where the last rerun first differed, if it has.
#[wasm_bindgen]
pub fn divergence(input: Id) -> Option<Record> {
    Input::of(input)
        .with_sampler(|sampler| sampler.playback()?.divergence())
        .map(describe_divergence)
}

fn describe_divergence(found: Divergence) -> Record {
    let ticks = Record::new()
        .number("firstTick", found.first_tick as f64)
        .number("lastTick", found.last_tick as f64);
    found.action.iter().fold(ticks, |it, action| it.text("action", action))
}

/// One tape of a tape for each seat.
#[wasm_bindgen]
pub fn join_tapes(seats: &Array) -> Result<Vec<u8>, JsError> {
    let mut tapes = Vec::new();
    for bytes in seats.iter() {
        let bytes = bytes.unchecked_into::<Uint8Array>().to_vec();
        tapes.push(Tape::from_bytes(bytes).map_err(thrown)?);
    }
    Ok(Tape::join(&tapes).map_err(thrown)?.bytes().into())
}

/// Starts to record, and keeps the last `seconds`, which may be infinite.
#[wasm_bindgen]
pub fn record(input: Id, seconds: f64, events: bool) {
    Input::of(input).with_sampler(|sampler| {
        if seconds.is_finite() {
            sampler.record_last(seconds)
        } else {
            sampler.record()
        }
        if !events {
            sampler.record_events(false);
        }
    });
}

/// Notes `text` on the tape, and tells whether it could.
#[wasm_bindgen]
pub fn label_recording(input: Id, name: &str, text: &str) -> bool {
    let input = Input::of(input);
    input.with_sampler(|sampler| sampler.label_recording(name, text))
}

/// What has been recorded so far, if anything has.
#[wasm_bindgen]
pub fn tape(input: Id, stop: bool) -> Option<Vec<u8>> {
    let input = Input::of(input);
    let tape = input.with_sampler(|sampler| match stop {
        true => sampler.stop_recording().ok().flatten(),
        false => sampler.tape(),
    });
    tape.map(|tape| tape.bytes().into())
}

/// Plays or reruns one seat of a tape from its start.
#[wasm_bindgen]
pub fn play(input: Id, bytes: Vec<u8>, seat: usize, rerun: bool) -> Result<(), JsError> {
    let tape = open_seat(bytes, seat)?;
    let input = Input::of(input);
    if !rerun && input.borrow().own_map().actions().is_empty() {
        // Some of the tape's actions may have come after its first map.
        input.borrow_mut().handles.adopt(&tape.summary().every_action());
    }
    let refusal = input.with_sampler(|sampler| match rerun {
        true => sampler.rerun(tape).err(),
        false => {
            sampler.play(tape);
            None
        }
    });
    refusal.map_or(Ok(()), |error| Err(thrown(error)))
}

/// Goes to where `position` ticks have been played, or back to live input if it is negative.
#[wasm_bindgen]
pub fn seek(input: Id, position: f64) {
    let input = Input::of(input);
    input.with_sampler(|sampler| match position < 0.0 {
        true => sampler.stop_playing(),
        false => sampler.seek(position as u64),
    });
}

/// The [`layout::Deck`].
#[wasm_bindgen]
pub fn deck(input: Id) -> Address {
    share(Input::of(input).with_sampler(|sampler| layout::Deck {
        recording: sampler.is_recording(),
        playing: sampler.is_playing(),
        position: sampler.playback().map_or(0, |it| it.position()),
    }))
}

impl Input {
    pub(crate) fn with_sampler<T: Default>(&self, work: impl FnOnce(&mut Sampler) -> T) -> T {
        match &mut self.0.borrow_mut().engine {
            Engine::Sampled(sampler) => work(sampler),
            _ => T::default(),
        }
    }
}
