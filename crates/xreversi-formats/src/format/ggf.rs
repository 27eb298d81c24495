//! The Generic Game Format of the GGS server and of NBoard.

use std::fmt::Write;

use xreversi_core::{Color, Move, Position, Scoring};

use crate::error::{Fault, malformed};
use crate::format::tree::{GameTree, color, letter};
use crate::record::extras::{self, SplitRecord};
use crate::record::omission::{Omission, printable_texts, result_text};
use crate::record::verdict::{Ending, Verdict};
use crate::record::{Labels, Record};
use crate::text::{finite_number, quoted};

/// GGF has no event of its own, but its readers skip names that they do not know.
const LABELS: Labels = ["PB", "PW", "DT", "EV", "PC"];
const STRUCTURE: [&str; 7] = ["GM", "TY", "TI", "RE", "BO", "B", "W"];

pub(crate) fn read(tree: GameTree) -> Result<Record, Fault> {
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
            for (_, name, value) in tree.properties().filter(|(_, name, _)| color(name).is_some()) {
                let (m, notes) = value.split_once('/').unwrap_or((&value, ""));
                has_clocks |= !notes.is_empty();
                record.play(color(name), m.parse().ok(), m)?;
            }
            Ok(())
        },
    )?;
    record.set_texts(LABELS, |label| tree.text(label));
    record.result = tree.text("RE").and_then(|text| parse_result(&text, start.size().squares()));
    record.had_annotations =
        has_clocks || tree.has_more_than(&[&STRUCTURE, &LABELS, &extras::NAMES]);
    Ok(record)
}

pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let (parts, size) = (SplitRecord::of(record), record.game.size());
    let mut out = String::from("(;GM[Othello]");
    for (name, text) in printable_texts(record, LABELS, omissions) {
        // There are no escapes, and some readers look for `;)` even inside a value.
        let plain =
            text.replace('[', "(").replace(']', ")").replace(";)", "; )").replace("(;", "( ;");
        if plain != text {
            omissions.push(Omission::Characters);
        }
        let _ = write!(out, "{name}[{plain}]");
    }
    let squares = size.squares();
    let result = result_text(
        record,
        Scoring::EmptiesToWinner,
        |verdict| format_result(verdict, squares),
        |text| parse_result(text, squares),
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

/// Reads `+6.000`, or `-64:r`. Edax writes a lead beyond the board for an unfinished game.
fn parse_result(text: &str, squares: usize) -> Option<Verdict> {
    let (lead, suffix) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    let ending = match suffix {
        "r" | "R" => Ending::Resignation,
        "t" | "T" => Ending::Time,
        "s" | "S" => Ending::Agreement,
        _ => Ending::Played,
    };
    let lead = finite_number(lead).filter(|lead| (lead.abs(), squares) != (127.0, 64))?;
    Some(Verdict { ending, ..Verdict::black_lead(lead) })
}

/// GGF has no win without a margin. A game given up counts as lost by the whole board.
fn format_result(verdict: Verdict, squares: usize) -> String {
    let (suffix, given_up) = match verdict.ending {
        Ending::Resignation | Ending::Forfeit => (":r", Some(squares as f64)),
        Ending::Time => (":t", Some(squares as f64)),
        Ending::Agreement => (":s", None),
        Ending::Played => ("", None),
    };
    let sign = if verdict.winner == Some(Color::White) { '-' } else { '+' };
    verdict.margin.or(given_up).map_or("?".into(), |margin| format!("{sign}{margin:.3}{suffix}"))
}
