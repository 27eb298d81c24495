//! Drills: finding the right move, and being told what each try lost.

use std::time::Duration;

use xreversi_ai::Choice;
use xreversi_core::{Color, Game, Move};

use super::Session;
use super::view::{View, cut_at};
use crate::action::Refusal;
use crate::effect::Event;
use crate::job::Task;
use crate::participant::PERSON;

/// A right answer, or the reply to it, stays on show this long.
const AFTER_ANSWER: Duration = Duration::from_millis(1200);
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
    /// How many moves came before each mistake, and how many have been set.
    Mistakes(Vec<usize>, usize),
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

    pub(super) fn best_move(&self) -> Option<Move> {
        self.values.first().filter(|_| self.is_asking()).map(Choice::best_move)
    }
}

impl Session {
    /// The drill, while it is on show.
    pub fn drill(&self) -> Option<&Drill> {
        if let View::Drill(drill) = &self.view { Some(drill) } else { None }
    }

    fn drill_mut(&mut self) -> Option<&mut Drill> {
        if let View::Drill(drill) = &mut self.view { Some(drill) } else { None }
    }

    fn begin_drill(&mut self, problems: Problems) {
        let (game, stage) = (self.game().clone(), Stage::Preparing);
        let drill = Drill { game, problems, stage, values: Vec::new(), misses: 0 };
        self.change_view(View::Drill(Box::new(drill)));
    }

    pub(super) fn drill_endgame(&mut self, empties: usize) {
        self.stop_review();
        self.begin_drill(Problems::Endgame(Color::Black));
        let seed = self.next_seed();
        self.start_job(Task::Endgame { empties, seed });
    }

    pub(super) fn take_endgame(&mut self, game: Game) {
        if let Some(drill) = self.drill_mut() {
            drill.problems = Problems::Endgame(game.position().to_move());
            self.ask(game);
        }
    }

    pub(super) fn drill_mistakes(&mut self) {
        self.begin_drill(Problems::Mistakes(Vec::new(), 0));
        self.want_review();
        self.set_mistakes_if_reviewed();
    }

    /// They are those of the people, or of both sides if the record is of other players.
    pub(super) fn set_mistakes_if_reviewed(&mut self) {
        let is_waiting =
            self.drill().is_some_and(|it| it.is_preparing() && it.progress().is_some());
        if !is_waiting || self.review.len() != self.game().placements() {
            return;
        }
        let is_own = |color| {
            let is_named = self.branch.is_some() || self.record.player(color) == Some(PERSON);
            is_named && self.participant(color).is_person()
        };
        let counts = |color| is_own(color) || !is_own(!color);
        let reviewed = self.reviewed_moves().enumerate();
        let mistakes = reviewed.filter_map(|(before, (_, review))| {
            review.filter(|review| review.is_mistake() && counts(review.color())).map(|_| before)
        });
        let problems = Problems::Mistakes(mistakes.collect(), 0);
        if let Some(drill) = self.drill_mut() {
            drill.problems = problems;
        }
        self.next_problem();
    }

    /// Goes on to the next mistake, or to the next move of the endgame.
    pub(super) fn next_problem(&mut self) {
        let played = self.game().clone();
        let Some(drill) = self.drill_mut() else { return };
        let next = match &mut drill.problems {
            Problems::Mistakes(all, set) => all.get(*set).map(|&before| {
                *set += 1;
                cut_at(&played, before)
            }),
            Problems::Endgame(_) => Some(drill.game.clone()).filter(|it| it.to_move().is_some()),
        };
        match next {
            Some(game) => self.ask(game),
            None => {
                drill.stage = Stage::Done;
                self.stop_job();
            }
        }
    }

    fn ask(&mut self, mut game: Game) {
        let passer = game.position().to_move();
        let has_passed = game.play(Move::Pass).is_ok();
        let Some(drill) = self.drill_mut() else { return };
        let is_endgame = matches!(drill.problems, Problems::Endgame(_));
        drill.stage = match drill.problems {
            Problems::Endgame(own) if own != game.position().to_move() => Stage::Replying,
            _ => Stage::Asking(None),
        };
        (drill.game, drill.values) = (game.clone(), Vec::new());
        (self.hint, self.moved_at) = (None, None);
        self.pass = has_passed.then_some((passer, self.now));
        self.start_job_on(game, Task::Judge { is_exact: is_endgame });
        if !is_endgame {
            self.announce(Event::Changed);
        } else if has_passed {
            self.announce(Event::Passed(passer));
        }
    }

    pub(super) fn take_drill_values(&mut self, values: Vec<Choice>) {
        let Some(drill) = self.drill_mut() else { return };
        let best = values.first().map(Choice::best_move);
        drill.values = values;
        match (drill.stage, best) {
            (Stage::Asking(Some(m)), _) => self.judge(m),
            (Stage::Replying, Some(best)) => self.play_in_drill(best, Duration::from_millis(400)),
            _ => {}
        }
    }

    pub(super) fn attempt(&mut self, m: Move) -> Result<(), Refusal> {
        let drill = self.drill_mut().filter(|drill| drill.is_asking()).ok_or(Refusal::Disabled)?;
        drill.game.position().after(m).map_err(Refusal::Illegal)?;
        match drill.values.is_empty() {
            true => drill.stage = Stage::Asking(Some(m)),
            false => self.judge(m),
        }
        Ok(())
    }

    fn judge(&mut self, m: Move) {
        let Some(drill) = self.drill_mut() else { return };
        drill.stage = Stage::Asking(None);
        let own = drill.values.iter().find(|choice| choice.best_move() == m);
        let Some((best, own)) = drill.values.first().zip(own) else { return };
        let loss = best.score().unwrap_or_default() - own.score().unwrap_or_default();
        let (is_exact, is_right) = (best.is_exact() && own.is_exact(), loss < TOLERANCE);
        drill.misses += usize::from(!is_right);
        if is_right {
            self.play_in_drill(m, AFTER_ANSWER);
        }
        self.announce(Event::Tried(Attempt { played: m, loss, is_exact, is_right }));
    }

    fn play_in_drill(&mut self, m: Move, shown_for: Duration) {
        let until = self.now.saturating_add(shown_for);
        if let Some(drill) = self.drill_mut()
            && drill.game.play(m).is_ok()
        {
            drill.stage = Stage::Showing(until);
            (self.hint, self.moved_at) = (None, Some(self.now));
        }
    }

    pub(super) fn advance_drill(&mut self) -> Option<Duration> {
        let Stage::Showing(until) = self.drill()?.stage else { return self.pass_fresh_until() };
        if until <= self.now {
            self.next_problem();
        }
        Some(until.max(self.now))
    }
}
