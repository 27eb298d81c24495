//! The game as a file to download.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xreversi_core::{Game, Move, Symmetry};
use xreversi_formats::{Drawing, Format, Writer};
use xreversi_session::messages::Message;
use xreversi_session::{Session, file_name};

/// A format, by the extension of its files.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    Sgf,
    Ggf,
    Pgn,
    Txt,
    Obf,
    Svg,
    /// The page makes it from the SVG.
    Png,
}

/// What to download.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Export {
    format: FileFormat,
    /// How a picture is turned: the place of a symmetry among all eight.
    orientation: usize,
}

/// The game in a format.
#[derive(Debug, Serialize, Tsify)]
pub struct Download {
    format: FileFormat,
    /// The name of the file, without its extension.
    name: String,
    /// The file's text, or none if the format cannot hold the game.
    text: Option<String>,
    /// Why not, or what it leaves out.
    caveat: Option<Message>,
}

impl Export {
    pub(crate) fn of(self, session: &Session, today: &str) -> Download {
        let record = session.record_to_share();
        let download = |text, caveat| Download {
            format: self.format,
            name: file_name(&record, today),
            text,
            caveat,
        };
        let format = match self.format {
            FileFormat::Sgf => Format::Sgf,
            FileFormat::Ggf => Format::Ggf,
            FileFormat::Pgn => Format::Pgn,
            FileFormat::Txt => Format::Transcript,
            FileFormat::Obf => Format::Obf,
            FileFormat::Svg | FileFormat::Png => {
                return download(Some(self.picture(session)), None);
            }
        };
        let mut writer = Writer::new(Vec::new(), format);
        match writer.write(&record) {
            Ok(omissions) => {
                let dropped: Vec<_> = omissions.iter().map(ToString::to_string).collect();
                let caveat = Message::new("leaves-out").with("what", dropped.join("; "));
                download(
                    String::from_utf8(writer.into_inner()).ok(),
                    (!dropped.is_empty()).then_some(caveat),
                )
            }
            Err(error) => {
                download(None, Some(Message::new("sorry").with("cause", error.to_string())))
            }
        }
    }

    /// The position on show, with its marks and its discs numbered.
    fn picture(self, session: &Session) -> String {
        let moves = &session.line().moves()[..session.shown().moves];
        let placements = moves.iter().filter(|&&m| m != Move::Pass).count();
        let game: Game = session.line().up_to(placements).unwrap_or_default();
        let drawing = Drawing::of_game(&game).numbers(true).marks(session.marks().cloned());
        let names = session.record().black.as_ref().zip(session.record().white.as_ref());
        let title = names
            .filter(|_| session.shown_node().is_some())
            .map(|(black, white)| format!("{black} - {white}"));
        let drawing = title.into_iter().fold(drawing, Drawing::title);
        drawing.orientation(Symmetry::ALL[self.orientation % 8]).to_string()
    }
}
