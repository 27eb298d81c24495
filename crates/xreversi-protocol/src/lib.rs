//! GTP and NBoard, the two protocols that Reversi programs speak, from both ends.
//!
//! [`Server`] makes any [`Player`](xreversi_ai::Player) an engine for a GUI such as Quarry or
//! NBoard:
//!
//! ```
//! use xreversi_ai::Rated;
//! use xreversi_protocol::{Protocol, Server};
//!
//! let commands = "boardsize 10\nclear_board\nplay black g6\nfinal_score\n"; // or io::stdin()
//! let mut replies = Vec::new(); // or io::stdout()
//! Server::new(Protocol::Gtp).serve(&mut Rated::new(1), commands.as_bytes(), &mut replies)?;
//! assert_eq!(replies, b"=\n\n=\n\n=\n\n? cannot score\n\n");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! [`Engine`] makes another program a player:
//!
//! ```no_run
//! use xreversi_ai::{Match, Rated};
//! use xreversi_protocol::{Engine, Protocol};
//!
//! let grhino = Engine::new(Protocol::Gtp, "/usr/games/gtp-rhino -l 1")?;
//! println!("{}", Match::new(100).run(&Rated::new, &grhino)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `search`: `Computer`, which starts any player by its name, whether built in or another program.

#![forbid(unsafe_code)]

mod client;
#[cfg(feature = "search")]
mod computer;
mod lines;
mod protocol;
mod server;

pub use client::group::kill_engines;
pub use client::{CommandError, Engine};
#[cfg(feature = "search")]
pub use computer::{Computer, NameError};
pub use protocol::Protocol;
pub use server::Server;
