//! Searching on several threads. Nothing here depends on how they are scheduled.

use std::collections::HashSet;
use std::panic::catch_unwind;
use std::sync::{Arc, Mutex};
use std::thread;

use xreversi_ai::{Goal, Limits, Player, Search, Stop};
use xreversi_core::{Game, Opening, Position};

use crate::{IS_QUICK, engine, middle_game, random_game, size, solve};

/// How many threads call the evaluation. Each that starts evaluates the moves at least.
fn threads_started(game: &Game, limits: &Limits) -> usize {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let callers = seen.clone();
    let evaluate = move |position: &Position| {
        callers.lock().unwrap().insert(thread::current().id());
        position.legal_moves().len() as f64
    };
    assert!(Search::with_evaluation(evaluate).threads(3).choose(game, limits).is_ok());
    seen.lock().unwrap().len()
}

#[test]
fn only_a_search_that_turns_out_long_starts_threads() {
    let deep = Limits::none().with_depth(7);
    assert_eq!(threads_started(&middle_game(size(8)), &deep), 3);
    assert_eq!(threads_started(&random_game(size(8), 12, 0), &Limits::none()), 1);
    // Much is allowed here, but a wipe-out ends it at once.
    assert_eq!(threads_started(&"d3c3b3d2e1d6d7e3".parse().unwrap(), &deep), 1);
}

#[test]
fn threads_and_a_tiny_table_change_no_exact_score() {
    for seed in 0..if IS_QUICK { 1 } else { 6 } {
        let game = random_game(size(8), if IS_QUICK { 14 } else { 19 }, seed);
        let score = solve(&mut engine(), &game).score().unwrap();
        for (threads, megabytes) in [(3, 4), (2, 0)] {
            let mut search = engine().threads(threads).table_megabytes(megabytes);
            assert_eq!(solve(&mut search, &game).score(), Some(score), "{game}");
        }
    }
}

#[test]
fn threads_reach_the_depth_with_a_legal_line() {
    let (mut game, limits) = (middle_game(size(8)), Limits::none().with_depth(7));
    let mut search = engine().threads(2);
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
        search.solve_watching(&game, Goal::Score, &Limits::none(), &mut |so_far| {
            if so_far.nodes() > 50_000 {
                panic!("in the watcher")
            }
        })
    });
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"in the watcher"));
}
