//! Writing the moves of a record that has variations or comments.

use std::fmt::Write;

use xreversi_core::{Bitboard, Color, Move};

use super::{MOVES_A_LINE, push_pass, push_placement, push_setup};
use crate::record::Record;
use crate::record::extras::{PLACEMENTS, SplitRecord, list_moves};
use crate::record::move_tree::{MoveTree, NodeId};
use crate::record::omission::Omission;
use crate::text::{escaped, printable};

/// What is still to be written.
enum Step {
    Text(&'static str),
    Move(NodeId, Color),
    /// A position among the 1888 placements, other than that of the root.
    Placements(NodeId, Vec<Move>),
}

/// Writes the root's comment, and all the nodes after the root.
pub(super) fn write(
    out: &mut String,
    record: &Record,
    parts: &SplitRecord,
    omissions: &mut Vec<Omission>,
) {
    let mut tree = record.tree().cloned().unwrap_or_else(|| MoveTree::new(record.game.start()));
    let end = tree.lead_with(record.game.moves());
    let root = tree.add_line(parts.placements.unwrap_or_default());
    let moves_after = |node: NodeId, color| -> Vec<_> {
        tree[node].children.iter().map(|&child| Step::Move(child, color)).collect()
    };

    let is_placing = parts.placements.is_some() && parts.start.in_opening();
    let mut first = if is_placing { Vec::new() } else { moves_after(root, parts.start.to_move()) };
    if parts.placements.is_some() {
        first.extend(other_placements(&tree, root));
    }
    push_comment(out, &tree[root].comment, omissions);
    out.push_str(if first.len() == 1 && root != end { "\n" } else { "" });
    let (mut steps, mut moves) = (Vec::new(), 0);
    schedule(&mut steps, first, root == end);

    while let Some(step) = steps.pop() {
        let (node, next) = match step {
            Step::Text(text) => {
                out.push_str(text);
                continue;
            }
            Step::Move(node, color) => {
                let is_implied = !tree[node].children.is_empty() && tree[node].comment.is_empty();
                match tree[node].m {
                    Move::Place(square) => push_placement(out, color, square),
                    Move::Pass if is_implied && node != end && !out.ends_with('(') => {}
                    Move::Pass => push_pass(out, color, tree[root].children.contains(&node)),
                }
                (node, moves_after(node, !color))
            }
            Step::Placements(node, line) => {
                let position = line.iter().fold(tree.start, |at, &m| at.after_unchecked(m));
                let center = Bitboard::from_squares(position.size(), position.size().center());
                let _ = write!(out, ";{PLACEMENTS}[{}]", list_moves(&line));
                push_setup(out, &position, center & position.empty_squares());
                let is_placing = position.in_opening();
                (node, if is_placing { Vec::new() } else { moves_after(node, position.to_move()) })
            }
        };
        push_comment(out, &tree[node].comment, omissions);
        moves += 1;
        if moves % MOVES_A_LINE == 0 && next.len() == 1 {
            out.push('\n');
        }
        schedule(&mut steps, next, node == end);
    }
}

/// Has `next` written next: in sequence if there is one, and otherwise each in brackets.
fn schedule(steps: &mut Vec<Step>, mut next: Vec<Step>, main_line_ends: bool) {
    // The first branch is the main line, so an empty one keeps it from going on.
    if main_line_ends && !next.is_empty() {
        next.insert(0, Step::Text(";"));
    }
    if next.len() == 1 {
        return steps.extend(next);
    }
    for step in next.into_iter().rev() {
        steps.extend([Step::Text(")"), step, Step::Text("\n(")]);
    }
}

/// The positions of the first four moves that no later one implies, but for `root`.
fn other_placements(tree: &MoveTree, root: NodeId) -> Vec<Step> {
    let (mut found, mut unseen) = (Vec::new(), vec![(MoveTree::ROOT, Vec::new())]);
    while let Some((node, line)) = unseen.pop() {
        let children = if line.len() < 4 { &tree[node].children[..] } else { &[] };
        let longer = |&child: &NodeId| (child, [&line[..], &[tree[child].m]].concat());
        unseen.extend(children.iter().rev().map(longer));
        if node != root && (children.is_empty() || !tree[node].comment.is_empty()) {
            found.push(Step::Placements(node, line));
        }
    }
    found
}

fn push_comment(out: &mut String, comment: &str, omissions: &mut Vec<Omission>) {
    if comment.is_empty() {
        return;
    }
    let clean = comment.lines().map(printable).collect::<Vec<_>>().join("\n");
    if !clean.split_whitespace().eq(comment.split_whitespace()) {
        omissions.push(Omission::Characters);
    }
    let _ = write!(out, "C[{}]", escaped(&clean, ']'));
}
