//! A starting position as Edax writes it: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`.
//!
//! The bottom row comes first. `p` is black, `P` is white, and a number is a run of empty squares.

use xreversi_core::{Color, Position, Square};

use crate::error::{Fault, malformed};
use crate::text::quoted;

pub(super) fn read(fen: &str) -> Result<Position, Fault> {
    let bad = || malformed!("{} is not a FEN position", quoted(fen));
    let mut fields = fen.split_whitespace();
    let (rows, turn) = fields.next().zip(fields.next()).ok_or_else(bad)?;
    if rows.contains(['k', 'K']) {
        return Err(Fault::OtherGame("chess".into()));
    }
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
    Ok(format!("{cells} {turn}").parse()?)
}

pub(super) fn write(position: &Position) -> String {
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
