//! Faults that people meet in other Reversi programs, each with its right value.

use xreversi_core::{Color, Game, IllegalReason, Move, Scoring};

use crate::{discs, game, mv, names, position, size};

const BEFORE_A_PASS: &str = "c4c3e6b4a4a5b2a3";

fn tournament_score(game: &Game, color: Color) -> i32 {
    game.outcome().unwrap().score(color, Scoring::EmptiesToWinner)
}

#[test]
fn a_forced_pass_hands_over_the_move() {
    let mut stuck = game(BEFORE_A_PASS);
    assert_eq!((discs(&stuck), stuck.to_move()), ((8, 4), Some(Color::Black)));
    assert!(stuck.position().legal_moves().iter().eq([Move::Pass]));
    assert_eq!(stuck.play(mv("c1")).unwrap_err().reason(), IllegalReason::MustPass);
    stuck.play(Move::Pass).unwrap();
    assert_eq!(names(stuck.position().legal_squares()), "c1 d2 f4");

    let mut left_out = game("c4c3e6b4a4a5b2a3c1");
    assert_eq!(left_out, game("c4c3e6b4a4a5b2a3pac1"));
    assert_eq!((discs(&left_out), left_out.to_move()), ((7, 6), Some(Color::Black)));

    assert_eq!(left_out.undo_last_choice(Color::Black), Some(mv("b2")));
    assert_eq!(left_out, game("c4c3e6b4a4a5"));
    assert_eq!((discs(&left_out), left_out.to_move()), ((7, 3), Some(Color::Black)));
}

#[test]
fn several_passes_by_one_side_do_not_end_the_game() {
    let game = game("f5f6c4f4e6b4b3e7g4a2g6d3d6d7d8h7a4b5g5h4c8f8h6f7c7b8g3h3h8f3b7b6g7g8e8h5a7e3");
    let last = ["e8", "pass", "h5", "pass", "a7", "pass", "e3"].map(mv);
    assert!(game.moves().ends_with(&last));
    assert_eq!((discs(&game), game.to_move()), ((23, 19), Some(Color::White)));
}

#[test]
fn a_wipe_out_ends_the_game_and_takes_the_empty_squares() {
    let small = game("c4c5f6d3c2c3c6d2d1");
    assert_eq!((discs(&small), tournament_score(&small, Color::Black)), ((13, 0), 64));
    let large = Game::from_transcript("g8g9j10h7g6g7g10h6h5", size(16)).unwrap();
    assert_eq!((discs(&large), tournament_score(&large, Color::Black)), ((13, 0), 256));
    assert_eq!(large.position().score(Scoring::EmptiesToWinner), -256);
}

#[test]
fn a_game_can_end_with_empty_squares_and_both_colours() {
    let mut game = game("e6f6d3e7g7g5e8c3b3h8h4e3f5f4f3b2a1");
    assert_eq!((discs(&game), game.outcome().unwrap().empties()), ((19, 2), 43));
    assert_eq!(tournament_score(&game, Color::Black), 60);
    for m in ["h1", "pass"] {
        assert_eq!(game.play(mv(m)).unwrap_err().reason(), IllegalReason::GameOver);
    }
    assert_eq!(game.undo(), Some(mv("a1")));
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_draw_is_a_draw_with_or_without_empty_squares() {
    let full = "c4c3e6f6g6e7d3b3b4b5d8e8f8d2a4f3e2f2a6c5f4g5d1f5h5c6f7e3b2h7g2h4g4a1g7h6d6g1g3g8c7d7c2e1c8a2h8c1b1a3b6b7a7h1a5b8f1h3h2a8";
    let two_empty = "c4c5c6b5a4d3c2b4e6f4e3f2f3f5c3a5f1c1a6b6g5d6d2g2b7a8c8b3e2f6h1a7c7h6a3d1g3e1h5h2h7h3g1a2g4e7d8b8h4f7b2d7f8e8b1g6g7g8";
    for (text, each, empty) in [(full, 32, ""), (two_empty, 31, "a1 h8")] {
        let game = game(text);
        assert_eq!((discs(&game), game.outcome().unwrap().winner()), ((each, each), None));
        assert_eq!(names(game.position().empty_squares()), empty);
        assert_eq!(Color::ALL.map(|color| tournament_score(&game, color)), [0, 0]);
        assert_eq!(game.position().score(Scoring::EmptiesToWinner), 0);
    }
}

#[test]
fn a_move_flips_in_all_eight_directions() {
    let before = position("---XOOO---OXOOO---OXXX-O--OXXXXO--OXX-XO--XXXXXO---OOOOO--O---XX O");
    assert_eq!(names(before.flips("f5".parse().unwrap())), "d3 f3 e4 f4 g4 d5 e5 g5 e6 f6 g6");
    let after = before.after(mv("f5")).unwrap();
    assert_eq!(Color::ALL.map(|color| after.count(color)), [8, 32]);
}

#[test]
fn no_line_wraps_round_the_edge() {
    let on_8 = "--------O------OX-----X-XX-----OO----------------------XO------- X";
    let on_10 = "----------OX--------X--------OO--------X-X----------------X---------XO------------------------------ X";
    let on_20 = "\
        --------------------------------------------------------------------------------\
        -------------------------------------------------------------------------------X\
        O-----------------------------------------------------------O------------------X\
        -X------------------O---------------------------------------OX-----------------O\
        -------------------XX-------------------O--------------------------------------- X";
    for (line, legal, played, flipped) in [
        (on_8, "a1 a6", "a6", "a5"),
        (on_10, "a1 j2 a5", "j2", "j3"),
        (on_20, "t15 a20", "t15", "t16"),
    ] {
        assert_eq!(names(position(line).legal_squares()), legal);
        assert_eq!(names(position(line).flips(played.parse().unwrap())), flipped);
    }
}

#[test]
fn rows_have_two_digits_and_columns_go_past_h() {
    for (side, text, placements, count, to_move) in [
        (10, "f7e7d8g8f8e8f9e10d4e4d3e3f2e2d2e1h9i10h8i8j8", 21, (13, 12), Color::White),
        (16, "i10j10k10k11k12l12m12m13m14n14o14o15o16p14", 14, (9, 9), Color::Black),
    ] {
        let game = Game::from_transcript(text, size(side)).unwrap();
        assert_eq!((game.placements(), discs(&game)), (placements, count));
        assert_eq!((game.to_move(), game.transcript().as_str()), (Some(to_move), text));
    }
    let error = "c4c5f6d3c2c3c6d2d10".parse::<Game>().unwrap_err();
    assert_eq!(error.to_string(), "move 9 (d10) is not legal: it is off the 8x8 board");
}

#[test]
fn pasted_games_are_read() {
    let expected = position("------------------XO------XXX------OXX-----O-------------------- O");
    for text in [
        "F5D6C3D3C4",
        "f5, d6, c3, d3, c4",
        "1. F5 d6 2. C3 d3 3. C4",
        "1. F5 d6\n2. C3 d3\n3. C4",
        "..................xo......xxx......oxx.....o.................... o",
        "8 -------- -------- --*O---- --***--- ---O**-- ---O---- -------- -------- O",
    ] {
        let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        for text in [text, &from_windows] {
            assert_eq!(game(text).position(), expected, "{text}");
        }
    }
}

#[test]
fn a_written_pass_must_be_forced() {
    for pass in ["pa", "PA", "ps", "pass", "--", " Pass ", "-pa-"] {
        assert_eq!(game(&format!("{BEFORE_A_PASS}{pass}c1")), game(&format!("{BEFORE_A_PASS}c1")));
    }
    let message = |text: &str| text.parse::<Game>().unwrap_err().to_string();
    assert_eq!(message("f5pad6"), "move 2 (pass) is not legal: white has a move");
    assert_eq!(message("f5d6a1"), "move 3 (a1) is not legal: it flips no white disc");
}

#[test]
fn a_pass_is_a_ply_and_a_finished_game_is_one_leaf() {
    let stuck = position("---------X------O-X-----OOXXX---O--XX-------X------------------- X");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| stuck.perft(depth)), [1, 3, 8, 57, 358, 2976]);
    let over = game("c4c5f6d3c2c3c6d2d1").position();
    assert_eq!([0, 1, 2, 3, 9, u32::MAX].map(|depth| over.perft(depth)), [1; 6]);
}
