//! AVX-512. The compiler fuses pairs of bit operations into its three-input instruction, on the
//! 256-bit vectors too, and has twice the registers.

use core::arch::x86_64::*;

use super::avx2::{Avx2, Ymm};
use crate::kernel::sliced::sweep::compile_sweeps;
use crate::kernel::vector::{Kernel, hardware_vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let avx2 = Avx2::detect()?;
        // The compiler takes `avx512f` to imply the last two.
        super::has_x86_features!("avx512f", "avx512vl", "avx512cd", "avx512bw", "fma", "f16c")
            .then_some(Self(avx2))
    }
}

compile_sweeps!(Avx512, Zmm);

impl Kernel for Avx512 {
    type Quad = Ymm;
    type Lanes = Zmm;

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Ymm {
        self.0.quad(words)
    }

    #[inline(always)]
    fn lanes(self, word: u64) -> Zmm {
        // SAFETY: the token proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn smear(self, words: Ymm, _: [u64; 4], _: u32) -> Ymm {
        // SAFETY: the token proves AVX-512 CD and VL. A shift by 64 gives 0.
        Ymm(unsafe { _mm256_srlv_epi64(_mm256_set1_epi64x(-1), _mm256_lzcnt_epi64(words.0)) })
    }

    #[inline(always)]
    fn spread(self, bits: u64) -> [bool; 64] {
        // SAFETY: the token proves AVX-512 BW, and every byte is 0 or 1.
        unsafe { core::mem::transmute(_mm512_maskz_set1_epi8(bits, 1)) }
    }

    #[inline(always)]
    fn run_with<A, B, C, R>(self, (a, b, c): (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vl,avx512cd,avx512bw,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn avx512<A, B, C, R>(a: A, b: B, c: C, job: impl FnOnce(A, B, C) -> R) -> R {
            job(a, b, c)
        }
        // SAFETY: `detect` makes the token only where these features are present.
        unsafe { avx512(a, b, c, job) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Zmm(__m512i);

hardware_vector!(Zmm, 8, |a, b| {
    and: _mm512_and_si512(a, b),
    or: _mm512_or_si512(a, b),
    xor: _mm512_xor_si512(a, b),
    without: _mm512_andnot_si512(b, a),
    wrapping_add: _mm512_add_epi64(a, b),
    shl: _mm512_sllv_epi64(a, b),
    shr: _mm512_srlv_epi64(a, b),
});
