//! The levels.

use std::collections::HashSet;

use xreversi_ai::{Greedy, Level, Limits, Match, Player};
use xreversi_core::Game;

use crate::{IS_QUICK, size};

fn level(level: u32) -> impl Fn(u64) -> Level + Sync {
    move |seed| Level::new(level, seed).unwrap()
}

#[test]
fn level_1_loses_to_greedy() {
    for side in [8, 10, 16].into_iter().take(if IS_QUICK { 1 } else { 3 }) {
        let contest = Match::new(40).size(size(side));
        assert!(contest.run(&level(1), &Greedy::new).unwrap().score() < 0.3);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn each_quick_level_scores_six_in_ten_against_the_one_below() {
    for upper in 2..=8 {
        let standing = Match::new(200).run(&level(upper), &level(upper - 1)).unwrap();
        assert!(standing.score() >= 0.6, "{upper}: {standing}");
    }
}

#[test]
fn a_seed_fixes_the_game_and_seeds_differ() {
    let play = |number, seed| {
        let (mut game, mut player) = (Game::default(), level(number)(seed));
        for _ in 0..12 {
            game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
        }
        game.to_string()
    };
    for number in [1, 3, 7].into_iter().take(if IS_QUICK { 2 } else { 3 }) {
        assert_eq!(play(number, 5), play(number, 5));
        assert!((0..12).map(|seed| play(number, seed)).collect::<HashSet<_>>().len() > 4);
    }
}

#[test]
fn there_are_ten() {
    assert!(Level::new(10, 0).is_ok() && Level::new(0, 0).is_err());
    let error = Level::new(11, 0).unwrap_err();
    assert_eq!(error.to_string(), "there is no level 11; the levels are 1 to 10");
}
