//! Positions of one size, as arrays of bitboards.

use core::fmt;

use alloc::vec::Vec;

use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::{check_length, reserve};
use crate::batch::environment::observe::observe_each;
use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::rules::position::Position;

/// Any number of positions of one size, in a few bytes each.
///
/// A bitboard is [`words`](Self::words) words long, and its bit `i` is the square with
/// [index](Square::index) `i`, counted from the lowest bit of the first word.
///
/// ```
/// use xreversi_core::{Position, Positions, S8};
///
/// let positions = Positions::from_bitboards(S8, &[0x0008_1000_0000], &[0x0010_0800_0000], None)?;
/// assert_eq!(positions.get(0), Some(Position::new(S8).to_runtime()));
///
/// let mut planes = [0.0f32; 3 * 64];
/// positions.write_planes(&mut planes)?;
/// assert_eq!(Positions::from_planes(S8, &planes, 3, None)?, positions);
/// # Ok::<(), xreversi_core::ArrayError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Positions {
    size: BoardSize,
    movers: Vec<u64>,
    opponents: Vec<u64>,
    black_to_move: Vec<bool>,
}

impl Positions {
    /// No positions yet.
    pub fn new(size: impl Size) -> Self {
        Self {
            size: size.board_size(),
            movers: Vec::new(),
            opponents: Vec::new(),
            black_to_move: Vec::new(),
        }
    }

    /// The positions with these discs of the side to move and of the other. Black is to move in
    /// all, unless `black_to_move` says otherwise.
    ///
    /// # Errors
    ///
    /// If the lengths do not agree, a bit is off the board or set in both, or memory is short.
    pub fn from_bitboards(
        size: impl Size,
        movers: &[u64],
        opponents: &[u64],
        black_to_move: Option<&[bool]>,
    ) -> Result<Self, ArrayError> {
        let mut all = Self::new(size);
        let (size, words, len) = (all.size, all.words(), movers.len() / all.words());
        check_length("movers' bitboards", movers.len(), len, words)?;
        check_length("opponents' bitboards", opponents.len(), len, words)?;
        all.begin(len, black_to_move)?;
        all.movers.extend_from_slice(movers);
        all.opponents.extend_from_slice(opponents);
        let off_the_board = u64::MAX.unbounded_shl((size.squares() - 64 * (words - 1)) as u32);
        let mut last_words = movers.iter().zip(opponents).skip(words - 1).step_by(words);
        match last_words.position(|(own, other)| (own | other) & off_the_board != 0) {
            Some(index) => Err(ArrayError::OffTheBoard { index, size }),
            None => all.unless_overlapping(),
        }
    }

    /// The positions that have so many planes `each`, as [`write_planes`](Self::write_planes) has
    /// three. The first two are read: the mover's discs and the opponent's. Black is to move in all,
    /// unless `black_to_move` says otherwise.
    ///
    /// # Errors
    ///
    /// If the lengths do not agree, a value is not 0 or 1, a square has two discs, or memory is short.
    pub fn from_planes<T: PartialEq + From<bool>>(
        size: impl Size,
        planes: &[T],
        each: usize,
        black_to_move: Option<&[bool]>,
    ) -> Result<Self, ArrayError> {
        let (mut all, squares) = (Self::new(size), size.squares());
        let values = squares.saturating_mul(each.max(2));
        let len = planes.len() / squares.saturating_mul(each.max(1));
        check_length("planes", planes.len(), len, values)?;
        all.begin(len, black_to_move)?;
        let (empty, disc) = (T::from(false), T::from(true));
        for (index, planes) in planes.chunks_exact(values).enumerate() {
            for (plane, words) in planes.chunks(squares).zip([&mut all.movers, &mut all.opponents])
            {
                let is_binary = |value: &T| (*value == empty) | (*value == disc);
                if !plane.iter().fold(true, |all, value| all & is_binary(value)) {
                    let at = plane.iter().position(|value| !is_binary(value)).unwrap_or(0);
                    return Err(ArrayError::NotBinary { index, square: square_at(at, all.size) });
                }
                let with =
                    |word: u64, (bit, value): (usize, &T)| word | u64::from(*value == disc) << bit;
                words
                    .extend(plane.chunks(64).map(|values| values.iter().enumerate().fold(0, with)));
            }
        }
        all.unless_overlapping()
    }

    /// Makes room for the discs of `len` positions, and notes who is to move.
    fn begin(&mut self, len: usize, black_to_move: Option<&[bool]>) -> Result<(), ArrayError> {
        self.reserve(len)?;
        match black_to_move {
            Some(given) => self.black_to_move.extend_from_slice(given),
            None => self.black_to_move.resize(len, true),
        }
        check_length("sides to move", self.len(), len, 1)
    }

    fn unless_overlapping(self) -> Result<Self, ArrayError> {
        let both = self.movers.iter().zip(&self.opponents).map(|(own, other)| own & other);
        let Some((at, both)) = both.enumerate().find(|&(_, both)| both != 0) else {
            return Ok(self);
        };
        let bit = at % self.words() * 64 + both.trailing_zeros() as usize;
        Err(ArrayError::Overlap { index: at / self.words(), square: square_at(bit, self.size) })
    }

    pub(super) fn reserve(&mut self, more: usize) -> Result<(), ArrayError> {
        let words = self.words();
        reserve(&mut self.movers, more, words)?;
        reserve(&mut self.opponents, more, words)?;
        reserve(&mut self.black_to_move, more, 1)
    }

    /// Adds a position.
    ///
    /// # Errors
    ///
    /// If it is on another board, or memory is short.
    pub fn push<S: Size>(&mut self, position: &Position<S>) -> Result<(), ArrayError> {
        let (found, size) = (position.size().board_size(), self.size);
        if found != size {
            return Err(ArrayError::OtherSize { index: self.len(), found, size });
        }
        self.reserve(1)?;
        position.mover_discs().for_each_64(|word| self.movers.push(word));
        position.opponent_discs().for_each_64(|word| self.opponents.push(word));
        self.black_to_move.push(position.to_move() == Color::Black);
        Ok(())
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.black_to_move.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The words of one bitboard: one for every 64 squares, or part of that.
    pub fn words(&self) -> usize {
        self.size.squares().div_ceil(64)
    }

    /// The bitboards of the sides to move, and those of their opponents.
    pub fn bitboards(&self) -> (&[u64], &[u64]) {
        (&self.movers, &self.opponents)
    }

    /// For each position, whether black is to move.
    pub fn black_to_move(&self) -> &[bool] {
        &self.black_to_move
    }

    /// The position at `index`, or `None` past the last.
    pub fn get(&self, index: usize) -> Option<Position> {
        (index < self.len()).then(|| self.at(index, self.size))
    }

    /// The positions in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Position> + DoubleEndedIterator {
        (0..self.len()).map(|index| self.at(index, self.size))
    }

    /// The position at an index that is in range. `size` is that of the board.
    #[inline(always)]
    pub(super) fn at<S: Size>(&self, index: usize, size: S) -> Position<S> {
        let words = size.squares().div_ceil(64);
        let set = |all: &[u64]| Bitboard::from_64s(size, &all[index * words..][..words]);
        let to_move = if self.black_to_move[index] { Color::Black } else { Color::White };
        Position::from_sides(set(&self.movers), set(&self.opponents), to_move)
    }

    /// The positions at these indexes, in their order.
    ///
    /// # Errors
    ///
    /// If an index is past the last position, or memory is short.
    pub fn select(&self, indexes: impl IntoIterator<Item = usize>) -> Result<Self, ArrayError> {
        let mut chosen = Self::new(self.size);
        for index in indexes {
            chosen.push_from(self, index)?;
        }
        Ok(chosen)
    }

    pub(super) fn push_from(&mut self, other: &Self, index: usize) -> Result<(), ArrayError> {
        let no_such_row = ArrayError::NoSuchRow { index, rows: other.len() };
        let &black_to_move = other.black_to_move.get(index).ok_or(no_such_row)?;
        self.reserve(1)?;
        let words = index * self.words()..(index + 1) * self.words();
        self.movers.extend_from_slice(&other.movers[words.clone()]);
        self.opponents.extend_from_slice(&other.opponents[words]);
        self.black_to_move.push(black_to_move);
        Ok(())
    }

    /// Writes three planes for each position, as [`Position::write_planes`] does.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length. Nothing is written.
    pub fn write_planes<T: From<bool>>(&self, planes: &mut [T]) -> Result<(), ArrayError> {
        const TOGETHER: usize = 64;
        let squares = self.size.squares();
        check_length("planes", planes.len(), self.len(), 3 * squares)?;
        let (mut positions, mut masks) =
            (self.iter(), alloc::vec![false; TOGETHER * (squares + 1)]);
        for planes in planes.chunks_mut(TOGETHER * 3 * squares) {
            let with_squares = positions.by_ref().take(TOGETHER).map(|at| (at, at.legal_squares()));
            observe_each(with_squares, planes, &mut masks);
        }
        Ok(())
    }
}

fn square_at(index: usize, size: BoardSize) -> Square {
    Square::at(index % size.side(), index / size.side())
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Positions");
        fields.field("size", &self.size).field("len", &self.len()).finish_non_exhaustive()
    }
}
