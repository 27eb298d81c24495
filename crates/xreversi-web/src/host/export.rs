//! The game as a file to download.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xreversi_formats::{Drawing, Format, Writer};
use xreversi_session::Session;
use xreversi_session::english::file_name;

/// A format, by the extension of its files.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Export {
    Sgf,
    Ggf,
    Pgn,
    Txt,
    Obf,
    Svg,
}

/// The game in a format.
#[derive(Debug, Serialize, Tsify)]
pub struct Download {
    format: Export,
    /// That of the file, without its extension.
    name: String,
    /// None if the format cannot hold the game.
    text: Option<String>,
    /// Why not, or what it leaves out.
    caveat: Option<String>,
}

impl Export {
    pub(crate) fn of(self, session: &Session, today: &str) -> Download {
        let record = session.record_to_share();
        let name = file_name(&record, today);
        let format = match self {
            Self::Sgf => Format::Sgf,
            Self::Ggf => Format::Ggf,
            Self::Pgn => Format::Pgn,
            Self::Txt => Format::Transcript,
            Self::Obf => Format::Obf,
            Self::Svg => {
                let text = Some(Drawing::of_record(&record).numbers(true).to_string());
                return Download { format: self, name, text, caveat: None };
            }
        };
        let mut writer = Writer::new(Vec::new(), format);
        let (text, caveat) = match writer.write(&record) {
            Ok(omissions) => {
                let dropped: Vec<_> = omissions.iter().map(ToString::to_string).collect();
                let caveat = format!("This leaves out {}.", dropped.join("; "));
                (
                    String::from_utf8(writer.into_inner()).ok(),
                    (!dropped.is_empty()).then_some(caveat),
                )
            }
            Err(error) => (None, Some(format!("Sorry: {error}."))),
        };
        Download { format: self, name, text, caveat }
    }
}
