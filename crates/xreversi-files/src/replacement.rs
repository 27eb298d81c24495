//! Writing a file so that the old one stays until the new one is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The new contents of a file. Dropping it leaves the old file as it was.
#[derive(Debug)]
pub struct Replacement {
    /// Has no name, so nothing is left of it however the program ends.
    draft: BufWriter<File>,
    target: PathBuf,
}

impl Replacement {
    /// Starts to replace `path`, or the file that it links to, which need not exist. A read-only
    /// file is refused, and so is anything that is not a plain file.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        if is_stream(&target) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let exists = open_old(&target)?.is_some();
        let draft = match tempfile::tempfile_in(folder_of(&target)?) {
            // A file may be ours to write although its folder is not.
            Err(error) if exists && error.kind() == ErrorKind::PermissionDenied => {
                tempfile::tempfile()?
            }
            draft => draft?,
        };
        Ok(Self { draft: BufWriter::with_capacity(1 << 16, draft), target })
    }

    /// Adds to the new contents.
    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.draft.write_all(bytes)
    }

    /// Puts the new contents in place, and returns the file, ready to be added to.
    ///
    /// That is one rename if a new file can stand in for the old. If it would lose the owner or
    /// another hard link, the old file is written over.
    pub fn finish(self) -> io::Result<File> {
        let mut draft = self.draft.into_inner()?;
        let _finishing = hold_back();
        let mut new = match open_old(&self.target)? {
            None => create_beside(&self.target)?,
            Some(old) => match stand_in(&self.target, &old.metadata()?) {
                Some(new) => new,
                None => return write_over(old, draft),
            },
        };
        draft.rewind()?;
        io::copy(&mut draft, new.as_file_mut())?;
        new.as_file().sync_all()?;
        Ok(new.persist(self.target)?)
    }
}

/// Waits for any [`Replacement::finish`] that is under way, and holds back the next. This is for a
/// signal handler that is about to exit.
pub fn hold_back() -> MutexGuard<'static, ()> {
    static FINISHING: Mutex<()> = Mutex::new(());
    FINISHING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens `path` to be added to, if it is something that must not be replaced: a device, a pipe, or
/// a name like `/dev/stdout` for a file that is already open.
pub fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write + Send>>> {
    let target = follow_links(path)?;
    if !is_stream(&target) {
        return Ok(None);
    }
    // Opened anew, these two would keep their own place in the file, apart from what we print.
    let is_ours = fs::canonicalize("/dev/fd").ok() == Some(folder_of(&target)?);
    Ok(Some(match target.file_name().and_then(|name| name.to_str()) {
        Some("1") if is_ours => Box::new(io::stdout()),
        Some("2") if is_ours => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(target)?),
    }))
}

pub(crate) fn is_stream_at(path: &Path) -> io::Result<bool> {
    Ok(is_stream(&follow_links(path)?))
}

fn is_stream(target: &Path) -> bool {
    is_descriptor(target) || fs::metadata(target).is_ok_and(|old| !old.is_file())
}

fn is_descriptor(path: &Path) -> bool {
    folder_of(path).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// Unlike `canonicalize`, it goes on to a file that is not there, and stops at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path = folder_of(&path)?.join(link),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("it leads through too many links"))
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path.parent().unwrap_or(path))
}

/// A rename asks only for the right to the folder, so the right to the file is checked here.
fn open_old(target: &Path) -> io::Result<Option<File>> {
    match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => File::options().write(true).open(target).map(Some),
    }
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
