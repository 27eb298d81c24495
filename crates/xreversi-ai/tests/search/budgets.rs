//! No part of a search outlives its limits.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xreversi_ai::{Choice, Goal, Level, Limits, Player, Search};
use xreversi_core::{BoardSize, Game, Opening};

use crate::{IS_QUICK, engine, game};

/// Black wipes white out in over thirty plies, and proves that long before it has the line.
const LONG_WIPE_OUT: &str = "----XX-------XXXXX----XOXXOOOX--XXOXOOOO--XXXOOOOO--XXXOOXOO----XXOOOO\
                             -----XXOOO-------XXO-------X-O O";

/// The nodes that a search may visit after its last look at the budget: the last plies of the
/// solver, and a ply of moves at each node on the way back to the root.
fn slack(size: BoardSize) -> u64 {
    3000 + 4 * size.squares() as u64
}

/// The nodes that one of the three kinds of search visits.
fn visited(search: &mut Search, game: &Game, kind: u64, nodes: u64) -> u64 {
    let limits = Limits::none().with_nodes(nodes);
    match kind % 3 {
        0 => search.choose(game, &limits).unwrap().nodes(),
        1 => search.rank(game, &limits).unwrap().iter().map(Choice::nodes).sum(),
        _ => search.solve(game, Goal::Score, &limits).choice().unwrap().nodes(),
    }
}

#[test]
fn the_line_of_a_long_wipe_out_keeps_to_the_budget() {
    let game = game(LONG_WIPE_OUT);
    for nodes in if IS_QUICK { &[384_000][..] } else { &[200_000, 384_000, 800_000, 3_000_000] } {
        let choice = engine().choose(&game, &Limits::none().with_nodes(*nodes)).unwrap();
        assert!(choice.nodes() <= nodes + slack(game.size()), "{choice:?}");
        assert_eq!(choice.best_move().to_string(), "i10");
    }
}

/// Checks this many positions of each size. Weak players' games are lopsided, and so full of
/// wipe-outs.
fn check_weak_games(positions: usize, most_nodes: u64) {
    let (mut rng, mut search) = (Xoshiro256PlusPlus::seed_from_u64(25), engine());
    for size in BoardSize::all() {
        // A node costs more on a larger board.
        let (mut left, most_nodes) = (positions, most_nodes * 100 / size.squares().max(100) as u64);
        while left > 0 {
            let level = |seed| Level::new(1 + (seed % 4) as u32, seed).unwrap();
            let mut players = [rng.next_u64(), rng.next_u64()].map(level);
            let mut game = Game::new(size, Opening::Modern);
            // Some twenty positions of a game, or fewer if so many are not wanted.
            let odds = (size.squares() / positions.min(20)).max(1) as u64;
            while let Some(color) = game.to_move().filter(|_| left > 0) {
                if rng.next_u64() % odds == 0 {
                    let nodes = 1 + ((rng.next_u64() % most_nodes) >> (rng.next_u64() % 8));
                    let visited = visited(&mut search, &game, rng.next_u64(), nodes);
                    let position = game.position();
                    assert!(visited <= nodes + slack(size), "{visited} of {nodes}: {position}");
                    left -= 1;
                }
                let choice = players[color as usize].choose(&game, &Limits::none()).unwrap();
                game.play(choice.best_move()).unwrap();
            }
        }
    }
}

#[test]
fn node_limits_hold_in_weak_players_games_on_every_size() {
    if IS_QUICK { check_weak_games(4, 2_000) } else { check_weak_games(100, 100_000) }
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn node_limits_hold_on_a_hundred_thousand_positions() {
    check_weak_games(100_000_usize.div_ceil(BoardSize::all().count()), 400_000);
}
