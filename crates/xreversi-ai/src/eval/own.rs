//! An evaluation of the user's: any function of a position.

use std::sync::Arc;

use xreversi_core::hot::{Par, Sides, Words, position_of};
use xreversi_core::{BoardSize, Color, Position, Size};

use super::geometry::Geometry;
use super::node::Node;
use super::score::ScaledScore;
use super::{Evaluation, Mobility};

/// The user's function behind a pointer, so that the search is compiled here and not again at each
/// change to their code.
pub(crate) type Function = Arc<dyn Fn(BoardSize, Sides<&[u64]>, Color) -> f64 + Send + Sync>;

/// On a board that `S` cannot have, the result is not a number.
pub(crate) fn erased<S: Size>(
    evaluate: impl Fn(&Position<S>) -> f64 + Send + Sync + 'static,
) -> Function {
    Arc::new(move |size, sides, to_move| {
        position_of(size, sides, to_move).map_or(f64::NAN, |position| evaluate(&position))
    })
}

/// A user's function on one size of board.
pub(crate) struct Own<const W: usize> {
    size: BoardSize,
    geometry: Geometry<W>,
    function: Function,
}

impl<const W: usize> Own<W> {
    pub(crate) fn new(size: BoardSize, function: Function) -> Self {
        Self { size, geometry: Geometry::new(size), function }
    }
}

impl<const W: usize> Evaluation<W> for Own<W> {
    type State = ();
    type Summary = ();

    #[inline(always)]
    fn geometry(&self) -> &Geometry<W> {
        &self.geometry
    }

    fn root(&self, position: &Position, par: Par) -> Node<W> {
        let color = if position.to_move() == Color::Black { 1 } else { -1 };
        Node { color, ..Node::new(position, par) }
    }

    #[inline(always)]
    fn state(&self, _: &Node<W>) {}

    #[inline(always)]
    fn after(&self, _: &Node<W>, (): &(), _: usize, _: Words<W>) {}

    #[inline(always)]
    fn passed(&self, (): &()) {}

    #[inline(always)]
    fn summary(&self, (): &()) {}

    #[inline(always)]
    fn summary_after(&self, (): &(), _: usize, _: Words<W>) {}

    #[inline(always)]
    fn estimate(&self, node: &Node<W>, (): (), _: &Mobility<W>) -> ScaledScore {
        let sides = Sides { mover: &node.sides.mover.0[..], opponent: &node.sides.opponent.0[..] };
        let discs = (self.function)(self.size, sides, Color::ALL[usize::from(node.color < 0)]);
        // The cast stops at the ends of the range, and makes zero of what is not a number.
        let units = discs * f64::from(ScaledScore::SCALE);
        ScaledScore::from_units((units + 0.5f64.copysign(units)) as i32)
    }

    /// Nothing is pruned by it. It only says how poor a move may look and still be sorted with care.
    #[inline(always)]
    fn error(&self, _: &Node<W>) -> ScaledScore {
        ScaledScore::from_discs(self.geometry.squares) / 32
    }
}
