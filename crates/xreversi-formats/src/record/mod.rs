//! A game, with all that is known about it.

pub(crate) mod date;
mod edit;
pub(crate) mod node;
pub(crate) mod notes;
pub(crate) mod omission;
pub(crate) mod place;
pub(crate) mod symmetry;
pub(crate) mod time_control;
pub(crate) mod tree;
pub(crate) mod unknown;
pub(crate) mod variant;
pub(crate) mod verdict;

use std::time::Duration;

use xreversi_core::{BoardSize, Color, Game, Handicap, Move, Opening, Position, Toss};

use crate::record::node::Node;
use crate::record::notes::Notes;
use crate::record::time_control::TimeControl;
use crate::record::tree::{NodeId, Tree};
use crate::record::unknown::{Origin, Unknown};
use crate::record::verdict::Verdict;

/// A game with its players, its result, its variations, and whatever else its file says.
///
/// The moves are one tree of [`Node`]s. The main line is a path through it, from the
/// [root](Self::root) to the [end](Self::end), and a result belongs to the node that ends a line.
/// Two records are equal if all of this is, and all that their readers kept without understanding
/// it. A result that is not recorded counts as the one on the board.
///
/// The text is as the file has it, so pass it through [`printable`](crate::printable) on its way
/// to a terminal.
///
/// ```
/// use xreversi_formats::Record;
///
/// let mut record = Record::new("f5d6c3".parse()?);
/// record.black = Some("Ann".into());
/// let diagonal = record.add_line(&["f5".parse()?, "f6".parse()?])?;
/// record.notes_mut(diagonal).unwrap().comment = "The diagonal opening".into();
///
/// let saved: Record = record.to_sgf().parse()?;
/// assert_eq!(saved, record);
/// assert_eq!(saved.game().transcript(), "f5d6c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// The name of the player with black.
    pub black: Option<String>,
    /// The name of the player with white.
    pub white: Option<String>,
    /// Black's rating or rank, as the record gives it.
    pub black_rating: Option<String>,
    /// White's rating or rank, as the record gives it.
    pub white_rating: Option<String>,
    /// When the game was played, in whatever form the record gives.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The round of the event.
    pub round: Option<String>,
    /// The town or server.
    pub place: Option<String>,
    /// The name of the game, or of the opening or the problem that it shows.
    pub title: Option<String>,
    /// The discs that a recorded result takes off black's lead. The board's result ignores it.
    pub komi: Option<f64>,
    /// The time that each side was given.
    pub time_control: Option<TimeControl>,
    /// What black and white have left now, in a game that is played on the clock.
    pub clocks: Option<[Duration; 2]>,
    /// The toss of an 1888 opening.
    pub toss: Option<Toss>,

    pub(crate) unknown: Unknown,
    /// The format whose file had notes or variations among the moves in a way that other programs
    /// may not read. Only then are they written so.
    pub(crate) free_layout: Option<Origin>,
    start: Position,
    /// The opening of the main line.
    opening: Option<Opening>,
    handicap: Option<Handicap>,
    /// The discs of the main line that were dealt, where the opening does not say as much.
    pub(crate) dealt: usize,
    pub(crate) tree: Tree,
    end: NodeId,
    cursor: NodeId,
    /// The moves that were taken back from the end, in the order for redo.
    undone: Vec<Move>,
}

/// A format's names for the texts of a record, in the order of [`Record::texts`].
pub(crate) type Labels = [&'static str; 9];

impl Record {
    /// A record of nothing but the game, and the toss of a simulated opening.
    pub fn new(game: Game) -> Self {
        let mut record = Self {
            black: None,
            white: None,
            black_rating: None,
            white_rating: None,
            date: None,
            event: None,
            round: None,
            place: None,
            title: None,
            komi: None,
            time_control: None,
            clocks: None,
            toss: game.opening().and_then(|opening| opening.toss()),
            unknown: Unknown::NONE,
            free_layout: None,
            start: game.start(),
            opening: None,
            handicap: None,
            dealt: 0,
            tree: Tree::new(),
            end: NodeId::ROOT,
            cursor: NodeId::ROOT,
            undone: Vec::new(),
        };
        record.set_game(&game);
        record
    }

    /// The main line, with its start, its handicap, and the moves that were taken back.
    pub fn game(&self) -> Game {
        let mut game = self.end().game();
        let ahead = self.undone.iter().take_while(|&&m| game.play(m).is_ok()).count();
        (0..ahead).for_each(|_| _ = game.undo());
        game
    }

    /// The result of the main line: the recorded one, or else the one on the board.
    pub fn result(&self) -> Option<Verdict> {
        self.end().result()
    }

    /// The result that the record states for the main line. It need not follow from the moves.
    pub fn recorded_result(&self) -> Option<Verdict> {
        self.end().notes().result
    }

    /// The name of the player with this colour.
    pub fn player(&self, color: Color) -> Option<&str> {
        [&self.black, &self.white][color as usize].as_deref()
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.start.size()
    }

    /// The handicap, which holds for every line.
    pub fn handicap(&self) -> Option<Handicap> {
        self.handicap
    }

    /// The start, before any move. In an 1888 opening that is the empty board.
    pub fn root(&self) -> Node<'_> {
        self.at(NodeId::ROOT)
    }

    /// The end of the main line. Any moves that follow it are variations.
    pub fn end(&self) -> Node<'_> {
        self.at(self.end)
    }

    /// Where play stands: at the end of the main line, unless it was [moved](Self::set_cursor).
    pub fn cursor(&self) -> Node<'_> {
        self.at(self.cursor)
    }

    /// The node with this id, unless it has been removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.tree.contains(id).then(|| self.at(id))
    }

    /// The node after these moves from the start, passes included, if the record has them.
    pub fn find(&self, line: &[Move]) -> Option<Node<'_>> {
        line.iter().try_fold(self.root(), |node, &m| node.child(m))
    }

    /// Every node, each before those that follow it, and the main line first.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.walk(NodeId::ROOT).map(|(id, _)| self.at(id))
    }

    /// Whether it has any variation, comment or mark.
    pub fn is_annotated(&self) -> bool {
        self.has_variations() || self.nodes().any(|node| node.notes().has_annotation())
    }

    /// Whether any of its lines has ended, on the board or with a recorded result.
    pub fn has_finished_line(&self) -> bool {
        let mut above = vec![self.start];
        self.tree.walk(NodeId::ROOT).any(|(id, depth)| {
            if depth > 0 {
                above.truncate(depth);
                above.push(above[depth - 1].after_unchecked(self.tree.played(id)));
            }
            let is_leaf = || self.tree.children(id).next().is_none();
            self.tree.notes(id).result.is_some() || is_leaf() && above[depth].is_over()
        })
    }

    /// The value of a property, tag or column of the head that has no field here, such as SGF's
    /// `AN` or PGN's `Annotator`.
    pub fn property(&self, name: &str) -> Option<&str> {
        let property = self.unknown.properties.iter().find(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }

    pub(crate) fn at(&self, id: NodeId) -> Node<'_> {
        Node { record: self, id }
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.nodes().count() > self.tree.ancestors(self.end).count()
    }

    pub(crate) fn text_values(&self) -> [Option<&str>; 9] {
        let Self {
            black, white, date, event, place, round, title, black_rating, white_rating, ..
        } = self;
        [black, white, date, event, place, round, title, black_rating, white_rating]
            .map(Option::as_deref)
    }

    pub(crate) fn texts(&mut self) -> [&mut Option<String>; 9] {
        let Self { black, white, date, event, place, round, title, .. } = self;
        [
            black,
            white,
            date,
            event,
            place,
            round,
            title,
            &mut self.black_rating,
            &mut self.white_rating,
        ]
    }

    /// Fills in the texts from `value`, which looks a label up.
    pub(crate) fn set_texts(
        &mut self,
        labels: Labels,
        mut value: impl FnMut(&str) -> Option<String>,
    ) {
        for (text, label) in self.texts().into_iter().zip(labels) {
            *text = value(label).filter(|text| says_something(text));
        }
    }
}

/// Whether a text is more than a stand-in for what is not known, such as `?` or `????.??.??`.
pub(crate) fn says_something(text: &str) -> bool {
    !text.chars().all(|c| "?.".contains(c) || c.is_whitespace())
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        // Naming every field makes the compiler ask about a new one.
        fn head(record: &Record) -> impl PartialEq {
            let Record {
                black,
                white,
                black_rating,
                white_rating,
                date,
                event,
                round,
                place,
                title,
                komi,
                time_control,
                clocks,
                toss,
                unknown,
                free_layout,
                start,
                opening,
                handicap,
                dealt,
                undone,
                tree: _,
                end: _,
                cursor: _,
            } = record;
            let texts =
                [black, white, black_rating, white_rating, date, event, round, place, title];
            let game = (start, opening, handicap, dealt, undone, toss);
            (texts, komi, time_control, clocks, unknown, free_layout, game)
        }
        fn shape(record: &Record) -> impl Iterator<Item = (usize, Move, bool, bool)> {
            let Record { tree, end, cursor, .. } = record;
            let describe = |(id, depth)| (depth, tree.played(id), id == *end, id == *cursor);
            tree.walk(NodeId::ROOT).map(describe)
        }
        let with_result = |node: Node| Notes { result: node.result(), ..node.notes().clone() };
        let agree = |(one, other): (Node, Node)| {
            one.notes() == other.notes()
                || one.id == self.end && with_result(one) == with_result(other)
        };
        head(self) == head(other)
            && shape(self).eq(shape(other))
            && self.nodes().zip(other.nodes()).all(agree)
    }
}

/// A new game with the modern opening, on 8x8.
impl Default for Record {
    fn default() -> Self {
        Self::new(Game::default())
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}
