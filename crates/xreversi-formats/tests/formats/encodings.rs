//! A file's encoding is settled once.

use std::io::{self, Read};

use xreversi_formats::{Reader, Record};

use crate::{read, read_one};

fn game(encoding: &str, name: &[u8]) -> Vec<u8> {
    let named = format!("]\nCA[{encoding}];B[fe]C[:)];W[df]\nC[");
    [b"(;GM[2]PB[", name, named.as_bytes(), name, b"];B[cc])\n"].concat()
}

#[test]
fn sgf_is_decoded_before_it_is_parsed() {
    for (encoding, bytes, name) in [
        // These end in the byte of a backslash or a bracket.
        ("Shift_JIS", &b"\x91\xe3\x95\x5c"[..], "代表"),
        ("Shift_JIS", b"\x8a\xf3\x96\x5d", "希望"),
        ("Big5", b"\xa6\xa8\xa5\x5c", "成功"),
        // These are valid as UTF-8 too.
        ("EUC-KR", b"\xc3\xbc\xc5\xa9", "체크"),
        ("GB2312", b"\xd2\xbb", "一"),
        ("ISO-8859-1", b"Zo\xe9", "Zoé"),
        // An editor has saved these again.
        ("UTF-8", b"S\xf8ren", "Søren"),
        ("ISO-8859-1", "Zoé".as_bytes(), "Zoé"),
        ("Shift_JIS", "あ".as_bytes(), "あ"),
    ] {
        let plain = b"(;GM[2]CA[UTF-8];B[fe])\n".repeat(4000);
        let file = [plain, game(encoding, bytes), game(encoding, bytes)].concat();
        let records: Vec<_> = Reader::new(&file[..]).map(Result::unwrap).skip(4000).collect();
        assert!(records.len() == 2 && records[0] == records[1], "{encoding}");
        assert_eq!(records[0].black.as_deref(), Some(name));
        assert_eq!(records[0].find(&records[0].game().moves()[..2]).unwrap().notes().comment, name);
    }
    let unnamed = b"(;GM[2]PB[\x91\xe3\x95\x5c];B[fe];W[df]C[\x89\xc2\x94\x5c];B[cc])";
    assert_eq!(read(unnamed), ["f5d6c3"]);
}

#[test]
fn a_later_game_in_another_encoding_is_refused_by_name() {
    let (korean, latin) = (game("EUC-KR", b"\xc3\xbc"), game("ISO-8859-1", b"Ren\xe9e"));
    let games = read([&korean[..], &latin, &game("Big5", b"Ann"), &korean].concat());
    assert!(games[1].contains(r#"declares the encoding "ISO-8859-1", but the file is in EUC-KR"#));
    assert_eq!([&games[0], &games[2], &games[3]], ["f5d6c3"; 3]);

    let games =
        read([&game("UTF-8", "é".as_bytes())[..], b"(;GM[2]PB[Ren\xe9]) (;GM[2];B[fe])"].concat());
    assert!(
        games[1].contains("not in the file's encoding, which is UTF-8") && games[2] == "f5",
        "{games:?}"
    );
}

#[test]
fn text_and_a_byte_order_mark_overrule_what_is_declared() {
    let text = "(;GM[2]CA[EUC-KR]PB[ü])";
    assert_eq!(text.parse::<Record>().unwrap().black.unwrap(), "ü");
    assert_eq!(read_one(format!("\u{feff}{text}")).black.unwrap(), "ü");
}

#[test]
fn a_program_that_waits_gets_its_answer_in_any_encoding() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the answer waits for more input")
        }
    }
    for line in [&b"f5d6 Zo\xe9\n"[..], "f5d6 Zoé\n".as_bytes()] {
        let mut games = Reader::new(line.chain(Silent)).line_by_line();
        assert_eq!(games.next().unwrap().unwrap().title.unwrap(), "Zoé");
    }
}
