//! Keeping the person's progress. The worker has the database, and the progress crosses as JSON.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_session::messages::Message;
use xreversi_session::{LoadError, Progress};

use crate::bindings::Host;
use crate::messages::Effect;

/// What to do with the stored progress.
#[derive(Debug, Serialize, Tsify)]
pub struct Merged {
    /// To be stored in its place. With none, it stays as it is.
    json: Option<String>,
    /// Whether to keep it under another key first.
    is_damaged: bool,
}

#[wasm_bindgen]
impl Host {
    /// Whether to call [`merge_progress`](Self::merge_progress). It says so once for each change.
    #[wasm_bindgen(js_name = takeProgressDue)]
    pub fn take_progress_due(&mut self) -> bool {
        std::mem::take(&mut self.is_progress_due)
    }

    /// Takes in the stored progress, and says what to store.
    #[wasm_bindgen(js_name = mergeProgress)]
    pub fn merge_progress(&mut self, stored: Option<String>) -> Result<Ts<Merged>, JsError> {
        let stored =
            stored.map_or(Ok(Progress::default()), |it| Progress::from_json(it.as_bytes()));
        let had_names = self.session.progress().names().map(<[_]>::to_vec);
        stored.iter().for_each(|stored| self.session.merge_progress(stored));
        let progress = self.session.progress();
        self.are_games_due |= progress.names() != had_names.as_deref();
        let is_damaged = matches!(stored, Err(LoadError::Damaged(_)));
        let is_behind = is_damaged || stored.as_ref().is_ok_and(|stored| stored != progress);
        let json = is_behind.then(|| progress.to_json());
        if let Err(error) = stored {
            let text = Message::new("progress-left").with("cause", error.to_string());
            self.effects.push(Effect::Toast { text });
        }
        Ok(Merged { json, is_damaged }.into_ts()?)
    }

    /// Whether to call [`set_kept_games`](Self::set_kept_games). It says so once for each change.
    #[wasm_bindgen(js_name = takeGamesDue)]
    pub fn take_games_due(&mut self) -> bool {
        std::mem::take(&mut self.are_games_due) && self.session.progress().names().is_some()
    }

    /// Whether the kept game with this card is a finished one of the person's.
    #[wasm_bindgen(js_name = isOwnGame)]
    pub fn is_own_game(&self, card: &str) -> bool {
        serde_json::from_str(card)
            .is_ok_and(|card| self.session.progress().side_in(&card).is_some())
    }

    /// Takes the kept games, the latest first, each as an entry on a line of its own.
    #[wasm_bindgen(js_name = setKeptGames)]
    pub fn set_kept_games(&mut self, entries: &str) {
        self.session.set_kept_games(entries.lines().flat_map(serde_json::from_str));
        self.carry_out_effects();
    }
}

impl Host {
    /// Takes the progress of a backup, which the library has read before.
    pub(crate) fn restore(&mut self, json: &str) {
        Progress::from_json(json.as_bytes()).iter().for_each(|it| self.session.merge_progress(it));
        (self.is_progress_due, self.are_games_due) = (true, true);
    }
}
