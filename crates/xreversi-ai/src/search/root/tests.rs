//! The root, over a tree whose budget runs out at a chosen moment.

use xreversi_core::Game;

use super::*;
use crate::player::limits::Limits;
use crate::search::legal_moves;

/// The first move looks best, and the last turns out to be. It answers so many questions.
struct Scripted {
    last: usize,
    answers: usize,
    has_failed_high: bool,
}

impl Scripted {
    /// The true lead of a move.
    fn answer(&mut self, index: usize) -> Option<Lead> {
        self.answers = self.answers.checked_sub(1)?;
        self.has_failed_high |= index == self.last;
        Some(if index == self.last { 12 } else { 0 })
    }
}

impl Tree for Scripted {
    fn static_eval(&mut self, index: usize) -> (ScaledScore, Option<Lead>) {
        (ScaledScore::from_discs(-(index as i32)), None)
    }

    fn search(&mut self, index: usize, _: i32, window: Window) -> Option<ScaledScore> {
        Some(ScaledScore::from_discs(self.answer(index)?).min(window.beta))
    }

    fn test(&mut self, index: usize, _: Selectivity, lead: Lead) -> Option<Lead> {
        Some(self.answer(index)?.min(lead))
    }

    fn replies(&mut self, _: usize, _: usize) -> Vec<Move> {
        Vec::new()
    }

    fn proven_replies(&mut self, _: usize, _: Lead, _: i32) -> Option<Vec<Move>> {
        Some(Vec::new())
    }

    fn flush_nodes(&mut self) -> u64 {
        0
    }
}

#[test]
fn a_move_that_has_failed_high_is_kept_when_the_budget_runs_out() {
    // With so few empty squares, the greater depth goes straight to the solver.
    let game: Game = "-X---XXX-OXO-OX- O".parse().unwrap();
    for depth in [2, 99] {
        let (limits, mut kept) = (Limits::none().with_depth(depth), 0);
        let task = Task::new(&game, &legal_moves(&game), &limits).unwrap();
        let (budget, last) = (Budget::new(limits, &task.position), task.moves.len() - 1);
        let best = task.answers(&Choice::new(task.moves[last])).next().unwrap().best_move();
        for answers in 0..20 {
            let mut tree = Scripted { last, answers, has_failed_high: false };
            let choice = Root::new(&task, &budget, &mut tree, None).search().choices.remove(0);
            assert_eq!(choice.best_move() == best, tree.has_failed_high, "{answers} answers");
            kept += usize::from(tree.has_failed_high && choice.score() < Some(12.0));
        }
        assert!(kept > 0);
    }
}
