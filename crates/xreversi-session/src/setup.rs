//! How a session begins.

use xreversi_ai::BookSource;
use xreversi_core::{BoardSize, Color, Handicap, Opening, Size};
use xreversi_formats::Record;

use crate::participant::Participant;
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
    pub(crate) game: Option<Record>,
    pub(crate) saved_game: Option<Record>,
    pub(crate) players: [Option<Participant>; 2],
    pub(crate) book: Option<BookSource>,
    size: Option<BoardSize>,
    opening: Option<Opening>,
    handicap: Option<Handicap>,
    is_untimed: bool,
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

    /// The game that was last saved. If it is [worth keeping](crate::is_worth_keeping), the
    /// person is asked whether to go on with it.
    pub fn saved_game(self, record: Record) -> Self {
        Self { saved_game: Some(record), ..self }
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

    /// Has no clocks, and starts no replay at the end of a game. This is for a front end that
    /// shows nothing while it waits for the person.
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
