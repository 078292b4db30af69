//! Recording and playing tapes. JavaScript keeps a tape as its bytes.

use js_sys::{Array, Uint8Array};
use keytick::{Sampler, Seated, Snapshot, Tape};
use wasm_bindgen::prelude::*;

use crate::input::{Consumer, Engine, Input};
use crate::js::{list, thrown};

/// Opens a tape, and returns whether it was cut, its seconds, ticks, steps, events and seats, then the
/// name and the text of each label.
#[wasm_bindgen(js_name = readTape)]
pub fn read_tape(bytes: Vec<u8>) -> Result<Array, JsError> {
    let tape = Tape::from_bytes(bytes).map_err(thrown)?;
    let summary = tape.summary();
    let [ticks, steps, events] = [summary.ticks, summary.steps, summary.events].map(number);
    let row = list(&[
        tape.is_cut().into(),
        summary.seconds().into(),
        ticks,
        steps,
        events,
        tape.players().into(),
    ]);
    for (name, text) in &summary.labels {
        row.push(&list(&[name.into(), text.into()]).into());
    }
    Ok(row)
}

/// One tape of a tape for each seat.
#[wasm_bindgen(js_name = joinTapes)]
pub fn join_tapes(seats: &Array) -> Result<Vec<u8>, JsError> {
    let mut tapes = Vec::new();
    for bytes in seats.iter() {
        let bytes = bytes.unchecked_into::<Uint8Array>().to_vec();
        tapes.push(Tape::from_bytes(bytes).map_err(thrown)?);
    }
    Ok(Tape::join(&tapes).map_err(thrown)?.bytes().into())
}

impl Seated for Consumer {
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(self)
    }

    fn shows_tape(&self) -> bool {
        matches!(&self.engine, Engine::Sampled(sampler) if sampler.shows_tape())
    }
}

fn number(count: u64) -> JsValue {
    (count as f64).into()
}

#[wasm_bindgen]
impl Input {
    /// Starts to record, and keeps the last `seconds`, which may be infinite.
    pub fn record(&self, seconds: f64) {
        self.with_sampler(|sampler| match seconds.is_finite() {
            true => sampler.record_last(seconds),
            false => sampler.record(),
        });
    }

    /// Notes `text` on the tape, and tells whether it could.
    pub fn label(&self, name: &str, text: &str) -> bool {
        self.with_sampler(|sampler| sampler.label_recording(name, text))
    }

    /// What has been recorded so far, if anything has.
    pub fn tape(&self, stop: bool) -> Option<Vec<u8>> {
        let tape = self.with_sampler(|sampler| match stop {
            true => sampler.stop_recording().ok().flatten(),
            false => sampler.tape(),
        });
        tape.map(|tape| tape.bytes().into())
    }

    /// Plays one seat of a tape from its start.
    pub fn play(&self, bytes: Vec<u8>, seat: usize) -> Result<(), JsError> {
        let tape = Tape::from_bytes(bytes).map_err(thrown)?;
        self.with_sampler(|sampler| tape.player(seat).map(|tape| sampler.play(tape)));
        Ok(())
    }

    /// Goes to where `position` ticks have been played, or back to live input if it is negative.
    pub fn seek(&self, position: f64) {
        self.with_sampler(|sampler| match position < 0.0 {
            true => sampler.stop_playing(),
            false => sampler.seek(position as u64),
        });
    }

    /// Whether it 0 records or 1 plays, its 2 position, or the 3 first or 4 last tick of a
    /// divergence, which are NaN if there is none.
    #[wasm_bindgen(js_name = tapeField)]
    pub fn tape_field(&self, field: u32) -> f64 {
        let count = self.with_sampler(|sampler| match field {
            0 => Some(sampler.is_recording().into()),
            1 => Some(sampler.is_playing().into()),
            2 => Some(sampler.playback()?.position()),
            3 => Some(sampler.playback()?.divergence()?.first_tick),
            _ => Some(sampler.playback()?.divergence()?.last_tick),
        });
        count.map_or(f64::NAN, |count| count as f64)
    }
}

impl Input {
    fn with_sampler<T: Default>(&self, work: impl FnOnce(&mut Sampler) -> T) -> T {
        match &mut self.0.borrow_mut().engine {
            Engine::Sampled(sampler) => work(sampler),
            Engine::Live(_) => T::default(),
        }
    }
}
