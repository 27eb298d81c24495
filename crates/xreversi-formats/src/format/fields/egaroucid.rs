//! Egaroucid's saved game: one object, with each position under its number of discs.

use serde_json::{Map, Value};
use xreversi_core::{Color, Game, Position};

use crate::error::{Fault, malformed};
use crate::format::edax::position_of;

/// The count of each side's discs in a game that has no result.
pub(super) const UNFINISHED: &str = "-1";

pub(super) fn is_position(value: &Value) -> bool {
    value.get("board_player").is_some()
}

/// `None` if the object is no such game.
pub(super) fn read(object: &Map<String, Value>) -> Option<Result<Game, Fault>> {
    let entries = object.iter().filter(|(_, value)| is_position(value));
    let mut entries: Vec<_> = entries.map(|(key, value)| (key.parse::<u8>().ok(), value)).collect();
    entries.sort_by_key(|&(discs, _)| discs);
    let mut positions = entries.into_iter().map(|(discs, value)| {
        let discs =
            discs.ok_or_else(|| malformed!("a position is not under its number of discs"))?;
        position(value).ok_or_else(|| malformed!("the position with {discs} discs is damaged"))
    });
    let start = positions.next()?.map(Game::from_position);
    Some(start.and_then(|start| positions.try_fold(start, |game, next| reach(game, next?))))
}

/// Here a1 is bit 63.
fn position(value: &Value) -> Option<Position> {
    let word = |key: &str| Some(value.get(key)?.as_u64()?.reverse_bits());
    let to_move = *Color::ALL.get(usize::try_from(value.get("player")?.as_u64()?).ok()?)?;
    position_of(word("board_player")?, word("board_opponent")?, to_move)
}

/// Plays the move that leads to `next`. A pass has no entry.
fn reach(mut game: Game, next: Position) -> Result<Game, Fault> {
    let number = game.placements() + 1;
    let filled = (game.position().empty_squares() & !next.empty_squares()).iter().next();
    filled.map_or(Ok(()), |square| game.play_implying_pass(square.into()))?;
    if filled.is_none() || Color::ALL.iter().any(|&it| game.position().discs(it) != next.discs(it))
    {
        return Err(malformed!(
            "the position after move {number} does not follow from the one before"
        ));
    }
    Ok(game)
}
