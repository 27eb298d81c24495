//! One thread's search below the root.
//!
//! A function gets the instruction set only by being inlined into [`Rules::run_with`], so each
//! recursive function here is a thin call of that round an inlined body.

mod endgame;
mod last_plies;
mod midgame;
mod moves;
mod stable;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xreversi_core::Move;
use xreversi_core::hot::{Rules, Words};

pub(super) use endgame::Confidence;

use super::board::Node;
use super::budget::Budget;
use super::eval::{Codes, Evaluator};
use super::score::Score;
use super::table::{Entry, Key, View};
use moves::Candidate;

/// The search below each move of the root, whatever the board and the instruction set. Scores
/// are for the side that moves at the root, and `None` means that the budget ran out.
pub(super) trait Tree {
    /// The estimate of root move `index` with no look-ahead, and its final lead if it ends the game.
    fn glance(&mut self, index: usize) -> (Score, Option<i32>);

    /// Its score after `depth` plies, itself included, or a bound outside the window.
    fn search(&mut self, index: usize, depth: i32, alpha: Score, beta: Score) -> Option<Score>;

    /// A bound on its final lead: a lower one if that is `lead` or more, and otherwise an upper.
    fn test(&mut self, index: usize, confidence: Confidence, lead: i32) -> Option<i32>;

    /// The moves that are expected to follow it, as far as the table knows them.
    fn replies(&mut self, index: usize, most: usize) -> Vec<Move>;

    /// The nodes that this thread has visited, all of which the budget has then counted.
    fn nodes(&mut self) -> u64;
}

/// The positions that some thread is searching now. Another that comes to one leaves it until
/// last, and so the threads share out the moves without talking to each other.
pub(super) struct Busy(Box<[AtomicU64; 4096]>);

impl Busy {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.place as usize % self.0.len()]
    }

    #[inline(always)]
    fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.check
    }
}

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) table: View<'a>,
    pub(super) budget: &'a Budget,
    /// `None` for a single thread.
    pub(super) busy: Option<&'a Busy>,
}

pub(super) struct Worker<'a, R, const W: usize> {
    rules: R,
    evaluator: &'a Evaluator<W>,
    shared: Shared<'a>,
    /// The position after each move of the root.
    roots: Vec<(Node<W>, Codes)>,
    /// The move lists of the nodes on the way here, one after another.
    candidates: Vec<Candidate<W>>,
    /// The move that last cut off the last ply, by the number of empty squares.
    killers: [u16; 64],
    confidence: Confidence,
    nodes: u64,
    counted: u64,
    next_check: u64,
    /// Once set, scores mean nothing and must not be stored.
    stopped: bool,
}

impl<'a, R: Rules, const W: usize> Worker<'a, R, W> {
    pub(super) fn new(
        rules: R,
        evaluator: &'a Evaluator<W>,
        shared: Shared<'a>,
        root: &Node<W>,
        moves: &[Move],
    ) -> Self {
        let (coder, mut roots) = (&evaluator.coder, Vec::with_capacity(moves.len()));
        rules.run(
            #[inline(always)]
            || {
                let codes = coder.codes(root.mover, root.opponent);
                for m in moves {
                    roots.push(match m.square().map(Words::<W>::bit) {
                        None => (root.passed(), coder.passed(&codes)),
                        Some(bit) => {
                            let changes = rules.changes(&root.mover, &root.opponent, bit);
                            (root.after(changes), coder.after(&codes, bit, changes))
                        }
                    });
                }
            },
        );
        Self {
            rules,
            evaluator,
            shared,
            roots,
            candidates: Vec::with_capacity(128),
            killers: [0; 64],
            confidence: Confidence::CERTAIN,
            nodes: 0,
            counted: 0,
            next_check: 0,
            stopped: false,
        }
    }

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
        self.stopped |= more.is_none();
        (self.counted, self.next_check) = (self.nodes, self.nodes + more.unwrap_or(0));
    }

    #[inline(always)]
    fn legal(&self, node: &Node<W>) -> Words<W> {
        self.evaluator.board.legal(self.rules, node)
    }

    #[inline(always)]
    fn changes(&self, node: &Node<W>, bit: usize) -> Words<W> {
        self.rules.changes(&node.mover, &node.opponent, bit)
    }

    /// One copy of the evaluation, for the callers that are not hot enough to inline it.
    #[inline(always)]
    fn evaluate(&self, node: &Node<W>, codes: &Codes) -> (Score, i32) {
        self.rules.run_with(
            (self, node, codes),
            #[inline(always)]
            |this, node, codes| this.evaluator.evaluate(this.rules, node, codes),
        )
    }

    /// The table's move, which is checked since the table may hold anything.
    #[inline(always)]
    fn hint(entry: Option<Entry>, legal: Words<W>) -> Option<usize> {
        entry.map(|entry| entry.best).filter(|&bit| bit < 64 * W && legal.has(bit))
    }
}

impl<R: Rules, const W: usize> Tree for Worker<'_, R, W> {
    fn glance(&mut self, index: usize) -> (Score, Option<i32>) {
        let (node, codes) = &self.roots[index];
        self.nodes += 1;
        let (score, moves) = self.evaluate(node, codes);
        let is_over = moves == 0 && self.evaluate(&node.passed(), codes).1 == 0;
        (-score, is_over.then(|| -node.final_lead()))
    }

    fn search(&mut self, index: usize, depth: i32, alpha: Score, beta: Score) -> Option<Score> {
        let (node, codes) = self.roots[index];
        if self.must_stop() {
            return None;
        }
        self.nodes += 1;
        let estimate = self.evaluate(&node, &codes).0;
        let score = -self.midgame(&node, &codes, estimate, depth - 1, -beta, -alpha);
        (!self.stopped).then_some(score)
    }

    fn test(&mut self, index: usize, confidence: Confidence, lead: i32) -> Option<i32> {
        let node = self.roots[index].0;
        (self.nodes, self.confidence) = (self.nodes + 1, confidence);
        if self.must_stop() {
            return None;
        }
        let bound = -self.endgame(&node, 1 - lead);
        (!self.stopped).then_some(bound)
    }

    fn replies(&mut self, index: usize, most: usize) -> Vec<Move> {
        let (mut node, mut replies) = (self.roots[index].0, Vec::new());
        self.rules.run(
            #[inline(always)]
            || {
                let mut passed = false;
                while replies.len() < most {
                    let legal = self.legal(&node);
                    if legal.is_empty() && !passed {
                        (node, passed) = (node.passed(), true);
                        continue;
                    }
                    let entry = self.shared.table.get(node.key());
                    let Some(bit) = Self::hint(entry, legal) else { break };
                    replies.extend(std::mem::take(&mut passed).then_some(Move::Pass));
                    replies.push(Words::<W>::square(bit).into());
                    node = node.after(self.changes(&node, bit));
                }
            },
        );
        replies
    }

    fn nodes(&mut self) -> u64 {
        self.check_budget();
        self.nodes
    }
}
