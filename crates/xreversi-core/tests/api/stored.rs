//! The `serde` feature.

use proptest::prelude::*;
use serde_json::{from_str, from_value, json, to_string, to_value};
use xreversi_core::{
    Bitboard, BoardSize, Color, Game, Handicap, Opening, Outcome, Position, S8, Toss,
};

use crate::{games, mv, seeded, size};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn games_come_back_whole(game in games(), margin in 1..16u32) {
        let mut game = game.with_handicap(Handicap::must_win_by(Color::White, margin)).unwrap();
        let (outcome, discs) = (game.outcome(), game.position().mover_discs());
        prop_assert_eq!(from_str::<Option<Outcome>>(&to_string(&outcome)?)?, outcome);
        prop_assert_eq!(from_str::<Bitboard>(&to_string(&discs)?)?, discs);
        game.undo_last_choice(Color::Black);
        let read: Game = from_str(&to_string(&game)?)?;
        prop_assert_eq!(read.undone(), game.undone());
        prop_assert_eq!(read, game);
    }
}

fn stored_game() -> serde_json::Value {
    json!({
        "start": "---------------- X",
        "opening": {"original_random": {"seed": 1}},
        "handicap": {"stronger": "black", "margin": 3},
        "moves": ["b2", "c3", "b3", "c2"],
        "undone": ["d1"],
    })
}

/// Data in this form must open in every later release.
#[test]
fn the_stored_form_is_fixed() {
    let handicap = Handicap::must_win_by(Color::Black, 3);
    let mut game =
        Game::new(size(4), Opening::OriginalRandom { seed: 1 }).with_handicap(handicap).unwrap();
    game.play(mv("d1")).unwrap();
    game.undo();
    assert_eq!(to_value(&game).unwrap(), stored_game());
    assert_eq!(from_value::<Game>(stored_game()).unwrap(), game);
    assert_eq!(to_value(Toss::random(1)).unwrap(), json!({"winner": "two", "election": "second"}));
}

#[test]
fn what_breaks_the_rules_is_refused() {
    for (key, value, cause) in [
        ("start", json!("--- X"), "3 cells"),
        ("opening", json!("modern"), "does not start with its opening"),
        ("moves", json!([]), "does not start with its opening"),
        ("handicap", json!({"stronger": "white", "margin": 17}), "impossible"),
        ("undone", json!(["pass"]), "move 5 (pass) is not legal"),
    ] {
        let mut stored = stored_game();
        stored[key] = value;
        let message = from_value::<Game>(stored).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(from_value::<BoardSize>(json!(7)).is_err());
    assert!(from_value::<Position<S8>>(json!("-----OX--XO----- X")).is_err());
    assert!(from_value::<Bitboard>(json!({"size": 8, "squares": ["i1"]})).is_err());
    assert!(from_value::<Bitboard<S8>>(json!({"size": 10, "squares": []})).is_err());
    assert!(from_value::<Outcome>(json!({"size": 4, "black": 9, "white": 8})).is_err());
}

#[test]
fn dealt_moves_that_were_taken_back_are_dealt_again_on_redo() {
    let mut game: xreversi_core::Game = "f5d6c3".parse().unwrap();
    game.set_dealt(3);
    game.undo();
    let stored = to_value(&game).unwrap();
    assert_eq!(stored["dealt"], 3, "every later release reads this key");
    game = from_value(stored).unwrap();
    assert_eq!((game.dealt(), game.redo().is_some(), game.dealt()), (2, true, 3));
}
