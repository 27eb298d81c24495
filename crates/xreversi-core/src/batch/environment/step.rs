//! Checking and playing an action in each game of a stretch.
//!
//! 8x8 games are played abreast, one in each word of a vector. The others are each a position of
//! their own, since bit-sliced games would have to be transposed twice at every step.

use crate::batch::environment::rules::Rules;
use crate::batch::environment::starts::{Start, Starts};
use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::layout;
use crate::board::size::Size;
use crate::board::square::Square;
use crate::board::words::SquareSet;
use crate::kernel;
use crate::kernel::plain::abreast;
use crate::kernel::vector::{Kernel, align_stack};
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;
use crate::rules::sides::Sides;

const fn is_8x8<S: Size>() -> bool {
    matches!(S::FIXED_SIDE, Some(8))
}

/// The disc that an action places on 8x8, if it places one.
#[inline(always)]
fn disc_of(action: u16) -> u64 {
    u64::from(action < 64) << (action % 64)
}

#[inline(always)]
pub(super) fn is_legal<S: Size>(size: S, legal: &S::Words, action: u16) -> bool {
    if const { is_8x8::<S>() } {
        let legal = legal.as_ref()[0];
        return (legal & disc_of(action) != 0) | (legal == 0) & (action == 64);
    }
    match Square::from_index(action.into(), size) {
        Some(square) => {
            let bit = size.board_size().layout().bit(square);
            legal.as_ref()[bit / 64] >> (bit % 64) & 1 == 1
        }
        None => usize::from(action) == size.squares() && legal.is_empty(),
    }
}

/// What is touched only once in a game.
#[derive(Clone, Copy)]
pub(super) struct History<S: Size> {
    pub(super) last_position: Position<S>,
    /// The number of the game being played.
    pub(super) number: u64,
}

/// Some games that one thread plays. Every slice has the same length.
pub(super) struct Stretch<'a, S: Size> {
    pub(super) size: S,
    pub(super) movers: &'a mut [S::Words],
    pub(super) opponents: &'a mut [S::Words],
    /// Where there are none, the one action is the pass.
    pub(super) legal: &'a mut [S::Words],
    pub(super) to_move: &'a mut [Color],
    pub(super) histories: &'a mut [History<S>],
    pub(super) rewards: &'a mut [f32],
    pub(super) done: &'a mut [bool],
}

impl<S: Size> Stretch<'_, S> {
    /// Each job has a loop of its own, short enough for the processor to overlap several games.
    #[inline(always)]
    pub(super) fn play<K: Kernel>(
        &mut self,
        k: K,
        (rules, starts): (&Rules, &Starts<S>),
        actions: &[u16],
    ) {
        align_stack();
        self.rewards.fill(0.0);
        if rules.restarts {
            self.done.fill(false);
        }
        for color in &mut *self.to_move {
            *color = !*color;
        }
        self.place(k, actions);
        self.find_legal(k);
        for first in (0..self.legal.len()).step_by(64) {
            let mut stuck = 0u64;
            for (bit, legal) in self.legal[first..].iter().take(64).enumerate() {
                stuck |= u64::from(legal.is_empty()) << bit;
            }
            while stuck != 0 {
                self.settle(k, first + stuck.trailing_zeros() as usize, rules, starts);
                stuck &= stuck - 1;
            }
        }
    }

    #[inline(always)]
    fn place<K: Kernel>(&mut self, k: K, actions: &[u16]) {
        let sides = self.movers.iter_mut().zip(&mut *self.opponents);
        for ((mover, opponent), &action) in sides.zip(actions) {
            let changes = if const { is_8x8::<S>() } {
                let (own, other) = (mover.as_ref()[0], opponent.as_ref()[0]);
                S::Words::from_slice(&[abreast::changes(own, other, disc_of(action))])
            } else if let Some(square) = Square::from_index(action.into(), self.size) {
                kernel::changes(k, self.size, mover, opponent, square).words
            } else {
                S::Words::default()
            };
            if const { size_of::<S::Words>() < size_of::<K::Quad>() } {
                let next = Sides { mover: *mover, opponent: *opponent }.after(changes);
                (*mover, *opponent) = (next.mover, next.opponent);
            } else {
                kernel::turn_rows(k, [mover.as_mut(), opponent.as_mut()], changes.as_ref());
            }
        }
    }

    /// Gives no squares to a game that may be in the opening of 1888, which `settle` corrects.
    #[inline(always)]
    fn find_legal<K: Kernel>(&mut self, k: K) {
        let sides = self.movers.iter().zip(&*self.opponents);
        for ((mover, opponent), legal) in sides.zip(&mut *self.legal) {
            let squares = if const { is_8x8::<S>() } {
                let (own, other) = (mover.as_ref()[0], opponent.as_ref()[0]);
                S::Words::from_slice(&[abreast::flipping_squares(own, other)])
            } else {
                kernel::flipping_squares(k, self.size, mover, opponent).words
            };
            let unsure = may_be_opening(self.size, mover, opponent);
            *legal = if unsure { S::Words::default() } else { squares };
        }
    }

    /// No square was found for the side to move. If neither has one, the game is over.
    #[inline(always)]
    fn settle<K: Kernel>(&mut self, k: K, index: usize, rules: &Rules, starts: &Starts<S>) {
        if self.done[index] {
            return self.put(index, self.histories[index].last_position, S::Words::default());
        }
        let sides = [self.movers[index], self.opponents[index]];
        let end = position(self.size, sides, self.to_move[index]);
        if !end.empty_squares().is_empty() {
            if may_be_opening(self.size, &sides[0], &sides[1]) {
                self.legal[index] = end.legal_squares().words;
            }
            if !self.legal[index].is_empty() || !end.passed().legal_squares_on(k).is_empty() {
                return;
            }
        }
        let winner = Outcome::new(&end, rules.handicap).winner();
        let reward = winner.map_or(0.0, |winner| if winner == end.to_move() { -1.0 } else { 1.0 });
        (self.rewards[index], self.done[index]) = (reward, true);
        let history = &mut self.histories[index];
        history.last_position = end;
        if rules.restarts {
            history.number = history.number.wrapping_add(rules.len as u64);
            let Start { position, legal } = starts.get(history.number, self.size);
            self.put(index, position, legal);
        }
    }

    #[inline(always)]
    fn put(&mut self, index: usize, position: Position<S>, legal: S::Words) {
        self.movers[index] = position.mover_discs().words;
        self.opponents[index] = position.opponent_discs().words;
        (self.legal[index], self.to_move[index]) = (legal, position.to_move());
    }
}

#[inline(always)]
fn may_be_opening<S: Size>(size: S, mover: &S::Words, opponent: &S::Words) -> bool {
    !(S::Words::from_slice(layout::center(size.side())) - *mover - *opponent).is_empty()
}

/// Takes the mover's discs and the opponent's.
#[inline(always)]
pub(super) fn position<S: Size>(size: S, sides: [S::Words; 2], to_move: Color) -> Position<S> {
    let [mover, opponent] = sides;
    Position::from_sides(
        Bitboard { words: mover, size },
        Bitboard { words: opponent, size },
        to_move,
    )
}
