//! The batched tree search with an evaluator that costs nothing: its answers are ready made.

use criterion::Criterion;
use xreversi_ai::TreeSearch;
use xreversi_core::{Position, Size};

use crate::{group, time};

const GAMES: usize = 1024;
const SIMULATIONS: u32 = 64;

pub fn bench<S: Size>(c: &mut Criterion, positions: &[Position<S>]) {
    let (roots, size) = (&positions[..GAMES], positions[0].size());
    let actions = GAMES * (size.squares() + 1);
    // Each batch reads them from another place, so that its leaves do not all look alike.
    let answers: Vec<_> = (0..actions + 128).map(|i| (i * i % 1009) as f32 / 505.0 - 1.0).collect();
    let (mut planes, mut masks) = (vec![0u8; GAMES * 3 * size.squares()], vec![false; actions]);

    let mut group = group(c, "tree_search", size, GAMES as u64 * u64::from(SIMULATIONS));
    let puct = TreeSearch::new(size, SIMULATIONS).temperature(1.0);
    for (name, mut search) in
        [("puct", puct.clone().root_noise(0.3, 0.25)), ("gumbel", puct.gumbel(16))]
    {
        time(&mut group, name, || {
            search.start(roots).unwrap();
            let mut answers = &answers[..];
            while !search.is_done() {
                search.observe(&mut planes, &mut masks).unwrap();
                search.back_up(&answers[..actions], &answers[..GAMES]).unwrap();
                answers = &answers[1..];
            }
            search.targets()
        });
    }
    group.finish();
}
