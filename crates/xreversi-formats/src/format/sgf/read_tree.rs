//! Reading the variations and the comments, once the main line is known.

use xreversi_core::{Color, Move, Position};

use super::{SETUP, parse_move, parse_turn};
use crate::format::tree::{GameTree, SyntaxNode, color};
use crate::record::Record;
use crate::record::extras::{PLACEMENTS, parse_moves};
use crate::record::move_tree::{MoveTree, NodeId};
use crate::record::variations::add_paragraph;

/// The comment on a node, and the one on the whole game.
pub(super) const COMMENTS: [&str; 2] = ["C", "GC"];

/// A node of the [`MoveTree`], with its position.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    position: Position,
}

/// Gives `record` its tree. Its moves began at `start`, which the nodes up to `last_setup` set up.
///
/// A variation ends where it breaks the rules or sets up discs. That must not cost the game, so it
/// only counts among the annotations that were not kept.
pub(super) fn read(syntax: &GameTree, record: &mut Record, start: Position, last_setup: u32) {
    let is_setup = |node, name: &str| node <= last_setup && (SETUP.contains(&name) || name == "PL");
    let setups = syntax.properties().filter(|(node, name, _)| is_setup(*node, name));
    let set_up_at = setups.last().map_or(0, |(node, ..)| node);
    let placed = record.game.start().empty_squares().len() - start.empty_squares().len();
    let placements = record.game.moves()[..placed].to_vec();

    let is_whole = record.edit_tree(|tree| {
        let root = Place { node: tree.add_line(&placements), position: start };
        // The nodes above the present one at which the place changed. `None` is a lost variation.
        let (mut above, mut is_whole) = (vec![(0, Some(root))], true);
        for node in syntax.nodes() {
            above.truncate(above.partition_point(|&(number, _)| number <= node.parent));
            let Some(&(_, Some(mut place))) = above.last() else { continue };
            let before = place.node;
            let is_read = (node.is_main || node.parent >= set_up_at)
                && read_node(tree, &mut place, &node, set_up_at, &mut is_whole).is_some();
            is_whole &= is_read;
            if !is_read || place.node != before {
                above.push((node.number, is_read.then_some(place)));
            }
        }
        is_whole
    });
    record.had_annotations |= !is_whole;
}

fn read_node(
    tree: &mut MoveTree,
    place: &mut Place,
    node: &SyntaxNode,
    set_up_at: u32,
    is_whole: &mut bool,
) -> Option<()> {
    let mut is_set_up = node.is_main && node.number <= set_up_at;
    let placements = node.properties().find(|(name, _)| *name == PLACEMENTS);
    if let Some((_, placements)) = placements.filter(|_| !node.is_main && node.parent == 1) {
        let placements = parse_moves(&placements)?;
        let position = placements.iter().try_fold(tree.start, |at, &m| at.after(m).ok())?;
        (*place, is_set_up) = (Place { node: tree.add_line(&placements), position }, true);
    }
    for (name, value) in node.properties() {
        match (name, color(name)) {
            (_, Some(color)) => {
                let m = parse_move(value.trim(), place.position.size())?;
                play(tree, place, color, m)?;
            }
            ("PL" | PLACEMENTS, _) if is_set_up => {}
            ("PL", _) if parse_turn(&value).ok()? != place.position.to_move() => {
                play(tree, place, place.position.to_move(), Move::Pass)?;
            }
            _ if SETUP.contains(&name) => is_set_up.then_some(())?,
            _ if node.is_main || name == "PL" || COMMENTS.contains(&name) => {}
            _ => *is_whole &= value.is_empty(),
        }
    }
    // A comment is on the position after the node's move, whichever is written first.
    for (_, text) in node.properties().filter(|(name, _)| COMMENTS.contains(name)) {
        add_paragraph(&mut tree[place.node].comment, &text);
    }
    Some(())
}

/// As `Record::play`: a pass may be left out, and one after the end is no move.
fn play(tree: &mut MoveTree, place: &mut Place, color: Color, m: Move) -> Option<()> {
    if m == Move::Pass && place.position.is_over() {
        return Some(());
    }
    let moves = [Move::Pass, m];
    let moves = &moves[usize::from(color == place.position.to_move())..];
    place.position = moves.iter().try_fold(place.position, |at, &m| at.after(m).ok())?;
    place.node = moves.iter().fold(place.node, |at, &m| tree.add(at, m));
    Some(())
}
