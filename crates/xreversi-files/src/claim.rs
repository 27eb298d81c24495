//! Keeping other runs out of a file.
//!
//! The lock is on the file itself, so it holds under any name and leaves nothing behind. A file that
//! takes its place is locked before the rename. Whoever locks the old one after that finds that the
//! name leads elsewhere, and tries again. There are no locks on Windows, where they would keep
//! readers out too.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::error::FileError;
use crate::paths::{follow_links, is_stream_at};

/// How often a file may be replaced while we try to lock it.
const MOST_TRIES: usize = 100;

/// A file that only this run may write until the claim is dropped, however often it is
/// [replaced](crate::Replacement::of).
#[derive(Debug)]
pub struct Claim {
    pub(crate) target: PathBuf,
    pub(crate) file: File,
}

/// The empty files that were made only to be locked. Whoever puts a file in place holds this.
static PLACEHOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn placeholders() -> MutexGuard<'static, Vec<PathBuf>> {
    PLACEHOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for any [`Replacement::finish`](crate::Replacement::finish) that is under way, holds back
/// the next, and removes the files that were claimed but never written. This is for a signal
/// handler that is about to exit.
pub fn prepare_to_exit() -> impl Sized {
    let mut all = placeholders();
    all.drain(..).for_each(|path| remove_if_empty(&path));
    all
}

fn remove_if_empty(path: &Path) {
    if fs::metadata(path).is_ok_and(|file| file.len() == 0) {
        // An empty file that stays does no harm.
        let _ = fs::remove_file(path);
    }
}

impl Claim {
    /// Claims `path`, or the file that it links to. If there is none, an empty one stands there
    /// while the claim lasts.
    ///
    /// # Errors
    ///
    /// If another run writes to it, or it is read-only or not a plain file.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let target = plain_target(path)?;
        loop {
            let mut made = placeholders();
            let is_new = match File::create_new(&target) {
                Err(_) if target.exists() => false,
                file => file.map(|_| true)?,
            };
            if let Some(file) = lock(&target, File::try_lock)? {
                made.extend(is_new.then(|| target.clone()));
                return Ok(Self { target, file });
            }
        }
    }

    /// The file, to be read. Its place in it is not kept.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Adds to the end of the file: all of the bytes or, as on a full disk, none.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(bytes).inspect_err(|_| drop(self.file.set_len(length)))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        placeholders()
            .extract_if(.., |path| *path == self.target)
            .for_each(|it| remove_if_empty(&it));
    }
}

pub(crate) fn plain_target(path: &Path) -> io::Result<PathBuf> {
    let target = follow_links(path)?;
    if is_stream_at(&target) { Err(io::Error::other("it is not a plain file")) } else { Ok(target) }
}

/// Opens and locks the file that has this name now, if there is one.
pub(crate) fn lock(
    target: &Path,
    try_lock: fn(&File) -> Result<(), TryLockError>,
) -> Result<Option<File>, FileError> {
    for _ in 0..MOST_TRIES {
        let Some(file) = open_old(target)? else { return Ok(None) };
        // Where the system has no locks, the file is written all the same.
        if cfg!(unix) && matches!(try_lock(&file), Err(TryLockError::WouldBlock)) {
            return Err(FileError::InUse);
        } else if is_at(&file, target) {
            return Ok(Some(file));
        }
    }
    Err(FileError::InUse)
}

pub(crate) fn is_at(file: &File, path: &Path) -> bool {
    // Opening a pipe could wait for ever.
    let named = fs::metadata(path).is_ok_and(|it| it.is_file()).then(|| Handle::from_path(path));
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, named), (Ok(open), Some(Ok(named))) if open == named)
}

/// A rename asks only for the right to the folder, so the right to the file is checked here.
fn open_old(target: &Path) -> io::Result<Option<File>> {
    let opened = match fs::metadata(target) {
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => File::options().read(true).write(true).open(target),
    };
    match opened {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map(Some),
    }
}
