//! From the public types to the bare ones that they are built on.

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::layout;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::board::words::{SquareSet, Words};
use crate::rules::game::Game;
use crate::rules::par::Par;
use crate::rules::position::Position;
use crate::rules::sides::Sides;

/// The number of [`Words`] for a board: 1, 2, 4, 12 or 16.
pub const fn words_for(size: BoardSize) -> usize {
    size.layout().words()
}

impl<const W: usize> Words<W> {
    /// The same squares. The board of `set` takes `W` words.
    #[inline(always)]
    pub fn of<S: Size>(set: Bitboard<S>) -> Self {
        Self::from_slice(set.words.as_ref())
    }
}

impl<const W: usize> Sides<Words<W>> {
    /// The discs of a position whose board takes `W` words.
    #[inline(always)]
    pub fn of<S: Size>(position: &Position<S>) -> Self {
        Self {
            mover: Words::of(position.mover_discs()),
            opponent: Words::of(position.opponent_discs()),
        }
    }
}

/// The position with these discs, which are on a board of this size, if `S` can have that size.
#[inline(always)]
pub fn position_of<S: Size>(
    size: BoardSize,
    sides: Sides<&[u64]>,
    to_move: Color,
) -> Option<Position<S>> {
    let size = S::from_board_size(size)?;
    let [mover, opponent] = [sides.mover, sides.opponent].map(|it| Bitboard::from_words(size, it));
    Some(Position::from_sides(mover, opponent, to_move))
}

/// Where a square of the board lies in the words of a bitboard.
#[inline(always)]
pub fn bit_of(size: BoardSize, square: Square) -> usize {
    size.layout().bit(square)
}

/// The inverse of [`bit_of`].
#[inline(always)]
pub fn square_at(size: BoardSize, bit: usize) -> Square {
    size.layout().square(bit)
}

/// The one board that `S` stands for, unless its size is chosen at run time.
pub fn fixed_size<S: Size>() -> Option<BoardSize> {
    S::FIXED_SIDE.and_then(|side| BoardSize::new(side).ok())
}

/// What bare [`Words`] do not know of their board: where it ends, and where its centre is.
#[derive(Clone, Copy, Debug)]
pub struct Area<const W: usize> {
    squares: Words<W>,
    pub(super) center: Words<W>,
}

impl<const W: usize> Area<W> {
    /// The area of a board that takes `W` words.
    pub fn new(size: BoardSize) -> Self {
        Self {
            squares: Words::from_slice(layout::whole_board(size.side())),
            center: Words::from_slice(layout::center(size.side())),
        }
    }

    /// Every square of the board.
    #[inline(always)]
    pub fn squares(&self) -> Words<W> {
        self.squares
    }
}

impl Par {
    /// The par of the side whose turn it is.
    pub fn of(game: &Game) -> Self {
        let color = game.position().to_move();
        game.handicap().map_or(Self::EVEN, |handicap| handicap.par(color))
    }
}

/// The [final lead](Par::final_lead) of the side whose turn it is, in a game that is over.
pub fn final_lead(game: &Game) -> i32 {
    game.position().final_lead(Par::of(game))
}
