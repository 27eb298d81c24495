//! What is on show: the game, or something that it waits behind.

use std::sync::Arc;
use std::time::Duration;

use xreversi_ai::{Choice, MoveReview, ReviewSummary, opening_name};
use xreversi_core::{Bitboard, Color, Game, Move, Position, Square};
use xreversi_formats::{Collection, Mark, Node};

use super::Session;
use crate::pace::Speed;
use crate::practice::Practice;
use crate::practice::drill::Drill;
use crate::study::analysis::Study;
use crate::study::edits::comment_of;
use crate::study::replay::Replay;
use crate::study::review::shared_moves;

/// What a [`Session`] has on show. In all but [`Game`](Self::Game), the game and its clocks wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// The game, to be played.
    Game,
    /// A [`Replay`].
    Replay,
    /// A [`Study`].
    Study,
    /// A position that is being set up.
    Editor,
    /// A [`Drill`].
    Drill,
}

/// The position on show, and the move that led to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// The position to draw.
    pub position: Position,
    /// Where the last disc was placed.
    pub last: Option<Square>,
    /// The discs that it flipped.
    pub flips: Bitboard,
    /// How many moves of the [line](Session::line), passes among them, led here.
    pub moves: usize,
}

impl Session {
    /// What is on show.
    pub fn mode(&self) -> Mode {
        match self.practice {
            Practice::Editor(_) => Mode::Editor,
            Practice::Drill(_) => Mode::Drill,
            Practice::Closed if self.replay().is_some() => Mode::Replay,
            Practice::Closed if self.study().is_some() => Mode::Study,
            Practice::Closed => Mode::Game,
        }
    }

    /// The replay, while one is on show.
    pub fn replay(&self) -> Option<&Replay> {
        self.studies.replay()
    }

    /// The study, while it is on show.
    pub fn study(&self) -> Option<&Study> {
        self.studies.study()
    }

    /// The drill, while it is on show.
    pub fn drill(&self) -> Option<&Drill> {
        self.practice.drill()
    }

    /// The whole line that the position on show is part of: the [game](Self::game), a variation
    /// that is being studied, or a drill.
    pub fn line(&self) -> &Game {
        self.line_and_moves().0
    }

    /// The position to draw.
    pub fn shown(&self) -> Shown {
        let (game, moves) = self.line_and_moves();
        let placed =
            game.history().take(moves).filter_map(|(before, m)| Some((before, m.square()?)));
        let last = placed.last();
        Shown {
            position: game.history().nth(moves).map_or(game.position(), |(before, _)| before),
            last: last.map(|(_, square)| square),
            flips: last
                .map_or(Bitboard::empty(game.size()), |(before, square)| before.flips(square)),
            moves,
        }
    }

    /// Whether a disc may be placed on the position on show: in the game, or as a try.
    pub fn takes_moves(&self) -> bool {
        match self.mode() {
            _ if self.is_waiting() => false,
            Mode::Game => self.awaits_person(),
            Mode::Replay | Mode::Study => self.refuted().is_none(),
            Mode::Editor | Mode::Drill => self.drill().is_some_and(Drill::is_asking),
        }
    }

    /// How long ago the last move on show was made, unless it was reached some other way.
    pub fn since_move(&self) -> Option<Duration> {
        self.cx.cues.moved_at.map(|at| self.cx.now.saturating_sub(at))
    }

    /// The square to point out: a hint, or the move that was better than the [mistake on
    /// show](Self::shown_mistake).
    pub fn hint(&self) -> Option<Square> {
        self.shown_mistake().map_or(self.cx.cues.hint, |review| review.best().best_move().square())
    }

    /// The mistake that was made in the position that a replay or a study shows. Mark both its
    /// square and the better one.
    pub fn shown_mistake(&self) -> Option<&MoveReview> {
        self.studies.shown_mistake(&self.play)
    }

    /// The mistake whose [refutation](crate::StudyAction::Refute) the replay shows.
    pub fn refuted(&self) -> Option<&MoveReview> {
        self.studies.refuted()
    }

    /// The marks that the record has on the position on show.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.shown_node().into_iter().flat_map(|node| &node.notes().marks)
    }

    /// The side that has had to pass, until a person has seen that and moved.
    pub fn passer(&self) -> Option<Color> {
        self.cx.cues.pass.map(|(color, _)| color)
    }

    /// Whether that pass was made only just now, so that nothing else is happening yet.
    pub fn is_pass_fresh(&self) -> bool {
        self.cx.pass_fresh_until(self.speed().unwrap_or(Speed::USUAL)).is_some()
    }

    /// About how fast a replay goes, or a game between two computers that think quickly enough.
    pub fn moves_a_second(&self) -> Option<u32> {
        self.speed().map(Speed::moves_a_second)
    }

    /// The node of the position on show. The editor and the drills have none.
    pub fn shown_node(&self) -> Option<Node<'_>> {
        let (line, moves) = self.line_and_moves();
        self.record().find(&line.moves()[..moves]).filter(|_| self.practice.line().is_none())
    }

    /// The comment on the position on show. It is someone else's text.
    pub fn comment(&self) -> Option<String> {
        Some(comment_of(self.shown_node()?.notes())).filter(|text| !text.is_empty())
    }

    /// The moves of the record that follow the position on show, that of the main line first.
    pub fn continuations(&self) -> Vec<Move> {
        self.shown_node().into_iter().flat_map(Node::children).filter_map(Node::played).collect()
    }

    /// Whether the position on show lies off the main line.
    pub fn is_in_variation(&self) -> bool {
        self.shown_node().is_some_and(|node| !node.is_on_main_line())
    }

    /// The last named opening on the way to the position on show.
    pub fn opening_name(&self) -> Option<&'static str> {
        let (line, moves) = self.line_and_moves();
        let before = line.history().take(moves).map(|(position, _)| position);
        before.chain([self.shown().position]).filter_map(opening_name).last()
    }

    /// What the [book](crate::Setup::book) has for the position on show, the best first.
    pub fn book_moves(&self) -> Vec<Choice> {
        let position = self.shown().position;
        self.studies.book.get(position.size()).map(|book| book.moves(position)).unwrap_or_default()
    }

    /// The games to list, explore and [open](crate::StudyAction::OpenGame).
    pub fn collection(&self) -> Option<&Arc<Collection>> {
        self.studies.collection.as_ref()
    }

    /// Takes these games, in place of any others.
    pub fn set_collection(&mut self, games: impl Into<Arc<Collection>>) {
        self.studies.set_collection(games.into());
    }

    /// The opinion of each placed disc of the game. A replay, a study or a drill of mistakes starts
    /// the review, and until that ends this is from a quick look.
    pub fn review(&self) -> &[MoveReview] {
        self.studies.review.of(self.game())
    }

    /// What the [review](Self::review) comes to, once there is one.
    pub fn summary(&self) -> Option<ReviewSummary<'_>> {
        (!self.review().is_empty()).then(|| ReviewSummary::new(self.game(), self.review()))
    }

    /// The three mistakes that mattered, the worst first, each with the number of moves before it.
    /// They are the person's own, if just one side is theirs and it has made any.
    pub fn key_moments(&self) -> Vec<(usize, &MoveReview)> {
        self.studies.key_moments(&self.play)
    }

    /// The share of the review that is done, from 0 to 1, while it is under way.
    pub fn review_progress(&self) -> Option<f64> {
        self.studies.review.progress()
    }

    /// Each move of the [line](Self::line), passes among them, with its review if it has one yet. A
    /// move has none once the line has left the game.
    pub fn reviewed_moves(&self) -> impl Iterator<Item = (Move, Option<&MoveReview>)> {
        self.studies.review.along(self.line(), self.game())
    }

    /// How many moves the [line](Self::line) has in common with the game.
    pub fn moves_shared_with_game(&self) -> usize {
        shared_moves(self.line(), self.game())
    }

    /// Black's lead after each move of the game, passes among them, as far as the review has come,
    /// or until it ends by a quick look. This is the graph, and
    /// [`ShowInGame`](crate::StudyAction::ShowInGame) goes to a point of it.
    pub fn leads(&self) -> Vec<f64> {
        self.studies.review.leads(self.game())
    }

    /// Black's expected lead in the position on show, if it is known yet. In a variation it comes
    /// from the study's values, and in the game from the [graph](Self::leads).
    pub fn shown_lead(&self) -> Option<f64> {
        let Shown { position, moves, .. } = self.shown();
        let of_black = |lead: f64| if position.to_move() == Color::Black { lead } else { -lead };
        let valued = || Some(of_black(self.study()?.values().first()?.score()?));
        let count = |color| f64::from(position.count(color));
        match moves.checked_sub(1) {
            None => {
                self.review().first().and_then(|it| it.best().score()).map(of_black).or_else(valued)
            }
            Some(last) if moves <= self.moves_shared_with_game() => self.leads().get(last).copied(),
            Some(_) if position.is_over() => Some(count(Color::Black) - count(Color::White)),
            Some(_) => valued(),
        }
    }

    fn line_and_moves(&self) -> (&Game, usize) {
        let practised = self.practice.line().map(|game| (game, game.moves().len()));
        practised.unwrap_or_else(|| self.studies.line(&self.play))
    }

    pub(super) fn speed(&self) -> Option<Speed> {
        let computers = self.play.speed().filter(|_| self.mode() == Mode::Game);
        self.replay().map(|replay| replay.speed).or(computers)
    }
}
