//! Searching on several threads. Nothing here depends on how they are scheduled.

use std::panic::catch_unwind;

use xreversi_ai::{Goal, Limits, Player, Search, Stop};
use xreversi_core::{Game, Opening};

use crate::{IS_QUICK, engine, middle_game, random_game, size, solve};

/// How many threads `search` starts on this question. Told to stop before it begins, each thread
/// does no more than evaluate the moves, so the nodes count the threads.
fn threads_started(search: &mut Search, game: &Game, limits: Limits) -> u64 {
    let stop = Stop::new();
    stop.stop();
    let limits = limits.with_stop(stop);
    let nodes = |search: &mut Search| search.solve(game, Goal::Score, &limits).nodes();
    nodes(search) / nodes(&mut engine())
}

#[test]
fn a_small_search_keeps_to_one_thread() {
    let game = random_game(size(8), 12, 0);
    assert_eq!(threads_started(&mut engine().threads(3), &game, Limits::none()), 1);
}

#[test]
fn threads_and_a_tiny_table_change_no_exact_score() {
    for seed in 0..if IS_QUICK { 1 } else { 6 } {
        let game = random_game(size(8), if IS_QUICK { 14 } else { 19 }, seed);
        let score = solve(&mut engine(), &game).score().unwrap();
        for (threads, megabytes) in [(3, 4), (2, 0)] {
            let mut search = engine().threads(threads).table_megabytes(megabytes);
            assert_eq!(threads_started(&mut search, &game, Limits::none()), threads as u64);
            assert_eq!(solve(&mut search, &game).score(), Some(score), "{game}");
        }
    }
}

#[test]
fn threads_reach_the_depth_with_a_legal_line() {
    let (mut game, limits) = (middle_game(size(8)), Limits::none().with_depth(7));
    let mut search = engine().threads(2);
    assert_eq!(threads_started(&mut search, &game, limits.clone()), 2);
    let choice = search.choose(&game, &limits).unwrap();
    assert_eq!(choice.depth(), 7);
    assert!(choice.line().iter().all(|&m| game.play(m).is_ok()));
}

#[test]
fn a_hopeless_solve_stops_and_claims_nothing() {
    let (stop, mut depths) = (Stop::new(), Vec::new());
    let (game, limits) =
        (Game::new(size(26), Opening::Modern), Limits::none().with_stop(stop.clone()));
    let solution = engine().threads(2).solve_watching(&game, Goal::Score, &limits, &mut |so_far| {
        depths.push(so_far.depth());
        if so_far.depth() >= 6 {
            stop.stop();
        }
    });
    assert_eq!((solution.score(), solution.result(), solution.bounds()), (None, None, -676..=676));
    assert!(depths.is_sorted() && depths.len() > 2 && !solution.choice().unwrap().is_exact());
}

/// The other thread would never finish this solve by itself.
#[test]
fn the_panic_of_a_watcher_reaches_the_caller() {
    let panic = catch_unwind(|| {
        let (game, mut search) = (Game::default(), engine().threads(2));
        search
            .solve_watching(&game, Goal::Score, &Limits::none(), &mut |_| panic!("in the watcher"))
    });
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"in the watcher"));
}
