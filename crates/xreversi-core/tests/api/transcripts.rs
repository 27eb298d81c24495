//! Games as text.

use proptest::prelude::*;
use xreversi_core::{Game, Position};

use crate::{game, games, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_transcript_reads_back(game in games(), skip in 0..12usize) {
        let read = Game::from_transcript(&game.transcript(), game.size()).unwrap();
        prop_assert_eq!((read.start(), read.moves()), (game.start(), game.moves()));

        let written: String = game.moves().iter().map(|m| m.to_string()).collect();
        prop_assert_eq!(Game::from_transcript(&written, game.size()).unwrap().moves().to_vec(), game.moves());

        let mut history = game.history().skip(skip).peekable();
        let mut rest = Game::from_position(history.peek().map_or(game.position(), |&(start, _)| start));
        history.for_each(|(_, m)| rest.play(m).unwrap());
        prop_assert_eq!(Game::from_transcript(&rest.transcript(), game.size()), Ok(rest));
    }

    #[test]
    fn no_text_panics(text in "([-XO.*bw;/#%, \n\u{feff}é]{0,20}|[a-z][0-9]{1,2}|pa|[0-9]{1,12}[.x]?){0,12}") {
        prop_assert!(text.parse::<Game>().map_or(0, |game| game.placements()) <= text.len());
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(game(&text).position(), position);
        }
    }
}

#[test]
fn whatever_is_not_a_move_is_refused() {
    for (rest, word) in [
        ("Tiger", "Tiger"),
        ("// c3", "//"),
        ("cc3", "cc3"),
        ("3c", "3c"),
        ("c99", "c99"),
        ("(c3)", "(c3)"),
        ("é\u{1b}", "é\\u{1b}"),
    ] {
        let message = format!("f5 d6 {rest}").parse::<Game>().unwrap_err().to_string();
        assert_eq!(message, format!("move 3: \"{word}\" is not a move"));
    }
}

#[test]
fn moves_may_follow_a_position() {
    let expected = "-----XX--OO----- X a4a3";
    for text in [expected, "-----XX--OO----- X;A4A3", "----\n-XX-\n-OO-\n---- X\n1. a4\n2. a3"] {
        assert_eq!(game(text).transcript(), expected, "{text}");
    }
    assert_eq!(game("OX-------------- X -- c1").transcript(), "OX-------------- X c1");
}

#[test]
fn one_game_may_be_wrapped() {
    assert_eq!(game("f5d6\nc3d3\r\rc4"), game("f5d6c3d3c4"));
    assert_eq!(game(" \n"), Game::default());
}

#[test]
fn a_first_move_from_another_board_names_that_board() {
    let message = |text: &str| text.parse::<Game>().unwrap_err().to_string();
    assert!(message("g6e7").ends_with("was read as 8x8, and if it is on 10x10, give that size"));
    assert!(message("l11").contains("if it is on 20x20"));
    assert!(!message("a1").contains("read as") && !message("f5g6").contains("read as"));
}

#[test]
fn a_later_move_from_another_board_names_that_board_too() {
    let message = |text: &str| text.parse::<Game>().unwrap_err().to_string();
    assert!(message("e4d4g6").contains("if it is on 10x10"));
    assert!(message("e3").contains("mirrored start"));
}
