//! Writing a file so that the old one stays until the new one is whole.

use std::collections::HashSet;
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use xreversi_formats::{Omission, Record};

use crate::claim::{self, Claim};
use crate::error::{FileError, Loss};
use crate::paths::folder_of;
use crate::work::{self, Keep, Origin};

/// The new contents of a file. Dropping it leaves the old file as it was.
#[derive(Debug)]
pub struct Replacement {
    /// Has no name, so nothing is left of it however the program ends.
    draft: BufWriter<File>,
    target: PathBuf,
    keep: Keep,
    /// The old file, with its lock. Those that can be made again share it.
    old: Option<Claim>,
    is_exclusive: bool,
    /// The fingerprints of the old file's games, once they are needed.
    old_games: Option<HashSet<u64>>,
    /// Whether the old file has text outside its games, once that is needed.
    has_skipped_text: Option<bool>,
}

impl Replacement {
    /// Starts to replace `path`, or the file that it links to, which need not exist.
    ///
    /// # Errors
    ///
    /// If the file holds work to `keep`, is claimed, is read-only, or is not a plain file.
    pub fn begin(path: &Path, keep: Keep) -> Result<Self, FileError> {
        let target = claim::plain_target(path)?;
        Self::new(lock_shared(&target)?, target, keep, false)
    }

    /// Starts to replace a file that has been claimed.
    ///
    /// # Errors
    ///
    /// If it holds work to `keep`.
    pub fn of(claim: Claim, keep: Keep) -> Result<Self, FileError> {
        let target = claim.target.clone();
        Self::new(Some(claim), target, keep, true)
    }

    fn new(
        old: Option<Claim>,
        target: PathBuf,
        keep: Keep,
        is_exclusive: bool,
    ) -> Result<Self, FileError> {
        check(old.as_ref(), keep)?;
        let draft = match tempfile::tempfile_in(folder_of(&target)?) {
            // A file may be ours to write although its folder is not.
            Err(error) if old.is_some() && error.kind() == ErrorKind::PermissionDenied => {
                tempfile::tempfile()?
            }
            draft => draft?,
        };
        let draft = BufWriter::with_capacity(1 << 16, draft);
        Ok(Self { draft, target, keep, old, is_exclusive, old_games: None, has_skipped_text: None })
    }

    /// Adds to the new contents.
    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.draft.write_all(bytes)
    }

    /// Says that the new contents lack something that came from `origin`: a part of this `game`,
    /// or else of games that could not be read.
    ///
    /// # Errors
    ///
    /// If it came from the old file, which would then be replaced by a poorer copy of itself.
    pub fn allow_loss(
        &mut self,
        loss: Loss,
        origin: Origin,
        game: Option<&Record>,
    ) -> Result<(), FileError> {
        let Some(old) = self.old.as_ref().filter(|_| self.keep != Keep::Nothing) else {
            return Ok(());
        };
        let is_own = match (origin, game) {
            (Origin::File(path), _) => claim::is_at(&old.file, path),
            (Origin::Unknown, None) => old.file.metadata()?.len() > 0,
            (Origin::Unknown, Some(game)) => {
                if self.old_games.is_none() {
                    self.old_games = Some(work::fingerprints(&old.file, game.size())?);
                }
                self.old_games
                    .as_ref()
                    .is_some_and(|all| !all.is_empty() && all.contains(&work::fingerprint(game)))
            }
        };
        if is_own { Err(FileError::WouldLose(loss)) } else { Ok(()) }
    }

    /// Says that the new contents have a copy of this `game` from `origin`, with these `omissions`.
    ///
    /// # Errors
    ///
    /// If it came from the old file, and the copy lacks a part of it, or that file has text outside
    /// its games.
    pub fn allow_copy(
        &mut self,
        origin: Origin,
        game: &Record,
        omissions: &[Omission],
    ) -> Result<(), FileError> {
        if !omissions.is_empty() {
            self.allow_loss(Loss::Omissions(omissions.to_vec()), origin, Some(game))?;
        }
        let Some(old) = self.old.as_ref().filter(|_| self.keep != Keep::Nothing) else {
            return Ok(());
        };
        let has_skipped_text = match (self.has_skipped_text, origin) {
            (Some(known), _) => known,
            (None, Origin::File(path)) if !claim::is_at(&old.file, path) => false,
            _ => *self.has_skipped_text.insert(work::has_skipped_text(&old.file, game.size())?),
        };
        if has_skipped_text {
            self.allow_loss(Loss::SkippedText, origin, Some(game))
        } else {
            Ok(())
        }
    }

    /// Says that only this `game` is taken of all that `origin` has.
    ///
    /// # Errors
    ///
    /// If that is the old file, and it holds anything more.
    pub fn allow_choice(&mut self, origin: Origin, game: &Record) -> Result<(), FileError> {
        match &self.old {
            Some(old) if work::holds_more_than(&old.file, game)? => {
                self.allow_loss(Loss::SkippedGames, origin, Some(game))
            }
            _ => Ok(()),
        }
    }

    /// Puts the new contents in place, and returns the claim on the new file.
    ///
    /// That is one rename if a new file can stand in for the old. If it would lose the owner or
    /// another hard link, the old file is written over.
    ///
    /// # Errors
    ///
    /// If the system refuses, or if work has been put under the name meanwhile.
    pub fn finish(self) -> Result<Claim, FileError> {
        let Self { draft, target, keep, mut old, is_exclusive, .. } = self;
        let mut draft = draft.into_inner().map_err(io::Error::from)?;
        if !old.as_ref().is_some_and(|old| claim::is_at(&old.file, &target)) {
            old = lock_shared(&target)?;
            check(old.as_ref(), keep)?;
        }
        let mut finishing = claim::placeholders();
        let mut new = match &old {
            None => create_beside(&target)?,
            Some(claim) => match stand_in(&target, &claim.file.metadata()?) {
                Some(new) => new,
                None => {
                    let file = write_over(claim.file.try_clone()?, draft)?;
                    finishing.retain(|path| *path != target);
                    return Ok(Claim { target, file });
                }
            },
        };
        draft.rewind()?;
        io::copy(&mut draft, new.as_file_mut())?;
        new.as_file().sync_all()?;
        // Nobody else knows of the new file yet.
        let _ = cfg!(unix).then(|| {
            if is_exclusive { new.as_file().try_lock() } else { new.as_file().try_lock_shared() }
        });
        finishing.retain(|path| *path != target);
        // Windows does not rename over a file that is open.
        #[cfg(not(unix))]
        {
            drop(finishing);
            drop(old);
        }
        let file = new.persist(&target).map_err(io::Error::from)?;
        Ok(Claim { target, file })
    }
}

fn lock_shared(target: &Path) -> Result<Option<Claim>, FileError> {
    let file = claim::lock(target, File::try_lock_shared)?;
    Ok(file.map(|file| Claim { target: target.into(), file }))
}

fn check(old: Option<&Claim>, keep: Keep) -> Result<(), FileError> {
    let work = old.map(|old| keep.found_in(&old.file)).transpose()?;
    work.flatten().map_or(Ok(()), |work| Err(FileError::WouldLose(work)))
}

/// Made like any new file: a temporary one would be private to its owner.
fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let make = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".xreversi-").make_in(folder_of(target)?, make)
}

/// An empty file that can take the place of `old` with nothing else changed, if there can be one.
fn stand_in(target: &Path, old: &Metadata) -> Option<NamedTempFile> {
    let new = create_beside(target).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        if old.nlink() > 1 {
            return None;
        }
        fchown(new.as_file(), Some(old.uid()), Some(old.gid())).ok()?;
    }
    new.as_file().set_permissions(old.permissions()).ok()?;
    Some(new)
}

/// What lies past the old end goes first, so that a full disk shows before anything is lost.
fn write_over(mut old: File, mut draft: File) -> io::Result<File> {
    let (old_length, new_length) = (old.seek(SeekFrom::End(0))?, draft.stream_position()?);
    draft.seek(SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(&mut draft, &mut old) {
        return old.set_len(old_length).and(Err(error));
    }
    draft.rewind()?;
    old.rewind()?;
    io::copy(&mut draft.take(old_length), &mut old)?;
    old.set_len(new_length)?;
    old.seek(SeekFrom::End(0))?;
    old.sync_all()?;
    Ok(old)
}
