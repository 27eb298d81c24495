//! The player `Mcts`.

use std::time::Duration;

use xreversi_ai::{Choice, Greedy, Limits, Match, Mcts, Player, PlayerError, Stop};
use xreversi_core::{BoardSize, Color, Game, Handicap};

use crate::{random_game, size};

#[test]
fn it_beats_greedy() {
    let standing = Match::new(30).size(size(6)).run(&|seed| Mcts::new(200, seed), &Greedy::new);
    assert!(standing.unwrap().score() > 0.8);
}

#[test]
fn it_ranks_every_move_with_a_legal_line_on_every_size() {
    for game in BoardSize::all().map(|size| random_game(size.side(), 10, 0)) {
        let ranked = Mcts::new(60, 0).rank(&game, &Limits::none()).unwrap();
        assert_eq!(ranked.len(), game.position().legal_moves().len());
        assert_eq!(ranked.iter().map(Choice::nodes).sum::<u64>(), 60);
        for choice in &ranked {
            assert!(choice.line().iter().try_fold(game.position(), |at, &m| at.after(m)).is_ok());
            assert!((0.0..=1.0).contains(&choice.score().unwrap()));
        }
        assert_eq!(Mcts::new(60, 0).rank(&game, &Limits::none()).unwrap(), ranked);
    }
}

#[test]
fn it_keeps_to_its_limits_and_always_answers() {
    let (game, stop) = (Game::default(), Stop::new());
    stop.stop();
    let nodes = |limits| Mcts::new(u32::MAX, 0).choose(&game, &limits).unwrap().nodes();
    assert_eq!(nodes(Limits::none().with_nodes(9)), 9);
    assert_eq!(nodes(Limits::none().with_stop(stop)), 0);
    assert_eq!(nodes(Limits::none().with_time(Duration::ZERO)), 0);
    let over = Mcts::new(1, 0).choose(&"c4c5f6d3c2c3c6d2d1".parse().unwrap(), &Limits::none());
    assert!(matches!(over, Err(PlayerError::GameOver)));
}

#[test]
fn a_wipe_out_that_misses_the_handicap_is_no_win() {
    let chance = |margin| {
        let game = "c4c5f6d3c2c3c6d2".parse::<Game>().unwrap();
        let game = game.with_handicap(Handicap::must_win_by(Color::Black, margin)).unwrap();
        let ranked = Mcts::new(200, 0).rank(&game, &Limits::none()).unwrap();
        let wipe_out = ranked.iter().find(|choice| choice.best_move().to_string() == "d1").unwrap();
        assert!(wipe_out.nodes() > 0);
        wipe_out.score()
    };
    assert_eq!((chance(13), chance(14)), (Some(1.0), Some(0.0)));
}
