//! Variations and comments, and format 2 of the saved game, which holds them.

use xreversi_core::{Color, Game, Move};
use xreversi_formats::{Ending, Format, Node, NodeId, Omission, Record, Verdict};

use crate::{BEFORE_A_PASS, read_one, write};

const SAVED: &str = include_str!("saved-2-tree.sgf");
const SAVED_1888: &str = include_str!("saved-2-placements.sgf");

fn line(moves: &str) -> Vec<Move> {
    moves.split_whitespace().map(|m| m.parse().unwrap()).collect()
}

fn id(record: &Record, moves: &str) -> NodeId {
    record.find(&line(moves)).unwrap().id()
}

fn comment(record: &mut Record, moves: &str, text: &str) {
    let id = record.add_line(&line(moves)).unwrap();
    record.notes_mut(id).unwrap().comment = text.into();
}

/// The lines that end or have a comment, as in `f5 d6 {text}`.
pub(crate) fn ends(record: &Record) -> Vec<String> {
    let is_listed = |node: &Node| !node.notes().comment.is_empty() || node.children().count() == 0;
    let text = |node: Node| {
        let comment = Some(&node.notes().comment).filter(|it| !it.is_empty());
        let words = node.line().into_iter().map(|m| m.to_string());
        words.chain(comment.map(|it| format!("{{{it}}}"))).collect::<Vec<_>>().join(" ")
    };
    record.nodes().filter(is_listed).map(text).collect()
}

fn annotated() -> Record {
    let mut record = Record::new(BEFORE_A_PASS.parse().unwrap());
    record.black = Some("Zoé".into());
    record.set_result(Some(Verdict::win(Color::White, Ending::Time)));
    comment(&mut record, "", "Two lines,\nwith ] and \\ in them");
    comment(&mut record, "c4 e3 f5", "");
    comment(&mut record, "c4 e3 f4", "Or this");
    comment(&mut record, "c4 c3 e6 b4 a4 a5 b2 a3 pass", "Forced");
    comment(&mut record, "c4 c3 e6 b4 a4 a5 b2 a3 pass c1", "");
    record.set_cursor(id(&record, "c4 e3"));
    record
}

fn annotated_1888() -> Record {
    let mut record = Record::new("e5d4d5e4f3".parse().unwrap());
    comment(&mut record, "e5", "Any square will do");
    comment(&mut record, "e5 d5 d4 e4 c5", "From the diagonal");
    comment(&mut record, "d4", "");
    record
}

#[test]
fn format_2_opens_whole_and_is_what_we_write() {
    for (saved, record) in [(SAVED, annotated()), (SAVED_1888, annotated_1888())] {
        assert_eq!(read_one(saved), record);
        let text = record.to_sgf();
        assert!(text.lines().skip(1).eq(saved.lines().skip(1)), "{text}");
    }
}

#[test]
fn a_game_that_has_lost_its_last_annotation_is_format_1_again() {
    let mut game: Game = "f5d6c3".parse().unwrap();
    game.undo();
    let mut record = Record::new(game);
    let plain = record.to_sgf();
    record.add_line(&line("f5 d6")).unwrap();
    assert!(!record.is_annotated() && record.to_sgf() == plain && plain.contains("XRV[1]XRU[c3]"));

    record.add_line(&line("f5 f6 e6")).unwrap();
    comment(&mut record, "f5", "Usual");
    assert!(record.to_sgf().contains("XRV[2]XRU[c3]"));
    assert!(record.remove(id(&record, "f5 f6")));
    comment(&mut record, "f5", "");
    assert_eq!(record.to_sgf(), plain);
}

#[test]
fn promoting_keeps_the_old_main_line_with_its_result() {
    let mut record = annotated();
    let (old, result) = (record.end().id(), record.result());
    assert!(!record.promote(id(&record, "c4 c3")) && record.promote(id(&record, "c4 e3")));
    assert_eq!((record.game().transcript(), record.result()), ("c4e3f5".into(), None));
    assert_eq!(record.node(old).unwrap().result(), result);
    assert_eq!(read_one(record.to_sgf()), record);

    assert!(record.promote(old));
    assert_eq!((record.game().transcript(), record.result()), (BEFORE_A_PASS.into(), result));
}

#[test]
fn what_cannot_be_done_changes_nothing() {
    let mut record = annotated();
    let gone = record.add_line(&line("f5 d6")).unwrap();
    assert!(record.remove(id(&record, "f5")));
    assert_eq!(record.add_line(&line("f5 a1")).unwrap_err().number(), Some(2));
    for id in [NodeId::ROOT, id(&record, "c4 c3"), gone] {
        assert!(!record.remove(id) && !record.promote(id));
    }
    assert!(!record.set_cursor(gone) && record.notes_mut(gone).is_none());
    assert!(Record::default().node(gone).is_none());
    assert_eq!(record, annotated());
}

#[test]
fn a_new_main_line_has_its_own_result_and_hides_no_variation() {
    let mut record = annotated();
    record.set_game(&"c4c5f6d3c2c3c6d2d1".parse().unwrap());
    assert!(record.to_sgf().contains("RE[B+13]"));
    assert_eq!(ends(&record).len(), ends(&annotated()).len() + 1);
    assert_eq!(read_one(record.to_sgf()), record);

    // Moves that were only taken back leave nothing behind.
    record.set_game(&"f5".parse().unwrap());
    assert!(record.find(&line("c4 c5")).is_none() && record.result().is_none());
    record.set_game(&"-----OX--XO----- X".parse().unwrap());
    assert!(!record.is_annotated());
}

#[test]
fn equality_is_of_everything() {
    let changes: [fn(&mut Record); 8] = [
        |record| comment(record, "c4", "x"),
        |record| comment(record, "f5", ""),
        |record| _ = record.set_cursor(NodeId::ROOT),
        |record| record.notes_mut(NodeId::ROOT).unwrap().score = Some(0.0),
        |record| record.set_result(None),
        |record| record.komi = Some(0.5),
        |record| record.white_rating = Some("1500".into()),
        |record| _ = record.set_property("AN", Some("Cy")),
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        let mut record = annotated();
        change(&mut record);
        assert_ne!(record, annotated(), "{nth}");
        assert_eq!(read_one(record.to_sgf()), record, "{nth}");
    }
}

#[test]
fn other_programs_trees_are_read_in_their_dialects() {
    for (sgf, expected) in [
        // Edax has its first move in the root, and squares by their names.
        ("(;GM[2]C[one]B[f5](;W[d6]C[two];)(;W[f6];))", &["f5 {one}", "f5 d6 {two}", "f5 f6"][..]),
        // Comments before a move, on a node of their own, and on the game.
        ("(;GM[2]GC[game]C[root];C[a]B[fe];C[b])", &["{root}", "f5 {a\n\nb}"]),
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
fn a_variation_that_cannot_be_played_is_kept_as_it_stands() {
    for (sgf, expected, kept) in [
        (
            "(;GM[2](;B[fe])(;B[dc];W[aa](;B[cc])(;B[bb]))(;B[cd]))",
            &["f5", "d3", "c4"][..],
            ";B[dc]\n(;W[aa](;B[cc])(;B[bb]))",
        ),
        ("(;GM[2](;B[fe])(;AB[aa];B[dc]))", &["f5"], "(;AB[aa];B[dc])"),
        ("(;GM[2](;B[fe])(;C[A note];B[aa]))", &["f5"], "(;C[A note];B[aa])"),
        // The main line's setup moves into the root, so the branch gets its own board back.
        ("(;GM[2](;AB[aa];B[fe])(;B[dc]))", &["f5"], "(;AB[ed][de]AW[dd][ee]AE[aa]PL[B](;B[dc]))"),
    ] {
        let record = read_one(sgf);
        let text = record.to_sgf();
        assert_eq!(ends(&record), expected, "{sgf}");
        assert!(text.contains(kept) && read_one(&text) == record, "{text}");
        assert!(write(&record, Format::Pgn).1.contains(&Omission::Variations), "{sgf}");
    }
}

#[test]
fn a_comment_commands_no_terminal_and_sgf_still_gives_it_back() {
    let mut record = Record::new("f5".parse().unwrap());
    comment(&mut record, "f5", "a\u{1b}[2J\r");
    record.black = Some("two\nlines".into());
    for format in [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript] {
        let (text, omissions) = write(&record, format);
        assert!(text.contains("a␛[2J") && !text.contains(['\u{1b}', '\r']), "{text}");
        assert_eq!(omissions.contains(&Omission::Characters), format != Format::Sgf);
    }
    assert_eq!(read_one(record.to_sgf()), record);

    comment(&mut record, "", &"]".repeat(2 << 20));
    let error = xreversi_formats::Writer::new(Vec::new(), Format::Sgf).write(&record).unwrap_err();
    assert!(error.to_string().contains("the limit of 4 MiB"));
}
