//! Dropping work that another thread has made useless.
//!
//! Threads meet at the same nodes and take different moves there. When one finds a cutoff, it puts
//! the answer in the table. The others look for such answers whenever they consult the budget, and
//! unwind to the highest node that has one, as they would if the budget were spent.

use xreversi_core::hot::Rules;

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::score::ScaledScore;
use crate::search::selectivity::Selectivity;
use crate::search::table::{Key, TableView};

/// A null-window search whose moves this thread is trying.
#[derive(Clone, Copy)]
pub(super) struct OpenNode {
    pub(super) key: Key,
    pub(super) alpha: ScaledScore,
    /// The least that an entry must have of these two, to answer it.
    pub(super) depth: i32,
    pub(super) selectivity: Selectivity,
}

impl OpenNode {
    fn answer(&self, table: &TableView) -> Option<ScaledScore> {
        let entry = table.get(self.key)?;
        if entry.depth < self.depth || entry.selectivity < self.selectivity {
            None
        } else if entry.bounds.lower > self.alpha {
            Some(entry.bounds.lower)
        } else {
            Some(entry.bounds.upper).filter(|&upper| upper <= self.alpha)
        }
    }
}

/// The open nodes on the way from the root.
#[derive(Default)]
pub(super) struct OpenNodes {
    nodes: Vec<OpenNode>,
    /// While the thread unwinds: the place of the node that is answered, and its bound.
    answered: Option<(usize, ScaledScore)>,
}

impl OpenNodes {
    /// Looks for the highest node that the table answers, and says whether there is one.
    pub(super) fn find_answer(&mut self, table: &TableView) -> bool {
        let answer = |(place, node): (_, &OpenNode)| Some((place, node.answer(table)?));
        self.answered = self.nodes.iter().enumerate().find_map(answer);
        self.answered.is_some()
    }

    /// Has the thread unwind all the way.
    pub(super) fn abandon(&mut self) {
        self.answered = None;
    }
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    #[inline(always)]
    pub(super) fn open(&mut self, node: OpenNode) {
        self.open.nodes.push(node);
    }

    /// Leaves the last node that was opened. If the thread was unwinding to there, it goes on, with
    /// this bound in place of its own result.
    #[inline(always)]
    pub(super) fn close(&mut self) -> Option<ScaledScore> {
        self.open.nodes.pop();
        let (_, bound) =
            self.open.answered.take_if(|(place, _)| *place == self.open.nodes.len())?;
        self.stopped = false;
        Some(bound)
    }
}
