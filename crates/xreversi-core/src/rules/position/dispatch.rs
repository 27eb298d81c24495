//! The rules on a given instruction set, and how a position's methods reach the best one.

use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::Size;
use crate::board::square::Square;
use crate::kernel;
use crate::kernel::vector::Kernel;
use crate::rules::moves::Moves;
use crate::rules::position::Position;

/// Evaluates the body with the best instruction set enabled. If the position travels in registers,
/// the body sees its discs but not whose turn it is.
macro_rules! on_best_cpu {
    ($self:ident, |$position:ident, $k:ident| $body:expr) => {{
        let nothing = ();
        on_best_cpu!($self, nothing, |$position, $k| {
            let () = nothing;
            $body
        })
    }};
    ($self:ident, $argument:ident, |$position:ident, $k:ident| $body:expr) => {{
        use $crate::kernel::cpu::{Cpu, with_kernel};
        use $crate::kernel::vector::Kernel;
        let size = $self.size;
        with_kernel!(Cpu::detect(), |$k| if const { Self::FITS_REGISTERS } {
            $k.run_with(
                (
                    Self::to_register(&$self.sides.mover),
                    Self::to_register(&$self.sides.opponent),
                    $argument,
                ),
                #[inline(always)]
                move |mover, opponent, $argument| {
                    let $position = Self::from_registers(size, mover, opponent);
                    $body
                },
            )
        } else {
            $k.run_with(
                ($self, (), $argument),
                #[inline(always)]
                move |$position, (), $argument| $body,
            )
        })
    }};
}

pub(super) use on_best_cpu;

impl<S: Size> Position<S> {
    pub(super) const FITS_REGISTERS: bool = size_of::<S::Words>() == size_of::<u64>();

    #[inline(always)]
    pub(super) fn to_register(words: &S::Words) -> u64 {
        words.as_ref()[0]
    }

    #[inline(always)]
    pub(super) fn from_registers(size: S, mover: u64, opponent: u64) -> Self {
        let [mover, opponent] = [mover, opponent].map(|word| Bitboard::from_words(size, &[word]));
        Self::from_sides(mover, opponent, Color::Black)
    }

    #[inline(always)]
    pub(crate) fn legal_squares_on<K: Kernel>(&self, k: K) -> Bitboard<S> {
        let Self { sides, size, .. } = self;
        let words = sides.legal_squares(
            self.center(),
            #[inline(always)]
            || kernel::flipping_squares(k, *size, &sides.mover, &sides.opponent).words,
        );
        Bitboard { words, size: *size }
    }

    #[inline(always)]
    pub(crate) fn legal_moves_on<K: Kernel>(&self, k: K) -> Moves<S> {
        Moves::new(self.legal_squares_on(k), || match Self::FITS_REGISTERS {
            true => Self::can_move(
                self.size,
                Self::to_register(&self.sides.opponent),
                Self::to_register(&self.sides.mover),
            ),
            false => self.opponent_can_move(),
        })
    }

    /// Takes registers, so that the common case need not store the position for it.
    #[cold]
    #[inline(never)]
    fn can_move(size: S, mover: u64, opponent: u64) -> bool {
        !Self::from_registers(size, mover, opponent).legal_squares().is_empty()
    }

    #[cold]
    #[inline(never)]
    fn opponent_can_move(&self) -> bool {
        !self.passed().legal_squares().is_empty()
    }

    #[inline(always)]
    pub(crate) fn flips_on<K: Kernel>(&self, k: K, square: Square) -> Bitboard<S> {
        if !self.empty_squares().contains(square) || self.in_opening() {
            return Bitboard::empty(self.size);
        }
        self.changes_on(k, square) & self.opponent_discs()
    }

    /// A legal `square`, and the discs that it flips.
    #[inline(always)]
    pub(crate) fn changes_on<K: Kernel>(&self, k: K, square: Square) -> Bitboard<S> {
        kernel::changes(k, self.size, &self.sides.mover, &self.sides.opponent, square)
    }

    /// The position after a disc on a legal `square`.
    #[inline(always)]
    pub(crate) fn after_on<K: Kernel>(&self, k: K, square: Square) -> Self {
        let changes = self.changes_on(k, square);
        if const { size_of::<S::Words>() < size_of::<K::Quad>() } {
            return self.after_changing(changes);
        }
        let mut next = Self { to_move: !self.to_move, ..*self };
        let sides = [next.sides.mover.as_mut(), next.sides.opponent.as_mut()];
        kernel::turn_rows(k, sides, changes.words.as_ref());
        next
    }
}
