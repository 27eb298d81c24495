//! FEN, in two dialects that are each other's reverse. A number is a run of empty squares.
//!
//! | Dialect | The modern start | First row | Black | Black's turn |
//! | --- | --- | --- | --- | --- |
//! | Edax | `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1` | Bottom | `p` | `b` |
//! | Fairy-Stockfish | `8/8/8/3pP3/3Pp3/8/8/8[PPpp] w - - 0 1` | Top | `P` | `w` |
//!
//! The discs in hand, in brackets, tell them apart.

use xreversi_core::{Color, Position, Square, Symmetry};

use crate::error::{Fault, malformed};
use crate::text::quoted;

/// Whether a word is the first field of a FEN.
pub(crate) fn is_board(word: &str) -> bool {
    let word = word.trim_start_matches('"');
    word.matches('/').count() >= 3
        && word.contains(['p', 'P', '['])
        && word.chars().all(|c| c.is_ascii_digit() || "pP/[]-".contains(c))
}

/// Reads a FEN that no PGN tag marks as Edax's, and gives the moves that follow it.
pub(crate) fn read_pasted(text: &str) -> Result<(Position, &str), Fault> {
    let text = text.trim_start_matches('"');
    if !text.split_whitespace().next().is_some_and(|rows| rows.contains('[')) {
        return Err(malformed!(
            "Edax and Fairy-Stockfish give this FEN opposite colours; put Edax's in a PGN tag, \
             and add [] to the rows of the other"
        ));
    }
    let after_turn = text.splitn(3, ' ').nth(2).unwrap_or_default();
    let moves = after_turn.trim_start_matches(|c: char| !c.is_alphabetic());
    Ok((read(text)?, moves.strip_prefix("moves").unwrap_or(moves)))
}

pub(crate) fn read(fen: &str) -> Result<Position, Fault> {
    let bad = || malformed!("{} is not a FEN position", quoted(fen));
    let mut fields = fen.split_whitespace();
    let (rows, turn) = fields.next().zip(fields.next()).ok_or_else(bad)?;
    if rows.contains(['k', 'K']) {
        return Err(Fault::OtherGame("chess".into()));
    }
    let (rows, is_fairy) = rows.split_once('[').map_or((rows, false), |(rows, _)| (rows, true));
    let (side, mut cells) = (rows.split('/').count(), String::new());
    for row in rows.rsplit('/') {
        let before = cells.len();
        for run in row.split_inclusive(['p', 'P']) {
            let digits = run.strip_suffix(['p', 'P']).unwrap_or(run);
            let empties =
                if digits.is_empty() { 0 } else { digits.parse::<u8>().map_err(|_| bad())? };
            cells.extend(std::iter::repeat_n('-', empties.into()));
            cells.extend(
                run[digits.len()..].chars().map(|disc| if disc == 'p' { 'X' } else { 'O' }),
            );
            if cells.len() - before > side.min(26) {
                return Err(bad());
            }
        }
        if cells.len() - before < side {
            return Err(bad());
        }
    }
    let edaxs: Position = format!("{cells} {}", turn.trim_end_matches('"')).parse()?;
    if !is_fairy {
        return Ok(edaxs);
    }
    let turned = edaxs.transformed(Symmetry::MirrorTopBottom);
    let [black, white] = [Color::White, Color::Black].map(|color| turned.discs(color));
    Ok(Position::from_discs(black, white, !turned.to_move())?)
}

/// Writes Edax's dialect.
pub(crate) fn write(position: &Position) -> String {
    let side = position.size().side();
    let row = |row| {
        let discs: Vec<_> =
            (0..side).map(|column| position.disc_at(Square::new(column, row)?)).collect();
        let run = |run: &[Option<Color>]| match run[0] {
            None => run.len().to_string(),
            Some(Color::Black) => "p".repeat(run.len()),
            Some(Color::White) => "P".repeat(run.len()),
        };
        discs.chunk_by(PartialEq::eq).map(run).collect::<String>()
    };
    let rows: Vec<_> = (0..side).rev().map(row).collect();
    format!(
        "{} {} - - 0 1",
        rows.join("/"),
        if position.to_move() == Color::Black { 'b' } else { 'w' }
    )
}
