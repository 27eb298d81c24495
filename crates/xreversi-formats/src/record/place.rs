//! Adding moves to a record as a file gives them.

use xreversi_core::{Color, Move, Position};

use crate::error::Fault;
use crate::record::Record;
use crate::record::tree::NodeId;
use crate::text::quoted;

/// Where a reader stands in the record that it is building.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) node: NodeId,
    pub(crate) position: Position,
}

/// A move as a file gives it: perhaps with its colour, and perhaps after a pass that was left out.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub(crate) color: Option<Color>,
    /// `None` if the word is not a move.
    pub(crate) m: Option<Move>,
    pub(crate) word: &'a str,
}

impl Given<'_> {
    /// The moves that this stands for in `position`, and where they lead, if they are legal.
    pub(crate) fn resolve(self, position: Position) -> Option<([Option<Move>; 2], Position)> {
        let m = self.m?;
        let is_in_turn = self.color.is_none_or(|color| color == position.to_move());
        if let Some(after) = position.after(m).ok().filter(|_| is_in_turn) {
            Some(([Some(m), None], after))
        } else if m == Move::Pass && position.is_over() {
            // Some programs close a game with a pass or two.
            Some(([None, None], position))
        } else if self.color != Some(position.to_move()) {
            Some(([Some(Move::Pass), Some(m)], position.after(Move::Pass).ok()?.after(m).ok()?))
        } else {
            None
        }
    }
}

impl Place {
    pub(crate) fn end_of(record: &Record) -> Self {
        Self { node: record.end().id(), position: record.end().position() }
    }

    /// Goes on by this move. `None`, and nothing has changed, if it breaks the rules.
    pub(crate) fn try_play(&mut self, record: &mut Record, given: Given) -> Option<()> {
        let (moves, position) = given.resolve(self.position)?;
        let node = moves.into_iter().flatten().fold(self.node, |at, m| record.tree.add(at, m));
        *self = Self { node, position };
        Some(())
    }

    /// As [`try_play`](Self::try_play), and says what is wrong with a move.
    pub(crate) fn play(&mut self, record: &mut Record, given: Given) -> Result<(), Fault> {
        if self.try_play(record, given).is_some() {
            return Ok(());
        }
        let mut game = record.at(self.node).game();
        let number = game.placements() + 1;
        let not_a_move = Fault::NotAMove { number, word: quoted(given.word) };
        let Some(m) = given.m else { return Err(not_a_move) };
        match given.color {
            None => game.play_implying_pass(m)?,
            Some(color) => {
                if game.to_move() == Some(!color) && game.play(Move::Pass).is_err() {
                    return Err(Fault::OutOfTurn { number, m, color });
                }
                game.play(m)?;
            }
        }
        Err(not_a_move)
    }
}
