//! How a game in the terminal begins.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use xreversi_ai::{Limits, Player};
use xreversi_core::{BoardSize, Color, Handicap, Opening, Size};
use xreversi_formats::Record;

use crate::settings::Who;
use crate::store::Store;
use crate::table::{Guest, Table, Voice};
use crate::{terminal, vt100};

/// A game to be played in the terminal.
///
/// The game is saved after every move, and offered again the next time if it is unfinished. What
/// is set here holds for this run only; what the person chooses in the menus is remembered.
///
/// ```no_run
/// use xreversi_core::{Opening, S16};
/// use xreversi_tui::TerminalGame;
///
/// let record = TerminalGame::new(1888).size(S16).opening(Opening::Original).play()?;
/// println!("{}", record.to_sgf());
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct TerminalGame {
    pub(crate) seed: u64,
    pub(crate) record: Option<Record>,
    pub(crate) size: Option<BoardSize>,
    pub(crate) opening: Option<Opening>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) players: [Option<Who>; 2],
    pub(crate) guests: Vec<Guest>,
    pub(crate) limits: Limits,
    folder: Option<PathBuf>,
}

impl TerminalGame {
    /// The seed makes the toss and the computer's play repeatable.
    pub fn new(seed: u64) -> Self {
        let (record, size, opening, handicap, players, guests, limits, folder) = Default::default();
        Self { seed, record, size, opening, handicap, players, guests, limits, folder }
    }

    /// Goes on with this game, instead of a new one or the saved one.
    pub fn game(self, record: impl Into<Record>) -> Self {
        Self { record: Some(record.into()), ..self }
    }

    /// The board for new games.
    pub fn size(self, size: impl Size) -> Self {
        Self { size: Some(size.board_size()), ..self }
    }

    /// The opening for new games. A simulated one is drawn from the seed of
    /// [`new`](Self::new).
    pub fn opening(self, opening: Opening) -> Self {
        Self { opening: Some(opening), ..self }
    }

    /// The handicap for new games. If a toss swaps the colours, it follows its player.
    pub fn handicap(self, handicap: Handicap) -> Self {
        Self { handicap: Some(handicap), ..self }
    }

    /// Has a person play this colour, unless a toss swaps the colours.
    pub fn person(mut self, color: Color) -> Self {
        self.players[color as usize] = Some(Who::Person);
        self
    }

    /// Has `player` play this colour, unless a toss swaps the colours.
    pub fn computer(
        mut self,
        color: Color,
        name: &str,
        player: impl Player + Send + 'static,
    ) -> Self {
        self.players[color as usize] = Some(Who::Guest(self.guests.len()));
        self.guests.push(Guest::new(name, player));
        self
    }

    /// Seats the player of the menus that has this name on the command line, if there is one.
    /// This is for `xreversi-cli`, and is not public API.
    #[doc(hidden)]
    pub fn seat_from_menus(&mut self, color: Color, name: &str) -> bool {
        Who::from_name(name).inspect(|&who| self.players[color as usize] = Some(who)).is_some()
    }

    /// Bounds every move of the computer's.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Keeps the game and the settings here, instead of in the platform's usual folders.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Plays on the whole screen until the person leaves, and returns the game as it then stands.
    ///
    /// # Errors
    ///
    /// If there is no terminal, or it fails.
    pub fn play(self) -> io::Result<Record> {
        let store = Store::new(self.folder.clone());
        terminal::run(Table::new(self, store, None))
    }

    /// Plays as in 1983, with only what a VT-100 understands. Unless a person is typing at a
    /// terminal, or a [`folder`](Self::folder) was given, nothing is saved or remembered.
    ///
    /// # Errors
    ///
    /// If the board does not fit the terminal, or that fails.
    pub fn play_vt100(self) -> io::Result<Record> {
        let is_kept = self.folder.is_some() || io::stdin().is_terminal();
        let store = if is_kept { Store::new(self.folder.clone()) } else { Store::default() };
        vt100::run(Table::new(self, store, Some(Voice::VT100)))
    }
}

impl fmt::Debug for TerminalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TerminalGame").field("seed", &self.seed).finish_non_exhaustive()
    }
}
