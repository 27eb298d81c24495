//! Reversi players for every board size, and matches between them.
//!
//! A [`Player`] looks at a [`Game`](xreversi_core::Game) and chooses a move:
//!
//! ```
//! use xreversi_ai::{Greedy, Limits, Player, Rated};
//! use xreversi_core::{BoardSize, Color, Game, Opening};
//!
//! let mut game = Game::new(BoardSize::new(16)?, Opening::Modern);
//! let (mut black, mut white) = (Rated::new(1), Greedy::new(2)); // seeds for tie-breaks
//! while let Some(color) = game.to_move() {
//!     let player: &mut dyn Player = if color == Color::Black { &mut black } else { &mut white };
//!     game.play(player.choose(&game, &Limits::none())?.best_move())?;
//! }
//! println!("{}", game.outcome().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Player | Plays |
//! | --- | --- |
//! | [`Random`] | Any legal move |
//! | [`Greedy`] | The move that flips the most discs |
//! | [`Rated`] | The best square by position rating arrays, ours or [your own](Ratings) |
//! | [`Mcts`] | By Monte Carlo tree search on random playouts |
//! | [`Level`] | From 1, which a child can beat, to 10 |
//! | [`Search`] | As well as its [`Limits`] allow. It also [solves](Search::solve) endings. |
//!
//! A [`PlayerSpec`] builds any of them by name. For a bot of your own, give your evaluation to
//! [`Search::with_evaluation`] or implement [`Player`], and measure it in a [`Match`], which an
//! [`Sprt`] can stop early, or in a [`Tournament`]. A [`Labeler`] scores positions for training.
//! A [`Review`] finds the mistakes of a game and the [`Reason`] for each, and a [`Graph`] draws it.
//! A [`TreeSearch`] searches many games at once, for a network of your own, and a [`Policy`] makes
//! that a player. A [`Book`] holds openings, ours or Edax's, and a [`BookPlayer`] gives one to any
//! player.
//!
//! # Features
//!
//! - `search`, on by default: [`Search`], [`Level`] and [`Book`], with 7 MB of data. They are
//!   hundreds of times slower unoptimised, so for debug builds set `opt-level = 3` and
//!   `debug-assertions = false` under `[profile.dev.package.xreversi-ai]`.
//! - `serde`: `Serialize` and `Deserialize` for [`Choice`], [`MoveReview`] and [`PlayerSpec`].

#![forbid(unsafe_code)]

#[cfg(feature = "search")]
mod book;
#[cfg(feature = "search")]
mod checksum;
mod classic;
mod coach;
// Hidden, since only the browser game's special build fetches these files at run time.
#[cfg(feature = "search")]
#[doc(hidden)]
pub mod data;
#[cfg(feature = "search")]
mod eval;
#[cfg(feature = "search")]
mod level;
mod matches;
mod mcts;
mod opening_names;
mod player;
mod policy;
mod review;
mod rng;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
mod spec;

#[cfg(feature = "search")]
pub use book::{
    Book,
    builder::BookBuilder,
    error::BookError,
    player::{BookPlayer, BookSource},
};
pub use classic::greedy::Greedy;
pub use classic::random::Random;
pub use classic::rated::{Rated, RatingArray, Ratings, RatingsError, Stage};
pub use coach::Reason;
#[cfg(feature = "search")]
pub use level::{Level, LevelError};
pub use matches::{
    Crosstable, Doubt, EloRating, Entrant, Forfeit, Hypothesis, Match, MatchGame, Results,
    ResumeError, ResumedMatch, Sprt, SprtError, Standing, Tournament,
};
#[cfg(feature = "search")]
pub use matches::{balanced::balanced_opening, late_start::balanced_midgame};
pub use mcts::error::TreeSearchError;
pub use mcts::player::Mcts;
pub use mcts::{Targets, TreeSearch};
pub use opening_names::opening_name;
pub use player::choice::{Choice, Measure};
pub use player::clock::Clock;
pub use player::limits::{Limits, Stop};
pub use player::{Player, PlayerError};
pub use policy::Policy;
pub use review::Review;
pub use review::graph::Graph;
pub use review::move_review::MoveReview;
pub use review::summary::{Phase, ReviewSummary};
#[cfg(feature = "search")]
pub use search::labels::{LabelError, Labeler, Labels};
#[cfg(feature = "search")]
pub use spec::participant::{AnyPlayer, Participant};
#[cfg(feature = "search")]
pub use spec::{PlayerSpec, Resources, SpecError};
// Hidden, since it lays bare the layout of the weights, which only our trainer may depend on.
#[cfg(feature = "search")]
#[doc(hidden)]
pub use search::training;
#[cfg(feature = "search")]
pub use search::{Goal, Search, Solution};

// Hidden, since it is only for `xreversi-files` to know a file of weights by, and not replace it.
#[doc(hidden)]
pub const WEIGHTS_MAGIC: [u8; 4] = *b"XRVW";
