//! The `gogui-rules_*` commands, by which GoGui learns the rules from an engine.
//!
//! GoGui draws row 1 at the bottom. It is given the rows in that order, so that a square keeps its
//! number. It also has no column I, so from there on its letters are one ahead of ours.

use xreversi_core::{Color, Game, Move, Position, Square};

pub(super) const COMMANDS: [&str; 8] = [
    "gogui-rules_game_id",
    "gogui-rules_board_size",
    "gogui-rules_board",
    "gogui-rules_board_gfx",
    "gogui-rules_captured_count",
    "gogui-rules_legal_moves",
    "gogui-rules_side_to_move",
    "gogui-rules_final_result",
];
/// The number of our column `i`.
const SKIPPED: usize = 8;

/// Whether GoGui has a letter for every column.
pub(super) fn can_name(game: &Game) -> bool {
    game.size().side() < 26
}

/// The square that GoGui would read as our `m`.
pub(super) fn to_gogui(m: Move) -> Move {
    shifted(m, |column| column + usize::from(column >= SKIPPED))
}

/// The square that GoGui means by `m`.
pub(super) fn from_gogui(m: Move) -> Move {
    shifted(m, |column| column - usize::from(column > SKIPPED))
}

fn shifted(m: Move, shift: fn(usize) -> usize) -> Move {
    let square = m.square().and_then(|square| Square::new(shift(square.column()), square.row()));
    square.map_or(m, Move::Place)
}

/// The reply to one of the [`COMMANDS`].
pub(super) fn answer(command: &str, game: &Game) -> Result<String, String> {
    let position = game.position();
    Ok(match command.trim_start_matches("gogui-rules_") {
        "game_id" => "Othello".into(),
        _ if !can_name(game) => return Err("GoGui has no board larger than 25x25".into()),
        "board_size" => game.size().side().to_string(),
        "board" => board(&position),
        "board_gfx" => marks(game),
        "captured_count" => Color::ALL.map(|color| flips(game, color).to_string()).join(" "),
        "legal_moves" => names(position.legal_moves().iter()),
        "side_to_move" => position.to_move().to_string(),
        _ => game.outcome().map_or("The game is not over.".into(), |outcome| outcome.to_string()),
    })
}

/// GoGui matches squares only in capitals.
fn names(moves: impl Iterator<Item = Move>) -> String {
    let name = |m| match to_gogui(m) {
        Move::Place(square) => square.to_string().to_ascii_uppercase(),
        Move::Pass => "pass".into(),
    };
    moves.map(name).collect::<Vec<_>>().join(" ")
}

fn board(position: &Position) -> String {
    let side = position.size().side();
    let cell = |column, row| match Square::new(column, row).and_then(|at| position.disc_at(at)) {
        Some(Color::Black) => "X",
        Some(Color::White) => "O",
        None => ".",
    };
    let row = |row| (0..side).map(|column| cell(column, row)).collect::<Vec<_>>().join(" ");
    (0..side).rev().map(row).collect::<Vec<_>>().join("\n")
}

/// Rings the legal squares, and puts the discs on the status line.
fn marks(game: &Game) -> String {
    let position = game.position();
    let [black, white] = Color::ALL.map(|color| position.discs(color).len());
    let legal = names(position.legal_squares().iter().map(Move::Place));
    format!("CIRCLE {legal}\nTEXT Black {black}, White {white}")
}

/// How many discs `color` has turned over.
fn flips(game: &Game, color: Color) -> usize {
    let lost = |(before, m): (Position, Move)| {
        (before.discs(!color) - before.after_unchecked(m).discs(!color)).len()
    };
    game.history().map(lost).sum()
}
