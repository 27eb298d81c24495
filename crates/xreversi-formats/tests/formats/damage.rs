//! Damaged games, and files that are not Reversi.

use std::io::{self, Read};

use xreversi_formats::Reader;

use crate::{GGF_START, read};

#[track_caller]
fn check(good: &str, damaged: &[(&str, &str)]) {
    for (game, cause) in damaged {
        let games = read(format!("{good}\n{game}\n{good}\n"));
        let prefix = format!("game 2: line {}: ", good.lines().count() + 1);
        assert!(
            games.len() == 3 && games[1].starts_with(&prefix) && games[1].contains(cause),
            "{games:?}"
        );
        assert_eq!([&games[0], &games[2]], ["f5"; 2]);
    }
}

#[test]
fn damaged_sgf_is_named_and_passed_over() {
    check(
        "(;GM[2];B[fe])",
        &[
            ("(;GM[2];B[fe];W[aa])", "move 2 (a1) is not legal: it flips no black disc"),
            ("(;GM[2];B[fe];B[df])", "move 2 (d6) is given to black, but it is white's turn"),
            ("(;GM[2];B[fe];W[])", "move 2 (pass) is not legal: white has a move"),
            ("(;GM[2];B[f])", "move 1: \"f\" is not a move"),
            ("(;GM[2];B[fe]", "cut short"),
            ("(;GM[2];B[fe](;W[df])(;W[ff]", "cut short"),
            ("(;GM[2];B fe;W[df](;B[cc]))", "\"Bfe;\" on line 2 is not a property"),
            ("GM[2];B[fe];W[df])", "moves outside any game"),
            ("(;GM[2]SZ[9])", "board size 9 is odd"),
            ("(;GM[2]SZ[8:10])", "not square"),
            ("(;GM[2]AB[aa:ii])", "\"aa:ii\" in AB is not on the 8x8 board"),
            ("(;GM[2];B[fe];AB[aa])", "discs are set up after move 1"),
            ("(;GM[1]SZ[19];B[pd])", "this is a game of Go, not Reversi"),
            ("(;FF[4]SZ[8];B[fe])", "this is a game of Go"),
            ("(;GM[3])", "this is a game of chess"),
        ],
    );
}

#[test]
fn damaged_ggf_is_named_and_passed_over() {
    let game = |rest: &str| format!("(;GM[Othello]{GGF_START}{rest}");
    check(
        &game("B[f5];)"),
        &[
            (&game("B[f5]W[a1//2];)"), "move 2 (a1) is not legal"),
            (&game("W[f4];)"), "given to white, but it is black's turn"),
            (&game("B[f5]W[d"), "cut short"),
            (&game("B[f5]"), "cut short"),
            (&game("TY[88];)"), "octagonal"),
            ("(;GM[Othello]B[f5];)", "no BO"),
            ("(;GM[Othello]BO[8 ---- *];)", "4 cells"),
            ("(;GM[Checkers]BO[8 -];)", "this is a game of \"Checkers\""),
        ],
    );
}

#[test]
fn damaged_pgn_is_named_and_passed_over() {
    check(
        "[Event \"a\"]\n1. f5",
        &[
            ("[Event \"b\"]\n1. f5 a1", "move 2 (a1) is not legal"),
            ("[Event \"b\"]\n1. f5 dd6", "move 2: \"dd6\" is not a move"),
            ("[Event \"b]\n[Black \"c\"]\n1. f5", "the tag on line 3"),
            ("[Event \"b\"]\n1. f5 (d6", "variation is never closed"),
            ("[FEN \"8/8/9 b\"]\n1. f5", "not a FEN position"),
            ("[Event \"b\"]\n1. e4 e5 1-0", "a game of chess"),
            ("[Event \"b\"]\n1. c4 c5 2. Nf3", "a game of chess"),
            ("[FEN \"4k3/8/8/8/8/8/8/4K3 w - - 0 1\"]\n*", "a game of chess"),
        ],
    );
    assert!(
        read("[Event \"a\"]\n1. f5 {oops\n")[0].contains("the comment on line 2 is never closed")
    );
}

#[test]
fn no_game_after_a_damaged_one_is_lost() {
    for root in ["PB[Ann]GM[2]", "gm[2]", "SZ[8]GM[2]"] {
        let games = read(format!("(;GM[2];B fe(;W[df]))\n(;{root};B[fe])"));
        assert_eq!((games.len(), &*games[1]), (2, "f5"), "{root}");
    }
    assert_eq!(read("(;gm[2];b[fe]\n(;gm[2];b[dc])")[1], "d3");
    assert!(read("(;gm[2]) gm[2];b[fe])")[1].contains("moves outside any game"));
}

#[test]
fn pgn_moves_after_the_result_are_not_passed_over() {
    assert!(read("[Event \"a\"]\n1. f5 *\n12. a1")[1].contains("move 1 (a1) is not legal"));
}

#[test]
fn other_files_are_refused() {
    assert!(read("Dear Ann,")[0].contains("neither moves nor a position"));
    assert!(read("").is_empty());
}

#[test]
fn a_failing_input_gives_its_error_and_no_half_game() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    for (start, whole) in
        [("", 0), ("f5\nf5d6", 1), ("[A \"\"] 1. f5 * [A \"\"] 1. f5", 1), ("(;GM[2])(;GM[2]", 1)]
    {
        let games: Vec<_> = Reader::new(start.as_bytes().chain(Broken)).collect();
        assert_eq!(games.len(), whole + 1, "{start}");
        assert_eq!(games[whole].as_ref().unwrap_err().to_string(), "the disk is gone");
    }
}
