//! Selection as in "Policy improvement by planning with Gumbel" (Danihelka and others, 2022).

use super::exp::exp;
use super::store::{Edge, best_of};

/// The paper's `c_visit` and `c_scale`, for values that are scaled from 0 to 1 within a node.
const VISIT_BIAS: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;

/// What a search adds to an edge of the root.
#[derive(Clone, Copy, Default)]
pub(super) struct RootEdge {
    /// Gumbel noise, times the temperature.
    pub(super) noise: f32,
    /// The logarithm of its prior.
    pub(super) logit: f32,
    /// The visits that it came with from the last search.
    pub(super) inherited: u32,
}

/// What the search adds to the logit of an edge: the paper's sigma of its completed value. None is
/// above zero, so that its exponential is in range.
struct Advantage {
    /// The value of a move that has not been tried: a mix of the node's own and its siblings'.
    mixed: f32,
    best: f32,
    scale: f32,
}

impl Advantage {
    /// For a node with these `tried` edges, of so many in `all`.
    #[inline(always)]
    fn new<'a>(tried: impl Iterator<Item = &'a Edge>, all: usize, own_value: f32) -> Self {
        let (mut priors, mut sum, mut visits, mut most_visits, mut count) = (0.0, 0.0, 0.0, 0, 0);
        let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
        for edge in tried {
            (priors, sum) = (priors + edge.prior, sum + edge.prior * edge.value);
            least = if edge.value < least { edge.value } else { least };
            most = if edge.value > most { edge.value } else { most };
            (visits, most_visits) = (visits + edge.visits as f32, most_visits.max(edge.visits));
            count += 1;
        }
        let mean = sum / f32::max(priors, f32::MIN_POSITIVE);
        let mixed = (own_value + visits * mean) / (1.0 + visits);
        let range = (most.max(mixed) - least.min(mixed)).max(1e-8);
        let scale = (VISIT_BIAS + most_visits as f32) * VALUE_SCALE / range;
        Self { mixed, best: if count < all { most.max(mixed) } else { most }, scale }
    }

    fn among(edges: &[Edge], own_value: f32) -> Self {
        Self::new(edges.iter().filter(|edge| edge.visits > 0), edges.len(), own_value)
    }

    fn of(&self, edge: &Edge) -> f32 {
        (if edge.visits > 0 { edge.value } else { self.mixed } - self.best) * self.scale
    }
}

/// The improved policy.
pub(super) fn policy(edges: &[Edge], own_value: f32) -> Vec<f32> {
    let advantage = Advantage::among(edges, own_value);
    let weights = edges.iter().map(|edge| edge.prior * exp(advantage.of(edge)));
    let all: f32 = weights.clone().sum();
    weights.map(|weight| weight / all).collect()
}

/// Below the root: the edge whose visits fall furthest short of the improved [`policy`]. Those that
/// have not been tried share one advantage, so only the likeliest of them, which is first, can be it.
#[inline(always)]
pub(super) fn select(
    (tried, untried): (&[Edge], &[Edge]),
    (own_value, untried_prior): (f32, f32),
    visits: f32,
    weights: &mut Vec<f32>,
) -> usize {
    let advantage = Advantage::new(tried.iter(), tried.len() + untried.len(), own_value);
    let (prior, factor) =
        untried.first().map_or((0.0, 0.0), |edge| (edge.prior, exp(advantage.of(edge))));
    weights.resize(weights.len().max(tried.len()), 0.0);
    let mut all = untried_prior * factor;
    for (weight, edge) in weights.iter_mut().zip(tried) {
        *weight = edge.prior * exp(advantage.of(edge));
        all += *weight;
    }
    // Shortfalls are compared times `all`, which spares a division for each.
    let share = all / (1.0 + visits);
    let shortfall = |at: usize| weights[at] - tried[at].visits as f32 * share;
    let best = best_of((0..tried.len()).map(shortfall));
    if prior * factor > shortfall(best) { tried.len() } else { best }
}

/// At the root: the best of the edges that have had so many `visits` in this search.
pub(super) fn best_with(edges: &[Edge], own_value: f32, root: &[RootEdge], visits: u32) -> usize {
    let advantage = Advantage::among(edges, own_value);
    best_of(edges.iter().zip(root).map(|(edge, root)| {
        let is_due = edge.visits - root.inherited == visits;
        root.noise + root.logit + advantage.of(edge) + [f32::NEG_INFINITY, 0.0][usize::from(is_due)]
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
