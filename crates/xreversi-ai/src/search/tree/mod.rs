//! One thread's search below the root.
//!
//! A function gets the instruction set only by being inlined into [`Rules::run_with`], so each
//! recursive function here is a thin call of that round an inlined body.

mod endgame;
mod gains;
mod last_plies;
mod line;
mod midgame;
mod open;
mod ordering;
mod pruning;
pub(super) mod shared;
mod small;
mod stable;

use xreversi_core::hot::{HotLoop, Par, Rules, Words};
use xreversi_core::{Cpu, Move, Position};

use super::selectivity::Selectivity;
use super::table::{Entry, Key};
use super::window::Window;
use crate::eval::geometry::Geometry;
use crate::eval::node::Node;
use crate::eval::score::{Lead, ScaledScore};
use crate::eval::{self, Evaluation};
use gains::Gains;
use open::OpenNodes;
use ordering::Candidate;
use shared::Shared;
use small::SmallNodes;

/// The search below each move of the root, whatever the board, the evaluation and the instruction
/// set. A move is named by its `index`, scores are for the side that plays it, and `None` means
/// that the budget ran out.
pub(super) trait Tree {
    /// The score of a move with no look-ahead, and its final lead if it ends the game.
    fn static_eval(&mut self, index: usize) -> (ScaledScore, Option<Lead>);

    /// The score of a move after `depth` plies, itself included, or a bound outside the window.
    fn search(&mut self, index: usize, depth: i32, window: Window) -> Option<ScaledScore>;

    /// A bound on a move's final lead: a lower one if that is `lead` or more, or else an upper.
    fn test(&mut self, index: usize, selectivity: Selectivity, lead: Lead) -> Option<Lead>;

    /// The moves that are expected to follow a move, as far as the table knows them.
    fn replies(&mut self, index: usize, most: usize) -> Vec<Move>;

    /// The best moves after a move, to the end of the game. A search of `depth` plies has proven
    /// its final `lead`.
    fn proven_replies(&mut self, index: usize, lead: Lead, depth: i32) -> Option<Vec<Move>>;

    /// Has the budget count all the nodes that this thread has visited, and says how many.
    fn flush_nodes(&mut self) -> u64;
}

/// The tree below these legal `moves` of `position`, whose mover has this `par`.
pub(super) fn new<'a, E: Evaluation<W>, const W: usize>(
    evaluation: &'a E,
    cpu: Cpu,
    shared: Shared<'a>,
    position: &Position,
    par: Par,
    moves: &'a [Move],
) -> Box<dyn Tree + 'a> {
    NewWorker { evaluation, shared, root: evaluation.root(position, par), moves }.on(cpu)
}

/// All that a [`Worker`] needs but the instruction set.
struct NewWorker<'a, E, const W: usize> {
    evaluation: &'a E,
    shared: Shared<'a>,
    root: Node<W>,
    moves: &'a [Move],
}

impl<'a, E: Evaluation<W>, const W: usize> HotLoop for NewWorker<'a, E, W> {
    type Output = Box<dyn Tree + 'a>;

    fn with_rules(self, rules: impl Rules) -> Self::Output {
        let Self { evaluation, shared, root, moves } = self;
        let mut children = Vec::with_capacity(moves.len());
        rules.run(
            #[inline(always)]
            || {
                let state = evaluation.state(&root);
                for m in moves {
                    children.push(match m.square().map(Words::<W>::bit) {
                        None => (root.passed(), evaluation.passed(&state)),
                        Some(bit) => {
                            let changes = rules.changes(&root.sides, bit);
                            (root.after(changes), evaluation.after(&root, &state, bit, changes))
                        }
                    });
                }
            },
        );
        Box::new(Worker {
            rules,
            evaluation,
            shared,
            children,
            candidates: Vec::with_capacity(128),
            children_keys: Vec::new(),
            open: OpenNodes::default(),
            gains: Gains::new(),
            small: SmallNodes::default(),
            selectivity: Selectivity::Exact,
            widening: 16,
            nodes: 0,
            counted: 0,
            next_check: 0,
            last_node: u64::MAX,
            stopped: false,
        })
    }
}

/// A [`Tree`], compiled for one instruction set, one evaluation and one number of words.
struct Worker<'a, R, E: Evaluation<W>, const W: usize> {
    rules: R,
    evaluation: &'a E,
    shared: Shared<'a>,
    /// The position after each move of the root.
    children: Vec<(Node<W>, E::State)>,
    /// The move lists of the nodes on the way here, one after another.
    candidates: Vec<Candidate<W>>,
    /// The moves of one node, while they are looked up in the table.
    children_keys: Vec<(usize, Key)>,
    /// Empty on a single thread.
    open: OpenNodes,
    gains: Gains<W>,
    small: SmallNodes<W>,
    /// The level of the solver's present pass.
    selectivity: Selectivity,
    /// What the margins of pruning are multiplied by, in sixteenths.
    widening: i32,
    nodes: u64,
    /// How many of the nodes the budget has counted.
    counted: u64,
    /// The number of nodes at which to ask the budget again.
    next_check: u64,
    /// The number of nodes at which to stop, even if the budget has more.
    last_node: u64,
    /// While set, scores mean nothing and must not be stored.
    stopped: bool,
}

impl<'a, R: Rules, E: Evaluation<W>, const W: usize> Worker<'a, R, E, W> {
    #[inline(always)]
    fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.check_budget();
        }
        self.stopped
    }

    #[cold]
    fn check_budget(&mut self) {
        let more = self.shared.budget.spend(self.nodes - self.counted);
        if more.is_none() || self.nodes >= self.last_node {
            self.open.abandon();
            self.stopped = true;
        } else if !self.stopped {
            self.stopped = self.open.find_answer(&self.shared.table);
        }
        (self.counted, self.next_check) = (self.nodes, self.nodes + more.unwrap_or(0));
    }

    #[inline(always)]
    fn geometry(&self) -> &'a Geometry<W> {
        self.evaluation.geometry()
    }

    #[inline(always)]
    fn legal(&self, node: &Node<W>) -> Words<W> {
        self.rules.legal_squares(&self.geometry().area, &node.sides)
    }

    #[inline(always)]
    fn changes(&self, node: &Node<W>, bit: usize) -> Words<W> {
        self.rules.changes(&node.sides, bit)
    }

    /// One copy of [`eval::static_eval`], for the callers that are not hot enough to inline it.
    #[inline(always)]
    fn evaluate(&self, node: &Node<W>, state: &E::State) -> (ScaledScore, i32) {
        self.rules.run_with(
            (self, node, state),
            #[inline(always)]
            |this, node, state| {
                eval::static_eval(this.evaluation, this.rules, node, this.evaluation.summary(state))
            },
        )
    }

    /// The same after a move on `bit`, for the side that is then to move.
    #[inline(always)]
    fn evaluate_move(
        &self,
        node: &Node<W>,
        state: &E::State,
        bit: usize,
        changes: Words<W>,
    ) -> (ScaledScore, i32) {
        let summary = self.evaluation.summary_after(state, bit, changes);
        eval::static_eval(self.evaluation, self.rules, &node.after(changes), summary)
    }

    /// The table's move, which is checked since the table may hold anything.
    #[inline(always)]
    fn table_move(entry: Option<Entry>, legal: Words<W>) -> Option<usize> {
        entry.map(|entry| entry.best).filter(|&bit| bit < 64 * W && legal.has(bit))
    }
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Tree for Worker<'_, R, E, W> {
    fn static_eval(&mut self, index: usize) -> (ScaledScore, Option<Lead>) {
        let (node, state) = &self.children[index];
        self.nodes += 1;
        let (score, moves) = self.evaluate(node, state);
        let is_over =
            moves == 0 && self.evaluate(&node.passed(), &self.evaluation.passed(state)).1 == 0;
        (-score, is_over.then(|| -node.final_lead()))
    }

    fn search(&mut self, index: usize, depth: i32, window: Window) -> Option<ScaledScore> {
        let (node, state) = self.children[index];
        if self.must_stop() {
            return None;
        }
        self.nodes += 1;
        self.widen_margins(window.alpha.abs().min(window.beta.abs()));
        let (static_eval, _) = self.evaluate(&node, &state);
        let score = match window.is_null() {
            true => self.late_move(&node, &state, static_eval, depth - 1, window.alpha),
            false => -self.midgame(&node, &state, static_eval, depth - 1, -window),
        };
        (!self.stopped).then_some(score)
    }

    fn test(&mut self, index: usize, selectivity: Selectivity, lead: Lead) -> Option<Lead> {
        let (node, _) = self.children[index];
        (self.nodes, self.selectivity) = (self.nodes + 1, selectivity);
        self.widen_margins(ScaledScore::from_discs(lead.abs()));
        self.small.prepare(node.empties);
        if self.must_stop() {
            return None;
        }
        let bound = -self.endgame(&node, 1 - lead);
        (!self.stopped).then_some(bound)
    }

    fn replies(&mut self, index: usize, most: usize) -> Vec<Move> {
        self.expected_line(self.children[index].0, most)
    }

    fn proven_replies(&mut self, index: usize, lead: Lead, depth: i32) -> Option<Vec<Move>> {
        self.proven_line(self.children[index].0, -lead, depth - 1)
    }

    fn flush_nodes(&mut self) -> u64 {
        self.check_budget();
        self.nodes
    }
}
