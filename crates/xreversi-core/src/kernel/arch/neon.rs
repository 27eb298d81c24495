//! NEON on 64-bit ARM. This file is compiled only for targets that always have it.

use core::arch::aarch64::*;

use crate::kernel::sliced::sweep::compile_sweeps;
use crate::kernel::vector::{Kernel, Quad, hardware_vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neon;

compile_sweeps!(Neon, Register);

impl Kernel for Neon {
    type Quad = TwoRegisters;
    type Lanes = Register;

    #[inline(always)]
    fn quad(self, words: [u64; 4]) -> TwoRegisters {
        // SAFETY: the target has NEON, and the load reads exactly the four words.
        TwoRegisters(unsafe { vld1q_u64_x2(words.as_ptr()) })
    }

    #[inline(always)]
    fn lanes(self, word: u64) -> Register {
        // SAFETY: the target has NEON.
        Register(unsafe { vdupq_n_u64(word) })
    }

    #[inline]
    fn run_with<A, B, C, R>(self, (a, b, c): (A, B, C), job: impl FnOnce(A, B, C) -> R) -> R {
        job(a, b, c)
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Register(uint64x2_t);

hardware_vector!(Register, 2, |a, b| {
    and: vandq_u64(a, b),
    or: vorrq_u64(a, b),
    xor: veorq_u64(a, b),
    without: vbicq_u64(a, b),
    wrapping_add: vaddq_u64(a, b),
    shl: shift_left(a, b),
    shr: shift_right(a, b),
});

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct TwoRegisters(uint64x2x2_t);

macro_rules! both {
    ($op:ident, $a:ident, $b:ident) => {
        uint64x2x2_t($op($a.0, $b.0), $op($a.1, $b.1))
    };
}

hardware_vector!(TwoRegisters, 4, |a, b| {
    and: both!(vandq_u64, a, b),
    or: both!(vorrq_u64, a, b),
    xor: both!(veorq_u64, a, b),
    without: both!(vbicq_u64, a, b),
    wrapping_add: both!(vaddq_u64, a, b),
    shl: both!(shift_left, a, b),
    shr: both!(shift_right, a, b),
});

impl Quad for TwoRegisters {
    hardware_vector!(@method unless_zero, a, test, {
        let nonzero = both!(vtstq_u64, test, test);
        both!(vandq_u64, a, nonzero)
    });

    #[inline(always)]
    fn unions([a, b, c, d]: [Self; 4]) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { uint64x2x2_t(two_unions(a.0, b.0), two_unions(c.0, d.0)) })
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_left(a: uint64x2_t, by: uint64x2_t) -> uint64x2_t {
    vshlq_u64(a, vreinterpretq_s64_u64(by))
}

/// NEON shifts right when the count is negative.
#[inline]
#[target_feature(enable = "neon")]
fn shift_right(a: uint64x2_t, by: uint64x2_t) -> uint64x2_t {
    vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(by)))
}

#[inline]
#[target_feature(enable = "neon")]
fn two_unions(a: uint64x2x2_t, b: uint64x2x2_t) -> uint64x2_t {
    let (a, b) = (vorrq_u64(a.0, a.1), vorrq_u64(b.0, b.1));
    vorrq_u64(vzip1q_u64(a, b), vzip2q_u64(a, b))
}
