//! How much a search may prune on the word of the evaluation.

/// How boldly a search prunes. The greater level is the surer, and its results serve the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Selectivity {
    /// A search that stops short of the end of the game.
    Midgame,
    /// The solver's first pass, which finds good moves for the later ones.
    Aggressive,
    /// A pass of the solver that prunes less than an aggressive one.
    Moderate,
    /// The solver's last pass that prunes at all.
    Cautious,
    /// The pass that proves the result.
    Exact,
}

impl Selectivity {
    /// The passes of the solver that are worth making with this many empty squares, in order.
    pub(super) fn solver_passes(empties: i32) -> impl Iterator<Item = Self> {
        [(Self::Aggressive, 18), (Self::Moderate, 22), (Self::Cautious, 26), (Self::Exact, 0)]
            .into_iter()
            .filter_map(move |(level, fewest)| (empties >= fewest).then_some(level))
    }

    /// The inverse of `as u8`.
    #[inline(always)]
    pub(super) fn from_level(level: u8) -> Self {
        match level {
            0 => Self::Midgame,
            1 => Self::Aggressive,
            2 => Self::Moderate,
            3 => Self::Cautious,
            _ => Self::Exact,
        }
    }
}
