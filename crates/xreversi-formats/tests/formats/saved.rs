//! Our own saved game. The files beside this one must open, whole, in every later release.

use xreversi_core::{Color, Election, Game, Handicap, Opening, S8, S10, Seat, Toss};
use xreversi_formats::{Ending, Format, Omission, Reader, Record, Verdict};

use crate::{BEFORE_A_PASS, read, write};

const SIMULATED: &str = include_str!("saved-1-simulated.sgf");
const MID_PLACEMENTS: &str = include_str!("saved-1-mid-placements.sgf");
/// What the first release wrote for [`exported`].
const OLD_GGF: &str = include_str!("saved-1-items.ggf");
const OLD_PGN: &str = include_str!("saved-1-tags.pgn");
/// The same games, with the private properties in GGF's comment, and with the date in `XRD`.
const COMMENTED_GGF: &str = include_str!("saved-1-comment.ggf");
const DATED_SGF: &str = include_str!("saved-1-date.sgf");

fn play(game: &mut Game, moves: &str) {
    moves.split(' ').for_each(|m| game.play(m.parse().unwrap()).unwrap());
}

fn simulated() -> Record {
    let mut game = Game::new(S10, Opening::OriginalRandom { seed: 1888 });
    game.set_handicap(Some(Handicap::must_win_by(Color::White, 5))).unwrap();
    play(&mut game, "g5 e4 d5 g6");
    game.undo_last_choice(Color::Black);
    let mut record = Record::new(game);
    [record.black, record.white, record.date] =
        ["Zoé [1]", "rated", "2026-12-25"].map(|text| Some(text.into()));
    record
}

fn after_placements(moves: &str, change: impl FnOnce(&mut Game)) -> Record {
    let mut game = Game::new(S8, Opening::Original);
    play(&mut game, moves);
    change(&mut game);
    let mut record = Record::new(game);
    record.toss = Some(Toss::new(Seat::Two, Election::First));
    record
}

fn mid_placements() -> Record {
    after_placements("e5 d4 d5", |_| ())
}

/// Two games on 8x8 that use every property between them.
fn exported() -> [Record; 2] {
    let placed = after_placements("e5 d4 d5 e4 f3 f6 d3", |game| {
        game.undo_last_choice(Color::White);
        game.set_handicap(Some(Handicap::must_win_by(Color::White, 5))).unwrap();
    });

    let mut named = Record::new(format!("{BEFORE_A_PASS}c1").parse().unwrap());
    [named.black, named.white, named.date, named.event, named.place] =
        ["Zoé", "Bob", "2004.09.18_05:54:38.MDT", "Coupe d'été; 100% | A=B", "Paris"]
            .map(|text| Some(text.into()));
    named.set_result(Some(Verdict::black_lead(-6.0)));
    [placed, named]
}

/// As [`exported`], with an ending that only GGF holds.
fn agreed() -> [Record; 2] {
    let mut records = exported();
    let end = records[1].end().id();
    records[1].notes_mut(end).unwrap().result.as_mut().unwrap().ending = Ending::Agreement;
    records
}

#[test]
fn every_export_opens_whole() {
    for (text, expected) in [
        (OLD_GGF, agreed()),
        (OLD_PGN, exported()),
        (COMMENTED_GGF, agreed()),
        (DATED_SGF, exported()),
    ] {
        let records: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(records, expected);
        assert!(records.iter().all(|record| write(record, Format::Ggf).1.is_empty()), "{text}");
    }
}

#[test]
fn the_comment_and_the_date_are_written_as_format_1() {
    for (text, format, records) in
        [(COMMENTED_GGF, Format::Ggf, agreed()), (DATED_SGF, Format::Sgf, exported())]
    {
        let written = records.map(|record| write(&record, format).0).concat();
        assert_eq!(written.replace(env!("CARGO_PKG_VERSION"), "0.1.0"), text.replace('\r', ""));
    }
}

#[test]
fn a_newer_or_damaged_comment_is_refused() {
    for (from, to, cause) in [
        ("XReversi:1|", "XReversi:4|anything|", "saved in format 4; this release reads up to 3"),
        ("XRH=", "XRH ", "\"XRH white:5\" in CO is not like NAME=value"),
        ("white:5", "white:%ff", "in CO is not like NAME=value"),
    ] {
        let games = read(COMMENTED_GGF.replace(from, to));
        assert!(games[0].contains(cause), "{games:?}");
    }
}

#[test]
fn format_1_opens_whole() {
    for (text, expected) in [(SIMULATED, simulated()), (MID_PLACEMENTS, mid_placements())] {
        let record: Record = text.parse().unwrap();
        assert_eq!(record, expected);
    }
}

#[test]
fn format_1_is_what_is_written() {
    for (text, record) in [(SIMULATED, simulated()), (MID_PLACEMENTS, mid_placements())] {
        assert_eq!(
            record.to_sgf().replace(env!("CARGO_PKG_VERSION"), "0.1.0"),
            text.replace('\r', "")
        );
    }
}

#[test]
fn a_newer_or_damaged_save_is_refused() {
    for (from, to, cause) in [
        ("XRV[1]", "XRV[4]", "saved in format 4; this release reads up to 3"),
        (":1888", ":1", "does not follow from the opening"),
        ("white:5", "white:500", "a handicap of 500 discs is impossible"),
        ("one:second", "one", "\"one\" is not a value for XRT"),
    ] {
        let games = read(SIMULATED.replace(from, to));
        assert!(games[0].contains(cause), "{games:?}");
    }
}

#[test]
fn what_a_format_drops_is_reported() {
    let omissions = |format| write(&simulated(), format).1;
    assert_eq!(
        omissions(Format::Transcript),
        [Omission::Cursor, Omission::Handicap, Omission::Toss, Omission::Players, Omission::Date]
    );
    assert_eq!(
        (omissions(Format::Sgf), omissions(Format::Ggf)),
        (vec![], vec![Omission::Characters])
    );

    let mut writer = xreversi_formats::Writer::new(Vec::new(), Format::Pgn);
    let error = writer.write(&simulated()).unwrap_err();
    assert_eq!(error.to_string(), "pgn cannot hold a game on 10x10; sgf and ggf can");
    assert!(writer.into_inner().is_empty());
}
