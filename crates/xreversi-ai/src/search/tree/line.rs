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

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// The moves after `node`, as far as the table knows them.
    pub(super) fn expected_line(&mut self, node: Node<W>, most: usize) -> Vec<Move> {
        self.follow(node, most, &mut |this, node, legal, _| {
            Self::table_move(this.shared.table.get(Key::of(node)), legal)
        })
    }

    /// The moves after `node` to the end of the game, each the best. A search of `depth` plies has
    /// proven the mover's `lead`.
    ///
    /// It takes a small part of what the proof did, so it goes on past the bounds on nodes and
    /// time. Only an order to stop cuts it short.
    pub(super) fn proven_line(&mut self, node: Node<W>, lead: Lead, depth: i32) -> Vec<Move> {
        (self.selectivity, self.in_overtime, self.stopped) = (Selectivity::Exact, true, false);
        self.small.prepare(node.empties.min(depth));
        let (start, is_solved) = (node.empties, depth >= node.empties);
        let line = self.follow(node, usize::MAX, &mut |this, node, legal, plies| {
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
            (0..(left.max(0) + 4).min(node.empties - 1)).find_map(|depth| {
                this.first_that(node, legal, lead, &mut |this, next| {
                    let state = this.evaluation.state(next);
                    let (static_eval, _) = this.evaluate(next, &state);
                    -this.midgame(next, &state, static_eval, depth, window) >= goal
                })
            })
        });
        self.in_overtime = false;
        self.check_budget();
        line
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
    /// how many plies have gone by.
    fn follow(
        &mut self,
        mut node: Node<W>,
        most: usize,
        pick: &mut dyn FnMut(&mut Self, &Node<W>, Words<W>, usize) -> Option<usize>,
    ) -> Vec<Move> {
        let (mut line, mut passed) = (Vec::new(), false);
        while line.len() < most {
            let legal = self.rules.run(
                #[inline(always)]
                || self.legal(&node),
            );
            if legal.is_empty() {
                if passed {
                    break;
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
        line
    }

    fn after(&self, node: &Node<W>, bit: usize) -> Node<W> {
        self.rules.run(
            #[inline(always)]
            || node.after(self.changes(node, bit)),
        )
    }
}
