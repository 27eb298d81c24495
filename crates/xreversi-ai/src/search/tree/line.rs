//! The moves that follow a move of the root.

use xreversi_core::Move;
use xreversi_core::hot::{Rules, Words};

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::{Lead, ScaledScore};
use crate::search::selectivity::Selectivity;
use crate::search::table::Key;
use crate::search::window::Window;

/// From this many empty squares down, the solver follows a wipe-out whoever found it.
const SOLVED_WIPE_OUT_EMPTIES: i32 = 20;
/// The line of a wipe-out may take as many nodes as the search before it, and these.
const SPARE_NODES: u64 = 1_000_000;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// The moves after `node`, as far as the table knows them.
    pub(super) fn expected_line(&mut self, node: Node<W>, most: usize) -> Vec<Move> {
        let (line, _) = self.follow(node, most, &mut |this, node, legal, _| {
            Self::table_move(this.shared.table.get(Key::of(node)), legal)
        });
        line
    }

    /// The moves after `node` to the end of the game, each the best. A search of `depth` plies has
    /// proven the mover's `lead`. `None` if the budget ends first.
    pub(super) fn proven_line(
        &mut self,
        node: Node<W>,
        lead: Lead,
        depth: i32,
    ) -> Option<Vec<Move>> {
        self.selectivity = Selectivity::Exact;
        self.small.prepare(node.empties.min(depth));
        let (start, is_solved) = (node.empties, depth >= node.empties);
        if !is_solved {
            // What the table has lost of the proof must be searched again with no pruning, which
            // a bound on depth alone would let go on for hours.
            self.last_node = 2 * self.nodes + SPARE_NODES;
        }
        let (line, is_whole) = self.follow(node, usize::MAX, &mut |this, node, legal, plies| {
            let lead = if plies % 2 == 0 { lead } else { -lead };
            if is_solved || node.empties <= SOLVED_WIPE_OUT_EMPTIES {
                // This leaves the move in the table, if it is not there.
                this.endgame(node, lead - 1);
                return this.first_that(node, legal, lead, &mut |this, next| {
                    -this.endgame(next, 1 - lead) >= lead
                });
            }
            // Short of the end, only a wipe-out is proven. An entry of an earlier, deeper search
            // may have helped, so it can be further off than `depth`.
            let (goal, left) = (ScaledScore::from_discs(lead), depth - (start - node.empties));
            let window = Window::null(-goal);
            // Two plies reach the table. Any depth between those and the proof's would have to
            // refute every move, which costs far more than the proof did.
            let depths = (0..=2).chain(left.max(3)..left.max(3) + 4);
            depths.filter(|&depth| depth < node.empties - 1).find_map(|depth| {
                this.first_that(node, legal, lead, &mut |this, next| {
                    let state = this.evaluation.state(next);
                    let (static_eval, _) = this.evaluate(next, &state);
                    -this.midgame(next, &state, static_eval, depth, window) >= goal
                })
            })
        });
        (self.last_node, self.stopped) = (u64::MAX, false);
        self.check_budget();
        is_whole.then_some(line)
    }

    /// The first of the `legal` moves, the table's before the others, that `reaches` the `lead`.
    fn first_that(
        &mut self,
        node: &Node<W>,
        mut legal: Words<W>,
        lead: Lead,
        reaches: &mut dyn FnMut(&mut Self, &Node<W>) -> bool,
    ) -> Option<usize> {
        let remembered = Self::table_move(self.shared.table.get(Key::of(node)), legal);
        let is_lost = lead == -self.geometry().squares;
        let mut moves = remembered.into_iter().chain(std::iter::from_fn(|| legal.pop()));
        let found = moves.find(|&bit| {
            let next = self.after(node, bit);
            is_lost || reaches(self, &next) || self.stopped
        });
        found.filter(|_| !self.stopped)
    }

    /// Plays on from `node`, for as long as `pick` has a move. It is told the legal squares, and
    /// how many plies have gone by. Gives the moves, and whether they end the game.
    fn follow(
        &mut self,
        mut node: Node<W>,
        most: usize,
        pick: &mut dyn FnMut(&mut Self, &Node<W>, Words<W>, usize) -> Option<usize>,
    ) -> (Vec<Move>, bool) {
        let (mut line, mut passed) = (Vec::new(), false);
        while line.len() < most {
            let legal = self.rules.run(
                #[inline(always)]
                || self.legal(&node),
            );
            if legal.is_empty() {
                if passed {
                    return (line, true);
                }
                (node, passed) = (node.passed(), true);
                continue;
            }
            let Some(bit) = pick(self, &node, legal, line.len() + usize::from(passed)) else {
                break;
            };
            if std::mem::take(&mut passed) {
                line.push(Move::Pass);
            }
            line.push(Words::<W>::square(bit).into());
            node = self.after(&node, bit);
        }
        (line, false)
    }

    fn after(&self, node: &Node<W>, bit: usize) -> Node<W> {
        self.rules.run(
            #[inline(always)]
            || node.after(self.changes(node, bit)),
        )
    }
}
