//! One 8x8 position in a `u64`, with no branch and no table.
//!
//! The compiler turns a loop over many games into vector code, with a game in each word. Unlike
//! slicing, that needs no transposition.

use super::plain::INNER;

/// The opponent's discs in unbroken lines from some squares, in one direction.
macro_rules! fill {
    ($from:ident $shift:tt $by:literal $through:ident) => {{
        let (mut run, pairs) = ($from $shift $by & $through, $through & $through $shift $by);
        run |= run $shift $by & $through;
        run |= run $shift (2 * $by) & pairs;
        run | run $shift (2 * $by) & pairs
    }};
}

/// The empty squares from which `mover` would flip a disc.
#[inline(always)]
pub(crate) fn flipping_squares(mover: u64, opponent: u64) -> u64 {
    let inner = opponent & INNER;
    // Towards the high bits of a row, a carry crosses each run.
    let along = (mover << 1 & inner).wrapping_add(inner) | fill!(mover >> 1 inner) >> 1;
    let down = fill!(mover << 7 inner) << 7 | fill!(mover << 9 inner) << 9;
    let up = fill!(mover >> 7 inner) >> 7 | fill!(mover >> 9 inner) >> 9;
    let across = fill!(mover << 8 opponent) << 8 | fill!(mover >> 8 opponent) >> 8;
    (along | down | up | across) & !(mover | opponent)
}

/// The disc that an action places, if it places one.
#[inline(always)]
pub(crate) fn disc_of(action: u16) -> u64 {
    1u64.unbounded_shl(action.into())
}

/// The disc that a legal action places, and those that `mover` flips from it.
#[inline(always)]
pub(crate) fn changes(mover: u64, opponent: u64, action: u16) -> u64 {
    let (disc, inner) = (disc_of(action), opponent & INNER);
    let right = inner & !inner.wrapping_add(disc << 1);
    let left = fill!(disc >> 1 inner);
    let along = if_anchored(right, right << 1 & mover) | if_anchored(left, left >> 1 & mover);
    // With the board upside down, the rays upwards lead downwards.
    let up = flips_down(mover.swap_bytes(), opponent.swap_bytes(), action ^ 56).swap_bytes();
    disc | along | up | flips_down(mover, opponent, action)
}

/// The flips along the three rays towards the last row. A ray that wraps round has been stopped at
/// the edge by then.
///
/// ```text
/// ray            * O O X O - X     * is the new disc
/// blockers       . . . b . b b
/// blockers - 1   1 1 1 . . b b     the borrow marks the run
/// ```
#[inline(always)]
fn flips_down(mover: u64, opponent: u64, action: u16) -> u64 {
    let flips = |ray: u64, through: u64| {
        let ray = ray.unbounded_shl(action.into());
        let borrowed = (ray & !through).wrapping_sub(1);
        if_anchored(ray & through & borrowed, ray & mover & !borrowed)
    };
    let inner = opponent & INNER;
    flips(0x0101_0101_0101_0100, opponent)
        | flips(0x8040_2010_0804_0200, inner)
        | flips(0x0002_0408_1020_4080, inner)
}

#[inline(always)]
fn if_anchored(run: u64, anchor: u64) -> u64 {
    if anchor == 0 { 0 } else { run }
}
