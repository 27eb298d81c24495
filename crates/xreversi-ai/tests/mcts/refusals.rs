//! Bad input names its cause, and changes nothing.

use xreversi_ai::TreeSearch;
use xreversi_core::{Color, Handicap, Position, S8, S10};

#[test]
fn bad_settings_and_roots_are_refused() {
    let new = || TreeSearch::new(S8, 4);
    for (mut search, message) in [
        (new().puct(f32::NAN), "the exploration is NaN, but it must be from 0 to a million"),
        (new().gumbel(0), "the number of moves considered is 0, but it must be 1 or more"),
        (new().temperature(-1.0), "the temperature is -1, but it must be from 0 to a million"),
        (
            new().root_noise(0.3, 2.0),
            "the share of the root noise is 2, but it must be from 0 to 1",
        ),
    ] {
        assert_eq!(search.start(&[Position::new(S8)]).unwrap_err().to_string(), message);
    }
    let error = new().start(&[Position::new(S10)]).unwrap_err();
    assert_eq!(error.to_string(), "root 0 is on 10x10, but the search is on 8x8");
    assert!(new().handicap(Handicap::must_win_by(Color::Black, 99)).is_err());
}

#[test]
fn a_bad_answer_for_one_game_is_taken_for_none() {
    let mut search = TreeSearch::new(S8, 4);
    search.start(&[Position::new(S8); 2]).unwrap();
    let with = |at: usize, logit| {
        let mut logits = vec![0.0; 130];
        logits[at] = logit;
        logits
    };
    for (logits, value, message) in [
        (vec![0.0; 128], 0.0, "the logits of 2 games take 65 values each, but the slice has 128"),
        (with(0, 0.0), 1.5, "game 1: the value is 1.5, but it must be from -1 to 1"),
        (with(0, 0.0), f32::NAN, "game 1: the value is NaN, but it must be from -1 to 1"),
        (with(65 + 37, f32::NAN), 0.0, "game 1: the logit of the legal move f5 is NaN"),
        (with(65 + 37, f32::INFINITY), 0.0, "game 1: the logit of the legal move f5 is inf"),
    ] {
        assert_eq!(search.back_up(&logits, &[0.0, value]).unwrap_err().to_string(), message);
        assert!(search.leaves().all(|leaf| leaf == Position::new(S8)));
    }
    assert!(search.observe(&mut [0u8; 384], &mut [false; 128]).is_err());
    search.back_up(&with(0, f32::NAN), &[0.0; 2]).unwrap();
}

#[test]
fn extreme_logits_give_a_policy() {
    let extremes = [f32::NEG_INFINITY, f32::MIN, f32::MAX, 0.0];
    for (number, search) in (0..8).map(|n| (n, TreeSearch::new(S8, 30))) {
        let mut search = if number < 4 { search } else { search.gumbel(u32::MAX) };
        search.start(&[Position::new(S8)]).unwrap();
        let logits: Vec<_> = (0..65).map(|action| extremes[action * number % 4]).collect();
        while !search.is_done() {
            search.back_up(&logits, &[1.0]).unwrap();
        }
        assert!((search.targets().policies.iter().sum::<f32>() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_search_of_no_games_is_done() {
    let mut search = TreeSearch::new(S8, 4);
    search.back_up(&[], &[]).unwrap();
    assert!(search.is_done() && search.targets().actions.is_empty());
}
