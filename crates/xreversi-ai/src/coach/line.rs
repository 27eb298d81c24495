//! A line of play, with the position after each of its moves.

use xreversi_core::{Bitboard, Color, Move, Position, Square};

pub(super) struct Line {
    /// The start, and then one position for each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Line {
    /// `None` unless the first move is legal.
    pub(super) fn new(start: &Position, moves: &[Move]) -> Option<Self> {
        let mut positions = vec![*start];
        for &m in moves {
            let Ok(next) = positions[positions.len() - 1].after(m) else { break };
            positions.push(next);
        }
        let moves = moves[..positions.len() - 1].to_vec();
        (!moves.is_empty()).then_some(Self { positions, moves })
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn first_square(&self) -> Option<Square> {
        self.moves[0].square()
    }

    /// The position after this many moves, if the line is so long and the game goes on there.
    pub(super) fn after(&self, moves: usize) -> Option<&Position> {
        self.positions.get(moves).filter(|position| !position.is_over())
    }

    /// The position after this many moves, or else the last.
    pub(super) fn within(&self, moves: usize) -> &Position {
        &self.positions[moves.min(self.len())]
    }

    pub(super) fn end(&self) -> &Position {
        self.within(usize::MAX)
    }

    /// Who fills the last square of the region, and which that is, if the line fills them all.
    pub(super) fn last_in(&self, region: Bitboard) -> Option<(Color, Square)> {
        let placed = self.positions.iter().zip(&self.moves);
        let placed = placed.filter_map(|(before, m)| Some((before.to_move(), m.square()?)));
        placed.filter(|&(_, square)| region.contains(square)).nth(region.len().checked_sub(1)?)
    }
}
