//! What a game calls on its sampler to record and to play.

use alloc::boxed::Box;
use core::any::Any;

use super::recorder::Recorder;
use super::rerun::Rerun;
use super::store::{Store, limited};
use super::{Divergence, Playback, Tape};
use crate::{ActionMap, Error, Sampler, Time};

/// # Recording
impl Sampler {
    /// Records into memory from now on, in place of any recording under way. It may start at any
    /// moment, even in the middle of a hold.
    pub fn record(&mut self) {
        self.start_recording(Store::Whole);
    }

    /// Records into memory for ever, and keeps the last `seconds` and up to a quarter more, for a
    /// bug report. Under a second counts as one.
    pub fn record_last(&mut self, seconds: f64) {
        self.start_recording(Store::Window(Time::from_secs(seconds.max(1.0)).micros()));
    }

    /// Records from now on, and hands `write` the tape's next bytes about once a second. Its first
    /// error ends the recording, and [`recording_error`](Sampler::recording_error) tells it.
    pub fn record_with(
        &mut self,
        write: impl FnMut(&[u8]) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        self.start_recording(Store::Stream(limited(write)));
    }

    /// With `false`, leaves the events out of the recording under way, as for a ghost or a demo.
    /// Such a tape plays like any other, but cannot be rerun.
    pub fn record_events(&mut self, events: bool) {
        self.recorder().into_iter().for_each(|recorder| recorder.set_has_events(events));
        self.jump();
    }

    /// Notes on the tape what else a replay needs, such as the game's build or its random seed,
    /// for [`Tape::label`]. Returns false if nothing records, or if there are 64 other names.
    pub fn label_recording(&mut self, name: &str, text: &str) -> bool {
        self.recorder().is_some_and(|recorder| recorder.label((name.into(), text.into())))
    }

    /// Whether a recording is under way, and has not failed.
    pub fn is_recording(&self) -> bool {
        self.observer.is_some() && self.recording_error().is_none()
    }

    /// What has been recorded into memory so far. The recording goes on.
    pub fn tape(&mut self) -> Option<Tape> {
        Tape::from_bytes(self.recorder()?.bytes()?).ok()
    }

    /// Writes out the ticks so far at once. A program that stops ticking for long calls this first.
    pub fn flush_recording(&mut self) {
        self.recorder().into_iter().for_each(Recorder::flush);
    }

    /// Why the tape could not be written, if that has happened.
    pub fn recording_error(&self) -> Option<&Error> {
        (self.observer.as_deref()? as &dyn Any).downcast_ref::<Recorder>()?.failure()
    }

    /// Ends the recording, and returns its tape if that is in memory. The error is that of a write
    /// that failed at any time. Dropping the sampler also ends a recording, and leaves it whole.
    pub fn stop_recording(&mut self) -> Result<Option<Tape>, Error> {
        let Some(recorder) = self.recorder() else { return Ok(None) };
        let (bytes, closed) = (recorder.bytes(), recorder.close());
        self.observer = None;
        closed.and_then(|()| bytes.map(Tape::from_bytes).transpose())
    }

    fn start_recording(&mut self, store: Store) {
        self.finish_tick();
        self.observer = Some(Box::new(Recorder::new(store)));
        self.jump();
    }

    /// The recorder, with every tick so far written.
    fn recorder(&mut self) -> Option<&mut Recorder> {
        self.finish_tick();
        (self.observer.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}

/// # Playing
impl Sampler {
    /// Plays a tape from its start. Each tick now reads as the tape's next one did, whatever the
    /// player does. Actions go by name, and one that the tape lacks is at rest. The game's map,
    /// rebinds and contexts stay its own.
    ///
    /// After the last tick, what the tape held is cancelled and live input is back.
    pub fn play(&mut self, tape: Tape) {
        self.start_playback(tape, None);
    }

    /// Like [`play`](Sampler::play), but sends the tape's events through today's game: its map, and
    /// the contexts as it switches them. [`Playback::divergence`] then tells the first tick and
    /// action that differ from the recording. If the tape's player had rebinds, those apply.
    ///
    /// The error is for a tape that has no events.
    pub fn rerun(&mut self, tape: Tape) -> Result<(), Error> {
        self.start_rerun(tape, false)
    }

    /// Like [`rerun`](Sampler::rerun), for when there is no game to switch contexts: they are
    /// switched as they were on the tape.
    pub fn rerun_as_switched(&mut self, tape: Tape) -> Result<(), Error> {
        self.start_rerun(tape, true)
    }

    fn start_rerun(&mut self, tape: Tape, follows_switches: bool) -> Result<(), Error> {
        if !tape.summary().has_events {
            return Err(Error::new("this tape has no events, so it can be played but not rerun"));
        }
        if self.resolver().map.actions().is_empty() {
            return Err(Error::new("a rerun needs a map with actions"));
        }
        self.start_playback(tape, Some(Rerun::new(self.resolver(), follows_switches)));
        Ok(())
    }

    fn start_playback(&mut self, tape: Tape, rerun: Option<Rerun>) {
        let (mut playback, reads) = Playback::new(tape, &self.resolver().map, rerun);
        playback.game_steps = self.steps_itself;
        self.stand_in(Box::new(playback), reads);
    }

    /// Whether a tape has ticks left to play.
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.has_stand_in() && self.playback().is_some_and(Playback::has_ticks)
    }

    /// How far the last tape was played, and whether a rerun matched its recording. This stays
    /// after the tape has ended or been stopped.
    #[inline]
    pub fn playback(&self) -> Option<&Playback> {
        (self.stand_in.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Goes back or forward on the last tape to where `position` ticks have been played, or to its
    /// end, and plays on from there. The sampler reads as the last of those ticks.
    pub fn seek(&mut self, position: u64) {
        self.finish_tick();
        if let Some(last) = self.playback().filter(|_| !self.has_stand_in()) {
            let tape = last.tape().clone();
            let rerun =
                last.rerun.as_ref().map(|it| Rerun::new(self.resolver(), it.follows_switches));
            self.start_playback(tape, rerun);
        }
        let playback = self
            .stand_in
            .as_deref_mut()
            .and_then(|it| (it as &mut dyn Any).downcast_mut::<Playback>());
        if let Some((playback, reads)) = playback.zip(self.stand_in_reads.as_mut()) {
            playback.seek(position, reads);
            self.jump();
        }
    }

    /// Goes back to live input. The next tick cancels what the tape held, and a control that is
    /// already down does nothing until it goes down again.
    pub fn stop_playing(&mut self) {
        self.end_stand_in();
    }
}

// Were cloning a method of every stand-in, each build that plays tapes would link it.
impl Clone for Sampler {
    fn clone(&self) -> Sampler {
        self.clone_with(self.playback().map(|playback| Box::new(playback.clone()) as _))
    }

    /// A recording goes on, and its tape jumps to the new state too.
    fn clone_from(&mut self, source: &Sampler) {
        self.finish_tick();
        let observer = self.observer.take();
        *self = source.clone();
        self.observer = observer;
        self.jump();
    }
}

impl Tape {
    /// Sends the events through `map`, with contexts switched as they were on the tape, and tells
    /// where the reads first differ from the recording's. That makes a tape a regression test.
    pub fn rerun(&self, map: &ActionMap) -> Result<Option<Divergence>, Error> {
        let mut input = Sampler::new(map.clone());
        input.rerun_as_switched(self.clone())?;
        input.seek(u64::MAX);
        Ok(input.playback().and_then(Playback::divergence))
    }
}
