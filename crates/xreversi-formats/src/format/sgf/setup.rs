//! The discs that are set up before the first move.

use xreversi_core::{Bitboard, BoardSize, Color, Position};

use super::output::Output;
use super::squares::{parse_rectangle, spell};
use crate::error::{Fault, malformed};
use crate::format::tree::{GameTree, color, letter};
use crate::text::quoted;

pub(super) const SETUP: [&str; 3] = ["AB", "AW", "AE"];
pub(super) const TURN: &str = "PL";

/// The position that the main line has set up by its `last` node. With any setup in the root, the
/// board is otherwise empty.
pub(super) fn position(
    tree: &GameTree,
    size: BoardSize,
    last: usize,
    first_mover: Option<Color>,
) -> Result<Position, Fault> {
    let (mut discs, mut turn, mut is_set_up) =
        (Color::ALL.map(|color| Position::new(size).discs(color)), None, false);
    for (node, property) in tree.main_properties().take_while(|&(node, _)| node <= last) {
        let name = property.name;
        for value in property.values() {
            if name == TURN {
                turn = Some(parse_turn(value)?);
            } else if SETUP.contains(&name) {
                if node == 0 && !is_set_up {
                    discs = [Bitboard::empty(size); 2];
                }
                let squares = parse_rectangle(value.trim(), size).ok_or_else(|| {
                    malformed!("{} in {name} is not on the {size} board", quoted(value))
                })?;
                discs = discs.map(|discs| discs - squares);
                if let Some(color) = color(&name[1..]) {
                    discs[color as usize] |= squares;
                }
                is_set_up = true;
            }
        }
    }
    let to_move = turn.or(first_mover.filter(|_| is_set_up)).unwrap_or(Color::Black);
    Ok(Position::from_discs(discs[0], discs[1], to_move)?)
}

pub(super) fn parse_turn(value: &str) -> Result<Color, Fault> {
    color(&value.trim().to_ascii_uppercase())
        .ok_or_else(|| malformed!("{} in PL is not B or W", quoted(value)))
}

/// Writes the discs and the turn of `position`, and empties the `cleared` squares.
pub(super) fn write(out: &mut Output, position: &Position, cleared: Bitboard) {
    let [black, white] = Color::ALL.map(|color| position.discs(color));
    for (name, squares) in SETUP.into_iter().zip([black, white, cleared]) {
        out.list(name, &squares.iter().map(spell).collect::<Vec<_>>());
    }
    out.value(TURN, letter(position.to_move()));
}
