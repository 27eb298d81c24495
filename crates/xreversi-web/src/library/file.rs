//! The games of some files, or of pasted text.

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_core::BoardSize;
use xreversi_formats::{Collection, Format, Reader, Record, Writer, printable};
use xreversi_session::Library;
use xreversi_session::messages::Message;

use crate::PAGE;
use crate::explored::{Explored, explore, explorer_of};

/// The games of some files.
#[wasm_bindgen]
#[derive(Debug)]
pub struct FileGames(pub(crate) Collection);

/// What was read.
#[derive(Debug, Serialize, Tsify)]
pub struct Contents {
    games: usize,
    /// Whether it is a backup of My games.
    is_backup: bool,
    /// The title and the text of a notice, if any game was left out.
    damage: Option<(Message, Message)>,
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

#[wasm_bindgen]
impl FileGames {
    /// Reads pasted text. A transcript that names no board is on one of this side, if it fits.
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: &str, side: usize) -> Result<Self, JsError> {
        let read = |size| Collection::read(Record::all_from_text(text, size)?.into_iter().map(Ok));
        Ok(Self(Collection::on_fitting_board(BoardSize::new(side)?, read)?))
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
        let read = |size| {
            Collection::read(files.iter().flat_map(|(_, bytes)| {
                let reader = Reader::new(std::io::Cursor::new(bytes.to_vec()));
                reader.size(size).wthor_names(players.clone(), events.clone())
            }))
        };
        Ok(Self(Collection::on_fitting_board(size, read)?))
    }

    /// What it holds.
    pub fn contents(&self) -> Result<Ts<Contents>, JsError> {
        let damage = Message::of_damage(&self.0);
        let is_backup = Library::is_backup(&self.0);
        Ok(Contents { games: self.0.summaries().len(), is_backup, damage }.into_ts()?)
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
        let found = self.numbers(query, position)?;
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

    /// The numbers of all the games that [`find`](Self::find) has pages of.
    pub fn numbers(&self, query: &str, position: Option<String>) -> Result<Vec<usize>, JsError> {
        let explorer = position.map(|it| explorer_of(&self.0, &it)).transpose()?;
        Ok(self.0.find(query, explorer.as_ref()))
    }

    /// What was played from this position.
    pub fn explore(&self, position: &str) -> Result<Ts<Explored>, JsError> {
        explore(&self.0, position)
    }
}
