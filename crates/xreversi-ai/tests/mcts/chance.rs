//! Noise, temperature and seeds.

use xreversi_ai::{Targets, TreeSearch};

use crate::{both_rules, random_game, run, size};

const GAMES: usize = 2000;

fn many(search: TreeSearch) -> Targets {
    run(&mut search.seed(1), &vec![random_game(6, 22, 1).position(); GAMES])
}

/// The greatest difference between how often an action is drawn, and its share of `weights`.
fn distance(targets: &Targets, weights: &[f32]) -> f32 {
    let all: f32 = weights.iter().sum();
    let drawn = |action| targets.actions.iter().filter(|&&a| a == action).count() as f32;
    let gaps =
        (0..).zip(weights).map(|(action, weight)| drawn(action) / GAMES as f32 - weight / all);
    gaps.fold(0.0, |most, gap| gap.abs().max(most))
}

#[test]
fn puct_draws_by_the_visits_to_the_power_of_one_over_the_temperature() {
    let targets = many(TreeSearch::new(size(6), 12).puct(4.0).temperature(2.0));
    let weights =
        |power| targets.policies[..37].iter().map(|share| share.powf(power)).collect::<Vec<_>>();
    assert!(distance(&targets, &weights(0.5)) < 0.03 && distance(&targets, &weights(1.0)) > 0.05);
}

#[test]
fn with_no_simulations_gumbel_search_draws_by_the_priors() {
    let targets = many(TreeSearch::new(size(6), 0).gumbel(4).temperature(1.0));
    assert!(distance(&targets, &targets.policies[..37]) < 0.03);
}

#[test]
fn the_temperature_drops_once_there_are_enough_discs() {
    for (discs, varies) in [(14, false), (15, true)] {
        let actions =
            many(TreeSearch::new(size(6), 0).temperature(1.0).temperature_until(discs)).actions;
        assert_eq!(actions.iter().any(|&action| action != actions[0]), varies);
    }
}

#[test]
fn root_noise_has_the_mean_and_the_variance_of_a_dirichlet() {
    let plain = many(TreeSearch::new(size(6), 0)).policies;
    let noisy = many(TreeSearch::new(size(6), 0).root_noise(0.5, 0.25)).policies;
    let moves = plain[..37].iter().filter(|&&prior| prior > 0.0).count() as f32;
    let legal = plain.iter().zip(noisy).filter(|(prior, _)| **prior > 0.0);
    let noise: Vec<_> =
        legal.map(|(prior, noisy)| (noisy - 0.75 * prior) / 0.25 - 1.0 / moves).collect();
    let mean = |power| noise.iter().map(|n| n.powi(power)).sum::<f32>() / noise.len() as f32;
    let variance = (1.0 - 1.0 / moves) / moves / (0.5 * moves + 1.0);
    assert!(mean(1).abs() < 1e-4 && (mean(2) / variance - 1.0).abs() < 0.05, "{}", mean(2));
}

#[test]
fn a_seed_fixes_each_game_and_each_start_draws_anew() {
    let roots = [random_game(6, 22, 1).position(); 20];
    for search in both_rules(size(6), 4) {
        let seeded = |seed| search.clone().root_noise(1.0, 0.5).temperature(1.0).seed(seed);
        let mut used = seeded(1);
        let first = run(&mut used, &roots);
        assert_eq!(run(&mut seeded(1), &roots[..7]).policies, first.policies[..7 * 37]);
        assert!(run(&mut used, &roots) != first && run(&mut seeded(2), &roots) != first);
    }
}
