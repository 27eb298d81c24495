//! What an evaluation asks of a position, beside the code that a user would write for it.

use criterion::Criterion;
use xreversi_core::{Color, Position, S8, Size, Square};

use crate::{group, time};

fn frontier_by_squares<S: Size>(position: &Position<S>) -> usize {
    let empty = position.empty_squares();
    let touches = |disc: &Square| {
        let near = |line: usize| line.saturating_sub(1)..line + 2;
        let mut round = near(disc.row())
            .flat_map(|row| near(disc.column()).filter_map(move |column| Square::new(column, row)));
        round.any(|square| empty.contains(square))
    };
    position.discs(Color::Black).iter().filter(touches).count()
}

fn frontier_by_hand(position: &Position<S8>) -> usize {
    let empty = position.empty_squares().to_u64();
    let row = empty | (empty << 1 & 0xfefe_fefe_fefe_fefe) | (empty >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
    ((row | row << 8 | row >> 8) & position.discs(Color::Black).to_u64()).count_ones() as usize
}

pub fn bench<S: Size>(c: &mut Criterion, positions: &[Position<S>]) {
    let (size, len) = (positions[0].size(), positions.len() as u64);
    let ours = || positions.iter().map(|at| at.frontier(Color::Black).len()).sum::<usize>();
    let (mut frontier, all) = (group(c, "frontier", size, len), ours());
    time(&mut frontier, "method", ours);
    time(&mut frontier, "squares", || {
        assert_eq!(positions.iter().map(frontier_by_squares).sum::<usize>(), all)
    });
    if let Some(small) = positions.iter().map(|at| at.to_size(S8)).collect::<Option<Vec<_>>>() {
        time(&mut frontier, "u64", || {
            assert_eq!(small.iter().map(frontier_by_hand).sum::<usize>(), all)
        });
    }
    frontier.finish();

    let mut stable = group(c, "stable_discs", size, len);
    time(&mut stable, "method", || {
        positions.iter().map(|at| at.stable_discs(Color::Black).len()).sum::<usize>()
    });
    stable.finish();
}
