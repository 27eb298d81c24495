//! The module that reads other people's files, and lists and explores their games. A game leaves it
//! as SGF.

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_core::{BoardSize, Position};
use xreversi_formats::{Collection, Format, MoveStats, Reader, Record, Writer, printable};
use xreversi_session::english::News;

/// The games on a page of the list.
const PAGE: usize = 50;

/// The games of some files.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Library(Collection);

/// What was read.
#[derive(Debug, Serialize, Tsify)]
pub struct Contents {
    games: usize,
    /// The title and the text of a notice, if any game was left out.
    damage: Option<(String, String)>,
}

/// A page of the games that were found.
#[derive(Debug, Serialize, Tsify)]
pub struct GameList {
    found: usize,
    pages: usize,
    rows: Vec<GameRow>,
}

#[derive(Debug, Serialize, Tsify)]
struct GameRow {
    index: usize,
    black: String,
    white: String,
    score: String,
    year: Option<u16>,
    event: String,
}

/// What was played from a position.
#[derive(Debug, Serialize, Tsify)]
pub struct Explored {
    games: usize,
    moves: Vec<ExploredMove>,
}

#[derive(Debug, Serialize, Tsify)]
struct ExploredMove {
    name: String,
    games: usize,
    /// The first mover's wins, the draws, and the second mover's wins.
    results: [usize; 3],
    /// The share of the points that the side to move took.
    score: Option<f64>,
}

#[wasm_bindgen]
impl Library {
    /// Reads pasted text. A transcript that names no board is on one of this side.
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: &str, side: usize) -> Result<Self, JsError> {
        let records = Record::all_from_text(text, BoardSize::new(side)?)?;
        Ok(Self(Collection::read(records.into_iter().map(Ok))?))
    }

    /// Reads files as one, with WTHOR's names if its two files of them are there too.
    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(
        names: Vec<String>,
        contents: Vec<Uint8Array>,
        side: usize,
    ) -> Result<Self, JsError> {
        let (size, mut files) = (BoardSize::new(side)?, Vec::from_iter(names.iter().zip(contents)));
        let [players, events] = ["WTHOR.JOU", "WTHOR.TRN"].map(|wanted| {
            let at = files.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted));
            at.filter(|_| files.len() > 1).map(|at| files.remove(at).1.to_vec()).unwrap_or_default()
        });
        let records = files.iter().flat_map(|(_, bytes)| {
            let reader = Reader::new(std::io::Cursor::new(bytes.to_vec()));
            reader.size(size).wthor_names(players.clone(), events.clone())
        });
        Ok(Self(Collection::read(records)?))
    }

    /// What it holds.
    pub fn contents(&self) -> Result<Ts<Contents>, JsError> {
        let damage = News::of_damage(&self.0).notice.map(|(title, text)| (title.into(), text));
        Ok(Contents { games: self.0.summaries().len(), damage }.into_ts()?)
    }

    /// The game with this number, as SGF.
    pub fn extract(&self, index: usize) -> Result<String, JsError> {
        let record = self.0.record(index).ok_or_else(|| JsError::new("there is no game in it"))?;
        let mut writer = Writer::new(Vec::new(), Format::Sgf);
        writer.write(&record)?;
        Ok(String::from_utf8(writer.into_inner())?)
    }

    /// A page, from 0, of the games that match the query and reach any position that is given.
    pub fn find(
        &self,
        query: &str,
        position: Option<String>,
        page: usize,
    ) -> Result<Ts<GameList>, JsError> {
        let position = position.map(|text| text.parse::<Position>()).transpose()?;
        let found = self.0.find(query, position.map(|it| self.0.explore(it)).as_ref());
        let text = |it: &Option<String>| format!("{:.80}", printable(it.as_deref().unwrap_or("")));
        let rows = found.chunks(PAGE).nth(page).unwrap_or_default().iter();
        let rows = rows.filter_map(|&index| self.0.summary(index)).map(|summary| GameRow {
            index: summary.index,
            black: text(&summary.black),
            white: text(&summary.white),
            score: summary.score(),
            year: summary.year,
            event: text(&summary.event),
        });
        let pages = found.len().div_ceil(PAGE);
        Ok(GameList { found: found.len(), pages, rows: rows.collect() }.into_ts()?)
    }

    /// What was played from this position.
    pub fn explore(&self, position: &str) -> Result<Ts<Explored>, JsError> {
        let position: Position = position.parse()?;
        let explorer = self.0.explore(position);
        let row = |stats: MoveStats| ExploredMove {
            name: stats.played.to_string(),
            games: stats.games,
            results: [stats.black_wins, stats.draws, stats.white_wins],
            score: stats.score(position.to_move()),
        };
        let moves = explorer.moves().into_iter().map(row).collect();
        Ok(Explored { games: explorer.games().len(), moves }.into_ts()?)
    }
}

fn main() {}
