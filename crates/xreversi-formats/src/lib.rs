//! Read and write Reversi games: transcripts, board strings and OBF, GGF, SGF, PGN and WTHOR.
//! Diagrams, messages, links, CSV, JSON and Edax's games are read too, and zip, gzip and bzip2.
//!
//! A [`Reader`] tells the format and the encoding from the content, and holds one game at a time.
//! A [`Writer`] says what its format could not keep.
//!
//! ```
//! use xreversi_formats::{Format, Reader, Writer};
//!
//! let pgn = "[Black \"Ann\"]\n[White \"Bob\"]\n1. F5 D6 2. C3";
//! let mut sgf = Writer::new(Vec::new(), Format::Sgf);
//! for record in Reader::new(pgn.as_bytes()) { // or Reader::open("games.wtb")?
//!     let record = record?;
//!     assert_eq!(record.black.as_deref(), Some("Ann"));
//!     assert_eq!(record.game().transcript(), "f5d6c3");
//!     sgf.write(&record)?;
//! }
//! assert!(sgf.into_inner().ends_with(b";B[fe];W[df];B[cc])\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To save one game whole, use [`Record::to_sgf`], and [`str::parse`] to get it back. A [`Record`]
//! is a tree of [`Node`]s with [`Notes`], and keeps all that its file said. A [`Collection`]
//! holds many, to search them and to [explore](Explorer) what was played from a position. A
//! [`Drawing`] is a board as SVG.

#![forbid(unsafe_code)]

mod collection;
mod drawing;
mod error;
mod format;
mod limit;
mod number;
mod reader;
mod record;
mod source;
mod text;
mod writer;

pub use collection::Collection;
pub use collection::explorer::{Explorer, MoveStats};
pub use collection::summary::Summary;
pub use drawing::Drawing;
pub use error::ReadError;
pub use format::link::{Invitation, Link};
pub use format::{Format, ParseFormatError};
pub use reader::Reader;
pub use record::Record;
pub use record::node::Node;
pub use record::notes::{Judgement, Mark, Notes};
pub use record::omission::Omission;
pub use record::symmetry::TransformError;
pub use record::time_control::TimeControl;
pub use record::tree::NodeId;
pub use record::verdict::{Ending, Verdict};
pub use text::{printable, search_key};
pub use writer::{WriteError, Writer};
