//! Setting up a position.

use xreversi_core::{Color, Game, Position, Square};
use xreversi_formats::Record;

use super::Session;
use super::view::View;

impl Session {
    pub(super) fn edit_position(&mut self, position: Position) {
        self.stop_review();
        self.change_view(View::Editor(Box::new(Game::from_position(position))));
    }

    /// Changes one square, or none, and says whose turn it is.
    pub(super) fn edit_discs(&mut self, change: Option<(Square, Option<Color>)>, to_move: Color) {
        let mut discs = Color::ALL.map(|color| self.line().position().discs(color));
        if let Some((square, color)) = change {
            discs.iter_mut().for_each(|discs| discs.remove(square));
            if let Some(color) = color {
                discs[color as usize].insert(square);
            }
        }
        if let Ok(position) = Position::from_discs(discs[0], discs[1], to_move) {
            self.edit_position(position);
        }
    }

    /// As with a game that is loaded, the computer waits to be told to begin.
    pub(super) fn finish_editing(&mut self) {
        self.replace_game(Record::new(self.line().clone()));
        self.take_seats(None);
        self.pass_if_forced_and_save();
        self.is_paused = self.computer_to_move().is_some();
    }
}
