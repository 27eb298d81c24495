//! The batched tree search, and the player that it makes.

mod agreement;
mod chance;
mod player;
mod refusals;
mod trees;

use xreversi_ai::{Limits, Player, Random, Targets, TreeSearch};
use xreversi_core::{BoardSize, Game, Move, Opening, Position, Size};

/// An evaluator that knows nothing, but tells positions and moves apart.
fn evaluate(planes: &[u8]) -> (Vec<f32>, f32) {
    let squares = planes.len() / 3;
    let disc = |i: usize| {
        usize::from(planes[i]) * (i * i * 7 + 3) + usize::from(planes[squares + i]) * (i * 13 + 5)
    };
    let hash = (0..squares).map(disc).sum::<usize>() % 1009;
    let logits = (0..=squares).map(|a| ((hash * (a + 3) * 31 + a * a) % 1013) as f32 / 300.0);
    (logits.collect(), ((hash * 37 % 1009) as f32 - 504.0) / 600.0)
}

fn run<S: Size>(search: &mut TreeSearch<S>, roots: &[Position]) -> Targets {
    run_with(search, roots, evaluate)
}

/// Searches to the end, and checks each observation against its leaf.
fn run_with<S: Size>(
    search: &mut TreeSearch<S>,
    roots: &[Position],
    evaluate: fn(&[u8]) -> (Vec<f32>, f32),
) -> Targets {
    search.start(roots).unwrap();
    let squares = roots[0].size().squares();
    let mut planes = vec![9u8; roots.len() * 3 * squares];
    let (mut masks, mut own) = (vec![true; roots.len() * (squares + 1)], vec![0; 3 * squares]);
    while !search.is_done() {
        search.observe(&mut planes, &mut masks).unwrap();
        let rows = planes.chunks(3 * squares).zip(masks.chunks(squares + 1));
        for (leaf, (planes, mask)) in search.leaves().zip(rows) {
            leaf.write_planes(&mut own).unwrap();
            assert_eq!(planes, own);
            let expected = own[2 * squares..].iter().map(|&legal| legal == 1);
            assert!(expected.chain([leaf.legal_squares().is_empty()]).eq(mask.iter().copied()));
        }
        let (logits, values): (Vec<_>, Vec<_>) = planes.chunks(3 * squares).map(evaluate).unzip();
        search.back_up(&logits.concat(), &values).unwrap();
    }
    search.targets()
}

fn size(side: usize) -> BoardSize {
    BoardSize::new(side).unwrap()
}

/// A random game, played until this many squares are empty or it is over.
fn random_game(side: usize, empties: usize, seed: u64) -> Game {
    let (mut game, mut player) = (Game::new(size(side), Opening::Original), Random::new(seed));
    while game.to_move().is_some() && game.position().empty_squares().len() > empties {
        game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
    }
    game
}

fn after(position: Position, action: u16) -> Position {
    position.after(Move::from_index(action.into(), position.size()).unwrap()).unwrap()
}

fn both_rules(size: BoardSize, simulations: u32) -> [TreeSearch; 2] {
    [TreeSearch::new(size, simulations), TreeSearch::new(size, simulations).gumbel(16)]
}
