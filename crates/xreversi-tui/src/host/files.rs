//! Games from elsewhere, and saving this one by name.

use std::fmt::Display;
use std::path::Path;

use xreversi_files::{FileError, Keep, Replacement};
use xreversi_formats::{Collection, Format, Reader, Record, Writer};
use xreversi_session::PlayAction;
use xreversi_session::english::News;

use super::Host;
use super::dialogs::Notice;
use super::store::write_whole;

impl Host {
    /// Reads a file, and takes up its game, or lists them if there are several.
    pub(crate) fn open(&mut self, path: &Path) {
        let read = Reader::open(path).map_err(|error| error.to_string()).and_then(|reader| {
            let reader = reader.size(self.session.game().size());
            Collection::read(reader).map_err(|error| error.to_string())
        });
        self.take_games(read.map_err(|cause| format!("{}: {cause}", path.display())));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let records = Record::all_from_text(text, self.session.game().size());
        let games = records.and_then(|records| Collection::read(records.into_iter().map(Ok)));
        self.take_games(games.map_err(|error| error.to_string()));
    }

    fn take_games(&mut self, games: Result<Collection, String>) {
        let cause = match games {
            Ok(games) if games.summaries().len() + games.damaged() > 1 => {
                return self.take_collection(games);
            }
            Ok(games) => match games.record(1) {
                Some(record) => return self.act(PlayAction::Load(Box::new(record))),
                None => "there is no game in it".into(),
            },
            Err(cause) => cause,
        };
        self.notify(Notice::Text("That cannot be read", format!("{cause}.")));
    }

    pub(crate) fn take_collection(&mut self, games: Collection) {
        self.tell(News::of_damage(&games));
        self.session.set_collection(games);
        self.has_new_list = true;
    }

    /// Saves in the format that the name asks for, or else as SGF, and asks before replacing.
    pub(crate) fn save_to(&mut self, path: &Path) {
        if !path.exists() {
            return self.save_as(path, Keep::Games);
        }
        let loss = match Replacement::begin(path, Keep::Games) {
            Ok(_) => None,
            Err(FileError::WouldLose(loss)) => Some(loss),
            Err(cause) => return self.notify(not_saved(path, cause)),
        };
        self.notify(Notice::Overwrite { path: path.into(), loss });
    }

    pub(super) fn save_as(&mut self, path: &Path, keep: Keep) {
        let (format, name) = (Format::from_path(path).unwrap_or(Format::Sgf), path.display());
        let mut writer = Writer::new(Vec::new(), format);
        let saved = writer
            .write(self.session.record())
            .map_err(|error| error.to_string())
            .and_then(|omissions| {
                write_whole(path, &writer.into_inner(), keep)
                    .map(|()| omissions)
                    .map_err(|error| error.to_string())
            });
        let notice = match saved {
            Ok(omissions) if omissions.is_empty() => {
                self.session.mark_saved();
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
