//! The bytes that games are read from, unpacked.

use std::fs::File;
use std::io::{self, Chain, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::reader::archive::Entry;

/// Enough to tell any binary format.
const HEAD: usize = 512;

pub(super) enum Stream<R> {
    Given(R),
    Stored(Stored),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
    Bzip2(Box<MultiBzDecoder<Peeked<R>>>),
    Zipped(Entry),
}

/// A stream with its first bytes put back.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, Stream<R>>;

impl<R: Read> Stream<R> {
    /// Takes the first bytes. It waits for no more than three of text, since a program may be
    /// waiting for the answer to them.
    pub(super) fn peeked(mut self) -> io::Result<Peeked<R>> {
        let (mut head, mut length) = (vec![0; HEAD], 0);
        let is_binary =
            |head: &[u8]| head.contains(&0) && encoding_rs::Encoding::for_bom(head).is_none();
        while length < 3 || length < HEAD && is_binary(&head[..length]) {
            match self.read(&mut head[length..]) {
                Ok(0) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => length += count?,
            }
        }
        head.truncate(length);
        Ok(Cursor::new(head).chain(self))
    }
}

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (packing, read) = match self {
            Self::Given(input) => return input.read(buffer),
            Self::Stored(input) => return input.read(buffer),
            Self::Gzip(input) => ("gzip", input.read(buffer)),
            Self::Bzip2(input) => ("bzip2", input.read(buffer)),
            Self::Zipped(input) => ("zip", input.read(buffer)),
        };
        read.map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {packing} file is cut short"))
            }
            _ => io::Error::other(format!("the {packing} file cannot be unpacked: {error}")),
        })
    }
}

/// Bytes that can be read in any order, with a place of its own among them. A file's own place is
/// shared with any forked child, whose reading would move it.
#[derive(Clone)]
pub(super) struct Stored {
    storage: Arc<Storage>,
    at: u64,
}

pub(super) enum Storage {
    File(File),
    Memory(Vec<u8>),
}

impl Stored {
    pub(super) fn new(storage: Storage) -> Self {
        Self { storage: Arc::new(storage), at: 0 }
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &*self.storage {
            Storage::Memory(bytes) => {
                let at = usize::try_from(self.at).unwrap_or(usize::MAX);
                bytes.get(at..).unwrap_or_default().read(buffer)?
            }
            #[cfg(unix)]
            Storage::File(file) => std::os::unix::fs::FileExt::read_at(file, buffer, self.at)?,
            #[cfg(not(unix))]
            Storage::File(file) => {
                let mut file: &File = file;
                file.seek(SeekFrom::Start(self.at))?;
                file.read(buffer)?
            }
        };
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let (from, by) = match (to, &*self.storage) {
            (SeekFrom::Start(at), _) => (at, 0),
            (SeekFrom::Current(by), _) => (self.at, by),
            (SeekFrom::End(by), Storage::File(file)) => (file.metadata()?.len(), by),
            (SeekFrom::End(by), Storage::Memory(bytes)) => (bytes.len() as u64, by),
        };
        self.at = from.checked_add_signed(by).ok_or(ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
