//! Playing for a handicap's target.

use std::cmp::Ordering;
use std::collections::HashSet;

use xreversi_ai::{Goal, Limits, Player};
use xreversi_core::{Color, Game, Handicap, Move, Opening};

use crate::reference::{best_lead, lead_after};
use crate::{IS_QUICK, engine, game, keeping_the_table, random_game, size, solve};

#[test]
fn a_wipe_out_that_misses_the_handicap_is_no_win() {
    let (game, limits) = (game("c4c5f6d3c2c3c6d2"), Limits::none().with_depth(4));
    let wipes_out = |margin| {
        let game = game.clone().with_handicap(Handicap::must_win_by(Color::Black, margin)).unwrap();
        engine().choose(&game, &limits).unwrap().best_move().to_string() == "d1"
    };
    assert_eq!((wipes_out(13), wipes_out(14)), (true, false));
}

/// Twelve empty squares are enough to reach the table, and on 4x4 many games end with squares
/// still empty, whose owner the handicap decides.
#[test]
fn what_the_table_holds_for_one_handicap_is_not_used_for_another() {
    let mut search = engine();
    for mut game in [Game::new(size(4), Opening::Modern), game("-----XX--OO----- X")] {
        let handicaps = Color::ALL.map(|color| [1, 9].map(|n| Handicap::must_win_by(color, n)));
        let mut scores = HashSet::new();
        for handicap in handicaps.concat().into_iter().map(Some).chain([None]) {
            game.set_handicap(handicap).unwrap();
            let score = best_lead(&game);
            let solution = search.solve(&game, Goal::Score, &keeping_the_table());
            assert_eq!(solution.score(), Some(score), "{handicap:?}");
            scores.insert(score);
        }
        assert!(scores.len() > 1, "the handicaps made no difference");
    }
}

#[test]
fn a_handicap_counts_discs_on_the_board() {
    let (mut search, mut games) = (engine(), 0);
    for seed in 0..if IS_QUICK { 500 } else { 3000 } {
        // Look for a best move that wins early, by a lead that only the empty squares make large.
        let mut game = random_game(size(4), 7, seed);
        let Some(color) = game.to_move() else { continue };
        let plain = solve(&mut search, &game);
        let Some(margin) = plain.score().and_then(|score| u32::try_from(score - 3).ok()) else {
            continue;
        };
        game.set_handicap(Some(Handicap::must_win_by(color, margin + 1))).unwrap();
        let wins = |game: &Game, m: Move| lead_after(game, m) > margin as i32;
        let aimed = solve(&mut search, &game);
        if aimed.result() == Some(Ordering::Greater) && !wins(&game, plain.best_move().unwrap()) {
            while game.to_move().is_some() {
                game.play(search.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(color));
            games += 1;
        }
    }
    assert!(games > 0);
}
