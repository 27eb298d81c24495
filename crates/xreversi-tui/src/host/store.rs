//! Keeping the game and the settings on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use xreversi_files::{FileError, Keep, Replacement};
use xreversi_formats::Reader;
use xreversi_session::{SavedGame, Settings, SettingsError};

/// Where things are kept. A path is `None` once it is not safe to write there.
#[derive(Default)]
pub(crate) struct Store {
    game: Option<PathBuf>,
    settings: Option<PathBuf>,
    /// Held so that a second copy of the program saves to another file.
    _lock: Option<File>,
    /// What went wrong, for the person to be told.
    pub(crate) troubles: Vec<String>,
    is_failing: bool,
}

impl Store {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        let usual = || {
            let base = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some([base.data_dir(), base.config_dir()].map(|folder| folder.join("xreversi")))
        };
        let Some([data, config]) = folder.map(|folder| [folder.clone(), folder]).or_else(usual)
        else {
            let troubles = vec!["There is no home folder, so games will not be saved.".into()];
            return Self { troubles, ..Self::default() };
        };
        let mut store = Self { settings: Some(config.join("settings.json")), ..Self::default() };
        match claim(&data) {
            Ok((game, lock)) => (store.game, store._lock) = (Some(game), Some(lock)),
            Err(error) => store
                .troubles
                .push(format!("Games cannot be saved in {}: {error}.", data.display())),
        }
        store
    }

    pub(crate) fn load_settings(&mut self) -> Settings {
        let Some(path) = self.settings.take() else { return Settings::default() };
        let mut bytes = Vec::new();
        let read = File::open(&path)
            .and_then(|file| file.take(Settings::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        let settings = match read {
            Err(error) if is_absent(&error) => Ok(Settings::default()),
            Err(error) => Err(SettingsError::Damaged(error.to_string())),
            Ok(_) => Settings::from_json(&bytes),
        };
        self.settings = match &settings {
            Ok(_) => Some(path),
            Err(SettingsError::Later(version)) => {
                self.troubles.push(format!(
                    "{} is from a later XReversi (format {version}). It is left as it is, so \
                     settings will not be remembered.",
                    path.display()
                ));
                None
            }
            Err(cause) => {
                self.set_aside(path, "damaged", &format!("The settings cannot be read: {cause}."))
            }
        };
        settings.unwrap_or_default()
    }

    /// The saved game, if it is worth resuming.
    pub(crate) fn load_game(&mut self) -> Option<SavedGame> {
        let path = self.game.clone()?;
        let cause = match Reader::open(&path).map(|mut reader| reader.next()) {
            Ok(Some(Ok(record))) => {
                return Some(record.into()).filter(SavedGame::is_worth_resuming);
            }
            Err(error) if is_absent(&error) => return None,
            Err(error) => error.to_string(),
            Ok(Some(Err(error))) => error.to_string(),
            Ok(None) => "it is empty".into(),
        };
        self.game =
            self.set_aside(path, "damaged", &format!("The saved game cannot be read: {cause}."));
        None
    }

    /// Takes over an unfinished game that another copy of the program has left, with its file.
    pub(crate) fn adopt_unfinished_game(&mut self) -> Option<SavedGame> {
        let folder = self.game.as_ref()?.parent()?;
        let (path, lock, saved) =
            game_files(folder).filter(|path| path.is_file()).find_map(|path| {
                let lock = lock(&path).ok()??;
                let saved = SavedGame::from(Reader::open(&path).ok()?.next()?.ok()?);
                saved.is_worth_resuming().then_some((path, lock, saved))
            })?;
        (self.game, self._lock) = (Some(path), Some(lock));
        Some(saved)
    }

    /// Makes way for another game, when nobody was asked.
    pub(crate) fn keep_unfinished_game(&mut self) {
        if let Some(path) = self.game.take() {
            self.game = self.set_aside(path, "unfinished", "Your last game was not finished.");
        }
    }

    /// Renames a file, and returns its old path if that is now free.
    fn set_aside(&mut self, path: PathBuf, label: &str, why: &str) -> Option<PathBuf> {
        let extension = path.extension().unwrap_or_default().display();
        let names = (1..).map(|n| path.with_extension(format!("{label}-{n}.{extension}")));
        let new = names.take(100_000).find(|name| fs::symlink_metadata(name).is_err())?;
        let renamed = fs::rename(&path, &new);
        self.troubles.push(match &renamed {
            Ok(()) => format!("{why} The file is kept as {}", new.display()),
            Err(error) => format!(
                "{why} Nothing will be saved over {}, which cannot be moved: {error}.",
                path.display()
            ),
        });
        renamed.ok().map(|()| path)
    }

    /// A failure is reported once, not after every move.
    pub(crate) fn save_game(&mut self, game: &SavedGame) {
        let trouble = self.game.as_ref().and_then(|path| save(path, "game", &game.to_sgf()).err());
        let was_failing = std::mem::replace(&mut self.is_failing, trouble.is_some());
        self.troubles.extend(trouble.filter(|_| !was_failing));
    }

    pub(crate) fn save_settings(&mut self, settings: &Settings) {
        let trouble = self
            .settings
            .as_ref()
            .and_then(|path| save(path, "settings", &settings.to_json()).err());
        self.troubles.extend(trouble);
    }

    /// Whether the game on disk is behind the one being played.
    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing
    }
}

fn save(path: &Path, what: &str, text: &str) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(FileError::from);
    folder.and_then(|()| write_whole(path, text.as_bytes(), Keep::Nothing)).map_err(|error| {
        format!(
            "The {what} cannot be saved to {}: {error}. The old file is unharmed.",
            path.display()
        )
    })
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The first file for a game that no running copy has, with its lock.
fn claim(folder: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    for path in game_files(folder) {
        if let Some(lock) = lock(&path)? {
            return Ok((path, lock));
        }
    }
    Err(io::Error::other("too many games are open"))
}

/// One for each copy of the program that may run at once.
fn game_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let name = |number| if number == 1 { "game.sgf".into() } else { format!("game-{number}.sgf") };
    (1..100).map(move |number| folder.join(name(number)))
}

/// The lock on the file of a game, unless a running copy has it.
fn lock(game: &Path) -> io::Result<Option<File>> {
    let name = game.file_stem().unwrap_or_default().display();
    let lock = File::create(game.with_file_name(format!(".{name}.lock")))?;
    // Where files cannot be locked at all, saving still comes first.
    let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(lock))
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8], keep: Keep) -> Result<(), FileError> {
    let mut replacement = Replacement::begin(path, keep)?;
    replacement.write_all(bytes)?;
    replacement.finish().map(drop)
}
