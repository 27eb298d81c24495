//! The person's own games. An entry crosses as JSON, in the form in which it is stored.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_formats::{Collection, printable};
use xreversi_session::messages::{Listing, Message, Vocabulary};
use xreversi_session::{Entry, Library, Palette, Progress};

use crate::PAGE;
use crate::explored::{Explored, explore, explorer_of};
use crate::file::FileGames;

/// My games, as they were when they were read from storage.
#[wasm_bindgen]
#[derive(Debug)]
pub struct MyGames {
    library: Library,
    /// Made when it is first explored, since that has to read every game.
    collection: OnceCell<Collection>,
    /// How many entries could not be read.
    #[wasm_bindgen(readonly)]
    pub unreadable: usize,
}

/// Which games to list.
#[derive(Debug, Deserialize, Tsify)]
pub struct Search {
    text: String,
    is_deleted: bool,
    /// A position that the games must reach.
    position: Option<String>,
    /// The page of the list, from 0.
    page: usize,
    #[tsify(type = "string")]
    palette: Palette,
}

/// A page of the games that were found.
#[derive(Debug, Serialize, Tsify)]
pub struct KeptList {
    /// How many there are with no search.
    all: usize,
    found: usize,
    pages: usize,
    rows: Vec<KeptRow>,
}

#[derive(Debug, Serialize, Tsify)]
struct KeptRow {
    id: String,
    place: usize,
    date: String,
    size: String,
    players: [Message; 2],
    result: Message,
    about: Vec<Message>,
    is_annotated: bool,
    is_deleted: bool,
}

/// What came of keeping a file's games.
#[derive(Debug, Serialize, Tsify)]
pub struct Admitted {
    /// The entries to be stored.
    entries: Vec<String>,
    outcome: Message,
    /// The progress in a backup, for the session.
    progress: Option<String>,
}

#[wasm_bindgen]
impl MyGames {
    /// `entries` has one on each line. `utc_offset` is in seconds.
    #[wasm_bindgen(constructor)]
    pub fn new(entries: &str, utc_offset: i32) -> Self {
        let read: Vec<Entry> = entries.lines().flat_map(serde_json::from_str).collect();
        let unreadable = entries.lines().count() - read.len();
        Self { library: Library::new(read, utc_offset), collection: OnceCell::new(), unreadable }
    }

    /// A page of the list.
    pub fn find(&self, search: Ts<Search>) -> Result<Ts<KeptList>, JsError> {
        let Search { text, is_deleted, position, page, palette } = search.to_rust()?;
        let find = if is_deleted { Library::find_deleted } else { Library::find };
        let mut found = find(&self.library, &text);
        if let Some(position) = position.filter(|_| !is_deleted) {
            let explorer = explorer_of(self.collection(), &position)?;
            found.retain(|place| explorer.games().binary_search(&(place + 1)).is_ok());
        }
        let rows = found.chunks(PAGE).nth(page).unwrap_or_default().iter();
        let rows = rows.filter_map(|&place| self.row(place, Vocabulary::of(palette))).collect();
        let (all, pages) = (find(&self.library, "").len(), found.len().div_ceil(PAGE));
        Ok(KeptList { all, found: found.len(), pages, rows }.into_ts()?)
    }

    /// The game in this place, as SGF.
    pub fn extract(&self, place: usize) -> Option<String> {
        self.library.entry(place).map(|entry| entry.sgf.clone())
    }

    /// Notes that a game has been deleted in storage, or brought back.
    #[wasm_bindgen(js_name = setDeleted)]
    pub fn set_deleted(&mut self, id: &str, is_deleted: bool) {
        self.library.set_deleted(id, is_deleted);
        self.collection.take();
    }

    /// What was played from this position.
    pub fn explore(&self, position: &str) -> Result<Ts<Explored>, JsError> {
        explore(self.collection(), position)
    }

    /// All the games, and the stored progress if it can be read, as one file.
    pub fn backup(&self, progress: Option<String>) -> String {
        let progress = progress.and_then(|json| Progress::from_json(json.as_bytes()).ok());
        self.library.backup(&progress.unwrap_or_default())
    }

    /// Says what to store to keep the games with these numbers. `now` is in milliseconds since 1970.
    pub fn admit(
        &self,
        file: &FileGames,
        numbers: &[usize],
        now: f64,
    ) -> Result<Ts<Admitted>, JsError> {
        let records = numbers.iter().filter_map(|&number| file.0.record(number));
        let admission = self.library.admit(records, now as u64);
        let entries =
            admission.entries.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        let progress = admission.progress.as_ref().map(Progress::to_json);
        Ok(Admitted { entries, outcome: Message::of_admission(&admission), progress }.into_ts()?)
    }
}

impl MyGames {
    fn collection(&self) -> &Collection {
        self.collection.get_or_init(|| self.library.collection())
    }

    fn row(&self, place: usize, words: Vocabulary) -> Option<KeptRow> {
        let card = &self.library.entry(place)?.card;
        let Listing { players, result, about, .. } = Listing::of(card, words);
        Some(KeptRow {
            id: card.id.clone(),
            place,
            date: printable(&self.library.date_of(card)).into(),
            size: card.size.to_string(),
            players,
            result,
            about,
            is_annotated: card.is_annotated,
            is_deleted: card.is_deleted,
        })
    }
}
