//! The built-in evaluation. Each pattern, block and count of a position picks a row of learned
//! weights. The rows are added up, and the stage of the game weighs each channel of the sum.

use std::hint::black_box;
use std::sync::Arc;

use xreversi_core::BoardSize;
use xreversi_core::hot::{Words, words_for};

use super::blocks::{self, BlockCoder, Blocks};
use super::counts::{AMOUNTS, Counts, KNOTS, TALLY_SLOTS, WHOLE, between_knots};
use super::danger::wipe_out_danger;
use super::geometry::Geometry;
use super::node::Node;
use super::patterns::{Coder, Codes, LANES, STANDARD_LANES, TABLE, lanes, table_of};
use super::score::ScaledScore;
use super::weights::row::{self, Row};
use super::weights::{CHANNELS, FIRST_BLOCK, FIRST_COUNT, STAGES, WHOLE_BOARD, Weights};
use super::{Evaluation, Mobility};

/// The learned evaluation of one size of board.
pub(crate) struct Learned<const W: usize> {
    geometry: Geometry<W>,
    coder: Coder<W>,
    block_coder: BlockCoder<W>,
    weights: Arc<Weights>,
    /// The row of each large count at each value, blended from its knots.
    amounts: Vec<[Row; AMOUNTS]>,
    /// The readout for each number of empty squares.
    readouts: Vec<Readout>,
}

/// What is kept up to date move by move.
#[derive(Clone, Copy)]
pub(crate) struct State<const W: usize> {
    codes: Codes,
    /// The patterns cover the whole of a board of one word, so that has none.
    blocks: Option<Blocks<W>>,
}

impl<const W: usize> State<W> {
    /// The test of `W` lets the compiler leave the blocks out.
    #[inline(always)]
    fn blocks(&self) -> Option<&Blocks<W>> {
        if W > 1 { self.blocks.as_ref() } else { None }
    }
}

/// A blend of the two stages that a position lies between.
struct Readout {
    bias: Row,
    above: [i16; CHANNELS],
    below: [i16; CHANNELS],
    error: ScaledScore,
}

impl<const W: usize> Learned<W> {
    fn new(size: BoardSize, weights: Arc<Weights>) -> Self {
        let squares = size.squares();
        let amounts_at = |count| {
            let (knot, share) = between_knots(count, squares, KNOTS);
            std::array::from_fn(|amount| {
                let slot = amount_slot(amount) + knot;
                row::pack(blend(weights.row(slot), weights.row(slot + 1), share))
            })
        };
        let readout = |empties| {
            let (stage, share) = between_knots(empties, squares, STAGES);
            let (a, b) = (&weights.stages()[stage], &weights.stages()[stage + 1]);
            let [error] = blend([a.error], [b.error], share);
            Readout {
                bias: row::pack(blend(a.bias, b.bias, share)),
                above: blend(a.above, b.above, share),
                below: blend(a.below, b.below, share),
                error: ScaledScore::from_discs(squares as i32) * i32::from(error).max(1)
                    / (1 << 15),
            }
        };
        let amounts = if W == 1 { Vec::new() } else { (0..=squares).map(amounts_at).collect() };
        let readouts = (0..=squares).map(readout).collect();
        Self {
            geometry: Geometry::new(size),
            coder: Coder::new(size),
            block_coder: BlockCoder::new(size),
            weights,
            amounts,
            readouts,
        }
    }

    #[inline(always)]
    fn block_rows(&self) -> &blocks::Rows {
        self.weights.rows().last_chunk().expect("the blocks have the last table")
    }

    #[inline(always)]
    fn add_patterns(&self, mut sum: Row, codes: &Codes) -> Row {
        // Left to itself, the compiler pulls the lanes out of vector registers one by one, and
        // finds every address before it adds any row, for which there are too few registers.
        let (rows, codes) = (self.weights.rows(), black_box(codes));
        macro_rules! add {
            ($($lanes:expr),*) => {$(
                let mut part = Row::default();
                for lane in $lanes {
                    part = row::add(part, &rows[table_of(lane) * TABLE + codes.0[lane] as usize]);
                }
                sum = row::add(sum, &black_box(part));
            )*};
        }
        add!(0..10, 10..20, 20..30, 30..40, 40..LANES);
        if W == 1 {
            // On a smaller board, these all read a row of zeros.
            add!(LANES..STANDARD_LANES);
        }
        sum
    }

    /// Visits the slot of each row that counts in this position, with the share of it that does.
    #[inline(always)]
    pub(crate) fn features(
        &self,
        node: &Node<W>,
        mobility: &Mobility<W>,
        mut visit: impl FnMut(usize, i32),
    ) {
        let (geometry, codes) = (&self.geometry, self.coder.codes(&node.sides));
        if W > 1 {
            let empty = geometry.empty_squares(node);
            self.block_coder.features(&node.sides, empty, |code| visit(FIRST_BLOCK + code, WHOLE));
        }
        for lane in 0..lanes(self.weights.size()) {
            visit(table_of(lane) * TABLE + usize::from(codes.0[lane]), WHOLE);
        }
        let counts = Counts::of(geometry, node, mobility);
        counts.tallies(|slot| visit(FIRST_COUNT + slot, WHOLE));
        counts.amounts(|amount, count| {
            let (knot, share) = between_knots(count as usize, geometry.squares as usize, KNOTS);
            visit(amount_slot(amount) + knot, WHOLE - share);
            visit(amount_slot(amount) + knot + 1, share);
        });
    }
}

/// The slot of the first knot of a large count.
fn amount_slot(amount: usize) -> usize {
    FIRST_COUNT + TALLY_SLOTS + amount * KNOTS
}

/// `share` of `b`, and the rest of `a`.
fn blend<const N: usize>(mut a: [i16; N], b: [i16; N], share: i32) -> [i16; N] {
    for i in 0..N {
        a[i] = ((a[i] as i32 * (WHOLE - share) + b[i] as i32 * share + WHOLE / 2) >> WHOLE.ilog2())
            as i16;
    }
    a
}

impl<const W: usize> Evaluation<W> for Learned<W> {
    type State = State<W>;
    /// The sum of the rows of the patterns and the blocks.
    type Summary = Row;

    #[inline(always)]
    fn geometry(&self) -> &Geometry<W> {
        &self.geometry
    }

    #[inline(always)]
    fn state(&self, node: &Node<W>) -> State<W> {
        let empty = self.geometry.empty_squares(node);
        let blocks = match W {
            1 => None,
            _ => Some(self.block_coder.blocks(self.block_rows(), &node.sides, empty)),
        };
        State { codes: self.coder.codes(&node.sides), blocks }
    }

    #[inline(always)]
    fn after(&self, node: &Node<W>, state: &State<W>, bit: usize, changes: Words<W>) -> State<W> {
        let codes = self.coder.after(&state.codes, bit, changes);
        let mut next = State { codes, blocks: state.blocks().copied() };
        if let (Some(blocks), Some(next)) = (state.blocks(), &mut next.blocks) {
            let empty = self.geometry.empty_squares(node) - changes;
            self.block_coder.play(self.block_rows(), blocks, next, empty, bit, changes);
        }
        next
    }

    #[inline(always)]
    fn passed(&self, state: &State<W>) -> State<W> {
        let mut next =
            State { codes: self.coder.passed(&state.codes), blocks: state.blocks().copied() };
        if let Some(blocks) = &mut next.blocks {
            self.block_coder.pass(blocks);
        }
        next
    }

    #[inline(always)]
    fn summary(&self, state: &State<W>) -> Row {
        let blocks = state.blocks().map_or(Row::default(), |blocks| blocks.sums[0]);
        self.add_patterns(blocks, &state.codes)
    }

    #[inline(always)]
    fn summary_after(&self, state: &State<W>, bit: usize, changes: Words<W>) -> Row {
        let codes = self.coder.after(&state.codes, bit, changes);
        let blocks = match state.blocks() {
            Some(blocks) => self.block_coder.sum_after(self.block_rows(), blocks, bit, changes),
            None => Row::default(),
        };
        self.add_patterns(blocks, &codes)
    }

    #[inline(always)]
    fn estimate(&self, node: &Node<W>, summary: Row, mobility: &Mobility<W>) -> ScaledScore {
        let (rows, readout) = (self.weights.rows(), &self.readouts[node.empties as usize]);
        let mut sum = row::add(summary, &readout.bias);
        let counts = Counts::of(&self.geometry, node, mobility);
        counts.tallies(
            #[inline(always)]
            |slot| sum = row::add(sum, &rows[FIRST_COUNT + slot]),
        );
        counts.amounts(
            #[inline(always)]
            |amount, count| sum = row::add(sum, &self.amounts[count as usize][amount]),
        );

        // Through memory, or the channels are shifted out of their words one by one.
        let channels = black_box(row::unpack(sum));
        let mut share = 0i32;
        #[expect(clippy::needless_range_loop, reason = "iterators are slow unless optimised")]
        for i in 0..CHANNELS {
            let (channel, above, below) = (channels[i], readout.above[i], readout.below[i]);
            let slope = below ^ ((above ^ below) & !(channel >> 15));
            share = share.wrapping_add(channel as i32 * slope as i32);
        }
        let whole_board = ScaledScore::from_discs(self.geometry.squares).units();
        let units = (share as i64 * whole_board as i64) >> WHOLE_BOARD.ilog2();
        let learned = ScaledScore::from_units(units as i32);
        if W == 1 {
            learned
        } else {
            learned + wipe_out_danger(self.geometry.side as i32, counts.discs)
        }
    }

    #[inline(always)]
    fn error(&self, node: &Node<W>) -> ScaledScore {
        self.readouts[node.empties as usize].error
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
