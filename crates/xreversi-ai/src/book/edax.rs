//! Edax's `book.dat`. It is little-endian, and stores the same canonical image as we do.
//!
//! ```text
//! header  "XADEKOOB" | version, release: u8 | date, 8 bytes | 5 options, i32 | positions, i32
//! record  mover, opponent: u64 | lines won, drawn, lost and in all: u32 | value, lower, upper: i16
//!         | n, level: u8 | n links | the leaf
//! ```
//!
//! A link is a score in discs (i8) and a move (u8) that leads to another record. The leaf is the
//! same for the best of the other moves.

use std::io::{BufRead, BufWriter, Write};

use xreversi_core::{BoardSize, Move, Position, Scoring};

use super::Book;
use super::entry::{self, Entry, SCALE, Scored};
use super::error::{BookError, Fault, MAX_BYTES};
use super::file::take;

pub(super) const MAGIC: [u8; 8] = *b"XADEKOOB";
const VERSION: u8 = 4;
const SIZE: BoardSize = BoardSize::STANDARD;
/// The leaf of a position whose moves are all links.
const NO_LEAF: [u8; 2] = [-127i8 as u8, 65];
/// The deepest of Edax's levels.
const TOP_LEVEL: u8 = 60;
/// How far Edax takes a score to be off, in the midgame and near the end. These are its defaults.
const ERRORS: [i16; 2] = [2, 1];
/// An entry has at least a key, a depth, a count and a move.
pub(super) const SMALLEST_ENTRY: usize = 23;

/// Reads what follows the magic number.
pub(super) fn read(mut input: impl BufRead) -> Result<Book, BookError> {
    let [version, .., a, b, c, d] = take::<34>(&mut input)?;
    // Edax itself takes the count only as a hint, and reads to the end of the file.
    let promised = i32::from_le_bytes([a, b, c, d]).max(0) as usize;
    if version != VERSION {
        return Err(Fault::Version("Edax's", version.into(), VERSION.into()).into());
    } else if promised > MAX_BYTES / SMALLEST_ENTRY {
        return Err(Fault::TooLarge.into());
    }
    let (mut entries, mut moves, mut number) = (Vec::new(), Vec::new(), 0);
    while !input.fill_buf()?.is_empty() {
        number += 1;
        let key = take::<16>(&mut input)?;
        let [.., links, level] = take::<24>(&mut input)?;
        if key[..8].iter().zip(&key[8..]).any(|(mover, opponent)| mover & opponent != 0) {
            return Err(Fault::Position(number).into());
        }
        moves.clear();
        for _ in 0..=links {
            match take(&mut input)? {
                [score, m] if m == NO_LEAF[1] || score == NO_LEAF[0] => {}
                [score, m] => {
                    let m = Move::from_index(m.into(), SIZE).ok_or(Fault::Position(number))?;
                    moves.push((m, i16::from(score as i8) * SCALE));
                }
            }
        }
        let length = SMALLEST_ENTRY + 4 * moves.len();
        if entries.len() + length > MAX_BYTES {
            return Err(Fault::TooLarge.into());
        }
        entries.try_reserve(length).map_err(|_| Fault::Memory)?;
        Entry::write(&mut entries, SIZE, &key, level, &moves);
    }
    entries.shrink_to_fit();
    Ok(Book { maker: Some("Edax"), ..Book::from_entries(SIZE, entries.into())? })
}

impl Book {
    /// Writes it as Edax's `book.dat`. That has one level and whole discs for scores, keeps only the best of the
    /// moves that leave the book, and has no 1888 placements. It does its own buffering.
    ///
    /// # Errors
    ///
    /// If the book is not for 8x8, or `out` fails.
    pub fn write_edax(&self, out: impl Write) -> Result<(), BookError> {
        if self.size != SIZE {
            return Err(Fault::NotForEdax(self.size).into());
        }
        let center_is_full =
            |at: &Position| SIZE.center().iter().all(|&it| at.disc_at(it).is_some());
        let entries = || self.entries().filter(|(position, _)| center_is_full(position));
        let (mut count, mut depths, mut least_empties) = (0usize, 0, 60);
        for (position, entry) in entries() {
            (count, depths) = (count + 1, depths + usize::from(entry.depth.min(TOP_LEVEL)));
            least_empties = least_empties.min(position.empty_squares().len());
        }

        let mut out = BufWriter::new(out);
        out.write_all(&MAGIC)?;
        // No date, so that one book always gives the same bytes.
        out.write_all(&[VERSION, 4, 0, 0, 1, 1, 0, 0, 0, 0])?;
        // Edax lists every position whose level is not the header's, so all get the mean depth.
        let ([midgame, ending], level) =
            (ERRORS.map(|it| it as usize), (depths / count.max(1)).max(1));
        for option in [level, least_empties, midgame, ending, 0, count] {
            out.write_all(&(option as i32).to_le_bytes())?;
        }
        for (position, entry) in entries() {
            out.write_all(&self.edax_record(&position, &entry, level as u8))?;
        }
        Ok(out.flush()?)
    }

    fn edax_record(&self, position: &Position, entry: &Entry, level: u8) -> Vec<u8> {
        let mut moves = entry.mirrored_moves(position);
        moves.sort_by_key(|&(_, score)| -score);
        let lead = position.score(Scoring::EmptiesToWinner) as i16;
        let value = moves.first().map_or(lead, |&(_, score)| whole_discs(score));
        let is_link = |&(m, _): &Scored| {
            self.find(&entry::canonical(&position.after_unchecked(m)).0).is_some()
        };
        let (mut links, others): (Vec<_>, Vec<_>) = moves.into_iter().partition(is_link);
        // Edax takes a position with no leaf to have all its moves linked.
        let needs_leaf = links.len() < position.legal_moves().len();
        let leaf = others.first().copied().or_else(|| links.pop_if(|_| needs_leaf));

        let mut record = entry.key.to_vec();
        // Edax counts the lines anew whenever it goes over the book.
        record.extend([0; 16]);
        for bound in [value, value - ERRORS[0], value + ERRORS[0]] {
            record.extend(bound.to_le_bytes());
        }
        record.extend([links.len() as u8, level]);
        let pair = |(m, score): Scored| {
            [whole_discs(score) as u8, m.index(SIZE).unwrap_or_default() as u8]
        };
        let no_leaf = if position.is_over() { [value as u8, NO_LEAF[1]] } else { NO_LEAF };
        record.extend(links.into_iter().map(pair).chain([leaf.map_or(no_leaf, pair)]).flatten());
        record
    }
}

/// Halves go away from zero, so that a link's score is still minus its position's value.
fn whole_discs(score: i16) -> i16 {
    (score + score.signum() * SCALE / 2) / SCALE
}
