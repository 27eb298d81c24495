//! Reading a game.

use std::collections::BTreeSet;

use xreversi_core::{BoardSize, Move, Position};

use super::head::{self, GAME_COMMENT, Head, STRUCTURE};
use super::notes::{self, COMMENT};
use super::output::Output;
use super::result::{format_result, parse_result};
use super::setup::{self, SETUP, TURN, parse_turn};
use super::squares::parse_move;
use crate::error::{Fault, malformed};
use crate::format::private::{self, PLACEMENTS, parse_moves};
use crate::format::tree::{GameTree, SyntaxNode, SyntaxProperty, branch_text, color};
use crate::record::notes::add_paragraph;
use crate::record::place::{Given, Place};
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;
use crate::record::{Record, says_something, variant};
use crate::text::quoted;

/// The properties that may name a variant: the rules, the kind of setup, and GGF's type.
const VARIANT: [&str; 3] = ["RU", "SU", "TY"];
/// At how many nodes branches may leave the main line before its discs are all set up. Each such
/// node costs a position.
const MOST_EARLY_FORKS: usize = 100;

pub(crate) fn read(tree: GameTree) -> Result<Record, Fault> {
    match tree.text("GM").as_deref().map(str::trim) {
        Some("2") => {}
        Some("1") => return Err(Fault::OtherGame("Go".into())),
        None => return Err(Fault::OtherGame("Go (it has no GM[2])".into())),
        Some("3") => return Err(Fault::OtherGame("chess".into())),
        Some(other) => return Err(Fault::OtherGame(format!("SGF type {}", quoted(other)))),
    }
    VARIANT.iter().filter_map(|name| tree.text(name)).try_for_each(|text| variant::check(&text))?;
    // Whatever we saved must open.
    if tree.text(private::VERSION).is_none() {
        tree.text("EV").map_or(Ok(()), |event| variant::check_event(&event))?;
    }
    let size =
        tree.text("SZ").map_or(Ok(BoardSize::STANDARD), |size| size.replace(':', "x").parse())?;

    // Edax puts the first move in the root, so a node's setup comes before its move.
    let first_move = tree.main_properties().find_map(|(node, it)| Some((node, color(it.name)?)));
    let (first_move, first_mover) = first_move.unzip();
    let before_moves = tree
        .main_properties()
        .take_while(|&(node, _)| first_move.is_none_or(|first| node <= first));
    let setups = before_moves.filter(|(_, it)| SETUP.contains(&it.name) || it.name == TURN);
    let set_up_at = setups.last().map_or(0, |(node, _)| node);
    let start = setup::position(&tree, size, set_up_at, first_mover)?;

    let root = tree.nodes().next();
    let value = |name: &str| Some(root?.find(name)?.text());
    private::assemble(start, value, |record, base| {
        let mut head = Head::of(&tree);
        head.read(record);
        let result = head.take(head::RESULT, |it| Some(it.text()));
        if let Some(text) = head.take(GAME_COMMENT, SyntaxProperty::only_value) {
            record.tree.notes_mut(base.node).preface = text.into();
        }
        let mut reading = Reading { record, head, set_up_at, base, root_names: BTreeSet::new() };
        let end = reading.nodes(&tree)?;
        result.inspect(|text| reading.result(end, text));
        Ok(end)
    })
}

struct Reading<'a> {
    record: &'a mut Record,
    head: Head<'a>,
    /// The last node of the main line that sets the start up.
    set_up_at: usize,
    base: Place,
    /// The names that the root has had so far.
    root_names: BTreeSet<&'a str>,
}

impl<'a> Reading<'a> {
    /// Reads every node, and gives the end of the main line. A variation that breaks the rules or
    /// sets up discs must not cost the game, and is kept as text from there on.
    fn nodes(&mut self, tree: &'a GameTree) -> Result<NodeId, Fault> {
        // The nodes above the present one at which the place changed.
        let (mut above, mut end) = (vec![(0, self.base)], self.base.node);
        let (mut nodes, mut preface, mut early_forks) = (tree.nodes().peekable(), None, 0);
        while let Some(node) = nodes.next() {
            above.truncate(above.partition_point(|&(number, _)| number <= node.parent));
            let mut place = above.last().map_or(self.base, |&(_, place)| place);
            let before = place.node;
            if !node.is_main && node.parent < self.set_up_at {
                early_forks += 1;
                if early_forks > MOST_EARLY_FORKS {
                    return Err(malformed!(
                        "more than {MOST_EARLY_FORKS} nodes fork before the discs are set up"
                    ));
                }
                let later = std::iter::from_fn(|| nodes.next_if(|it| it.parent >= node.parent));
                self.keep_early_branches(tree, node, later)?;
                continue;
            }
            if !node.is_main && node.properties().filter(|it| it.name == PLACEMENTS).count() > 1 {
                return Err(malformed!("a variation gives its placements twice, in XRP"));
            }
            let is_placed = before == self.base.node && self.place_discs(node, &mut place);
            // A comment that opens a branch stands before the move of the next node.
            let next = node.next_in_sequence().filter(|_| is_preface(node) && !is_placed);
            let is_set_up = is_placed || node.is_main && node.number <= self.set_up_at;
            let first = next.unwrap_or(node);
            if !node.is_main
                && (!is_legal(first, place.position, is_set_up)
                    || self.is_another_game(first, place, end))
            {
                let text = branch_text(node.subtree(), write_node);
                self.record.tree.notes_mut(before).unknown.branches.push((Origin::Sgf, text));
                while nodes.next_if(|it| it.parent >= node.number).is_some() {}
                continue;
            } else if next.is_some_and(|next| next.properties().any(|it| is_move(it.name))) {
                preface = node.find(COMMENT).and_then(SyntaxProperty::only_value);
                continue;
            }
            self.play(node, &mut place, is_set_up)?;
            if let Some(text) = preface.take() {
                add_paragraph(&mut self.record.tree.notes_mut(place.node).preface, text);
            }
            self.notes(node, place, is_placed);
            if place.node != before {
                above.push((node.number, place));
            }
            end = if node.is_main { place.node } else { end };
        }
        Ok(end)
    }

    /// Whether a node repeats the main line, which ends at `end`, under a head of its own. Joined to
    /// that line, its players would be read back as this game's.
    fn is_another_game(&mut self, node: SyntaxNode, mut place: Place, end: NodeId) -> bool {
        node.properties().any(|it| head::is_about_the_game(it.name))
            && self.play(node, &mut place, false).is_ok()
            && self.record.tree.ancestors(end).any(|id| id == place.node)
    }

    /// Follows a branch of the root that stands after other 1888 placements, if this is one.
    fn place_discs(&mut self, node: SyntaxNode, place: &mut Place) -> bool {
        let given = || parse_moves(node.find(PLACEMENTS)?.only_value()?);
        let line = (!node.is_main).then(given).flatten();
        let Some(id) = line.and_then(|line| self.record.add_line(&line).ok()) else { return false };
        *place = Place { node: id, position: self.record.at(id).position() };
        true
    }

    fn play(&mut self, node: SyntaxNode, place: &mut Place, is_set_up: bool) -> Result<(), Fault> {
        for property in node.properties() {
            if SETUP.contains(&property.name) && !is_set_up {
                let placements = self.record.at(place.node).game().placements();
                return Err(malformed!("discs are set up after move {placements}"));
            }
            for value in property.values() {
                if let Some(given) = move_in(property.name, value, place.position, is_set_up)? {
                    place.play(self.record, given)?;
                }
            }
        }
        Ok(())
    }

    /// The notes are on the position after the node's move, whichever is written first.
    fn notes(&mut self, node: SyntaxNode<'a>, place: Place, is_placed: bool) {
        let (is_root, mover) = (node.number == 0, !place.position.to_move());
        for property in node.properties() {
            let name = property.name;
            let is_private =
                is_root && private::NAMES.contains(&name) || is_placed && name == PLACEMENTS;
            if is_move(name) || SETUP.contains(&name) || STRUCTURE.contains(&name) || is_private {
                continue;
            }
            let is_first_in_root = is_root && self.root_names.insert(name);
            if name == head::FOREIGN && is_first_in_root {
                self.head.read_foreign(self.record);
            }
            if self.head.has_taken(property) {
                continue;
            }
            let notes = self.record.tree.notes_mut(place.node);
            if name == GAME_COMMENT && is_placed {
                property.values().for_each(|text| add_paragraph(&mut notes.preface, text));
            } else if name == head::RESULT && !node.is_main && notes.result.is_none() {
                self.result(place.node, &property.text());
            } else if notes::read(notes, property, mover, place.position.size()).is_none() {
                // A second of one name could not be written back into the root.
                let unknown =
                    if is_first_in_root { &mut self.record.unknown } else { &mut notes.unknown };
                unknown.properties.push(notes::unknown(property));
            }
        }
    }

    /// Takes `RE`. Our own property says more, unless another program has changed `RE` since.
    fn result(&mut self, id: NodeId, text: &str) {
        let notes = self.record.tree.notes_mut(id);
        if notes.result.is_none_or(|whole| format_result(whole) != text) {
            notes.result = parse_result(text);
        }
        if notes.result.is_none() && says_something(text) && notes.unknown.result.is_none() {
            notes.unknown.result = Some((Origin::Sgf, text.into()));
        }
    }

    /// Keeps the branches that leave the main line where `first` does, before its discs are all set
    /// up. We write the whole start in the root, so they get a node that puts back their board.
    fn keep_early_branches(
        &mut self,
        tree: &GameTree,
        first: SyntaxNode<'a>,
        later: impl Iterator<Item = SyntaxNode<'a>>,
    ) -> Result<(), Fault> {
        let start = self.base.position;
        let theirs = setup::position(tree, start.size(), first.parent, None)?;
        let mut out = Output::new(";".into());
        setup::write(&mut out, &theirs, theirs.empty_squares() - start.empty_squares());
        let is_top = |node: &SyntaxNode| node.parent == first.parent;
        for top in [first].into_iter().chain(later.filter(is_top)) {
            out.text.extend(["(", &branch_text(top.subtree(), write_node), ")"]);
        }
        self.record.tree.notes_mut(self.base.node).unknown.branches.push((Origin::Sgf, out.text));
        Ok(())
    }
}

fn is_move(name: &str) -> bool {
    color(name).is_some() || name == TURN
}

fn is_preface(node: SyntaxNode) -> bool {
    let mut properties = node.properties();
    node.opens_bracket
        && properties.next().is_some_and(|it| it.name == COMMENT && it.only_value().is_some())
        && properties.next().is_none()
}

/// The move that a value stands for, if any.
fn move_in<'a>(
    name: &str,
    word: &'a str,
    position: Position,
    is_set_up: bool,
) -> Result<Option<Given<'a>>, Fault> {
    Ok(match color(name) {
        Some(color) => {
            Some(Given { color: Some(color), m: parse_move(word.trim(), position.size()), word })
        }
        // This is how a record ends on a pass: Quarry has no other way to write one.
        None if name == TURN && !is_set_up && parse_turn(word)? != position.to_move() => {
            Some(Given { color: None, m: Some(Move::Pass), word })
        }
        None => None,
    })
}

/// Whether all that the node does in `position` is to make legal moves.
fn is_legal(node: SyntaxNode, position: Position, is_set_up: bool) -> bool {
    let mut values =
        node.properties().flat_map(|it| it.values().map(move |value| (it.name, value)));
    let after = |position, (name, value)| match move_in(name, value, position, is_set_up).ok()? {
        Some(given) => given.resolve(position).map(|(_, after)| after),
        None => (is_set_up || !SETUP.contains(&name)).then_some(position),
    };
    values.try_fold(position, after).is_some()
}

fn write_node(text: &mut String, node: SyntaxNode) {
    let mut out = Output::new(std::mem::take(text));
    out.node();
    // At the head of a branch these would be taken for the start of another game.
    for property in node.properties().filter(|it| !STRUCTURE.contains(&it.name) && it.name != "ST")
    {
        out.list(property.name, &property.values().collect::<Vec<_>>());
    }
    *text = out.text;
}
