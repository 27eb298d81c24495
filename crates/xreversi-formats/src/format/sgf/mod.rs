//! Smart Game Format, `GM[2]`, in the dialects of Quarry and of Edax.

mod read_tree;
mod write_tree;

use std::fmt::Write;

use xreversi_core::{Bitboard, BoardSize, Color, Move, Position, Scoring, Size, Square};

use crate::error::{Fault, malformed};
use crate::format::pgn;
use crate::format::tree::{GameTree, color, letter};
use crate::record::extras::{self, SplitRecord};
use crate::record::omission::{Omission, printable_texts, result_text};
use crate::record::verdict::{Ending, Verdict};
use crate::record::{Labels, Record, date, variant};
use crate::text::{escaped, finite_number, quoted};
use read_tree::COMMENTS;

const LABELS: Labels = ["PB", "PW", "DT", "EV", "PC"];
const STRUCTURE: [&str; 10] = ["GM", "FF", "CA", "AP", "ST", "SZ", "RE", "PL", "B", "W"];
const SETUP: [&str; 3] = ["AB", "AW", "AE"];
const MOVES_A_LINE: usize = 12;
/// The properties that may name a variant: the rules, the kind of setup, and GGF's type.
const VARIANT: [&str; 3] = ["RU", "SU", "TY"];

pub(crate) fn read(tree: GameTree) -> Result<Record, Fault> {
    match tree.text("GM").as_deref().map(str::trim) {
        Some("2") => {}
        Some("1") => return Err(Fault::OtherGame("Go".into())),
        None => return Err(Fault::OtherGame("Go (it has no GM[2])".into())),
        Some("3") => return Err(Fault::OtherGame("chess".into())),
        Some(other) => return Err(Fault::OtherGame(format!("SGF type {}", quoted(other)))),
    }
    VARIANT.iter().filter_map(|name| tree.text(name)).try_for_each(|text| variant::check(&text))?;
    let size =
        tree.text("SZ").map_or(Ok(BoardSize::STANDARD), |size| size.replace(':', "x").parse())?;
    // Edax puts the first move in the root, so a node's setup comes before its move.
    let first_move = tree.properties().find(|(_, name, _)| color(name).is_some());
    let last_setup = first_move.as_ref().map_or(u32::MAX, |&(node, ..)| node);
    let start = start(&tree, size, last_setup, first_move.and_then(|(_, name, _)| color(name)))?;

    let mut record = extras::assemble(
        start,
        |name| tree.text(name),
        |record| {
            for (node, name, value) in tree.properties() {
                match name {
                    "B" | "W" => {
                        record.play(color(name), parse_move(value.trim(), size), &value)?
                    }
                    _ if node <= last_setup => {}
                    // This is how a record ends on a pass: Quarry has no other way to write one.
                    "PL" if parse_turn(&value)? != record.game.position().to_move() => {
                        record.play(None, Some(Move::Pass), "")?
                    }
                    _ if SETUP.contains(&name) => {
                        return Err(malformed!(
                            "discs are set up after move {}",
                            record.game.placements()
                        ));
                    }
                    _ => {}
                }
            }
            Ok(())
        },
    )?;
    record.set_texts(LABELS, |label| tree.text(label));
    record.result = tree.text("RE").and_then(|text| parse_result(&text));
    record.had_annotations =
        tree.has_more_than(&[&STRUCTURE, &SETUP, &COMMENTS, &LABELS, &extras::NAMES]);
    if tree.has_variations() || COMMENTS.iter().any(|name| tree.text(name).is_some()) {
        read_tree::read(&tree, &mut record, start, last_setup);
    }
    Ok(record)
}

/// The position before the first move. With any setup in the root, the board is otherwise empty.
fn start(
    tree: &GameTree,
    size: BoardSize,
    last_setup: u32,
    first_mover: Option<Color>,
) -> Result<Position, Fault> {
    let (mut discs, mut turn, mut is_set_up) =
        (Color::ALL.map(|color| Position::new(size).discs(color)), None, false);
    for (node, name, value) in tree.properties().take_while(|&(node, ..)| node <= last_setup) {
        if name == "PL" {
            turn = Some(parse_turn(&value)?);
        } else if SETUP.contains(&name) {
            if node == 1 && !is_set_up {
                discs = [Bitboard::empty(size); 2];
            }
            let squares = parse_rectangle(value.trim(), size);
            let squares = squares.ok_or_else(|| {
                malformed!("{} in {name} is not on the {size} board", quoted(&value))
            })?;
            discs = discs.map(|discs| discs - squares);
            if let Some(color) = color(&name[1..]) {
                discs[color as usize] |= squares;
            }
            is_set_up = true;
        }
    }
    let to_move = turn.or(first_mover.filter(|_| is_set_up)).unwrap_or(Color::Black);
    Ok(Position::from_discs(discs[0], discs[1], to_move)?)
}

fn parse_turn(value: &str) -> Result<Color, Fault> {
    color(&value.trim().to_ascii_uppercase())
        .ok_or_else(|| malformed!("{} in PL is not B or W", quoted(value)))
}

/// Quarry's `fe`, or Edax's `f5`. In SGF capitals are lines 27 to 52, which no board of ours has,
/// so they can only be the same letters.
fn parse_square(text: &str) -> Option<Square> {
    match text.as_bytes() {
        &[column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            let [column, row] =
                [column, row].map(|line| usize::from(line.to_ascii_lowercase() - b'a'));
            Square::new(column, row)
        }
        _ => text.parse().ok(),
    }
}

/// `pa` and Go's `tt` are passes only on boards too small to have those squares.
fn parse_move(text: &str, size: BoardSize) -> Option<Move> {
    let may_be_pass = || ["pa", "ps", "tt"].iter().any(|pass| text.eq_ignore_ascii_case(pass));
    match parse_square(text) {
        Some(square) if size.contains(square) || !may_be_pass() => Some(square.into()),
        Some(_) => Some(Move::Pass),
        None if matches!(text, "" | "@@@@") => Some(Move::Pass),
        None => text.parse().ok(),
    }
}

fn parse_rectangle(text: &str, size: BoardSize) -> Option<Bitboard> {
    if text.is_empty() {
        return Some(Bitboard::empty(size));
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let [from, to] =
        [from, to].map(|corner| parse_square(corner).filter(|&corner| size.contains(corner)));
    let (from, to) = (from?, to?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row =
        |row| span(from.column(), to.column()).filter_map(move |column| Square::new(column, row));
    Some(Bitboard::from_squares(size, span(from.row(), to.row()).flat_map(row)))
}

fn push_square(out: &mut String, square: Square) {
    let [column, row] = [square.column(), square.row()].map(|line| char::from(b'a' + line as u8));
    out.extend(['[', column, row, ']']);
}

fn push_placement(out: &mut String, color: Color, square: Square) {
    out.extend([';', letter(color)]);
    push_square(out, square);
}

/// Quarry has no pass, so this is a change of turn. With no move before it, that would be taken
/// for part of the setup.
fn push_pass(out: &mut String, color: Color, is_first_move: bool) {
    let _ = match is_first_move {
        true => write!(out, ";{}[]", letter(color)),
        false => write!(out, ";PL[{}]", letter(!color)),
    };
}

fn push_setup(out: &mut String, position: &Position, cleared: Bitboard) {
    let [black, white] = Color::ALL.map(|color| position.discs(color));
    for (name, squares) in SETUP.into_iter().zip([black, white, cleared]) {
        out.push_str(if squares.is_empty() { "" } else { name });
        for square in squares.iter() {
            push_square(out, square);
        }
    }
    let _ = write!(out, "PL[{}]", letter(position.to_move()));
}

pub(crate) fn write(record: &Record, omissions: &mut Vec<Omission>) -> String {
    let (mut parts, size) = (SplitRecord::of(record), record.game.size());
    let mut out = format!(
        "(;GM[2]FF[4]CA[UTF-8]AP[XReversi:{}]SZ[{}]\n",
        env!("CARGO_PKG_VERSION"),
        size.side()
    );
    let result = result_text(record, Scoring::DiscsOnBoard, format_result, parse_result, omissions);
    let mut texts = printable_texts(record, LABELS, omissions);
    parts.convert_date(&mut texts, LABELS, date::iso);
    if record.is_annotated() {
        parts.annotate(record);
    }
    let header = texts.into_iter().chain(result.map(|result| ("RE", result)));
    for (name, value) in header.chain(parts.extras.iter().cloned()) {
        let _ = write!(out, "{name}[{}]", escaped(&value, ']'));
    }

    if parts.start != Position::new(size) {
        // With no setup at all, an empty board would be read as the modern start.
        let is_empty = parts.start.empty_squares().len() == size.squares();
        let cleared = size.center().into_iter().filter(|_| is_empty);
        out.push('\n');
        push_setup(&mut out, &parts.start, Bitboard::from_squares(size, cleared));
    }
    if record.is_annotated() {
        write_tree::write(&mut out, record, &parts, omissions);
    } else {
        push_main_line(&mut out, &parts);
    }
    out + ")\n"
}

fn push_main_line(out: &mut String, parts: &SplitRecord) {
    let placed = parts.moves().filter_map(|(color, m)| Some((color, m.square()?)));
    for (number, (color, square)) in placed.enumerate() {
        if number % MOVES_A_LINE == 0 {
            out.push('\n');
        }
        push_placement(out, color, square);
    }
    if let Some((color, Move::Pass)) = parts.moves().last() {
        push_pass(out, color, parts.moves().count() == 1);
    }
}

/// Reads `B+4`, `W+R`, `B+`, `0` or `Draw`, and PGN's spellings, which some sites use here too.
fn parse_result(text: &str) -> Option<Verdict> {
    let text = text.trim().to_ascii_uppercase();
    let (winner, by) = match text.split_once('+') {
        Some(("B" | "BLACK", by)) => (Color::Black, by),
        Some(("W" | "WHITE", by)) => (Color::White, by),
        _ if matches!(&*text, "0" | "DRAW" | "JIGO") => return Some(Verdict::black_lead(0.0)),
        _ => return pgn::result::parse_result(&text),
    };
    let ending = match by.chars().next() {
        Some('R') => Ending::Resignation,
        Some('T') => Ending::Time,
        Some('F') => Ending::Forfeit,
        _ => Ending::Played,
    };
    Some(Verdict { margin: finite_number(by).map(f64::abs), ..Verdict::win(winner, ending) })
}

fn format_result(verdict: Verdict) -> String {
    let Some(winner) = verdict.winner else { return "0".into() };
    let by = match (verdict.ending, verdict.margin) {
        (Ending::Resignation, _) => "R".into(),
        (Ending::Time, _) => "T".into(),
        (Ending::Forfeit, _) => "F".into(),
        (_, margin) => margin.map_or(String::new(), |margin| margin.to_string()),
    };
    format!("{}+{by}", if winner == Color::Black { 'B' } else { 'W' })
}
