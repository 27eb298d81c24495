//! Finding distinct, even openings, no sooner than they are needed.

use std::ops::RangeInclusive;

use xreversi_core::Game;
use xreversi_core::hot::Par;

use super::fingerprint::{Distinct, Fingerprint};
use super::starts::Starts;
use crate::player::Player;
use crate::player::limits::Limits;
use crate::rng::Rng;
use crate::search::Search;

/// An opening is even if its score is within this many discs of par.
pub(super) const MARGIN: f64 = 2.0;
/// Searches of more and more nodes, each with the most discs from par that it lets through. The
/// short ones save the long one from the many openings that are plainly lopsided.
const SIEVES: [(u64, f64); 3] = [(200, 3.0 * MARGIN), (1_000, 1.5 * MARGIN), (8_000, MARGIN)];
/// After this many draws in a row with no new even opening, a length counts as used up.
const MOST_MISSES: usize = 500;
/// How many moves an opening may gain over the usual number.
const MOST_EXTRA_MOVES: usize = 8;

/// `start` after a few random moves that leave it even, as in a
/// [balanced match](crate::Match::balanced). On a board that has no even opening, it is one of the
/// nearest. All its discs are [dealt](Game::dealt).
///
/// ```
/// let game = xreversi_ai::balanced_opening(&xreversi_core::Game::default(), 7);
/// assert_eq!((game.placements(), game.dealt()), (8, 8));
/// ```
pub fn balanced_opening(start: &Game, seed: u64) -> Game {
    let starts = Starts { games: vec![start.clone()], random_moves: None };
    BalancedOpenings::new(&starts, seed).get(&starts, 0)
}

/// A sequence of openings that depends only on the starts and the seed.
pub(super) struct BalancedOpenings {
    seed: u64,
    judge: Search,
    /// The numbers of random moves that are not used up.
    lengths: RangeInclusive<usize>,
    draws: u64,
    judged: Distinct,
    found: Vec<Game>,
    /// With their discs from par. They are kept only while no opening is even.
    lopsided: Vec<(f64, Game)>,
}

impl BalancedOpenings {
    pub(super) fn new(starts: &Starts, seed: u64) -> Self {
        let usual = starts.random_moves();
        let longest = match (&starts.games[..], starts.random_moves) {
            // The players get at least half of the game.
            ([only], None) => {
                (only.position().empty_squares().len() / 2).clamp(usual, usual + MOST_EXTRA_MOVES)
            }
            _ => usual,
        };
        Self {
            // The players' seeds come from the match's own.
            seed: !seed,
            judge: Search::new().threads(1).table_megabytes(2),
            lengths: usual..=longest,
            draws: 0,
            judged: Distinct::default(),
            found: Vec::new(),
            lopsided: Vec::new(),
        }
    }

    /// The opening of a pair. When there are no more, they come round again.
    pub(super) fn get(&mut self, starts: &Starts, pair: u64) -> Game {
        while self.found.len() as u64 <= pair && !self.lengths.is_empty() {
            if let Some(opening) = self.find(starts, *self.lengths.start()) {
                self.found.push(opening);
                self.lopsided = Vec::new();
            } else {
                self.lengths.next();
            }
        }
        if self.found.is_empty() {
            let least = self.lopsided.iter().map(|&(discs, _)| discs).fold(f64::INFINITY, f64::min);
            let nearest = self.lopsided.drain(..).filter(|&(discs, _)| discs <= least + MARGIN);
            self.found.extend(nearest.map(|(_, opening)| opening));
        }
        self.found[(pair % self.found.len() as u64) as usize].clone()
    }

    fn find(&mut self, starts: &Starts, moves: usize) -> Option<Game> {
        for _ in 0..MOST_MISSES + starts.games.len() {
            let opening = starts.varied(self.draws, moves, &mut Rng::stream(self.seed, self.draws));
            self.draws += 1;
            if !self.judged.insert(Fingerprint::of_position(&opening)) {
                continue;
            }
            let discs = self.discs_from_par(&opening);
            if discs <= MARGIN {
                return Some(opening);
            } else if self.found.is_empty() {
                self.lopsided.push((discs, opening));
            }
        }
        None
    }

    /// How far the opening's score is from par. It is infinite for a game that is over.
    fn discs_from_par(&mut self, opening: &Game) -> f64 {
        let (par, mut discs) = (Par::of(opening).half_discs() as f64 / 2.0, f64::INFINITY);
        for (nodes, most) in SIEVES {
            let choice = self.judge.choose(opening, &Limits::none().with_nodes(nodes)).ok();
            let score = choice.and_then(|choice| choice.score()).filter(|it| it.is_finite());
            discs = score.map_or(f64::INFINITY, |score| (score - par).abs());
            if discs > most {
                break;
            }
        }
        discs
    }
}
