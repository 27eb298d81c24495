//! Writing sets of squares out as planes and masks.

use core::slice::from_ref;

use crate::board::bitboard::Bitboard;
use crate::board::layout::for_each_stretch;
use crate::board::size::Size;
use crate::board::words::SquareSet;
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
use crate::rules::position::Position;

/// Writes what an environment would for these positions, each with its legal squares. The slices
/// must have room.
pub fn observe_each<S: Size, T: From<bool>>(
    positions: impl Iterator<Item = (Position<S>, Bitboard<S>)>,
    planes: &mut [T],
    masks: &mut [bool],
) {
    with_kernel!(Cpu::detect(), |k| k.run(
        #[inline(always)]
        || for (index, (position, legal)) in positions.enumerate() {
            let (size, squares) = (position.size(), position.size().squares());
            let sets = [position.mover_discs(), position.opponent_discs(), legal];
            let sets =
                [from_ref(&sets[0].words), from_ref(&sets[1].words), from_ref(&sets[2].words)];
            observe(
                k,
                size,
                sets,
                &mut planes[index * 3 * squares..],
                &mut masks[index * (squares + 1)..],
            );
        }
    ));
}

/// Takes the mover's discs, the opponent's and the legal squares of each game.
#[inline(always)]
pub(super) fn observe<K: Kernel, S: Size, T: From<bool>>(
    k: K,
    size: S,
    sets: [&[S::Words]; 3],
    planes: &mut [T],
    masks: &mut [bool],
) {
    let (side, squares) = (size.side(), size.squares());
    for (index, ((mover, opponent), legal)) in sets[0].iter().zip(sets[1]).zip(sets[2]).enumerate()
    {
        let planes = &mut planes[index * 3 * squares..];
        spread(k, side, mover.as_ref(), planes);
        spread(k, side, opponent.as_ref(), &mut planes[squares..]);
        spread(k, side, legal.as_ref(), &mut planes[2 * squares..]);
        let mask = &mut masks[index * (squares + 1)..];
        spread(k, side, legal.as_ref(), mask);
        mask[squares] = legal.is_empty();
    }
}

/// Writes a value for each square at the start of `out`. Whole vectors are stored where there is
/// room, so up to 63 values after those are spoiled, and must be written later.
#[inline(always)]
fn spread<K: Kernel, T: From<bool>>(k: K, side: usize, set: &[u64], out: &mut [T]) {
    let Some(out) = out.get_mut(..side * side + 63) else { return spread_last(side, set, out) };
    let mut at = 0;
    for_each_stretch(
        side,
        set,
        #[inline(always)]
        |bits, len| {
            let (values, out) = (k.spread(bits), &mut out[at..][..64]);
            for i in 0..64 {
                out[i] = values[i].into();
            }
            at += len;
        },
    );
}

#[cold]
#[inline(never)]
fn spread_last<T: From<bool>>(side: usize, set: &[u64], out: &mut [T]) {
    let mut values = out.iter_mut();
    for_each_stretch(side, set, |bits, len| {
        for (bit, value) in (0..len).zip(&mut values) {
            *value = (bits >> bit & 1 == 1).into();
        }
    });
}
