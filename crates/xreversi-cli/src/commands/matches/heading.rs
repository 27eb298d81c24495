//! What each record of a match says beside its moves.

use xreversi_ai::MatchGame;
use xreversi_core::{Color, Game};
use xreversi_formats::{Ending, Record, Verdict};

pub struct Heading {
    /// P and Q.
    pub players: [String; 2],
    pub event: String,
}

impl Heading {
    pub fn record(&self, game: &MatchGame) -> Record {
        let mut record = self.over(game.game().clone(), game.first_color());
        record.result =
            game.forfeit().map(|forfeit| Verdict::win(!forfeit.color(), Ending::Forfeit));
        record
    }

    /// A record of a game in which P has `first_color`.
    pub fn over(&self, game: Game, first_color: Color) -> Record {
        let mut record = Record::new(game);
        [record.black, record.white] =
            Color::ALL.map(|color| Some(self.players[usize::from(color != first_color)].clone()));
        record.event = Some(self.event.clone());
        record
    }
}
