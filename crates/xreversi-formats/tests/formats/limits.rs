//! Input at the limits, and past them.

use std::io::{self, Read};

use xreversi_formats::{Reader, Record};

use crate::{GGF_START, read};

#[test]
#[ignore = "reads tens of megabytes"]
fn endless_input_is_refused_after_the_games_before_it() {
    let ggf = format!("(;GM[Othello]{GGF_START}B[f5];)\n(;GM[Othello]PB[");
    for (start, filler) in [
        ("f5\n", b'f'),
        ("f5\n", b'\n'),
        ("(;GM[2];B[fe])\n(;GM[2]", b';'),
        ("(;GM[2];B[fe])\n(;GM[2]C[", b'\n'),
        ("\n(;GM[2];B[fe])", b' '),
        (&ggf, b'a'),
        ("{\"moves\":\"f5\"}\n{\"a\":\"", b'a'),
        ("f5\n", 0xe9),
        ("[A \"\"] 1. f5\n[A \"", b'a'),
        ("[A \"\"] 1. f5\n[A \"\"] {", b'\n'),
    ] {
        let games: Vec<_> = Reader::new(start.as_bytes().chain(io::repeat(filler))).collect();
        assert_eq!(
            (games.len(), games[0].as_ref().unwrap().game().placements()),
            (2, 1),
            "{start}"
        );
        assert_eq!(
            games[1].as_ref().unwrap_err().to_string(),
            "line 2: a game or line is longer than the limit of 4 MiB"
        );
    }
}

#[test]
#[ignore = "reads tens of megabytes"]
fn the_limit_is_on_each_game_and_not_on_the_file() {
    let blanks = " ".repeat(3 << 20);
    for game in
        [format!("f5{blanks}\n"), format!("(;GM[2]{blanks};B[fe])"), format!("[A \"\"] f5{blanks}")]
    {
        assert_eq!(read(game.repeat(3)), ["f5"; 3]);
    }
}

#[test]
#[ignore = "reads megabytes"]
fn the_rows_of_a_damaged_diagram_count_as_one_game() {
    let rows = "- X O - - X O -\n".repeat(300_000) + "\nf5\n";
    assert_eq!(read(rows), ["line 1: a game or line is longer than the limit of 4 MiB"]);
}

#[test]
fn variations_are_nested_up_to_the_limit() {
    let nested = |depth: usize, (start, open, close): (&str, &str, &str)| {
        read(format!("{start}{}{}{close}\n", open.repeat(depth), ")".repeat(depth)).repeat(2))
    };
    for format in [("(;GM[2];B[fe]", "(;", ")"), ("[Event \"\"] 1. f5 ", "(", " *")] {
        assert_eq!(nested(10_000, format), ["f5"; 2]);
        let refusal = "variations are nested deeper than the limit of 10000";
        assert_eq!(
            nested(10_001, format),
            [1, 2].map(|n| format!("game {n}: line {n}: {refusal}"))
        );
    }
}

#[test]
fn pasted_text_has_a_limit_of_its_own() {
    let padded = |bytes: usize| format!("f5{}", " ".repeat(bytes - 2)).parse::<Record>();
    assert_eq!(padded(1 << 20).unwrap().game().placements(), 1);
    assert!(padded((1 << 20) + 1).unwrap_err().to_string().contains("the limit of 1 MiB"));
}
