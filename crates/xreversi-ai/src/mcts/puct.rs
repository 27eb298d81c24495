//! Selection by PUCT, as in AlphaZero (Silver and others, 2018).

use super::store::{Edge, best_of, visits_of};

/// The edge with the best value and claim to be explored, of a node with so many `visits`.
#[inline(always)]
pub(super) fn select(edges: &[Edge], visits: f32, exploration: f32) -> usize {
    // Doubled, since values here run from -1 to 1.
    let weight = 2.0 * exploration * (1.0 + visits).sqrt();
    best_of(edges.iter().map(|edge| edge.value + weight * edge.prior / (1.0 + edge.visits as f32)))
}

/// The share of the visits that each edge has, or with no visits its prior.
pub(super) fn policy(edges: &[Edge]) -> Vec<f32> {
    let all = visits_of(edges);
    edges.iter().map(|edge| if all > 0.0 { edge.visits as f32 / all } else { edge.prior }).collect()
}

/// The edge to play. Adding Gumbel `noise` to the logarithms of some shares, and taking the highest,
/// draws in proportion to them. Of equals, the one with the best value is taken.
pub(super) fn choice(edges: &[Edge], noise: impl Iterator<Item = f32>) -> usize {
    let scores: Vec<_> = policy(edges).iter().zip(noise).map(|(share, n)| share.ln() + n).collect();
    let most = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let value_if_best = |(edge, &score): (&Edge, _)| if score == most { edge.value } else { -2.0 };
    best_of(edges.iter().zip(&scores).map(value_if_best))
}
