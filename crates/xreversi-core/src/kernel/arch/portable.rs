//! Plain integers, which the compiler may still vectorise with what the target always has.

use core::ops::{BitAnd, BitOr, BitXor};

use crate::kernel::sliced::sweep::compile_sweeps;
use crate::kernel::vector::{Kernel, Quad, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Portable;

compile_sweeps!(Portable, Words<2>);

impl Kernel for Portable {
    type Quad = Words<4>;
    type Lanes = Words<2>;

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Words<4> {
        Words(words)
    }

    #[inline(always)]
    fn lanes(self, word: u64) -> Words<2> {
        Words([word; 2])
    }

    #[inline(always)]
    fn run_with<A, B, C, R>(self, (a, b, c): (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R {
        // Kept out of line, so that callers which dispatch on every call stay small.
        #[inline(never)]
        fn portable<A, B, C, R>(a: A, b: B, c: C, job: impl FnOnce(A, B, C) -> R) -> R {
            job(a, b, c)
        }
        portable(a, b, c, job)
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Words<const N: usize>([u64; N]);

impl<const N: usize> Words<N> {
    // Forced into every kernel with its debug checks, this loop would be slow to compile.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(mut self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        for i in 0..N {
            self.0[i] = op(self.0[i], other.0[i]);
        }
        self
    }
}

/// An operation on bits. The compiler would take the two words of a sliced block apart, and run out
/// of registers, so where the target always has a vector of two words it is named.
macro_rules! bitwise {
    ($a:ident, $b:ident, $plain:expr, $sse2:ident($first:ident, $second:ident)) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if const { N == 2 } {
            use core::mem::transmute_copy as cast;
            // SAFETY: the target has SSE2, whose vector is these two words.
            return unsafe { cast(&core::arch::x86_64::$sse2(cast(&$first), cast(&$second))) };
        }
        $a.zip($b, $plain)
    }};
}

macro_rules! operators {
    ($($trait:ident $method:ident $sse2:ident),*) => {$(
        impl<const N: usize> $trait for Words<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                bitwise!(self, other, u64::$method, $sse2(self, other))
            }
        }
    )*};
}

operators!(BitAnd bitand _mm_and_si128, BitOr bitor _mm_or_si128, BitXor bitxor _mm_xor_si128);

impl<const N: usize> Vector for Words<N> {
    const WORDS: usize = N;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        bitwise!(self, other, |a, b| a & !b, _mm_andnot_si128(other, self))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        self.zip(by, |a, by| a << by)
    }

    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        self.zip(by, |a, by| a >> by)
    }

    #[inline(always)]
    fn all_words(vectors: &[Self]) -> &[u64] {
        const { assert!(size_of::<Self>() == 8 * N) };
        // SAFETY: a vector is exactly `N` words, with no padding.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * N) }
    }

    #[inline(always)]
    fn all_words_mut(vectors: &mut [Self]) -> &mut [u64] {
        // SAFETY: as in `all_words`, and every bit pattern is a valid vector.
        unsafe { core::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * N) }
    }
}

impl Quad for Words<4> {
    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        self.zip(test, |a, test| core::hint::select_unpredictable(test == 0, 0, a))
    }

    #[inline(always)]
    fn unions([a, b, c, d]: [Self; 4]) -> Self {
        Self([a.union(), b.union(), c.union(), d.union()])
    }
}
