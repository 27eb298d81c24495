//! Telling a file that holds work from one that can be made again.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek};
use std::path::Path;

use xreversi_ai::{Match, WEIGHTS_MAGIC};
use xreversi_core::BoardSize;
use xreversi_formats::{ReadError, Reader, Record};

use crate::error::Loss;

/// A match's first game names it within so many bytes, whatever its players are called.
const HEAD: u64 = 64 * 1024;
/// How many damaged games may come before one that shows a file to hold games.
const MOST_DAMAGED: usize = 100;

/// What a [`Replacement`](crate::Replacement) refuses to replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// Opening books, weights and the files of matches, which take long to make.
    #[default]
    BooksAndMatches,
    /// Books, matches, and any file that holds a game.
    Games,
    /// Nothing, because the user has said so.
    Nothing,
}

/// Where a game that is being written was read from.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// This file, by any of its names.
    File(&'a Path),
    /// A pipe or pasted text, which may have come from any file.
    Unknown,
}

impl Keep {
    /// The work in the file that is to be kept, if it has any.
    pub(crate) fn found_in(self, mut file: &File) -> io::Result<Option<Loss>> {
        if self == Self::Nothing {
            return Ok(None);
        }
        let mut head = Vec::new();
        file.rewind()?;
        file.take(HEAD).read_to_end(&mut head)?;
        if Match::is_named_in(&head) {
            return Ok(Some(Loss::Match));
        } else if head.starts_with(&WEIGHTS_MAGIC) {
            return Ok(Some(Loss::Weights));
        } else if Reader::new(&head[..]).next().is_some_and(|it| it.is_err_and(|it| it.is_book())) {
            return Ok(Some(Loss::Book));
        } else if self == Self::BooksAndMatches {
            return Ok(None);
        }
        file.rewind()?;
        // A transcript of another board does not say so, and seems to break the rules.
        let has_moves = |game: &Result<_, ReadError>| {
            game.as_ref().err().is_none_or(|it| it.illegal_move().is_some())
        };
        let mut games = Reader::new(file).take(MOST_DAMAGED).filter(has_moves);
        Ok(games.next().map(|_| if games.next().is_some() { Loss::Games } else { Loss::Game }))
    }
}

pub(crate) fn fingerprint(record: &Record) -> u64 {
    let mut hasher = DefaultHasher::new();
    record.to_sgf().hash(&mut hasher);
    hasher.finish()
}

/// The fingerprints of all the games in the file, with transcripts on this board unless they name
/// another.
pub(crate) fn fingerprints(mut file: &File, size: BoardSize) -> io::Result<HashSet<u64>> {
    file.rewind()?;
    Ok(Reader::new(file).size(size).flatten().map(|record| fingerprint(&record)).collect())
}

/// Whether the file holds anything but this one game.
pub(crate) fn holds_more_than(mut file: &File, game: &Record) -> io::Result<bool> {
    file.rewind()?;
    let mut games = Reader::new(file).size(game.size());
    Ok(games.next().is_some_and(|first| first.ok().as_ref() != Some(game))
        || games.next().is_some())
}

/// Whether the file has words that none of its games keeps.
pub(crate) fn has_skipped_text(mut file: &File, size: BoardSize) -> io::Result<bool> {
    file.rewind()?;
    let mut games = Reader::new(file).size(size);
    while games.next().is_some() && !games.has_skipped_text() {}
    Ok(games.has_skipped_text())
}
