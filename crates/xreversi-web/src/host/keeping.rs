//! Keeping the session's games. The worker has the database, and an entry crosses as JSON.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_formats::{Link, Record};
use xreversi_session::messages::Message;
use xreversi_session::{self as session, Card, Entry, Found, Placement, friend_game_id};

use crate::bindings::Host;
use crate::messages::Effect;

/// What to look for in the database. With neither, nothing.
#[derive(Debug, Serialize, Tsify)]
pub struct Lookup {
    id: Option<String>,
    fingerprint: Option<String>,
}

/// The entry for a game that release 0.1 stored at this time, unless nothing has happened in it.
#[wasm_bindgen(js_name = olderEntry)]
pub fn older_entry(sgf: &str, time: f64) -> Result<Option<String>, JsError> {
    let entry = Entry::of_newcomer(&Record::from_saved(sgf)?.into(), time as u64)?;
    Ok(entry.as_ref().map(serde_json::to_string).transpose()?)
}

/// The id under which the game of a friend's link is kept, if it is such a link.
#[wasm_bindgen(js_name = keptId)]
pub fn kept_id_of(link: &str) -> Option<String> {
    link.parse::<Link>().ok()?.invitation.map(friend_game_id)
}

#[wasm_bindgen]
impl Host {
    /// What to look for before the next [`place`](Self::place), if any game has yet to be placed.
    pub fn lookup(&mut self) -> Result<Option<Ts<Lookup>>, JsError> {
        let lookup = self.keeper.lookup().map(|lookup| match lookup {
            session::Lookup::Nothing => Lookup { id: None, fingerprint: None },
            session::Lookup::Id(id) => Lookup { id: Some(id), fingerprint: None },
            session::Lookup::Fingerprint(it) => Lookup { id: None, fingerprint: Some(it) },
        });
        Ok(lookup.map(|lookup| lookup.into_ts()).transpose()?)
    }

    /// Takes the card that was found, if any, and gives the entry to store, if any. `now` is in
    /// milliseconds since 1970.
    pub fn place(&mut self, card: Option<String>, now: f64) -> Result<Option<String>, JsError> {
        let card = card.map(|json| serde_json::from_str::<Card>(&json));
        let found = match &card {
            None => Found::Nothing,
            Some(Err(_)) => Found::Unreadable,
            Some(Ok(card)) => Found::Card(card),
        };
        let placement = self.keeper.place(found, now as u64);
        self.trouble = placement.is_err().then(|| Message::new("game-too-long"));
        match placement {
            Ok(Placement::Write(entry)) => {
                self.are_games_due |=
                    !entry.card.score.is_empty() && self.session.mode() == session::Mode::Game;
                return Ok(Some(serde_json::to_string(&entry)?));
            }
            Ok(Placement::Deleted) => {
                self.session.drop_game();
                self.carry_out_effects();
                self.effects.push(Effect::Toast { text: Message::of_deletion() });
            }
            Ok(Placement::Nothing) | Err(_) => {}
        }
        Ok(None)
    }

    /// Says whether the lookup and the placement have reached the disk.
    pub fn finish(&mut self, is_stored: bool) {
        if !is_stored {
            self.keeper.fail();
            self.trouble = Some(Message::new("storage-full"));
        }
        self.copy_game();
        self.effects.push(Effect::Stored { trouble: self.trouble.clone() });
    }
}

impl Host {
    /// A game that is too long to read back leaves the last copy as it is.
    pub(crate) fn copy_game(&mut self) {
        if let Some(Ok(sgf)) = self.keeper.copy() {
            let is_for_next_tab = self.keeper.is_blank() && self.has_acted;
            self.effects.retain(|effect| !matches!(effect, Effect::SaveCopy { .. }));
            self.effects.push(Effect::SaveCopy { sgf, is_for_next_tab });
        }
    }
}
