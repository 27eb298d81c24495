//! Variations and comments, and format 2 of the saved game, which holds them.

use xreversi_core::{Color, Game, Move, Opening, S8};
use xreversi_formats::{Ending, Format, Omission, Record, Verdict};

use crate::{BEFORE_A_PASS, read_one, write};

const SAVED: &str = include_str!("saved-2-tree.sgf");
const SAVED_1888: &str = include_str!("saved-2-placements.sgf");

fn line(moves: &str) -> Vec<Move> {
    moves.split_whitespace().map(|m| m.parse().unwrap()).collect()
}

/// Every line of the record with its comment, in order.
pub(crate) fn outline(record: &Record) -> Vec<(Vec<Move>, Option<String>)> {
    let (mut all, mut unseen) = (Vec::new(), vec![Vec::new()]);
    while let Some(line) = unseen.pop() {
        let longer = record.continuations(&line).into_iter().map(|m| [&line[..], &[m]].concat());
        unseen.extend(longer.rev());
        let comment = record.comment(&line).map(String::from);
        all.push((line, comment));
    }
    all
}

/// The lines that end or have a comment, as in `f5 d6 {text}`.
fn ends(record: &Record) -> Vec<String> {
    let is_listed = |(line, comment): &(Vec<_>, Option<_>)| {
        comment.is_some() || record.continuations(line).is_empty()
    };
    let text = |(line, comment): (Vec<Move>, Option<String>)| {
        let words = line.iter().map(Move::to_string).chain(comment.map(|it| format!("{{{it}}}")));
        words.collect::<Vec<_>>().join(" ")
    };
    outline(record).into_iter().filter(is_listed).map(text).collect()
}

fn annotated() -> Record {
    let mut record = Record::new(BEFORE_A_PASS.parse().unwrap());
    (record.black, record.result) =
        (Some("Zoé".into()), Some(Verdict::win(Color::White, Ending::Time)));
    record.set_comment(&[], "Two lines,\nwith ] and \\ in them").unwrap();
    record.add_variation(&line("c4 e3 f5")).unwrap();
    record.set_comment(&line("c4 e3 f4"), "Or this").unwrap();
    record.set_comment(&line("c4 c3 e6 b4 a4 a5 b2 a3 pass"), "Forced").unwrap();
    record.add_variation(&line("c4 c3 e6 b4 a4 a5 b2 a3 pass c1")).unwrap();
    record.set_bookmark(Some(&line("c4 e3")));
    record
}

fn annotated_1888() -> Record {
    let mut record = Record::new(Game::new(S8, Opening::Original));
    line("e5 d4 d5 e4 f3").into_iter().for_each(|m| record.game.play(m).unwrap());
    record.set_comment(&line("e5"), "Any square will do").unwrap();
    record.add_variation(&line("e5 d5")).unwrap();
    record.set_comment(&line("e5 d5 d4 e4 c5"), "From the diagonal").unwrap();
    record.add_variation(&line("d4")).unwrap();
    record
}

#[test]
fn format_2_opens_whole_and_is_what_we_write() {
    let bookmark = |record: &Record| record.bookmark().map(|game| game.transcript());
    for (saved, record) in [(SAVED, annotated()), (SAVED_1888, annotated_1888())] {
        let read = read_one(saved);
        assert_eq!(
            (&read, outline(&read), bookmark(&read)),
            (&record, outline(&record), bookmark(&record))
        );
        let (text, omissions) = write(&record, Format::Sgf);
        assert!(text.lines().skip(1).eq(saved.lines().skip(1)), "{text}");
        assert!(omissions.is_empty() && write(&read, Format::Sgf).1.is_empty());
    }
    assert_eq!(bookmark(&read_one(SAVED)).as_deref(), Some("c4e3"));
}

#[test]
fn a_game_that_has_lost_its_last_annotation_is_format_1_again() {
    let mut record = Record::new("f5d6c3".parse().unwrap());
    record.game.undo();
    let plain = record.to_sgf();
    record.add_variation(&line("f5 d6")).unwrap();
    record.set_bookmark(Some(&line("f5")));
    assert!(!record.is_annotated() && record.to_sgf() == plain && plain.contains("XRV[1]XRU[c3]"));

    record.add_variation(&line("f5 f6 e6")).unwrap();
    record.set_comment(&line("f5"), "Usual").unwrap();
    assert!(record.to_sgf().contains("XRV[2]XRU[c3]"));
    assert!(record.remove_variation(&line("f5 f6")));
    record.set_comment(&line("f5"), " ").unwrap();
    assert_eq!(record.to_sgf(), plain);
}

#[test]
fn promoting_keeps_the_old_main_line_and_its_result() {
    let mut record = annotated();
    assert!(!record.promote_variation(&line("c4 c3")) && !record.promote_variation(&line("f5")));
    assert!(record.promote_variation(&line("c4 e3")));
    assert_eq!((record.game.transcript(), record.result), ("c4e3f5".into(), None));
    assert_eq!(record.continuations(&line("c4")), line("e3 c3"));
    let old = line("c4 c3 e6 b4 a4 a5 b2 a3");
    assert_eq!(record.comment(&old), Some("Result: white won on time."));
    assert_eq!(record.black.as_deref(), Some("Zoé"));
}

#[test]
fn what_cannot_be_done_changes_nothing() {
    let mut record = annotated();
    let before = record.to_sgf();
    assert_eq!(record.add_variation(&line("f5 a1")).unwrap_err().number(), Some(2));
    assert!(record.set_comment(&line("pass"), "No").is_err());
    for moves in ["", "c4 c3", "f5", "c4 e3 f5 a1"] {
        assert!(!record.remove_variation(&line(moves)), "{moves}");
    }
    assert_eq!(record.to_sgf(), before);
}

#[test]
fn the_tree_outlasts_a_change_of_the_main_line_but_not_of_its_start() {
    let mut record = annotated();
    record.game = "f5".parse().unwrap();
    assert_eq!(record.continuations(&[]), line("f5 c4"));
    assert_eq!(outline(&read_one(record.to_sgf())), outline(&record));
    record.game = "-----OX--XO----- X".parse().unwrap();
    assert!(!record.is_annotated() && record.bookmark().is_none());
}

#[test]
fn other_programs_trees_are_read_in_their_dialects() {
    for (sgf, expected) in [
        // Edax has its first move in the root, and squares by their names.
        ("(;GM[2]C[one]B[f5](;W[d6]C[two];)(;W[f6];))", &["f5 {one}", "f5 d6 {two}", "f5 f6"][..]),
        // Comments before a move, on a node of their own, and on the game.
        ("(;GM[2]GC[game]C[root];C[a]B[fe];C[b])", &["{game\n\nroot}", "f5 {a\n\nb}"]),
        // The same move twice, an empty variation, and soft and hard breaks of the line.
        ("(;GM[2](;B[fe];W[df])(;)(;B[fe];W[ff]C[a\\\r\nb\r\nc]))", &["f5 d6", "f5 f6 {ab\nc}"]),
        // A pass that is left out, in a variation.
        (
            "(;GM[2](;B[fe])(;B[cd];W[cc];B[ef];W[bd];B[ad];W[ae];B[bb];W[ac];W[ca]))",
            &["f5", "c4 c3 e6 b4 a4 a5 b2 a3 pass c1"],
        ),
    ] {
        let record = read_one(sgf);
        let (text, omissions) = write(&record, Format::Sgf);
        assert_eq!(ends(&record), expected, "{sgf}");
        assert!(ends(&read_one(text)) == expected && omissions.is_empty(), "{sgf}");
    }
}

#[test]
fn a_variation_that_cannot_be_read_is_cut_there_and_reported() {
    for (sgf, expected) in [
        ("(;GM[2](;B[fe])(;B[dc];W[aa];B[cc])(;B[cd]))", &["f5", "d3", "c4"][..]),
        ("(;GM[2](;B[fe])(;AB[aa];B[dc]))", &["f5"]),
        ("(;GM[2](;AB[aa];B[fe])(;B[dc]))", &["f5"]),
        ("(;GM[2](;B[fe])(;B[dc]TR[aa]))", &["f5", "d3"]),
    ] {
        let record = read_one(sgf);
        assert_eq!(ends(&record), expected, "{sgf}");
        assert_eq!(write(&record, Format::Sgf).1, [Omission::Annotations], "{sgf}");
    }
}

#[test]
fn only_sgf_keeps_them_and_a_comment_commands_no_terminal() {
    let mut record = Record::new("f5".parse().unwrap());
    record.set_comment(&[], "a\tb\u{1b}[2J").unwrap();
    for format in [Format::Ggf, Format::Pgn, Format::Transcript] {
        assert_eq!(write(&record, format).1, [Omission::Annotations]);
    }
    let (text, omissions) = write(&record, Format::Sgf);
    assert!(text.contains("C[a b␛[2J]") && omissions == [Omission::Characters]);

    record.set_comment(&[], &"]".repeat(2 << 20)).unwrap();
    let error = xreversi_formats::Writer::new(Vec::new(), Format::Sgf).write(&record).unwrap_err();
    assert!(error.to_string().contains("the limit of 4 MiB"));
}
