//! Reading and writing records. All but the random games and the files also run as WebAssembly.

mod archives;
mod boards;
mod collections;
mod damage;
mod dialects;
mod drawings;
mod encodings;
mod fields;
mod keeping;
mod limits;
mod links;
mod offsets;
mod pasted;
mod peers;
mod programs;
#[cfg(not(target_family = "wasm"))]
mod round_trips;
#[cfg(not(target_family = "wasm"))]
mod samples;
mod saved;
mod symmetries;
mod transcripts;
mod variations;
mod wthor;

use xreversi_formats::{Format, Omission, Reader, Record, Writer};

/// Each game's transcript, or its error.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: Result<Record, _>| match record {
        Ok(record) => record.game().transcript(),
        Err(error) => format!("{error}"),
    };
    Reader::new(input.as_ref()).map(describe).collect()
}

/// Checks that the input gives one error, and no game.
#[track_caller]
fn refused(input: impl AsRef<[u8]>, cause: &str) {
    let games = read(&input);
    let is_refused =
        matches!(&games[..], [one] if one.starts_with("game 1: ") && one.contains(cause));
    assert!(is_refused, "{}\ngives {games:?}", String::from_utf8_lossy(input.as_ref()));
}

#[track_caller]
fn read_one(input: impl AsRef<[u8]>) -> Record {
    let [record] =
        Reader::new(input.as_ref()).collect::<Result<Vec<_>, _>>().unwrap().try_into().unwrap();
    record
}

fn write(record: &Record, format: Format) -> (String, Vec<Omission>) {
    let mut writer = Writer::new(Vec::new(), format);
    let omissions = writer.write(record).unwrap();
    (String::from_utf8(writer.into_inner()).unwrap(), omissions)
}

const GGF_START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";
/// Black must pass next, and white can then play c1.
const BEFORE_A_PASS: &str = "c4c3e6b4a4a5b2a3";
