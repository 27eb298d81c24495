//! What other programs and sites save, made up from their descriptions.

use xreversi_formats::{Reader, Record};

use crate::{read, read_one, refused};

const EDAX: &[u8] = include_bytes!("inputs/edax-games.edx");
const EGAROUCID: &str = include_str!("inputs/egaroucid-game.json");

#[test]
fn quest_gives_the_result_the_date_and_the_dealt_start() {
    for (status, result) in [
        ("LOSE:RESIGN", "black won on resignation"),
        ("LOSE:TIMEUP", "black won on time"),
        ("WIN:DISCONNECT", "white won on forfeit"),
    ] {
        let position = r#""created":"2025-05-09","position":{"startPos":"f5d6","moves":[{"m":"c3""#;
        for end in [r#"},{"s":"?"}]}"#, r#","s":"?"}]}"#, r#"}]},"finalStatus":"?""#] {
            let record = read_one(format!("{{{position}{}}}", end.replace('?', status)));
            assert_eq!(record.result().unwrap().to_string(), result);
            assert_eq!((record.game().dealt(), record.game().transcript()), (2, "f5d6c3".into()));
            assert_eq!(record.date.unwrap(), "2025-05-09");
        }
    }
}

#[test]
fn sensei_takes_no_move_from_its_details() {
    let details = "Round: \nBlack: C4 Bot\nWhite: Bob\nTournament: D3 Cup\nYear: 2024\n\
                   Black disks: 20\nWhite disks: 44\nNotes: f5d6c3d3c4 was better\n";
    let file = format!("f5f6\n{details}").repeat(2);
    for text in [file.replace('\n', "\r\n"), file] {
        for reader in [Reader::new(text.as_bytes()), Reader::new(text.as_bytes()).line_by_line()] {
            let [record, again] =
                reader.map(Result::unwrap).collect::<Vec<_>>().try_into().unwrap();
            assert_eq!((record.game().transcript(), &record), ("f5f6".into(), &again));
            assert_eq!(record.result().unwrap().to_string(), "white won by 24");
            assert_eq!(record.end().notes().comment, "f5d6c3d3c4 was better");
            assert_eq!([record.black, record.event].map(Option::unwrap), ["C4 Bot", "D3 Cup"]);
        }
    }
    refused(format!("\n{details}"), "no moves stand above them");
}

#[test]
fn playstrategy_names_its_variants_in_the_event() {
    let game = |event: &str| format!("(;GM[2]EV[{event}];B[fe])");
    refused(game("Casual AntiOthello tournament https://example.org/t/1"), "anti game");
    refused(game("Octagon Othello simul https://example.org/s/1"), "octagonal");
    for event in ["Rated Othello game", "Antibes Open", "Anti Othello club's game night"] {
        assert_eq!(read(game(event)), ["f5"]);
    }
    // Whatever we saved opens.
    let mut record: Record = "f5".parse().unwrap();
    record.event = Some("Rated AntiOthello game".into());
    assert_eq!(read_one(record.to_sgf()), record);
}

#[test]
fn edax_gives_names_and_dates_and_its_damage_is_refused() {
    let record = read_one(EDAX);
    assert_eq!(
        [record.white, record.date].map(Option::unwrap),
        ["Osric Vane", "2025-03-08 14:05:00"]
    );
    let mut illegal = EDAX.to_vec();
    illegal[89] = 0;
    let games = read([&illegal, EDAX, &EDAX[..100]].concat());
    assert!(games[0].contains("move 2 (a1)") && games[2].contains("cut short"), "{games:?}");
    assert_eq!(games[1], read(EDAX)[0]);
}

#[test]
fn each_of_egaroucids_positions_must_follow_from_the_last() {
    assert_eq!(read_one(EGAROUCID).recorded_result(), None);
    refused(EGAROUCID.replace("141047667884032", "141047667884033"), "does not follow");
    let finished = EGAROUCID.replace(r#""black_discs": -1"#, r#""black_discs": 40"#);
    let finished = finished.replace(r#""white_discs": -1"#, r#""white_discs": 24"#);
    assert_eq!(read_one(finished).result().unwrap().to_string(), "black won by 16");
}
