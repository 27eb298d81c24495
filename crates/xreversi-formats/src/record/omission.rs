//! What a format cannot keep of a record.

use std::fmt;

use xreversi_core::{Game, Move, Opening, Scoring};

use crate::record::Record;
use crate::record::notes::Notes;
use crate::record::tree::NodeId;
use crate::record::unknown::{Origin, Unknown};
use crate::record::verdict::Verdict;
use crate::text::{printable, printable_lines};

/// Something about a game that was not written, in whole or in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Omission {
    /// The moves that led to the position.
    Moves,
    /// The moves that were taken back, or the place where play stands in a variation.
    Cursor,
    /// The fact that the first moves were dealt, and not chosen.
    Dealt,
    /// The handicap.
    Handicap,
    /// The toss of the 1888 opening, or its seed.
    Toss,
    /// The names of the players.
    Players,
    /// Their ratings.
    Ratings,
    /// The date.
    Date,
    /// The event.
    Event,
    /// The round.
    Round,
    /// The town or server.
    Place,
    /// The game's title.
    Title,
    /// A recorded result.
    Result,
    /// The komi.
    Komi,
    /// The time control, or the times of the moves.
    Clocks,
    /// Variations.
    Variations,
    /// Comments.
    Comments,
    /// Marks on the board, or judgements of moves.
    Marks,
    /// The scores of moves or positions.
    Scores,
    /// Properties, tags or columns that only the game's own format has.
    Properties,
    /// Characters that were replaced: control characters, or those that would end a comment.
    Characters,
}

/// Writes what was lost, as in `the handicap`.
impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "the history of moves",
            Self::Cursor => "what was taken back or played on",
            Self::Dealt => "which moves were dealt",
            Self::Handicap => "the handicap",
            Self::Toss => "the toss",
            Self::Players => "the players",
            Self::Ratings => "the ratings",
            Self::Date => "the date",
            Self::Event => "the event",
            Self::Round => "the round",
            Self::Place => "the place",
            Self::Title => "the title",
            Self::Result => "all or part of the recorded result",
            Self::Komi => "the komi",
            Self::Clocks => "the clocks",
            Self::Variations => "the variations",
            Self::Comments => "the comments",
            Self::Marks => "the marks",
            Self::Scores => "the scores",
            Self::Properties => "properties of another format",
            Self::Characters => "some characters of the names or comments",
        })
    }
}

/// A copy of a record, out of which a writer takes what it writes. Whatever is left was lost, so
/// that no writer has to list what it does not know of.
pub(crate) struct Unwritten {
    pub(crate) record: Record,
    /// The main line.
    pub(crate) game: Game,
    /// Whether the opening, the toss, the handicap, the dealt moves and those taken back were.
    pub(crate) wrote_terms: bool,
    /// The node from which on all variations were written.
    pub(crate) wrote_variations_from: Option<NodeId>,
    omissions: Vec<Omission>,
}

impl Unwritten {
    pub(crate) fn new(record: &Record) -> Self {
        let (record, game) = (record.clone(), record.game());
        Self {
            record,
            game,
            wrote_terms: false,
            wrote_variations_from: None,
            omissions: Vec::new(),
        }
    }

    pub(crate) fn omit(&mut self, omission: Omission) {
        self.omissions.push(omission);
    }

    /// A name as it is written: safe to print, and on one line.
    pub(crate) fn name(&mut self, text: &str) -> String {
        self.replaced(text, printable(text).into())
    }

    /// A comment as it is written: safe to print, and with its lines.
    pub(crate) fn comment(&mut self, text: &str) -> String {
        self.replaced(text, printable_lines(text))
    }

    /// Gives `written` back. It is an omission if it differs from `text` by more than blanks.
    pub(crate) fn replaced(&mut self, text: &str, written: String) -> String {
        if !written.split_whitespace().eq(text.split_whitespace()) {
            self.omit(Omission::Characters);
        }
        written
    }

    /// Takes the result of the main line, and gives it as a format has it, in which the empty
    /// squares go to the winner. It is an omission if a recorded one would not read back.
    pub(crate) fn take_result(
        &mut self,
        origin: Origin,
        write: impl Fn(Verdict) -> String,
        read: impl Fn(&str) -> Option<Verdict>,
    ) -> Option<String> {
        let notes = self.record.tree.notes_mut(self.record.end);
        let recorded = notes.result.take();
        let is_own = |(from, text): &mut (_, String)| *from == origin && read(text) == recorded;
        if let Some((_, spelled)) = notes.unknown.result.take_if(is_own) {
            return Some(printable(&spelled).into());
        }
        let holds = |verdict: &Verdict| {
            read(&write(*verdict)).is_some_and(|back| {
                Verdict { margin: verdict.margin.and(back.margin), ..back } == *verdict
            })
        };
        let on_board = Verdict::of(&self.game, Scoring::EmptiesToWinner);
        let follows = self.follows_from_the_moves(recorded);
        let stated = recorded.filter(|verdict| holds(verdict) || !follows);
        if stated.is_some_and(|verdict| !holds(&verdict)) {
            self.omit(Omission::Result);
        }
        stated.or(on_board).map(write)
    }

    fn follows_from_the_moves(&self, result: Option<Verdict>) -> bool {
        let scorings = [Scoring::DiscsOnBoard, Scoring::EmptiesToWinner];
        scorings.into_iter().any(|scoring| result == Verdict::of(&self.game, scoring))
    }

    /// All that was not taken, in order.
    pub(crate) fn into_omissions(mut self) -> Vec<Omission> {
        let (record, game) = (&self.record, &self.game);
        let is_simulated = matches!(game.opening(), Some(Opening::OriginalRandom { .. }));
        let lost_terms = !self.wrote_terms;
        let head = [
            (
                Omission::Cursor,
                record.cursor != record.end || lost_terms && !game.undone().is_empty(),
            ),
            (Omission::Dealt, lost_terms && record.dealt > 0),
            (Omission::Handicap, lost_terms && game.handicap().is_some()),
            (Omission::Toss, lost_terms && (record.toss.is_some() || is_simulated)),
            (Omission::Players, record.black.is_some() || record.white.is_some()),
            (Omission::Ratings, record.black_rating.is_some() || record.white_rating.is_some()),
            (Omission::Date, record.date.is_some()),
            (Omission::Event, record.event.is_some()),
            (Omission::Round, record.round.is_some()),
            (Omission::Place, record.place.is_some()),
            (Omission::Title, record.title.is_some()),
            (Omission::Komi, record.komi.is_some_and(|komi| komi != 0.0)),
            (Omission::Clocks, record.time_control.is_some() || record.clocks.is_some()),
            (Omission::Variations, self.lost_variations()),
            (Omission::Properties, has_properties(&record.unknown)),
        ];
        let noted = record.nodes().filter(|node| !node.notes().is_empty());
        let notes = noted.flat_map(|node| {
            let follows =
                node.id() == record.end && self.follows_from_the_moves(node.notes().result);
            left_in(node.notes(), follows)
        });
        let left = head.into_iter().chain(notes).filter_map(|(it, is_left)| is_left.then_some(it));
        let left: Vec<_> = left.collect();
        self.omissions.extend(left);
        self.omissions.sort_unstable();
        self.omissions.dedup();
        self.omissions
    }

    fn lost_variations(&self) -> bool {
        let tree = &self.record.tree;
        if !self.record.has_variations() {
            return false;
        }
        // A lone move with a score is how OBF lists scores, and is lost as a score.
        let is_score = |id| tree.children(id).next().is_none() && tree.notes(id).score.is_some();
        let main = tree.path(self.record.end);
        let forks = [NodeId::ROOT].into_iter().chain(main.iter().copied()).enumerate();
        forks.take_while(|&(_, id)| Some(id) != self.wrote_variations_from).any(|(ply, id)| {
            tree.children(id).any(|it| main.get(ply) != Some(&it) && !is_score(it))
        })
    }

    /// The moves of the main line after the first `skipped`, each with its node.
    pub(crate) fn main_line(&self, skipped: usize) -> Vec<(NodeId, Move)> {
        let path = self.record.tree.path(self.record.end).into_iter();
        path.zip(self.game.moves().iter().copied()).skip(skipped).collect()
    }
}

fn left_in(notes: &Notes, result_follows: bool) -> [(Omission, bool); 7] {
    let Notes { comment, preface, judgement, marks, time_left, time_used, score, result, unknown } =
        notes;
    // Edax's `Void` and its `-127.000` say only that there is no result.
    let says_more = |(_, text): &(_, String)| !["Void", "-127.000"].contains(&&**text);
    let has_result =
        result.is_some() && !result_follows || unknown.result.as_ref().is_some_and(says_more);
    [
        (Omission::Comments, !comment.trim().is_empty() || !preface.trim().is_empty()),
        (Omission::Marks, judgement.is_some() || !marks.is_empty()),
        (Omission::Clocks, time_left.is_some() || time_used.is_some()),
        (Omission::Scores, score.is_some()),
        (Omission::Result, has_result),
        (Omission::Variations, !unknown.branches.is_empty()),
        (Omission::Properties, has_properties(unknown)),
    ]
}

/// SGF's `ST` says only how a viewer is to show the variations.
fn has_properties(unknown: &Unknown) -> bool {
    unknown.properties.iter().any(|it| (it.origin, &*it.name) != (Origin::Sgf, "ST"))
}
