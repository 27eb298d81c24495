//! Games as text.

use proptest::prelude::*;
use xreversi_core::{Game, Position, S8, Transcripts};

use crate::{game, games, seeded};

/// Each game's transcript, or the line and message of its error.
fn read(text: &str) -> Vec<String> {
    let describe = |result: Result<Game, xreversi_core::TranscriptError>| match result {
        Ok(game) => game.transcript(),
        Err(error) => format!("{}: {error}", error.line()),
    };
    Transcripts::new(text.lines(), S8).map(describe).collect()
}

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
        prop_assert!(read(&text).len() <= text.lines().count());
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(game(&text).position(), position);
        }
    }
}

#[test]
fn names_and_comments_are_skipped() {
    for rest in [
        " Parallel",
        "\tX-square Opening",
        " 20-move opening",
        " 8-Shot",
        " Bat (Piau 1)",
        " 33-31",
        "// not c3",
        " # a1",
    ] {
        assert_eq!(read(&format!("// openings\n\nF5d6{rest}")), ["f5d6"], "{rest}");
    }
}

#[test]
fn what_looks_like_a_move_is_never_a_remark() {
    for (text, word) in [
        ("f5 d6 c3x", "c3x"),
        ("f5 d6 cc3", "cc3"),
        ("f5 d6 3c", "3c"),
        ("f5 d6 c", "c"),
        ("f5 d6 c 3", "c"),
        ("f5 d6 c0", "c0"),
        ("f5 d6 c99", "c99"),
        ("f5 d6 then c3", "c3"),
        ("f5 d6 (c3)", "(c3)"),
        ("f5 d6 C3:+2;", "C3:+2"),
    ] {
        let message = text.parse::<Game>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("move 3: \"{word}\" looks like a move")), "{message}");
    }
}

#[test]
fn a_damaged_game_names_its_line_and_spares_the_next() {
    assert_eq!(
        read("My games\u{1b}[2J\n1. f5 d6\n2. c3 a1\n3. c4\n\n1. f5 f6\n// why not\n2. e6"),
        [
            "1: \"My games\\u{1b}[2J\" is neither moves nor a position; start a comment with //",
            "3: move 4 (a1) is not legal: it flips no black disc",
            "f5f6e6"
        ]
    );
}

#[test]
fn moves_may_follow_a_position() {
    let expected = "-----XX--OO----- X a4a3";
    for text in [
        expected,
        "-----XX--OO----- X;A4A3",
        "-----XX--OO----- X\n1. a4 a3",
        "----\n-XX-\n-OO-\n----\nX a4 a3",
        "----\n-XX-\n-OO-\n---- X\n1. a4\n2. a3",
    ] {
        assert_eq!(read(&format!("{text}\nf5")), [expected, "f5"], "{text}");
    }
    // With its side and semicolon, this is as long as a row of an 18x18 board.
    assert_eq!(read(&"-----XX--OO----- X;\n".repeat(2)), ["-----XX--OO----- X"; 2]);
    assert_eq!(read("OX-------------- X -- c1"), ["OX-------------- X c1"]);
}

#[test]
fn a_comment_can_name_the_size() {
    let sides = |text: &str| -> Vec<_> {
        Transcripts::new(text.lines(), S8).map(|game| game.unwrap().size().side()).collect()
    };
    assert_eq!(sides("f5\n// 10x10\ng6\ng6e7\n// 4\n# 4x4\nd3"), [8, 10, 10, 4]);
    assert_eq!(game("// 16x16").size().side(), 16);
}

#[test]
fn one_game_may_be_wrapped() {
    assert_eq!(game("f5d6\nc3d3\n\nc4"), game("f5d6c3d3c4"));
    assert_eq!(game(" \n"), Game::default());
}

#[test]
fn a_comment_ends_at_any_kind_of_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let game: Game = format!("// Tiger{end}f5 # first{end}d6").parse().unwrap();
        assert_eq!(game.transcript(), "f5d6");
        assert_eq!(format!("f5{end}{end}a1").parse::<Game>().unwrap_err().line(), 3);
    }
}

#[test]
fn a_second_position_on_a_line_is_not_taken_for_a_name() {
    for first in ["-----OX--XO----- X;", "f5d6c3"] {
        let message =
            format!("{first} -----XO--OX----- O;").parse::<Game>().unwrap_err().to_string();
        assert!(message.ends_with("looks like a position, which must start a line"), "{message}");
    }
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

#[test]
fn quotes_brackets_and_marks_are_decoration() {
    for text in ["['f5', 'd6', 'c3']", "f5! d6?! c3", "+f5-d6+c3: +08 10", "f5 -> d6 | c3"] {
        assert_eq!(read(text), ["f5d6c3"], "{text}");
    }
    for text in ["f5 d6 ｃ３", "f5 d6 с3", "f5 d6 [c3]"] {
        assert!(read(text)[0].contains("looks like a move"), "{text}");
    }
}

#[test]
fn a_few_rows_are_not_a_smaller_board() {
    assert!(read("---XO---\n---OX--- X")[0].contains("on a 4x4 board, not 8x8"));
}
