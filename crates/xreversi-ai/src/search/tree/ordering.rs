//! Move ordering: listing the moves of a node, and trying them from the most promising.

use xreversi_core::hot::{Rules, Words};

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::ScaledScore;
use crate::search::table::Key;
use crate::search::window::Window;

/// The priority of a move that was left for last, since another thread is searching it.
const DEFERRED: i32 = i32::MIN;
/// A move that is this many errors of the evaluation below the window needs no exact rating.
const HOPELESS: i32 = 5;
/// What each reply that a move leaves takes off its rating.
const REPLY: ScaledScore = ScaledScore::from_units(14);

/// A move that has been listed.
#[derive(Clone, Copy)]
pub(super) struct Candidate<const W: usize> {
    /// The new disc and those that it flips.
    pub(super) changes: Words<W>,
    /// The highest is tried first.
    pub(super) priority: i32,
    bit: u16,
    static_eval: i16,
}

impl<const W: usize> Candidate<W> {
    #[inline(always)]
    pub(super) fn new(bit: usize, changes: Words<W>, priority: i32) -> Self {
        Self { changes, priority, bit: bit as u16, static_eval: 0 }
    }

    #[inline(always)]
    pub(super) fn bit(&self) -> usize {
        self.bit.into()
    }

    /// The evaluation after the move, for the side that is then to move. Only a move that was
    /// listed [by evaluation](Worker::list_by_evaluation) has one.
    #[inline(always)]
    pub(super) fn static_eval(&self) -> ScaledScore {
        ScaledScore::from_units(self.static_eval.into())
    }
}

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// Moves the most promising candidate from `at` on to `at`. With `share`, those that another
    /// thread is searching come last.
    #[inline(always)]
    pub(super) fn pick(&mut self, node: &Node<W>, at: usize, may_defer: bool) -> Candidate<W> {
        let rest = &mut self.candidates[at..];
        loop {
            let (mut best, mut most) = (0, i32::MIN);
            for (i, candidate) in rest.iter().enumerate() {
                best = if candidate.priority > most { i } else { best };
                most = most.max(candidate.priority);
            }
            rest.swap(0, best);
            match self.shared.in_progress {
                Some(in_progress)
                    if may_defer
                        && most != DEFERRED
                        && in_progress.has(Key::of(&node.after(rest[0].changes))) =>
                {
                    rest[0].priority = DEFERRED;
                }
                _ => return rest[0],
            }
        }
    }

    /// Lists these moves, rated by a search of `depth` plies and by how few replies they leave.
    /// `before` is the evaluation of `node`.
    #[inline(always)]
    pub(super) fn list_by_evaluation(
        &mut self,
        node: &Node<W>,
        state: &E::State,
        squares: Words<W>,
        before: ScaledScore,
        depth: i32,
        alpha: ScaledScore,
    ) {
        self.rules.run_with(
            (self, (node, state, squares), (before, depth, alpha)),
            #[inline(always)]
            |this, (node, state, mut squares), (before, depth, alpha)| {
                let hopeless = alpha - this.evaluation.error(node) * HOPELESS;
                let window = Window::above(hopeless.max(-ScaledScore::INFINITE));
                while let Some(bit) = squares.pop() {
                    let changes = this.changes(node, bit);
                    this.nodes += 1;
                    let (static_eval, replies) = this.evaluate_move(node, state, bit, changes);
                    this.gains.note(node, bit, changes, -static_eval - before);
                    let mut score = -static_eval;
                    if depth > 0 {
                        let state = this.evaluation.after(node, state, bit, changes);
                        score = -this.midgame(
                            &node.after(changes),
                            &state,
                            static_eval,
                            depth,
                            -window,
                        );
                    }
                    let priority = (score - REPLY * replies).units();
                    this.candidates.push(Candidate {
                        static_eval: static_eval.units() as i16,
                        ..Candidate::new(bit, changes, priority)
                    });
                }
            },
        );
    }

    /// Lists these moves [fastest first](Self::speed).
    #[inline(always)]
    pub(super) fn list_by_replies(&mut self, node: &Node<W>, mut squares: Words<W>) {
        let odd = self.geometry().odd_quadrants(self.geometry().empty_squares(node));
        while let Some(bit) = squares.pop() {
            let changes = self.changes(node, bit);
            let (priority, _) = self.speed(node, odd, bit, changes);
            self.nodes += 1;
            self.candidates.push(Candidate::new(bit, changes, priority));
        }
    }

    /// The priority of a move in the solver, and the replies that it leaves. The fewer the better,
    /// since a narrow tree is quickly searched even when the move is wrong.
    #[inline(always)]
    pub(super) fn speed(
        &self,
        node: &Node<W>,
        odd: Words<W>,
        bit: usize,
        changes: Words<W>,
    ) -> (i32, Words<W>) {
        let (geometry, next) = (self.geometry(), node.sides.after(changes));
        let empty = geometry.empty_squares(node) - changes;
        let replies = self.rules.flipping_squares(&next) & empty;
        let potential_replies = next.opponent.around() & empty;
        let priority = 8 * i32::from(odd.has(bit)) + 8 * i32::from(geometry.corners.has(bit))
            - 8 * i32::from(geometry.by_corners.has(bit))
            - 32 * (replies.len() + (replies & geometry.corners).len())
            - 4 * potential_replies.len()
            + 4 * (changes & geometry.rings[0]).len();
        (priority, replies)
    }
}
