//! Iterative deepening over the moves of the root, and then the passes of the solver.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use xreversi_core::Move;

use super::budget::Budget;
use super::selectivity::Selectivity;
use super::task::Task;
use super::tree::Tree;
use super::window::{Bounds, Window};
use crate::eval::score::{Lead, ScaledScore};
use crate::player::choice::Choice;

/// No search short of the end goes deeper, which bounds the stack.
const DEEPEST: i32 = 64;
/// Once a search comes this many plies from the end, the solver is quicker than a deeper one.
const PLIES_LEFT_TO_SOLVER: i32 = 10;
/// The same where the budget may run out first, and a pruned search gives the better guess.
const PLIES_LEFT_TO_SOLVER_IN_HASTE: i32 = 5;

/// What a search found out.
pub(super) struct Findings {
    /// The moves that were scored, the best first. There is at least one.
    pub(super) choices: Vec<Choice>,
    /// What is proven of the final lead.
    pub(super) bounds: Bounds<Lead>,
}

/// What is known of one move of the root.
#[derive(Clone, Copy, Debug)]
struct RootMove {
    /// The move's place among those of the [`Task`].
    index: usize,
    score: ScaledScore,
    /// What is proven of its final lead.
    proven: Bounds<Lead>,
    depth: i32,
    nodes: u64,
}

/// The line to the end of the game, of a move whose lead is proven.
#[derive(Clone)]
enum Replies {
    NotSought,
    /// The budget ended first.
    NotFound,
    Found(Vec<Move>),
}

/// One thread's search of the root. A method that returns `None` has been told to stop.
pub(super) struct Root<'a> {
    task: &'a Task,
    budget: &'a Budget,
    tree: &'a mut dyn Tree,
    watch: Option<&'a mut dyn FnMut(&Choice)>,
    /// Called before each search of a move.
    call_helpers: &'a dyn Fn(),
    /// The best first.
    moves: Vec<RootMove>,
    /// For each move of the task, what follows it to the end of the game.
    proven_replies: Vec<Replies>,
}

impl<'a> Root<'a> {
    /// Looks one ply ahead, whatever the budget, so that there is always an answer.
    pub(super) fn new(
        task: &'a Task,
        budget: &'a Budget,
        tree: &'a mut dyn Tree,
        watch: Option<&'a mut dyn FnMut(&Choice)>,
    ) -> Self {
        let unknown = Bounds { lower: -task.squares, upper: task.squares };
        let evaluate = |index| {
            let (score, end) = tree.static_eval(index);
            let proven = end.map_or(unknown, Bounds::exactly);
            RootMove { index, score, proven, depth: 1, nodes: 1 }
        };
        let mut moves: Vec<_> = (0..task.moves.len()).map(evaluate).collect();
        moves.sort_by_key(|m| Reverse(m.score + task.root_noise[m.index]));
        Self {
            task,
            budget,
            tree,
            watch,
            call_helpers: &|| (),
            proven_replies: vec![Replies::NotSought; moves.len()],
            moves,
        }
    }

    pub(super) fn with_helpers(self, call_helpers: &'a dyn Fn()) -> Self {
        Self { call_helpers, ..self }
    }

    /// Searches until the task is done or the budget is spent.
    pub(super) fn search(mut self) -> Findings {
        let scored = if self.task.scores_all { self.moves.len() } else { 1 };
        (0..scored).for_each(|at| self.report(at));
        // Under a game clock, time spent on a forced move is lost.
        if self.moves.len() > 1 || !self.budget.has_game_clock() {
            self.deepen();
        }
        if self.task.scores_all {
            self.moves.sort_by_key(|m| (Reverse(m.score), m.index));
        }
        let mut choices = Vec::new();
        for at in 0..scored {
            // The first move speaks for the position.
            let proven = if at == 0 { self.proven() } else { self.moves[at].proven };
            self.prove_line(at, proven);
            choices.extend(self.task.answers(&self.choice(at, proven)));
        }
        self.tree.flush_nodes();
        Findings { choices, bounds: self.proven() }
    }

    fn deepen(&mut self) -> Option<()> {
        let (empties, is_rationed) = (self.task.empties, self.budget.is_rationed());
        let solves = self.budget.depth() >= empties;

        // Step 1. Estimate, deeper and deeper. Only a search that may be cut short needs every
        // depth.
        let is_in_haste = is_rationed && self.task.prunes;
        let left = if is_in_haste { PLIES_LEFT_TO_SOLVER_IN_HASTE } else { PLIES_LEFT_TO_SOLVER };
        let deepest = if solves { empties - left } else { self.budget.depth() };
        let stride = if is_rationed { 1 } else { 2 };
        for depth in (2..deepest.min(DEEPEST) + 1).rev().step_by(stride).rev() {
            self.goes_on()?;
            self.estimate(depth)?;
        }
        if !solves {
            return Some(());
        }

        // Step 2. Solve, pruning less on each pass. If the budget may run out, who wins is worth
        // proving before by how much.
        let is_wanted = |&pass: &_| self.task.prunes || pass == Selectivity::Exact;
        for selectivity in Selectivity::solver_passes(empties).filter(is_wanted) {
            if selectivity == Selectivity::Exact && is_rationed && !self.task.scores_all {
                self.goes_on()?;
                self.solve(selectivity, Window::around(self.task.par))?;
            }
            self.goes_on()?;
            self.solve(selectivity, self.task.window)?;
        }
        Some(())
    }

    /// Whether another pass is needed, and has the time.
    fn goes_on(&self) -> Option<()> {
        let (Bounds { lower, upper }, window) = (self.proven(), self.task.window);
        let is_settled = match self.task.scores_all {
            true => self.moves.iter().all(|m| m.proven.exact().is_some()),
            false => lower == upper || lower >= window.beta || upper <= window.alpha,
        };
        (!is_settled && self.budget.allows_another_pass()).then_some(())
    }

    /// What is proven of the final lead of the position. The first move reaches the lower bound.
    fn proven(&self) -> Bounds<Lead> {
        let upper = self.moves.iter().map(|m| m.proven.upper).fold(Lead::MIN, Lead::max);
        Bounds { lower: self.moves[0].proven.lower, upper }
    }

    /// One pass of the midgame search, to `depth`.
    fn estimate(&mut self, depth: i32) -> Option<()> {
        let mut best = -ScaledScore::INFINITE;
        for at in 0..self.moves.len() {
            let RootMove { index, mut score, proven, .. } = self.moves[at];
            let (noise, nodes_before) = (self.task.root_noise[index], self.nodes_if_ranking());
            // A rival of the best move needs a score only if a null window shows it to be better.
            let is_rival = at > 0 && !self.task.scores_all;
            let to_beat = best - noise - ScaledScore::UNIT * self.wins_ties(at).into();
            let floor = if is_rival { to_beat } else { -ScaledScore::INFINITE };
            if proven.exact().is_none() {
                (self.call_helpers)();
                if is_rival {
                    score = self.tree.search(index, depth, Window::null(floor))?;
                }
                if score > floor {
                    let Some(found) = self.aspiration_search(index, depth, score, floor) else {
                        // The budget is spent, but a rival has shown that it is the better.
                        if is_rival {
                            (self.moves[at].score, self.moves[at].depth) = (score, depth);
                            self.promote(at);
                        }
                        return None;
                    };
                    score = found;
                }
            }
            let m = &mut self.moves[at];
            (m.score, m.depth) = (score, depth);
            // Neither an estimate nor ProbCut reaches a wipe-out, so one that is found is real,
            // unless it is only the most that the move could score.
            let is_wipe_out = score.abs() == ScaledScore::from_discs(self.task.squares);
            if is_wipe_out && (score < ScaledScore::ZERO || score > floor) {
                m.proven = Bounds::exactly(score.whole_discs());
            }
            best = best.max(score + noise);
            self.finish_move(at, score > floor, nodes_before);
        }
        Some(())
    }

    /// Whether a rival displaces the best move by drawing level with it. Without pruning, the best
    /// move is then the one that would rank first.
    fn wins_ties(&self, at: usize) -> bool {
        !self.task.prunes && self.moves[at].index < self.moves[0].index
    }

    /// The score of a move, or a bound if it is no more than `floor`, from windows round `guess`
    /// that widen.
    fn aspiration_search(
        &mut self,
        index: usize,
        depth: i32,
        guess: ScaledScore,
        floor: ScaledScore,
    ) -> Option<ScaledScore> {
        let whole_board = ScaledScore::from_discs(self.task.squares.max(64));
        let mut width = whole_board / if depth > 3 { 40 } else { 8 };
        let mut window = Window { alpha: (guess - width).max(floor), beta: guess + width };
        loop {
            let score = self.tree.search(index, depth, window)?;
            width = width * 2;
            if score >= window.beta {
                window.beta = (score + width).min(ScaledScore::INFINITE);
            } else if score <= window.alpha && window.alpha > floor {
                window.alpha = (score - width).max(floor);
            } else {
                return Some(score);
            }
        }
    }

    /// One pass of the solver.
    fn solve(&mut self, selectivity: Selectivity, mut window: Window<Lead>) -> Option<()> {
        for at in 0..self.moves.len() {
            let (is_rival, nodes_before) =
                (at > 0 && !self.task.scores_all, self.nodes_if_ranking());
            let wins_ties =
                is_rival && self.wins_ties(at) && self.moves[0].proven.exact().is_some();
            let alpha = window.alpha - 2 * i32::from(wins_ties);
            let guess = if is_rival { alpha } else { even(self.moves[at].score.whole_discs()) };
            let mut found = self.moves[at].proven;
            let is_done =
                self.narrow(at, selectivity, guess + 2, Window { alpha, ..window }, &mut found);
            // A rival that has shown itself the better is kept, even if the budget is spent.
            let is_better = is_rival && found.lower > alpha;
            if is_done.is_some() || is_better {
                let m = &mut self.moves[at];
                (m.score, m.depth) = (found.clamp(m.score), self.task.empties);
                self.finish_move(at, !is_rival || is_better, nodes_before);
            }
            is_done?;
            if !self.task.scores_all {
                window.alpha = window.alpha.max(found.lower);
            }
        }
        Some(())
    }

    /// Narrows the bounds `found` on a move's final lead until they meet, or leave the window. As in
    /// MTD(f), each comes from a null window. The tests walk away from `lead` in steps that grow.
    fn narrow(
        &mut self,
        at: usize,
        selectivity: Selectivity,
        mut lead: Lead,
        window: Window<Lead>,
        found: &mut Bounds<Lead>,
    ) -> Option<()> {
        let (index, mut tests) = (self.moves[at].index, 0);
        while found.lower.max(window.alpha) < found.upper.min(window.beta) {
            let (least, most) = (found.lower.max(window.alpha) + 2, found.upper.min(window.beta));
            lead = if (least..=most).contains(&lead) || tests == 0 {
                lead.clamp(least, most)
            } else {
                even((least + most) / 2)
            };
            (self.call_helpers)();
            let bound = self.tree.test(index, selectivity, lead)?.clamp(found.lower, found.upper);
            let step = 2 << (tests - 2).clamp(0, 8);
            if bound >= lead {
                (found.lower, lead) = (bound, bound + step);
            } else {
                (found.upper, lead) = (bound, bound + 2 - step);
            }
            tests += 1;
            if selectivity == Selectivity::Exact {
                let m = &mut self.moves[at];
                (m.proven, m.score) = (*found, found.clamp(m.score));
                if found.exact().is_some() {
                    m.depth = self.task.empties;
                }
            }
        }
        Some(())
    }

    /// This thread's nodes so far, if each move is to be given its own.
    fn nodes_if_ranking(&mut self) -> u64 {
        if self.task.scores_all { self.tree.flush_nodes() } else { 0 }
    }

    /// Reports a move that has been scored, and brings it to the front if only the best is wanted.
    fn finish_move(&mut self, at: usize, is_scored: bool, nodes_before: u64) {
        if self.task.scores_all {
            // Now, while the table still holds the proof.
            self.prove_line(at, self.moves[at].proven);
            self.moves[at].nodes += self.tree.flush_nodes() - nodes_before;
            self.report(at);
        } else if is_scored {
            self.promote(at);
        }
    }

    fn promote(&mut self, at: usize) {
        self.moves[..=at].rotate_right(1);
        self.report(0);
    }

    fn report(&mut self, at: usize) {
        if let Some(watch) = self.watch.take() {
            self.tree.flush_nodes();
            let proven = if self.task.scores_all { self.moves[at].proven } else { self.proven() };
            let choice = self.choice(at, proven).with_nodes(self.budget.spent());
            self.task.answers(&choice).for_each(|answer| watch(&answer.with_nodes(choice.nodes())));
            self.watch = Some(watch);
        }
    }

    /// Finds the line of a move to the end of the game, if its lead is `proven`.
    fn prove_line(&mut self, at: usize, proven: Bounds<Lead>) {
        let RootMove { index, depth, .. } = self.moves[at];
        if let (Some(lead), Replies::NotSought) = (proven.exact(), &self.proven_replies[index]) {
            let replies = self.tree.proven_replies(index, lead, depth);
            self.proven_replies[index] = replies.map_or(Replies::NotFound, Replies::Found);
        }
    }

    /// The move in this place. It is exact if its lead is `proven`, unless the budget has left no
    /// room to find the line that an exact score comes with.
    fn choice(&mut self, at: usize, proven: Bounds<Lead>) -> Choice {
        let m = &self.moves[at];
        let replies = match &self.proven_replies[m.index] {
            Replies::Found(replies) => replies.clone(),
            _ => self.tree.replies(m.index, m.depth as usize - 1),
        };
        let choice = Choice::new(self.task.moves[m.index]).with_replies(replies);
        let choice = choice.with_depth(m.depth as u32).with_nodes(m.nodes);
        let has_no_line = matches!(self.proven_replies[m.index], Replies::NotFound);
        match proven.exact() {
            Some(lead) if has_no_line => choice.with_estimated_score(lead.into()),
            Some(lead) => choice.with_exact_score(lead),
            None => choice.with_estimated_score(m.score.discs()),
        }
    }
}

/// Rounds down to an even lead, as every final lead is.
fn even(lead: Lead) -> Lead {
    lead.div_euclid(2) * 2
}
