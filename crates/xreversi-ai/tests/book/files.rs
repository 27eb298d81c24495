//! Our own format. The file beside this one must open, whole, in every later release.

use std::io::{self, Read};

use xreversi_ai::Book;
use xreversi_core::{S8, S10};

use crate::{bytes, listed, position};

const FORMAT_1: &[u8] = include_bytes!("4x4-1.book");

fn refusal(input: impl Read) -> String {
    Book::read(input).unwrap_err().to_string()
}

#[test]
fn format_1_opens_whole_and_is_what_we_write() {
    let book = Book::read(FORMAT_1).unwrap();
    assert_eq!((book.size().side(), book.len()), (4, 6));
    assert_eq!(
        listed(&book, position("-----OX--XO----- X")),
        ["b1 -10", "a2 -10", "d3 -10", "c4 -10"]
    );
    assert_eq!(listed(&book, position("-----OX--XO----- X b1")), ["a1 10", "a3 -12", "c1 -14"]);
    assert_eq!(bytes(&book), FORMAT_1);
}

#[test]
fn any_damage_is_refused() {
    for at in 0..FORMAT_1.len() {
        let cause = if at < 8 { "not an opening book" } else { "cut short" };
        assert!(refusal(&FORMAT_1[..at]).contains(cause), "{at}");
        for bit in 0..8 {
            let mut damaged = FORMAT_1.to_vec();
            damaged[at] ^= 1 << bit;
            assert!(Book::read(&damaged[..]).is_err(), "{at} {bit}");
        }
    }
    assert_eq!(refusal(FORMAT_1.chain(io::repeat(0))), "the book is damaged");
}

#[test]
fn a_later_format_or_a_huge_book_is_refused_by_its_header() {
    let endless = |header: &'static [u8]| refusal(header.chain(io::repeat(0)));
    assert_eq!(
        endless(b"XRVBOOK\n\x02\0"),
        "the book is in our format 2; this release reads format 1"
    );
    assert_eq!(
        endless(b"XRVBOOK\n\x01\0\x08\0\0\0\0\x80"),
        "the book is larger than the limit of 2 GiB"
    );
}

#[test]
fn the_built_in_books_are_whole_and_take_under_a_megabyte() {
    let books = [Book::built_in(S8).unwrap(), Book::built_in(S10).unwrap()];
    assert!(books.iter().all(|book| book.len() >= 1000));
    assert!(books.iter().map(|book| bytes(book).len()).sum::<usize>() < 1_000_000);
}
