//! Elo from games that were played somewhere else.

use super::crosstable::{self, EloRating};
use super::standing::Sample;

/// One player's wins, draws and losses against another, in games that do not depend on each other.
///
/// ```
/// use xreversi_ai::Results;
///
/// let results = Results { wins: 60, draws: 8, losses: 32 };
/// assert_eq!(results.elo().round(), 100.0);
/// assert!(results.elo_interval().0 > 0.0);
///
/// let ratings = Results::ratings([([0, 1], results), ([1, 2], results)]);
/// assert!(ratings[0].elo() > ratings[1].elo() && ratings[1].elo() > ratings[2].elo());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// The games that the first player won.
    pub wins: u32,
    /// The games that were drawn.
    pub draws: u32,
    /// The games that the first player lost.
    pub losses: u32,
}

impl Results {
    /// How much stronger the first player seems, in Elo. It is infinite if either has no points.
    pub fn elo(&self) -> f64 {
        self.sample().elo()
    }

    /// The 95% interval of [`elo`](Self::elo), low end first.
    pub fn elo_interval(&self) -> (f64, f64) {
        self.sample().elo_interval()
    }

    /// The rating of each player who has played, as [`Crosstable::ratings`](crate::Crosstable::ratings)
    /// finds it. A player is known by a number. Games against oneself are left out.
    pub fn ratings(pairings: impl IntoIterator<Item = ([usize; 2], Self)>) -> Vec<EloRating> {
        let played =
            pairings.into_iter().filter(|([a, b], results)| a != b && *results != Self::default());
        let counts = |it: Self| [it.wins, it.draws, it.losses].map(u64::from);
        crosstable::ratings(
            played.map(|(pairing, it)| (pairing, counts(it), it.sample())).collect(),
        )
    }

    fn sample(&self) -> Sample {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(f64::from);
        let games = wins + draws + losses;
        let score = if games > 0.0 { (wins + draws / 2.0) / games } else { 0.5 };
        // Draws vary less than coin tosses. One imagined toss keeps a few from looking certain.
        let coin = score * (1.0 - score);
        let variance = coin - draws / 4.0 / (games + 1.0);
        let effective_games = if variance > 0.0 { games * coin / variance } else { games };
        Sample { games, score, effective_games }
    }
}
