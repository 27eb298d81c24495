//! What the name of a column or a key says of its value.

use xreversi_core::Color;

/// Words that add nothing to a name, as in `black_player_name`.
const FILLERS: [&str; 8] = ["player", "players", "name", "game", "the", "of", "at", "on"];
/// A name with one of these holds squares that were not played, whatever else it says.
const ANSWERS: [&str; 21] = [
    "best",
    "hint",
    "answer",
    "solution",
    "correct",
    "last",
    "next",
    "first",
    "legal",
    "valid",
    "possible",
    "available",
    "pv",
    "principal",
    "predicted",
    "target",
    "label",
    "id",
    "uuid",
    "hash",
    "key",
];
const MOVES: [&str; 7] =
    ["moves", "transcript", "kifu", "sequence", "record", "history", "movelist"];
const BOARDS: [&str; 6] = ["position", "board", "cells", "fen", "obf", "state"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Moves,
    /// One move. Beside a position it is an answer, and not a game.
    Move,
    /// A position, or the moves that lead to one.
    Board,
    /// The moves that were dealt, or the position that the others start from.
    Start,
    /// The first moves of the game again, or their name.
    Opening,
    Answer,
    Side,
    Size,
    /// One of a record's texts, by its place in `Record::texts`.
    Text(usize),
    /// `black` or `white` alone, which is a name or a count of discs.
    Color(Color),
    Discs(Color),
    Result,
    Komi,
    Comment,
    Variant,
    Other,
}

impl Role {
    pub(crate) fn of(name: &str) -> Self {
        let all = words(name);
        let has = |wanted: &[&str]| all.iter().any(|word| wanted.contains(&&**word));
        let mut rest: Vec<_> =
            all.iter().map(|it| &**it).filter(|it| !FILLERS.contains(it)).collect();
        // `discs_black` is `black_discs`, and Othello Quest has its keys inside `position`.
        rest.sort_by_key(|word| !["black", "white"].contains(word));
        let color = rest.first().filter(|it| it.len() == 5).and_then(|it| it.parse::<Color>().ok());
        match (color, &rest[usize::from(color.is_some())..]) {
            (Some(color), []) if all.len() == 1 => Self::Color(color),
            (Some(color), []) => Self::Text(color as usize),
            (Some(color), ["rating" | "elo" | "rank"]) => Self::Text(7 + color as usize),
            (Some(color), ["discs" | "disks" | "stones" | "score" | "count"]) => Self::Discs(color),
            (Some(_), _) => Self::Other,
            (
                _,
                ["date" | "created" | "year" | "datetime" | "timestamp" | "played"]
                | ["date", "time" | "played"],
            ) => Self::Text(2),
            (_, ["event" | "tournament"]) => Self::Text(3),
            (_, ["place" | "site" | "venue"]) => Self::Text(4),
            (_, ["round"]) => Self::Text(5),
            (_, ["title"]) => Self::Text(6),
            _ if all == ["name"] => Self::Text(6),
            (_, ["result" | "winner" | "outcome"]) => Self::Result,
            (_, ["komi"]) => Self::Komi,
            (_, ["comment" | "comments" | "memo" | "note" | "notes" | "remark" | "remarks"]) => {
                Self::Comment
            }
            (_, ["variant" | "rules" | "type" | "gtype" | "mode"]) => Self::Variant,
            (_, ["size"] | ["board" | "position", "size"]) => Self::Size,
            (
                _,
                [.., "side" | "turn" | "color" | "colour" | "mover"] | [.., "to", "move" | "play"],
            ) => Self::Side,
            (_, [] | ["current" | "next"]) if has(&["player"]) && !has(&["name"]) => Self::Side,
            _ if has(&ANSWERS) => Self::Answer,
            _ if has(&["start", "startpos", "initial", "starting"]) && !has(&["time", "date"]) => {
                Self::Start
            }
            _ if has(&["opening"]) => Self::Opening,
            _ if has(&MOVES) => Self::Moves,
            _ if has(&["move"]) => Self::Move,
            (_, [.., last])
                if BOARDS.contains(last) || BOARDS.contains(&rest[0]) && rest[0] != "position" =>
            {
                Self::Board
            }
            _ => Self::Other,
        }
    }

    /// Whether the value may be moves or cells of the game.
    pub(super) fn may_hold_the_game(self) -> bool {
        use Role::{Board, Move, Moves, Opening, Other, Start};
        matches!(self, Moves | Move | Board | Start | Opening | Other)
    }
}

/// The words of `blackPlayer`, `black_player` or `Black player`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    // No real name is as long.
    for c in name.chars().take(200) {
        if c.is_alphabetic() {
            if !last.is_alphabetic() || last.is_lowercase() && c.is_uppercase() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(c.to_lowercase()));
        }
        last = c;
    }
    words
}
