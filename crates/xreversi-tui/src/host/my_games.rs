//! What the person does to My games: listing, opening, deleting, keeping, exploring and backing up.

use std::fmt::Display;
use std::time::SystemTime;

use xreversi_formats::Record;
use xreversi_session::messages::Message;
use xreversi_session::{Library, PlayAction, StudyAction};

use super::Host;
use super::dialogs::Notice;
use super::game_folder::GameFolder;
use super::store::milliseconds;

impl Host {
    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// Does something to the folder of games, or tells why that cannot be done.
    fn in_folder<T, E: Display>(
        &mut self,
        act: impl FnOnce(&GameFolder) -> Result<T, E>,
    ) -> Option<T> {
        let cause = match self.store.my_games.as_ref().map(|folder| (folder.path(), act(folder))) {
            Some((_, Ok(result))) => return Some(result),
            Some((path, Err(error))) => format!("{}: {error}.", path.display()),
            None => "There is no folder to keep games in.".into(),
        };
        self.notify(Notice::Text("My games", cause));
        None
    }

    /// Reads My games anew, and says how many files had to be left out.
    pub(crate) fn read_library(&mut self) -> Option<usize> {
        let (library, unreadable) = self.in_folder(GameFolder::library)?;
        self.library = library;
        Some(unreadable)
    }

    /// Takes up a game. Nobody is asked, unless that would lose the one on show.
    pub(super) fn load(&mut self, record: Record) {
        if self.keeps_games() {
            self.session.mark_saved();
        }
        self.act(PlayAction::Load(Box::new(record)));
    }

    pub(crate) fn open_kept(&mut self, place: usize) {
        if let Some(record) = self.library.entry(place).and_then(|entry| entry.record()) {
            self.load(record);
        }
    }

    /// Deletes the game in this place, or brings it back.
    pub(crate) fn toggle_deleted(&mut self, place: usize) -> Option<()> {
        let card = self.library.entry(place)?.card.clone();
        self.in_folder(|folder| folder.set_deleted(&card.id, !card.is_deleted))?;
        self.library.set_deleted(&card.id, !card.is_deleted);
        self.keeper.refresh();
        self.save_games();
        Some(())
    }

    /// Keeps the games with these numbers in the file's list, and says what came of it.
    pub(crate) fn keep(&mut self, numbers: &[usize]) -> Option<String> {
        let games = self.session.collection()?.clone();
        self.admit(numbers.iter().filter_map(|&number| games.record(number)))
    }

    pub(super) fn admit(&mut self, records: impl IntoIterator<Item = Record>) -> Option<String> {
        let now = milliseconds(SystemTime::now());
        let admission = self.in_folder(|folder| folder.admit(records, now))?;
        if let Some(progress) = &admission.progress {
            self.session.merge_progress(progress);
            self.save_progress();
        }
        Some(Message::of_admission(&admission).to_string())
    }

    /// Has the explorer run on My games, in place of a file's.
    pub(crate) fn explore_library(&mut self) -> Option<()> {
        self.read_library()?;
        self.session.set_collection(self.library.collection());
        self.act(StudyAction::Study);
        Some(())
    }
}
