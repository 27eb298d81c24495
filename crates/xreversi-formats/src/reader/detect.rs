//! Telling the format from the start of the input.

use std::io::Read;

use xreversi_core::BoardSize;

use crate::error::{Fault, malformed};
use crate::format::fields::csv::Csv;
use crate::format::fields::json::Json;
use crate::format::lines::{self, Lines};
use crate::format::pgn;
use crate::reader::parser::Parser;
use crate::source::Source;
use crate::text::is_blank;

/// How many bytes of the input are looked at to tell its format.
const HEAD: usize = 16 * 1024;

/// The first line that is recognisably of some format decides. Lines before it may be a title, but
/// hold no game. After a game on a line of its own, nothing more is waited for.
pub(super) fn parser<R: Read>(
    source: &mut Source<R>,
    size: BoardSize,
    line_by_line: bool,
) -> Result<Parser, Fault> {
    let (mut at, mut number, mut header) = (0, 0, None::<Csv>);
    while at < HEAD
        && let line = line_at(source, at)
        && !line.is_empty()
    {
        let text = line.trim_matches(is_blank);
        number += u64::from(line != "\n" || !source.arrived(0)[..at].ends_with('\r'));
        let is_comment = text.starts_with(['/', '#', '%']);
        if pgn::is_tag(text) {
            return Ok(Parser::Pgn);
        } else if !text.is_empty() && is_json(source, at) {
            return Ok(Parser::Json(Json::default()));
        } else if text.is_empty()
            || header.is_some()
                && !text.contains(char::is_alphanumeric)
                && text != "("
                && text != "(;"
        {
            // A blank line, or a spreadsheet's empty row.
        } else if let Some(csv) = header.take_if(|csv| csv.heads(lines_from(source, at), size)) {
            return Ok(Parser::Csv(Box::new(csv)));
        } else if is_comment && !lines::is_numbered_game(text) {
            // The header of a column of numbers may be `#`.
            header = header.or_else(|| {
                Csv::with_header(line.trim_end(), number, size).filter(|_| text.starts_with('#'))
            });
        } else if lines::is_game_line(text, size) {
            break;
        // A tree comes late, since a tag, a string or a remark may hold what looks like one.
        } else if let Some((offset, _)) = line
            .match_indices('(')
            .find(|(offset, _)| first_sign(source, at + offset + 1).is_some_and(|(_, c)| c == ';'))
        {
            return Ok(if is_ggf(source, at + offset) { Parser::Ggf } else { Parser::Sgf });
        } else if text.contains('\0') {
            return Err(not_text(text));
        } else if lines::holds_a_game(text, size) {
            break;
        } else {
            // A first row may have no game, as for a bye.
            let above = header.filter(|csv| csv.has_width_of(&line));
            header = Csv::with_header(line.trim_end(), number, size).or(above);
        }
        at += line.len();
    }
    Ok(Parser::Lines(Box::new(Lines::new(size, line_by_line))))
}

/// In UTF-16, every other byte of plain letters is NUL.
fn not_text(line: &str) -> Fault {
    let has_letters = |first: usize| {
        let mut bytes = line.bytes().skip(first).take(16).enumerate();
        bytes.all(|(at, byte)| (byte == 0) == (at % 2 == 1))
    };
    if line.len() > 3 && (has_letters(0) || line.starts_with('\0') && has_letters(1)) {
        malformed!("this looks like UTF-16, which needs its byte-order mark; save it as UTF-8")
    } else {
        malformed!("this is a binary file, and not one of games that we know")
    }
}

/// The line that starts `at` bytes into the input, with its end. A long one is cut short.
fn line_at<R: Read>(source: &mut Source<R>, at: usize) -> String {
    let mut seen = at;
    while seen < at + HEAD
        && let more @ [_, ..] = &source.arrived(seen + 1).as_bytes()[seen..]
    {
        let end = more.iter().position(|byte| b"\n\r".contains(byte));
        seen += end.map_or(more.len(), |end| end + 1);
        if end.is_some() {
            break;
        }
    }
    source.arrived(0)[at..seen].into()
}

/// The lines of the head from `at` on, without their ends.
fn lines_from<R: Read>(source: &mut Source<R>, mut at: usize) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let line = (at < HEAD).then(|| line_at(source, at)).filter(|line| !line.is_empty())?;
        at += line.len();
        Some(line.trim_end_matches(['\n', '\r']).into())
    })
}

/// The first character that is not blank from `at` on, and where it ends.
fn first_sign<R: Read>(source: &mut Source<R>, mut at: usize) -> Option<(usize, char)> {
    for _ in 0..HEAD {
        let c = source.arrived(at + 1)[at..].chars().next()?;
        at += c.len_utf8();
        if !is_blank(c) {
            return Some((at, c));
        }
    }
    None
}

/// Whether an object opens here, perhaps in an array. A list of strings is read as lines.
fn is_json<R: Read>(source: &mut Source<R>, at: usize) -> bool {
    let first = match first_sign(source, at) {
        Some((after, '[')) => first_sign(source, after),
        first => first,
    };
    first.is_some_and(|(after, c)| c == '{' && matches!(first_sign(source, after), Some((_, '"'))))
}

/// Whether the game tree that opens here is GGF. SGF numbers its games, and GGF names them. Failing
/// that, only GGF has a board.
fn is_ggf<R: Read>(source: &mut Source<R>, at: usize) -> bool {
    let value_of = |tree: &str, wanted: &str| {
        let mut items =
            tree.split_inclusive(']').filter_map(|item| item.strip_suffix(']')?.split_once('['));
        let item = items.find(|(name, _)| name.trim_end().to_ascii_uppercase().ends_with(wanted));
        item.map(|(_, value)| value.trim().to_owned())
    };
    let game = value_of(&source.arrived(0)[at..], "GM");
    match game.or_else(|| value_of(&source.arrived(at + HEAD)[at..], "GM")) {
        Some(game) => game.parse::<u32>().is_err(),
        None => value_of(&source.arrived(0)[at..], "BO").is_some(),
    }
}
