//! The results of a tournament, and the ratings that they give.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::LN_10;

use super::standing::{Sample, Z};
use super::{MatchGame, Standing, bradley_terry};

/// The Elo in a factor of e in the odds.
const ELO_SCALE: f64 = 400.0 / LN_10;

/// The results of a [`Tournament`](crate::Tournament). An entrant is known by its place in the list
/// that was given, from 0, and a pairing by its first and second entrant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crosstable {
    pub(super) pairings: BTreeMap<[usize; 2], Standing>,
}

impl Crosstable {
    /// Counts one more game, so that a [watcher](crate::Tournament::run_watching) can keep the
    /// table so far. A game of an entrant against itself is left out.
    pub fn add(&mut self, pairing: [usize; 2], game: &MatchGame) {
        if pairing[0] != pairing[1] {
            self.pairings.entry(pairing).or_default().add(game);
        }
    }

    /// Each pairing that has played, with how its first entrant did.
    pub fn pairings(&self) -> impl Iterator<Item = ([usize; 2], &Standing)> {
        self.pairings.iter().map(|(&pairing, standing)| (pairing, standing))
    }

    /// The rating of each entrant that has played, in the order of the entrants.
    ///
    /// They are fitted together by the Bradley-Terry model, and average 0. Each entrant also has
    /// one imagined draw, spread over the others, which keeps every rating finite. A
    /// [repeated pair](Standing::repeated_pairs) counts once.
    pub fn ratings(&self) -> Vec<EloRating> {
        let pairings = self.pairings();
        ratings(
            pairings
                .map(|(pairing, it)| (pairing, [it.wins(), it.draws(), it.losses()], it.sample()))
                .collect(),
        )
    }
}

/// From each pairing, with its first entrant's wins, draws and losses, and what those show.
pub(super) fn ratings(pairings: Vec<([usize; 2], [u64; 3], Sample)>) -> Vec<EloRating> {
    let entrants: BTreeSet<_> = pairings.iter().flat_map(|(pairing, ..)| *pairing).collect();
    let entrants = Vec::from_iter(entrants);
    let (mut samples, mut totals) = (Vec::new(), vec![(0, 0); entrants.len()]);
    for (pairing, [wins, draws, losses], sample) in pairings {
        let rows = pairing.map(|entrant| entrants.partition_point(|&other| other < entrant));
        samples.push((rows, sample));
        for (row, own_wins) in rows.into_iter().zip([wins, losses]) {
            totals[row].0 += wins + draws + losses;
            totals[row].1 += 2 * own_wins + draws;
        }
    }
    let estimates = bradley_terry::fit(entrants.len(), &samples);
    let rows = entrants.into_iter().zip(totals).zip(estimates);
    rows.map(|((entrant, (games, half_points)), estimate)| EloRating {
        entrant,
        games,
        half_points,
        elo: ELO_SCALE * estimate.strength,
        margin: ELO_SCALE * Z * estimate.error,
    })
    .collect()
}

/// How one entrant of a [`Crosstable`] did against all the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloRating {
    entrant: usize,
    /// Never 0.
    games: u64,
    half_points: u64,
    elo: f64,
    margin: f64,
}

impl EloRating {
    /// The player's place in the list of entrants, from 0.
    pub fn entrant(&self) -> usize {
        self.entrant
    }

    /// The games that it played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Its share of their points, from 0 to 1, a draw being half a win.
    pub fn score(&self) -> f64 {
        self.half_points as f64 / 2.0 / self.games as f64
    }

    /// How much stronger it seems than the average entrant, in Elo.
    pub fn elo(&self) -> f64 {
        self.elo
    }

    /// The 95% interval of [`elo`](Self::elo), low end first.
    pub fn elo_interval(&self) -> (f64, f64) {
        (self.elo - self.margin, self.elo + self.margin)
    }
}
