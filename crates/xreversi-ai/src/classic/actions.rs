//! Choosing in every game of an environment, straight from its bitboards.
//!
//! Sixteen games are rated abreast, one in each element of a vector. A sweep along a line sums the
//! ratings of each run from a disc of the mover's, and hands that to the square after it. So every
//! square is rated at once, and no move is played.
//!
//! ```text
//! line       X  O  O  -  O  -
//! ratings    .  3  1  .  2  .
//! run        0  3  4  0  0  0
//! handed     0  0  3  4  0  0     only the empty squares count
//! ```

use std::array::from_fn;
use std::hint::{black_box, select_unpredictable};

use xreversi_core::hot::{HotLoop, Rules, bit_of, square_at, words_of};
use xreversi_core::{BoardSize, Cpu, Environment, Square};

use crate::classic::rated::{Ratings, Stage};
use crate::rng::Rng;

const ABREAST: usize = 16;

/// A number for each game, or a mask with all its bits alike.
type Each = [i16; ABREAST];

/// Any legal action in each game.
pub(super) fn any(games: &Environment, rng: &mut Rng) -> Vec<u16> {
    AnyAction { games, rng }.on(Cpu::detect())
}

/// In each game, any of the actions that rate highest. Gives `None` if a sum could overflow.
pub(super) fn best(ratings: &Ratings, games: &Environment, rng: &mut Rng) -> Option<Vec<u16>> {
    let fits = ratings.stages().iter().all(|stage| stage.highest_sum() <= i16::MAX.into());
    fits.then(|| BestAction { ratings, games, rng }.on(Cpu::detect()))
}

struct AnyAction<'a> {
    games: &'a Environment,
    rng: &'a mut Rng,
}

impl HotLoop for AnyAction<'_> {
    type Output = Vec<u16>;

    fn with_rules(self, rules: impl Rules) -> Vec<u16> {
        let (size, mut actions) = (self.games.size(), vec![0; self.games.len()]);
        rules.run(
            #[inline(always)]
            || {
                for (index, action) in actions.iter_mut().enumerate() {
                    let [.., legal] = words_of(self.games, index);
                    *action = match count(legal) {
                        0 => size.squares() as u16,
                        count => {
                            let square =
                                square_at(size, nth_bit(legal, self.rng.below(count) as u32));
                            (square.row() * size.side() + square.column()) as u16
                        }
                    };
                }
            },
        );
        actions
    }
}

#[inline(always)]
fn count(words: &[u64]) -> usize {
    let mut count = 0;
    for word in words {
        // Left to itself, the compiler makes vector code for far more words than there are.
        count = black_box(count + word.count_ones() as usize);
    }
    count
}

/// The place of bit number `n` of those that are set, found with no branch to mispredict.
#[inline(always)]
fn nth_bit(words: &[u64], mut n: u32) -> usize {
    let (mut word, mut place) = (words[0], 0);
    for (at, &next) in words.iter().enumerate().skip(1) {
        let count = word.count_ones();
        let later = (next, 64 * at as u32, n.wrapping_sub(count));
        (word, place, n) = select_unpredictable(n >= count, later, (word, place, n));
    }
    for width in [32, 16, 8, 4, 2, 1] {
        let count = (word & ((1 << width) - 1)).count_ones();
        let upper = (word >> width, place + width, n.wrapping_sub(count));
        (word, place, n) = select_unpredictable(n >= count, upper, (word, place, n));
    }
    place as usize
}

struct BestAction<'a> {
    ratings: &'a Ratings,
    games: &'a Environment,
    rng: &'a mut Rng,
}

impl HotLoop for BestAction<'_> {
    type Output = Vec<u16>;

    fn with_rules(self, rules: impl Rules) -> Vec<u16> {
        let Self { ratings, games, rng } = self;
        let (mut board, mut actions) = (Board::new(games.size()), vec![0; games.len()]);
        let mut by_stage = vec![Vec::new(); ratings.stages().len()];
        rules.run(
            #[inline(always)]
            || {
                for index in 0..games.len() {
                    let [mover, opponent, _] = words_of(games, index);
                    by_stage[ratings.stage_number(count(mover) + count(opponent))].push(index);
                }
                for (stage, indexes) in ratings.stages().iter().zip(&by_stage) {
                    for indexes in indexes.chunks(ABREAST) {
                        board.load(games, indexes, stage);
                        board.add_flips(stage.flips().values());
                        for (&index, action) in indexes.iter().zip(board.draw_best(rng)) {
                            actions[index] = action as u16;
                        }
                    }
                }
            },
        );
        actions
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Cell {
    mover: Each,
    opponent: Each,
    legal: Each,
    rating: Each,
}

/// The squares of the games that are abreast.
struct Board {
    size: BoardSize,
    cells: Vec<Cell>,
    /// Where each square lies in a bitboard.
    bits: Vec<usize>,
    /// The first square, the step and the length of each line that has room for a flip.
    lines: Vec<[usize; 3]>,
    /// Each sixteen bits of the three bitboards.
    pieces: [[Each; 64]; 3],
}

impl Board {
    fn new(size: BoardSize) -> Self {
        let side = size.side();
        let mut lines = Vec::with_capacity(6 * side);
        for at in 0..side {
            let rest = side - at;
            lines.extend([[at, side, side], [at * side, 1, side]]);
            lines.extend([[at, side + 1, rest], [rest - 1, side - 1, rest]]);
            if at > 0 {
                lines.extend([[at * side, side + 1, rest], [(at + 1) * side - 1, side - 1, rest]]);
            }
        }
        lines.retain(|&[.., len]| len >= 3);
        let bits = Square::all(size).map(|square| bit_of(size, square)).collect();
        let (cells, pieces) = (vec![Cell::default(); size.squares()], [[[0; ABREAST]; 64]; 3]);
        Self { size, cells, bits, lines, pieces }
    }

    /// Takes the games at these indexes, and rates each square for itself.
    #[inline(always)]
    fn load(&mut self, games: &Environment, indexes: &[usize], stage: &Stage) {
        for (game, &index) in indexes.iter().enumerate() {
            for (pieces, words) in self.pieces.iter_mut().zip(words_of(games, index)) {
                for (pieces, word) in pieces.as_chunks_mut::<4>().0.iter_mut().zip(words) {
                    for (nth, piece) in pieces.iter_mut().enumerate() {
                        piece[game % ABREAST] = (word >> (16 * nth)) as i16;
                    }
                }
            }
        }
        for (cell, &bit) in self.cells.iter_mut().zip(&self.bits) {
            let mask = |pieces: &[Each; 64]| {
                pieces[bit / 16 % 64].map(|piece| piece << (15 - bit % 16) >> 15)
            };
            let [mover, opponent, legal] = &self.pieces;
            (cell.mover, cell.opponent, cell.legal) = (mask(mover), mask(opponent), mask(legal));
        }
        let (side, half) = (self.size.side(), self.size.side() / 2);
        let (if_open, if_taken) = (stage.corner_open().values(), stage.corner_taken().values());
        for (top, left) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let corner = self.cells[(top * side + left) * (side - 1)];
            let is_taken: Each = from_fn(|game| corner.mover[game] | corner.opponent[game]);
            for first in (top * half..(top + 1) * half).map(|row| row * side + left * half) {
                for at in first..first + half {
                    let (open, taken) = (if_open[at], if_taken[at]);
                    self.cells[at].rating = is_taken.map(|mask| (taken & mask) | (open & !mask));
                }
            }
        }
    }

    /// Adds to each square the ratings of the discs that it would flip.
    #[inline(always)]
    fn add_flips(&mut self, ratings: &[i16]) {
        let (cells, ratings) = (&mut self.cells[..], &ratings[..self.bits.len()]);
        for &[first, step, len] in &self.lines {
            for (mut at, step) in [(first, step), (first + step * (len - 1), step.wrapping_neg())] {
                let (mut is_anchored, mut sum) = (cells[at].mover, [0i16; ABREAST]);
                for _ in 1..len {
                    at = at.wrapping_add(step);
                    let (cell, rating) = (&mut cells[at], ratings[at]);
                    let Cell { mover, opponent, rating: so_far, .. } = *cell;
                    cell.rating = from_fn(|game| so_far[game].wrapping_add(sum[game]));
                    let in_run: Each = from_fn(|game| is_anchored[game] & opponent[game]);
                    sum = from_fn(|game| sum[game].wrapping_add(rating) & in_run[game]);
                    is_anchored = from_fn(|game| mover[game] | in_run[game]);
                }
            }
        }
    }

    /// For each game, any of the legal squares that rate highest, or else the pass.
    #[inline(always)]
    fn draw_best(&mut self, rng: &mut Rng) -> Each {
        // The compiler must not see through these loops, or it makes vectors of squares, not of games.
        let (mut most, mut ties) = ([i16::MIN; ABREAST], [0i16; ABREAST]);
        for cell in self.cells.iter_mut().map(black_box) {
            let Cell { legal, rating, .. } = *cell;
            cell.rating = from_fn(|game| (rating[game] & legal[game]) | (i16::MIN & !legal[game]));
            most = from_fn(|game| most[game].max(cell.rating[game]));
        }
        for cell in self.cells.iter_mut().map(black_box) {
            let Cell { legal, rating, .. } = *cell;
            cell.legal = from_fn(|game| legal[game] & -i16::from(rating[game] == most[game]));
            ties = from_fn(|game| ties[game].wrapping_sub(cell.legal[game]));
        }
        // The action is the number of squares that are passed before the one drawn.
        let (mut left, mut action) =
            (ties.map(|ties| rng.below(ties as usize) as i16), [0i16; ABREAST]);
        for cell in self.cells.iter().map(black_box) {
            left = from_fn(|game| left[game].wrapping_add(cell.legal[game]));
            action = from_fn(|game| action[game].wrapping_add(i16::from(left[game] >= 0)));
        }
        action
    }
}
