//! The players of a match chose none of its openings' moves.

use xreversi_ai::Match;
use xreversi_core::Game;

use crate::play;

fn dealt(contest: &Match) -> Vec<usize> {
    play(contest).0.iter().map(|played| played.game().dealt()).collect()
}

#[test]
fn given_and_random_moves_are_dealt() {
    let starts = ["f5", "f5d6c3"].map(|moves| moves.parse::<Game>().unwrap());
    let given = Match::new(4).starting_from_each(starts);
    assert_eq!(dealt(&given), [1, 1, 3, 3]);
    assert_eq!(dealt(&given.random_moves(2)), [3, 3, 5, 5]);
    assert_eq!(dealt(&Match::new(2)), [8, 8]);
    assert_eq!(dealt(&Match::new(2).random_moves(0)), [0, 0]);
}

#[test]
#[cfg(feature = "search")]
fn a_balanced_opening_is_dealt() {
    assert_eq!(dealt(&Match::new(2).size(xreversi_core::S4).random_moves(2).balanced()), [2, 2]);
}
