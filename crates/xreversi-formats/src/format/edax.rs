//! Edax's `.edx`: its C structure of a game, once for each, with no header.
//!
//! ```text
//! 0 mover, 8 opponent: u64 | 16 year: u16, month, day, hour, minute, second | 24 black's name
//! | 56 white's | 88 moves, without passes | 148 who starts | 152 a hash
//! ```

use std::io::{self, BufReader, Read};

use chrono::NaiveDate;
use xreversi_core::{Bitboard, Color, Game, Move, Position, S8, Square};

use crate::error::{Fault, malformed};
use crate::format::wthor::take;
use crate::record::place::{Given, Place};
use crate::record::{Record, says_something};
use crate::source::decode::padded_name;

const LENGTH: usize = 160;
const MOVES: std::ops::Range<usize> = 88..148;
/// What fills up the moves of a short game.
const NO_MOVE: u8 = 65;

pub(crate) struct Edax<R> {
    input: BufReader<R>,
    offset: u64,
}

/// Whether the bytes open with such a game. It has no magic number.
pub(crate) fn is_game(bytes: &[u8]) -> bool {
    bytes.len() >= LENGTH && start(bytes).is_some() && bytes[MOVES].iter().all(|&it| it <= NO_MOVE)
}

/// The discs must not overlap, and must fill the centre.
fn start(bytes: &[u8]) -> Option<Position> {
    let (words, _) = bytes.as_chunks();
    let [mover, opponent] = [0, 1].map(|at| u64::from_le_bytes(words[at]));
    let position = position_of(mover, opponent, *Color::ALL.get(usize::from(bytes[MOVES.end]))?)?;
    position.size().center().iter().all(|&it| position.disc_at(it).is_some()).then_some(position)
}

/// The position with these discs of the side `to_move` and of the other, where a1 is bit 0.
pub(super) fn position_of(mover: u64, opponent: u64, to_move: Color) -> Option<Position> {
    let (black, white) =
        if to_move == Color::Black { (mover, opponent) } else { (opponent, mover) };
    let [black, white] = [black, white].map(Bitboard::from_u64);
    Position::from_discs(black, white, to_move).ok().map(|position| position.to_runtime())
}

impl<R: Read> Edax<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input: BufReader::new(input), offset: 0 }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// The next game or its fault. The outer error is a failure of the input.
    pub(crate) fn next(&mut self) -> io::Result<Option<Result<Record, Fault>>> {
        let bytes = take(&mut self.input, LENGTH)?;
        self.offset += bytes.len() as u64;
        Ok((!bytes.is_empty()).then(|| record(&bytes)))
    }
}

fn record(bytes: &[u8]) -> Result<Record, Fault> {
    if bytes.len() < LENGTH {
        return Err(malformed!("the file is cut short: a game of Edax's takes {LENGTH} bytes"));
    }
    let start = start(bytes).ok_or_else(|| malformed!("the game's first position is damaged"))?;
    let mut record = Record::new(Game::from_position(start));
    let (mut place, moves) = (Place::end_of(&record), &bytes[MOVES]);
    let played = moves.iter().rposition(|&byte| byte != NO_MOVE).map_or(0, |last| last + 1);
    for &byte in &moves[..played] {
        let m = Square::from_index(byte.into(), S8).map(Move::Place);
        let word = if m.is_some() { String::new() } else { format!("byte {byte}") };
        place.play(&mut record, Given { color: None, m, word: &word })?;
    }
    record.end_at(place.node);
    [record.black, record.white] =
        [24, 56].map(|at| Some(padded_name(&bytes[at..at + 32])).filter(|it| says_something(it)));

    let year = i16::from_le_bytes([bytes[16], bytes[17]]);
    let [month, day, hour, minute, second] = [18, 19, 20, 21, 22].map(|at| u32::from(bytes[at]));
    let date = NaiveDate::from_ymd_opt(year.into(), month, day);
    let moment = date.and_then(|date| date.and_hms_opt(hour, minute, second));
    let known = moment.map(|it| it.to_string()).or(date.map(|it| it.to_string()));
    record.date = (year > 0).then(|| known.unwrap_or(year.to_string()));
    Ok(record)
}
