//! Symmetries, canonical positions, hashes and packed bytes, against their definitions.

use proptest::prelude::*;
use xreversi_core::{
    Bitboard, BoardSize, Color, Move, Position, S8, S10, Square, Symmetry, with_size,
};

use crate::{game, games, position, seeded};

fn bits(set: Bitboard) -> Vec<bool> {
    Square::all(set.size()).map(|square| set.contains(square)).collect()
}

fn packed(set: Bitboard, per_word: usize) -> Vec<u64> {
    let word = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
    bits(set).chunks(per_word).map(word).collect()
}

#[test]
fn every_square_goes_where_each_symmetry_takes_it() {
    for size in BoardSize::all() {
        for square in Square::all(size) {
            let only = |square| Bitboard::from_squares(size, [square]);
            for symmetry in Symmetry::ALL {
                assert_eq!(
                    only(square).transformed(symmetry),
                    only(square.transformed(symmetry, size))
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_canonical_position_is_the_first_least_image(game in games()) {
        let (position, size) = (game.position(), game.size());
        let turned = |set: Bitboard, by| Bitboard::from_squares(size, set.iter().map(|s| s.transformed(by, size)));
        let images = Symmetry::ALL.map(|by| {
            let [black, white] = Color::ALL.map(|color| turned(position.discs(color), by));
            (Position::from_discs(black, white, position.to_move()).unwrap(), by)
        });
        let number = |set| bits(set).into_iter().rev().collect::<Vec<_>>();
        let least = images.iter().min_by_key(|(at, _)| (number(at.mover_discs()), number(at.opponent_discs())));
        prop_assert_eq!(Some(&position.canonical()), least);
        for (image, by) in images {
            prop_assert_eq!(position.transformed(by), image);
        }
    }

    #[test]
    fn bytes_and_hashes_are_as_defined(game in games()) {
        let position = game.position();
        let header = game.size().side() as u8 + if position.to_move() == Color::White { 128 } else { 0 };
        let discs = Color::ALL.into_iter().flat_map(|color| packed(position.discs(color), 8));
        let bytes: Vec<_> = [1, header].into_iter().chain(discs.map(|byte| byte as u8)).collect();
        prop_assert_eq!(position.to_bytes(), &*bytes);
        prop_assert_eq!(Position::from_bytes(&bytes), Ok(position));

        let mix = |mut word: u64| {
            word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ word >> 31
        };
        let words = [position.mover_discs(), position.opponent_discs()].map(|set| packed(set, 64));
        let hash = words.concat().iter().fold(mix(header.into()), |hash, word| mix(hash ^ word));
        prop_assert_eq!(position.stable_hash(), hash);
        prop_assert_eq!(with_size!(position, |fixed| fixed.stable_hash()), hash);
    }

    #[test]
    fn arrays_turn_as_their_position_does(game in games(), symmetry in prop::sample::select(&Symmetry::ALL)) {
        let (size, squares) = (game.size(), game.size().squares());
        let arrays = |position: Position| {
            let mut planes = vec![0u8; 3 * squares];
            position.write_planes(&mut planes).unwrap();
            let legal = |index| position.legal_moves().contains(Move::from_index(index, size).unwrap());
            (planes.repeat(2), (0..=squares).map(legal).collect::<Vec<_>>().repeat(2))
        };
        let ((mut planes, mut masks), mut policy) = (arrays(game.position()), Vec::from_iter(0..=squares));
        symmetry.transform_arrays(size, &mut planes, &mut masks, &mut policy).unwrap();
        prop_assert_eq!((planes, masks), arrays(game.position().transformed(symmetry)));
        for (index, from) in policy.into_iter().enumerate() {
            let turned = Move::from_index(from, size).unwrap().transformed(symmetry, size);
            prop_assert_eq!(turned.index(size), Some(index));
        }
    }
}

#[test]
fn arrays_of_the_wrong_length_are_left_alone() {
    let mut plane = Vec::from_iter(0..64);
    let error = Symmetry::Rotate90.transform_arrays(S8, &mut plane, &mut [true; 0], &mut [0.0; 64]);
    assert_eq!(
        error.unwrap_err().to_string(),
        "a policy on 8x8 takes 65 values, and 64 is not a multiple of that"
    );
    assert!(plane.into_iter().eq(0..64));
}

/// Never edit the file: these values are promised.
#[test]
fn the_golden_keys_hold() {
    for row in include_str!("keys-1.tsv").lines().skip(1) {
        let [line, hash, bytes] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (position, byte) =
            (position(line), |at| u8::from_str_radix(&bytes[at..at + 2], 16).unwrap());
        let bytes: Vec<_> = (0..bytes.len()).step_by(2).map(byte).collect();
        assert_eq!(format!("{:016x}", position.stable_hash()), hash);
        assert_eq!(
            (position.to_bytes(), Position::from_bytes(&bytes)),
            (bytes.clone(), Ok(position))
        );
    }
}

#[test]
fn bytes_that_are_no_position_say_why() {
    let mut off_the_board = Position::new(crate::size(6)).to_bytes();
    off_the_board[6] = 0x10;
    for (bytes, cause) in [
        (&[][..], "cut short"),
        (&[1, 4, 0, 0, 0], "cut short"),
        (&[1, 4, 0, 0, 0, 0, 0], "too long"),
        (&[2, 4, 0, 0, 0, 0], "in format 2"),
        (&[1, 5, 0, 0, 0, 0], "no board size"),
        (&[1, 4, 1, 0, 1, 0], "a1 has both"),
        (&off_the_board, "off the board"),
    ] {
        let message = Position::<BoardSize>::from_bytes(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Position::<S10>::from_bytes(&game("f5").position().to_bytes()).is_err());
}
