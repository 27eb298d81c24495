//! The rules for a block, compiled once for each instruction set.

use super::block::Turn;
use super::flipper::Flipper;
use super::grid::Grid;
use super::{lines, raster};
use crate::kernel::vector::Kernel;

/// The sweeps of one instruction set. They are large, so [`compile_sweeps`] makes one copy of
/// each, in this crate, rather than one wherever they are used.
pub(crate) trait Sweeps<V> {
    /// Writes the empty squares from which the mover flips a disc. Makes the `flipper`, if there
    /// is one, ready for these positions.
    fn sweep_legal(
        self,
        grid: &Grid,
        sides: [&[V]; 2],
        legal: &mut [V],
        flipper: Option<&mut Flipper<V>>,
    );

    /// Plays the discs that `flipper` has chosen. The planes after the turn may be those before it.
    fn sweep_play(self, grid: &Grid, flipper: &mut Flipper<V>, turn: Turn<V>);
}

/// Each method is a function of its own, so that none crowds another out of the registers.
#[inline(always)]
pub(crate) fn legal<K: Kernel>(
    k: K,
    grid: &Grid,
    [mover, opponent]: [&[K::Lanes]; 2],
    legal: &mut [K::Lanes],
    flipper: Option<&mut Flipper<K::Lanes>>,
) {
    match flipper.and_then(Flipper::anchored) {
        Some(anchored) => k.run(
            #[inline(always)]
            || lines::legal::<_, true>(k.lanes(0), grid, mover, opponent, legal, anchored),
        ),
        None if grid.is_large() => k.run(
            #[inline(always)]
            || raster::legal(k.lanes(0), grid, mover, opponent, legal),
        ),
        None => k.run(
            #[inline(always)]
            || lines::legal::<_, false>(k.lanes(0), grid, mover, opponent, legal, &mut []),
        ),
    }
}

macro_rules! compile_sweeps {
    ($kernel:ty, $lanes:ty) => {
        const _: () = {
            use $crate::kernel::sliced::block::Turn;
            use $crate::kernel::sliced::flipper::Flipper;
            use $crate::kernel::sliced::grid::Grid;
            use $crate::kernel::sliced::sweep::{self, Sweeps};
            type V = $lanes;

            impl Sweeps<V> for $kernel {
                #[inline(never)]
                fn sweep_legal(
                    self,
                    grid: &Grid,
                    sides: [&[V]; 2],
                    legal: &mut [V],
                    flipper: Option<&mut Flipper<V>>,
                ) {
                    sweep::legal(self, grid, sides, legal, flipper);
                }

                #[inline(never)]
                fn sweep_play(self, grid: &Grid, flipper: &mut Flipper<V>, turn: Turn<V>) {
                    flipper.play(self, grid, turn);
                }
            }
        };
    };
}

pub(crate) use compile_sweeps;
