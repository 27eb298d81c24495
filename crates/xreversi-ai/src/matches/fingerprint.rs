//! Telling games apart without keeping them.

use std::collections::BTreeSet;
use std::fmt;

use xreversi_core::{Game, Handicap};

use crate::rng::Rng;

/// A hash that is the same on every machine, since a match's file holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    /// The fingerprint of the start, the handicap and the moves.
    pub(super) fn of_game(game: &Game) -> Self {
        let start = Self(game.start().stable_hash()).with_handicap(game.handicap());
        let numbers = game.moves().iter().filter_map(|m| m.index(game.size()));
        numbers.fold(start, |all, number| all.with(number as u64))
    }

    /// Of the last position and the handicap: the same for mirror images and transpositions.
    pub(super) fn of_position(game: &Game) -> Self {
        Self(game.position().canonical().0.stable_hash()).with_handicap(game.handicap())
    }

    pub(super) fn with(self, word: u64) -> Self {
        Self(Rng::new(self.0).seed() ^ word)
    }

    fn with_handicap(self, handicap: Option<Handicap>) -> Self {
        self.with(handicap.map_or(0, |it| 2 * u64::from(it.margin()) + it.stronger() as u64))
    }
}

/// Counts the distinct among many fingerprints. It prints as that count.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Distinct(BTreeSet<Fingerprint>);

impl Distinct {
    /// Whether it is new.
    pub(super) fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        self.0.insert(fingerprint)
    }

    pub(super) fn count(&self) -> u64 {
        self.0.len() as u64
    }
}

impl fmt::Debug for Distinct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count().fmt(f)
    }
}
