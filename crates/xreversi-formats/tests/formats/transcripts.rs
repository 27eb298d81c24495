//! Moves on a line, and what stands beside them.

use xreversi_formats::{Reader, Record};

use crate::{read, read_one, refused};

#[test]
fn a_name_is_the_title_and_a_remark_is_a_comment() {
    for name in ["Parallel", "X-square Opening", "20-move opening", "8-Shot", "Bat (Piau 1)"] {
        let record = read_one(format!("// openings\n\nF5d6\t{name}"));
        assert_eq!(
            (record.game().transcript(), record.title.as_deref()),
            ("f5d6".into(), Some(name))
        );
        assert_eq!(record.root().notes().preface, "openings");
    }
    for (rest, comment) in
        [(" 33-31", "33-31"), ("// not c3", "not c3"), (" # a1", "a1"), ("%a1", "a1")]
    {
        let record = read_one(format!("F5d6{rest}"));
        assert_eq!((record.end().notes().comment.as_str(), &record.title), (comment, &None));
    }
    assert_eq!(read_one("Moves: f5d6c3"), read_one("f5d6c3"));
}

#[test]
fn what_looks_like_a_move_is_never_a_remark() {
    for (rest, word) in [
        ("c3x", "c3x"),
        ("cc3", "cc3"),
        ("3c", "3c"),
        ("c", "c"),
        ("c 3", "c"),
        ("c0", "c0"),
        ("c99", "c99"),
        ("then c3", "c3"),
        ("(c3)", "(c3)"),
        ("[c3]", "[c3]"),
        ("с3", "с3"),
        ("C3:+2;", "C3:+2"),
    ] {
        refused(format!("f5 d6 {rest}"), &format!("move 3: \"{word}\" looks like a move"));
    }
}

#[test]
fn moves_may_follow_a_position() {
    let expected = "-----XX--OO----- X a4a3";
    for text in [
        expected,
        "-----XX--OO----- X;A4A3",
        "-----XX--OO----- X\n1. a4 a3",
        "----\n-XX-\n-OO-\n----\nX a4 a3",
    ] {
        assert_eq!(read(format!("{text}\nf5")), [expected, "f5"], "{text}");
    }
    // With its side and semicolon, this is as long as a row of an 18x18 board.
    assert_eq!(read("-----XX--OO----- X;\n".repeat(2)), ["-----XX--OO----- X"; 2]);
    assert_eq!(read("OX-------------- X -- c1"), ["OX-------------- X c1"]);
}

#[test]
fn a_comment_can_name_the_size() {
    let games = Reader::new(&b"f5\n// 10x10\ng6\ng6e7\n// 4\n# 4x4\nd3"[..]);
    assert_eq!(games.map(|it| it.unwrap().size().side()).collect::<Vec<_>>(), [8, 10, 10, 4]);
    assert_eq!("// 16x16".parse::<Record>().unwrap().size().side(), 16);
}

#[test]
fn a_second_position_on_a_line_is_not_taken_for_a_name() {
    for first in ["-----OX--XO----- X;", "f5d6c3"] {
        refused(
            format!("{first} -----XO--OX----- O;"),
            "looks like a position, which must start a line",
        );
    }
}

#[test]
fn quotes_brackets_and_marks_are_decoration() {
    for text in ["['f5', 'd6', 'c3']", "f5! d6?! c3", "+f5-d6+c3: +08 10", "f5 -> d6 | c3"] {
        assert_eq!(read(text), ["f5d6c3"], "{text}");
    }
}
