//! Writing then reading any game gives it back.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use xreversi_core::{BoardSize, Color, Game, Handicap, Opening, Toss};
use xreversi_formats::{
    Ending, Format, Judgement, Mark, Notes, Omission, Reader, Record, Verdict, Writer,
};

use crate::{read_one, write};

/// Games of any size, opening and length, some of them cut loose from their start.
fn games() -> impl Strategy<Value = Game> {
    let size = prop_oneof![Just(2), Just(4), 2..14usize]
        .prop_map(|half| BoardSize::new(2 * half).unwrap());
    let simulated = any::<u64>().prop_map(|seed| Opening::OriginalRandom { seed });
    let opening = prop_oneof![Just(Opening::Modern), Just(Opening::Original), simulated];
    let plies = prop_oneof![0..6usize, 0..70usize, 0..700usize];
    (size, opening, plies, any::<u64>(), 0..40usize).prop_map(
        |(size, opening, plies, mut picks, cut)| {
            let mut game = Game::new(size, opening);
            for ply in 0..plies {
                if ply == cut {
                    game = Game::from_position(game.position());
                }
                picks = picks.rotate_left(7) ^ ply as u64;
                let Some(m) = game.position().legal_moves().iter().cycle().nth(picks as usize % 97)
                else {
                    break;
                };
                game.play(m).unwrap();
            }
            game
        },
    )
}

fn records() -> impl Strategy<Value = Record> {
    let name = || proptest::option::of("[A-Z][a-zé漢 \\\\\"(){}:%#]{0,12}");
    let extras =
        (proptest::option::of(1..16u32), proptest::option::of(any::<u64>()), any::<bool>());
    let date = proptest::option::of(
        "[A-Z][a-z]{0,3}|[0-9]{8,10}|(19[0-9]{2}|[0-9]{1,2})([-./,]([0-9]{1,2}|[?]{2}|1999|May)){0,3}",
    );
    let event = proptest::option::of("[A-Z][a-fé0-9 \\\\\"\\[\\]();|=%]{0,12}");
    (games(), (name(), name(), date, event, name()), -32..33, extras).prop_map(
        |(mut game, names, half_lead, (margin, toss, undo))| {
            game.set_handicap(margin.map(|it| Handicap::must_win_by(Color::White, it))).unwrap();
            game.set_dealt(margin.unwrap_or(0) as usize % 7);
            if undo {
                game.undo_last_choice(Color::Black);
            }
            let mut record = Record::new(game);
            [record.black, record.white, record.date, record.event, record.place] = names.into();
            record.set_result(Some(Verdict::black_lead(f64::from(2 * half_lead))));
            record.toss = record.toss.or(toss.map(Toss::random));
            record
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1977), failure_persistence: None, ..Config::default() })]

    #[test]
    fn records_come_back_whole(record in records()) {
        let formats = if record.game().size().side() == 8 { 3 } else { 2 };
        for format in [Format::Sgf, Format::Ggf, Format::Pgn].into_iter().take(formats) {
            let (text, omissions) = write(&record, format);
            let back = read_one(&text);
            prop_assert_eq!((&back, omissions), (&record, vec![]), "{}", text);
            prop_assert_eq!(write(&back, format), (text, vec![]));
        }
    }

    #[test]
    fn lines_give_back_the_moves_or_the_position(games in proptest::collection::vec(games(), 3)) {
        let round_trip = |format| -> Vec<Game> {
            let mut writer = Writer::new(Vec::new(), format);
            games.iter().for_each(|game| drop(writer.write(&game.clone().into()).unwrap()));
            Reader::new(&*writer.into_inner()).map(|record| record.unwrap().game()).collect()
        };
        let line = |game: &Game| (game.start(), game.moves().to_vec());
        prop_assert!(round_trip(Format::Transcript).iter().map(line).eq(games.iter().map(line)));
        prop_assert!(round_trip(Format::Obf).iter().map(Game::position).eq(games.iter().map(Game::position)));
    }

    #[test]
    fn no_damage_panics(record in records(), edits in any::<[(usize, u8, bool); 3]>()) {
        for format in [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript] {
            let mut writer = Writer::new(Vec::new(), format);
            let _ = writer.write(&record);
            let mut bytes = [writer.into_inner(), vec![b'\n'; 3]].concat();
            for (at, byte, is_syntax) in edits {
                let at = at % bytes.len();
                bytes[at] = if is_syntax { b"()[];\\\"{/: \n"[usize::from(byte) % 12] } else { byte };
            }
            prop_assert!(Reader::new(&*bytes).count() <= bytes.len());
        }
    }
}

/// Adds variations and notes anywhere: among the placements, at passes and past the end.
fn annotate(record: &mut Record, picks: &[(usize, usize, usize)]) {
    for &(from, length, pick) in picks {
        let node = record.nodes().nth(from % record.nodes().count()).unwrap();
        let (mut line, mut at) = (node.line(), node.position());
        for _ in 0..length {
            let Some(m) = at.legal_moves().iter().cycle().nth(pick) else { break };
            at = at.after(m).unwrap();
            line.push(m);
        }
        let id = record.add_line(&line).unwrap();
        let (notes, time) = (record.notes_mut(id).unwrap(), Duration::from_millis(from as u64));
        match pick % 12 {
            0 => notes.comment = "a ] b\n\n(;GM[2]) \\ \u{1b}".into(),
            1 => notes.comment = "Plain".into(),
            2 => notes.preface = "Before".into(),
            3 => notes.judgement = Some(Judgement::Doubtful),
            4 => notes.marks.extend([Mark::Label("b2".parse().unwrap(), "a:]".into())]),
            5 => (notes.time_left, notes.time_used) = (Some(time), Some(time / 3)),
            6 => notes.score = Some(from as f64 / 7.0 - 50.0),
            7 => notes.result = Some(Verdict::win(Color::White, Ending::Time)),
            8 => drop(record.promote(id)),
            9 => drop(record.remove(id)),
            10 => drop(record.set_cursor(id)),
            _ => {}
        }
    }
}

/// The lines of a record whose notes are wanted.
fn lines_with(record: &Record, has: fn(&Notes) -> bool) -> Vec<String> {
    record
        .nodes()
        .filter(|node| has(node.notes()))
        .map(|node| format!("{:?}", node.line()))
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sgf_keeps_any_tree_and_the_others_all_that_they_do_not_name(
        game in games().prop_filter("short", |game| game.moves().len() < 70),
        picks in proptest::collection::vec((0..1000usize, 0..12usize, 0..36usize), 0..10),
    ) {
        let mut record = Record::new(game);
        annotate(&mut record, &picks);
        let (text, omissions) = write(&record, Format::Sgf);
        prop_assert_eq!((&read_one(&text), omissions), (&record, vec![]), "{}", text);

        let formats = if record.size().side() == 8 { 3 } else { 2 };
        for format in [Format::Transcript, Format::Ggf, Format::Pgn].into_iter().take(formats) {
            let (text, omissions) = write(&record, format);
            let back = read_one(&text);
            prop_assert_eq!(back.end().line(), record.end().line(), "{}", text);
            let kinds: [(_, fn(&_) -> bool); 3] = [
                (Omission::Scores, |notes: &Notes| notes.score.is_some()),
                (Omission::Marks, |notes| notes.judgement.is_some() || !notes.marks.is_empty()),
                (Omission::Clocks, |notes| notes.time_left.is_some() || notes.time_used.is_some()),
            ];
            for (kind, has) in kinds {
                let is_kept = lines_with(&back, has) == lines_with(&record, has);
                prop_assert!(is_kept || omissions.contains(&kind), "{:?} in {}", kind, text);
            }
            let is_whole = lines_with(&back, |_| true) == lines_with(&record, |_| true);
            let names_lines = [Omission::Variations, Omission::Scores].iter().any(|it| omissions.contains(it));
            prop_assert!(is_whole || names_lines, "{}", text);
            prop_assert!(!is_whole || !omissions.contains(&Omission::Variations), "{}", text);
        }
    }
}

#[test]
fn a_name_that_looks_like_the_start_of_a_game_stays_a_name() {
    for (format, name) in [(Format::Pgn, "(;CA[EUC-KR] Zoé"), (Format::Ggf, "(;GM[2")] {
        let mut record: Record = "f5d6".parse().unwrap();
        record.black = Some(name.into());
        let mut writer = Writer::new(Vec::new(), format);
        let is_whole = writer.write(&record).unwrap().is_empty();
        let back = Reader::new(&writer.into_inner()[..]).next().unwrap().unwrap();
        assert_eq!(
            (back.game(), back.black == record.black),
            (record.game(), is_whole),
            "{format}"
        );
    }
}
