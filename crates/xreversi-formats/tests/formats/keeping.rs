//! A record loses nothing in its own format, and between formats only what is named.

use std::time::Duration;

use xreversi_formats::{Format, Judgement, Mark, Omission, Reader, Record, Writer};

use crate::variations::ends;
use crate::{GGF_START, read_one, write};

const MARKS: &str = include_str!("annotated/marks.sgf");
const RATED: &str = include_str!("annotated/rated.pgn");
const TIMED: &str = include_str!("annotated/timed.ggf");
const REPERTOIRE: &str = include_str!("annotated/repertoire.txt");
/// Format 3 of the saved game: what [`samples`] give.
const SAVED: &str = include_str!("saved-3.sgf");

fn read_all(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

fn write_all(records: &[Record], format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    for record in records {
        assert_eq!(writer.write(record).unwrap(), [], "{record:?}");
    }
    String::from_utf8(writer.into_inner()).unwrap()
}

/// Texts, each with its format and with pieces that must be in it when it is written again.
fn samples() -> Vec<(Format, String, &'static [&'static str])> {
    let ggf = |head: &str, moves: &str| format!("(;GM[Othello]{head}{GGF_START}{moves};)");
    vec![
        (Format::Sgf, MARKS.into(), &[
            "RO[3]GN[Final]BR[1800]WR[1750]KM[2.5]TM[600]RE[B+T]", "AN[Cy]SO[book]CP[me]",
            "TR[fd]LB[df:A]BL[590]", "WL[580]N[Perp];B[cc]TE[1]",
            ";B[aa]C[A long note after a typo];W[ef]C[more notes]",
            "(;AB[aa]C[what if black had the corner];W[fd])",
        ]),
        (Format::Sgf, "(;GM[2]GC[Game]RE[Void]KM[a lot]LONGNAME[a][b];N[One];B[fe]DO[]N[Two];N[Three]SQ[aa:bb](;W[df]IT[]V[-1.5])(;C[Or];W[ff]RE[W+R]))".into(), &[
            "GC[Game]", "RE[Void]", "KM[a lot]LONGNAME[a][b]", "N[One]", "DO[]N[Two];N[Three]SQ[aa:bb]",
            "IT[]V[-1.5]", "(;C[Or];W[ff]XRR[white::resignation])",
        ]),
        (Format::Pgn, RATED.into(), &[
            "[Round \"3\"]", "[BlackElo \"1512\"]", "[TimeControl \"300+2\"]",
            "1. e6 d6 (1... f4) 2. c7 f7 {the quiet way} 3. c4",
        ]),
        (Format::Pgn, "[Annotator \"Cy\"]\n[Result \"30-20\"]\n{First} 1. f5!? $14 {[%clk 0:04:58] [%csl Ga1]} d6 ({Or} 1... f6 2. a1 {a typo} (2. e6) b2) ; a } b\n2. c3 (2. c3 d3) 30-20".into(), &[
            "[Annotator \"Cy\"]", "[Result \"30-20\"]", "{First}", "f5 $5 $14 {[%clk 0:04:58] [%csl Ga1]}",
            "({Or} 1... f6 a1 {a typo} (e6) b2)", "; a } b", "(2. c3 d3)",
        ]),
        (Format::Ggf, TIMED.into(), &[
            "RB[1512.30]RW[1377.80]", "TI[05:00//02:00]", "KM[1.500]", "B[e6/0.00/1.00]W[d6/-0.25/1.50]",
        ]),
        (Format::Ggf, ggf("CO[A [game]RE[+4.000:l]TY[s8k]KB[1.0//2]TB[10:00]", "B[f5//2]CO[Usual]XX[y](W[d6])(W[f6/1]B[a1])"), &[
            "CO[A [game]", "RE[+4.000:l]", "TY[s8k]KB[1.0//2]TB[10:00]",
            "B[f5//2.00]CO[Usual]XX[y](W[d6])(W[f6/1.00]B[a1])",
        ]),
        (Format::Transcript, REPERTOIRE.into(), &[REPERTOIRE]),
        (Format::Transcript, "1. f5! d6 // Perpendicular\n2. c3 d3?!  虎定石 # Tiger\n\nＴｅｓｔ: f5f6\n// The end\n// of it".into(), &[
            "f5!d6 // Perpendicular\n2. c3d3?!  虎定石 // Tiger\n", "Ｔｅｓｔ", "// The end\n// of it",
        ]),
        (Format::Obf, "% Problems\n-X---XX--XO----- O; A1:+10; A3:-12; C1:+0; D4:+2; % Easy\n-X---XX--XO----- X; +4;\n".into(), &[
            "% Problems\n-X---XX--XO----- O; A1:+10; A3:-12; C1:+0; D4:+2; % Easy\n-X---XX--XO----- X; +4;\n",
        ]),
    ]
}

#[test]
fn reading_and_writing_in_one_format_loses_nothing() {
    for (format, text, pieces) in samples() {
        let records = read_all(&text);
        let written = write_all(&records, format);
        for piece in pieces {
            assert!(written.contains(piece), "no {piece} in\n{written}");
        }
        // A title that would not be read back after its moves stands above them.
        if !text.contains('Ｔ') {
            assert_eq!(read_all(&written), records, "{written}");
        }
    }
}

#[test]
fn the_saved_game_holds_all_of_any_format() {
    let mut records: Vec<_> = samples().iter().flat_map(|(_, text, _)| read_all(text)).collect();
    let mut game = records[0].game();
    game.set_dealt(2);
    records[0].set_game(&game);
    records[0].clocks = Some([Duration::from_millis(590_250), Duration::from_secs(580)]);
    records[0].place = Some("Bell\u{7}".into());

    assert_eq!(read_all(SAVED), records);
    let written = write_all(&records, Format::Sgf);
    assert_eq!(written.replace(env!("CARGO_PKG_VERSION"), "0.2.0"), SAVED.replace('\r', ""));
    for record in &records {
        assert_eq!(&Record::from_saved(&record.to_link()).unwrap(), record);
    }
}

#[test]
fn what_two_formats_both_hold_carries_over() {
    let through = |text: &str, format| {
        let (text, omissions) = write(&read_one(text), format);
        (read_one(text), omissions)
    };
    let (record, omissions) = through(TIMED, Format::Pgn);
    let notes = record.root().children().next().unwrap().children().next().unwrap().notes();
    assert_eq!((notes.score, notes.time_left), (Some(0.25), Some(Duration::from_millis(298_500))));
    assert_eq!((&record, omissions), (&read_one(TIMED), vec![]));

    let (record, omissions) = through(RATED, Format::Ggf);
    assert_eq!(omissions, [Omission::Variations]);
    assert_eq!(
        (record.round.as_deref(), record.white_rating.as_deref()),
        (Some("3"), Some("1377"))
    );
    assert_eq!(record.time_control, read_one(RATED).time_control);
    assert_eq!(ends(&record)[0], "e6 d6 c7 f7 {the quiet way}");

    let (record, omissions) = through(MARKS, Format::Pgn);
    use Omission::{Comments, Marks, Properties, Variations};
    assert_eq!(omissions, [Variations, Marks, Properties]);
    assert_eq!((record.result(), record.komi), (read_one(MARKS).result(), Some(2.5)));
    assert_eq!(record.end().notes().judgement, Some(Judgement::Good));
    assert_eq!(ends(&record), ["f5 {Usual}", "f5 d6 c3", "f5 f6"]);

    // SGF says what is left on the clock, and GGF what a move took.
    let (text, omissions) = write(&read_one(MARKS), Format::Ggf);
    assert!(text.contains("B[f5//10.00]CO[Usual]W[d6//20.00]"), "{text}");
    assert_eq!(omissions, [Variations, Marks, Properties]);
    assert!(write(&read_one(MARKS), Format::Transcript).1.contains(&Comments));
}

#[test]
fn an_omission_names_only_what_this_game_lost() {
    for (text, expected) in [
        ("(;GM[2]DT[2020]ST[2]RE[Void]KM[0];B[fe])", &[Omission::Date][..]),
        ("(;GM[2]PB[Ann]BR[1d];B[fe]TE[1]C[Good])", &[Omission::Players, Omission::Ratings]),
        ("(;GM[2];B[fe]CR[aa];W[df]V[2])", &[Omission::Marks, Omission::Scores]),
        ("-X---XX--XO----- O; A1:+10;", &[Omission::Scores]),
    ] {
        assert_eq!(write(&read_one(text), Format::Transcript).1, expected, "{text}");
    }
    let marked = read_one("(;GM[2];B[fe]MA[aa][bb])");
    let squares = ["a1", "b2"].map(|name| Mark::Cross(name.parse().unwrap()));
    assert!(marked.end().notes().marks.iter().eq(&squares));
}

#[test]
fn a_record_knows_which_moves_were_dealt() {
    let quest = read_one(r#"{"position": {"startPos": "f5d6", "moves": [{"m": "c3"}]}}"#);
    assert_eq!((quest.game().transcript(), quest.game().dealt()), ("f5d6c3".into(), 2));
    for format in [Format::Sgf, Format::Ggf, Format::Pgn] {
        assert_eq!(read_one(write(&quest, format).0).game(), quest.game());
    }
    assert!(write(&quest, Format::Transcript).1.contains(&Omission::Dealt));

    let mut record = quest;
    let other = record.add_line(&["f5".parse().unwrap(), "f6".parse().unwrap()]).unwrap();
    assert_eq!(record.node(other).unwrap().game().dealt(), 1);
}

#[test]
fn what_looks_like_structure_comes_back_as_it_was() {
    for (text, format) in [
        ("(;GM[2](;B[fe];W[df])(;PB[Bob]B[fe];W[ff]))", Format::Sgf),
        ("(;GM[2]PB[]PB[Ann]DT[spring]DT[2020];B[fe])", Format::Sgf),
        ("[Event \"a\"]\n[Event type \"b\"]\n1. f5 *", Format::Pgn),
        ("[Black \"é]CA[Big5]\"]\n1. f5 *", Format::Pgn),
        ("% black,moves\n-----OX--XO----- O; Ann,Bob", Format::Obf),
    ] {
        let record: Record = text.parse().unwrap();
        assert_eq!(read_one(write(&record, format).0), record, "{text}");
    }
}

#[test]
fn a_branch_that_gives_its_placements_twice_is_refused() {
    let root = "(;GM[2]XRV[2]XRO[original]XRP[e4]AB[ed]PL[W](;)";
    assert_eq!(read_one(format!("{root}(;XRP[d4]))")).root().children().count(), 2);
    let refusal = format!("{root}(;XRP[d4]XRP[e5]))").parse::<Record>().unwrap_err();
    assert!(refusal.to_string().contains("placements twice"), "{refusal}");
}

#[test]
fn a_second_property_after_a_blank_one_is_not_read_back_as_the_first() {
    for name in ["PB", "DT", "KM", "TM", "OT", "RE", "GC", "XRK"] {
        for second in ["W+4", "5"] {
            for between in ["", ";B[fe]"] {
                let record = read_one(format!("(;GM[2]{name}[]{between}{name}[{second}])"));
                assert!(read_one(record.to_sgf()) == record, "{}", record.to_sgf());
            }
        }
    }
}
