//! Edax's `book.dat`, made here byte by byte.

use std::collections::HashMap;

use xreversi_ai::{Book, BookBuilder, Limits};
use xreversi_core::{Bitboard, Color, Move, Position, S8, S10, Square};

use crate::{grown, listed, position};

const NO_LEAF: (i8, u8) = (-127, 65);

fn header(positions: i32) -> Vec<u8> {
    [&b"XADEKOOB\x04\x04"[..], &[0; 28], &positions.to_le_bytes()].concat()
}

fn word(discs: Bitboard) -> u64 {
    discs.iter().map(|square| 1 << square.index(S8).unwrap()).sum()
}

fn words(position: Position) -> [u64; 2] {
    let least = position.canonical().0;
    [word(least.mover_discs()), word(least.opponent_discs())]
}

/// The last of `moves` is the leaf, unless `is_all_links`.
fn record(at: Position, moves: &[(&str, i8)], is_all_links: bool) -> Vec<u8> {
    let image = |m: &str| m.parse::<Move>().unwrap().transformed(at.canonical().1, S8);
    let pairs = moves.iter().map(|&(m, score)| (score, image(m).index(S8).unwrap() as u8));
    let pairs: Vec<_> = pairs.chain(is_all_links.then_some(NO_LEAF)).collect();
    let mut bytes = words(at).map(u64::to_le_bytes).concat();
    bytes.extend([0; 22].into_iter().chain([pairs.len() as u8 - 1, 21]));
    bytes.extend(pairs.into_iter().flat_map(|(score, m)| [score as u8, m]));
    bytes
}

fn sample() -> Vec<u8> {
    let records = [
        record(position("f5"), &[("d6", 0), ("f6", -1), ("f4", -7)], false),
        record(position(""), &[("f5", 0)], true),
        record(position("f5f6e6"), &[("f4", -2)], false),
        record(position("c4c3e6b4a4a5b2a3"), &[("pass", -30)], false),
    ];
    // The count is only a hint.
    [header(1), records.concat()].concat()
}

#[test]
fn links_and_the_leaf_are_found_in_every_mirror_image() {
    let book = Book::read(&sample()[..]).unwrap();
    assert_eq!(listed(&book, position("")), ["d3 0", "c4 0", "f5 0", "e6 0"]);
    assert_eq!(listed(&book, position("d3")), ["c5 0", "c3 -1", "e3 -7"]);
    assert_eq!(listed(&book, position("f5f6e6")), ["f4 -2", "d6 -2"]);
    assert_eq!(listed(&book, position("c4c3e6b4a4a5b2a3")), ["pass -30"]);
    assert_eq!((book.len(), book.moves(position("f5"))[0].depth()), (4, 21));
    assert!(BookBuilder::new(&book, position("")).unwrap_err().to_string().contains("only Edax"));
}

#[test]
fn damage_is_refused_and_an_illegal_link_is_never_offered() {
    let changed = |at: usize, byte: u8| {
        let mut bytes = sample();
        bytes[at] = byte;
        Book::read(&bytes[..]).map_err(|error| error.to_string())
    };
    let refused = |at, byte, cause: &str| assert_eq!(changed(at, byte).unwrap_err(), cause);
    refused(8, 5, "the book is in Edax's format 5; this release reads format 4");
    refused(41, 0x7f, "the book is larger than the limit of 2 GiB");
    refused(42 + 3, 0xff, "position 1 of the book is damaged");
    refused(42 + 41, 66, "position 1 of the book is damaged");
    assert_eq!(listed(&changed(42 + 41, 0).unwrap(), position("f5")), ["f6 -1", "f4 -7"]);
    assert_eq!(Book::read(&sample()[..60]).unwrap_err().to_string(), "the book is cut short");
}

/// Holds an export to the checks that Edax makes of a book, and returns how many links are passes.
fn check_as_edax_would(bytes: &[u8]) -> usize {
    let (mut rest, mut records) = (&bytes[42..], HashMap::new());
    while !rest.is_empty() {
        let (record, after) = rest.split_at(42 + 2 * usize::from(rest[38]));
        let key = [0, 8].map(|at| u64::from_le_bytes(record[at..at + 8].try_into().unwrap()));
        assert!(records.insert(key, record).is_none());
        rest = after;
    }
    assert_eq!(bytes[38..42], (records.len() as i32).to_le_bytes());
    let (value, mut passes) = (|record: &[u8]| i16::from_le_bytes([record[32], record[33]]), 0);
    for (key, record) in &records {
        let [mover, opponent] = key.map(|word| {
            let squares = Square::all(S8).filter(|it| word >> it.index(S8).unwrap() & 1 == 1);
            Bitboard::from_squares(S8, squares)
        });
        let at = Position::from_discs(mover, opponent, Color::Black).unwrap().to_runtime();
        assert_eq!(i32::from(record[39]).to_le_bytes(), bytes[18..22], "the level");
        assert!(words(at) == *key && !at.in_opening());
        let after = |m: u8| at.after(Move::from_index(m.into(), S8).unwrap()).unwrap();
        let (&[score, leaf], links) = record[40..].as_chunks().0.split_last().unwrap();
        for &[score, m] in links {
            assert_eq!(i16::from(score as i8), -value(records[&words(after(m))]));
            passes += usize::from(m == 64);
        }
        match (score as i8, leaf) {
            NO_LEAF => assert_eq!(links.len(), at.legal_moves().len()),
            _ => assert!(!records.contains_key(&words(after(leaf)))),
        }
        let best = links.iter().map(|link| link[0] as i8).chain([score as i8]).max();
        assert_eq!(best.map(i16::from), Some(value(record)));
    }
    passes
}

#[test]
fn an_export_is_a_book_that_edax_accepts() {
    let export = |book: &Book| {
        let mut bytes = Vec::new();
        book.write_edax(&mut bytes).map(|()| bytes)
    };
    let mut book = grown(&Book::new(S8), Position::empty(S8).to_runtime(), 20, 1);
    book = grown(&book, position("c4c3e6b4a4a5b2a3"), 30, 1);
    assert!(check_as_edax_would(&export(&book).unwrap()) > 0);

    let ours = Book::built_in(S8).unwrap();
    let bytes = export(ours).unwrap();
    check_as_edax_would(&bytes);
    let (back, tiger) = (Book::read(&bytes[..]).unwrap(), position("f5d6c3d3c4"));
    assert_eq!(back.moves(tiger)[0].score(), ours.moves(tiger)[0].score().map(f64::round));
    assert_eq!((back.len(), export(&back).unwrap().len()), (ours.len(), bytes.len()));
    assert!(export(&Book::new(S10)).unwrap_err().to_string().contains("only 8x8"));
}

#[test]
fn a_merge_keeps_edaxs_scores_and_searches_the_other_moves() {
    let mut builder = BookBuilder::new(&Book::new(S8), position("")).unwrap();
    let at = position("f5d6");
    let partial = [sample(), record(at, &[("c3", 0), ("c5", -1)], false)].concat();
    builder.merge(&Book::read(&partial[..]).unwrap()).unwrap();
    assert_eq!((builder.len(), builder.waiting()), (4, 1));
    while builder.search_waiting(&Limits::none().with_depth(1)) {}
    let book = builder.book().unwrap();
    assert_eq!(listed(&book, position("f5")), ["d6 0", "f6 -1", "f4 -7"]);
    assert!(listed(&book, at).contains(&"c5 -1".into()) && book.moves(at)[0].score() == Some(0.0));
    assert_eq!(book.moves(at).len(), at.legal_moves().len());
}
