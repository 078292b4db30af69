//! Keeps a player's rebinds and settings between runs.
//!
//! [`Persist`] holds the rules, for any [`Storage`]. `RebindsFile` is the one for a file.

#[cfg(all(feature = "std", feature = "json"))]
mod file;

use alloc::string::{String, ToString};
use core::fmt;

#[cfg(all(feature = "std", feature = "json"))]
pub use file::RebindsFile;

use crate::ActionMap;
use crate::document::Value;

/// Which of a storage's two documents is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Save {
    /// The usual one.
    #[default]
    Main,
    /// The one that is used while the main one is damaged or of a later version, so that nothing is
    /// written over what could not be read.
    Fallback,
}

/// Where rebinds are kept, such as a file, `localStorage` or a console's save system.
pub trait Storage {
    /// What is saved, or `None` if nothing is yet.
    fn read(&mut self, save: Save) -> Result<Option<Value>, PersistError>;

    /// Replaces it, whole or not at all.
    fn write(&mut self, save: Save, rebinds: &Value) -> Result<(), PersistError>;
}

/// Why rebinds were not loaded or saved as usual. The game goes on working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PersistError {
    /// What to tell the player.
    pub kind: PersistErrorKind,
    /// The cause, for the game's log.
    pub message: String,
}

/// What a [`PersistError`] means for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PersistErrorKind {
    /// The save cannot be understood. It is kept, and changes are saved beside it.
    Damaged,
    /// A later release wrote the save. It is kept, and changes are saved beside it.
    LaterVersion,
    /// Nothing can be saved. Changes last until the game ends, or until saving works again.
    Unavailable,
}

impl PersistError {
    /// An error of this kind.
    pub fn new(kind: PersistErrorKind, cause: &dyn fmt::Display) -> PersistError {
        PersistError { kind, message: cause.to_string() }
    }
}

impl fmt::Display for PersistError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for PersistError {}

/// Keeps one player's map and a [`Storage`] in step.
#[derive(Clone, Debug, Default)]
pub struct Persist {
    /// The map that the last sync gave.
    synced: Option<ActionMap>,
    /// The last map that the game loaded. To go back to that very one is a reset.
    loaded: Option<ActionMap>,
    /// What the storage held then. What differs from this is a change of our own.
    base: Option<Value>,
    save: Option<Save>,
    error: Option<PersistError>,
}

impl Persist {
    /// The first call loads. Each later one saves the player's changes, and takes in those that
    /// another tab or process has saved. Use the map that it returns, and look at
    /// [`error`](Persist::error).
    pub fn sync(&mut self, map: &ActionMap, storage: &mut dyn Storage) -> ActionMap {
        // A game that loads its map again does not mean to erase the player's settings.
        let is_new = !map.is_players()
            && !self.loaded.replace(map.clone()).is_some_and(|it| it.is_same(map));
        let kept = self.synced.as_ref().filter(|_| is_new);
        let kept = kept.map(|synced| map.keeping_rebinds(synced));
        let mut map = kept.and_then(Result::ok).unwrap_or_else(|| map.clone());
        self.base.get_or_insert_with(|| map.rebinds());

        self.error = self.sync_with(Save::Main, &mut map, storage).err();
        if self.error.as_ref().is_some_and(|error| error.kind != PersistErrorKind::Unavailable)
            && let Err(PersistError { message, .. }) =
                self.sync_with(Save::Fallback, &mut map, storage)
        {
            self.error = Some(PersistError { kind: PersistErrorKind::Unavailable, message });
        }
        self.synced.insert(map).clone()
    }

    /// Whether `map` is the one that the last sync gave, so that there is nothing new to save.
    pub fn is_synced(&self, map: &ActionMap) -> bool {
        self.synced.as_ref().is_some_and(|synced| synced.is_same(map))
    }

    /// What went wrong in the last sync.
    pub fn error(&self) -> Option<&PersistError> {
        self.error.as_ref()
    }

    fn sync_with(
        &mut self,
        save: Save,
        map: &mut ActionMap,
        storage: &mut dyn Storage,
    ) -> Result<(), PersistError> {
        let nothing = || ActionMap::default().rebinds();
        let stored = storage.read(save)?;
        // A save that has vanished, or is another one than last time, says nothing of what was
        // removed. Then all that the player has counts as new.
        let is_same_save = stored.is_some() && self.save.is_none_or(|last| last == save);
        let base = self.base.clone().filter(|_| is_same_save).unwrap_or_else(nothing);
        let stored = stored.unwrap_or_else(nothing);
        *map =
            map.merging_rebinds(&base, &stored).map_err(
                |error| match ActionMap::is_later_version(&stored) {
                    true => PersistError::new(PersistErrorKind::LaterVersion, &error),
                    false => PersistError::new(PersistErrorKind::Damaged, &error),
                },
            )?;
        let has_news = !map.has_these_rebinds(&stored);
        (self.base, self.save) = (Some(stored), Some(save));
        if has_news {
            storage.write(save, &map.rebinds())?;
            self.base = Some(map.rebinds());
        }
        Ok(())
    }
}
