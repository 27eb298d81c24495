//! Changing the tree of a record.

use xreversi_core::{Game, Handicap, HandicapError, IllegalMove, Move, Opening};

use crate::record::Record;
use crate::record::notes::Notes;
use crate::record::tree::{NodeId, Tree};
use crate::record::verdict::Verdict;

impl Record {
    /// Makes `game` the main line, with its handicap, and puts the cursor at its end.
    ///
    /// What it leaves of the old main line stays as a variation, as far as its last result,
    /// comment, mark, score or fork. A game from another start replaces the whole tree, since no
    /// line of that could be played from there.
    ///
    /// ```
    /// use xreversi_formats::Record;
    ///
    /// let mut record: Record = "(;GM[2]RE[W+R];B[fe];W[df])".parse()?;
    /// let resigned = record.end().id();
    /// record.set_game(&"f5f6".parse()?);
    /// assert_eq!(record.result(), None);
    /// assert!(record.node(resigned).unwrap().result().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_game(&mut self, game: &Game) {
        if game.start() != self.start {
            (self.start, self.tree, self.end) = (game.start(), Tree::new(), NodeId::ROOT);
        }
        let (mut left, end) = (self.end, self.tree.add_line(game.moves()));
        self.take_main_line(end, game);
        while left != end
            && self.tree.children(left).next().is_none()
            && !self.tree.notes(left).outlasts_its_move()
            && let Some(parent) = self.tree.parent(left)
        {
            self.tree.remove(std::mem::replace(&mut left, parent));
        }
    }

    /// Takes up the changes to a [`game`](Self::game) of this record, as [`set_game`](Self::set_game)
    /// does. If there are none, the cursor stays where it is. A result that was recorded under
    /// another handicap is taken away, since it may have the wrong winner.
    pub fn update_game(&mut self, game: &Game) {
        let main_line = self.game();
        if (game, game.undone()) != (&main_line, main_line.undone()) {
            if game.moves() == main_line.moves() && game.handicap() != main_line.handicap() {
                self.set_result(None);
            }
            self.set_game(game);
        }
    }

    /// Records the result of the main line, or takes it away.
    pub fn set_result(&mut self, result: Option<Verdict>) {
        let notes = self.tree.notes_mut(self.end);
        (notes.result, notes.unknown.result) = (result, None);
    }

    /// Sets or removes the handicap.
    ///
    /// # Errors
    ///
    /// If the board is too small for it. Nothing has changed.
    pub fn set_handicap(&mut self, handicap: Option<Handicap>) -> Result<(), HandicapError> {
        Game::from_position(self.start).set_handicap(handicap)?;
        self.handicap = handicap;
        Ok(())
    }

    /// Adds whatever of these moves from the start is new, and gives the node after them. The main
    /// line stays as it is.
    ///
    /// # Errors
    ///
    /// If a move is not legal. Nothing is added.
    pub fn add_line(&mut self, line: &[Move]) -> Result<NodeId, IllegalMove> {
        let mut game = Game::from_position(self.start);
        line.iter().try_for_each(|&m| game.play(m))?;
        Ok(self.tree.add_line(line))
    }

    /// The notes of a node, to change them. `None` if the node has been removed.
    pub fn notes_mut(&mut self, id: NodeId) -> Option<&mut Notes> {
        self.tree.contains(id).then(|| self.tree.notes_mut(id))
    }

    /// Says where play stands. Returns `false` if the node has been removed.
    pub fn set_cursor(&mut self, id: NodeId) -> bool {
        let is_there = self.tree.contains(id);
        self.cursor = if is_there { id } else { self.cursor };
        is_there
    }

    /// Makes the [line](crate::Node::line_end) through this node the main line, and puts the cursor
    /// at its end. The old main line becomes a variation, with its result. Returns `false`, and
    /// changes nothing, unless the node is in a variation.
    pub fn promote(&mut self, id: NodeId) -> bool {
        let Some(node) = self.node(id).filter(|node| !node.is_on_main_line()) else { return false };
        let end = node.line_end();
        self.take_main_line(end.id(), &end.game());
        true
    }

    /// Removes this node and all that follows it. A cursor that was there goes to the end of the
    /// main line. Returns `false`, and changes nothing, unless the node is in a variation.
    pub fn remove(&mut self, id: NodeId) -> bool {
        let is_variation = self.node(id).is_some_and(|node| !node.is_on_main_line());
        if is_variation {
            self.tree.remove(id);
            self.cursor = if self.tree.contains(self.cursor) { self.cursor } else { self.end };
        }
        is_variation
    }

    /// Has the main line end here. For a reader, which knows that the opening still holds.
    pub(crate) fn end_at(&mut self, end: NodeId) {
        self.tree.lead_with(end);
        (self.end, self.cursor) = (end, end);
    }

    /// `game` is the one that leads to `end`.
    fn take_main_line(&mut self, end: NodeId, game: &Game) {
        self.end_at(end);
        (self.opening, self.handicap) = (game.opening(), game.handicap());
        let is_simulated = matches!(self.opening, Some(Opening::OriginalRandom { .. }));
        self.dealt = if is_simulated && game.dealt() == 4 { 0 } else { game.dealt() };
        self.undone = game.undone().into();
    }
}
