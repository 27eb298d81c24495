//! History, handicaps and outcomes.

use proptest::prelude::*;
use xreversi_core::{Color, Game, Handicap, IllegalReason, Move, Opening, S8, Scoring};

use crate::{game, games, mv, position, seeded, size};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn undo_and_redo_retrace_the_history(mut game in games()) {
        let (whole, history) = (game.clone(), game.history().collect::<Vec<_>>());
        for &(before, m) in history.iter().rev().take(30) {
            let Some(undone) = game.undo() else { break };
            prop_assert_eq!((game.position(), undone), (before, m));
        }
        while game.redo().is_some() {}
        prop_assert_eq!(game.position(), whole.position());
        prop_assert_eq!(game, whole);
    }

    #[test]
    fn up_to_counts_placed_discs(game in games(), placements in 0..40usize) {
        let Some(part) = game.up_to(placements) else {
            prop_assert!(placements > game.placements());
            return Ok(());
        };
        prop_assert_eq!(part.placements(), placements);
        prop_assert!(game.moves().starts_with(part.moves()));
        prop_assert_ne!(part.moves().last(), Some(&Move::Pass));
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = game("c4c3e6b4a4a5b2a3c1");
    game.undo();
    game.undo();
    let before = format!("{game:?}");
    for (m, reason) in [
        ("i1", IllegalReason::OffBoard),
        ("c4", IllegalReason::Occupied),
        ("h8", IllegalReason::FlipsNothing),
    ] {
        let error = game.play_implying_pass(mv(m)).unwrap_err();
        assert_eq!((error.attempted(), error.reason(), error.number()), (mv(m), reason, Some(9)));
        assert_eq!(format!("{game:?}"), before);
    }
    assert_eq!(game.undone(), [Move::Pass, mv("c1")]);
}

#[test]
fn a_new_move_forgets_what_was_undone() {
    let mut game = game("f5d6c3");
    assert_eq!(game.undo_last_choice(Color::White), Some(mv("d6")));
    assert_eq!(game.undo_last_choice(Color::White), None);
    game.play(mv("f6")).unwrap();
    assert_eq!((game.redo(), game.transcript().as_str()), (None, "f5f6"));
}

#[test]
fn undo_knows_who_started() {
    let mut game = Game::from_position(game("f5").position());
    ["d6", "c3"].into_iter().for_each(|m| game.play(mv(m)).unwrap());
    assert_eq!(game.undo_last_choice(Color::White), Some(mv("d6")));
    assert_eq!((game.opening(), game.undo()), (None, None));
}

#[test]
fn a_handicap_counts_discs_on_the_board() {
    // Black leads by 17 discs, or by 60 with the empty squares.
    let ended = game("e6f6d3e7g7g5e8c3b3h8h4e3f5f4f3b2a1");
    let outcome = |stronger, margin| {
        ended
            .clone()
            .with_handicap(Handicap::must_win_by(stronger, margin))
            .unwrap()
            .outcome()
            .unwrap()
    };
    assert_eq!(outcome(Color::Black, 17).winner(), Some(Color::Black));
    assert_eq!(outcome(Color::Black, 18).winner(), Some(Color::White));
    assert_eq!(outcome(Color::White, 1).winner(), Some(Color::Black));
    assert_eq!(outcome(Color::Black, 18).score(Color::Black, Scoring::DiscsOnBoard), 17);
    assert_eq!(outcome(Color::Black, 18).to_string(), "white wins 2-19 (black must win by 18)");
}

#[test]
fn the_weaker_side_wins_a_tie() {
    let drawn = Game::from_position(position("XXXXXXXXOOOOOOOO X"));
    assert_eq!(drawn.outcome().unwrap().to_string(), "draw 8-8");
    for weaker in Color::ALL {
        let game = drawn.clone().with_handicap(Handicap::wins_ties(weaker)).unwrap();
        assert_eq!(game.outcome().unwrap().winner(), Some(weaker));
    }
}

#[test]
fn an_impossible_handicap_is_refused() {
    let most = Handicap::must_win_by(Color::White, 64);
    let mut game = Game::new(S8, Opening::Modern).with_handicap(most).unwrap();
    for margin in [0, 65, u32::MAX] {
        let error =
            game.set_handicap(Some(Handicap::must_win_by(Color::Black, margin))).unwrap_err();
        let expected =
            format!("a handicap of {margin} discs is impossible; on 8x8 it is from 1 to 64");
        assert_eq!((error.to_string(), game.handicap()), (expected, Some(most)));
    }
    let wide = Handicap::must_win_by(Color::Black, 676);
    assert!(Game::new(size(26), Opening::Modern).with_handicap(wide).is_ok());
}

#[test]
fn dealt_discs_are_nobodys_choice_until_another_is_played_in_their_place() {
    let chosen: Game = "f5d6c3d3".parse().unwrap();
    let mut game = chosen.clone();
    game.set_dealt(3);
    assert_ne!(game, chosen);
    assert_eq!(game.undo_last_choice(Color::Black), None);
    assert_eq!(game.undo_last_choice(Color::White), Some("d3".parse().unwrap()));
    assert_eq!(game.up_to(2).unwrap().dealt(), 2);

    game.undo();
    assert_eq!((game.dealt(), game.redo().is_some(), game.dealt()), (2, true, 3));
    game.undo();
    game.play("c5".parse().unwrap()).unwrap();
    assert_eq!(game.dealt(), 2);
    game.set_dealt(99);
    assert_eq!(game.dealt(), 3);
    assert_eq!(Game::new(game.size(), Opening::OriginalRandom { seed: 1 }).dealt(), 4);
}
