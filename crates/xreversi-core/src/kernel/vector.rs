//! What an instruction set supplies. Every algorithm is written once, over these traits.

use core::ops::{BitAnd, BitOr, BitXor};

use super::sliced::sweep::Sweeps;

/// A token that proves that an instruction set is present.
///
/// Vectors are made only through a token, so a vector proves it too, and its methods are safe.
pub(crate) trait Kernel: Copy + Send + Sync + 'static + Sweeps<Self::Lanes> {
    /// Four words, for one position at a time.
    type Quad: Quad;
    /// The widest vector, for as many positions as it has bits.
    type Lanes: Vector;

    fn quad(self, words: [u64; 4]) -> Self::Quad;

    /// `word` in every word of the widest vector.
    fn lanes(self, word: u64) -> Self::Lanes;

    /// Calls `job` with the instruction set enabled. That reaches only code that is inlined into
    /// it, so `job` and the kernels are `#[inline(always)]`.
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.run_with(
            ((), (), ()),
            #[inline(always)]
            |(), (), ()| job(),
        )
    }

    /// As [`run`](Self::run), with arguments, which unlike captures can travel in registers.
    fn run_with<A, B, C, R>(self, arguments: (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R;

    /// A value for each bit, from the lowest. Multiplying copies a byte to all eight places, each
    /// of which keeps a bit of its own, and adding 127 carries that bit to the top of its byte.
    #[inline(always)]
    fn spread(self, bits: u64) -> [bool; 64] {
        const BYTES: u64 = u64::MAX / 255;
        let mut values = [[0; 8]; 8];
        for (values, byte) in values.iter_mut().zip(bits.to_le_bytes()) {
            let own_bits = (u64::from(byte) * BYTES) & 0x8040_2010_0804_0201;
            *values = ((own_bits + 127 * BYTES) >> 7 & BYTES).to_le_bytes();
        }
        // SAFETY: the last mask leaves 0 or 1 in every byte.
        unsafe { core::mem::transmute(values) }
    }

    /// `word` four times.
    #[inline(always)]
    fn splat(self, word: u64) -> Self::Quad {
        self.quad([word; 4])
    }

    /// Copies the highest bit of each word downwards, by every number of its `steps` that has at
    /// most `digits` binary digits. Any other bit below the highest may be set too.
    #[inline(always)]
    fn smear(self, mut words: Self::Quad, steps: [u64; 4], digits: u32) -> Self::Quad {
        for digit in 0..digits {
            words = words | words.shr(self.quad(steps).shl(self.splat(digit.into())));
        }
        words
    }

    /// Sets every bit below the highest of each word, which has at most `bits`.
    #[inline(always)]
    fn smear_row(self, words: Self::Quad, bits: usize) -> Self::Quad {
        self.smear(words, [1; 4], bits.next_power_of_two().ilog2())
    }
}

/// Makes the function that it is inlined into align its stack. The compiler does not do that for
/// the vectors that it spills, and half of them then straddle two lines of the cache.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(32))]
    struct Aligned(#[allow(dead_code)] core::mem::MaybeUninit<u8>);
    core::hint::black_box(&mut Aligned(core::mem::MaybeUninit::uninit()));
}

/// A vector of 64-bit words. Each operation acts on every word separately.
pub(crate) trait Vector:
    Copy + Send + Sync + 'static + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WORDS: usize;
    const BITS: usize = 64 * Self::WORDS;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// Shifts towards the high bits. Every word of `by` is below 64.
    fn shl(self, by: Self) -> Self;
    /// Shifts towards the low bits. Every word of `by` is below 64.
    fn shr(self, by: Self) -> Self;

    /// The words of the vectors, one after another.
    fn all_words(vectors: &[Self]) -> &[u64];
    fn all_words_mut(vectors: &mut [Self]) -> &mut [u64];

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        Self::all_words_mut(core::slice::from_mut(self))
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        Self::all_words(core::slice::from_ref(self))
    }

    /// The OR of all the words.
    #[inline(always)]
    fn union(self) -> u64 {
        self.words().iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.union() == 0
    }

    #[inline(always)]
    fn count_ones(self) -> u64 {
        self.words().iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    fn bit(&self, index: usize) -> bool {
        self.words()[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    fn set_bit(&mut self, index: usize) {
        self.set_bit_if(index, true);
    }

    /// Sets the bit if `condition` holds, and otherwise leaves it as it is, without a branch.
    #[inline(always)]
    fn set_bit_if(&mut self, index: usize, condition: bool) {
        self.words_mut()[index / 64] |= u64::from(condition) << (index % 64);
    }
}

/// A vector of exactly four words.
pub(crate) trait Quad: Vector {
    /// Clears the words for which `test` is zero.
    fn unless_zero(self, test: Self) -> Self;

    /// The [`union`](Vector::union) of each of four vectors.
    fn unions(quads: [Self; 4]) -> Self;

    /// Keeps the words for which `a` is greater than `b`. Every word of the three is below 2^31.
    #[inline(always)]
    fn if_greater(self, a: Self, b: Self) -> Self {
        let mut out = self;
        for (at, word) in out.words_mut().iter_mut().enumerate() {
            *word = core::hint::select_unpredictable(a.words()[at] > b.words()[at], *word, 0);
        }
        out
    }

    /// Swaps the two highest 16-bit quarters of each word.
    #[inline(always)]
    fn with_top_quarters_swapped(mut self) -> Self {
        for word in self.words_mut() {
            *word =
                u64::from(*word as u32) | u64::from(((*word >> 32) as u32).rotate_left(16)) << 32;
        }
        self
    }

    /// Puts half `order[i]` of the eight halves of the words in place `i`.
    #[inline(always)]
    fn shuffled(self, order: [u8; 8]) -> Self {
        let (mut out, words) = (self, self.words());
        let half = |at: u8| words[usize::from(at / 2)] >> (at % 2 * 32) & u64::from(u32::MAX);
        for (word, &[low, high]) in out.words_mut().iter_mut().zip(order.as_chunks().0) {
            *word = half(low) | half(high) << 32;
        }
        out
    }
}

/// Implements [`Vector`] and the bit operators for a wrapper round a hardware vector.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! hardware_vector {
    ($name:ident, $words:literal, |$a:ident, $b:ident| {
        and: $and:expr, or: $or:expr, xor: $xor:expr,
        $($method:ident: $body:expr,)*
    }) => {
        hardware_vector!(@operator $name, BitAnd, bitand, $a, $b, $and);
        hardware_vector!(@operator $name, BitOr, bitor, $a, $b, $or);
        hardware_vector!(@operator $name, BitXor, bitxor, $a, $b, $xor);

        impl $crate::kernel::vector::Vector for $name {
            const WORDS: usize = $words;

            $(hardware_vector!(@method $method, $a, $b, $body);)*

            #[inline(always)]
            fn all_words(vectors: &[Self]) -> &[u64] {
                // SAFETY: a vector is exactly this many words, and is aligned at least as strictly.
                unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * $words) }
            }

            #[inline(always)]
            fn all_words_mut(vectors: &mut [Self]) -> &mut [u64] {
                let len = vectors.len() * $words;
                // SAFETY: as in `all_words`, and every bit pattern is a valid vector.
                unsafe { core::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), len) }
            }
        }
    };
    (@operator $name:ident, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl core::ops::$trait for $name {
            type Output = Self;
            hardware_vector!(@method $method, $a, $b, $body);
        }
    };
    (@method $method:ident, $a:ident, $b:ident, $body:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: a vector exists only where its instruction set does; see `Kernel`.
            Self(unsafe { $body })
        }
    };
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use hardware_vector;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::cpu::{Cpu, with_kernel};

    fn check_each_bit<V: Vector>(zero: V) {
        for index in 0..V::BITS {
            let mut vector = zero;
            vector.set_bit_if(index, false);
            assert!(vector.is_zero());
            vector.set_bit(index);
            vector.set_bit_if(index, false);
            assert!(vector.bit(index) && vector.count_ones() == 1);
            assert_eq!(vector.words()[index / 64], 1 << (index % 64));
            vector.set_bit_if(V::BITS - 1 - index, true);
            assert!(vector.bit(V::BITS - 1 - index) && vector.count_ones() == 2);
        }
    }

    #[test]
    fn setting_a_bit_touches_no_other_and_a_false_condition_none() {
        for cpu in Cpu::available() {
            with_kernel!(cpu, |k| check_each_bit(k.lanes(0)));
        }
    }
}
