//! Drills: finding the right move, and being told what each try lost and why.

use std::time::Duration;

use xreversi_ai::{Choice, Reason};
use xreversi_core::{Color, Game, Move};

use super::problems::{self, DrillKind, Problem, STRICT, Standard};
use crate::action::Refusal;
use crate::context::Context;
use crate::effect::Event;
use crate::job::{Finding, Task};
use crate::lessons::Lesson;
use crate::pace::Speed;
use crate::play::Play;
use crate::progress::cards::{Grade, day_of};
use crate::study::review::Reviewer;

/// A right answer stays on show this long.
const AFTER_ANSWER: Duration = Duration::from_millis(1200);
/// The reply to it stays on show this long.
const AFTER_REPLY: Duration = Duration::from_millis(400);
/// The empty squares of the daily endgame, which is on 8x8.
const DAILY_EMPTIES: usize = 8;

/// A drill under way.
#[derive(Clone, Debug)]
pub struct Drill {
    kind: DrillKind,
    pub(super) game: Game,
    standard: Standard,
    /// An endgame has none.
    problems: Vec<Problem>,
    /// How many of them have been set.
    set: usize,
    /// The side that the person plays in an endgame.
    own: Color,
    stage: Stage,
    /// Of the moves of `game`, once they are known, the best first. Each has its reason.
    values: Vec<(Choice, Option<Reason>)>,
    misses: usize,
    /// Whether this problem has had a try, or its answer shown. Only the first of those is graded.
    is_graded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Preparing,
    /// The drill waits for an answer; holds a try that came before the values.
    Asking(Option<Move>),
    /// The last move is on show until then.
    Showing(Duration),
    /// The other side of an endgame is to move.
    Replying,
    Done,
}

/// A try in a [`Drill`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The side that tried.
    pub color: Color,
    /// The move that was tried.
    pub played: Move,
    /// The discs that it loses against the best move.
    pub loss: f64,
    /// Whether that is proven.
    pub is_exact: bool,
    /// Whether it was good enough to be played. If not, the position stays for another try.
    pub is_right: bool,
    /// Why not, if the engine's lines show that.
    pub reason: Option<Reason>,
}

impl Drill {
    /// What it is of.
    pub fn kind(&self) -> DrillKind {
        self.kind
    }

    /// Whether the first position has yet to be found.
    pub fn is_preparing(&self) -> bool {
        self.stage == Stage::Preparing
    }

    /// Whether it waits for a try.
    pub fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Asking(_))
    }

    /// Whether there is nothing more to find.
    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    /// Which problem this is, from 1, and how many there are. An endgame is all one.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (!self.kind.is_endgame()).then_some((self.set, self.problems.len()))
    }

    /// The lead that the best move gives the person, once that is known.
    pub fn target(&self) -> Option<f64> {
        self.values.first().filter(|_| self.is_asking())?.0.score()
    }

    /// The mistake that was made in the position on show.
    pub fn mistake(&self) -> Option<Move> {
        match self.standard {
            Standard::Loss { mistake, .. } if self.is_asking() => mistake,
            _ => None,
        }
    }

    /// How many tries have been wrong.
    pub fn misses(&self) -> usize {
        self.misses
    }

    pub(crate) fn best_move(&self) -> Option<Move> {
        match self.standard {
            _ if !self.is_asking() => None,
            Standard::Answer(answer) => Some(answer),
            Standard::Loss { .. } => self.values.first().map(|(best, _)| best.best_move()),
        }
    }

    pub(crate) fn can_skip(&self) -> bool {
        self.is_asking() && matches!(self.kind, DrillKind::Mistakes | DrillKind::Due)
    }

    /// `game` is on show until there is a problem. A drill of mistakes waits for its review.
    pub(super) fn new(kind: DrillKind, game: &Game, cx: &mut Context) -> Self {
        cx.forget_position();
        Self {
            kind,
            game: game.clone(),
            standard: Standard::STRICT,
            problems: Vec::new(),
            set: 0,
            own: Color::Black,
            stage: Stage::Preparing,
            values: Vec::new(),
            misses: 0,
            is_graded: false,
        }
    }

    pub(super) fn of_endgame(game: &Game, empties: usize, cx: &mut Context) -> Self {
        let (drill, seed) = (Self::new(DrillKind::Endgame, game, cx), cx.next_seed());
        cx.start_job(game.clone(), Task::Endgame { empties, seed });
        drill
    }

    pub(super) fn daily(cx: &mut Context) -> Self {
        let drill = Self::new(DrillKind::Daily, &Game::default(), cx);
        let seed = cx.today.as_deref().and_then(day_of).unwrap_or_default().into();
        cx.start_job(Game::default(), Task::Endgame { empties: DAILY_EMPTIES, seed });
        drill
    }

    pub(super) fn of_lesson(lesson: Lesson, cx: &mut Context) -> Self {
        Self::of_problems(DrillKind::Lesson(lesson), problems::of_lesson(lesson), cx)
    }

    pub(super) fn of_due(cx: &mut Context) -> Self {
        Self::of_problems(DrillKind::Due, problems::due(cx), cx)
    }

    pub(crate) fn of_puzzle(game: Game, cx: &mut Context) -> Self {
        Self::of_problems(DrillKind::Puzzle, vec![Problem { game, standard: Standard::STRICT }], cx)
    }

    fn of_problems(kind: DrillKind, problems: Vec<Problem>, cx: &mut Context) -> Self {
        let mut drill = Self { problems, ..Self::new(kind, &Game::default(), cx) };
        drill.next_problem(cx);
        drill
    }

    pub(crate) fn awaits_review(&self) -> bool {
        self.is_preparing() && self.kind == DrillKind::Mistakes
    }

    pub(crate) fn take_review(&mut self, review: &Reviewer, play: &Play, cx: &mut Context) {
        self.problems = problems::of_review(review, play, cx);
        self.next_problem(cx);
    }

    pub(crate) fn report(&mut self, finding: Finding, cx: &mut Context) {
        match finding {
            Finding::Prepared(game) => {
                self.own = game.position().to_move();
                self.ask(*game, cx);
            }
            Finding::Judged(values) => {
                self.values = values;
                match (self.stage, self.values.first().map(|(best, _)| best.best_move())) {
                    (Stage::Asking(Some(m)), _) => self.judge(m, cx),
                    (Stage::Replying, Some(best)) => self.play(best, AFTER_REPLY, cx),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Goes on to the next problem, or to the next move of the endgame.
    pub(crate) fn next_problem(&mut self, cx: &mut Context) {
        if self.kind.is_endgame() && self.game.to_move().is_some() {
            self.ask(self.game.clone(), cx);
        } else if let Some(Problem { game, standard }) = self.problems.get(self.set).cloned() {
            (self.set, self.standard, self.is_graded) = (self.set + 1, standard, false);
            self.ask(game, cx);
        } else {
            self.stage = Stage::Done;
            cx.stop_job();
            match (self.kind, cx.today.clone()) {
                (DrillKind::Lesson(lesson), _) => cx.change_progress(|it| it.finish(lesson)),
                (DrillKind::Daily, Some(today)) => cx.change_progress(|it| it.solve_daily(&today)),
                _ => {}
            }
        }
    }

    fn ask(&mut self, mut game: Game, cx: &mut Context) {
        let (passer, is_endgame) = (game.position().to_move(), self.kind.is_endgame());
        let has_passed = game.play(Move::Pass).is_ok();
        let is_reply = is_endgame && self.own != game.position().to_move();
        self.stage = if is_reply { Stage::Replying } else { Stage::Asking(None) };
        (self.game, self.values) = (game.clone(), Vec::new());
        (cx.cues.hint, cx.cues.moved_at) = (None, None);
        cx.cues.pass = has_passed.then_some((passer, cx.now));
        cx.start_job(game, Task::Judge { is_exact: is_endgame });
        if !is_endgame {
            cx.announce(Event::Changed);
        } else if has_passed {
            cx.announce(Event::Passed(passer));
        }
    }

    pub(crate) fn show_answer(&mut self, cx: &mut Context) {
        cx.cues.hint = self.best_move().and_then(Move::square);
        self.grade(Grade::Failed, cx);
    }

    pub(crate) fn attempt(&mut self, m: Move, cx: &mut Context) -> Result<(), Refusal> {
        if !self.is_asking() {
            return Err(Refusal::Disabled);
        }
        self.game.position().after(m).map_err(Refusal::Illegal)?;
        // A lesson's right answer needs no engine.
        match self.values.is_empty() && self.best_move() != Some(m) {
            true => self.stage = Stage::Asking(Some(m)),
            false => self.judge(m, cx),
        }
        Ok(())
    }

    fn judge(&mut self, m: Move, cx: &mut Context) {
        self.stage = Stage::Asking(None);
        let (position, answer) = (self.game.position(), self.best_move());
        let value_of = |m| self.values.iter().find(|(choice, _)| Some(choice.best_move()) == m);
        let reason = value_of(Some(m)).and_then(|(_, reason)| *reason);
        let values = value_of(answer).zip(value_of(Some(m))).map(|(best, own)| (&best.0, &own.0));
        if values.is_none() && answer != Some(m) {
            return;
        }
        let loss = values.and_then(|(best, own)| Some(best.score()? - own.score()?));
        let loss = loss.unwrap_or_default().max(0.0);
        let is_right = match self.standard {
            Standard::Answer(answer) => m == answer,
            // A deeper look may find that the mistake was none.
            Standard::Loss { mistake, .. } if mistake == Some(m) => loss < STRICT,
            Standard::Loss { tolerance, .. } => loss < tolerance,
        };
        let attempt = Attempt {
            color: position.to_move(),
            played: m,
            loss,
            is_exact: values.is_some_and(|(best, own)| best.is_exact() && own.is_exact()),
            is_right,
            reason: reason.filter(|_| !is_right),
        };
        let grade = if loss < STRICT { Grade::Best } else { Grade::GoodEnough };
        self.grade(if is_right { grade } else { Grade::Failed }, cx);
        self.misses += usize::from(!is_right);
        if is_right {
            self.play(m, AFTER_ANSWER, cx);
        }
        cx.announce(Event::Tried(attempt));
    }

    fn grade(&mut self, grade: Grade, cx: &mut Context) {
        let is_first = !std::mem::replace(&mut self.is_graded, true);
        if let Some(today) = cx.today.clone().filter(|_| is_first && self.kind == DrillKind::Due) {
            cx.change_progress(|it| it.grade(self.game.position(), grade, &today));
        }
    }

    fn play(&mut self, m: Move, shown_for: Duration, cx: &mut Context) {
        if self.game.play(m).is_ok() {
            self.stage = Stage::Showing(cx.after(shown_for));
            (cx.cues.hint, cx.cues.moved_at) = (None, Some(cx.now));
        }
    }

    /// Goes on if the last move has been on show long enough, and says when to call again.
    pub(crate) fn advance(&mut self, cx: &mut Context) -> Option<Duration> {
        let Stage::Showing(until) = self.stage else { return cx.pass_fresh_until(Speed::USUAL) };
        if until <= cx.now {
            self.next_problem(cx);
        }
        Some(until.max(cx.now))
    }
}
