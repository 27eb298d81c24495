//! The score of a match, and the difference in strength that it shows.

use std::fmt;

use super::MatchGame;

/// Standard deviations to each side of a 95% interval.
const Z: f64 = 1.959_964;

/// How the first entrant of a [`Match`](crate::Match) did.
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
    /// Whole pairs by half-points won.
    pairs: [u64; 5],
    /// The half-points of a game that is waiting for the other of its pair.
    unpaired: Option<usize>,
    forfeits: u64,
}

impl Standing {
    /// Counts one more game, so that a [watcher](crate::Match::run_watching) can keep the standing
    /// so far. The games must come in the match's order, which tells the pairs.
    pub fn add(&mut self, game: &MatchGame) {
        self.add_half_points(
            game.winner().map_or(1, |color| 2 * usize::from(color == game.first_color())),
        );
        self.forfeits += u64::from(game.forfeit().is_some());
    }

    fn add_half_points(&mut self, half_points: usize) {
        self.games[half_points] += 1;
        match self.unpaired.take() {
            Some(other) => self.pairs[other + half_points] += 1,
            None => self.unpaired = Some(half_points),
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

    /// The share of the points, from 0 to 1, a draw being half a win. It is 0.5 before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins() as f64 + self.draws() as f64 / 2.0) / games as f64,
        }
    }

    /// How much stronger the first entrant seems, in Elo. It is infinite for a score of 0 or 1.
    pub fn elo(&self) -> f64 {
        elo(self.score())
    }

    /// The 95% interval of [`elo`](Self::elo), low end first.
    ///
    /// It is Wilson's interval, so it stays sound near a clean sweep. Its width comes from the
    /// spread of the pairs, since two games with one start are not independent.
    pub fn elo_interval(&self) -> (f64, f64) {
        let (score, games) = (self.score(), self.effective_games());
        let spread = Z * (games * score * (1.0 - score) + Z * Z / 4.0).sqrt();
        let end = |spread: f64| elo((games * score + Z * Z / 2.0 + spread) / (games + Z * Z));
        // Rounding must not make an open end finite.
        let low = if self.wins() + self.draws() == 0 { f64::NEG_INFINITY } else { end(-spread) };
        let high = if self.losses() + self.draws() == 0 { f64::INFINITY } else { end(spread) };
        (low, high)
    }

    /// How many independent wins and losses would pin the score down as well as these pairs do.
    fn effective_games(&self) -> f64 {
        let (score, pairs) = (self.score(), self.pairs.iter().sum::<u64>() as f64);
        let square = |(half_points, &count): (usize, &u64)| {
            count as f64 * (half_points as f64 / 4.0 - score).powi(2)
        };
        // One imagined pair with the spread of coin tosses keeps a few alike from looking certain.
        let coin = score * (1.0 - score);
        let variance =
            (self.pairs.iter().enumerate().map(square).sum::<f64>() + coin / 2.0) / (pairs + 1.0);
        let games = self.games() as f64;
        if variance > 0.0 { games / 2.0 * coin / variance } else { games }
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Writes `+95 =1 -4, 95.5%, Elo +531 (+371 to +690)`, and then any forfeits.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wins, draws, losses, (low, high)) =
            (self.wins(), self.draws(), self.losses(), self.elo_interval());
        write!(f, "+{wins} ={draws} -{losses}, {:.1}%, ", 100.0 * self.score())?;
        write!(f, "Elo {:+.0} ({low:+.0} to {high:+.0})", self.elo())?;
        if self.forfeits > 0 { write!(f, ", {} forfeited", self.forfeits) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(pairs: &[([usize; 2], usize)]) -> Standing {
        let mut standing = Standing::default();
        let games = pairs.iter().flat_map(|&(pair, count)| pair.repeat(count));
        games.for_each(|half_points| standing.add_half_points(half_points));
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
