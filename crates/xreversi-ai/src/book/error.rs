//! Why a book is not read, written or grown.

use std::io;

use xreversi_core::BoardSize;

/// The most bytes that the entries of a book may take.
pub(super) const MAX_BYTES: usize = i32::MAX as usize;

/// A [`Book`](crate::Book) that cannot be read, written or grown. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BookError(Fault);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not an opening book, of ours, Edax's or Egaroucid's")]
    NotABook,
    #[error("the book is in {0} format {1}; this release reads format {2}")]
    Version(&'static str, u16, u16),
    #[error("the book is cut short")]
    CutShort,
    #[error("the book is damaged")]
    Damaged,
    #[error("position {0} of the book is damaged")]
    Position(usize),
    #[error("the book is larger than the limit of 2 GiB")]
    TooLarge,
    #[error("the book does not fit in memory")]
    Memory,
    #[error("Edax plays only 8x8, and this book is for {0}")]
    NotForEdax(BoardSize),
    #[error(
        "a book of {0}'s does not score every move, so only {0} can add to it; merge it into one of ours"
    )]
    Foreign(&'static str),
    #[error("there is no built-in book for {0}")]
    NoBuiltIn(BoardSize),
    #[error("the book is for {book}, and the other for {other}")]
    OtherBook { book: BoardSize, other: BoardSize },
    #[error("the book is for {book}, and the position is on {position}")]
    OtherSize { book: BoardSize, position: BoardSize },
}

impl From<Fault> for BookError {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            io::ErrorKind::UnexpectedEof => Fault::CutShort,
            io::ErrorKind::OutOfMemory => Fault::Memory,
            _ => error.into(),
        })
    }
}
