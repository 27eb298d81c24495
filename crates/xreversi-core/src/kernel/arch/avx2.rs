//! AVX2, with the bit instructions that every such processor has.

use core::arch::x86_64::*;

use crate::kernel::sliced::sweep::compile_sweeps;
use crate::kernel::vector::{Kernel, Quad, hardware_vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        super::has_x86_features!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt").then_some(Self(()))
    }
}

compile_sweeps!(Avx2, Ymm);

impl Kernel for Avx2 {
    type Quad = Ymm;
    type Lanes = Ymm;

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> Ymm {
        let [a, b, c, d] = words;
        // SAFETY: the token proves AVX2.
        Ymm(unsafe { _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64) })
    }

    #[inline(always)]
    fn lanes(self, word: u64) -> Ymm {
        self.splat(word)
    }

    /// The exponent of a float is the place of the highest bit, if none is rounded away.
    #[inline(always)]
    fn smear_row(self, words: Ymm, bits: usize) -> Ymm {
        if bits > f32::MANTISSA_DIGITS as usize {
            return self.smear(words, [1; 4], 5);
        }
        // SAFETY: the token proves AVX2. A shift by 32 or more gives 0.
        Ymm(unsafe {
            let exponent = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(words.0)), 23);
            let zeros = _mm256_sub_epi32(_mm256_set1_epi32(127 + 31), exponent);
            _mm256_srlv_epi32(_mm256_set1_epi32(-1), zeros)
        })
    }

    #[inline(always)]
    fn spread(self, bits: u64) -> [bool; 64] {
        const BYTES: u64 = u64::MAX / 255;
        let (own_bits, mut halves) = (self.splat(0x8040_2010_0804_0201), [self.splat(0).0; 2]);
        // SAFETY: the token proves AVX2, and the minimum leaves 0 or 1 in every byte.
        unsafe {
            for (half, at) in halves.iter_mut().zip([0, 4]) {
                let sources = self.quad([at, at + 1, at + 2, at + 3].map(|byte| byte * BYTES));
                let copies = _mm256_shuffle_epi8(self.splat(bits).0, sources.0);
                *half = _mm256_min_epu8(_mm256_and_si256(copies, own_bits.0), self.splat(BYTES).0);
            }
            core::mem::transmute(halves)
        }
    }

    #[inline(always)]
    fn run_with<A, B, C, R>(self, (a, b, c): (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn avx2<A, B, C, R>(a: A, b: B, c: C, job: impl FnOnce(A, B, C) -> R) -> R {
            job(a, b, c)
        }
        // SAFETY: `detect` makes the token only where these features are present.
        unsafe { avx2(a, b, c, job) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Ymm(pub(super) __m256i);

hardware_vector!(Ymm, 4, |a, b| {
    and: _mm256_and_si256(a, b),
    or: _mm256_or_si256(a, b),
    xor: _mm256_xor_si256(a, b),
    without: _mm256_andnot_si256(b, a),
    wrapping_add: _mm256_add_epi64(a, b),
    shl: _mm256_sllv_epi64(a, b),
    shr: _mm256_srlv_epi64(a, b),
});

impl Quad for Ymm {
    hardware_vector!(@method unless_zero, a, test, {
        _mm256_andnot_si256(_mm256_cmpeq_epi64(test, _mm256_setzero_si256()), a)
    });

    #[inline(always)]
    fn if_greater(self, a: Self, b: Self) -> Self {
        // SAFETY: the vectors prove AVX2.
        Self(unsafe { _mm256_and_si256(self.0, _mm256_cmpgt_epi32(a.0, b.0)) })
    }

    #[inline(always)]
    fn with_top_quarters_swapped(self) -> Self {
        let (even, odd) = (0x0504_0706_0302_0100, 0x0d0c_0f0e_0b0a_0908);
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, _mm256_setr_epi64x(even, odd, even, odd)) })
    }

    #[inline(always)]
    fn shuffled(self, order: [u8; 8]) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe {
            let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(order)));
            _mm256_permutevar8x32_epi32(self.0, order)
        })
    }

    #[inline(always)]
    fn unions([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> Self {
        // SAFETY: the vectors prove AVX2.
        unsafe {
            // ab is [a0|a1, b0|b1, a2|a3, b2|b3], and cd likewise.
            let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let outer = _mm256_blend_epi32::<0xf0>(ab, cd);
            Self(_mm256_or_si256(outer, _mm256_permute2x128_si256::<0x21>(ab, cd)))
        }
    }
}
