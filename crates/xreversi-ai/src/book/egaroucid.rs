//! Egaroucid's `.egbk3`. It is little-endian, and has a1 as bit 63.
//!
//! ```text
//! header  "DICUORAGE" | version: u8 | positions: i32
//! record  mover, opponent: u64 | value: i8 | level: u8 | lines: u32 | the leaf's value, move, level
//! ```
//!
//! It has no links: a move is worth minus the value of the position that it leads to. Where that
//! side must pass, only the position after the pass is stored.

use std::collections::HashMap;
use std::io::BufRead;

use xreversi_core::{Bitboard, BoardSize, Color, Move, Position, S8, Square};

use super::Book;
use super::edax::SMALLEST_ENTRY;
use super::entry::{Entry, SCALE, Scored};
use super::error::{BookError, Fault, MAX_BYTES};
use super::file::take;

/// All but the last letter, so that it is as long as the others.
pub(super) const MAGIC: [u8; 8] = *b"DICUORAG";
const VERSION: u8 = 3;

/// The discs of the mover and of the opponent, in the canonical image.
type Key = [u64; 2];

struct Stored {
    key: Key,
    level: u8,
    /// The best move out of the book, in the same image.
    leaf: Option<Scored>,
}

fn key_of(position: Position<S8>) -> Key {
    let image = position.canonical().0;
    [image.mover_discs().to_u64(), image.opponent_discs().to_u64()]
}

fn position_of([mover, opponent]: Key) -> Option<Position<S8>> {
    Position::from_discs(Bitboard::from_u64(mover), Bitboard::from_u64(opponent), Color::Black).ok()
}

/// A value beyond the board stands for one that is not known.
fn score(value: u8) -> Option<i16> {
    Some(i16::from(value as i8)).filter(|discs| discs.abs() <= 64).map(|discs| discs * SCALE)
}

/// Reads what follows the magic number.
pub(super) fn read(mut input: impl BufRead) -> Result<Book, BookError> {
    let [last_letter, version, count @ ..] = take::<6>(&mut input)?;
    let count = u32::from_le_bytes(count) as usize;
    if last_letter != b'E' {
        return Err(Fault::NotABook.into());
    } else if version != VERSION {
        return Err(Fault::Version("Egaroucid's", version.into(), VERSION.into()).into());
    } else if count > MAX_BYTES / SMALLEST_ENTRY {
        return Err(Fault::TooLarge.into());
    }
    let (mut all, mut values) = (Vec::new(), HashMap::new());
    for number in 1..=count {
        let words = [take(&mut input)?, take(&mut input)?];
        let [value, level, .., leaf_value, leaf, _] = take::<9>(&mut input)?;
        let position = position_of(words.map(|word| u64::from_le_bytes(word).reverse_bits()));
        let position = position.ok_or(Fault::Position(number))?;
        let square =
            63_usize.checked_sub(leaf.into()).and_then(|index| Square::from_index(index, S8));
        let leaf = square.map(|it| it.transformed(position.canonical().1, S8).into());
        all.try_reserve(1).ok().and(values.try_reserve(1).ok()).ok_or(Fault::Memory)?;
        all.push(Stored { key: key_of(position), level, leaf: leaf.zip(score(leaf_value)) });
        values.extend(score(value).map(|score| (key_of(position), score)));
    }
    if !input.fill_buf()?.is_empty() {
        return Err(Fault::Damaged.into());
    }

    let mut entries = Vec::new();
    for stored in all {
        link(&stored, &values, &mut entries)?;
    }
    entries.shrink_to_fit();
    Ok(Book {
        maker: Some("Egaroucid"),
        ..Book::from_entries(BoardSize::STANDARD, entries.into())?
    })
}

/// Writes the entry of a position, and those of any passes that follow it.
fn link(stored: &Stored, values: &HashMap<Key, i16>, entries: &mut Vec<u8>) -> Result<(), Fault> {
    let mut write = |key: Key, moves: &[Scored]| {
        let length = SMALLEST_ENTRY + 4 * moves.len();
        if entries.len() + length > MAX_BYTES {
            return Err(Fault::TooLarge);
        }
        entries.try_reserve(length).map_err(|_| Fault::Memory)?;
        let key = key.map(u64::to_le_bytes);
        Entry::write(entries, BoardSize::STANDARD, key.as_flattened(), stored.level, moves);
        Ok(())
    };
    let (position, mut moves) = (position_of(stored.key).ok_or(Fault::Damaged)?, Vec::new());
    for m in position.legal_moves() {
        let next = position.after_unchecked(m);
        if !next.must_pass() {
            moves.extend(values.get(&key_of(next)).map(|value| (m, -value)));
        } else if let Some(&value) = values.get(&key_of(next.after_unchecked(Move::Pass))) {
            write(key_of(next), &[(Move::Pass, -value)])?;
            moves.push((m, value));
        }
    }
    moves.extend(stored.leaf.filter(|(leaf, _)| moves.iter().all(|(m, _)| m != leaf)));
    write(stored.key, &moves)
}
