//! Games from elsewhere, and saving this one.

use std::path::Path;

use xreversi_core::Color;
use xreversi_formats::{Format, Reader, Record, Writer};

use super::seats::kind_of;
use super::{Action, Question, Table};
use crate::settings::Who;
use crate::store::write_whole;

impl Table {
    pub(super) fn save(&mut self) {
        self.store.save_game(&self.record);
        self.tell_troubles();
    }

    /// Takes up a game, with the players that are `given`, or else those that it names, or else
    /// the present ones. The computer waits to be told to go on.
    pub(super) fn load(&mut self, record: Record, given: [Option<Who>; 2]) {
        let present = Color::ALL.map(|color| self.who(color));
        let named = Color::ALL.map(|color| record.player(color).and_then(Who::from_name));
        self.replace_game(record);
        for color in Color::ALL {
            let (side, seat) = (color as usize, self.seat(color));
            self.settings.players[seat] = given[side].or(named[side]).unwrap_or(present[side]);
        }
        let game = &self.record.game;
        self.settings.size = game.size();
        self.settings.opening = game.opening().map_or(self.settings.opening, kind_of);
        self.settings.handicap = game.handicap().map(|handicap| self.reseated(handicap));
        self.settle();
        self.is_paused = self.game().to_move().is_some_and(|color| self.who(color) != Who::Person);
    }

    /// Reads a file, and takes up its first game.
    pub(crate) fn open(&mut self, path: &Path) {
        let read = Reader::open(path).map_err(|error| error.to_string()).and_then(|reader| {
            reader
                .size(self.game().size())
                .take(2)
                .collect::<Result<_, _>>()
                .map_err(|error| error.to_string())
        });
        self.take_first(read.map_err(|cause| format!("{}: {cause}", path.display())));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.take_first(
            Record::all_from_text(text, self.game().size()).map_err(|error| error.to_string()),
        );
    }

    fn take_first(&mut self, records: Result<Vec<Record>, String>) {
        let first = records.and_then(|records| {
            let has_more = records.len() > 1;
            Ok((records.into_iter().next().ok_or("there is no game in it")?, has_more))
        });
        match first {
            Ok((record, has_more)) => self.act(Action::Load { record: Box::new(record), has_more }),
            Err(cause) => self
                .questions
                .push_back(Question::Notice("That cannot be read", format!("{cause}."))),
        }
    }

    /// Saves in the format that the name asks for, or else as SGF, and asks before replacing.
    pub(crate) fn save_to(&mut self, path: &Path) {
        match path.exists() {
            true => self.questions.push_back(Question::Overwrite(path.into())),
            false => self.save_as(path),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) {
        let (format, name) = (Format::from_path(path).unwrap_or(Format::Sgf), path.display());
        let mut writer = Writer::new(Vec::new(), format);
        let saved =
            writer.write(&self.record).map_err(|error| error.to_string()).and_then(|omissions| {
                write_whole(path, &writer.into_inner())
                    .map(|()| omissions)
                    .map_err(|error| error.to_string())
            });
        let notice = match saved {
            Ok(omissions) if omissions.is_empty() => return self.say(format!("Saved as {name}")),
            Ok(omissions) => {
                let omissions: Vec<_> = omissions.iter().map(ToString::to_string).collect();
                let text = format!(
                    "{name} is written, but {format} drops {}. SGF keeps everything.",
                    omissions.join(", ")
                );
                Question::Notice("Saved in part", text)
            }
            Err(cause) => Question::Notice("Not saved", format!("{name}: {cause}.")),
        };
        self.questions.push_back(notice);
    }
}
