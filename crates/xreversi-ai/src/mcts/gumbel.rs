//! Selection as in "Policy improvement by planning with Gumbel" (Danihelka and others, 2022).

use super::store::{Edge, best_of, visits_of};

/// The paper's `c_visit` and `c_scale`, for values that are scaled from 0 to 1 within a node.
const VISIT_BIAS: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;

/// What a search adds to an edge of the root.
#[derive(Clone, Copy)]
pub(super) struct RootEdge {
    /// Gumbel noise, times the temperature.
    pub(super) noise: f32,
    /// The visits that it came with from the last search.
    pub(super) inherited: u32,
}

/// What the search adds to the logit of each edge: the paper's sigma of its completed value. None
/// is above zero, so that its exponential is in range.
fn advantages(edges: &[Edge], own_value: f32) -> impl Iterator<Item = f32> {
    let (mut priors, mut sum, mut most_visits) = (0.0, 0.0, 0);
    let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
    for edge in edges.iter().filter(|edge| edge.visits > 0) {
        (priors, sum) = (priors + edge.prior, sum + edge.prior * edge.value);
        (least, most) = (least.min(edge.value), most.max(edge.value));
        most_visits = most_visits.max(edge.visits);
    }
    // A move that has not been tried is worth a mix of the node's own value and its siblings'.
    let visits = visits_of(edges);
    let mixed = (own_value + visits * (sum / f32::max(priors, f32::MIN_POSITIVE))) / (1.0 + visits);
    let (least, most) = (least.min(mixed), most.max(mixed));
    let scale = (VISIT_BIAS + most_visits as f32) * VALUE_SCALE / (most - least).max(1e-8);
    let completed = move |edge: &Edge| if edge.visits > 0 { edge.value } else { mixed };
    let best = edges.iter().map(completed).fold(least, f32::max);
    edges.iter().map(move |edge| (completed(edge) - best) * scale)
}

/// Writes the improved policy into `shares`.
pub(super) fn policy(edges: &[Edge], own_value: f32, shares: &mut Vec<f32>) {
    shares.clear();
    shares.extend(edges.iter().zip(advantages(edges, own_value)).map(|(e, a)| e.prior * a.exp()));
    let all: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= all);
}

/// Below the root: the edge whose visits fall furthest short of the improved policy.
pub(super) fn select(edges: &[Edge], own_value: f32, shares: &mut Vec<f32>) -> usize {
    let visits = visits_of(edges);
    if visits == 0.0 {
        return best_of(edges.iter().map(|edge| edge.prior));
    }
    policy(edges, own_value, shares);
    best_of(edges.iter().zip(shares).map(|(e, share)| *share - e.visits as f32 / (1.0 + visits)))
}

/// At the root: the best of the edges that have had so many `visits` in this search.
pub(super) fn best_with(edges: &[Edge], own_value: f32, root: &[RootEdge], visits: u32) -> usize {
    let scores = edges.iter().zip(root).zip(advantages(edges, own_value));
    best_of(scores.map(|((edge, root), advantage)| match edge.visits - root.inherited == visits {
        true => root.noise + edge.prior.ln() + advantage,
        false => f32::NEG_INFINITY,
    }))
}

/// Sequential halving: how many visits the edge has had that gets simulation `number`, from 0.
///
/// ```text
/// 4 considered, 16 simulations:   0 0 0 0  1 1 1 1 | 2 2  3 3  4 4  5 5
/// ```
pub(super) fn visits_due(considered: u32, simulations: u32, number: u32) -> u32 {
    if considered <= 1 {
        return number;
    }
    let phases = considered.next_power_of_two().ilog2();
    let (mut left, mut number, mut before) = (considered, number, 0);
    loop {
        let each = (simulations / (phases * left)).max(1);
        if number < each * left || left == 2 {
            return before + number / left;
        }
        (number, before, left) = (number - each * left, before + each, (left / 2).max(2));
    }
}

#[cfg(test)]
#[test]
fn each_phase_has_half_the_moves_and_as_many_simulations() {
    let due = |considered, all| (0..all).map(move |number| visits_due(considered, all, number));
    assert!(due(4, 16).eq([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]));
    assert!(due(7, 12).eq([0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2]));
    assert!(due(1, 3).eq([0, 1, 2]));
}
