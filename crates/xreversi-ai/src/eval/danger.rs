//! The danger of a wipe-out on a large board, which the weights do not learn.
//!
//! Few discs are a good sign in self-play, where nobody grabs them. An opponent that does can take
//! the last ones by a line that is longer than a short search sees.

use xreversi_core::BoardSize;

use super::score::ScaledScore;

/// What the two sides' numbers of discs add to the mover's estimate, on a board above 8x8.
///
/// A side is safe with a row's worth of discs, or a quarter of its opponent's. Below that, the cost
/// grows with the square of the shortfall, up to the whole board.
#[inline(always)]
pub(crate) fn wipe_out_danger(side: i32, [mover, opponent]: [i32; 2]) -> ScaledScore {
    let (few, many) = (mover.min(opponent), mover.max(opponent));
    let safe = side.min(many / 4);
    if few >= safe || side <= BoardSize::STANDARD.side() as i32 {
        return ScaledScore::ZERO;
    }
    let cost = ScaledScore::from_discs(side * side) * (safe - few).pow(2) / safe.pow(2);
    if mover < opponent { -cost } else { cost }
}
