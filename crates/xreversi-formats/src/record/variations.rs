//! A record as a tree: its variations and its comments.
//!
//! The main line is always `Record::game`, which the user may change at any time. So the tree holds
//! only as much of it as leads to a comment or a fork.

use xreversi_core::{Game, IllegalMove, Move};

use crate::record::Record;
use crate::record::move_tree::MoveTree;

/// # Variations and comments
///
/// A position is named by its *line*: the moves that lead to it from the start, passes included, as
/// in [`Game::moves`]. The main line is that of [`game`](Self::game). SGF keeps the whole tree.
///
/// ```
/// use xreversi_core::Game;
/// use xreversi_formats::Record;
///
/// let mut record = Record::new("f5d6c3".parse()?);
/// let diagonal: Game = "f5f6".parse()?;
/// record.add_variation(diagonal.moves())?;
/// record.set_comment(diagonal.moves(), "The diagonal opening")?;
///
/// let saved: Record = record.to_sgf().parse()?;
/// assert_eq!(saved.continuations(&["f5".parse()?]), ["d6".parse()?, "f6".parse()?]);
/// assert_eq!(saved.comment(diagonal.moves()), Some("The diagonal opening"));
/// assert_eq!(saved.game.transcript(), "f5d6c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Record {
    /// Whether it has any variation or comment.
    pub fn is_annotated(&self) -> bool {
        let Some(tree) = self.tree() else { return false };
        let path = tree.path(self.game.moves());
        path.iter().enumerate().any(|(depth, &node)| {
            let on_main_line = usize::from(depth + 1 < path.len());
            !tree[node].comment.is_empty() || tree[node].children.len() > on_main_line
        })
    }

    /// The moves that follow `line`, that of the main line first.
    pub fn continuations(&self, line: &[Move]) -> Vec<Move> {
        let main = self.game.moves().strip_prefix(line).and_then(<[_]>::first).copied();
        let others = self.tree().into_iter().flat_map(|tree| {
            let children = tree.find(line).into_iter().flat_map(|node| &tree[node].children);
            children.map(|&child| tree[child].m)
        });
        main.into_iter().chain(others.filter(|&m| Some(m) != main)).collect()
    }

    /// The whole game that goes through `line`: the main one if it can, and otherwise on by the
    /// first continuation of each position. `None` if the record has no such line.
    pub fn variation(&self, line: &[Move]) -> Option<Game> {
        if self.game.moves().starts_with(line) {
            return Some(self.game.clone());
        }
        let tree = self.tree()?;
        let (mut node, mut game) = (tree.find(line)?, self.game_after(line).ok()?);
        while let Some(&next) = tree[node].children.first() {
            game.play(tree[next].m).ok()?;
            node = next;
        }
        Some(game)
    }

    /// Adds whatever of `line` is new. The main line stays as it is.
    ///
    /// # Errors
    ///
    /// If a move is not legal. Nothing is added.
    pub fn add_variation(&mut self, line: &[Move]) -> Result<(), IllegalMove> {
        self.game_after(line)?;
        self.edit_tree(|tree| tree.add_line(line));
        Ok(())
    }

    /// Removes the last move of `line`, and all that follows it. Returns `false`, and removes
    /// nothing, if that move is on the main line or is not there.
    pub fn remove_variation(&mut self, line: &[Move]) -> bool {
        let path = self.tree().map(|tree| tree.path(line)).unwrap_or_default();
        let is_variation = path.len() > line.len() && !self.game.moves().starts_with(line);
        if let (true, &[.., parent, child]) = (is_variation, &path[..]) {
            self.edit_tree(|tree| tree.remove(parent, child));
        }
        is_variation
    }

    /// Makes the [`variation`](Self::variation) through `line` the main line, and the main line a
    /// variation. A recorded result was that of the old main line, and becomes a comment at its
    /// end. Returns `false` if `line` is on the main line or is not there.
    pub fn promote_variation(&mut self, line: &[Move]) -> bool {
        let Some(new) = self.variation(line).filter(|new| *new != self.game) else { return false };
        let (old, result) = (std::mem::replace(&mut self.game, new), self.result.take());
        self.edit_tree(|tree| {
            let end = tree.lead_with(old.moves());
            if let Some(result) = result {
                add_paragraph(&mut tree[end].comment, &format!("Result: {result}."));
            }
        });
        true
    }

    /// The comment on the position after `line`. It is someone else's text.
    pub fn comment(&self, line: &[Move]) -> Option<&str> {
        let tree = self.tree()?;
        Some(&*tree[tree.find(line)?].comment).filter(|text| !text.is_empty())
    }

    /// Sets the comment on the position after `line`, which is added if it is new. Blank text
    /// removes the comment.
    ///
    /// # Errors
    ///
    /// If a move is not legal. Nothing is changed.
    pub fn set_comment(&mut self, line: &[Move], text: &str) -> Result<(), IllegalMove> {
        self.game_after(line)?;
        self.edit_tree(|tree| {
            let node = tree.add_line(line);
            tree[node].comment = text.trim().into();
        });
        Ok(())
    }

    /// The game as it stands in a variation that is being played on, if one is marked.
    pub fn bookmark(&self) -> Option<Game> {
        let line = self.bookmark.as_deref().filter(|_| self.is_annotated())?;
        self.variation(line).and_then(|_| self.game_after(line).ok())
    }

    /// Marks where play is to go on, if not at the end of the main line. The mark counts only
    /// while the record has that line and [is annotated](Self::is_annotated).
    pub fn set_bookmark(&mut self, line: Option<&[Move]>) {
        self.bookmark = line.map(<[_]>::to_vec);
    }

    /// A tree from another start was left behind by another game.
    pub(crate) fn tree(&self) -> Option<&MoveTree> {
        self.tree.as_deref().filter(|tree| tree.start == self.game.start())
    }

    pub(crate) fn edit_tree<R>(&mut self, edit: impl FnOnce(&mut MoveTree) -> R) -> R {
        let start = self.game.start();
        self.tree.take_if(|tree| tree.start != start);
        let tree = self.tree.get_or_insert_with(|| Box::new(MoveTree::new(start)));
        let result = edit(tree);
        tree.trim(self.game.moves());
        result
    }

    /// With the main line's handicap, and its opening as far as the two agree.
    fn game_after(&self, line: &[Move]) -> Result<Game, IllegalMove> {
        let shared = self.game.moves().iter().zip(line).take_while(|(main, other)| main == other);
        let placements = shared.filter(|(m, _)| **m != Move::Pass).count();
        let mut game = self.game.up_to(placements).unwrap_or_default();
        line[game.moves().len()..].iter().try_for_each(|&m| game.play(m))?;
        Ok(game)
    }
}

/// Adds to a comment, after a blank line.
pub(crate) fn add_paragraph(comment: &mut String, text: &str) {
    let text = text.trim();
    if !comment.is_empty() && !text.is_empty() {
        comment.push_str("\n\n");
    }
    comment.push_str(text);
}
