//! Drills: finding the right move, and being told what each try lost.

use std::time::Duration;

use xreversi_ai::Choice;
use xreversi_core::{Color, Game, Move};

use crate::action::Refusal;
use crate::context::{Context, cut_at};
use crate::effect::Event;
use crate::job::{Finding, Task};
use crate::pace::Speed;
use crate::play::Play;
use crate::study::review::Reviewer;

/// A right answer stays on show this long.
const AFTER_ANSWER: Duration = Duration::from_millis(1200);
/// The reply to it stays on show this long.
const AFTER_REPLY: Duration = Duration::from_millis(400);
/// A try that is judged by estimates is right if it loses less than this many discs.
const TOLERANCE: f64 = 1.0;

/// A drill under way.
#[derive(Clone, Debug)]
pub struct Drill {
    pub(super) game: Game,
    problems: Problems,
    stage: Stage,
    /// Of the moves of `game`, once they are known, the best first.
    values: Vec<Choice>,
    misses: usize,
}

#[derive(Clone, Debug)]
enum Problems {
    /// The game before each mistake, and how many have been set.
    Mistakes(Vec<Game>, usize),
    /// The side that the person plays, to the end.
    Endgame(Color),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Preparing,
    /// With a try that came before the values.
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
    /// The move that was tried.
    pub played: Move,
    /// The discs that it loses against the best move.
    pub loss: f64,
    /// Whether that is proven.
    pub is_exact: bool,
    /// Whether it was good enough to be played. If not, the position stays for another try.
    pub is_right: bool,
}

impl Drill {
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

    /// In a drill of mistakes: which one this is, from 1, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        match &self.problems {
            Problems::Mistakes(all, set) => Some((*set, all.len())),
            Problems::Endgame(_) => None,
        }
    }

    /// The lead that the best move gives the person, once that is known.
    pub fn target(&self) -> Option<f64> {
        self.values.first().filter(|_| self.is_asking())?.score()
    }

    /// How many tries have been wrong.
    pub fn misses(&self) -> usize {
        self.misses
    }

    pub(crate) fn best_move(&self) -> Option<Move> {
        self.values.first().filter(|_| self.is_asking()).map(Choice::best_move)
    }

    fn new(game: &Game, problems: Problems, cx: &mut Context) -> Self {
        cx.forget_position();
        Self {
            game: game.clone(),
            problems,
            stage: Stage::Preparing,
            values: Vec::new(),
            misses: 0,
        }
    }

    pub(super) fn of_endgame(game: &Game, empties: usize, cx: &mut Context) -> Self {
        let (drill, seed) = (Self::new(game, Problems::Endgame(Color::Black), cx), cx.next_seed());
        cx.start_job(game.clone(), Task::Endgame { empties, seed });
        drill
    }

    /// It waits for the review of the game.
    pub(super) fn of_mistakes(game: &Game, cx: &mut Context) -> Self {
        Self::new(game, Problems::Mistakes(Vec::new(), 0), cx)
    }

    pub(crate) fn awaits_review(&self) -> bool {
        self.is_preparing() && self.progress().is_some()
    }

    /// The mistakes are those of the people, or of both sides if the record is of other players.
    pub(crate) fn take_review(&mut self, review: &Reviewer, play: &Play, cx: &mut Context) {
        let (game, counts) =
            (play.game(), |color| play.is_persons_own(color) || !play.is_persons_own(!color));
        let mistakes = review.along(game, game).enumerate().filter(|(_, (_, review))| {
            review.is_some_and(|review| review.is_mistake() && counts(review.color()))
        });
        self.problems =
            Problems::Mistakes(mistakes.map(|(before, _)| cut_at(game, before)).collect(), 0);
        self.next_problem(cx);
    }

    pub(crate) fn report(&mut self, finding: Finding, cx: &mut Context) {
        match finding {
            Finding::Prepared(game) => {
                self.problems = Problems::Endgame(game.position().to_move());
                self.ask(*game, cx);
            }
            Finding::Ranked(values) => {
                self.values = values;
                match (self.stage, self.values.first().map(Choice::best_move)) {
                    (Stage::Asking(Some(m)), _) => self.judge(m, cx),
                    (Stage::Replying, Some(best)) => self.play(best, AFTER_REPLY, cx),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Goes on to the next mistake, or to the next move of the endgame.
    pub(crate) fn next_problem(&mut self, cx: &mut Context) {
        let next = match &mut self.problems {
            Problems::Mistakes(all, set) => all.get(*set).cloned().inspect(|_| *set += 1),
            Problems::Endgame(_) => Some(self.game.clone()).filter(|it| it.to_move().is_some()),
        };
        match next {
            Some(game) => self.ask(game, cx),
            None => {
                self.stage = Stage::Done;
                cx.stop_job();
            }
        }
    }

    fn ask(&mut self, mut game: Game, cx: &mut Context) {
        let passer = game.position().to_move();
        let has_passed = game.play(Move::Pass).is_ok();
        let is_endgame = matches!(self.problems, Problems::Endgame(_));
        self.stage = match self.problems {
            Problems::Endgame(own) if own != game.position().to_move() => Stage::Replying,
            _ => Stage::Asking(None),
        };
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

    pub(crate) fn attempt(&mut self, m: Move, cx: &mut Context) -> Result<(), Refusal> {
        if !self.is_asking() {
            return Err(Refusal::Disabled);
        }
        self.game.position().after(m).map_err(Refusal::Illegal)?;
        match self.values.is_empty() {
            true => self.stage = Stage::Asking(Some(m)),
            false => self.judge(m, cx),
        }
        Ok(())
    }

    fn judge(&mut self, m: Move, cx: &mut Context) {
        self.stage = Stage::Asking(None);
        let own = self.values.iter().find(|choice| choice.best_move() == m);
        let Some((best, own)) = self.values.first().zip(own) else { return };
        let loss = best.score().unwrap_or_default() - own.score().unwrap_or_default();
        let (is_exact, is_right) = (best.is_exact() && own.is_exact(), loss < TOLERANCE);
        self.misses += usize::from(!is_right);
        if is_right {
            self.play(m, AFTER_ANSWER, cx);
        }
        cx.announce(Event::Tried(Attempt { played: m, loss, is_exact, is_right }));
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
