//! The exponential that a softmax needs, inline and the same on every platform.

use std::f32::consts::LOG2_E;

/// `e` to a power that is not above zero, to about a part in ten million. From -88 down it is zero.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let clamped = if power > -88.0 { power } else { -88.0 };
    let rounded = clamped * LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    // The logarithm of 2 comes in two parts, of which the first multiplies exactly.
    let rest = clamped - doublings * (355.0 / 512.0) + doublings * 2.121_944_4e-4;
    // Taylor's series, in pairs of terms, so that few steps wait for each other.
    let square = rest * rest;
    let high = (1.0 / 24.0 + rest * (1.0 / 120.0)) + square * (1.0 / 720.0);
    let series = (1.0 + rest) + square * ((0.5 + rest * (1.0 / 6.0)) + square * high);
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
#[test]
fn it_is_the_exponential() {
    for power in (0..87_000).map(|step| step as f32 / -1000.0) {
        assert!((f64::from(exp(power)) / f64::from(power).exp() - 1.0).abs() < 4e-7, "{power}");
    }
    assert_eq!([0.0, -88.0, -1e30, f32::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0, 0.0]);
}
