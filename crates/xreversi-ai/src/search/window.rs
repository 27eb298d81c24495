//! Ranges of scores: the window that a search is asked about, and the bounds that it finds.

use std::ops::Neg;

use xreversi_core::hot::Par;

use crate::eval::score::{Lead, ScaledScore};

/// The scores strictly between `alpha` and `beta`. Of any other, a search needs only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window<T = ScaledScore> {
    pub(super) alpha: T,
    pub(super) beta: T,
}

impl Window {
    /// A window with no score inside, which asks only whether the score is above `alpha`.
    #[inline(always)]
    pub(super) fn null(alpha: ScaledScore) -> Self {
        Self { alpha, beta: alpha + ScaledScore::UNIT }
    }

    /// Every score above `alpha`.
    #[inline(always)]
    pub(super) fn above(alpha: ScaledScore) -> Self {
        Self { alpha, beta: ScaledScore::INFINITE }
    }

    #[inline(always)]
    pub(super) fn is_null(self) -> bool {
        self.beta - self.alpha == ScaledScore::UNIT
    }
}

impl Window<Lead> {
    /// The window that tells a win, a draw and a loss apart, and no more.
    pub(super) fn around(par: Par) -> Self {
        Self { alpha: par.best_loss(), beta: par.narrowest_win() }
    }
}

/// The same window as the opponent sees it.
impl<T: Neg<Output = T>> Neg for Window<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The scores from `lower` to `upper`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds<T> {
    pub(super) lower: T,
    pub(super) upper: T,
}

impl<T: Copy + Ord> Bounds<T> {
    pub(super) fn exactly(score: T) -> Self {
        Self { lower: score, upper: score }
    }

    /// The score, if the bounds have met.
    pub(super) fn exact(self) -> Option<T> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The scores that both allow, if there are any.
    #[inline(always)]
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self { lower, upper })
    }
}

impl Bounds<ScaledScore> {
    /// What is known once a search of `window` has returned `score`.
    #[inline(always)]
    pub(super) fn found(score: ScaledScore, window: Window) -> Self {
        Self {
            lower: if score > window.alpha { score } else { -ScaledScore::INFINITE },
            upper: if score < window.beta { score } else { ScaledScore::INFINITE },
        }
    }
}

impl Bounds<Lead> {
    /// The nearest to `estimate` that these bounds allow.
    pub(super) fn clamp(self, estimate: ScaledScore) -> ScaledScore {
        estimate.clamp(ScaledScore::from_discs(self.lower), ScaledScore::from_discs(self.upper))
    }
}
