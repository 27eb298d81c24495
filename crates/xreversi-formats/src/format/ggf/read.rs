//! Reading a game.

use xreversi_core::{Color, Move, Position};

use super::comment::Comment;
use super::values::{Clocks, parse_result, parse_time_control};
use super::{AGREED, COMMENT, LABELS, TYPE};
use crate::error::{Fault, malformed};
use crate::format::private;
use crate::format::tree::{GameTree, SyntaxNode, branch_text, color};
use crate::number::{finite_number, parse_time};
use crate::record::notes::{Notes, add_paragraph, for_mover};
use crate::record::place::{Given, Place};
use crate::record::tree::NodeId;
use crate::record::unknown::{Origin, Property};
use crate::record::verdict::Ending;
use crate::record::{Record, says_something, variant};
use crate::text::quoted;

pub(crate) fn read(tree: GameTree) -> Result<Record, Fault> {
    let is_ours =
        |game: &String| ["othello", "reversi"].contains(&&*game.trim().to_ascii_lowercase());
    if let Some(game) = tree.text("GM").filter(|game| !is_ours(game)) {
        return Err(Fault::OtherGame(quoted(&game)));
    }
    tree.text(TYPE).map_or(Ok(()), |kind| variant::check(&kind))?;
    let board =
        tree.text("BO").ok_or_else(|| malformed!("the game has no BO, its starting position"))?;
    let start: Position = board.parse()?;

    let mut ours = None;
    for (_, property) in tree.main_properties().filter(|(_, it)| it.name == COMMENT) {
        ours = ours.or(Comment::read(&property.text())?);
    }
    // The first release wrote as items of their own what is now in the comment.
    let value =
        |name: &str| ours.as_ref().and_then(|ours| ours.get(name)).or_else(|| tree.text(name));

    private::assemble(start, value, |record, base| {
        record.set_texts(LABELS, value);
        let mut understood = vec!["GM", "BO", "RE", AGREED.0];
        understood.extend(LABELS.into_iter().chain(private::NAMES));
        record.komi = tree.text("KM").and_then(|text| finite_number(&text));
        let control = tree.text("TI").and_then(|text| parse_time_control(&text));
        // NBoard writes a time of 0 for a game with no clock.
        record.time_control = control.filter(|it| !it.main.is_zero() || !it.increment.is_zero());
        let is_size =
            tree.text(TYPE).is_some_and(|kind| kind.trim().parse() == Ok(start.size().side()));
        let optional = [("KM", record.komi.is_some()), ("TI", control.is_some()), (TYPE, is_size)];
        understood
            .extend(optional.into_iter().filter_map(|(name, is_read)| is_read.then_some(name)));

        let end = read_nodes(&tree, record, base, &understood)?;
        let (text, notes) = (tree.text("RE").unwrap_or_default(), record.tree.notes_mut(end));
        notes.result = parse_result(&text, start.size().squares());
        match &mut notes.result {
            Some(verdict)
                if value(AGREED.0).is_some_and(|it| it.eq_ignore_ascii_case(AGREED.1)) =>
            {
                verdict.ending = Ending::Agreement;
            }
            None if says_something(&text) => notes.unknown.result = Some((Origin::Ggf, text)),
            _ => {}
        }
        Ok(end)
    })
}

/// Reads all but the items of the head that are `understood`, and gives the end of the main line.
fn read_nodes(
    tree: &GameTree,
    record: &mut Record,
    base: Place,
    understood: &[&str],
) -> Result<NodeId, Fault> {
    // The place at each node above the present one.
    let (mut above, mut end) = (vec![(0, base)], base.node);
    let (mut nodes, mut clocks) = (tree.nodes().peekable(), Clocks::new(record.time_control));
    while let Some(node) = nodes.next() {
        above.truncate(above.partition_point(|&(number, _)| number <= node.parent));
        let mut place = above.last().map_or(base, |&(_, place)| place);
        if !node.is_main {
            record.free_layout = Some(Origin::Ggf);
        }
        let moved = node.properties().next().and_then(|it| Some((color(it.name)?, it)));
        if let Some((color, property)) = moved {
            let value = property.text();
            let (word, figures) = value.split_once('/').unwrap_or((&value, ""));
            let given = Given { color: Some(color), m: word.parse().ok(), word };
            if property.only_value().is_none() {
                return Err(malformed!("the move {} has a second value", quoted(word)));
            } else if node.is_main {
                place.play(record, given)?;
            } else if place.try_play(record, given).is_none() {
                let text = branch_text(node.subtree(), write_node);
                record.tree.notes_mut(place.node).unknown.branches.push((Origin::Ggf, text));
                while nodes.next_if(|it| it.parent >= node.number).is_some() {}
                continue;
            }
            // A pass after the end is no move, and has no node for its figures.
            if !figures.is_empty() && color != place.position.to_move() {
                read_figures(record.tree.notes_mut(place.node), figures, color);
            }
            let used = record.tree.notes(place.node).time_used;
            if node.is_main
                && let Some(left) = clocks.charge(color, used, given.m == Some(Move::Pass))
            {
                record.tree.notes_mut(place.node).time_left = Some(left);
            }
            above.push((node.number, place));
        }
        for property in node.properties().skip(usize::from(moved.is_some())) {
            let (name, values) = (property.name, property.values());
            if name == COMMENT {
                for text in values.filter(|text| !matches!(Comment::read(text), Ok(Some(_)))) {
                    add_paragraph(&mut record.tree.notes_mut(place.node).comment, text);
                }
            } else if !understood.contains(&name) && property.only_value() != Some("") {
                let unknown = match node.number {
                    0 => &mut record.unknown,
                    _ => &mut record.tree.notes_mut(place.node).unknown,
                };
                let values = values.map(String::from).collect();
                unknown.properties.push(Property {
                    origin: Origin::Ggf,
                    name: name.into(),
                    values,
                });
            }
        }
        end = if node.is_main { place.node } else { end };
    }
    Ok(end)
}

/// Reads the `eval/seconds` after a move. What is neither is kept as a comment.
fn read_figures(notes: &mut Notes, figures: &str, mover: Color) {
    let (score, time) = figures.split_once('/').unwrap_or((figures, ""));
    notes.score = finite_number(score).map(|score| for_mover(score, mover));
    notes.time_used = parse_time(time);
    for (text, is_read) in [(score, notes.score.is_some()), (time, notes.time_used.is_some())] {
        add_paragraph(&mut notes.comment, if is_read { "" } else { text.trim() });
    }
}

fn write_node(text: &mut String, node: SyntaxNode) {
    for property in node.properties() {
        text.push_str(property.name);
        property.values().for_each(|value| text.extend(["[", value, "]"]));
    }
}
