//! What each record of a match says beside its moves.

use xreversi_ai::MatchGame;
use xreversi_core::{Color, Game};
use xreversi_formats::{Ending, Record, Verdict};

/// What each record of a match says beside its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The names of the first player and of the second.
    pub players: [String; 2],
    /// The match's [event](xreversi_ai::Match::event).
    pub event: String,
}

impl Heading {
    /// The record to keep of a game.
    pub fn record(&self, game: &MatchGame) -> Record {
        let mut record = self.over(game.game().clone(), game.first_color());
        record.set_result(game.forfeit().map(|it| Verdict::win(!it.color(), Ending::Forfeit)));
        record
    }

    /// A record of a game in which the first player has `first_color`.
    pub(super) fn over(&self, game: Game, first_color: Color) -> Record {
        let mut record = Record::new(game);
        [record.black, record.white] =
            Color::ALL.map(|color| Some(self.players[usize::from(color != first_color)].clone()));
        record.event = Some(self.event.clone());
        record
    }
}
