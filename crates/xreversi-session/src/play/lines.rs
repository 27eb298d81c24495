//! The opening lines that the person has given the computer to follow.

use xreversi_core::{BoardSize, Game, Move, Opening, Position, Symmetry};

use crate::action::Refusal;
use crate::context::Context;

/// On all boards together. With the next limit, the settings stay within theirs.
const MOST_LINES: usize = 200;
const MOST_MOVES: usize = 60;

/// Replaces the lines of this board by those of the text, one to a line.
pub(super) fn set(text: &str, size: BoardSize, cx: &mut Context) -> Result<(), Refusal> {
    let mut lines = cx.settings.opening_lines.clone();
    lines.retain(|(board, _)| *board != size);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let refuse = |cause: String| Refusal::OpeningLine(number, cause);
        let game = Game::from_transcript(line, size).map_err(|error| refuse(error.to_string()))?;
        if game.opening() != Some(Opening::Modern) {
            return Err(refuse("it does not begin from the modern start".into()));
        } else if game.placements() > MOST_MOVES {
            return Err(refuse(format!("it has more than the limit of {MOST_MOVES} moves")));
        } else if lines.len() == MOST_LINES {
            return Err(Refusal::TooMany(MOST_LINES));
        }
        lines.push((size, game.transcript()));
    }
    cx.change_settings(|settings| settings.opening_lines.clone_from(&lines));
    Ok(())
}

/// The next move of one of the lines that go through this position, in any mirror image and by any
/// order of moves.
pub(super) fn next_move(position: Position, seed: u64, cx: &Context) -> Option<Move> {
    let (size, empties) = (position.size(), position.empty_squares().len());
    let next = |(_, line): &(_, String)| {
        let game = Game::from_transcript(line, size).ok()?;
        let mut placements = game.history().filter(|&(_, m)| m != Move::Pass);
        let (before, m) = placements.find(|(it, _)| it.empty_squares().len() == empties)?;
        let symmetry = Symmetry::ALL.into_iter().find(|&it| before.transformed(it) == position)?;
        Some(m.transformed(symmetry, size))
    };
    let lines = cx.settings.opening_lines.iter().filter(|(board, _)| *board == size);
    let moves: Vec<_> = lines.filter_map(next).collect();
    // The seeds of two games, or of two moves, differ in only a few bits.
    let mixed = (seed ^ seed >> 48).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    moves.get(mixed.checked_rem(moves.len() as u64)? as usize).copied()
}
