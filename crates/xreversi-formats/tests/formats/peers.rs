//! What other programs need of the records that we write, and what they mean by theirs.

use xreversi_core::{Color, Game, Handicap};
use xreversi_formats::{Ending, Format, Record, Verdict};

use crate::{BEFORE_A_PASS, GGF_START, read, read_one, write};

fn ggf(items: &str) -> String {
    format!("(;GM[Othello]{items}{GGF_START}B[f5];)")
}

fn dated(date: &str) -> Record {
    let mut record = Record::new("f5".parse().unwrap());
    record.date = Some(date.into());
    record
}

/// The text between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

#[test]
fn ggf_holds_only_what_nboard_and_ntest_accept() {
    let game = "e5d4d5e4f3".parse::<Game>().unwrap();
    let mut record = Record::new(game.with_handicap(Handicap::wins_ties(Color::White)).unwrap());
    [record.black, record.white, record.date, record.event, record.place] =
        ["a", "b", "c", "]B[a1];)(;GM[x] %5D|XRH=black:9", "d"].map(|text| Some(text.into()));
    let mut agreed = Verdict::black_lead(2.0);
    agreed.ending = Ending::Agreement;
    record.set_result(Some(agreed));

    let (text, omissions) = write(&record, Format::Ggf);
    let items = text.strip_prefix("(;").unwrap().strip_suffix(";)\n").unwrap();
    let items: Vec<_> =
        items.split_terminator(']').map(|item| item.split_once('[').unwrap()).collect();
    let names: Vec<_> = items.iter().map(|&(name, _)| name).collect();
    assert_eq!(names, ["GM", "PB", "PW", "DT", "PC", "RE", "TY", "CO", "BO", "B"]);
    assert!(items.contains(&("RE", "+2.000")) && text.matches(';').count() == 2, "{text}");
    assert_eq!((read_one(&text), omissions), (record, vec![]));

    let plain = write(&Record::new("f5".parse().unwrap()), Format::Ggf).0;
    assert_eq!(plain, ggf("RE[?]TY[8]") + "\n");
}

#[test]
fn a_remark_in_ggf_is_only_a_remark() {
    for remark in ["EV=Open", "XReversi: good|EV=Open", "XReversi:1"] {
        let record = read_one(ggf(&format!("CO[{remark}]CO[XReversi:1|EV=Cup]")));
        assert_eq!(record.event.as_deref(), Some("Cup"));
        assert_eq!(record.root().notes().comment, remark);
    }
}

#[test]
fn an_adjourned_game_has_no_result() {
    for result in ["+0.000:l", "-12:L", "?", "aborted"] {
        assert_eq!(read_one(ggf(&format!("RE[{result}]"))).recorded_result(), None, "{result}");
    }
}

#[test]
fn a_result_in_figures_is_read_in_every_format() {
    for (result, expected) in [
        ("1-0", "black won"),
        ("0-1", "white won"),
        ("0 \u{2013} 1", "white won"),
        ("1/2-1/2", "draw"),
        ("½-½", "draw"),
        ("0.5-0.5", "draw"),
        ("30-34", "white won by 4"),
    ] {
        for text in [
            format!("(;GM[2]RE[{result}];B[fe])"),
            format!("[Result \"{result}\"]\n1. f5"),
            ggf(&format!("RE[{result}]")),
        ] {
            assert_eq!(read_one(&text).recorded_result().unwrap().to_string(), expected, "{text}");
        }
    }
    assert_eq!(read_one("(;GM[2]RE[White+4])").recorded_result(), Some(Verdict::black_lead(-4.0)));
}

#[test]
fn an_anti_game_is_refused() {
    let games = |variant: &str| {
        [
            ggf(&format!("TY[{variant}]")),
            format!("(;GM[2]RU[{variant}];B[fe])"),
            format!("[Variant \"{variant}\"]\n1. f5"),
        ]
    };
    let types = ["8a", "a8", "8A", " 8 a", "s8ar18", "8r20a", "8ka"];
    let names = ["anti", "8 anti", "Anti-Reversi", "AntiOthello", "antiflipello10", "Misère"];
    for text in types.into_iter().chain(names).flat_map(games) {
        assert!(read(&text)[0].contains("this is an anti game"), "{text}");
    }
    for text in ["s88", "Octagon Flipello"].into_iter().flat_map(games) {
        assert!(read(&text)[0].contains("octagonal board"), "{text}");
    }
    let usual = ["8", "s8kr18", "8b", "8 standard", "Japanese", "Reversi antique", "Atlantic"];
    for text in usual.into_iter().flat_map(games) {
        assert_eq!(read(&text), ["f5"], "{text}");
    }
    assert_eq!(read("[Black \"Anti\"]\n[Event \"anti\"]\n1. f5"), ["f5"]);
}

#[test]
fn pgn_passes_are_written_as_edax_and_nboard_read_them() {
    let movetext = |moves: &str| {
        let record = Record::new(format!("{BEFORE_A_PASS}{moves}").parse().unwrap());
        let text = write(&record, Format::Pgn).0;
        assert_eq!(read_one(&text), record);
        text.split_once("4. b2 a3").unwrap().1.to_owned()
    };
    assert_eq!(movetext("c1"), " 5. -- c1\n*\n\n");
    assert_eq!(movetext("pa"), " --\n*\n\n");
}

#[test]
fn sgf_has_an_iso_date_and_keeps_the_original() {
    for (date, iso) in [
        ("1888-02-29", Some("1888-02-29")),
        ("1977", Some("1977")),
        ("1996-05-06,07,06-01,1997", Some("1996-05-06,07,06-01,1997")),
        ("1996-05-06,32", Some("1996-05-06")),
        ("2004.09.18_05:54:38.MDT", Some("2004-09-18")),
        ("2014-02-21 20:52:27 GMT", Some("2014-02-21")),
        ("2014-02-21T20:52Z", Some("2014-02-21")),
        ("999999999", Some("2001-09-09")),
        ("1700000000", Some("2023-11-14")),
        ("20250304", Some("2025-03-04")),
        ("2025/3/4", Some("2025-03-04")),
        ("2025年3月4日", Some("2025-03-04")),
        ("2025.03.??", Some("2025-03")),
        ("2025.??.04", Some("2025")),
        ("2025.0.0", Some("2025")),
        ("4 Mar 2025", Some("2025-03-04")),
        ("September 4, 2025", Some("2025-09-04")),
        ("June 2025", Some("2025-06")),
        ("25.12.2025", Some("2025-12-25")),
        ("12/25/2025", Some("2025-12-25")),
        ("03/04/2025", Some("2025")),
        ("03/04/05", None),
        ("2025-02-29", None),
        ("????.03.04", None),
        ("0.0.0", None),
        ("last [wet] Tuesday", None),
    ] {
        let (text, omissions) = write(&dated(date), Format::Sgf);
        assert_eq!(between(&text, "DT[", ']'), iso, "{date}");
        assert_eq!(text.contains("XRD["), iso != Some(date), "{text}");
        assert_eq!((read_one(&text), omissions), (dated(date), vec![]));
    }
}

#[test]
fn a_date_that_another_program_changed_is_the_one_read() {
    for (date, original) in [("2005-01-01", "2004.09.18"), ("2005", "Tuesday"), ("soon", "then")] {
        assert_eq!(read_one(format!("(;GM[2]DT[{date}]XRD[{original}];B[fe])")), dated(date));
    }
}

#[test]
fn pgn_has_a_date_with_dots_as_edax_reads_it() {
    for (date, written) in
        [("2025-03-04", "2025.03.04"), ("2025-03", "2025.03.??"), ("1977", "1977"), ("May", "May")]
    {
        let text = write(&dated(date), Format::Pgn).0;
        assert_eq!(between(&text, "[Date \"", '"'), Some(written));
        assert_eq!(read_one(&text), dated(date));
    }
}
