//! Where in its input each game ends.

use xreversi_formats::Reader;

/// For each game, the input up to its end, and whether it is closed.
fn ends(input: &str) -> Vec<(&str, bool)> {
    let (mut reader, mut from) = (Reader::new(input.as_bytes()), 0);
    let next = || {
        reader.next()?.ok();
        let to = reader.offset().unwrap() as usize;
        Some((&input[std::mem::replace(&mut from, to)..to], reader.is_game_closed()))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn each_game_ends_where_its_text_does() {
    for games in [
        &[("\u{feff}(;GM[2]PB[Zoé];B[fe])", true), ("\r\n(;GM[2])", true), ("(;GM[2];B[f", false)]
            [..],
        &[("[Result \"*\"]\r\n1. f5 *", true), ("\n\n[Result \"40-24\"]\n1. f5 40-2", false)],
        &[("[Result \"*\"]\n1. f5 d6\n", false)],
        &[("f5d6\n", false), ("\n// Wrapped\n1. f5 f6\n2. e6\n", false), ("d3", false)],
    ] {
        let input: String = games.iter().map(|(text, _)| *text).collect();
        assert_eq!(ends(&input), games);
    }
}

#[test]
fn text_in_another_encoding_has_no_offsets() {
    let mut reader = Reader::new(&b"(;GM[2]PB[Zo\xe9])"[..]);
    assert!(reader.next().unwrap().is_ok() && reader.offset().is_none());
}
