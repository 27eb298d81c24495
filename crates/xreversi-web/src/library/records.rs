//! Records, for the npm package. Each crosses as plain data, so that nothing has to be freed.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_core::{BoardSize, Color, Game};
use xreversi_formats::{Format, ReadError, Reader, Record, Writer};

/// A module has 4 GB at most, and cannot recover from running out.
const MOST_RECORDS: usize = 200_000;
/// The most text that the records of one call may come to.
const MOST_BYTES: usize = 256 << 20;

#[derive(Debug, Deserialize, Serialize, Tsify)]
pub struct RecordState {
    /// The main line, in its `serde` form.
    game: String,
    /// The two players, the event, the place and the date.
    #[tsify(type = "(string | null)[]")]
    texts: [Option<String>; 5],
    /// The whole record as it was read, in a format that keeps all of it.
    whole: Option<String>,
    /// It is only told. What is written is that of the `whole`.
    result: Option<Verdict>,
}

/// The result that a record states.
#[derive(Debug, Deserialize, Serialize, Tsify)]
struct Verdict {
    #[tsify(type = "'black' | 'white' | null")]
    winner: Option<Color>,
    margin: Option<f64>,
    /// Such as "played", "resignation" or "time".
    ending: String,
}

/// The text of some records, and what its format could not keep.
#[derive(Debug, Serialize, Tsify)]
pub struct Written {
    text: String,
    dropped: Vec<String>,
}

impl RecordState {
    fn of(record: Record) -> Result<Self, JsError> {
        // What a reader does not understand is kept only by the format that it came in.
        let whole = [Format::Sgf, Format::Pgn, Format::Ggf].into_iter().find_map(|format| {
            let mut writer = Writer::new(Vec::new(), format);
            writer.write(&record).ok().filter(Vec::is_empty)?;
            String::from_utf8(writer.into_inner()).ok()
        });
        Ok(Self {
            game: serde_json::to_string(&record.game())?,
            whole: Some(whole.unwrap_or_else(|| record.to_sgf())),
            result: record.recorded_result().map(|verdict| Verdict {
                winner: verdict.winner,
                margin: verdict.margin,
                ending: format!("{:?}", verdict.ending).to_lowercase(),
            }),
            texts: [record.black, record.white, record.event, record.place, record.date],
        })
    }

    fn record(self) -> Result<Record, JsError> {
        let game: Game = serde_json::from_str(&self.game)?;
        let read =
            self.whole.map(|whole| Record::all_from_text(&whole, game.size())).transpose()?;
        let mut record = read.and_then(|mut all| all.pop()).unwrap_or_else(|| game.clone().into());
        record.update_game(&game);
        [record.black, record.white, record.event, record.place, record.date] = self.texts;
        Ok(record)
    }
}

fn states(
    records: impl IntoIterator<Item = Result<Record, ReadError>>,
) -> Result<Vec<Ts<RecordState>>, JsError> {
    let (mut states, mut bytes) = (Vec::new(), 0);
    for record in records {
        let state = RecordState::of(record?)?;
        bytes += state.whole.as_ref().map_or(0, String::len);
        if states.len() == MOST_RECORDS || bytes > MOST_BYTES {
            let limit = format!("{MOST_RECORDS} games, or {} MB of them", MOST_BYTES >> 20);
            return Err(JsError::new(&format!("one call reads at most {limit}")));
        }
        states.push(state.into_ts()?);
    }
    Ok(states)
}

/// The records of a text. A game that names no board is on one of this side.
#[wasm_bindgen(js_name = parseRecords)]
pub fn parse_records(text: &str, side: usize) -> Result<Vec<Ts<RecordState>>, JsError> {
    states(Record::all_from_text(text, BoardSize::new(side)?)?.into_iter().map(Ok))
}

/// Reads all the games in the bytes of a file.
#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(bytes: &[u8], side: usize) -> Result<Vec<Ts<RecordState>>, JsError> {
    states(Reader::new(bytes).size(BoardSize::new(side)?))
}

/// Writes records in the format of this name.
#[wasm_bindgen(js_name = writeRecords)]
pub fn write_records(records: Vec<Ts<RecordState>>, format: &str) -> Result<Ts<Written>, JsError> {
    let (mut writer, mut dropped) = (Writer::new(Vec::new(), format.parse()?), Vec::new());
    for (index, record) in records.into_iter().enumerate() {
        let refuse = |error| JsError::new(&format!("game {}: {error}", index + 1));
        for omission in writer.write(&record.to_rust()?.record()?).map_err(refuse)? {
            dropped.extend(Some(omission.to_string()).filter(|it| !dropped.contains(it)));
        }
    }
    Ok(Written { text: String::from_utf8(writer.into_inner())?, dropped }.into_ts()?)
}
