//! A position as the evaluation and the search hold it.

use xreversi_core::Position;
use xreversi_core::hot::{Par, Sides, Words};

use super::score::Lead;

/// The discs of a [`Position`] on a board of `W` words, with what it takes to score the end.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize> {
    pub(crate) sides: Sides<Words<W>>,
    pub(crate) empties: i32,
    /// The mover's par.
    pub(crate) par: Par,
    /// 1 with black to move and -1 with white, or always 0 if the evaluation is blind to colour. Then
    /// a position and its twin in the other colours share an entry of the table.
    pub(crate) color: i32,
}

impl<const W: usize> Node<W> {
    pub(crate) fn new(position: &Position, par: Par) -> Self {
        let sides = Sides::of(position);
        Self {
            sides,
            empties: position.size().squares() as i32 - sides.occupied().len(),
            par,
            color: 0,
        }
    }

    /// The node after a move that places and flips these discs.
    #[inline(always)]
    pub(crate) fn after(&self, changes: Words<W>) -> Self {
        let (sides, par) = (self.sides.after(changes), self.par.for_opponent());
        Self { sides, empties: self.empties - 1, par, color: -self.color }
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self {
            sides: self.sides.passed(),
            empties: self.empties,
            par: self.par.for_opponent(),
            color: -self.color,
        }
    }

    /// The mover's lead, were the game to end here.
    #[inline(always)]
    pub(crate) fn final_lead(&self) -> Lead {
        self.par.final_lead(self.sides.mover.len() - self.sides.opponent.len(), self.empties)
    }
}
