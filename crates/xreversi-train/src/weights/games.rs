//! The games of self-play, and the labels of their positions.

use xreversi_core::{BoardSize, Move, Position, Size};

/// Positions nearer the end are always solved, never evaluated.
const FEWEST_EMPTIES: usize = 4;

/// Games from the empty board, one after another, with four bytes for each [`Ply`].
pub struct Games(pub Vec<u8>);

pub struct Ply {
    pub played: Move,
    /// The search's, for the position before the move, in discs.
    pub score: Option<f32>,
    /// Whether the move was the search's own.
    pub is_chosen: bool,
}

impl Ply {
    const UNITS: f32 = 32.0;

    pub fn to_bytes(&self, size: BoardSize) -> [u8; 4] {
        let index = self.played.index(size).unwrap_or_default() as u16;
        let score = self.score.map_or(i16::MIN, |score| (score * Self::UNITS).round() as i16);
        let ([a, b], [c, d]) =
            ((index | u16::from(self.is_chosen) << 15).to_le_bytes(), score.to_le_bytes());
        [a, b, c, d]
    }

    fn from_bytes([a, b, c, d]: [u8; 4], size: impl Size) -> Self {
        let (index, score) = (u16::from_le_bytes([a, b & 127]), i16::from_le_bytes([c, d]));
        Self {
            played: Move::from_index(index.into(), size).unwrap_or(Move::Pass),
            score: (score > i16::MIN).then(|| f32::from(score) / Self::UNITS),
            is_chosen: b > 127,
        }
    }
}

/// A position, and the lead that it is thought to be worth, as a share of the board.
pub type Sample<S> = (Position<S>, f32);

impl Games {
    /// The samples of each game.
    ///
    /// A label blends the search's score with the label of the next position (TD-lambda), unless a
    /// move of another's came between. It takes in `horizon` plies, on average.
    pub fn samples<S: Size>(&self, size: S, horizon: f32) -> impl Iterator<Item = Vec<Sample<S>>> {
        let mut plies = self.0.as_chunks().0.iter().map(move |&ply| Ply::from_bytes(ply, size));
        let squares = size.board_size().squares() as f32;
        std::iter::from_fn(move || {
            let (mut position, mut game) = (Position::empty(size), Vec::new());
            while !position.is_over() {
                let ply = plies.next()?;
                let next = position.after_unchecked(ply.played);
                game.push((std::mem::replace(&mut position, next), ply));
            }
            let mut next = None;
            let label = |(position, ply): (Position<S>, Ply)| {
                let score = ply.score? / squares;
                let later = next.filter(|_| ply.is_chosen).map_or(score, |next: f32| -next);
                let label = *next.insert(later + (score - later) / horizon);
                (position.empty_squares().len() >= FEWEST_EMPTIES).then_some((position, label))
            };
            Some(game.into_iter().rev().filter_map(label).collect())
        })
    }
}
