//! The score of a match, and the difference in strength that it shows.

use std::fmt;

use super::MatchGame;
use super::fingerprint::{Distinct, Fingerprint};

/// Standard deviations to each side of a 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// How the first entrant of a [`Match`](crate::Match) did.
///
/// The counts and the score cover every game. The Elo and its interval take a pair once, however
/// often it is [repeated](Self::repeated_pairs), since a repeat is no new evidence.
///
/// ```
/// use xreversi_ai::{Match, Random, Rated};
///
/// let standing = Match::new(50).run(&Rated::new, &Random::new)?;
/// assert_eq!(standing.wins() + standing.draws() + standing.losses(), 50);
/// let (low, _high) = standing.elo_interval();
/// assert!(low > 0.0); // stronger, with 95% confidence
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Games by half-points won: losses, draws, wins.
    games: [u64; 3],
    /// Whole pairs by half-points won, without the repeats.
    pairs: [u64; 5],
    unpaired: Option<Unpaired>,
    forfeits: u64,
    repeats_in_a_row: u64,
    seen_games: Distinct,
    seen_pairs: Distinct,
    seen_openings: Distinct,
}

/// A game that is waiting for the other of its pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Unpaired {
    half_points: usize,
    moves: Fingerprint,
    is_new: bool,
}

impl Standing {
    /// Counts one more game, so that a [watcher](crate::Match::run_watching) can keep the standing
    /// so far. The games must come in the match's order, which tells the pairs.
    pub fn add(&mut self, game: &MatchGame) {
        let half_points =
            game.winner().map_or(1, |color| 2 * usize::from(color == game.first_color()));
        self.add_result(half_points, Fingerprint::of_game(game.game()));
        self.seen_openings.insert(game.opening);
        self.forfeits += u64::from(game.forfeit().is_some());
    }

    fn add_result(&mut self, half_points: usize, moves: Fingerprint) {
        self.games[half_points] += 1;
        let is_new = self.seen_games.insert(moves);
        match self.unpaired.take() {
            None => self.unpaired = Some(Unpaired { half_points, moves, is_new }),
            Some(other) if self.seen_pairs.insert(other.moves.with(moves.0)) => {
                self.pairs[other.half_points + half_points] += 1;
                self.repeats_in_a_row = 0;
            }
            Some(_) => self.repeats_in_a_row += 1,
        }
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        self.games[2]
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.games[1]
    }

    /// The games lost.
    pub fn losses(&self) -> u64 {
        self.games[0]
    }

    /// The games that either side forfeited. They count among the wins and losses too.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// How many of the games differ in their start or their moves, whoever made them.
    pub fn distinct_games(&self) -> u64 {
        self.seen_games.count()
    }

    /// How many of the openings differ by more than symmetry or the order of their moves.
    pub fn distinct_openings(&self) -> u64 {
        self.seen_openings.count()
    }

    /// The pairs that were an earlier pair again, move for move in both games.
    pub fn repeated_pairs(&self) -> u64 {
        self.games() / 2 - self.seen_pairs.count()
    }

    pub(super) fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }

    /// How many had each number of half-points.
    pub(super) fn distinct_pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// The share of the points, from 0 to 1, a draw being half a win. It is 0.5 before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins() as f64 + self.draws() as f64 / 2.0) / games as f64,
        }
    }

    /// How much stronger the first entrant seems, in Elo. It is infinite for a score of 0 or 1.
    pub fn elo(&self) -> f64 {
        self.sample().elo()
    }

    /// The 95% interval of [`elo`](Self::elo), low end first.
    ///
    /// It is Wilson's interval, so it stays sound near a clean sweep. Its width comes from the
    /// spread of the pairs, since two games with one start are not independent.
    pub fn elo_interval(&self) -> (f64, f64) {
        self.sample().elo_interval()
    }

    pub(super) fn sample(&self) -> Sample {
        let pairs = self.pairs.iter().sum::<u64>() as f64;
        let mut half_points: u64 = (0..).zip(self.pairs).map(|(each, count)| each * count).sum();
        let mut games = 2.0 * pairs;
        if let Some(last) = self.unpaired.filter(|last| last.is_new) {
            (half_points, games) = (half_points + last.half_points as u64, games + 1.0);
        }
        let score = if games > 0.0 { half_points as f64 / 2.0 / games } else { 0.5 };
        let square = |(half_points, &count): (usize, &u64)| {
            count as f64 * (half_points as f64 / 4.0 - score).powi(2)
        };
        // One imagined pair with the spread of coin tosses keeps a few alike from looking certain.
        let coin = score * (1.0 - score);
        let variance =
            (self.pairs.iter().enumerate().map(square).sum::<f64>() + coin / 2.0) / (pairs + 1.0);
        let effective_games = if variance > 0.0 { games / 2.0 * coin / variance } else { games };
        Sample { games, score, effective_games }
    }
}

/// The games that are evidence: all but the repeats.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) games: f64,
    pub(super) score: f64,
    /// How many independent wins and losses would pin the score down as well as these do.
    pub(super) effective_games: f64,
}

impl Sample {
    pub(super) fn elo(&self) -> f64 {
        elo(self.score)
    }

    pub(super) fn elo_interval(&self) -> (f64, f64) {
        let Sample { score, effective_games: games, .. } = *self;
        let spread = Z * (games * score * (1.0 - score) + Z * Z / 4.0).sqrt();
        let end = |spread: f64| elo((games * score + Z * Z / 2.0 + spread) / (games + Z * Z));
        // Rounding must not make an open end finite.
        let low = if score == 0.0 { f64::NEG_INFINITY } else { end(-spread) };
        let high = if score == 1.0 { f64::INFINITY } else { end(spread) };
        (low, high)
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Writes `+95 =1 -4, 95.5%, Elo +531 (+371 to +690)`, and then any repeats and forfeits.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wins, draws, losses, (low, high)) =
            (self.wins(), self.draws(), self.losses(), self.elo_interval());
        write!(f, "+{wins} ={draws} -{losses}, {:.1}%, ", 100.0 * self.score())?;
        write!(f, "Elo {:+.0} ({low:+.0} to {high:+.0})", self.elo())?;
        if self.repeated_pairs() > 0 {
            let (repeated, pairs) = (self.repeated_pairs(), self.games() / 2);
            write!(f, " without the repeated pairs ({repeated} of {pairs})")?;
        }
        if self.forfeits > 0 { write!(f, ", {} forfeited", self.forfeits) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(pairs: &[([usize; 2], usize)]) -> Standing {
        let mut standing = Standing::default();
        let games = pairs.iter().flat_map(|&(pair, count)| pair.repeat(count));
        for (number, half_points) in (0..).zip(games) {
            standing.add_result(half_points, Fingerprint(number));
        }
        standing
    }

    #[test]
    fn independent_games_give_wilsons_interval() {
        // Wilson's interval for 240 of 320 is 0.6998 to 0.7943.
        let standing = standing(&[([2, 2], 90), ([2, 0], 60), ([0, 0], 10)]);
        assert_eq!(standing.to_string(), "+240 =0 -80, 75.0%, Elo +191 (+147 to +235)");
    }

    #[test]
    fn pairs_that_agree_count_for_less() {
        let (low, high) = standing(&[([2, 2], 120), ([0, 0], 40)]).elo_interval();
        assert!(low < 135.0 && high > 245.0, "{low} {high}");
    }

    #[test]
    fn a_repeat_is_counted_but_is_no_evidence() {
        let once = standing(&[([2, 2], 1), ([2, 0], 1)]);
        let mut often = once.clone();
        // The first pair 50 times more, and then its first game.
        for number in 0..101 {
            often.add_result(2, Fingerprint(number % 2));
        }
        assert_eq!((often.wins(), often.distinct_games(), often.repeated_pairs()), (104, 4, 50));
        assert_eq!((often.elo(), often.elo_interval()), (once.elo(), once.elo_interval()));
        assert!(often.to_string().ends_with(" without the repeated pairs (50 of 52)"), "{often}");

        // With another second game, it is a new pair.
        often.add_result(2, Fingerprint(9));
        assert_eq!(often.distinct_pairs(), [0, 0, 1, 0, 2]);
    }

    #[test]
    fn a_sweep_has_one_finite_end() {
        assert_eq!(
            standing(&[([2, 2], 50)]).to_string(),
            "+100 =0 -0, 100.0%, Elo +inf (+566 to +inf)"
        );
        assert_eq!(
            standing(&[([0, 0], 50)]).to_string(),
            "+0 =0 -100, 0.0%, Elo -inf (-inf to -566)"
        );
        assert_eq!(Standing::default().to_string(), "+0 =0 -0, 50.0%, Elo +0 (-inf to +inf)");
    }
}
