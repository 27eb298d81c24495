//! The rules, square by square, with no bit tricks. Every fast path is held to this.

use alloc::vec::Vec;

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::BoardSize;
use crate::board::square::Square;
use crate::rules::moves::Move;
use crate::rules::position::Position;

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) size: BoardSize,
    pub(super) cells: Vec<Option<Color>>,
    pub(super) to_move: Color,
}

impl Board {
    pub(super) fn position(&self) -> Position {
        let discs = |color| {
            let squares = Square::all(self.size).filter(|&square| self.at(square) == Some(color));
            Bitboard::from_squares(self.size, squares)
        };
        Position::from_discs(discs(Color::Black), discs(Color::White), self.to_move).unwrap()
    }

    fn at(&self, square: Square) -> Option<Color> {
        self.cells[square.index(self.size).unwrap()]
    }

    fn neighbour(&self, square: Square, (right, down): (isize, isize)) -> Option<Square> {
        let column = square.column().checked_add_signed(right)?;
        let row = square.row().checked_add_signed(down)?;
        Square::new(column, row).filter(|next| next.index(self.size).is_some())
    }

    fn free_center(&self) -> Option<Vec<Square>> {
        let center = self.size.center();
        let free: Vec<_> = center.into_iter().filter(|&square| self.at(square).is_none()).collect();
        let outside = |square| self.at(square).is_some() && !center.contains(&square);
        (!free.is_empty() && !Square::all(self.size).any(outside)).then_some(free)
    }

    pub(super) fn flips(&self, square: Square) -> Vec<Square> {
        let mut flips = Vec::new();
        if self.at(square).is_some() || self.free_center().is_some() {
            return flips;
        }
        for direction in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let before = flips.len();
            let mut next = self.neighbour(square, direction);
            while let Some(disc) = next.filter(|&next| self.at(next) == Some(!self.to_move)) {
                flips.push(disc);
                next = self.neighbour(disc, direction);
            }
            if next.and_then(|end| self.at(end)) != Some(self.to_move) {
                flips.truncate(before);
            }
        }
        flips.sort();
        flips
    }

    fn legal_squares(&self) -> Vec<Square> {
        let flipping = || Square::all(self.size).filter(|&square| !self.flips(square).is_empty());
        self.free_center().unwrap_or_else(|| flipping().collect())
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = self.legal_squares().into_iter().map(Move::Place).collect();
        if moves.is_empty() && !self.after(Move::Pass).legal_squares().is_empty() {
            moves.push(Move::Pass);
        }
        moves
    }

    pub(super) fn after(&self, m: Move) -> Self {
        let mut next = Self { to_move: !self.to_move, ..self.clone() };
        if let Move::Place(square) = m {
            for changed in self.flips(square).into_iter().chain([square]) {
                next.cells[changed.index(self.size).unwrap()] = Some(self.to_move);
            }
        }
        next
    }

    pub(super) fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let below = |m| if depth == 1 { 1 } else { self.after(m).perft(depth - 1) };
        self.legal_moves().into_iter().map(below).sum::<u64>().max(1)
    }
}
