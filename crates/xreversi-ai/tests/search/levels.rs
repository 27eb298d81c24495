//! The levels.

use std::collections::HashSet;

use xreversi_ai::{Greedy, Level, Limits, Match, Player};
use xreversi_core::{Color, Game, Opening};

use crate::{IS_QUICK, size};

fn level(level: u32) -> impl Fn(u64) -> Level + Sync {
    move |seed| Level::new(level, seed).unwrap()
}

#[test]
fn level_1_loses_to_greedy() {
    for side in [8, 10, 16].into_iter().take(if IS_QUICK { 1 } else { 3 }) {
        let contest = Match::new(100).size(size(side));
        assert!(contest.run(&level(1), &Greedy::new).unwrap().score() < 0.3);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn each_quick_level_scores_six_in_ten_against_the_one_below() {
    for (side, games, top) in [(8, 200, 8), (10, 100, 7), (16, 60, 6), (20, 40, 6)] {
        for upper in 2..=top {
            let contest = Match::new(games).size(size(side));
            let standing = contest.run(&level(upper), &level(upper - 1)).unwrap();
            assert!(standing.score() >= 0.6, "level {upper} on {side}: {standing}");
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn greedy_seldom_wipes_out_level_4_or_above() {
    let is_wiped_out = |side, number, seed| {
        let mut game = Game::new(size(side), Opening::Modern);
        let (mut own, mut greedy) = (level(number)(seed), Greedy::new(seed));
        let color = Color::ALL[seed as usize % 2];
        while let Some(mover) = game.to_move() {
            let player: &mut dyn Player = if mover == color { &mut own } else { &mut greedy };
            game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
        }
        game.position().discs(color).is_empty()
    };
    for (side, number) in [8, 10, 16, 20].into_iter().flat_map(|side| [4, 5, 6].map(|n| (side, n)))
    {
        let wipe_outs = (0..100).filter(|&seed| is_wiped_out(side, number, seed)).count();
        assert!(wipe_outs <= 2, "level {number} on {side}: {wipe_outs}");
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
