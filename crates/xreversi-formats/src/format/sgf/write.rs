//! Writing a game, in Quarry's dialect.

use xreversi_core::{Bitboard, Color, Move, Position, Scoring};

use super::head::{self, GAME_COMMENT};
use super::notes::{self, COMMENT};
use super::output::Output;
use super::result::{format_result, parse_result};
use super::setup::{self, TURN};
use super::squares::spell;
use crate::format::private::{self, CURSOR, PLACEMENTS, SplitRecord, VERSION, list_moves};
use crate::format::tree::letter;
use crate::record::Record;
use crate::record::node::Node;
use crate::record::notes::Notes;
use crate::record::unknown::Origin;
use crate::record::verdict::Verdict;

const MOVES_A_LINE: usize = 12;

/// What is still to be written.
enum Step<'a> {
    Text(&'a str),
    Move(Node<'a>, Color),
    /// A position among the 1888 placements, other than that of the root.
    Placements(Node<'a>),
}

pub(crate) fn write(record: &Record) -> String {
    let (game, size) = (record.game(), record.size());
    let mut parts = SplitRecord::of(record, &game);
    let mut out = Output::new(format!(
        "(;GM[2]FF[4]CA[UTF-8]AP[XReversi:{}]SZ[{}]\n",
        env!("CARGO_PKG_VERSION"),
        size.side()
    ));
    head::write(&mut out, record, &mut parts);
    let end = record.end().notes();
    let on_board = || Verdict::of(&game, Scoring::DiscsOnBoard).map(format_result);
    let result = end.result.map(format_result).or_else(|| spelled_result(end).map(String::from));
    let result = result.or_else(on_board).or_else(|| head::blank_first(record, head::RESULT));
    result.inspect(|text| out.line(head::RESULT, text));

    out.value(VERSION, "1");
    let version_at = out.text.len() - "1]".len();
    for (name, value) in &parts.properties {
        out.line(name, value);
    }
    if record.cursor().id() != record.end().id() {
        out.value(CURSOR, &list_moves(&record.cursor().line()));
    }
    head::write_unknown(&mut out, record);

    if parts.start != Position::new(size) {
        // With no setup at all, an empty board would be read as the modern start.
        let is_empty = parts.start.empty_squares().len() == size.squares();
        let cleared = size.center().into_iter().filter(|_| is_empty);
        out.text.push('\n');
        setup::write(&mut out, &parts.start, Bitboard::from_squares(size, cleared));
    }
    let mut writing = Writing { record, parts: &parts, out, steps: Vec::new(), moves: 0 };
    writing.tree();
    let Output { mut text, version, .. } = writing.out;
    let version = version.max(if record.has_variations() { 2 } else { 1 });
    text.replace_range(version_at..=version_at, &version.to_string());
    text + ")\n"
}

/// A result that we could not read, as long as no other has been recorded.
fn spelled_result(notes: &Notes) -> Option<&str> {
    let (origin, text) = notes.unknown.result.as_ref().filter(|_| notes.result.is_none())?;
    (*origin == Origin::Sgf).then_some(text)
}

struct Writing<'a> {
    record: &'a Record,
    parts: &'a SplitRecord,
    out: Output,
    /// The last comes first.
    steps: Vec<Step<'a>>,
    /// How many have been written.
    moves: usize,
}

impl<'a> Writing<'a> {
    /// Writes the notes of the root, and all the nodes after it.
    fn tree(&mut self) {
        let (base, start) = (self.record.at(self.parts.base), self.parts.start);
        self.notes_of_position(base, start);
        let is_placing = self.parts.placed.is_some() && start.in_opening();
        let mut first = self.after(base, start.to_move(), is_placing);
        if self.parts.placed.is_some() {
            first.extend(self.other_placements());
        }
        // In the root itself these would be read back as the head's.
        if base.notes().unknown.properties.iter().any(|it| it.origin == Origin::Sgf) {
            self.out.node();
        }
        notes::write_unknown(&mut self.out, base.notes());
        if first.len() == 1 && !self.is_end(base) {
            self.out.text.push('\n');
        }
        self.schedule(first, base);

        while let Some(step) = self.steps.pop() {
            let (node, next) = match step {
                Step::Text(text) => {
                    self.out.text.push_str(text);
                    continue;
                }
                Step::Move(node, color) => {
                    self.move_node(node, color);
                    (node, self.after(node, !color, false))
                }
                Step::Placements(node) => {
                    let (position, size) = (node.position(), self.record.size());
                    self.out.move_node(PLACEMENTS, &list_moves(&node.line()));
                    let center = Bitboard::from_squares(size, size.center());
                    setup::write(&mut self.out, &position, center & position.empty_squares());
                    self.notes_of_position(node, position);
                    notes::write_unknown(&mut self.out, node.notes());
                    (node, self.after(node, position.to_move(), position.in_opening()))
                }
            };
            self.schedule(next, node);
        }
    }

    fn is_end(&self, node: Node) -> bool {
        node.id() == self.record.end().id()
    }

    fn move_node(&mut self, node: Node, color: Color) {
        let (notes, out) = (node.notes(), &mut self.out);
        let opens_branch = out.text.ends_with('(');
        if !notes.preface.is_empty() {
            out.node();
            out.value(COMMENT, &notes.preface);
            out.version = private::LATEST;
        }
        match node.played() {
            Some(Move::Place(square)) => {
                if self.moves > 0 && self.moves.is_multiple_of(MOVES_A_LINE) && !opens_branch {
                    out.text.push('\n');
                }
                self.moves += 1;
                out.move_node(letter(color), &spell(square));
            }
            // Quarry has no pass, so one is left out wherever the next move implies it.
            _ if notes.is_empty()
                && !opens_branch
                && node.id() != self.record.end().id()
                && node.children().next().is_some() => {}
            // A change of turn with no move before it would be taken for part of the setup.
            _ if node.parent().is_some_and(|parent| parent.id() == self.parts.base) => {
                out.move_node(letter(color), "");
            }
            _ => out.move_node(TURN, letter(!color)),
        }
        if !notes.is_empty() {
            self.notes(node, color);
            notes::write_unknown(&mut self.out, notes);
        }
    }

    /// For a node that sets its position up, whose preface has no move to stand before.
    fn notes_of_position(&mut self, node: Node, position: Position) {
        if !node.notes().preface.is_empty() {
            self.out.value(GAME_COMMENT, &node.notes().preface);
        } else if node.is_on_main_line() {
            head::blank_first(self.record, GAME_COMMENT)
                .inspect(|it| self.out.value(GAME_COMMENT, it));
        }
        self.notes(node, !position.to_move());
    }

    fn notes(&mut self, node: Node, mover: Color) {
        let (notes, is_end) = (node.notes(), self.is_end(node));
        let is_in_root =
            is_end && notes.result.and_then(|it| parse_result(&format_result(it))) == notes.result;
        notes::write(&mut self.out, notes, mover, !is_in_root);
        if let Some(text) = spelled_result(notes).filter(|_| !is_end) {
            self.out.line(head::RESULT, text);
        }
    }

    /// The branches that follow a node. Other programs would refuse a move while `is_placing`.
    fn after(&mut self, node: Node<'a>, color: Color, is_placing: bool) -> Vec<Step<'a>> {
        let moves = node.children().filter(|_| !is_placing).map(|child| Step::Move(child, color));
        let kept =
            node.notes().unknown.branches.iter().filter(|(origin, _)| *origin == Origin::Sgf);
        let kept = kept.inspect(|_| self.out.version = private::LATEST);
        moves.chain(kept.map(|(_, text)| Step::Text(text))).collect()
    }

    /// Has `next` written after `node`: in sequence if there is one, and otherwise each in brackets.
    fn schedule(&mut self, mut next: Vec<Step<'a>>, node: Node) {
        // The first branch is the main line, so an empty one keeps it from going on.
        if self.is_end(node) && !next.is_empty() {
            next.insert(0, Step::Text(";"));
        }
        // A preface is known by opening a bracket.
        if matches!(next[..], [Step::Move(only, _)] if only.notes().preface.is_empty()) {
            return self.steps.extend(next);
        }
        for step in next.into_iter().rev() {
            self.steps.extend([Step::Text(")"), step, Step::Text("\n(")]);
        }
    }

    /// The positions of the first four moves that no later one implies, but for that of the root.
    fn other_placements(&self) -> Vec<Step<'a>> {
        let (mut found, mut unseen) = (Vec::new(), vec![(self.record.root(), 0)]);
        while let Some((node, placed)) = unseen.pop() {
            let children: Vec<_> = node.children().filter(|_| placed < 4).collect();
            if node.id() != self.parts.base && (children.is_empty() || !node.notes().is_empty()) {
                found.push(Step::Placements(node));
            }
            unseen.extend(children.into_iter().rev().map(|child| (child, placed + 1)));
        }
        found
    }
}
