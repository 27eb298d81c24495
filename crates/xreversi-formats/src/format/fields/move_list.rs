//! Moves as an array of JSON: names, or objects that have one among other keys.

use serde_json::Value;
use xreversi_core::{Color, Move};

use crate::error::Fault;
use crate::format::fields::role::Role;
use crate::format::lines::side;
use crate::record::Record;
use crate::record::notes::add_paragraph;
use crate::record::verdict::{Ending, Verdict};
use crate::text::quoted;

/// The keys under which an object may have its move.
const KEYS: [&str; 5] = ["m", "move", "square", "coord", "position"];

#[derive(Default)]
pub(super) struct MoveList {
    /// The moves, as a transcript.
    pub(super) text: String,
    /// The positions that stand beside them.
    pub(super) boards: Vec<String>,
    /// Whether the items say more than is understood.
    pub(super) has_more: bool,
    placements: Vec<Placement>,
    /// How the game ended, as Othello Quest says it.
    status: Option<String>,
}

struct Placement {
    color: Option<Color>,
    comment: String,
}

fn move_in(item: &Value) -> Option<(&str, Move)> {
    let parse = |value: &Value| match value.as_str()? {
        "-" => Some(Move::Pass),
        name => name.trim().parse().ok(),
    };
    KEYS.into_iter()
        .find_map(|key| Some((key, parse(item.get(key)?)?)))
        .or_else(|| Some(("", parse(item)?)))
}

/// Whether an array of any name is several moves, and no list of positions with their answers.
pub(super) fn is_one(items: &[Value]) -> bool {
    items.len() > 1
        && read(items).is_ok_and(|list| list.boards.is_empty() && list.placements.len() > 1)
}

pub(super) fn read(items: &[Value]) -> Result<MoveList, Fault> {
    let mut list = MoveList::default();
    for item in items {
        let status = item.get("s").and_then(Value::as_str);
        list.status = status.map(String::from).or(list.status);
        let Some((move_key, m)) = move_in(item) else {
            let given = KEYS.into_iter().find_map(|key| item.get(key));
            if status.is_some() && given.is_none() {
                continue;
            }
            let given = given.unwrap_or(item);
            let word = quoted(given.as_str().unwrap_or(&given.to_string()));
            return Err(Fault::NotAMove { number: list.placements.len() + 1, word });
        };
        list.text.extend([&m.to_string(), " "]);
        let mut placement = Placement { color: None, comment: String::new() };
        for (key, value) in item
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| ![move_key, "s"].contains(&key.as_str()))
        {
            match (Role::of(key), value.as_str()) {
                (Role::Comment, Some(text)) if m != Move::Pass => {
                    add_paragraph(&mut placement.comment, text)
                }
                (Role::Board, Some(cells)) => list.boards.push(cells.into()),
                // `turn` and `to_move` may be whose it is next.
                (Role::Side, Some(name))
                    if ["color", "colour", "player"].contains(&key.as_str())
                        && side::named(name).is_some() =>
                {
                    placement.color = side::named(name);
                }
                _ => list.has_more = true,
            }
        }
        list.placements.extend((m != Move::Pass).then_some(placement));
    }
    Ok(list)
}

impl MoveList {
    /// Gives the record's last moves their comments, checks their colours, and records how the
    /// game ended. A list of Quest's has that as a `status` of its own.
    pub(super) fn annotate(&self, record: &mut Record, status: Option<&str>) -> Result<(), Fault> {
        let (game, path) = (record.game(), record.tree.path(record.end().id()));
        let placed: Vec<_> =
            game.history().zip(path).filter(|((_, m), _)| *m != Move::Pass).collect();
        for ((at, &((before, m), id)), given) in
            placed.iter().enumerate().rev().zip(self.placements.iter().rev())
        {
            if let Some(color) = given.color.filter(|&color| color != before.to_move()) {
                return Err(Fault::OutOfTurn { number: at + 1, m, color });
            } else if !given.comment.is_empty() {
                add_paragraph(&mut record.tree.notes_mut(id).comment, &given.comment);
            }
        }
        let result =
            self.status.as_deref().or(status).and_then(|it| verdict(it, game.position().to_move()));
        if result.is_some() {
            record.set_result(result);
        }
        Ok(())
    }
}

/// Reads `LOSE:RESIGN` and the like, which are about the side `to_move`. `SCORE:n` is an end on the
/// board, which says itself who won.
fn verdict(status: &str, to_move: Color) -> Option<Verdict> {
    let (outcome, cause) = status.split_once(':').unwrap_or((status, ""));
    let ending = match cause {
        "RESIGN" => Ending::Resignation,
        "TIMEUP" => Ending::Time,
        "DISCONNECT" => Ending::Forfeit,
        _ => Ending::Played,
    };
    match outcome {
        "WIN" => Some(Verdict::win(to_move, ending)),
        "LOSE" => Some(Verdict::win(!to_move, ending)),
        "DRAW" => Some(Verdict::black_lead(0.0)),
        _ => None,
    }
}
