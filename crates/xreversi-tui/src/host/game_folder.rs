//! My games on disk: a plain SGF file for each, named for its id, and a folder for the deleted ones.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xreversi_files::{FileError, Keep};
use xreversi_formats::Record;
use xreversi_session::{Admission, Entry, Found, Keeper, Library, Lookup, Placement};
use xreversi_session::{SavedGame, Session, Setup};

use super::card_cache::CardCache;
use super::store::{is_absent, write_whole};

/// The cards are remembered anew once this many games have had to be replayed.
const MOST_UNCACHED: usize = 100;

pub(crate) struct GameFolder(PathBuf);

impl GameFolder {
    pub(super) fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    fn folder(&self, is_deleted: bool) -> PathBuf {
        if is_deleted { self.0.join("deleted") } else { self.0.clone() }
    }

    fn file(&self, id: &str, is_deleted: bool) -> PathBuf {
        self.folder(is_deleted).join(format!("{id}.sgf"))
    }

    /// Waits until no other copy of the program is changing the folder.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let lock = File::create(self.0.join(".lock"))?;
        // Where files cannot be locked at all, saving still comes first.
        let _ = lock.lock();
        Ok(lock)
    }

    /// Every game, and `None` for each file of SGF that cannot be read as one.
    fn entries(&self) -> io::Result<Vec<Option<Entry>>> {
        let (mut entries, mut cache) = (Vec::new(), CardCache::read(&self.0));
        let cached = cache.len();
        for is_deleted in [false, true] {
            let files = match fs::read_dir(self.folder(is_deleted)) {
                Err(error) if is_absent(&error) => continue,
                files => files?,
            };
            for file in files {
                let path = file?.path();
                if path.extension().is_some_and(|extension| extension == "sgf") {
                    entries.push(read_entry(&path, is_deleted, &mut cache));
                }
            }
        }
        if entries.iter().flatten().count() + cache.len() >= cached + MOST_UNCACHED {
            CardCache::write(&self.0, entries.iter().flatten());
        }
        Ok(entries)
    }

    /// The games, and how many files could not be read.
    pub(super) fn library(&self) -> io::Result<(Library, usize)> {
        let entries = self.entries()?;
        let unreadable = entries.iter().filter(|entry| entry.is_none()).count();
        let offset = chrono::Local::now().offset().local_minus_utc();
        Ok((Library::new(entries.into_iter().flatten(), offset), unreadable))
    }

    /// As [`entries`](Self::entries), for the one that is asked for if it is there.
    fn look_up(&self, lookup: &Lookup) -> io::Result<Option<Option<Entry>>> {
        Ok(match lookup {
            Lookup::Nothing => None,
            Lookup::Id(id) => [false, true].into_iter().find_map(|is_deleted| {
                let path = self.file(id, is_deleted);
                fs::symlink_metadata(&path)
                    .is_ok()
                    .then(|| read_entry(&path, is_deleted, &mut CardCache::default()))
            }),
            Lookup::Fingerprint(print) => self
                .entries()?
                .into_iter()
                .flatten()
                .find(|it| it.card.fingerprint == *print)
                .map(Some),
        })
    }

    /// Writes all that the keeper has to, and says whether the game on show has been deleted.
    pub(super) fn keep(&self, keeper: &mut Keeper, now: u64) -> Result<bool, FileError> {
        let mut is_deleted = false;
        while let Some(lookup) = keeper.lookup() {
            let _lock = self.lock()?;
            let stored = self.look_up(&lookup)?;
            let found = match &stored {
                None => Found::Nothing,
                Some(None) => Found::Unreadable,
                Some(Some(entry)) => Found::Card(&entry.card),
            };
            match keeper.place(found, now).map_err(io::Error::other)? {
                Placement::Write(entry) => self.write(&entry).inspect_err(|_| keeper.fail())?,
                placement => is_deleted = placement == Placement::Deleted,
            }
        }
        Ok(is_deleted)
    }

    /// Makes sure that the folder has the game that an earlier run saved at this time.
    pub(super) fn take_in(&self, saved: &SavedGame, time: u64) -> Result<(), FileError> {
        if saved.is_from_keeper() {
            let setup = Setup::new(0).saved_game(saved.clone()).resume_unasked();
            let mut keeper = new_keeper();
            Session::new(setup).take_effects().iter().for_each(|effect| keeper.follow(effect));
            return self.keep(&mut keeper, time).map(drop);
        }
        let Some(entry) = Entry::of_newcomer(saved, time).map_err(io::Error::other)? else {
            return Ok(());
        };
        let _lock = self.lock()?;
        match self.look_up(&Lookup::Id(entry.card.id.clone()))? {
            Some(Some(_)) => Ok(()),
            Some(None) => Err(io::Error::other("a damaged file is in its place").into()),
            None => self.write(&entry),
        }
    }

    /// Adds those of these games that it does not have.
    pub(super) fn admit(
        &self,
        records: impl IntoIterator<Item = Record>,
        now: u64,
    ) -> Result<Admission, FileError> {
        let _lock = self.lock()?;
        let (library, _) = self.library()?;
        let admission = library.admit(records, now);
        for entry in &admission.entries {
            let path = self.file(&entry.card.id, false);
            match self.look_up(&Lookup::Id(entry.card.id.clone()))? {
                Some(Some(_)) => self.write(entry)?,
                Some(None) => {
                    fs::rename(&path, path.with_extension("sgf.damaged")).or_else(ok_if_absent)?;
                    self.write(entry)?;
                }
                // Waiting for the disk would take minutes for a large file, which has the games anyway.
                None => {
                    let part = self.0.join(".part");
                    fs::write(&part, &entry.sgf).and_then(|()| fs::rename(&part, &path))?;
                }
            }
        }
        if admission.entries.len() >= MOST_UNCACHED {
            let before = (0..).map_while(|place| library.entry(place));
            CardCache::write(&self.0, before.chain(&admission.entries));
        }
        Ok(admission)
    }

    pub(super) fn set_deleted(&self, id: &str, is_deleted: bool) -> io::Result<()> {
        let _lock = self.lock()?;
        fs::create_dir_all(self.folder(is_deleted))?;
        fs::rename(self.file(id, !is_deleted), self.file(id, is_deleted)).or_else(ok_if_absent)
    }

    fn write(&self, entry: &Entry) -> Result<(), FileError> {
        write_whole(&self.file(&entry.card.id, false), entry.sgf.as_bytes(), Keep::Nothing)?;
        Ok(fs::remove_file(self.file(&entry.card.id, true)).or_else(ok_if_absent)?)
    }
}

/// Each copy of the program has a file of its own for the game on show, which the next one takes over.
pub(super) fn new_keeper() -> Keeper {
    use std::hash::{BuildHasher, RandomState};
    Keeper::new(RandomState::new().hash_one(0)).with_own_copy()
}

fn ok_if_absent(error: io::Error) -> io::Result<()> {
    if is_absent(&error) { Ok(()) } else { Err(error) }
}

fn read_entry(path: &Path, is_deleted: bool, cache: &mut CardCache) -> Option<Entry> {
    let mut sgf = String::with_capacity(1024);
    File::open(path).ok()?.take(Record::MAX_BYTES as u64 + 1).read_to_string(&mut sgf).ok()?;
    let mut entry = match cache.take(&sgf) {
        Some(card) => Entry { card, sgf },
        None => Entry::of_stored(Record::from_saved(&sgf).ok()?, sgf)?,
    };
    entry.card.is_deleted = is_deleted;
    Some(entry).filter(|entry| path.file_stem().is_some_and(|stem| *stem == *entry.card.id))
}
