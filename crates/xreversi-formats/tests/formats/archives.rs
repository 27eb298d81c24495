//! Games that are packed by gzip, bzip2 or zip.

use std::io::{Cursor, Write};

use xreversi_formats::Reader;
use zip::write::SimpleFileOptions;

use crate::read;

const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    out.write_all(bytes.as_ref()).and_then(|()| out.finish()).unwrap()
}

fn bzip2(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut out = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    out.write_all(bytes.as_ref()).and_then(|()| out.finish()).unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut out = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        out.start_file(*name, SimpleFileOptions::DEFAULT.compression_level(Some(1))).unwrap();
        out.write_all(bytes).unwrap();
    }
    out.finish().unwrap().into_inner()
}

#[test]
fn packed_streams_may_be_joined_but_not_cut() {
    for pack in [gzip, bzip2] as [fn(&'static str) -> _; 2] {
        assert_eq!(read([pack("f5d6\n"), pack("f5f6\n")].concat()), ["f5d6", "f5f6"]);
        let whole = pack("f5d6c3d3c4");
        for length in 3..whole.len() {
            assert!(Reader::new(&whole[..length]).all(|game| game.is_err()), "{length}");
            assert!(read(&whole[..length])[0].contains("file is cut short"), "{length}");
        }
    }
    assert!(read(gzip(gzip("f5")))[0].contains("inside another"));
}

#[test]
fn a_zip_gives_the_games_of_all_its_files() {
    let packed = zip(&[
        ("README.txt", b"Our club's games.\nEnjoy them."),
        ("games/a.sgf", b"(;GM[2];B[fe])"),
        ("__MACOSX/games/._a.sgf", b"\0\x05\x16\x07 f5d6"),
        ("games/b.txt", b"f5d6\nf5a1\n"),
        ("logo.png", PICTURE),
        ("my.book", b"XRVBOOK\n"),
        ("games/c.txt", b"f5f6"),
    ]);
    let games = read(&packed);
    assert_eq!([&games[0], &games[1], &games[4]], ["f5", "f5d6", "f5f6"]);
    assert!(games[2].starts_with("game 3: games/b.txt: line 2: move 2 (a1)"), "{games:?}");
    assert!(games[3].starts_with("game 4: my.book: this is an opening book") && games.len() == 5);
    assert!(read(&packed[..packed.len() - 30])[0].contains("zip file is damaged or cut short"));
    assert!(read(zip(&[("[Content_Types].xml", b""), ("s.xml", b"f5d6")]))[0].contains("as CSV"));
}

#[test]
fn a_changed_byte_in_a_zip_gives_no_other_games_in_silence() {
    let packed = zip(&[("a", b"f5d6c3d3c4\nf5f6\n")]);
    for at in 0..packed.len() {
        let mut damaged = packed.clone();
        damaged[at] ^= 4;
        let games: Result<Vec<_>, _> = Reader::new(&damaged[..]).collect();
        assert!(games.is_err() || read(&damaged) == read(&packed), "{at}: {:?}", read(&damaged));
    }
}

#[test]
fn wthor_gets_its_names_from_anywhere_in_the_zip() {
    let mut games = vec![20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    games.extend([0, 0, 1, 0, 0, 0, 32, 32, 56].into_iter().chain([0; 59]));
    let name = |name: &str| format!("{name:\0<20}");
    let players = format!("{}{}{}", "\0".repeat(16), name("Bob"), name("Ann"));
    let packed = zip(&[("WTH_2024.wtb", &games), ("names/wthor.jou", players.as_bytes())]);
    let [record] =
        Reader::new(&packed[..]).map(Result::unwrap).collect::<Vec<_>>().try_into().unwrap();
    assert_eq!([record.black, record.white].map(Option::unwrap), ["Ann", "Bob"]);
}

#[test]
fn the_limits_hold_for_what_is_unpacked() {
    let (long, prose) = (vec![b'x'; 5 << 20], "Lorem ipsum dolor sit amet. ".repeat(54_000));
    let files = ["a", "b", "c"].map(|name| (name, prose.as_bytes()));
    for packed in [gzip(&long), zip(&[("a", &long), ("b", b"f5")]), zip(&files)] {
        let games = read(packed);
        assert!(matches!(&games[..], [only] if only.contains("limit of 4 MiB")), "{games:?}");
    }
}

#[test]
fn what_is_not_games_is_called_by_its_name() {
    for (bytes, what) in [
        (PICTURE, "a picture (png)"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture (jpg)"),
        (b"<svg><text>f5</text></svg>", "a picture (svg)"),
        (b"%PDF-1.7\n", "a pdf file"),
        (b"XADEKOOB\x04\x04", "an opening book of Edax's"),
        (b"\xfd7zXZ\0\0\x04", "an archive (xz)"),
        (b"f\x005\0", "UTF-16"),
        (b"\0\0\0\x07\x01", "a binary file"),
        (b"#xreversi=1&sgf=%28%3BGM%5B2%5D%3BB%5Bf", "the link is cut short"),
        (b"https://example.org/#xreversi=1&size=8&moves=f5d", "the link is cut short"),
    ] {
        let games = read(bytes);
        assert!(matches!(&games[..], [only] if only.contains(what)), "{what}: {games:?}");
    }
}
