//! The search beside the truth, and beside another implementation.

use xreversi_ai::TreeSearch;
use xreversi_core::{Color, Game, Handicap, Position};

use crate::{after, both_rules, random_game, run, run_with, size};

/// `mctx.tsv` is what mctx made of `evaluate`. With `considered` 0 it is `muzero_policy`, with no
/// noise, a constant `pb_c` and `qtransform_by_min_max`; else `gumbel_muzero_policy` at scale 0.
#[test]
fn it_searches_as_mctx_does() {
    let rows: Vec<_> = include_str!("mctx.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let (root, number) =
            (fields[0].parse::<Position>().unwrap(), |i: usize| fields[i].parse::<f32>().unwrap());
        let search = TreeSearch::new(root.size(), number(1) as u32);
        let mut search = if number(2) > 0.0 { search.gumbel(number(2) as u32) } else { search };
        let targets = run(&mut search, &[root]);
        let visits = |m: xreversi_core::Move| targets.visits[m.index(root.size()).unwrap()];
        let visits: Vec<_> = root.legal_moves().iter().map(|m| visits(m).to_string()).collect();
        assert_eq!((visits.join(" ").as_str(), targets.actions[0]), (fields[6], number(3) as u16));
        assert!((targets.policies[number(3) as usize] - number(4)).abs() < 1e-3, "{row}");
        assert!((targets.values[0] - number(5)).abs() < 1e-3, "{row}");
    }
}

/// 1, 0 or -1 for the side to move, under best play.
fn result(position: Position, handicap: Option<Handicap>) -> i32 {
    let results =
        position.legal_moves().into_iter().map(|m| -result(position.after(m).unwrap(), handicap));
    results.max().unwrap_or_else(|| {
        let mut game = Game::from_position(position);
        game.set_handicap(handicap).unwrap();
        let winner = game.outcome().unwrap().winner();
        winner.map_or(0, |winner| if winner == position.to_move() { 1 } else { -1 })
    })
}

#[test]
fn it_plays_small_endgames_perfectly_with_an_evaluator_that_says_nothing() {
    let mut traps = 0;
    for (side, handicap) in [(4, None), (8, None), (10, None), (6, Some(5))] {
        let handicap = handicap.map(|margin| Handicap::must_win_by(Color::Black, margin));
        let roots: Vec<_> = (0..12).map(|seed| random_game(side, 4, seed).position()).collect();
        for mut search in both_rules(size(side), 1000) {
            if let Some(handicap) = handicap {
                search = search.handicap(handicap).unwrap();
            }
            let blank = |planes: &[u8]| (vec![0.0; planes.len() / 3 + 1], 0.0);
            let targets = run_with(&mut search, &roots, blank);
            for (&root, &action) in roots.iter().zip(&targets.actions) {
                let best = result(root, handicap);
                assert!(root.is_over() || -result(after(root, action), handicap) == best, "{root}");
                let mut moves = root.legal_moves().into_iter();
                traps +=
                    usize::from(moves.any(|m| -result(root.after(m).unwrap(), handicap) < best));
            }
        }
    }
    assert!(traps > 10, "{traps}");
}

#[test]
fn a_game_that_is_over_has_its_result_and_a_pass() {
    let end = "c4c5f6d3c2c3c6d2d1".parse::<Game>().unwrap().position();
    for mut search in both_rules(size(8), 5) {
        let targets = run(&mut search, &[end, Position::new(size(8))]);
        assert_eq!((targets.actions[0], targets.policies[64], targets.values[0]), (64, 1.0, -1.0));
        let mut search = search.handicap(Handicap::must_win_by(Color::Black, 14)).unwrap();
        assert_eq!(run(&mut search, &[end]).values, [1.0]);
    }
}
