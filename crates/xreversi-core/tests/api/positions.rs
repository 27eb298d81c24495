//! Sizes, squares, bitboards and positions.

use std::collections::HashSet;

use proptest::prelude::*;
use xreversi_core::{
    Bitboard, BoardSize, Color, Move, Position, S4, S8, S10, Square, Symmetry, with_size,
};

use crate::{game, games, mv, names, position, seeded, size};

fn set(side: usize, names: &str) -> Bitboard {
    Bitboard::from_squares(size(side), names.split(' ').map(|name| name.parse().unwrap()))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_position_line_reads_back(game in games()) {
        prop_assert_eq!(position(&game.position().to_string()), game.position());
        prop_assert_eq!(with_size!(game.position(), |fixed| fixed.to_runtime()), game.position());
    }

    #[test]
    fn the_rules_are_the_same_under_every_symmetry(game in games()) {
        let position = game.position();
        for symmetry in Symmetry::ALL {
            let turned = position.transformed(symmetry);
            prop_assert_eq!(turned.transformed(symmetry.inverse()), position);
            prop_assert_eq!(turned.legal_squares(), position.legal_squares().transformed(symmetry));
        }
    }

    #[test]
    fn an_illegal_unchecked_move_still_gives_a_valid_position(game in games(), index in 0..677usize) {
        let m = Move::from_index(index, BoardSize::MAX).unwrap();
        let after = game.position().after_unchecked(m);
        prop_assert_eq!(position(&after.to_string()), after);
        prop_assert_eq!(with_size!(game.position(), |fixed| fixed.after_unchecked(m).to_runtime()), after);
    }
}

#[test]
fn bad_sizes_say_why() {
    assert_eq!(
        BoardSize::all().map(BoardSize::side).collect::<Vec<_>>(),
        [4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26]
    );
    for (text, cause) in [
        ("9", "odd"),
        ("2", "out of range"),
        ("264", "out of range"),
        ("8x10", "not square"),
        ("big", "not a board size"),
    ] {
        assert!(text.parse::<BoardSize>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn every_move_has_one_name_and_one_index() {
    for size in BoardSize::all() {
        let moves = Square::all(size).map(Move::Place).chain([Move::Pass]);
        for (index, m) in moves.enumerate() {
            assert_eq!((m.index(size), Move::from_index(index, size)), (Some(index), Some(m)));
            assert_eq!(mv(&m.to_string().to_uppercase()), m);
        }
        assert_eq!(Move::from_index(size.squares() + 1, size), None);
    }
    assert_eq!(mv("i1").index(S8), None);
    for text in ["", "f", "5", "f0", "f05", "a27", "f5f", "é5", "[5"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn the_symmetries_are_distinct_and_rightly_named() {
    let b1: Square = "b1".parse().unwrap();
    let images = Symmetry::ALL.map(|symmetry| b1.transformed(symmetry, S10).to_string());
    assert_eq!(images, ["b1", "j2", "i10", "a9", "i1", "b10", "a2", "j9"]);
    assert_eq!(Move::Pass.transformed(Symmetry::Rotate90, S8), Move::Pass);
}

#[test]
fn folding_over_moves_sees_what_stepping_does() {
    for text in ["f5", "c4c3e6b4a4a5b2a3", "c4c5f6d3c2c3c6d2d1"] {
        let (mut moves, mut left) = (game(text).position().legal_moves().iter(), usize::MAX);
        while left > 0 {
            let mut folded = Vec::new();
            moves.clone().for_each(|m| folded.push(m));
            left = folded.len();
            assert_eq!((moves.len(), moves.next()), (left, folded.first().copied()));
        }
    }
}

#[test]
fn bitboards_are_sets() {
    for side in BoardSize::all().map(BoardSize::side) {
        let (a, b) = (set(side, "a1 b2 d4"), set(side, "b2 c3"));
        assert_eq!(
            [a & b, a | b, a ^ b, a - b].map(names),
            ["b2", "a1 b2 c3 d4", "a1 c3 d4", "a1 d4"]
        );
        assert!((!a).iter().eq(Square::all(size(side)).filter(|&square| !a.contains(square))));
        let mut squares = (!a).iter();
        squares.nth(9);
        assert_eq!(((!a).len(), squares.len()), (side * side - 3, side * side - 13));
    }
    assert_eq!(names(set(8, "a2") | set(20, "b2 t20")), "a2 b2");
    assert_eq!(Position::new(S8).mover_discs().to_u64(), 1 << 28 | 1 << 35);
    assert_eq!(format!("{:?}", Bitboard::from_u64(1 | 1 << 63)), "{a1, h8}");
}

#[test]
fn discs_are_checked() {
    let refusal =
        |black, white| Position::from_discs(black, white, Color::White).unwrap_err().to_string();
    assert_eq!(refusal(set(8, "a1 c2"), set(8, "c2")), "c2 has both a black and a white disc");
    assert!(refusal(set(8, "a1"), set(10, "c2")).contains("10x10"));
}

#[test]
fn the_side_to_move_is_part_of_a_position() {
    let both: HashSet<_> = ["-----OX--XO----- X", "-----OX--XO----- O"].map(position).into();
    assert_eq!(both.len(), 2);
}

#[test]
fn position_lines_are_read_in_many_spellings() {
    for text in [
        "-----OX--XO-----X",
        "_____0@__@0_____ @",
        ".....wb..bw..... b;",
        "X -----OX--XO-----",
        "00000WB00BW00000 B",
        "-*--*OX--XO*--*- X",
        "4 ---- -O*- -*O- ---- *",
        "- - - -\n- O X -\n- X O -\n- - - -\nBlack\n",
    ] {
        assert_eq!(text.parse(), Ok(Position::new(S4)), "{text}");
    }
}

#[test]
fn malformed_positions_say_why() {
    for (text, cause) in [
        ("", "has 0 cells"),
        ("-----OX--XO-----", "no side to move"),
        ("-----OX--XO---- X", "has 15 cells"),
        ("-----OX--XO------ X", "has 17 cells"),
        ("------------------------- X", "has 25 cells"),
        ("-----OX--ZO----- X", "cell 10 of the position is 'Z'"),
        ("-----OX--XO----- Z", "no side to move"),
        ("-----OX--XO----- 0", "may be a score"),
        ("-----OX--X0----- X", "0 may be a white disc or an empty square"),
        ("*----OX--XO----- X", "the * on a1 is no legal move"),
        ("-----OX--XO----- X extra", "followed by \"extra\""),
        ("6 -----OX--XO----- X", "on a 4x4 board, not 6x6"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    let message = "-----OX--XO----- X".parse::<Position<S8>>().unwrap_err().to_string();
    assert_eq!(message, "the position is on a 4x4 board, not 8x8");
}

#[test]
fn planes_are_mover_opponent_and_legal_squares() {
    let position = game("-----OX--XO----- X b1").position();
    let mut planes = [9u8; 48];
    assert!(position.write_planes(&mut planes[1..]).is_err());
    assert_eq!(planes, [9; 48]);
    position.write_planes(&mut planes).unwrap();
    let ones: Vec<_> = (0..48).filter(|&i| planes[i] != 0).map(|i| (i / 16, i % 16)).collect();
    assert_eq!(ones, [(0, 10), (1, 1), (1, 5), (1, 6), (1, 9), (2, 0), (2, 2), (2, 8)]);
}
