//! Keep Reversi games in files without losing work.
//!
//! A [`Replacement`] leaves the old file as it is until the new one is whole, and does not replace
//! work that it is to [`Keep`]. A [`Claim`] keeps other runs out of a file that a long job writes.
//! A [`MatchFile`] gives a match the games that it has already played, though a kill may have cut
//! the last one short.
//!
//! ```
//! use xreversi_files::{FileError, Keep, Replacement};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("games.txt");
//! let mut file = Replacement::begin(&path, Keep::Games)?;
//! file.write_all(b"f5d6c3\n")?;
//! file.finish()?;
//! assert!(matches!(Replacement::begin(&path, Keep::Games), Err(FileError::WouldLose(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod claim;
mod error;
mod matches;
mod paths;
mod replacement;
mod work;

pub use claim::{Claim, prepare_to_exit};
pub use error::{FileError, Loss};
pub use matches::heading::Heading;
pub use matches::{MatchFile, MatchFileError, Restored};
pub use paths::{is_stream, open_stream};
pub use replacement::Replacement;
pub use work::{Keep, Origin};
