//! Telling what a file is from its first bytes.

use infer::MatcherType;

use crate::error::{Fault, malformed};
use crate::format::edax;

const BOOKS: [(&[u8], &str); 3] =
    [(b"XRVBOOK\n", "ours"), (b"XADEKOOB", "Edax's"), (b"DICUORAGE", "Egaroucid's")];

pub(super) enum Content {
    Text,
    Wthor,
    Edax,
    Gzip,
    Bzip2,
    Zip,
}

impl Content {
    /// The fault says what it is instead.
    pub(super) fn of(head: &[u8]) -> Result<Self, Fault> {
        if let Some((_, whose)) = BOOKS.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(Fault::Book(whose));
        }
        Ok(match head {
            _ if edax::is_game(head) => Self::Edax,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h'] | [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [b'P', b'K', 3 | 5, ..] => Self::Zip,
            // WTHOR has no magic number, but starts with a date whose century is a control character.
            [19..=21, 0..=99, 0..=12, ..] => Self::Wthor,
            _ => return refuse_other(head).map(|()| Self::Text),
        })
    }
}

fn refuse_other(head: &[u8]) -> Result<(), Fault> {
    let is_picture = |name: &str| {
        Err(Fault::NoGames(format!("this is a picture ({name}), not a file of games")))
    };
    if head.trim_ascii_start().starts_with(b"<svg") {
        return is_picture("svg");
    }
    // Some magic numbers are two letters, with which a text may start too.
    let is_binary = head.contains(&0) && encoding_rs::Encoding::for_bom(head).is_none();
    let Some(kind) = infer::get(head).filter(|it| is_binary || it.extension() == "pdf") else {
        return Ok(());
    };
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Text, _) => Ok(()),
        (MatcherType::Image, name) => is_picture(name),
        (_, name @ ("tar" | "7z" | "rar" | "xz" | "zst" | "lz4")) => Err(malformed!(
            "this is an archive ({name}); unpack it first, or use zip, gzip or bzip2"
        )),
        (MatcherType::Doc, _) => Err(office_document()),
        (_, name) => Err(Fault::NoGames(format!("this is a {name} file, not a file of games"))),
    }
}

pub(super) fn office_document() -> Fault {
    malformed!("this is a spreadsheet or another office document; save it as CSV or as plain text")
}
