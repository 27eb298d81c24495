//! Games from elsewhere, and saving this one by name.

use std::fmt::Display;
use std::path::Path;

use xreversi_files::{FileError, Keep, Replacement};
use xreversi_formats::{Collection, Format, Reader, Record, Writer};
use xreversi_session::messages::Message;
use xreversi_session::{Library, Mode};

use super::dialogs::{Notice, Saving};
use super::store::write_whole;
use super::{Host, List};

impl Host {
    /// Reads a file, and takes up its game, or lists them if there are several.
    pub(crate) fn open(&mut self, path: &Path) {
        let read = Collection::on_fitting_board(self.session.game().size(), |size| {
            Collection::read(Reader::open(path)?.size(size))
        });
        self.take_games(read.map_err(|cause| format!("{}: {cause}", path.display())));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let games = Collection::on_fitting_board(self.session.game().size(), |size| {
            Collection::read(Record::all_from_text(text, size)?.into_iter().map(Ok))
        });
        self.take_games(games.map_err(|error| error.to_string()));
    }

    fn take_games(&mut self, games: Result<Collection, String>) {
        let cause = match games {
            Ok(games) if games.summaries().len() + games.damaged() > 1 => {
                return self.take_collection(games);
            }
            Ok(games) => match games.record(1) {
                Some(record) => {
                    self.restore(&games);
                    return self.load(record);
                }
                None => "there is no game in it".into(),
            },
            Err(cause) => cause,
        };
        self.notify(Notice::Text("That cannot be read", format!("{cause}.")));
    }

    pub(crate) fn take_collection(&mut self, games: Collection) {
        if let Some((title, text)) = Message::of_damage(&games) {
            self.notify(Notice::Message(title, text));
        }
        self.new_list = Some(if self.restore(&games) { List::MyGames } else { List::OfFile });
        self.session.set_collection(games);
    }

    /// Puts the games of a backup into My games, and says whether it is one.
    fn restore(&mut self, games: &Collection) -> bool {
        let records = || games.summaries().iter().filter_map(|it| games.record(it.index));
        let is_backup = Library::is_backup(games);
        let outcome = (is_backup && self.store.my_games.is_some()).then(|| self.admit(records()));
        outcome.flatten().map(|outcome| self.say(outcome)).is_some()
    }

    /// Asks before replacing a file.
    pub(crate) fn save_to(&mut self, path: &Path, what: Saving) {
        if !path.exists() {
            return self.save_as(path, what, Keep::Games);
        }
        let loss = match Replacement::begin(path, Keep::Games) {
            Ok(_) => None,
            Err(FileError::WouldLose(loss)) => Some(loss),
            Err(cause) => return self.notify(not_saved(path, cause)),
        };
        self.notify(Notice::Overwrite { path: path.into(), what, loss });
    }

    pub(super) fn save_as(&mut self, path: &Path, what: Saving, keep: Keep) {
        match what {
            Saving::Game => self.save_game_as(path, keep),
            Saving::Backup if self.read_library().is_none() => {}
            Saving::Backup => {
                self.session.merge_progress(&self.store.load_progress());
                let backup = self.library.backup(self.session.progress());
                match write_whole(path, backup.as_bytes(), keep) {
                    Ok(()) => self.say(format!("All your games are in {}", path.display())),
                    Err(cause) => self.notify(not_saved(path, cause)),
                }
            }
        }
    }

    /// Saves in the format that the name asks for, or else as SGF.
    fn save_game_as(&mut self, path: &Path, keep: Keep) {
        let (format, name) = (Format::from_path(path).unwrap_or(Format::Sgf), path.display());
        let mut writer = Writer::new(Vec::new(), format);
        let saved = writer
            .write(&self.session.record_to_share())
            .map_err(|error| error.to_string())
            .and_then(|omissions| {
                write_whole(path, &writer.into_inner(), keep)
                    .map(|()| omissions)
                    .map_err(|error| error.to_string())
            });
        let notice = match saved {
            Ok(omissions) if omissions.is_empty() => {
                if self.session.mode() != Mode::Editor {
                    self.session.mark_saved();
                }
                return self.say(format!("Saved as {name}"));
            }
            Ok(omissions) => {
                let omissions: Vec<_> = omissions.iter().map(ToString::to_string).collect();
                let advice = if format == Format::Sgf { "" } else { " SGF keeps more." };
                let dropped = omissions.join(", ");
                let text = format!("{name} is written, but {format} drops {dropped}.{advice}");
                Notice::Text("Saved in part", text)
            }
            Err(cause) => not_saved(path, cause),
        };
        self.notify(notice);
    }
}

fn not_saved(path: &Path, cause: impl Display) -> Notice {
    Notice::Text("Not saved", format!("{}: {cause}.", path.display()))
}
