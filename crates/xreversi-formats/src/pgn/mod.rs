//! Othello PGN: a block of `[Name "value"]` tags, then numbered moves.

mod fen;
mod syntax;

use std::fmt::Write;
use std::io::Read;

use xreversi_core::{BoardSize, Move, Position, Scoring};

use crate::error::Fault;
use crate::extras::{self, Parts};
use crate::record::Labels;
use crate::source::Source;
use crate::text::escaped;
use crate::writer::{self, Omission};
use crate::{Record, Verdict};
use syntax::Block;

const LABELS: Labels = ["Black", "White", "Date", "Event", "Site"];
const STRUCTURE: [&str; 3] = ["Result", "FEN", "SetUp"];

/// The next game and its first line.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    size: BoardSize,
) -> Option<(u64, Result<Record, Fault>)> {
    let (line, block) = syntax::next(source)?;
    Some((line, block.and_then(|block| read(&block, size))))
}

fn read(block: &Block, size: BoardSize) -> Result<Record, Fault> {
    let fen = block.tag("FEN");
    let opens_in_center = fen.is_none()
        && size == BoardSize::STANDARD
        && matches!(block.words().next(), Some("e4" | "d4"));
    if opens_in_center || block.words().any(is_chess_move) {
        return Err(Fault::OtherGame("chess".into()));
    }
    let start = fen.map_or(Ok(Position::new(size)), |fen| fen::read(&fen))?;
    let mut record = extras::assemble(
        start,
        |name| block.tag(name),
        |record| block.words().try_for_each(|word| record.play(None, word.parse().ok(), word)),
    )?;
    record.set_texts(LABELS, |label| block.tag(label));
    record.result = [block.tag("Result"), block.closing_result.clone()]
        .iter()
        .flatten()
        .find_map(|text| Verdict::from_pgn(text));
    let is_kept = |name: &str| {
        STRUCTURE
            .iter()
            .chain(&LABELS)
            .chain(&extras::NAMES)
            .any(|kept| kept.eq_ignore_ascii_case(name))
    };
    record.had_annotations =
        block.had_comments || block.tags.iter().any(|(name, _)| !is_kept(name));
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

/// The game is on 8x8.
pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let parts = Parts::of(record);
    let result = writer::result(
        record,
        Scoring::EmptiesToWinner,
        Verdict::to_pgn,
        Verdict::from_pgn,
        omissions,
    );
    let (result, texts) = (result.unwrap_or("*".into()), writer::texts(record, LABELS, omissions));
    let text = |label| {
        texts.iter().find(|(name, _)| *name == label).map_or("?".into(), |(_, text)| text.clone())
    };

    let mut tags =
        Vec::from(["Event", "Site", "Date", "Black", "White"].map(|label| (label, text(label))));
    tags.push(("Result", result.clone()));
    tags.extend(
        (parts.start != Position::new(parts.start.size()))
            .then(|| ("FEN", fen::write(&parts.start))),
    );
    let mut out = String::new();
    for (name, value) in tags.iter().chain(parts.extras_if_needed()) {
        let _ = writeln!(out, "[{name} \"{}\"]", escaped(value, '"'));
    }
    for (ply, (_, m)) in parts.moves().enumerate() {
        if ply % 2 == 0 {
            let _ = write!(out, "{}{}.", if ply % 14 == 0 { '\n' } else { ' ' }, ply / 2 + 1);
        }
        let _ = if m == Move::Pass { write!(out, " pass") } else { write!(out, " {m}") };
    }
    format!("{out}\n{result}\n\n")
}
