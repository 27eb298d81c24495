//! The built-in evaluation: a sum of learned weights, for patterns and for counts.

use std::hint::black_box;
use std::sync::Arc;

use xreversi_core::BoardSize;
use xreversi_core::hot::{Words, words_for};

pub(crate) use super::counts::WHOLE;

use super::geometry::Geometry;
use super::node::Node;
use super::patterns::{Coder, Codes, LANES, TABLE, table_of};
use super::score::ScaledScore;
use super::weights::{FIRST_COUNT, WHOLE_BOARD, Weights};
use super::{Evaluation, Mobility, counts};

/// The learned evaluation of one size of board.
pub(crate) struct Learned<const W: usize> {
    geometry: Geometry<W>,
    coder: Coder<W>,
    weights: Arc<Weights>,
    /// The stage of the game, by the number of empty squares.
    stages: Vec<u8>,
    scale: Vec<u16>,
}

impl<const W: usize> Learned<W> {
    fn new(size: BoardSize, weights: Arc<Weights>) -> Self {
        let stages = (0..=size.squares()).map(|n| Weights::stage_of(size, n) as u8).collect();
        let scale = counts::scale(size.squares());
        Self { geometry: Geometry::new(size), coder: Coder::new(size), weights, stages, scale }
    }

    /// Adds up the weights of this position. `weight` is asked for each by its slot, and told what
    /// share of it counts.
    #[inline(always)]
    pub(crate) fn sum(
        &self,
        node: &Node<W>,
        codes: &Codes,
        mobility: Mobility,
        mut weight: impl FnMut(usize, i32) -> i32,
    ) -> i32 {
        // Left to itself, the compiler pulls the lanes out of vector registers one by one, and
        // loads every weight before it adds any, for which there are too few registers.
        let (codes, mut sum) = (black_box(codes), 0);
        macro_rules! add {
            ($($lanes:expr),*) => {$(
                let mut part = 0;
                for lane in $lanes {
                    part += weight(const { table_of($lanes.start) * TABLE } + usize::from(codes.0[lane]), WHOLE);
                }
                sum += black_box(part);
            )*};
        }
        add!(0..8, 8..12, 12..16, 16..20, 20..28, 28..36, 36..43, 43..LANES);
        let mut shares = 0;
        counts::visit(
            &self.geometry,
            &self.scale,
            node,
            mobility,
            #[inline(always)]
            |slot, share| shares += weight(FIRST_COUNT + slot, share) * share,
        );
        sum + shares / WHOLE
    }

    #[inline(always)]
    fn stage(&self, node: &Node<W>) -> usize {
        self.stages[node.empties as usize].into()
    }

    #[inline(always)]
    fn to_score(&self, weight: i32) -> ScaledScore {
        ScaledScore::from_units(weight * self.geometry.squares / (WHOLE_BOARD / ScaledScore::SCALE))
    }
}

impl<const W: usize> Evaluation<W> for Learned<W> {
    type State = Codes;

    #[inline(always)]
    fn geometry(&self) -> &Geometry<W> {
        &self.geometry
    }

    #[inline(always)]
    fn state(&self, node: &Node<W>) -> Codes {
        self.coder.codes(&node.sides)
    }

    #[inline(always)]
    fn after(&self, codes: &Codes, bit: usize, changes: Words<W>) -> Codes {
        self.coder.after(codes, bit, changes)
    }

    #[inline(always)]
    fn passed(&self, codes: &Codes) -> Codes {
        self.coder.passed(codes)
    }

    #[inline(always)]
    fn estimate(&self, node: &Node<W>, codes: &Codes, mobility: Mobility) -> ScaledScore {
        let weights = self.weights.slots(self.stage(node));
        self.to_score(self.sum(
            node,
            codes,
            mobility,
            #[inline(always)]
            |slot, _| weights[slot].into(),
        ))
    }

    #[inline(always)]
    fn error(&self, node: &Node<W>) -> ScaledScore {
        self.to_score(self.weights.error(self.stage(node)))
    }
}

/// The learned evaluation of any board. Sizes with the same number of words share their code.
pub(crate) enum AnyLearned {
    UpTo8(Box<Learned<1>>),
    Only10(Box<Learned<2>>),
    UpTo16(Box<Learned<4>>),
    UpTo20(Box<Learned<12>>),
    UpTo26(Box<Learned<16>>),
}

/// Evaluates the body with the [`Learned`] that is inside.
macro_rules! with_learned {
    ($any:expr, |$learned:ident| $body:expr) => {
        match $any {
            AnyLearned::UpTo8($learned) => $body,
            AnyLearned::Only10($learned) => $body,
            AnyLearned::UpTo16($learned) => $body,
            AnyLearned::UpTo20($learned) => $body,
            AnyLearned::UpTo26($learned) => $body,
        }
    };
}

pub(crate) use with_learned;

impl AnyLearned {
    pub(crate) fn new(size: BoardSize, weights: Arc<Weights>) -> Self {
        match words_for(size) {
            1 => Self::UpTo8(Learned::new(size, weights).into()),
            2 => Self::Only10(Learned::new(size, weights).into()),
            4 => Self::UpTo16(Learned::new(size, weights).into()),
            12 => Self::UpTo20(Learned::new(size, weights).into()),
            _ => Self::UpTo26(Learned::new(size, weights).into()),
        }
    }
}
