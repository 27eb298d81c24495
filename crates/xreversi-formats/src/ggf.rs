//! The Generic Game Format of the GGS server and of NBoard.

use std::fmt::Write;

use xreversi_core::{Move, Position, Scoring};

use crate::error::{Fault, malformed};
use crate::extras::{self, Parts};
use crate::record::Labels;
use crate::sgf::{color, letter};
use crate::text::quoted;
use crate::tree::Tree;
use crate::writer::{self, Omission};
use crate::{Record, Verdict};

/// GGF has no event of its own, but its readers skip names that they do not know.
const LABELS: Labels = ["PB", "PW", "DT", "EV", "PC"];
const STRUCTURE: [&str; 7] = ["GM", "TY", "TI", "RE", "BO", "B", "W"];

pub(crate) fn read(tree: Tree) -> Result<Record, Fault> {
    let is_ours =
        |game: &String| ["othello", "reversi"].contains(&&*game.trim().to_ascii_lowercase());
    if let Some(game) = tree.text("GM").filter(|game| !is_ours(game)) {
        return Err(Fault::OtherGame(quoted(&game)));
    }
    if tree
        .text("TY")
        .is_some_and(|kind| kind.trim_start_matches(char::is_alphabetic).starts_with("88"))
    {
        return Err(malformed!(
            "this game is on the octagonal board, TY[88]; only square boards are played"
        ));
    }
    let board =
        tree.text("BO").ok_or_else(|| malformed!("the game has no BO, its starting position"))?;
    let start: Position = board.parse()?;

    let mut has_clocks = tree.text("TI").is_some_and(|clock| clock != "0");
    let mut record = extras::assemble(
        start,
        |name| tree.text(name),
        |record| {
            for (_, name, value) in tree.items().filter(|(_, name, _)| color(name).is_some()) {
                let (m, notes) = value.split_once('/').unwrap_or((&value, ""));
                has_clocks |= !notes.is_empty();
                record.play(color(name), m.parse().ok(), m)?;
            }
            Ok(())
        },
    )?;
    record.set_texts(LABELS, |label| tree.text(label));
    record.result =
        tree.text("RE").and_then(|text| Verdict::from_ggf(&text, start.size().squares()));
    record.had_annotations =
        has_clocks || tree.has_more_than(&[&STRUCTURE, &LABELS, &extras::NAMES]);
    Ok(record)
}

pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let (parts, size) = (Parts::of(record), record.game.size());
    let mut out = String::from("(;GM[Othello]");
    for (name, text) in writer::texts(record, LABELS, omissions) {
        // There are no escapes, and some readers look for `;)` even inside a value.
        let plain =
            text.replace('[', "(").replace(']', ")").replace(";)", "; )").replace("(;", "( ;");
        omissions.extend((plain != text).then_some(Omission::Characters));
        let _ = write!(out, "{name}[{plain}]");
    }
    let squares = size.squares();
    let result = writer::result(
        record,
        Scoring::EmptiesToWinner,
        |verdict| verdict.to_ggf(squares),
        |text| Verdict::from_ggf(text, squares),
        omissions,
    );
    let _ = write!(out, "RE[{}]TI[0]TY[{}]", result.as_deref().unwrap_or("?"), size.side());
    for (name, value) in parts.extras_if_needed() {
        let _ = write!(out, "{name}[{value}]");
    }
    let _ = write!(out, "BO[{} {}]", size.side(), parts.start.to_string().replace('X', "*"));
    for (color, m) in parts.moves() {
        let _ = match m {
            Move::Place(square) => write!(out, "{}[{square}]", letter(color)),
            Move::Pass => write!(out, "{}[PA]", letter(color)),
        };
    }
    out + ";)\n"
}
