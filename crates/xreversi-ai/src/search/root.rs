//! Iterative deepening over the moves of the root, and then the passes of the solver.

use std::cmp::Reverse;

use xreversi_core::Move;

use super::budget::Budget;
use super::score::{DISC, INFINITE, Score};
use super::tree::{Confidence, Tree};
use crate::par::Par;
use crate::player::choice::Choice;

/// No search short of the end goes deeper, which bounds the stack.
const DEEPEST: i32 = 64;

/// What a search is to find out.
#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) moves: Vec<Move>,
    /// For each move, how much better it is made to look while its score is only an estimate.
    pub(super) whims: Vec<Score>,
    /// Whether every move gets its score, rather than only the best.
    pub(super) scores_all: bool,
    /// Final leads at or beyond these two need not be told apart.
    pub(super) window: (i32, i32),
    pub(super) par: Par,
    pub(super) empties: i32,
    pub(super) squares: i32,
}

/// What is known of one move of the root.
#[derive(Clone, Debug)]
pub(super) struct RootMove {
    index: usize,
    pub(super) score: Score,
    /// Proven bounds on the final lead.
    pub(super) lower: i32,
    pub(super) upper: i32,
    pub(super) depth: i32,
    pub(super) nodes: u64,
}

pub(super) struct Root<'a> {
    task: &'a Task,
    budget: &'a Budget,
    tree: &'a mut dyn Tree,
    watch: Option<&'a mut dyn FnMut(&Choice)>,
    /// The best first.
    pub(super) moves: Vec<RootMove>,
}

impl<'a> Root<'a> {
    /// Looks one ply ahead, whatever the budget, so that there is always an answer.
    pub(super) fn new(
        task: &'a Task,
        budget: &'a Budget,
        tree: &'a mut dyn Tree,
        watch: Option<&'a mut dyn FnMut(&Choice)>,
    ) -> Self {
        let glance = |index| {
            let (score, end) = tree.glance(index);
            let (lower, upper) = end.map_or((-task.squares, task.squares), |lead| (lead, lead));
            RootMove { index, score, lower, upper, depth: 1, nodes: 1 }
        };
        let mut moves: Vec<_> = (0..task.moves.len()).map(glance).collect();
        moves.sort_by_key(|m| Reverse(m.score + task.whims[m.index]));
        let mut root = Self { task, budget, tree, watch, moves };
        (0..if task.scores_all { root.moves.len() } else { 1 }).for_each(|at| root.report(at));
        root
    }

    pub(super) fn run(&mut self) {
        // Under a game clock, time spent on a forced move is lost.
        if self.moves.len() > 1 || !self.budget.has_game_clock() {
            self.deepen();
        }
        if self.task.scores_all {
            self.moves.sort_by_key(|m| Reverse(m.score));
        }
    }

    fn deepen(&mut self) -> Option<()> {
        let Task { empties, .. } = *self.task;
        let solves = self.budget.depth() >= empties;
        // With ten plies to go, the solver is quicker than more of this.
        let deepest = if solves { empties - 10 } else { self.budget.depth() }.min(DEEPEST);
        let stride = if self.budget.is_rationed() { 1 } else { 2 };
        for depth in (2..deepest + 1).rev().step_by(stride).rev() {
            self.goes_on()?;
            self.estimate(depth)?;
        }
        for confidence in Confidence::passes(empties).filter(|_| solves) {
            // If the budget may run out, who wins is worth proving before by how much.
            if confidence == Confidence::CERTAIN
                && self.budget.is_rationed()
                && !self.task.scores_all
            {
                self.goes_on()?;
                self.solve(confidence, self.task.par.losing_and_winning())?;
            }
            self.goes_on()?;
            self.solve(confidence, self.task.window)?;
        }
        Some(())
    }

    fn goes_on(&self) -> Option<()> {
        let (lower, upper) = self.bounds();
        let is_settled = match self.task.scores_all {
            true => self.moves.iter().all(|m| m.lower == m.upper),
            false => lower == upper || lower >= self.task.window.1 || upper <= self.task.window.0,
        };
        (!is_settled && self.budget.allows_another_pass()).then_some(())
    }

    /// Proven bounds on the final lead of the position, with the first move.
    pub(super) fn bounds(&self) -> (i32, i32) {
        (self.moves[0].lower, self.moves.iter().map(|m| m.upper).fold(i32::MIN, i32::max))
    }

    /// One pass of the search, to `depth`.
    fn estimate(&mut self, depth: i32) -> Option<()> {
        let mut best = -INFINITE;
        for at in 0..self.moves.len() {
            let RootMove { index, score: guess, lower, upper, .. } = self.moves[at];
            let (whim, before) = (self.task.whims[index], self.nodes_if_shared_out());
            let floor = if self.task.scores_all || at == 0 { -INFINITE } else { best - whim };
            let mut score = match floor {
                _ if lower == upper => guess,
                floor if floor == -INFINITE => self.aspire(index, depth, guess, floor)?,
                floor => self.tree.search(index, depth, floor, floor + 1)?,
            };
            if score > floor && floor > -INFINITE && lower < upper {
                score = self.aspire(index, depth, score, floor)?;
            }
            let m = &mut self.moves[at];
            (m.score, m.depth) = (score, depth);
            // No estimate and no forecast reaches a wipe-out, so one that is found is real, unless
            // it is only the most that the move could score.
            if score.abs() == self.task.squares * DISC && (score < 0 || score > floor) {
                (m.lower, m.upper) = (score / DISC, score / DISC);
            }
            best = best.max(score + whim);
            self.finish_move(at, score > floor, before);
        }
        Some(())
    }

    /// The score of a move, or a bound if it is no more than `floor`, from windows that widen.
    fn aspire(&mut self, index: usize, depth: i32, guess: Score, floor: Score) -> Option<Score> {
        let mut width = DISC * self.task.squares.max(64) / if depth > 3 { 40 } else { 8 };
        let (mut alpha, mut beta) = ((guess - width).max(floor), guess + width);
        loop {
            let score = self.tree.search(index, depth, alpha, beta)?;
            width *= 2;
            if score >= beta {
                beta = (score + width).min(INFINITE);
            } else if score <= alpha && alpha > floor {
                alpha = (score - width).max(floor);
            } else {
                return Some(score);
            }
        }
    }

    /// One pass of the solver, which does not tell apart the leads at or beyond its window.
    fn solve(&mut self, confidence: Confidence, (mut floor, ceiling): (i32, i32)) -> Option<()> {
        for at in 0..self.moves.len() {
            let (is_rival, before) = (at > 0 && !self.task.scores_all, self.nodes_if_shared_out());
            let guess =
                if is_rival { floor } else { self.moves[at].score.div_euclid(2 * DISC) * 2 };
            let (lower, upper) = self.narrow(at, confidence, guess + 2, (floor, ceiling))?;
            let m = &mut self.moves[at];
            (m.score, m.depth) = (m.score.clamp(lower * DISC, upper * DISC), self.task.empties);
            self.finish_move(at, !is_rival || lower > floor, before);
            if !self.task.scores_all {
                floor = floor.max(lower);
            }
        }
        Some(())
    }

    /// Bounds on a move's final lead that meet, or else leave the window. The tests walk away from
    /// `lead` in steps that grow.
    fn narrow(
        &mut self,
        at: usize,
        confidence: Confidence,
        mut lead: i32,
        (floor, ceiling): (i32, i32),
    ) -> Option<(i32, i32)> {
        let RootMove { index, mut lower, mut upper, .. } = self.moves[at];
        let mut tests = 0;
        while lower.max(floor) < upper.min(ceiling) {
            let (least, most) = (lower.max(floor) + 2, upper.min(ceiling));
            lead = if (least..=most).contains(&lead) || tests == 0 {
                lead.clamp(least, most)
            } else {
                (least + most).div_euclid(4) * 2
            };
            let bound = self.tree.test(index, confidence, lead)?.clamp(lower, upper);
            let step = 2 << (tests - 2).clamp(0, 8);
            if bound >= lead {
                (lower, lead) = (bound, bound + step);
            } else {
                (upper, lead) = (bound, bound + 2 - step);
            }
            tests += 1;
            if confidence == Confidence::CERTAIN {
                let m = &mut self.moves[at];
                (m.lower, m.upper) = (lower, upper);
                m.score = m.score.clamp(lower * DISC, upper * DISC);
            }
        }
        Some((lower, upper))
    }

    fn nodes_if_shared_out(&mut self) -> u64 {
        if self.task.scores_all { self.tree.nodes() } else { 0 }
    }

    /// Reports a move that has been scored, and brings it to the front if only the best is wanted.
    fn finish_move(&mut self, at: usize, is_scored: bool, nodes_before: u64) {
        if self.task.scores_all {
            self.moves[at].nodes += self.tree.nodes() - nodes_before;
            self.report(at);
        } else if is_scored {
            self.moves[..=at].rotate_right(1);
            self.report(0);
        }
    }

    fn report(&mut self, at: usize) {
        if let Some(watch) = self.watch.take() {
            self.tree.nodes();
            watch(&self.choice(at).with_nodes(self.budget.spent()));
            self.watch = Some(watch);
        }
    }

    /// The move in this place. Alone, it is exact only if it is also proven best.
    pub(super) fn choice(&mut self, at: usize) -> Choice {
        let m = &self.moves[at];
        let upper = if self.task.scores_all { m.upper } else { self.bounds().1 };
        let replies = self.tree.replies(m.index, m.depth as usize - 1);
        let choice = Choice::new(self.task.moves[m.index]).with_replies(replies);
        let choice = choice.with_depth(m.depth as u32).with_nodes(m.nodes);
        match m.lower == upper {
            true => choice.with_exact_score(upper),
            false => {
                choice.with_score((f64::from(m.score) * 100.0 / f64::from(DISC)).round() / 100.0)
            }
        }
    }
}
