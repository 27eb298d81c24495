//! What was played from a position.

use std::cmp::Reverse;

use xreversi_core::{Color, Move, Position, Size, Square, Symmetry};

use crate::record::Record;
use crate::record::verdict::Verdict;

/// Finds the games that reach a position, by any order of moves and in any mirror image, and counts
/// what was played next. It holds no games, so it can take any number.
///
/// ```
/// use xreversi_core::Game;
/// use xreversi_formats::{Explorer, Reader};
///
/// let mut explorer = Explorer::new("f5".parse::<Game>()?.position());
/// for (index, record) in (1..).zip(Reader::new("f5d6c3\nd3c5\nc4c3\n".as_bytes())) {
///     explorer.add(index, &record?);
/// }
/// let played: Vec<_> = explorer.moves().iter().map(|it| format!("{} {}", it.played, it.games)).collect();
/// assert_eq!(played, ["d6 2", "f6 1"]);
/// assert_eq!(explorer.games(), [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    /// The position under each of [`Symmetry::ALL`].
    images: Box<[Position; 8]>,
    /// For each square, a bit for each image that has a disc on it.
    occupied_in: Vec<u8>,
    empties: usize,
    moves: Vec<MoveStats>,
    games: Vec<usize>,
}

/// How often a move was played, and how those games ended. A game with no result counts only in
/// `games`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveStats {
    /// The move, on the board as it was asked about.
    pub played: Move,
    /// The games in which it was played.
    pub games: usize,
    /// The games that black won.
    pub black_wins: usize,
    /// The games that white won.
    pub white_wins: usize,
    /// The games that were drawn.
    pub draws: usize,
}

impl MoveStats {
    /// The share of the points that `color` took, from 0 to 1, if any game has a result.
    pub fn score(&self, color: Color) -> Option<f64> {
        let wins = [self.black_wins, self.white_wins];
        let decided = wins[0] + wins[1] + self.draws;
        let points = wins[color as usize] as f64 + self.draws as f64 / 2.0;
        (decided > 0).then(|| points / decided as f64)
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.white_wins += other.white_wins;
        self.draws += other.draws;
    }
}

impl Explorer {
    /// Looks for this position.
    pub fn new<S: Size>(position: Position<S>) -> Self {
        let position = position.to_runtime();
        let images = Box::new(Symmetry::ALL.map(|symmetry| position.transformed(symmetry)));
        let occupied_in = |square: Square| {
            let bits = images.iter().map(|image| u8::from(image.disc_at(square).is_some()));
            bits.rev().fold(0, |all, bit| all << 1 | bit)
        };
        Self {
            occupied_in: Square::all(position.size()).map(occupied_in).collect(),
            images,
            empties: position.empty_squares().len(),
            moves: Vec::new(),
            games: Vec::new(),
        }
    }

    /// Looks through the main line of the game with this number.
    pub fn add(&mut self, index: usize, record: &Record) {
        self.add_moves(index, &record.root().position(), &record.end().line(), record.result());
    }

    pub(super) fn add_moves(
        &mut self,
        index: usize,
        start: &Position,
        moves: &[Move],
        result: Option<Verdict>,
    ) {
        let Some((symmetry, played)) = self.reach(start, moves) else { return };
        self.games.push(index);
        let Some(next) = moves.get(played) else { return };
        let winner = result.map(|result| result.winner);
        let one = MoveStats {
            played: next.transformed(symmetry.inverse(), start.size()),
            games: 1,
            black_wins: (winner == Some(Some(Color::Black))).into(),
            white_wins: (winner == Some(Some(Color::White))).into(),
            draws: (winner == Some(None)).into(),
        };
        match self.moves.iter_mut().find(|known| known.played == one.played) {
            Some(known) => known.add(&one),
            None => self.moves.push(one),
        }
    }

    /// The image in which a game reaches the position, and after how many moves.
    fn reach(&self, start: &Position, moves: &[Move]) -> Option<(Symmetry, usize)> {
        let (size, to_move) = (self.images[0].size(), self.images[0].to_move());
        if start.size() != size {
            return None;
        }
        // Discs never leave the board, so nearly every game is ruled out by its squares alone.
        let mut to_place = start.empty_squares().len().checked_sub(self.empties)?;
        let (mut possible, mut played) = (u8::MAX, 0);
        while to_place > 0 {
            if let Move::Place(square) = *moves.get(played)? {
                possible &= self.occupied_in[square.index(size)?];
                to_place -= 1;
            }
            played += 1;
            if possible == 0 {
                return None;
            }
        }
        let mut position = moves[..played].iter().fold(*start, |at, &m| at.after_unchecked(m));
        if position.to_move() != to_move && moves.get(played) == Some(&Move::Pass) {
            (position, played) = (position.after_unchecked(Move::Pass), played + 1);
        }
        let image = self.images.iter().position(|image| *image == position)?;
        Some((Symmetry::ALL[image], played))
    }

    /// What was played, the commonest first. Moves that mirror each other, as the four first moves
    /// do, are counted together under the commonest of them.
    pub fn moves(&self) -> Vec<MoveStats> {
        let (position, size) = (self.images[0], self.images[0].size());
        let own = || Symmetry::ALL.iter().zip(&*self.images).filter(|(_, it)| **it == position);
        let mirrors = |a: Move, b: Move| own().any(|(&way, _)| a.transformed(way, size) == b);
        let order = |stats: &MoveStats| (Reverse(stats.games), stats.played.index(size));
        let (mut each, mut merged) = (self.moves.clone(), Vec::<MoveStats>::new());
        each.sort_by_key(order);
        for stats in each {
            match merged.iter_mut().find(|known| mirrors(known.played, stats.played)) {
                Some(known) => known.add(&stats),
                None => merged.push(stats),
            }
        }
        merged.sort_by_key(order);
        merged
    }

    /// The numbers of the games that reach the position, with those that stop there.
    pub fn games(&self) -> &[usize] {
        &self.games
    }
}
