//! How a session begins.

use xreversi_ai::{BookSource, Participant};
use xreversi_core::{BoardSize, Color, Handicap, Opening, Size};
use xreversi_formats::Record;

use crate::progress::Progress;
use crate::saved::SavedGame;
use crate::settings::{OpeningKind, Settings};

/// How a [`Session`](crate::Session) begins.
///
/// The board, opening, handicap and players that are set here overrule the
/// [`settings`](Self::settings) for this session only, and are not remembered.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    pub(crate) seed: u64,
    pub(crate) remembered: Settings,
    pub(crate) progress: Progress,
    pub(crate) game: Option<Record>,
    pub(crate) saved_game: Option<SavedGame>,
    pub(crate) resumes_unasked: bool,
    pub(crate) today: Option<String>,
    pub(crate) players: [Option<Participant>; 2],
    pub(crate) book: Option<BookSource>,
    size: Option<BoardSize>,
    opening: Option<Opening>,
    handicap: Option<Handicap>,
    pub(crate) is_untimed: bool,
}

impl Setup {
    /// A new game with the default settings. The seed makes the toss and the computer's play
    /// repeatable.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// The settings that were last saved.
    pub fn settings(self, settings: Settings) -> Self {
        Self { remembered: settings, ..self }
    }

    /// The progress that was last saved.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// The game that was last saved. If it is [worth resuming](SavedGame::is_worth_resuming), the
    /// person is asked whether to go on with it.
    pub fn saved_game(self, saved: impl Into<SavedGame>) -> Self {
        Self { saved_game: Some(saved.into()), ..self }
    }

    /// Shows the saved game as it was left, whatever it is, and asks nothing. This suits a page,
    /// which may be loaded again at any moment.
    pub fn resume_unasked(self) -> Self {
        Self { resumes_unasked: true, ..self }
    }

    /// The date for the games that are played, as in `2026-12-30`. See
    /// [`Session::set_today`](crate::Session::set_today).
    pub fn today(self, date: &str) -> Self {
        Self { today: Some(date.into()), ..self }
    }

    /// Goes on with this game, instead of a new one or the saved one.
    pub fn game(self, record: impl Into<Record>) -> Self {
        Self { game: Some(record.into()), ..self }
    }

    /// The board for new games.
    pub fn size(self, size: impl Size) -> Self {
        Self { size: Some(size.board_size()), ..self }
    }

    /// The opening for new games. A simulated one is drawn from the seed of [`new`](Self::new).
    pub fn opening(self, opening: Opening) -> Self {
        Self { opening: Some(opening), ..self }
    }

    /// The handicap for new games. If a toss swaps the colours, it follows its player.
    pub fn handicap(self, handicap: Handicap) -> Self {
        Self { handicap: Some(handicap), ..self }
    }

    /// Who plays this colour, unless a toss swaps the colours.
    pub fn player(mut self, color: Color, participant: Participant) -> Self {
        self.players[color as usize] = Some(participant);
        self
    }

    /// The book that a study shows, in place of the built-in one. The computer's is the
    /// [runner's](crate::JobRunner::book).
    pub fn book(self, book: impl Into<BookSource>) -> Self {
        Self { book: Some(book.into()), ..self }
    }

    /// Has no clocks, starts no replay at the end of a game, and takes a resignation at its word.
    /// This is for a front end that shows nothing while it waits for a typed line.
    pub fn untimed(self) -> Self {
        Self { is_untimed: true, ..self }
    }

    pub(crate) fn settings_in_force(&self) -> Settings {
        let mut settings = self.remembered.clone();
        settings.size = self.size.unwrap_or(settings.size);
        settings.opening = self.opening.map_or(settings.opening, OpeningKind::of);
        settings.handicap = self.handicap.or(settings.handicap);
        settings.instant_replay &= !self.is_untimed;
        settings.clock.take_if(|_| self.is_untimed);
        for (player, given) in settings.players.iter_mut().zip(&self.players) {
            if let Some(given) = given {
                *player = given.clone();
            }
        }
        settings
    }
}
