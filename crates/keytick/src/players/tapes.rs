//! Couch play on one tape, which has a track for each seat.

use alloc::{format, vec::Vec};

use super::player::Player;
use super::{Players, Seated};
use crate::tape::Divergence;
use crate::{Error, Sampler, Tape};

impl Players {
    /// [`Sampler::record`] for every seat.
    pub fn record(&mut self) {
        self.inputs().for_each(Sampler::record);
    }

    /// [`Sampler::record_last`] for every seat.
    pub fn record_last(&mut self, seconds: f64) {
        self.inputs().for_each(|input| input.record_last(seconds));
    }

    /// [`Sampler::record_to`] for every seat, all in one file.
    #[cfg(feature = "std")]
    pub fn record_to(&mut self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        crate::tape::record_tracks(self.inputs(), path.as_ref())
    }

    /// [`Sampler::record_with`] for every seat, all on one tape.
    #[cfg(feature = "std")]
    pub fn record_with(
        &mut self,
        outlet: impl FnMut(&[u8]) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        // Each seat keeps a failure, and tells it when its recording stops.
        _ = crate::tape::record_tracks_with(self.inputs(), crate::tape::limited(outlet));
    }

    /// [`Sampler::record_into`] for every seat, all on one tape.
    #[cfg(feature = "std")]
    pub fn record_into(&mut self, mut writer: impl std::io::Write + Send + Sync + 'static) {
        self.record_with(move |bytes| crate::tape::write(&mut writer, bytes));
    }

    /// [`Sampler::label_recording`] for every seat.
    pub fn label_recording(&mut self, name: &str, text: &str) -> bool {
        let outcomes = self.inputs().map(|input| input.label_recording(name, text));
        outcomes.filter(|noted| !noted).count() == 0
    }

    /// [`Sampler::flush_recording`] for every seat.
    pub fn flush_recording(&mut self) {
        self.inputs().for_each(Sampler::flush_recording);
    }

    /// Whether every seat is recording, and none has failed.
    pub fn is_recording(&self) -> bool {
        self.players.iter().all(|player| player.input.is_recording())
    }

    /// Why the tape could not be written, if that has happened.
    pub fn recording_error(&self) -> Option<&Error> {
        self.players.iter().find_map(|player| player.input.recording_error())
    }

    /// What every seat has recorded into memory so far, as one tape.
    pub fn tape(&mut self) -> Option<Tape> {
        let tapes: Option<Vec<Tape>> = self.inputs().map(Sampler::tape).collect();
        Tape::join(&tapes?).ok()
    }

    /// [`Sampler::stop_recording`] for every seat.
    pub fn stop_recording(&mut self) -> Result<Option<Tape>, Error> {
        let stopped: Vec<_> = self.inputs().map(Sampler::stop_recording).collect();
        let tapes: Result<Option<Vec<Tape>>, Error> = stopped.into_iter().collect();
        tapes?.map(|tapes| Tape::join(&tapes)).transpose()
    }

    /// [`Sampler::record_events`] for every seat.
    pub fn record_events(&mut self, events: bool) {
        self.inputs().for_each(|input| input.record_events(events));
    }

    /// [`Sampler::play`] for every seat. The tape must have as many.
    pub fn play(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_playback(tape, &|input, tape| {
            input.play(tape);
            Ok(())
        })
    }

    /// [`Sampler::rerun`] for every seat. The tape must have as many.
    pub fn rerun(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_playback(tape, &Sampler::rerun)
    }

    /// [`Sampler::rerun_as_switched`] for every seat. The tape must have as many.
    pub fn rerun_as_switched(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_playback(tape, &Sampler::rerun_as_switched)
    }

    fn start_playback(
        &mut self,
        tape: &Tape,
        start: &dyn Fn(&mut Sampler, Tape) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (taped, seats) = (tape.players(), self.seats());
        if taped != seats {
            return Err(Error::new(format!("the game has {seats} seats, and the tape {taped}")));
        }
        let mut tracks = self.inputs().zip((0..).map_while(|at| tape.player(at)));
        let started = tracks.try_for_each(|(input, track)| start(input, track));
        drop(tracks);
        self.follow_tapes();
        started
    }

    /// The seat whose rerun differed first, and where.
    pub fn divergence(&self) -> Option<(usize, Divergence)> {
        let found = |seat: usize| Some((seat, self[seat].playback()?.divergence()?));
        (0..self.seats()).filter_map(found).min_by_key(|(_, found)| found.first_tick)
    }

    /// Whether the tape has ticks left for any seat.
    pub fn is_playing(&self) -> bool {
        self.players.iter().any(|player| player.input.is_playing())
    }

    /// [`Sampler::seek`] for every seat.
    pub fn seek(&mut self, position: u64) {
        self.inputs().for_each(|input| input.seek(position));
        self.follow_tapes();
    }

    /// [`Sampler::stop_playing`] for every seat.
    pub fn stop_playing(&mut self) {
        self.inputs().for_each(Sampler::stop_playing);
        self.follow_tapes();
    }

    fn inputs(&mut self) -> impl Iterator<Item = &mut Sampler> {
        self.players.iter_mut().map(|player| &mut player.input)
    }
}

impl<I: Seated> Players<I> {
    /// For a caller that has itself played, sought or stopped a tape on each seat, which is
    /// nobody's joining or dropping out.
    #[doc(hidden)]
    pub fn follow_tapes(&mut self) {
        self.players.iter_mut().for_each(Player::follow_tape);
    }
}
