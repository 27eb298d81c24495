//! Why a tree search refuses a call.

use xreversi_core::{BoardSize, Move};

/// Why a [`TreeSearch`](crate::TreeSearch) refused its settings, some roots or some arrays.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeSearchError {
    /// A builder was given a number out of its range.
    #[error("the {name} is {given}, but it must be {range}")]
    #[non_exhaustive]
    Setting {
        /// What the number is.
        name: &'static str,
        /// The number.
        given: f32,
        /// What it may be, in words.
        range: &'static str,
    },
    /// A root is on another board.
    #[error("root {index} is on {found}, but the search is on {size}")]
    #[non_exhaustive]
    RootOfOtherSize {
        /// The first such root, from 0.
        index: usize,
        /// The board of that position.
        found: BoardSize,
        /// The board of the search.
        size: BoardSize,
    },
    /// A slice has the wrong length.
    #[error("the {name} of {games} games take {each} values each, but the slice has {given}")]
    #[non_exhaustive]
    Length {
        /// `planes`, `masks`, `logits` or `values`.
        name: &'static str,
        /// The length of the slice.
        given: usize,
        /// The number of games.
        games: usize,
        /// The values that one game takes.
        each: usize,
    },
    /// A value is not from -1 to 1.
    #[error("game {index}: the value is {value}, but it must be from -1 to 1")]
    #[non_exhaustive]
    Value {
        /// The first such game, from 0.
        index: usize,
        /// The value.
        value: f32,
    },
    /// The logit of a legal move is NaN or positive infinity.
    #[error("game {index}: the logit of the legal move {legal_move} is {logit}")]
    #[non_exhaustive]
    Logit {
        /// The first such game, from 0.
        index: usize,
        /// The move.
        legal_move: Move,
        /// The logit that the network gave.
        logit: f32,
    },
}
