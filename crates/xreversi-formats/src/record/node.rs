//! Reading one node of a record.

use std::fmt;

use xreversi_core::{Game, Move, Opening, Position, Scoring};

use crate::record::Record;
use crate::record::notes::Notes;
use crate::record::tree::NodeId;
use crate::record::verdict::Verdict;

/// A position in a [`Record`], with the move that led to it. A pass has a node of its own.
///
/// ```
/// use xreversi_formats::Record;
///
/// let record: Record = "(;GM[2];B[fe](;W[df])(;W[ff]C[Diagonal]))".parse()?;
/// for reply in record.find(&["f5".parse()?]).unwrap().children() {
///     println!("{}: {}", reply.game(), reply.notes().comment);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) record: &'a Record,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// The node's id, which the methods that change the record take.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The move that leads here. The root has none.
    pub fn played(self) -> Option<Move> {
        (self.id != NodeId::ROOT).then(|| self.record.tree.played(self.id))
    }

    /// The node before. The root has none.
    pub fn parent(self) -> Option<Self> {
        self.record.tree.parent(self.id).map(|id| Self { id, ..self })
    }

    /// The nodes that follow, that of the main line first.
    pub fn children(self) -> impl Iterator<Item = Self> + use<'a> {
        self.record.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// The node that this move leads to, if the record has it.
    pub fn child(self, m: Move) -> Option<Self> {
        self.record.tree.child(self.id, m).map(|id| Self { id, ..self })
    }

    /// The node's comment, marks, clock and score.
    pub fn notes(self) -> &'a Notes {
        self.record.tree.notes(self.id)
    }

    /// The moves that lead here from the start, as in [`Game::moves`].
    pub fn line(self) -> Vec<Move> {
        let tree = &self.record.tree;
        tree.path(self.id).into_iter().map(|id| tree.played(id)).collect()
    }

    /// The position here.
    pub fn position(self) -> Position {
        self.line().into_iter().fold(self.record.start, |at, m| at.after_unchecked(m))
    }

    /// The game up to here, with the record's handicap, and as much of its opening and of its
    /// dealt moves as this line shares.
    pub fn game(self) -> Game {
        let (record, line) = (self.record, self.line());
        let mut game = match record.opening {
            Some(opening) => Game::new(record.size(), opening),
            None => Game::from_position(record.start),
        };
        if !line.starts_with(game.moves()) {
            game = Game::new(record.size(), Opening::Original);
        }
        // The handicap and the moves were checked on their way into the record.
        let _ = game.set_handicap(record.handicap);
        let _ = line[game.moves().len()..].iter().try_for_each(|&m| game.play(m));
        if record.dealt > 0 {
            let shared = record.end().line().into_iter().zip(line).take_while(|(a, b)| a == b);
            game.set_dealt(shared.filter(|&(m, _)| m != Move::Pass).count().min(record.dealt));
        }
        game
    }

    /// The result of the line that ends here: the recorded one, or else the one on the board.
    pub fn result(self) -> Option<Verdict> {
        self.notes().result.or_else(|| Verdict::of(&self.game(), Scoring::DiscsOnBoard))
    }

    /// Whether the main line goes through it, or ends at it.
    pub fn is_on_main_line(self) -> bool {
        self.record.tree.ancestors(self.record.end).any(|id| id == self.id)
    }

    /// The end of the line through this node. Off the main line that is the node itself if it has
    /// a recorded result, and otherwise where its first children lead.
    pub fn line_end(self) -> Self {
        if self.is_on_main_line() {
            return self.record.end();
        } else if self.notes().result.is_some() {
            return self;
        }
        std::iter::successors(Some(self), |node| node.children().next()).last().unwrap_or(self)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.game().transcript();
        f.debug_struct("Node").field("line", &line).field("notes", self.notes()).finish()
    }
}
