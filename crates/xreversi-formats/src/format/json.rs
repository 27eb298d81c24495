//! JSON: an object to a game, as Othello Quest has it. Objects may follow one another, or be in
//! an array.
//!
//! ```json
//! {"players": [{"name": "Ann"}, {"name": "Bob"}], "position": {"moves": [{"m": "f5"}]}}
//! ```

use std::io::Read;

use serde_json::{Deserializer, Value};
use xreversi_core::{BoardSize, Game, Opening};

use crate::error::{Fault, malformed};
use crate::format::lines::read_field;
use crate::record::unknown::Origin;
use crate::record::{Labels, Record, says_something};
use crate::source::Source;
use crate::text::quoted;

const LABELS: Labels =
    ["black", "white", "date", "event", "place", "round", "title", "black_rating", "white_rating"];
/// The keys of `xreversi show --json` that follow from the position.
const SHOWN: [&str; 9] =
    ["index", "to_move", "legal", "placements", "black", "white", "over", "winner", "opening"];

/// The next game or its fault, and its first line.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    size: BoardSize,
) -> Option<(u64, Result<Record, Fault>)> {
    source.begin_game();
    // A title, or the punctuation of an array.
    source.take_while(|byte| byte != b'{', drop);
    source.peek()?;
    source.begin_game();
    let line = source.line();
    let object = Deserializer::from_reader(&mut *source).into_iter::<Value>().next()?;
    let object = object.map_err(|error| {
        // Its own line and column count from the start of this game.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let fault = malformed!("the JSON is damaged on line {}: {cause}", source.line());
        // Only a brace that opens a line can be trusted to open a game.
        while source.rest_of_line().is_some() && source.peek() != Some(b'{') {}
        fault
    });
    Some((line, object.and_then(|object| read(&object, size))))
}

fn read(object: &Value, size: BoardSize) -> Result<Record, Fault> {
    let find = |keys: &[&str]| {
        let in_both = keys.iter().flat_map(|&key| [&object[key], &object["position"][key]]);
        in_both.into_iter().find(|value| !value.is_null() && value.as_str() != Some(""))
    };
    let size =
        find(&["size"]).map_or(Ok(size), |side| side.to_string().trim_matches('"').parse())?;
    let moves = find(&["moves", "transcript", "kifu"]).map(moves_text).transpose()?;
    let start = match find(&["startPos", "start"]) {
        Some(start) => Some(start.as_str().ok_or_else(|| malformed!("the start is not text"))?),
        // Beside moves, this would be where they lead.
        None => object["position"].as_str().filter(|_| moves.is_none()),
    };
    let mut record = match (start, &moves) {
        (None, None) => return Err(malformed!("the JSON object has no \"moves\" or \"position\"")),
        (None, Some(moves)) if moves.trim().is_empty() => Game::new(size, Opening::Modern).into(),
        (start, moves) => read_field(
            &format!("{} {}", start.unwrap_or(""), moves.as_deref().unwrap_or("")),
            size,
        )?,
    };
    // Othello Quest gives the moves that XOT dealt as the start.
    if let Some(dealt) = start.filter(|_| moves.is_some()).and_then(|it| read_field(it, size).ok())
    {
        let mut game = record.game();
        game.set_dealt(dealt.game().placements());
        record.set_game(&game);
    }
    for (text, label) in record.texts().into_iter().zip(LABELS) {
        let seat = ["black", "white"].iter().position(|&color| color == label);
        let player = seat.map_or(&Value::Null, |seat| &object["players"][seat]["name"]);
        let texts = [player, &object[format!("{label}_player")], &object[label]];
        let found = texts.into_iter().find_map(Value::as_str).filter(|it| says_something(it));
        *text = found.map(String::from).or(text.take());
    }
    for (key, value) in object.as_object().into_iter().flatten() {
        if !is_understood(object, key, value) {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            record.unknown.keep(Origin::Table, key, text);
        }
    }
    Ok(record)
}

/// Whether the record has all that a key of the game's object says.
fn is_understood(object: &Value, key: &str, value: &Value) -> bool {
    let is_plain =
        |value: &Value| value.as_array().is_none_or(|all| all.iter().all(Value::is_string));
    let is_shown = object.get("placements").is_some() && object.get("legal").is_some();
    match key {
        _ if value.is_null() || is_shown && SHOWN.contains(&key) => true,
        "size" | "start" | "startPos" => true,
        "moves" | "transcript" | "kifu" => is_plain(value),
        _ => {
            value.is_string()
                && (key == "position" || LABELS.contains(&key.trim_end_matches("_player")))
        }
    }
}

/// A transcript, a list of moves, or a list of objects with a move in `m`.
fn moves_text(moves: &Value) -> Result<String, Fault> {
    let not_a_move = |number: usize, value: &Value| Fault::NotAMove {
        number: number + 1,
        word: quoted(value.as_str().unwrap_or(&value.to_string())),
    };
    let Some(items) = moves.as_array() else {
        return moves.as_str().map(String::from).ok_or_else(|| not_a_move(0, moves));
    };
    let mut text = String::new();
    for (number, item) in items.iter().enumerate() {
        let m = if item.is_object() { &item["m"] } else { item };
        match m.as_str() {
            // Quest closes a game with an item that says how it ended.
            None if m.is_null() && item.get("s").is_some() => {}
            Some("-") => text.push_str("pass "),
            Some(name) if name.parse::<xreversi_core::Move>().is_ok() => text.extend([name, " "]),
            _ => return Err(not_a_move(number, if m.is_null() { item } else { m })),
        }
    }
    Ok(text)
}
