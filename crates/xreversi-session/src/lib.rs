//! A game of Reversi being played or studied, with no input or output of its own.
//!
//! A [`Session`] knows turns, forced passes, undo, the toss, hints, clocks, the replay and the
//! settings. It also studies a game, with variations, values, a book and a collection to explore,
//! and has an editor and drills. It owns no file, thread, clock or terminal, so it runs anywhere,
//! WebAssembly included. A front end gives it [`Action`]s, the time and [`Report`]s, carries out
//! its [`Effect`]s, and draws what it reads.
//!
//! ```
//! use std::time::Duration;
//! use xreversi_ai::Stop;
//! use xreversi_session::{Action, Effect, Event, JobRunner, Session, Setup};
//!
//! let (mut session, runner) = (Session::new(Setup::new(7)), JobRunner::new());
//! session.act(Action::Play("f5".parse()?))?;
//!
//! let mut now = Duration::ZERO;
//! while !session.awaits_person() {
//!     now = session.advance(now).unwrap_or(now); // a real front end sleeps until then
//!     for effect in session.take_effects() {
//!         match effect {
//!             // Or send the job to a thread or a Web Worker, and its reports back.
//!             Effect::Think(job) => runner.run(&job, Stop::new(), |report| session.report(report)),
//!             Effect::Announce(Event::Played(color, square)) => println!("{color} plays {square}"),
//!             _ => {}
//!         }
//!     }
//! }
//! assert_eq!(session.game().placements(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Action`], [`Job`] and [`Report`] have `serde` forms, to cross between parts of one program.
//! They are not for storing, and may differ between releases. What is stored is the game, as SGF,
//! and the [`Settings`].

#![forbid(unsafe_code)]

mod action;
mod effect;
mod endgames;
#[doc(hidden)]
pub mod english;
mod job;
mod participant;
mod runner;
mod session;
mod settings;
mod setup;

pub use action::{Action, Question, Refusal};
pub use effect::{Effect, Event};
pub use endgames::endgame_lengths;
pub use job::{Job, Report};
pub use participant::{Guest, Participant};
pub use runner::JobRunner;
pub use session::drill::{Attempt, Drill};
pub use session::replay::Replay;
pub use session::study::Study;
pub use session::thought::Thought;
pub use session::view::{Mode, Shown};
pub use session::{Session, is_worth_keeping};
pub use settings::{OpeningKind, Palette, Settings, SettingsError, TimeControl};
pub use setup::Setup;
