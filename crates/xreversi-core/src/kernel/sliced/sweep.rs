//! The rules for a block, compiled once for each instruction set.

use core::cell::Cell;

use super::flipper::Flipper;
use super::grid::Grid;
use super::{lines, raster};
use crate::kernel::vector::Vector;

/// The sweeps of one instruction set. They are large, so [`compile_sweeps`] makes one copy of
/// each, in this crate, rather than one wherever they are used.
pub(crate) trait Sweeps<V> {
    /// Writes the empty squares from which the mover flips a disc.
    fn sweep_legal(self, grid: &Grid, sides: [&[V]; 2], legal: &mut [V]);

    /// As `sweep_legal`, and makes `flipper` ready for these positions.
    fn sweep_to_play(
        self,
        grid: &Grid,
        sides: [&[V]; 2],
        legal: &mut [V],
        flipper: &mut Flipper<V>,
    );

    /// Plays the discs that `flipper` has chosen. `after` may be the planes of `before`.
    fn sweep_play(
        self,
        grid: &Grid,
        flipper: &mut Flipper<V>,
        before: [&[Cell<V>]; 2],
        after: [&[Cell<V>]; 2],
    );
}

#[inline(always)]
pub(crate) fn legal<V: Vector>(
    zero: V,
    grid: &Grid,
    [mover, opponent]: [&[V]; 2],
    legal: &mut [V],
) {
    if grid.is_large() {
        raster::legal(zero, grid, mover, opponent, legal);
    } else {
        lines::legal::<V, false>(zero, grid, mover, opponent, legal, &mut []);
    }
}

macro_rules! compile_sweeps {
    ($kernel:ty, $lanes:ty) => {
        const _: () = {
            use core::cell::Cell;
            use $crate::kernel::sliced::flipper::Flipper;
            use $crate::kernel::sliced::grid::Grid;
            use $crate::kernel::sliced::lines;
            use $crate::kernel::sliced::sweep::{self, Sweeps};
            type V = $lanes;

            impl Sweeps<V> for $kernel {
                fn sweep_legal(self, grid: &Grid, sides: [&[V]; 2], legal: &mut [V]) {
                    self.run(
                        #[inline(always)]
                        || sweep::legal(self.lanes(0), grid, sides, legal),
                    );
                }

                fn sweep_to_play(
                    self,
                    grid: &Grid,
                    sides: [&[V]; 2],
                    legal: &mut [V],
                    flipper: &mut Flipper<V>,
                ) {
                    let (Some(anchored), [mover, opponent]) = (flipper.anchored(), sides) else {
                        return self.sweep_legal(grid, sides, legal);
                    };
                    self.run(
                        #[inline(always)]
                        || {
                            let zero = self.lanes(0);
                            lines::legal::<V, true>(zero, grid, mover, opponent, legal, anchored)
                        },
                    );
                }

                fn sweep_play(
                    self,
                    grid: &Grid,
                    flipper: &mut Flipper<V>,
                    before: [&[Cell<V>]; 2],
                    after: [&[Cell<V>]; 2],
                ) {
                    self.run(
                        #[inline(always)]
                        || flipper.play(self.lanes(0), grid, before, after),
                    );
                }
            }
        };
    };
}

pub(crate) use compile_sweeps;
