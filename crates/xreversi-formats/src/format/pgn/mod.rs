//! Othello PGN: a block of `[Name "value"]` tags, then numbered moves.

pub(super) mod result;
mod syntax;

use std::fmt::Write;
use std::io::Read;

use xreversi_core::{BoardSize, Move, Position, Scoring};

use crate::error::Fault;
use crate::format::fen;
use crate::format::lines::rewrite::drop_move;
use crate::record::extras::{self, SplitRecord};
use crate::record::omission::{Omission, printable_texts, result_text};
use crate::record::{Labels, Record, date, variant};
use crate::source::Source;
use crate::text::escaped;
use result::{format_result, parse_result};
use syntax::RawGame;

const LABELS: Labels = ["Black", "White", "Date", "Event", "Site"];
const STRUCTURE: [&str; 3] = ["Result", "FEN", "SetUp"];
/// The tags that may name a variant.
const VARIANT: [&str; 5] = ["Variant", "Rules", "Game", "GameType", "Type"];

/// The next game and its first line.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    size: BoardSize,
) -> Option<(u64, Result<Record, Fault>)> {
    let (line, game) = syntax::next(source)?;
    Some((line, game.and_then(|game| read(&game, size))))
}

fn read(game: &RawGame, size: BoardSize) -> Result<Record, Fault> {
    VARIANT.iter().filter_map(|name| game.tag(name)).try_for_each(|text| variant::check(&text))?;
    let fen = game.tag("FEN");
    let opens_in_center = fen.is_none()
        && size == BoardSize::STANDARD
        && matches!(game.words().next(), Some("e4" | "d4"));
    if opens_in_center || game.words().any(is_chess_move) {
        return Err(Fault::OtherGame("chess".into()));
    }
    let start = fen.map_or(Ok(Position::new(size)), |fen| fen::read(&fen))?;
    let mut record = extras::assemble(
        start,
        |name| game.tag(name),
        |record| {
            let parse = |word: &str| word.parse().ok().or_else(|| drop_move(word, start.size()));
            game.words().try_for_each(|word| record.play(None, parse(word), word))
        },
    )?;
    record.set_texts(LABELS, |label| game.tag(label));
    record.result = [game.tag("Result"), game.termination.clone()]
        .iter()
        .flatten()
        .find_map(|text| parse_result(text));
    let is_kept = |name: &str| {
        STRUCTURE
            .iter()
            .chain(&LABELS)
            .chain(&extras::NAMES)
            .any(|kept| kept.eq_ignore_ascii_case(name))
    };
    record.had_annotations = game.had_comments || game.tags.iter().any(|(name, _)| !is_kept(name));
    Ok(record)
}

/// A piece's move, a capture or castling. A pawn's step looks like a Reversi move.
fn is_chess_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x', _, ..]
            | [b'a'..=b'h', b'x', b'a'..=b'h', ..]
            | [b'O', b'-', b'O', ..]
    )
}

/// Writes a game, which must be on 8x8.
pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let mut parts = SplitRecord::of(record);
    let result =
        result_text(record, Scoring::EmptiesToWinner, format_result, parse_result, omissions);
    let (result, mut texts) =
        (result.unwrap_or("*".into()), printable_texts(record, LABELS, omissions));
    parts.convert_date(&mut texts, LABELS, |text| date::dotted(text).or(Some(text.into())));
    let text = |label| {
        texts.iter().find(|(name, _)| *name == label).map_or("?".into(), |(_, text)| text.clone())
    };

    let mut tags =
        Vec::from(["Event", "Site", "Date", "Black", "White"].map(|label| (label, text(label))));
    tags.push(("Result", result.clone()));
    if parts.start != Position::new(parts.start.size()) {
        tags.push(("FEN", fen::write(&parts.start)));
    }
    let mut out = String::new();
    for (name, value) in tags.iter().chain(parts.extras_if_needed()) {
        let _ = writeln!(out, "[{name} \"{}\"]", escaped(value, '"'));
    }
    let plies = parts.moves().count();
    for (ply, (_, m)) in parts.moves().enumerate() {
        // After a number Edax waits for a square, and would take one from the next game's tags.
        let is_last_pass = m == Move::Pass && ply + 1 == plies;
        if ply % 2 == 0 && !is_last_pass {
            let _ = write!(out, "{}{}.", if ply % 14 == 0 { '\n' } else { ' ' }, ply / 2 + 1);
        }
        // Edax and NBoard both read this pass, and no other.
        let _ = if m == Move::Pass { write!(out, " --") } else { write!(out, " {m}") };
    }
    format!("{out}\n{result}\n\n")
}
