//! The sequential probability ratio test, on pairs of games.

use std::fmt;
use std::str::FromStr;

use super::Standing;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// The furthest that a hypothesis may be from 0 Elo.
const MOST_ELO: f64 = 2000.0;
/// After this many repeated pairs in a row, the players have nothing more to show.
const MOST_REPEATS: u64 = 1000;

/// A sequential probability ratio test of whether the first entrant is stronger by `elo0` (H0) or
/// by `elo1` (H1). It errs at most about one time in twenty either way.
///
/// It is the generalised test on the five scores that a pair can have, in logistic Elo. A repeated
/// pair counts once.
///
/// ```
/// use xreversi_ai::{Hypothesis, Match, Random, Rated, Sprt};
///
/// let sprt = Sprt::new(0.0, 50.0)?;
/// let standing = Match::new(u64::MAX).sprt(sprt).run(&Rated::new, &Random::new)?;
/// assert_eq!(sprt.verdict(&standing), Some(Hypothesis::H1));
/// assert!(standing.games() < 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// What an [`Sprt`] accepts. It displays as `H0` or `H1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hypothesis {
    /// The difference is `elo0` or less, rather than `elo1`.
    H0,
    /// The difference is `elo1` or more, rather than `elo0`.
    H1,
}

/// Hypotheses that make no [`Sprt`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SprtError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("write two differences in Elo with a comma between them, like 0,5")]
    Form,
    #[error("each difference must be from -{MOST_ELO} to {MOST_ELO} Elo")]
    Range,
    #[error("the first difference in Elo must be less than the second")]
    Order,
}

impl Sprt {
    /// A test between these differences in Elo.
    ///
    /// # Errors
    ///
    /// Unless `elo0` is less than `elo1`, and both are from -2000 to 2000.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, SprtError> {
        if ![elo0, elo1].iter().all(|elo| elo.abs() <= MOST_ELO) {
            return Err(SprtError(Fault::Range));
        }
        if elo0 < elo1 { Ok(Self { elo0, elo1 }) } else { Err(SprtError(Fault::Order)) }
    }

    /// The log-likelihood ratio of H1 to H0, which is always finite.
    pub fn llr(&self, standing: &Standing) -> f64 {
        self.llr_of(standing.distinct_pairs())
    }

    /// The [`llr`](Self::llr) at which H0 is accepted, and that at which H1 is.
    pub fn llr_bounds(&self) -> (f64, f64) {
        let upper = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        (-upper, upper)
    }

    /// The hypothesis that these games accept, or `None` if more are needed.
    pub fn verdict(&self, standing: &Standing) -> Option<Hypothesis> {
        self.verdict_of(standing.distinct_pairs())
    }

    /// Whether a match under this test stops here.
    pub(super) fn ends(&self, standing: &Standing) -> bool {
        standing.games().is_multiple_of(2)
            && (standing.repeats_in_a_row() >= MOST_REPEATS || self.verdict(standing).is_some())
    }

    fn llr_of(&self, pairs: [u64; 5]) -> f64 {
        misfit(pairs, self.elo0) - misfit(pairs, self.elo1)
    }

    fn verdict_of(&self, pairs: [u64; 5]) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr_of(pairs), self.llr_bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood that the pairs lose when their distribution must have the mean of this Elo.
///
/// The likeliest such distribution divides each observed frequency by `1 + multiplier * gap`, where
/// the gap is from the mean to that score. Unlike the normal approximation this never divides by
/// the variance, so it holds when all the pairs are alike.
fn misfit(pairs: [u64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let sum = |term: &dyn Fn(f64) -> f64| {
        let seen = (0..5).filter(|&half_points| pairs[half_points] > 0);
        seen.fold(0.0, |sum, at| sum + pairs[at] as f64 * term(at as f64 / 4.0 - mean))
    };
    // The misfit is concave in Lagrange's multiplier, and we want its top.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let middle = low.midpoint(high);
        if sum(&|gap| gap / (1.0 + middle * gap)) > 0.0 { low = middle } else { high = middle }
    }
    sum(&|gap| (low.midpoint(high) * gap).ln_1p())
}

/// Reads `ELO0,ELO1`, such as `0,5` or `-5,0`.
impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError(Fault::Form))?;
        let number = |text: &str| text.trim().parse().map_err(|_| SprtError(Fault::Form));
        Self::new(number(elo0)?, number(elo1)?)
    }
}

/// Writes `0,5`.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// How many of 500 tests accept H1, if each game of a pair has one of these chances in 1,000
    /// of a win.
    fn accepted(sprt: Sprt, chances: [usize; 2]) -> usize {
        let mut rng = Rng::new(1);
        let mut test = || {
            let mut pairs = [0; 5];
            loop {
                pairs[2 * chances.iter().filter(|&&it| rng.below(1000) < it).count()] += 1;
                if let Some(verdict) = sprt.verdict_of(pairs) {
                    return verdict;
                }
            }
        };
        (0..500).filter(|_| test() == Hypothesis::H1).count()
    }

    #[test]
    fn it_errs_about_one_time_in_twenty_however_lopsided_the_openings() {
        // These are the scores 0.5 and 0.6.
        let sprt = Sprt::new(0.0, 70.437).unwrap();
        for bias in [0, 300] {
            let [at_elo0, at_elo1] = [500, 600].map(|it| accepted(sprt, [it + bias, it - bias]));
            let errors = [at_elo0, 500 - at_elo1];
            assert!(errors.iter().all(|errors| (10..=35).contains(errors)), "{bias}: {errors:?}");
        }
    }

    #[test]
    fn many_pairs_give_the_normal_approximation() {
        // The mean is 0.51 and the variance 0.0749, and 5 Elo is a score of 0.507195.
        let expected = 10_000.0 * 0.007_195 * (2.0 * 0.51 - 1.007_195) / (2.0 * 0.0749);
        let llr = Sprt::new(0.0, 5.0).unwrap().llr_of([900, 2000, 4000, 2000, 1100]);
        assert!((llr - expected).abs() < 0.01, "{llr} {expected}");
    }

    #[test]
    fn pairs_that_are_all_alike_give_a_finite_ratio() {
        let sweep = Sprt::new(0.0, 70.437).unwrap().llr_of([0, 0, 0, 0, 10]);
        assert!((sweep - 10.0 * (0.6f64 / 0.5).ln()).abs() < 1e-4, "{sweep}");
        for sprt in ["0,5", "-2000,2000", "1999,2000", "-2000,-1999"] {
            let sprt: Sprt = sprt.parse().unwrap();
            assert_eq!(sprt.llr_of([0; 5]), 0.0);
            for (at, count) in (0..5).flat_map(|at| [(at, 1), (at, u64::MAX)]) {
                let mut pairs = [0; 5];
                pairs[at] = count;
                assert!(sprt.llr_of(pairs).is_finite(), "{sprt} {pairs:?}");
            }
        }
    }

    #[test]
    fn bad_hypotheses_are_refused_with_their_cause() {
        assert_eq!(" -5, 0.5".parse::<Sprt>().unwrap().to_string(), "-5,0.5");
        for (texts, fault) in [
            (["5", "0,5,9", "a,b"], Fault::Form),
            (["nan,5", "0,inf", "-2001,0"], Fault::Range),
            (["5,0", "3,3", "-0,0"], Fault::Order),
        ] {
            for text in texts {
                assert_eq!(text.parse::<Sprt>(), Err(SprtError(fault.clone())), "{text}");
            }
        }
    }
}
