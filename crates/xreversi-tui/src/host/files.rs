//! Games from elsewhere, and saving this one by name.

use std::path::Path;

use xreversi_formats::{Format, Reader, Record, Writer};
use xreversi_session::Action;

use super::Host;
use super::dialogs::Notice;
use super::store::write_whole;

impl Host {
    /// Reads a file, and takes up its first game.
    pub(crate) fn open(&mut self, path: &Path) {
        let read = Reader::open(path).map_err(|error| error.to_string()).and_then(|reader| {
            reader
                .size(self.session.game().size())
                .take(2)
                .collect::<Result<_, _>>()
                .map_err(|error| error.to_string())
        });
        self.take_first(read.map_err(|cause| format!("{}: {cause}", path.display())));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.take_first(
            Record::all_from_text(text, self.session.game().size())
                .map_err(|error| error.to_string()),
        );
    }

    fn take_first(&mut self, records: Result<Vec<Record>, String>) {
        let first = records.and_then(|records| {
            let has_more = records.len() > 1;
            Ok((records.into_iter().next().ok_or("there is no game in it")?, has_more))
        });
        match first {
            Ok((record, has_more)) => {
                self.is_one_of_several = has_more;
                self.act(Action::Load(Box::new(record)));
            }
            Err(cause) => self.notify(Notice::Text("That cannot be read", format!("{cause}."))),
        }
    }

    /// Saves in the format that the name asks for, or else as SGF, and asks before replacing.
    pub(crate) fn save_to(&mut self, path: &Path) {
        match path.exists() {
            true => self.notify(Notice::Overwrite(path.into())),
            false => self.save_as(path),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) {
        let (format, name) = (Format::from_path(path).unwrap_or(Format::Sgf), path.display());
        let mut writer = Writer::new(Vec::new(), format);
        let saved = writer
            .write(self.session.record())
            .map_err(|error| error.to_string())
            .and_then(|omissions| {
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
                Notice::Text("Saved in part", text)
            }
            Err(cause) => Notice::Text("Not saved", format!("{name}: {cause}.")),
        };
        self.notify(notice);
    }
}
