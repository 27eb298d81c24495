//! Reversi in the terminal: a full-screen game, and the VT-100 display of 1983.
//!
//! Whatever a [`TerminalGame`] leaves unsaid comes from the settings that the person last chose:
//!
//! ```no_run
//! use xreversi_ai::Greedy;
//! use xreversi_core::{BoardSize, Color};
//! use xreversi_tui::TerminalGame;
//!
//! let game = TerminalGame::new(7).size(BoardSize::new(10)?);
//! let record = game.computer(Color::White, "my bot", Greedy::new(1)).play()?;
//! println!("{}", record.game());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod answer;
mod game;
mod host;
mod paste;
mod screen;
mod terminal;
mod vt100;
mod words;

pub use answer::read_answer;
pub use game::TerminalGame;
pub use terminal::restore_terminal;
