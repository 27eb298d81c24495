//! Estimating the final lead of a position, without looking ahead.
//!
//! The search knows an evaluation only as an [`Evaluation`]. The built-in one is [`learned`], and
//! a user's is [`own`].

mod blocks;
pub(crate) mod counts;
pub(crate) mod danger;
pub(crate) mod geometry;
pub(crate) mod learned;
pub(crate) mod node;
pub(crate) mod own;
mod patterns;
pub(crate) mod score;
pub(crate) mod weights;

use xreversi_core::hot::{HotLoop, Par, Rules, Words};
use xreversi_core::{Cpu, Position};

use geometry::Geometry;
use node::Node;
use score::ScaledScore;

/// An evaluation for one size of board, which takes `W` words.
///
/// The search is compiled for each implementation, and a method gets the instruction set only if
/// it is `#[inline(always)]`.
pub(crate) trait Evaluation<const W: usize>: Sync {
    /// What it keeps up to date move by move, so as not to work it out for each position.
    type State: Copy;
    /// As much of a state as an estimate needs.
    type Summary;

    /// The board that it is for.
    fn geometry(&self) -> &Geometry<W>;

    /// The node that a search of `position` starts from, whose mover has this `par`.
    fn root(&self, position: &Position, par: Par) -> Node<W> {
        Node::new(position, par)
    }

    /// The state of `node`, from nothing.
    fn state(&self, node: &Node<W>) -> Self::State;

    /// The state after a move from `node` on `bit`. `changes` are the new disc and those that it flips.
    fn after(
        &self,
        node: &Node<W>,
        state: &Self::State,
        bit: usize,
        changes: Words<W>,
    ) -> Self::State;

    /// The state after a pass.
    fn passed(&self, state: &Self::State) -> Self::State;

    /// What an estimate needs of `state`.
    fn summary(&self, state: &Self::State) -> Self::Summary;

    /// The summary of the state [after](Self::after) a move. Most moves are only evaluated, and so
    /// need no more.
    fn summary_after(&self, state: &Self::State, bit: usize, changes: Words<W>) -> Self::Summary;

    /// The mover's expected lead in a game that is not over.
    fn estimate(
        &self,
        node: &Node<W>,
        summary: Self::Summary,
        mobility: &Mobility<W>,
    ) -> ScaledScore;

    /// How far two plies of search tend to move the estimate of `node`. The search prunes in
    /// proportion to it.
    fn error(&self, node: &Node<W>) -> ScaledScore;
}

/// The squares that each side can play.
#[derive(Clone, Copy)]
pub(crate) struct Mobility<const W: usize> {
    pub(crate) mover: Words<W>,
    pub(crate) opponent: Words<W>,
}

impl<const W: usize> Mobility<W> {
    #[inline(always)]
    pub(crate) fn of(rules: impl Rules, geometry: &Geometry<W>, node: &Node<W>) -> Self {
        Self {
            mover: rules.legal_squares(&geometry.area, &node.sides),
            opponent: rules.legal_squares(&geometry.area, &node.sides.passed()),
        }
    }
}

/// The score of a position with no look-ahead, and how many squares its mover can play.
///
/// A finished game has its final lead. An estimate is kept short of a wipe-out, so that the search
/// can take any wipe-out that it finds as proven.
#[inline(always)]
pub(crate) fn static_eval<E: Evaluation<W>, const W: usize>(
    evaluation: &E,
    rules: impl Rules,
    node: &Node<W>,
    summary: E::Summary,
) -> (ScaledScore, i32) {
    let mobility = Mobility::of(rules, evaluation.geometry(), node);
    if (mobility.mover | mobility.opponent).is_empty() {
        return (ScaledScore::from_discs(node.final_lead()), 0);
    }
    let estimate = evaluation.estimate(node, summary, &mobility);
    let most = evaluation.geometry().highest_estimate();
    (estimate.clamp(-most, most), mobility.mover.len())
}

/// As [`static_eval`], for one position whose mover has this `par`.
pub(crate) fn evaluate_once<E: Evaluation<W>, const W: usize>(
    evaluation: &E,
    cpu: Cpu,
    position: &Position,
    par: Par,
) -> ScaledScore {
    Once { evaluation, node: evaluation.root(position, par) }.on(cpu)
}

struct Once<'a, E, const W: usize> {
    evaluation: &'a E,
    node: Node<W>,
}

impl<E: Evaluation<W>, const W: usize> HotLoop for Once<'_, E, W> {
    type Output = ScaledScore;

    fn with_rules(self, rules: impl Rules) -> ScaledScore {
        let Self { evaluation, node } = self;
        rules.run(
            #[inline(always)]
            || {
                static_eval(evaluation, rules, &node, evaluation.summary(&evaluation.state(&node)))
                    .0
            },
        )
    }
}
