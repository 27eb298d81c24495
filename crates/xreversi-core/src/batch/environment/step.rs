//! Checking and playing an action in each game of a stretch.
//!
//! 8x8 games are played abreast, one in each word of a vector. Others up to 16x16 are sliced a
//! block at a time. The rest, and any that are too few for a block, are played one by one.

use alloc::boxed::Box;
use core::ops::Range;

use crate::batch::environment::rules::Rules;
use crate::batch::environment::starts::{Start, Starts};
use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::layout;
use crate::board::size::Size;
use crate::board::square::Square;
use crate::board::words::SquareSet;
use crate::kernel;
use crate::kernel::abreast::{self, disc_of};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::sliced::stepper::Stepper;
use crate::kernel::vector::{Kernel, Vector, align_stack};
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;
use crate::rules::sides::Sides;

const fn is_8x8<S: Size>() -> bool {
    matches!(S::FIXED_SIDE, Some(8))
}

/// Plays the actions of one stretch, on one instruction set.
pub(super) trait Engine<S: Size>: Send + Sync {
    fn play(&mut self, stretch: Stretch<S>, terms: (&Rules, &Starts<S>), actions: &[u16]);
    fn boxed_clone(&self) -> Box<dyn Engine<S>>;
}

impl<S: Size> Clone for Box<dyn Engine<S>> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// An engine for stretches of so many `games`.
pub(super) fn engine<S: Size>(cpu: Cpu, size: S, games: usize) -> Box<dyn Engine<S>> {
    with_kernel!(cpu, |k| {
        // Above 16x16, too many bits of a bitboard are not squares.
        let slices = size.side() != 8 && size.side() <= 16 && fills_a_block(k, games);
        Box::new((k, slices.then(|| Stepper::new(k, size.board_size()))))
    })
}

/// Whether so many games are quicker as a block than one by one.
#[inline(always)]
fn fills_a_block<K: Kernel>(_: K, games: usize) -> bool {
    games >= K::Lanes::BITS * 5 / 8
}

impl<K: Kernel, S: Size> Engine<S> for (K, Option<Stepper<K>>) {
    fn play(&mut self, stretch: Stretch<S>, terms: (&Rules, &Starts<S>), actions: &[u16]) {
        self.0.run_with(
            (stretch, (self, terms), actions),
            #[inline(always)]
            |mut stretch, ((k, stepper), terms), actions| stretch.play(*k, stepper, terms, actions),
        );
    }

    fn boxed_clone(&self) -> Box<dyn Engine<S>> {
        Box::new(self.clone())
    }
}

/// Zero if the action is legal. Words of these are cheaper to gather in a vector than truth values.
#[inline(always)]
pub(super) fn illegality<S: Size>(size: S, legal: &S::Words, action: u16) -> u64 {
    if const { is_8x8::<S>() } {
        let (legal, disc) = (legal.as_ref()[0], disc_of(action));
        return if disc == 0 { legal | (u64::from(action) ^ 64) } else { disc & !legal };
    }
    match Square::from_index(action.into(), size) {
        Some(square) => {
            let bit = size.board_size().layout().bit(square);
            !legal.as_ref()[bit / 64] >> (bit % 64) & 1
        }
        None => u64::from(usize::from(action) != size.squares() || !legal.is_empty()),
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
    fn play<K: Kernel>(
        &mut self,
        k: K,
        stepper: &mut Option<Stepper<K>>,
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
        for first in (0..actions.len()).step_by(K::Lanes::BITS) {
            let games = first..actions.len().min(first + K::Lanes::BITS);
            let actions = &actions[games.clone()];
            match stepper {
                Some(stepper) if !is_8x8::<S>() && fills_a_block(k, games.len()) => {
                    let sets = [&mut *self.movers, self.opponents, self.legal];
                    stepper.step(self.size, sets.map(|sets| &mut sets[games.clone()]), actions);
                }
                _ => {
                    self.place(k, games.clone(), actions);
                    self.find_legal(k, games.clone());
                }
            }
            for first in games.clone().step_by(64) {
                let mut unsure = self.unsure(first..games.end.min(first + 64));
                while unsure != 0 {
                    self.settle(k, first + unsure.trailing_zeros() as usize, rules, starts);
                    unsure &= unsure - 1;
                }
            }
        }
    }

    /// A bit for each game that has no square, or may be in the opening of 1888.
    #[inline(always)]
    fn unsure(&self, games: Range<usize>) -> u64 {
        let sides = self.movers[games.clone()].iter().zip(&self.opponents[games.clone()]);
        let (mut unsure, center) = (0, S::Words::from_slice(layout::center(self.size.side())));
        for (bit, ((mover, opponent), legal)) in sides.zip(&self.legal[games]).enumerate() {
            // The rest of a run-time size's words are zero.
            let words = mover
                .as_ref()
                .iter()
                .zip(opponent.as_ref())
                .zip(legal.as_ref())
                .zip(center.as_ref());
            let (mut squares, mut open) = (0, 0);
            for (((own, other), legal), center) in
                words.take(self.size.board_size().layout().words())
            {
                (squares, open) = (squares | legal, open | center & !(own | other));
            }
            unsure |= u64::from((squares == 0) | (open != 0)) << bit;
        }
        unsure
    }

    #[inline(always)]
    fn place<K: Kernel>(&mut self, k: K, games: Range<usize>, actions: &[u16]) {
        let sides = self.movers[games.clone()].iter_mut().zip(&mut self.opponents[games]);
        for ((mover, opponent), &action) in sides.zip(actions) {
            let changes = if const { is_8x8::<S>() } {
                let (own, other) = (mover.as_ref()[0], opponent.as_ref()[0]);
                S::Words::from_slice(&[abreast::changes(own, other, action)])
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

    #[inline(always)]
    fn find_legal<K: Kernel>(&mut self, k: K, games: Range<usize>) {
        let sides = self.movers[games.clone()].iter().zip(&self.opponents[games.clone()]);
        for ((mover, opponent), legal) in sides.zip(&mut self.legal[games]) {
            *legal = if const { is_8x8::<S>() } {
                let (own, other) = (mover.as_ref()[0], opponent.as_ref()[0]);
                S::Words::from_slice(&[abreast::flipping_squares(own, other)])
            } else {
                kernel::flipping_squares(k, self.size, mover, opponent).words
            };
        }
    }

    /// Looks into a game that is [unsure](Self::unsure). If neither side has a square, the game is over.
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
