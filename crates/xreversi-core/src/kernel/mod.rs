//! The vector kernels, and all of the crate's `unsafe` code.
//!
//! [`packed`] and [`rows`] work on one position. [`sliced`] works on hundreds at once. Each is
//! written once over the traits of [`vector`], which each file of [`arch`] supplies.
#![allow(unsafe_code)]

pub(crate) mod abreast;
mod arch;
pub(crate) mod cpu;
pub(crate) mod last;
mod packed;
pub(crate) mod plain;
mod rows;
pub(crate) mod sliced;
#[cfg(test)]
mod tests;
#[cfg(feature = "std")]
pub(crate) mod thread_pool;
pub(crate) mod vector;

use vector::Kernel;

use crate::board::bitboard::Bitboard;
use crate::board::layout::{self, Layout};
use crate::board::size::Size;
use crate::board::square::Square;

/// Runs the arm for the layout of `size`. A fixed size does not even compile the other arms.
macro_rules! by_layout {
    ($size:ident: $S:ty { $($layout:ident => $body:expr,)* }) => {
        match $size.board_size().layout() {$(
            Layout::$layout => {
                if const { may_have_layout::<$S>(Layout::$layout) } {
                    $body
                }
            }
        )*}
    };
}

const fn may_have_layout<S: Size>(layout: Layout) -> bool {
    match S::FIXED_SIDE {
        Some(side) => Layout::of(side) as u8 == layout as u8,
        None => true,
    }
}

/// The empty squares from which `mover` would flip a disc.
#[inline(always)]
pub(crate) fn flipping_squares<K: Kernel, S: Size>(
    k: K,
    size: S,
    mover: &S::Words,
    opponent: &S::Words,
) -> Bitboard<S> {
    let (own, other) = (mover.as_ref(), opponent.as_ref());
    let (mut squares, board) = (Bitboard::empty(size), &layout::whole_board(size.side())[..]);
    let out = squares.words.as_mut();
    by_layout!(size: S {
        Packed8 => packed::BOARD_8.flipping_squares(k, [own, other, board], out),
        Packed10 => packed::BOARD_10.flipping_squares(k, [own, other, board], out),
        Rows16 => rows::flipping_squares::<K, 16, 4>(k, [own, other, board], out),
        Rows20 => rows::flipping_squares::<K, 20, 12>(k, [own, other, board], out),
        Rows26 => rows::flipping_squares::<K, 26, 16>(k, [own, other, board], out),
    });
    squares
}

/// `square`, which is on the board, and the discs that `mover` flips from it.
#[inline(always)]
pub(crate) fn changes<K: Kernel, S: Size>(
    k: K,
    size: S,
    mover: &S::Words,
    opponent: &S::Words,
    square: Square,
) -> Bitboard<S> {
    let (own, other) = (mover.as_ref(), opponent.as_ref());
    let mut changes = Bitboard::empty(size);
    let out = changes.words.as_mut();
    by_layout!(size: S {
        Packed8 => packed::BOARD_8.changes(k, own, other, Layout::Packed8.bit(square), out),
        Packed10 => packed::BOARD_10.changes(k, own, other, Layout::Packed10.bit(square), out),
        Rows16 => rows::changes::<K, 16, 4>(k, own, other, square, out),
        Rows20 => rows::changes::<K, 20, 12>(k, own, other, square, out),
        Rows26 => rows::changes::<K, 26, 16>(k, own, other, square, out),
    });
    changes
}

pub(crate) use rows::turn as turn_rows;

/// Asks for `value` to be brought into the cache, where the processor has a way to ask.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: SSE is enabled, and a prefetch has no effect that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// Asks Linux to give `memory` pages of 2 MB, as NumPy does. Touching a large array for the first
/// time otherwise takes a fault for every 4 KB.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(all(feature = "std", target_os = "linux"))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: core::ffi::c_int = 14;
        unsafe extern "C" {
            fn madvise(
                start: *mut core::ffi::c_void,
                len: usize,
                advice: core::ffi::c_int,
            ) -> core::ffi::c_int;
        }
        let skipped = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let len = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if len > 0 {
            // SAFETY: the pages lie within `memory`, and this advice changes none of their bytes.
            unsafe {
                madvise(memory.as_ptr().byte_add(skipped).cast_mut().cast(), len, MADV_HUGEPAGE)
            };
        }
    }
    let _ = memory;
}
