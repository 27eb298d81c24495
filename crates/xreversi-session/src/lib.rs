//! A game of Reversi being played or studied, with no input or output of its own.
//!
//! A [`Session`] has three parts, each with actions of its own. Play knows one game's seats, turns,
//! toss and clocks. Study steps through its record, with variations, values, a review, a book and a
//! collection to explore. Practice has the editor, the drills and the lessons. Beside it, a [`Keeper`]
//! saves its games into a [`Library`], and [`messages`] puts it into words.
//!
//! It owns no file, thread, clock or terminal, so it runs anywhere, WebAssembly included. A front
//! end gives it [`Action`]s, the time and [`Report`]s, carries out its [`Effect`]s, and draws what
//! it reads.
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
//! They are not for storing, and may differ between releases. What is stored is the
//! [`SavedGame`], the [`Settings`], the [`Progress`] and a library's [`Entry`].

#![forbid(unsafe_code)]

mod action;
mod arrival;
mod context;
mod effect;
mod entry;
mod job;
mod lessons;
mod library;
pub mod messages;
mod pace;
mod play;
mod practice;
mod progress;
mod runner;
mod saved;
mod session;
mod settings;
mod setup;
mod stamp;
mod study;
mod versioned;

pub use action::{Action, Question, Refusal};
pub use arrival::Arrival;
pub use effect::{Effect, Event};
pub use entry::{Card, Entry, TooLong};
pub use job::{Job, Report};
pub use lessons::Lesson;
pub use library::Library;
pub use library::admission::Admission;
pub use library::keeper::{Found, Keeper, Lookup, Placement};
pub use library::words::file_name;
pub use play::action::PlayAction;
pub use play::friend::{Delivery, friend_game_id};
pub use play::thought::Thought;
pub use practice::PracticeAction;
pub use practice::drill::{Attempt, Drill};
pub use practice::endgames::endgame_lengths;
pub use practice::problems::DrillKind;
pub use progress::Progress;
pub use progress::loss::GameLoss;
pub use runner::JobRunner;
pub use saved::{SavedGame, is_worth_keeping};
pub use session::Session;
pub use session::view::{Mode, Shown};
pub use settings::{ClockSetting, OpeningKind, Palette, Preference, Settings};
pub use setup::Setup;
pub use study::action::StudyAction;
pub use study::analysis::Study;
pub use study::marks::MarkKind;
pub use study::replay::Replay;
pub use versioned::LoadError;
