//! How a game in the terminal begins.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use xreversi_ai::{AnyPlayer, BookSource, Limits, Participant};
use xreversi_core::{Color, Handicap, Opening, Size};
use xreversi_formats::{Collection, Record};
use xreversi_session::messages::Vocabulary;
use xreversi_session::{JobRunner, Setup};

use crate::host::Host;
use crate::host::store::Store;
use crate::{terminal, vt100};

/// A game to be played in the terminal.
///
/// Every game is saved after each move, and offered again the next time if it is unfinished. What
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
    seed: u64,
    setup: Setup,
    record: Option<Record>,
    collection: Option<Collection>,
    pub(crate) runner: JobRunner,
    folder: Option<PathBuf>,
}

impl TerminalGame {
    /// The seed makes the toss and the computer's play repeatable.
    pub fn new(seed: u64) -> Self {
        let (setup, runner) = (Setup::new(seed), JobRunner::new());
        Self { seed, setup, record: None, collection: None, runner, folder: None }
    }

    /// Goes on with this game, instead of a new one or the saved one.
    pub fn game(self, record: impl Into<Record>) -> Self {
        Self { record: Some(record.into()), ..self }
    }

    /// Opens with the list of these games, to study and explore. The VT-100 display has no list.
    pub fn collection(self, games: Collection) -> Self {
        Self { collection: Some(games), ..self }
    }

    /// The book of the levels from 7 up, and of a study, in place of the built-in one.
    pub fn book(self, book: impl Into<BookSource>) -> Self {
        let book = book.into();
        Self { setup: self.setup.book(book.clone()), runner: self.runner.book(book), ..self }
    }

    /// The board for new games.
    pub fn size(self, size: impl Size) -> Self {
        Self { setup: self.setup.size(size), ..self }
    }

    /// The opening for new games. A simulated one is drawn from the seed of
    /// [`new`](Self::new).
    pub fn opening(self, opening: Opening) -> Self {
        Self { setup: self.setup.opening(opening), ..self }
    }

    /// The handicap for new games. If a toss swaps the colours, it follows its player.
    pub fn handicap(self, handicap: Handicap) -> Self {
        Self { setup: self.setup.handicap(handicap), ..self }
    }

    /// Has a person play this colour, unless a toss swaps the colours.
    pub fn person(self, color: Color) -> Self {
        self.seat(color, Participant::Person)
    }

    /// Has `player` play this colour under this name, unless a toss swaps the colours.
    ///
    /// It may be a [`PlayerSpec`](xreversi_ai::PlayerSpec). Under its own name, such as `level:7`,
    /// that is checked in the menus, and comes back with the saved game if it is among them.
    pub fn computer(mut self, color: Color, name: &str, player: impl Into<AnyPlayer>) -> Self {
        let participant = match player.into() {
            AnyPlayer::BuiltIn(spec) if name.parse().as_ref() == Ok(&spec) => spec.into(),
            AnyPlayer::BuiltIn(spec) => self.runner.add_guest(name, spec.build(self.seed)),
            AnyPlayer::Own(player) => self.runner.add_guest(name, player),
        };
        self.seat(color, participant)
    }

    fn seat(self, color: Color, participant: Participant) -> Self {
        Self { setup: self.setup.player(color, participant), ..self }
    }

    /// Bounds every move of the computer's.
    pub fn limits(self, limits: Limits) -> Self {
        Self { runner: self.runner.move_limits(limits), ..self }
    }

    /// Keeps the games and the settings here, instead of in the platform's usual folders.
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
        terminal::run(self.into_host(store, None))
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
        let game = Self { setup: self.setup.untimed(), ..self };
        vt100::run(game.into_host(store, Some(Vocabulary::VT100)))
    }

    pub(crate) fn into_host(self, store: Store, vocabulary: Option<Vocabulary>) -> Host {
        let mut host = Host::new(self.setup, self.record, self.runner, store, vocabulary);
        if let Some(games) = self.collection {
            host.take_collection(games);
        }
        host
    }
}

impl fmt::Debug for TerminalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TerminalGame").field("setup", &self.setup).finish_non_exhaustive()
    }
}
