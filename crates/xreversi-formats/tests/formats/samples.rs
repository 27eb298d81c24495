//! The made-up files in `inputs/`, against `expected.tsv`. A row there allows a refusal whose cause
//! matches its last column.

use std::fs;
use std::path::Path;

use xreversi_core::Color;
use xreversi_formats::{Reader, Record};

use crate::archives::gzip;

/// These are the only samples that are refused.
const REFUSED: [&str; 8] = [
    "anti-game.ggf",
    "10x10-without-size.txt",
    "digit-grid.txt",
    "square-numbers.txt",
    "variant-in-event-1.sgf",
    "variant-in-event-2.sgf",
    "bitboards.txt",
    "egaroucid.egbk3",
];

fn value(record: &Record, key: &str) -> String {
    match key {
        "to_move" => record.game().position().to_move().to_string(),
        "position" => record.game().position().to_string(),
        "result" => record.recorded_result().unwrap().to_string(),
        "black_player" => record.black.clone().unwrap(),
        _ => panic!("{key}"),
    }
}

fn check(row: &str, bytes: &[u8]) {
    let [name, _, games, black, white, also, causes] = row.split('\t').collect::<Vec<_>>()[..]
    else {
        panic!("{row}")
    };
    let read: Vec<_> = Reader::new(bytes).collect();
    if REFUSED.contains(&name) {
        let [Err(error), ..] = &read[..] else { panic!("{name}: {read:?}") };
        assert!(read.iter().all(Result::is_err), "{name}");
        assert!(
            causes.split('|').any(|cause| error.to_string().contains(cause)),
            "{name}: {error}"
        );
        return;
    }
    let records: Vec<_> = read
        .into_iter()
        .map(|game| game.unwrap_or_else(|error| panic!("{name}: {error}")))
        .collect();
    let discs =
        |color| records.iter().map(|r| r.game().position().count(color)).sum::<u32>() as usize;
    let totals = [records.len(), discs(Color::Black), discs(Color::White)].map(|n| n.to_string());
    assert_eq!(totals, [games, black, white], "{name}");
    if let Some((key, start)) = also.split_once('=') {
        assert!(value(&records[0], key).starts_with(start), "{name}");
    }
}

#[test]
fn each_sample_is_read_however_it_was_saved() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/inputs");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(&folder).unwrap().count());
    for row in table.lines().skip(1) {
        let bytes = fs::read(folder.join(row.split('\t').next().unwrap())).unwrap();
        check(row, &bytes);
        let Ok(text) = String::from_utf8(bytes) else { continue };
        check(row, &gzip(&text));
        for other in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n"),
            format!("\u{feff}{}", text.trim_end()),
            format!("My games\n\n{text}\n\nSent from my phone\n"),
        ] {
            check(row, other.as_bytes());
            let wide = format!("\u{feff}{other}");
            check(row, &wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        }
    }
}
