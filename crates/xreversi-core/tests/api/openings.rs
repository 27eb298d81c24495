//! The modern opening, and that of 1888.

use std::collections::HashMap;

use xreversi_core::{BoardSize, Color, Game, IllegalReason, Opening, Position, S8, Seat};

use crate::{discs, game, mv, names, size};

#[test]
fn the_placements_fill_the_centre_and_flip_nothing() {
    let mut game = Game::new(S8, Opening::Original);
    assert_eq!(names(game.position().legal_squares()), "d4 e4 d5 e5");
    ["d4", "e4"].into_iter().for_each(|m| game.play(mv(m)).unwrap());
    // f4 would flip e4 in any later position.
    assert_eq!(game.play(mv("f4")).unwrap_err().reason(), IllegalReason::OpeningUnfinished);
    assert!(game.position().flips("f4".parse().unwrap()).is_empty());
    assert_eq!(game.play(mv("pass")).unwrap_err().reason(), IllegalReason::PassNotForced);
    ["d5", "e5"].into_iter().for_each(|m| game.play(mv(m)).unwrap());
    assert_eq!((discs(&game), game.position().in_opening()), ((2, 2), false));
    assert_eq!(names(game.position().legal_squares()), "f3 f4 f5 f6");
}

#[test]
fn perft_from_the_empty_board() {
    for size in BoardSize::all() {
        assert_eq!(
            [1, 2, 3, 4, 5].map(|depth| Position::empty(size).perft(depth)),
            [4, 12, 24, 24, 96]
        );
    }
}

#[test]
fn a_transcript_that_starts_in_the_centre_starts_from_the_empty_board() {
    let game = game("e4d4d5e5f5");
    assert_eq!((game.opening(), game.placements()), (Some(Opening::Original), 5));
    assert_eq!(game.position(), crate::game("f5").position());
}

#[test]
fn the_simulation_is_fair() {
    let (mut starts, mut tosses) = (HashMap::new(), HashMap::new());
    for seed in 0..6000 {
        let opening = Opening::OriginalRandom { seed };
        *starts.entry(Game::new(S8, opening).position()).or_insert(0) += 1;
        *tosses.entry(opening.toss().unwrap()).or_insert(0) += 1;
    }
    // Both bounds are about four standard deviations.
    assert_eq!((starts.len(), tosses.len()), (6, 4));
    assert!(starts.values().all(|count| (880..1120).contains(count)), "{starts:?}");
    assert!(tosses.values().all(|count| (1365..1635).contains(count)), "{tosses:?}");
}

#[test]
fn simulated_placements_cannot_be_taken_back() {
    let mut game = Game::new(S8, Opening::OriginalRandom { seed: 1 });
    assert_eq!((game.undo(), game.undo_last_choice(Color::White)), (None, None));
    assert_eq!(game.up_to(2).unwrap().opening(), Some(Opening::Original));
}

/// Saved games name only the seed, so these values may never change.
#[test]
fn a_seed_gives_the_same_opening_in_every_release() {
    let describe = |(seed, side)| {
        let opening = Opening::OriginalRandom { seed };
        let toss = opening.toss().unwrap();
        let (winner, election, color) = (toss.winner(), toss.election(), toss.color_of(Seat::One));
        format!("{winner:?} {election:?} {color} {}", Game::new(size(side), opening))
    };
    assert_eq!(
        [(0, 8), (1, 4), (7, 20), (1888, 10), (u64::MAX, 26)].map(describe),
        [
            "One First black e4d4d5e5",
            "Two Second black b2c3b3c2",
            "One First black j11j10k11k10",
            "One Second white e5e6f6f5",
            "One Second white n14n13m13m14"
        ]
    );
}
