//! The list of moves, with its variations, and the graph of the review.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::MoveReview;
use xreversi_core::{Color, Move};
use xreversi_formats::Node;
use xreversi_session::Session;

use super::study::shortened;

/// A file may have more moves in its variations than a page can hold. Past this many, or this deep,
/// only the line on show and its forks are listed.
const MOST_SIDE_MOVES: usize = 400;
const DEEPEST: usize = 8;
/// The characters of a comment that stand in the list.
const COMMENT_START: usize = 140;

#[derive(Debug, Serialize, Tsify)]
pub(super) struct MoveTree {
    /// In a study the record's main line, and otherwise the line on show.
    trunk: Vec<MoveNode>,
    /// In a study, the line on show.
    studied: Option<Vec<MoveNode>>,
    /// The moves that lead to the position on show.
    #[tsify(type = "string[]")]
    shown: Vec<Move>,
}

#[derive(Debug, Serialize, Tsify)]
struct MoveNode {
    #[tsify(type = "string")]
    name: Move,
    /// Placed discs are counted, and passes are not.
    number: usize,
    color: Color,
    /// 1 for a mistake, and 2 for one that turned the game.
    marks: u8,
    comment: Option<String>,
    /// The lines that have another move in place of this one.
    variations: Vec<Vec<MoveNode>>,
}

struct Walk<'a> {
    session: &'a Session,
    /// The mark of each move of the game in play.
    marks: Vec<u8>,
    side_moves: usize,
}

impl MoveTree {
    pub(super) fn of(session: &Session) -> Self {
        let mut walk = Walk { session, marks: marks(session), side_moves: 0 };
        let shown = session.line().moves()[..session.shown().moves].to_vec();
        let line = session.line().moves();
        let line = (1..=line.len()).map(|moves| walk.node(&line[..moves])).collect();
        match session.study() {
            // What is tried after the last move of the game is listed as if it went on.
            Some(_) => {
                Self { trunk: walk.line(Vec::new(), 0, Vec::new()), studied: Some(line), shown }
            }
            None => Self { trunk: line, studied: None, shown },
        }
    }
}

fn marks(session: &Session) -> Vec<u8> {
    let mut reviews = session.review().iter();
    let of =
        |review: &MoveReview| u8::from(review.is_mistake()) + u8::from(review.is_turning_point());
    let moves = session.game().moves().iter();
    moves.map(|m| m.square().and_then(|_| reviews.next()).map_or(0, of)).collect()
}

impl Walk<'_> {
    /// The node of the last move of `line`.
    fn node(&self, line: &[Move]) -> MoveNode {
        let (game, last) = (self.session.game(), line.len() - 1);
        let first = self.session.line().start().to_move();
        let notes =
            self.session.study().and_then(|_| self.session.record().find(line)).map(Node::notes);
        let comment = notes
            .and_then(|it| [&it.comment, &it.preface].into_iter().find(|text| !text.is_empty()));
        MoveNode {
            name: line[last],
            number: 1 + line[..last].iter().filter(|&&m| m != Move::Pass).count(),
            color: if last.is_multiple_of(2) { first } else { !first },
            marks: if game.moves().starts_with(line) { self.marks[last] } else { 0 },
            comment: comment.map(|text| shortened(text, COMMENT_START)),
            variations: Vec::new(),
        }
    }

    /// Adds to `nodes` the moves that go on from `line`, by the first continuation of each.
    fn line(
        &mut self,
        mut line: Vec<Move>,
        depth: usize,
        mut nodes: Vec<MoveNode>,
    ) -> Vec<MoveNode> {
        while let [first, others @ ..] = &self.continuations(&line)[..] {
            let is_shown = self.session.line().moves().starts_with(&line);
            if depth > 0 && !is_shown && (depth > DEEPEST || self.side_moves > MOST_SIDE_MOVES) {
                break;
            }
            self.side_moves += usize::from(depth > 0);
            let mut variations = Vec::new();
            for &other in others {
                let fork = [&line[..], &[other]].concat();
                if self.side_moves <= MOST_SIDE_MOVES || self.is_near_the_shown(&fork) {
                    self.side_moves += 1;
                    let head = vec![self.node(&fork)];
                    variations.push(self.line(fork, depth + 1, head));
                }
            }
            line.push(*first);
            nodes.push(MoveNode { variations, ..self.node(&line) });
        }
        nodes
    }

    fn continuations(&self, line: &[Move]) -> Vec<Move> {
        let children = self.session.record().find(line).into_iter().flat_map(Node::children);
        children.filter_map(Node::played).collect()
    }

    /// Whether the line is on show, or is one move on from the position that is.
    fn is_near_the_shown(&self, line: &[Move]) -> bool {
        let shown = self.session.line().moves();
        shown.starts_with(line) || line[..line.len() - 1] == shown[..self.session.shown().moves]
    }
}

/// The first mover's lead after each move of the game in play.
#[derive(Debug, Serialize, Tsify)]
pub(super) struct Graph {
    leads: Vec<f64>,
    marks: Vec<u8>,
    /// How many of its moves lead to the position on show, or to where that left the game.
    at: usize,
    /// The first mover's lead in the position on show, once it is known.
    lead: Option<f64>,
    /// The share of the review that is done, while it is under way.
    progress: Option<f64>,
}

impl Graph {
    pub(super) fn of(session: &Session) -> Self {
        Self {
            leads: session.leads(),
            marks: marks(session),
            at: session.shown().moves.min(session.moves_shared_with_game()),
            lead: session.shown_lead(),
            progress: session.review_progress(),
        }
    }
}
