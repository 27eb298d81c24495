//! A position, and the rules that lead from one to the next.

mod dispatch;
pub(crate) mod error;
pub(crate) mod planes;
mod unoptimised;

use dispatch::on_best_cpu;
use error::PositionError;

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::layout;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::board::words::SquareSet;
use crate::rules::illegal::{IllegalMove, IllegalReason};
use crate::rules::moves::{Move, Moves};
use crate::rules::outcome::Scoring;
use crate::rules::par::Par;
use crate::rules::sides::Sides;

/// The discs on the board and the side to move.
///
/// `Position` alone has its size chosen at run time. `Position<S8>` and its kin have it fixed,
/// which makes them smaller and faster. Either way the methods use the best instruction set that
/// the processor has.
///
/// A pass is a move, legal only when it is forced. In the 1888 opening, while the centre is not
/// full and no disc lies outside it, the empty centre squares are the legal moves.
///
/// ```
/// use xreversi_core::{Color, Position, S8};
///
/// let position = Position::new(S8).after("f5".parse()?)?;
/// assert_eq!(position.count(Color::Black), 4);
/// assert_eq!(position.to_move(), Color::White);
/// assert_eq!(position.legal_moves().len(), 3);
///
/// let line = position.to_string();
/// assert_eq!(line.parse::<Position<S8>>()?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<S: Size = BoardSize> {
    sides: Sides<S::Words>,
    to_move: Color,
    size: S,
}

impl<S: Size> Position<S> {
    /// The modern start: the centre filled, each colour on a diagonal, and black to move.
    pub fn new(size: S) -> Self {
        let [top_left, top_right, bottom_left, bottom_right] = size.board_size().center();
        let black = Bitboard::from_squares(size, [top_right, bottom_left]);
        let white = Bitboard::from_squares(size, [top_left, bottom_right]);
        Self::from_sides(black, white, Color::Black)
    }

    /// The start of the 1888 opening: no discs, and black to place the first.
    pub fn empty(size: S) -> Self {
        Self::from_sides(Bitboard::empty(size), Bitboard::empty(size), Color::Black)
    }

    /// Any arrangement of discs, whether or not a game could reach it.
    ///
    /// # Errors
    ///
    /// If a square has both colours, or the two sets are of different boards.
    pub fn from_discs(
        black: Bitboard<S>,
        white: Bitboard<S>,
        to_move: Color,
    ) -> Result<Self, PositionError> {
        PositionError::check_discs(black, white)?;
        Ok(match to_move {
            Color::Black => Self::from_sides(black, white, to_move),
            Color::White => Self::from_sides(white, black, to_move),
        })
    }

    #[inline(always)]
    pub(crate) fn from_sides(mover: Bitboard<S>, opponent: Bitboard<S>, to_move: Color) -> Self {
        Self {
            sides: Sides { mover: mover.words, opponent: opponent.words },
            to_move,
            size: mover.size,
        }
    }

    /// The size of the board.
    #[inline(always)]
    pub fn size(&self) -> S {
        self.size
    }

    /// The side whose turn it is, even if it must pass or the game is over.
    #[inline(always)]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The discs of the side to move.
    #[inline(always)]
    pub fn mover_discs(&self) -> Bitboard<S> {
        Bitboard { words: self.sides.mover, size: self.size }
    }

    /// The discs of the other side.
    #[inline(always)]
    pub fn opponent_discs(&self) -> Bitboard<S> {
        Bitboard { words: self.sides.opponent, size: self.size }
    }

    /// The discs of one colour.
    #[inline]
    pub fn discs(&self, color: Color) -> Bitboard<S> {
        if color == self.to_move { self.mover_discs() } else { self.opponent_discs() }
    }

    /// The squares with no disc.
    #[inline]
    pub fn empty_squares(&self) -> Bitboard<S> {
        !self.occupied()
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard<S> {
        Bitboard { words: self.sides.occupied(), size: self.size }
    }

    /// The discs of one colour that touch an empty square. They give the other side its moves, so
    /// the fewer the better.
    #[inline(always)]
    pub fn frontier(&self, color: Color) -> Bitboard<S> {
        self.discs(color).beside(self.empty_squares())
    }

    /// Discs of one colour that can never flip. It finds those that are held on each of their four
    /// lines by the rim, by another such disc, or by the line's being full. That is most of them, and
    /// never one that can flip.
    ///
    /// ```
    /// use xreversi_core::{Color, Position};
    ///
    /// let position: Position = "XXO- X--- -X-- ---- X".parse()?;
    /// assert_eq!(position.stable_discs(Color::Black).len(), 3);
    /// assert_eq!(position.frontier(Color::Black).len(), 4);
    /// # Ok::<(), xreversi_core::PositionError>(())
    /// ```
    pub fn stable_discs(&self, color: Color) -> Bitboard<S> {
        self.discs(color).stable(self.empty_squares())
    }

    /// The colour of the disc on `square`, if there is one.
    #[inline]
    pub fn disc_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The number of discs of one colour.
    #[inline]
    pub fn count(&self, color: Color) -> u32 {
        self.discs(color).len() as u32
    }

    /// The lead of the side to move, were the game to end here.
    #[inline]
    pub fn score(&self, scoring: Scoring) -> i32 {
        let (lead, empties) = self.lead_and_empties();
        scoring.score(lead, empties)
    }

    /// The final lead of the side to move, whose par this is, were the game to end here.
    pub(crate) fn final_lead(&self, par: Par) -> i32 {
        let (lead, empties) = self.lead_and_empties();
        par.final_lead(lead, empties)
    }

    #[inline]
    fn lead_and_empties(&self) -> (i32, i32) {
        let (own, other) = (self.mover_discs().len() as i32, self.opponent_discs().len() as i32);
        (own - other, self.size.squares() as i32 - own - other)
    }

    /// Whether the placements of the 1888 opening are still going on.
    #[inline(always)]
    pub fn in_opening(&self) -> bool {
        self.sides.in_opening(self.center())
    }

    #[inline(always)]
    fn center(&self) -> S::Words {
        S::Words::from_slice(layout::center(self.size.side()))
    }

    /// The squares on which the side to move may place a disc.
    #[inline]
    pub fn legal_squares(&self) -> Bitboard<S> {
        if let Some((squares, _)) = self.plain_legal_squares() {
            return squares;
        }
        on_best_cpu!(self, |position, k| position.legal_squares_on(k))
    }

    /// The squares on which `color` could place a disc, were it that side's turn.
    ///
    /// ```
    /// use xreversi_core::{Color, Position, S8};
    ///
    /// let position = Position::new(S8).after("f5".parse()?)?;
    /// assert_eq!(position.legal_squares_of(Color::White), position.legal_squares());
    /// assert_eq!(format!("{:?}", position.legal_squares_of(Color::Black)), "{c3, d3, c4}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn legal_squares_of(&self, color: Color) -> Bitboard<S> {
        if color == self.to_move { *self } else { self.passed() }.legal_squares()
    }

    /// The legal moves: [`Move::Pass`] alone when it is forced, and none when the game is over.
    #[inline]
    pub fn legal_moves(&self) -> Moves<S> {
        if let Some((squares, len)) = self.plain_legal_squares() {
            return Moves::counted(squares, len);
        }
        on_best_cpu!(self, |position, k| position.legal_moves_on(k))
    }

    /// Whether the side to move has nowhere to play, though the game goes on.
    #[inline]
    pub fn must_pass(&self) -> bool {
        self.legal_moves().contains(Move::Pass)
    }

    /// Whether neither side can move.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }

    /// The discs that a move on `square` flips. There are none if it is not legal, or is one of
    /// the 1888 placements.
    #[inline]
    pub fn flips(&self, square: Square) -> Bitboard<S> {
        on_best_cpu!(self, square, |position, k| position.flips_on(k, square))
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is not legal; the error says why.
    #[inline]
    pub fn after(&self, m: Move) -> Result<Self, IllegalMove> {
        if let Move::Place(square) = m
            && self.empty_squares().contains(square)
            && !self.in_opening()
        {
            let next = self.after_unchecked(m);
            if next.mover_discs() != self.opponent_discs() {
                return Ok(next);
            }
        }
        match self.legal_moves().contains(m) {
            true => Ok(self.after_unchecked(m)),
            false => Err(self.refuse(m)),
        }
    }

    /// The position after a move that the caller knows to be legal.
    ///
    /// An illegal move gives some valid position, but which one is not specified.
    #[inline]
    #[must_use]
    pub fn after_unchecked(&self, m: Move) -> Self {
        if let Move::Place(square) = m
            && let Some(next) = self.plain_after(square)
        {
            return next;
        }
        match m.square().filter(|&square| self.size.contains(square)) {
            None => self.passed(),
            // A small board comes back from the kernel in registers; a large one is finished there.
            Some(square) if Self::FITS_REGISTERS => {
                self.after_changing(
                    on_best_cpu!(self, square, |position, k| position.changes_on(k, square))
                )
            }
            Some(square) => on_best_cpu!(self, square, |position, k| position.after_on(k, square)),
        }
    }

    /// The same discs on the transformed board, with the same side to move.
    #[inline]
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mover = self.mover_discs().transformed(symmetry);
        Self::from_sides(mover, self.opponent_discs().transformed(symmetry), self.to_move)
    }

    /// The one of its eight images that stands for them all, and the symmetry that leads to it.
    ///
    /// It is the least, by the mover's discs and then the opponent's, each read as a number with
    /// `a1` as its lowest bit. The symmetry is the first in [`Symmetry::ALL`] that gives it. Both
    /// are the same in every release.
    ///
    /// ```
    /// use xreversi_core::{Position, S8};
    ///
    /// let [f5, d3] = ["f5", "d3"].map(|m| Position::new(S8).after(m.parse().unwrap()).unwrap());
    /// let (canonical, symmetry) = f5.canonical();
    /// assert_eq!(canonical, d3.canonical().0);
    /// assert_eq!(canonical.transformed(symmetry.inverse()), f5);
    /// ```
    #[inline]
    pub fn canonical(&self) -> (Self, Symmetry) {
        let (movers, opponents) = (self.mover_discs().images(), self.opponent_discs().images());
        let mut least = 0;
        for image in 1..8 {
            let order = movers[image].compare(&movers[least]);
            if order.then_with(|| opponents[image].compare(&opponents[least])).is_lt() {
                least = image;
            }
        }
        (Self::from_sides(movers[least], opponents[least], self.to_move), Symmetry::ALL[least])
    }

    /// The same position with its size known only at run time.
    pub fn to_runtime(&self) -> Position {
        self.stored_as(self.size.board_size())
    }

    /// The same position with another type for its size, or `None` if `size` is another board.
    /// [`with_size!`](crate::with_size) picks the type for you.
    ///
    /// ```
    /// use xreversi_core::{BoardSize, Position, S8, S10};
    ///
    /// let position = Position::new(BoardSize::new(10)?);
    /// assert_eq!(position.to_size(S10), Some(Position::new(S10)));
    /// assert_eq!(position.to_size(S8), None);
    /// # Ok::<(), xreversi_core::SizeError>(())
    /// ```
    pub fn to_size<T: Size>(&self, size: T) -> Option<Position<T>> {
        (size.side() == self.size.side()).then(|| self.stored_as(size))
    }

    /// `size` is the same board.
    #[inline]
    pub(crate) fn stored_as<T: Size>(&self, size: T) -> Position<T> {
        let copy = |words: &S::Words| Bitboard::from_words(size, words.as_ref());
        Position::from_sides(copy(&self.sides.mover), copy(&self.sides.opponent), self.to_move)
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self { sides: self.sides.passed(), to_move: !self.to_move, size: self.size }
    }

    #[inline(always)]
    fn after_changing(&self, changed: Bitboard<S>) -> Self {
        Self { sides: self.sides.after(changed.words), to_move: !self.to_move, size: self.size }
    }

    #[cold]
    pub(crate) fn refuse(&self, m: Move) -> IllegalMove {
        let reason = match m {
            Move::Place(square) if !self.size.contains(square) => IllegalReason::OffBoard,
            _ if self.is_over() => IllegalReason::GameOver,
            Move::Pass => IllegalReason::PassNotForced,
            Move::Place(square) if self.occupied().contains(square) => IllegalReason::Occupied,
            Move::Place(_) if self.in_opening() => IllegalReason::OpeningUnfinished,
            Move::Place(_) if self.must_pass() => IllegalReason::MustPass,
            Move::Place(_) => IllegalReason::FlipsNothing,
        };
        IllegalMove::new(m, self.to_move, self.size.board_size(), reason)
    }
}

/// The modern start on the usual board, or on the board that the type fixes.
impl<S: Size + Default> Default for Position<S> {
    fn default() -> Self {
        Self::new(S::default())
    }
}
