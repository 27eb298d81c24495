//! A study: stepping through the record's tree, with the values of each position.

use std::sync::Arc;

use xreversi_ai::Choice;
use xreversi_core::{Game, Move};
use xreversi_formats::{Collection, Explorer, Node, Record};

use super::{Studies, View};
use crate::arrival::ArrivalKind;
use crate::context::{Context, cut_at};
use crate::effect::Event;
use crate::job::Task;
use crate::play::Play;

/// What is known of the position that is being studied.
#[derive(Clone, Debug)]
pub struct Study {
    /// The line on show, to its end.
    pub(super) line: Game,
    /// How many of its moves are on the board.
    pub(super) moves: usize,
    values: Vec<Choice>,
    explorer: Option<Explorer>,
}

impl Study {
    /// The legal moves with their scores and lines, the best first. They deepen as reports come.
    pub fn values(&self) -> &[Choice] {
        &self.values
    }

    /// What was played from here in the [collection](crate::Session::set_collection), if there is one.
    pub fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()
    }

    /// The line and the number of moves on the board, as they are saved.
    pub(crate) fn place(&self) -> (Vec<Move>, usize) {
        (self.line.moves().into(), self.moves)
    }

    pub(super) fn value(&mut self, choice: Choice) {
        self.values.retain(|known| known.best_move() != choice.best_move());
        let at = self.values.partition_point(|known| known.score() >= choice.score());
        self.values.insert(at, choice);
    }
}

impl Studies {
    pub(crate) fn set_collection(&mut self, games: Arc<Collection>) {
        if let Some(View::Study(study)) = &mut self.view {
            study.explorer = Some(games.explore(cut_at(&study.line, study.moves).position()));
        }
        self.collection = Some(games);
    }

    /// Goes back to a [place](Study::place) that was saved, if the record has it.
    pub(crate) fn resume(
        &mut self,
        (line, moves): &(Vec<Move>, usize),
        play: &Play,
        cx: &mut Context,
    ) {
        if let Some(node) = play.record().find(line) {
            self.study_at(node.game(), *moves, play, cx);
        }
    }

    pub(super) fn consult(&mut self, record: Record, play: &mut Play, cx: &mut Context) {
        let (line, moves) = self.line(play);
        let shown = cut_at(line, moves).position();
        let mut explorer = Explorer::new(shown);
        explorer.add(1, &record);
        let is_here = self.study().is_some() && !explorer.games().is_empty();
        self.close();
        play.open(record.into(), ArrivalKind::Consulted, [None, None], cx);
        let (game, empties) = (play.game().clone(), shown.empty_squares().len());
        let earlier =
            game.history().filter(|(at, _)| is_here && at.empty_squares().len() > empties);
        let moves = earlier.count();
        self.study_at(game, moves, play, cx);
    }

    /// Shows a position of `line`, and starts on its values at once.
    pub(super) fn study_at(&mut self, line: Game, moves: usize, play: &Play, cx: &mut Context) {
        let moves = moves.min(line.moves().len());
        let is_one_on = line.moves()[..moves]
            .strip_prefix(self.shown_line(play))
            .is_some_and(|more| matches!(more, [Move::Place(_)] | [Move::Place(_), Move::Pass]));
        let game = cut_at(&line, moves);
        let explorer = self.collection().map(|games| games.explore(game.position()));
        cx.forget_position();
        self.view =
            Some(View::Study(Box::new(Study { line, moves, values: Vec::new(), explorer })));
        cx.cues.moved_at = is_one_on.then_some(cx.now);
        if game.to_move().is_some() {
            cx.start_job(game, Task::Values);
        }
        self.review.want(play.game(), cx);
        cx.announce(Event::Replayed);
    }

    /// Goes to the position after `line`, and on along the line in play if that goes through it.
    pub(super) fn study_line(&mut self, line: &[Move], play: &Play, cx: &mut Context) {
        let is_in_play = play.game().moves().starts_with(line);
        let other = play.record().find(line).filter(|_| !is_in_play);
        let whole = other.map_or_else(|| play.game().clone(), |node| node.line_end().game());
        self.study_at(whole, line.len(), play, cx);
    }

    /// The node of the last disc that was placed on the way to the position that is studied.
    pub(super) fn last_placement<'a>(&self, play: &'a Play) -> Option<Node<'a>> {
        let shown = play.record().find(self.shown_line(play)).filter(|_| self.study().is_some());
        std::iter::successors(shown, |node| node.parent())
            .find(|it| matches!(it.played(), Some(Move::Place(_))))
    }

    /// The line that has another move in place of the last, this many further on among them.
    pub(super) fn sibling(&self, by: isize, play: &Play) -> Option<Vec<Move>> {
        let last = self.last_placement(play)?;
        let all = || last.parent().into_iter().flat_map(Node::children);
        let at = all().position(|node| node.id() == last.id())?;
        Some(all().nth(at.checked_add_signed(by)?)?.line())
    }
}
