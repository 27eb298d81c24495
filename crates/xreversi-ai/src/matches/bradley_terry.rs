//! The joint strengths that best explain the results of many pairings.

use super::standing::Sample;

/// The imagined draws of each player, spread over all the others. They keep a player that wins or
/// loses everything at a finite distance.
const PRIOR_DRAWS: f64 = 1.0;
/// Newton's method needs about one step for each unit of the largest strength, and a few more.
const MOST_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// A strength, and its standard error, in natural logarithms of the odds.
pub(super) struct Estimate {
    pub(super) strength: f64,
    pub(super) error: f64,
}

/// The likeliest strengths, which average 0. Each sample is from the side of the first player of
/// its pairing, and the two differ and are below `players`.
pub(super) fn fit(players: usize, pairings: &[([usize; 2], Sample)]) -> Vec<Estimate> {
    let games = PRIOR_DRAWS / (players as f64 - 1.0);
    let prior = Sample { games, score: 0.5, effective_games: games };
    let everyone = (0..players).flat_map(|one| (0..one).map(move |other| ([one, other], prior)));
    let pairings: Vec<_> = everyone.chain(pairings.iter().copied()).collect();

    let (mut strengths, mut inverse) = (vec![0.0; players], Matrix::new());
    for _ in 0..MOST_STEPS {
        // Only differences show in games. A constant in every cell holds the average still.
        let (mut gradient, mut information) =
            (vec![0.0; players], vec![vec![1.0; players]; players]);
        for &([one, other], sample) in &pairings {
            let expected = logistic(strengths[one] - strengths[other]);
            let surplus = sample.games * (sample.score - expected);
            let weight = sample.games * expected * (1.0 - expected);
            for (player, opponent, surplus) in [(one, other, surplus), (other, one, -surplus)] {
                gradient[player] += surplus;
                information[player][player] += weight;
                information[player][opponent] -= weight;
            }
        }
        inverse = invert(information);
        let dot = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum::<f64>();
        let step: Vec<_> = inverse.iter().map(dot).collect();
        let longest = step.iter().fold(0.0, |longest, it| it.abs().max(longest));
        if longest < 1e-9 {
            break;
        }
        // A long step could overshoot.
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += step / longest.max(1.0);
        }
    }

    // The sandwich estimator: the games of a pair are not independent, so each pairing's points
    // vary as its effective games say, and the inverse carries that to the strengths.
    let variance = |row: &[f64], &([one, other], sample): &([usize; 2], Sample)| {
        let expected = logistic(strengths[one] - strengths[other]);
        let points = sample.games.powi(2) / sample.effective_games * expected * (1.0 - expected);
        points * (row[one] - row[other]).powi(2)
    };
    let error = |row: &[f64]| pairings.iter().map(|it| variance(row, it)).sum::<f64>().sqrt();
    let estimate = |(&strength, row): (&f64, &Vec<f64>)| Estimate { strength, error: error(row) };
    strengths.iter().zip(&inverse).map(estimate).collect()
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// By Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn invert(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        for cell in &mut pivot_row {
            *cell /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            for (cell, above) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * above;
            }
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(games: f64, score: f64) -> Sample {
        Sample { games, score, effective_games: games }
    }

    #[test]
    fn two_players_share_the_log_odds_and_their_error() {
        // With the imagined draw, the points are 75.5 and 25.5.
        let [one, other] = &fit(2, &[([0, 1], sample(100.0, 0.75))])[..] else { panic!() };
        let (lead, error) = ((75.5f64 / 25.5).ln(), (1.0 / 75.5f64 + 1.0 / 25.5).sqrt());
        assert!((one.strength - lead / 2.0).abs() < 1e-6 && (one.error - error / 2.0).abs() < 1e-6);
        assert!((other.strength + lead / 2.0).abs() < 1e-6);

        let alike = Sample { effective_games: 50.0, ..sample(100.0, 0.75) };
        assert!((1.4..1.42).contains(&(fit(2, &[([0, 1], alike)])[0].error / one.error)));
    }

    #[test]
    fn it_finds_the_strengths_behind_the_scores_even_without_every_pairing() {
        let truth = [-2.0, 0.5, -0.25, 1.75];
        let pairings = [[0, 1], [2, 1], [2, 3], [1, 3]]
            .map(|[a, b]| ([a, b], sample(1e6, logistic(truth[a] - truth[b]))));
        for (estimate, truth) in fit(4, &pairings).iter().zip(truth) {
            assert!((estimate.strength - truth).abs() < 1e-4, "{} {truth}", estimate.strength);
        }
    }

    #[test]
    fn a_ladder_of_sweeps_is_finite_and_in_order() {
        for games in [1.0, 1e7] {
            let sweeps = (0..20).flat_map(|a| (0..a).map(move |b| ([a, b], sample(games, 1.0))));
            let estimates = fit(20, &sweeps.collect::<Vec<_>>());
            assert!(estimates.is_sorted_by(|lower, higher| lower.strength < higher.strength));
            assert!(estimates.iter().all(|it| it.strength.abs() < 200.0 && it.error.is_finite()));
        }
    }
}
