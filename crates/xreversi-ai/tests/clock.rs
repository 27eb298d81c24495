//! Everything that reads the time. These tests also run as WebAssembly, where `std` has no clock.
//!
//! Each only asks that time has passed, so a slow or busy machine cannot fail it.

#![cfg(feature = "search")]

use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;
use xreversi_ai::{Choice, Clock, Greedy, Limits, Match, Player, PlayerError, Search};
use xreversi_core::Game;

/// Ends a search that ignores the time. No thread comes near it in the time allowed here.
const TOO_MANY_NODES: u64 = 20_000_000;

fn search(game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
    let limits = limits.clone().with_nodes(TOO_MANY_NODES);
    let choice = Search::new().threads(1).table_megabytes(1).choose(game, &limits)?;
    assert!(choice.nodes() < TOO_MANY_NODES, "the time did not end the search");
    Ok(choice)
}

#[test]
fn a_search_uses_its_time_and_then_stops() {
    let (mut game, time) = ("f5d6c3".parse::<Game>().unwrap(), Duration::from_millis(20));
    let began = Instant::now();
    let choice = search(&game, &Limits::none().with_time(time)).unwrap();
    assert!(began.elapsed() >= time);
    game.play(choice.best_move()).unwrap();
}

#[test]
fn a_match_charges_each_search_to_the_game_clock() {
    /// The time left before each move, and the time that the move took.
    static MOVES: Mutex<Vec<(Duration, Duration)>> = Mutex::new(Vec::new());

    struct Timed;

    impl Player for Timed {
        fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
            let began = Instant::now();
            let choice = search(game, limits)?;
            MOVES.lock().unwrap().push((limits.clock().unwrap().left(), began.elapsed()));
            Ok(choice)
        }
    }

    let allowed = Duration::from_millis(100);
    let limits = Limits::none().with_clock(Clock::new(allowed));
    let standing = Match::new(1).threads(1).limits(limits).run(&|_| Timed, &Greedy::new);
    assert_eq!(standing.unwrap().forfeits(), 0);

    let moves = MOVES.lock().unwrap();
    assert_eq!(moves[0].0, allowed);
    for (&(before, used), &(after, _)) in moves.iter().zip(&moves[1..]) {
        assert!(after <= before.saturating_sub(used), "{moves:?}");
    }
    assert!(moves.last().unwrap().0 < allowed);
}
