//! Rebinds in a JSON file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{format, string::String, vec::Vec};

use super::PersistErrorKind::{Damaged, Unavailable};
use super::{Persist, PersistError, Save, Storage};
use crate::document::{Document, Value};
use crate::{ActionMap, Players, Sampler};

/// Keeps a player's rebinds and settings in a file. Call [`sync`](RebindsFile::sync) once a frame.
///
/// ```no_run
/// # let mut input = keytick::Sampler::default();
/// let mut file = keytick::persist::RebindsFile::new("saves/controls.json");
/// // Each frame:
/// if let Err(error) = file.sync(&mut input) {
///     eprintln!("{error}"); // the game goes on working
/// }
/// ```
#[derive(Clone, Debug)]
pub struct RebindsFile {
    path: PathBuf,
    persist: Persist,
    must_read: bool,
    /// A file for each seat of a couch.
    seats: Vec<RebindsFile>,
}

impl RebindsFile {
    /// Touches no file yet. The folders are made when there is something to save.
    pub fn new(path: impl Into<PathBuf>) -> RebindsFile {
        let (path, persist) = (path.into(), Persist::default());
        RebindsFile { path, persist, must_read: true, seats: Vec::new() }
    }

    /// The first call loads the file into `input`. A later one saves if the player has changed
    /// something, joining that with what another process has saved; if not, it costs one comparison.
    ///
    /// Each error is returned once, and none stops the game's input from working.
    pub fn sync(&mut self, input: &mut Sampler) -> Result<(), PersistError> {
        let mut map = input.own_map().clone();
        let outcome = self.sync_map(&mut map);
        if !map.is_same(input.own_map()) {
            input.set_map(map);
        }
        outcome
    }

    /// The same for every seat of a couch. Beside `controls.json`, the first seat's file is
    /// `controls.player1.json`.
    pub fn sync_players(&mut self, players: &mut Players) -> Result<(), PersistError> {
        for seat in self.seats.len()..players.seats() {
            let mut extension = OsString::from(format!("player{}", seat + 1));
            self.path.extension().iter().for_each(|own| extension.extend([".".as_ref(), *own]));
            self.seats.push(RebindsFile::new(self.path.with_extension(extension)));
        }
        let mut outcome = Ok(());
        for (seat, file) in self.seats.iter_mut().enumerate().take(players.seats()) {
            outcome = outcome.and(file.sync(&mut players[seat]));
        }
        outcome
    }

    /// The same for a map that the caller swaps in, as with a [`Live`](crate::Live) input.
    pub fn sync_map(&mut self, map: &mut ActionMap) -> Result<(), PersistError> {
        if !core::mem::take(&mut self.must_read) && self.persist.is_synced(map) {
            return Ok(());
        }
        // A link stays a link, as people keep their settings elsewhere and link to them.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        // Where there is no lock, the write tells why. A folder that is read-only can still be loaded.
        let _lock = (map.has_rebinds() || path.exists()).then(|| lock(&path));
        let known = self.persist.error().cloned();
        *map = self.persist.sync(map, &mut Files(&path));
        match self.persist.error() {
            Some(error) if error.kind == Unavailable || known.as_ref() != Some(error) => {
                let message = format!("{}: {error}", self.path.display());
                Err(PersistError { kind: error.kind, message })
            }
            _ => Ok(()),
        }
    }

    /// Has the next sync read the file, for what another process has saved. A good time for this is
    /// when the window gets focus.
    pub fn reload(&mut self) {
        self.must_read = true;
        self.seats.iter_mut().for_each(RebindsFile::reload);
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_os_string();
    name.push(suffix);
    name.into()
}

/// Keeps other processes from saving between our read and our write, until it is dropped. The save
/// itself cannot be locked, because each write replaces it.
fn lock(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let file = File::create(with_suffix(path, ".lock"))?;
    file.lock()?;
    Ok(file)
}

struct Files<'a>(&'a Path);

impl Files<'_> {
    fn path(&self, save: Save) -> PathBuf {
        with_suffix(self.0, if save == Save::Main { "" } else { ".fallback" })
    }
}

impl Storage for Files<'_> {
    fn read(&mut self, save: Save) -> Result<Option<Value>, PersistError> {
        let (mut text, most) = (String::new(), Document::MAX_BYTES as u64 + 1);
        let read =
            File::open(self.path(save)).and_then(|it| it.take(most).read_to_string(&mut text));
        match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(PersistError::new(Damaged, &"the file is not UTF-8 text; save it as UTF-8"))
            }
            Err(error) => Err(PersistError::new(Unavailable, &error)),
            Ok(_) if text.trim_start_matches('\u{feff}').trim().is_empty() => Ok(None),
            Ok(_) => match Document::from_json(&text) {
                Ok(document) => Ok(Some(document.value().clone())),
                Err(error) => Err(PersistError::new(Damaged, &error)),
            },
        }
    }

    /// A crash leaves the old file or the new one, never half of one.
    fn write(&mut self, save: Save, rebinds: &Value) -> Result<(), PersistError> {
        let (path, draft) = (self.path(save), with_suffix(self.0, ".tmp"));
        let replace = || {
            let mut file = File::create(&draft)?;
            file.write_all((rebinds.to_json() + "\n").as_bytes())?;
            file.sync_all()?;
            drop(file);
            fs::rename(&draft, &path)
        };
        replace().map_err(|error| PersistError::new(Unavailable, &error))
    }
}
