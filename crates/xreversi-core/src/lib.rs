//! The rules of Reversi, and very fast move generation, on every even board from 4x4 to 26x26.
//!
//! A [`Game`] has a history, an [`Opening`] and perhaps a [`Handicap`]:
//!
//! ```
//! use xreversi_core::{BoardSize, Game, Opening};
//!
//! let mut game = Game::new(BoardSize::new(10)?, Opening::Modern);
//! game.play("g6".parse()?)?;
//! // A forced pass is a move too, so this loop needs no special case.
//! while let Some(m) = game.position().legal_moves().iter().next() {
//!     game.play(m)?;
//! }
//! println!("{}\n{}", game.position().diagram(), game.outcome().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Position`] is a small `Copy` value, for searching. Code that is generic over [`Size`]
//! serves every board, with the size fixed at compile time or not:
//!
//! ```
//! use xreversi_core::{Position, S8, S20, Size};
//!
//! fn fewest_replies<S: Size>(position: Position<S>) -> Option<usize> {
//!     let replies = |m| position.after_unchecked(m).legal_moves().len();
//!     position.legal_moves().into_iter().map(replies).min()
//! }
//! assert_eq!(fewest_replies(Position::new(S8)), Some(3));
//! assert_eq!(fewest_replies(Position::new(S20)), Some(3));
//! ```
//!
//! | For | Use |
//! | --- | --- |
//! | Hundreds of positions at once | [`Batch`], [`Playouts`], [`Perft`] |
//! | Games and positions by the million, as arrays | [`RandomGames`], [`Games`], [`Positions`] |
//! | An evaluation of your own | [`Position::frontier`], [`Position::stable_discs`], [`Bitboard::shifted`] |
//! | Reading games | [`Game::from_transcript`]; files and pasted text are for `xreversi-formats` |
//! | Training a network | [`Environment`], [`Symmetry::transform_arrays`], [`Position::write_planes`] |
//! | Keys for a table or a book | [`Position::canonical`], [`Position::stable_hash`], [`Position::to_bytes`] |
//! | A size known only at run time, in a hot loop | [`with_size!`] |
//!
//! AVX-512, AVX2, NEON or portable code is chosen at run time, with no build flags; see [`Cpu`].
//!
//! # Features
//!
//! - `std`, on by default: run-time choice of the instruction set, and threads. Without it the
//!   crate needs only `alloc`.
//! - `serde`: `Serialize` and `Deserialize` for the value types and [`Game`]. What is read is
//!   checked against the rules.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod batch;
mod board;
// Hidden, since it lays bare the kernels' words, which must stay free to change.
#[doc(hidden)]
pub mod hot;
mod kernel;
mod notation;
mod rules;
mod text;

pub use batch::arrays::error::ArrayError;
pub use batch::arrays::games::Games;
pub use batch::arrays::positions::Positions;
pub use batch::arrays::random::RandomGames;
pub use batch::arrays::replay::Trace;
pub use batch::environment::slots::Slot;
pub use batch::environment::{Environment, EnvironmentError, PlaneValue};
pub use batch::perft::Perft;
pub use batch::playouts::Playouts;
pub use batch::totals::Totals;
pub use batch::{Batch, BatchError};
pub use board::bitboard::{Bitboard, Squares};
pub use board::color::Color;
pub use board::direction::Direction;
pub use board::size::{
    BoardSize, S4, S6, S8, S10, S12, S14, S16, S18, S20, S22, S24, S26, Size, SizeError,
};
pub use board::square::Square;
pub use board::symmetry::Symmetry;
pub use board::symmetry::arrays::ShapeError;
pub use kernel::cpu::{Cpu, CpuError};
pub use notation::transcript::error::TranscriptError;
pub use rules::game::Game;
pub use rules::handicap::{Handicap, HandicapError};
pub use rules::illegal::{IllegalMove, IllegalReason};
pub use rules::moves::{Move, Moves, MovesIter};
pub use rules::opening::{Election, Opening, Seat, Toss};
pub use rules::outcome::{Outcome, Scoring};
pub use rules::position::Position;
pub use rules::position::error::PositionError;
pub use rules::position::planes::PlanesError;
pub use text::ParseError;
