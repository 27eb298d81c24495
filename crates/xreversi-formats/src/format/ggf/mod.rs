//! The Generic Game Format of the GGS server and of NBoard.

mod comment;

use std::fmt::Write;

use xreversi_core::{Color, Move, Position, Scoring};

use crate::error::{Fault, malformed};
use crate::format::pgn;
use crate::format::tree::{GameTree, color, letter};
use crate::record::extras::{self, SplitRecord};
use crate::record::omission::{Omission, printable_texts, result_text};
use crate::record::verdict::{Ending, Verdict};
use crate::record::{Labels, Record, variant};
use crate::text::{finite_number, quoted};
use comment::Comment;

const LABELS: Labels = ["PB", "PW", "DT", EVENT, "PC"];
const STRUCTURE: [&str; 8] = ["GM", "TY", "TI", "RE", "CO", "BO", "B", "W"];
/// GGF has no event of its own, so this goes into the comment.
const EVENT: &str = "EV";
/// Marks an agreed score in the comment, since NBoard and NTest refuse GGF's own `:s`.
const AGREED: (&str, &str) = ("XRE", "agreed");

pub(crate) fn read(tree: GameTree) -> Result<Record, Fault> {
    let is_ours =
        |game: &String| ["othello", "reversi"].contains(&&*game.trim().to_ascii_lowercase());
    if let Some(game) = tree.text("GM").filter(|game| !is_ours(game)) {
        return Err(Fault::OtherGame(quoted(&game)));
    }
    tree.text("TY").map_or(Ok(()), |kind| variant::check(&kind))?;
    let board =
        tree.text("BO").ok_or_else(|| malformed!("the game has no BO, its starting position"))?;
    let start: Position = board.parse()?;

    let (mut ours, mut has_remarks) = (None, false);
    for (_, _, text) in tree.properties().filter(|(_, name, _)| *name == "CO") {
        match Comment::read(&text)? {
            Some(comment) => ours = ours.or(Some(comment)),
            None => has_remarks |= !text.is_empty(),
        }
    }
    // The first release wrote as items of their own what is now in the comment.
    let value =
        |name: &str| ours.as_ref().and_then(|ours| ours.get(name)).or_else(|| tree.text(name));

    let mut has_clocks = tree.text("TI").is_some_and(|clock| clock != "0");
    let mut record = extras::assemble(start, value, |record| {
        for (_, name, value) in tree.properties().filter(|(_, name, _)| color(name).is_some()) {
            let (m, notes) = value.split_once('/').unwrap_or((&value, ""));
            has_clocks |= !notes.is_empty();
            record.play(color(name), m.parse().ok(), m)?;
        }
        Ok(())
    })?;
    record.set_texts(LABELS, value);
    record.result = tree.text("RE").and_then(|text| parse_result(&text, start.size().squares()));
    if let Some(verdict) = &mut record.result
        && value(AGREED.0).is_some_and(|ending| ending.eq_ignore_ascii_case(AGREED.1))
    {
        verdict.ending = Ending::Agreement;
    }
    record.had_annotations = has_clocks
        || has_remarks
        || tree.has_variations()
        || tree.has_more_than(&[&STRUCTURE, &LABELS, &extras::NAMES]);
    Ok(record)
}

/// Writes only the items that NBoard and NTest know, since they refuse a game with any other.
pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let (mut parts, size) = (SplitRecord::of(record), record.game.size());
    let mut out = String::from("(;GM[Othello]");
    for (name, text) in printable_texts(record, LABELS, omissions) {
        if name == EVENT {
            parts.extras.push((name, text));
            continue;
        }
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
    let mut result = result.as_deref().unwrap_or("?");
    if let Some(score) = result.strip_suffix(":s") {
        result = score;
        parts.extras.push((AGREED.0, AGREED.1.into()));
    }
    let _ = write!(out, "RE[{result}]TY[{}]", size.side());
    if let Some(comment) = Comment::write(parts.extras_if_needed()) {
        let _ = write!(out, "CO[{comment}]");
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
        // A player left, and the game is adjourned.
        "l" | "L" => return None,
        _ => Ending::Played,
    };
    let Some(lead) = finite_number(lead) else { return pgn::result::parse_result(text) };
    ((lead.abs(), squares) != (127.0, 64)).then(|| Verdict { ending, ..Verdict::black_lead(lead) })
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
