//! Keeping the game on show, the settings and the progress on disk.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use xreversi_files::{FileError, Keep, Replacement};
use xreversi_formats::Reader;
use xreversi_session::{Keeper, LoadError, Progress, SavedGame, Settings};

use super::game_folder::GameFolder;

/// Where things are kept. A path is `None` once it is not safe to write there.
#[derive(Default)]
pub(crate) struct Store {
    game: Option<PathBuf>,
    settings: Option<PathBuf>,
    progress: Option<PathBuf>,
    pub(super) my_games: Option<GameFolder>,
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
            Ok((game, lock)) => {
                (store.game, store._lock) = (Some(game), Some(lock));
                store.progress = Some(data.join("progress.json"));
                store.my_games = Some(GameFolder::new(data.join("games")));
                store.take_in_older_games(&data);
            }
            Err(error) => store
                .troubles
                .push(format!("Games cannot be saved in {}: {error}.", data.display())),
        }
        store
    }

    /// Puts into My games what release 0.1 saved, and the games that were set aside as unfinished. A
    /// file goes only once its game is safe, so a run that is cut short loses nothing.
    fn take_in_older_games(&self, data: &Path) -> Option<()> {
        let my_games = self.my_games.as_ref()?;
        for path in fs::read_dir(data).ok()?.flatten().map(|file| file.path()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_aside = name.starts_with("game") && name.contains(".unfinished-");
            let is_ours = is_aside || game_files(data).any(|file| file == path);
            let Some(saved) = is_ours.then(|| only_game(&path)).flatten() else { continue };
            let is_new = is_aside || !saved.is_from_keeper();
            if is_new && my_games.take_in(&saved, modified(&path)).is_ok() && is_aside {
                // If it stays, the next run finds that its game is kept already.
                let _ = fs::remove_file(&path);
            }
        }
        Some(())
    }

    pub(crate) fn load_settings(&mut self) -> Settings {
        let (path, settings) = (self.settings.take(), Settings::from_json);
        let read = self.load(path, "settings", Settings::MAX_BYTES, settings);
        self.settings = read.0;
        read.1
    }

    pub(crate) fn load_progress(&mut self) -> Progress {
        let (path, progress) = (self.progress.take(), Progress::from_json);
        let read = self.load(path, "progress", Progress::MAX_BYTES, progress);
        self.progress = read.0;
        read.1
    }

    /// Reads a file of JSON, and gives its path back if it is safe to write there.
    fn load<T: Default>(
        &mut self,
        path: Option<PathBuf>,
        what: &str,
        most_bytes: usize,
        parse: fn(&[u8]) -> Result<T, LoadError>,
    ) -> (Option<PathBuf>, T) {
        let Some(path) = path else { return (None, T::default()) };
        let mut bytes = Vec::new();
        let read = File::open(&path)
            .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
        let value = match read {
            Err(error) if is_absent(&error) => Ok(T::default()),
            Err(error) => Err(LoadError::Damaged(error.to_string())),
            Ok(_) => parse(&bytes),
        };
        let path = match &value {
            Ok(_) => Some(path),
            Err(LoadError::Later(version)) => {
                self.troubles.push(format!(
                    "{} is from a later XReversi (format {version}). It is left as it is, so \
                     {what} will not be remembered.",
                    path.display()
                ));
                None
            }
            Err(cause) => {
                self.set_aside(path, "damaged", &format!("The {what} cannot be read: {cause}."))
            }
        };
        (path, value.unwrap_or_default())
    }

    /// The game that was last on show.
    pub(crate) fn load_game(&mut self) -> Option<SavedGame> {
        let path = self.game.clone()?;
        let cause = match Reader::open(&path).map(|mut reader| reader.next()) {
            Ok(Some(Ok(record))) => return Some(record.into()),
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
                let saved = only_game(&path)?;
                saved.is_worth_resuming().then_some((path, lock, saved))
            })?;
        (self.game, self._lock) = (Some(path), Some(lock));
        Some(saved)
    }

    /// Makes way for another game. The file moves aside if My games lacks its game, and cannot take it.
    pub(crate) fn make_way(&mut self, saved: &SavedGame) {
        let (Some(path), Some(my_games)) = (self.game.clone(), &self.my_games) else { return };
        if let Err(error) = my_games.take_in(saved, modified(&path)) {
            let why = format!("Your last game cannot be put into My games: {error}.");
            self.game = self.set_aside(path, "unfinished", &why);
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

    /// Says whether the game on show has been deleted. A failure is reported once, not after every move.
    pub(crate) fn save_games(&mut self, keeper: &mut Keeper) -> bool {
        let kept = self.my_games.as_ref().map(|folder| {
            folder
                .keep(keeper, milliseconds(SystemTime::now()))
                .map_err(|error| not_saved(folder.path(), "game", error))
        });
        let copied = self.game.as_ref().zip(keeper.copy()).map(|(path, copy)| {
            save(path, "game", &copy.map_err(|error| not_saved(path, "game", error))?)
        });
        let is_deleted = kept == Some(Ok(true));
        let trouble = kept.and_then(Result::err).or(copied.and_then(Result::err));
        let was_failing = std::mem::replace(&mut self.is_failing, trouble.is_some());
        self.troubles.extend(trouble.filter(|_| !was_failing));
        is_deleted
    }

    pub(crate) fn save_settings(&mut self, settings: &Settings) {
        let trouble = self
            .settings
            .as_ref()
            .and_then(|path| save(path, "settings", &settings.to_json()).err());
        self.troubles.extend(trouble);
    }

    pub(crate) fn save_progress(&mut self, progress: &Progress) {
        let saved = self.progress.as_ref().map(|path| save(path, "progress", &progress.to_json()));
        self.troubles.extend(saved.and_then(Result::err));
    }

    /// Whether the game on disk is behind the one being played.
    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing
    }
}

fn save(path: &Path, what: &str, text: &str) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all).map_err(FileError::from);
    let saved = folder.and_then(|()| write_whole(path, text.as_bytes(), Keep::Nothing));
    saved.map_err(|error| not_saved(path, what, error))
}

fn not_saved(path: &Path, what: &str, cause: impl Display) -> String {
    format!("The {what} cannot be saved to {}: {cause}. The old file is unharmed.", path.display())
}

/// The game of a file that has just one.
fn only_game(path: &Path) -> Option<SavedGame> {
    let mut reader = Reader::open(path).ok()?;
    let record = reader.next()?.ok()?;
    reader.next().is_none().then(|| record.into())
}

/// The milliseconds since 1970.
pub(super) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn modified(path: &Path) -> u64 {
    milliseconds(fs::metadata(path).and_then(|it| it.modified()).unwrap_or(SystemTime::now()))
}

pub(super) fn is_absent(error: &io::Error) -> bool {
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
