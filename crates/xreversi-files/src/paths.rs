//! What a name leads to: a file, through any links, or a stream.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed, as on Linux.
const MOST_LINKS: usize = 40;

/// Opens `path` to be added to, if it is something that must not be replaced: a device, a pipe, or
/// a name like `/dev/stdout` for a file that is already open.
pub fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write + Send>>> {
    let target = follow_links(path)?;
    if !is_stream_at(&target) {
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

/// Whether [`open_stream`] would open it.
pub fn is_stream(path: &Path) -> bool {
    follow_links(path).is_ok_and(|target| is_stream_at(&target))
}

pub(crate) fn is_stream_at(target: &Path) -> bool {
    is_descriptor(target) || fs::metadata(target).is_ok_and(|old| !old.is_file())
}

fn is_descriptor(path: &Path) -> bool {
    folder_of(path).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// Unlike `canonicalize`, it goes on to a file that is not there, and stops at a descriptor.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path = folder_of(&path)?.join(link),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("it leads through too many links"))
}

pub(crate) fn folder_of(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path.parent().unwrap_or(path))
}
