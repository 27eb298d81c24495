//! Egaroucid's `.egbk3`, made up from its description.

use xreversi_ai::Book;
use xreversi_core::{Move, Position, S8, Symmetry};

use crate::{listed, position};

const SAMPLE: &[u8] = include_bytes!("egaroucid.egbk3");

/// A position, its value, and a move that leaves the book, with that move's value.
type Entry<'a> = (Position, i8, Option<(&'a str, i8)>);

/// Each position has its value, and perhaps a move out of the book with its own.
fn file(positions: &[Entry], image: Symmetry) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(positions.len() as u32).to_le_bytes()].concat();
    for &(at, value, leaf) in positions {
        let at = at.transformed(image).to_size(S8).unwrap();
        for discs in [at.mover_discs(), at.opponent_discs()] {
            bytes.extend(discs.to_u64().reverse_bits().to_le_bytes());
        }
        let bit = |name: &str| {
            63 - name.parse::<Move>().unwrap().transformed(image, S8).index(S8).unwrap()
        };
        let (leaf_value, leaf) = leaf.map_or((-126, 125), |(name, value)| (value, bit(name) as u8));
        bytes.extend([value as u8, 15, 1, 0, 0, 0, leaf_value as u8, leaf, 15]);
    }
    bytes
}

#[test]
fn a_move_is_worth_what_the_position_after_it_is() {
    let book = Book::read(SAMPLE).unwrap();
    assert_eq!(listed(&book, position("f5")), ["d6 0", "f6 -2", "f4 -6"]);
    assert_eq!(listed(&book, position("d3")), ["c5 0", "c3 -2", "e3 -6"]);
}

#[test]
fn leaves_and_passes_are_found_in_every_mirror_image() {
    let (before, after) = (position("c4c3e6b4a4a5b2"), position("c4c3e6b4a4a5b2a3pa"));
    let positions = [(before, 9, None), (after, 9, None), (position("f5d6"), 1, Some(("c3", 1)))];
    for image in Symmetry::ALL {
        let book = Book::read(&file(&positions, image)[..]).unwrap();
        assert_eq!(listed(&book, before), ["a3 9"]);
        assert_eq!(listed(&book, position("c4c3e6b4a4a5b2a3")), ["pass -9"]);
        assert_eq!(listed(&book, position("f5d6")), ["c3 1"]);
    }
}

#[test]
fn damage_is_refused() {
    let refusal = |bytes: &[u8]| Book::read(bytes).unwrap_err().to_string();
    assert!((8..SAMPLE.len()).all(|length| refusal(&SAMPLE[..length]).contains("cut short")));
    assert!(refusal(&[SAMPLE, b"x"].concat()).contains("damaged"));
    assert!(refusal(b"DICUORAGE\x02\0\0\0\0").contains("Egaroucid's format 2"));
    assert!(refusal(b"DICUORAGE\x03\0\0\0\x70").contains("limit"));
}
