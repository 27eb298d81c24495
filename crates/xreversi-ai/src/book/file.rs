//! How a book is stored.
//!
//! ```text
//! "XRVBOOK\n" | version, u16 | side, u16 | length of the entries, u32 | checksum, u64 | entries
//! ```

use std::borrow::Cow;
use std::io::{self, BufReader, Read, Write};

use xreversi_core::BoardSize;

use super::error::{BookError, Fault, MAX_BYTES};
use super::{Book, edax, egaroucid};
use crate::checksum::checksum;

const MAGIC: [u8; 8] = *b"XRVBOOK\n";
const VERSION: u16 = 1;

/// What lies between the magic number and the entries.
struct Header {
    size: BoardSize,
    length: usize,
    checksum: u64,
}

impl Header {
    fn read(input: &mut impl Read) -> Result<Self, BookError> {
        let version = u16::from_le_bytes(take(input)?);
        if version != VERSION {
            return Err(Fault::Version("our", version, VERSION).into());
        }
        let side = u16::from_le_bytes(take(input)?);
        let size = BoardSize::new(side.into()).map_err(|_| Fault::Damaged)?;
        let length = u32::from_le_bytes(take(input)?) as usize;
        if length > MAX_BYTES {
            return Err(Fault::TooLarge.into());
        }
        Ok(Self { size, length, checksum: u64::from_le_bytes(take(input)?) })
    }

    fn with(self, entries: Cow<'static, [u8]>) -> Result<Book, BookError> {
        if entries.len() < self.length {
            Err(Fault::CutShort.into())
        } else if checksum(self.size.side() as u16, &entries) != self.checksum {
            Err(Fault::Damaged.into())
        } else {
            Book::from_entries(self.size, entries)
        }
    }
}

pub(super) fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

impl Book {
    /// Reads a book of ours, Edax's `book.dat` or Egaroucid's `.egbk3`, and tells which from the
    /// content. It does its own buffering.
    ///
    /// # Errors
    ///
    /// If it is none of these, is damaged, is from a later release, or would take more than 2 GiB.
    pub fn read(input: impl Read) -> Result<Self, BookError> {
        let (mut input, mut magic) = (BufReader::with_capacity(1 << 16, input), Vec::new());
        input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
        if magic == edax::MAGIC {
            return edax::read(input);
        } else if magic == egaroucid::MAGIC {
            return egaroucid::read(input);
        } else if magic != MAGIC {
            return Err(Fault::NotABook.into());
        }
        let (header, mut entries) = (Header::read(&mut input)?, Vec::new());
        // One byte more shows that the file goes on.
        input.take(header.length as u64 + 1).read_to_end(&mut entries)?;
        header.with(entries.into())
    }

    pub(super) fn from_static(bytes: &'static [u8]) -> Result<Self, BookError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(Fault::NotABook)?;
        Header::read(&mut rest)?.with(rest.into())
    }

    /// Writes it in our format, which every later release reads.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<(), BookError> {
        let (side, length) = (self.size.side() as u16, self.bytes.len() as u32);
        let sum = self.checksum().to_le_bytes();
        let header: [&[u8]; 5] =
            [&MAGIC, &VERSION.to_le_bytes(), &side.to_le_bytes(), &length.to_le_bytes(), &sum];
        out.write_all(&header.concat())?;
        out.write_all(&self.bytes)?;
        Ok(out.flush()?)
    }
}
