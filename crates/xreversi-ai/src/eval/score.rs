//! The two units of a score: whole discs for results, and fractions of a disc for estimates.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A final lead, in whole discs.
pub(crate) type Lead = i32;

/// A lead in 32nds of a disc. In that unit a 26x26 wipe-out just fits 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScaledScore(i32);

impl ScaledScore {
    /// How many units make a disc.
    pub(crate) const SCALE: i32 = 32;

    pub(crate) const ZERO: Self = Self(0);
    /// The least by which two scores can differ.
    pub(crate) const UNIT: Self = Self(1);
    /// Beyond any score, and still within 16 bits.
    pub(crate) const INFINITE: Self = Self(30_000);

    #[inline(always)]
    pub(crate) const fn from_discs(lead: Lead) -> Self {
        Self(lead * Self::SCALE)
    }

    #[inline(always)]
    pub(crate) const fn from_units(units: i32) -> Self {
        Self(units)
    }

    #[inline(always)]
    pub(crate) const fn units(self) -> i32 {
        self.0
    }

    /// The score in whole discs, rounded down.
    #[inline(always)]
    pub(crate) const fn whole_discs(self) -> Lead {
        self.0.div_euclid(Self::SCALE)
    }

    /// The score in discs, to two decimal places.
    pub(crate) fn discs(self) -> f64 {
        (f64::from(self.0) * 100.0 / f64::from(Self::SCALE)).round() / 100.0
    }

    #[inline(always)]
    pub(crate) const fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

macro_rules! operators {
    ($($op:ident $method:ident($other:ident: $type:ty) = $units:expr;)*) => {$(
        impl $op<$type> for ScaledScore {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self(self.0.$method($units))
            }
        }
    )*};
}

operators! {
    Add add(other: Self) = other.0;
    Sub sub(other: Self) = other.0;
    Mul mul(factor: i32) = factor;
    Div div(divisor: i32) = divisor;
}

impl Neg for ScaledScore {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
