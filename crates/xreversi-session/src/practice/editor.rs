//! The editor: a position that is being set up, with its earlier states.

use xreversi_core::{Game, Position};

/// How many changes can be taken back.
const MOST_CHANGES: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    /// A game with no moves, from the position.
    pub(super) game: Game,
    /// The position that was on show when the editor opened.
    origin: Position,
    earlier: Vec<Position>,
    later: Vec<Position>,
}

impl Editor {
    pub(super) fn new(origin: Position) -> Self {
        Self { game: Game::from_position(origin), origin, earlier: Vec::new(), later: Vec::new() }
    }

    /// The position, if any work has gone into it.
    pub(crate) fn draft(&self) -> Option<Position> {
        Some(self.game.position()).filter(|&position| position != self.origin)
    }

    pub(super) fn set(&mut self, position: Position) {
        if position != self.game.position() {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_CHANGES - 1));
            self.earlier.push(self.game.position());
            (self.game, self.later) = (Game::from_position(position), Vec::new());
        }
    }

    pub(crate) fn can_undo(&self, is_redo: bool) -> bool {
        !if is_redo { &self.later } else { &self.earlier }.is_empty()
    }

    pub(crate) fn undo(&mut self, is_redo: bool) {
        let Self { game, earlier, later, .. } = self;
        let (from, to) = if is_redo { (later, earlier) } else { (earlier, later) };
        if let Some(position) = from.pop() {
            to.push(game.position());
            *game = Game::from_position(position);
        }
    }
}
