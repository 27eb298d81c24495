//! Writing a file so that it is at all times either the old one or the whole new one.
//!
//! This is for `xreversi-tui` and `xreversi-cli`. It is not public API, and may change.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A temporary file, and the file that it is to become. Dropping it leaves the old file as it was.
#[derive(Debug)]
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// Starts to replace `path`, or the file that it links to. A device or a folder is refused.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        // Made like any new file: a temporary one would be private to its owner.
        let make = |path: &Path| File::create_new(path);
        let temporary = tempfile::Builder::new()
            .prefix(".xreversi-")
            .make_in(target.parent().unwrap_or(&target), make)?;
        if let Some(old) = old {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, target })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Where the new file is until [`finish`](Self::finish).
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Puts the new file in the old one's place.
    pub fn finish(self) -> io::Result<()> {
        self.file().sync_all()?;
        Ok(self.temporary.into_temp_path().persist(self.target)?)
    }
}
