//! Telling the encoding and the format from the start of the input.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use xreversi_core::{BoardSize, Game};

use crate::error::{Fault, malformed};
use crate::text::decode;

/// How many bytes of the input are looked at to tell its format.
pub(super) const HEAD: usize = 16 * 1024;

pub(super) enum Kind {
    /// Transcripts, board strings and OBF.
    Lines,
    Ggf,
    Sgf,
    Pgn,
    Wthor,
}

/// Whether this is WTHOR, which has no magic number, but starts with a date whose century is a
/// control character.
fn is_wthor(head: &[u8]) -> bool {
    matches!(head, [19..=21, 0..=99, 0..=12, 0..=31, ..])
}

/// UTF-16, by its byte-order mark or by the zeros between ASCII characters.
pub(super) fn wide_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        _ if is_wthor(head) => None,
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The first line that is recognisably of some format decides. Lines before it may be a title.
pub(super) fn kind(head: &[u8]) -> Result<Kind, Fault> {
    if is_wthor(head) {
        return Ok(Kind::Wthor);
    }
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\x1f\x8b") || head.starts_with(b"BZh9")
    {
        return Err(malformed!("this is a compressed file; unpack it first"));
    }
    let head = decode(head, None);
    let mut rest = &*head;
    for line in head.split_inclusive(['\n', '\r']) {
        let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !text.starts_with(['/', '#', '%']) {
            let opens_tree =
                |&(at, _): &(usize, &str)| rest[at + 1..].trim_start().starts_with(';');
            // A tree comes last, since a tag or a remark may hold what looks like one.
            if is_tag(text) {
                return Ok(Kind::Pgn);
            } else if is_transcript(text) {
                break;
            } else if let Some((at, _)) = line.match_indices('(').find(opens_tree) {
                return Ok(if is_ggf(&rest[at..]) { Kind::Ggf } else { Kind::Sgf });
            } else if text.contains('\0') {
                return Err(malformed!(
                    "this is neither a WTHOR file nor text in UTF-8, UTF-16 or Latin-1"
                ));
            }
        }
        rest = &rest[line.len()..];
    }
    Ok(Kind::Lines)
}

fn is_transcript(line: &str) -> bool {
    !line.is_empty()
        && !line.contains('\0')
        && Game::from_transcript(line, BoardSize::STANDARD).is_ok()
}

/// Whether the line opens a PGN tag, as in `[Name "`.
fn is_tag(line: &str) -> bool {
    let name =
        line.strip_prefix('[').and_then(|rest| rest.split_once('"')).map(|(name, _)| name.trim());
    name.is_some_and(|name| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

/// Whether a game tree is GGF. SGF numbers its games, and GGF names them. Failing that, only GGF
/// has a board.
fn is_ggf(tree: &str) -> bool {
    let items = || tree.split(']').filter_map(|item| item.split_once('['));
    let named = |wanted: &'static str| {
        move |(name, _): &(&str, &str)| name.trim_end().to_ascii_uppercase().ends_with(wanted)
    };
    match items().find(named("GM")) {
        Some((_, game)) => game.trim().parse::<u32>().is_err(),
        None => items().any(|item| named("BO")(&item)),
    }
}
