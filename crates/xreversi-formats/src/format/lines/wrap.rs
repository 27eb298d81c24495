//! Which lines of moves are one game.
//!
//! A line goes on with the game if its move number says so. Otherwise lines are one game if they
//! are one when joined, and are not all games by themselves.

use std::io::Read;

use xreversi_core::{Game, Move};

use crate::error::Fault;
use crate::format::lines::kind::Kind;
use crate::format::lines::line::Line;
use crate::format::lines::queue::Queue;
use crate::format::lines::squares::{has_squares, squares};

/// Adds the lines that go on from `first`, which gave `game`, and puts them in `joined`. A fault
/// comes with its line.
pub(super) fn join<R: Read>(
    queue: &mut Queue<R>,
    first: &Line,
    game: Result<Game, Fault>,
    joined: &mut Vec<Line>,
) -> Result<Game, (u64, Fault)> {
    let line_by_line = queue.pending.line_by_line;
    let is_whole = |game: &Game| game.to_move().is_none();
    if line_by_line && (!first.is_numbered() || game.as_ref().is_ok_and(is_whole)) {
        return game.map_err(|fault| (first.number, fault));
    }
    let mut game = game.map_err(|fault| {
        let is_wrapped = !line_by_line && cannot_open(queue, 0) && cannot_open(queue, 1);
        skip_rest(queue, is_wrapped);
        (first.number, fault)
    })?;

    let counts_moves = first.leading_number().is_none_or(|number| number == 1);
    // The game with the lines that are `undecided`, since each is also a game by itself.
    let (mut longer, mut undecided) = (game.clone(), 0);
    let (mut is_joined, mut is_wrapped, mut has_gaps) = (false, false, false);
    loop {
        while is_joined && undecided == 0 && queue.pop_if(is_move_number).is_some() {}
        let may_go_on =
            |line: &&Line| line.is_bare_moves() && (!line_by_line || line.is_numbered());
        let Some(line) = queue.peek(undecided).filter(may_go_on) else { return Ok(game) };
        let lowest = if longer.moves().is_empty() { 1 } else { 2 };
        let by_number = counts_moves
            && line.leading_number().is_some_and(|n| n >= lowest && n > longer.placements() / 2);

        if let Ok(after) = line.movetext.after(longer.clone()) {
            (longer, undecided) = (after, undecided + 1);
            if by_number || is_joined || line.game().is_err() {
                (is_joined, is_wrapped) = (true, is_wrapped || !by_number);
                has_gaps |= line.after_gap;
                game.clone_from(&longer);
                joined.append(&mut queue.take(std::mem::take(&mut undecided)));
            }
            if line_by_line && is_whole(&game) {
                return Ok(game);
            }
            continue;
        }

        // The line starts another game, or is where this one is damaged.
        let opens = line.opens_a_game();
        let is_damage = if by_number {
            !(opens && line.has_game_number())
        } else if is_whole(&longer) || !has_squares(line.body(), 1) && line.text.trim() == "--" {
            false
        } else if is_wrapped {
            !(opens && (line.after_gap && !has_gaps || line.leading_number() == Some(1)))
        } else {
            let goes_on = |square| longer.clone().play_implying_pass(Move::Place(square)).is_ok();
            !opens
                && (is_joined
                    || squares(line.body()).next().is_some_and(goes_on)
                    || !line_by_line && cannot_open(queue, undecided + 1))
        };
        if !is_damage {
            return Ok(game);
        }
        queue.take(undecided);
        let Some(line) = queue.peek(0) else { return Ok(game) };
        let whole = line.movetext.after(longer);
        let (number, is_another) = (line.number, !by_number && is_surely_another(line));
        queue.take(usize::from(!is_another));
        skip_rest(queue, is_wrapped || !by_number);
        return whole.map_err(|error| (number, error));
    }
}

/// Whether a line break has left a move number alone on its line.
fn is_move_number(line: &Line) -> bool {
    matches!(line.kind, Kind::Prose) && !line.text.contains(char::is_alphabetic)
}

/// Whether the line after the next `skipped` is moves that no game starts with.
fn cannot_open<R: Read>(queue: &mut Queue<R>, skipped: usize) -> bool {
    queue.peek_is(skipped, |line| line.is_bare_moves() && !line.opens_a_game())
}

/// Whether the line is a game, and more of one than a piece of another would be by chance.
fn is_surely_another(line: &Line) -> bool {
    line.game().is_ok_and(|game| game.placements() > 1 || line.leading_number() == Some(1))
}

/// Passes over the rest of a damaged game, so that no piece of it is read as another.
fn skip_rest<R: Read>(queue: &mut Queue<R>, is_wrapped: bool) {
    let is_rest = |line: &Line| {
        let is_numbered = line.leading_number().is_some_and(|number| number > 1);
        line.is_bare_moves()
            && (is_numbered && !line.has_game_number() || is_wrapped && !is_surely_another(line))
    };
    while queue.pop_if(is_rest).is_some() {}
}
