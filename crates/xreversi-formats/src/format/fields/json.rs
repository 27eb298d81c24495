//! JSON: an object to a game. Objects may follow one another, or be in an array, which may stand
//! under a key of another.
//!
//! ```json
//! {"players": [{"name": "Ann"}, {"name": "Bob"}], "position": {"moves": [{"m": "f5"}]}}
//! ```

use std::io::Read;

use serde_json::{Deserializer, Map, Value};
use xreversi_core::{BoardSize, Color, Game, Opening};

use crate::error::{Fault, malformed};
use crate::format::between::Between;
use crate::format::fields::move_list::{self, MoveList};
use crate::format::fields::role::Role;
use crate::format::fields::{self, Field, egaroucid};
use crate::format::lines::field::FieldText;
use crate::format::lines::{holds_a_game, side};
use crate::record::Record;
use crate::source::Source;

type Object = Map<String, Value>;

/// The keys of `xreversi show --json` that follow from the position.
const SHOWN: [&str; 9] =
    ["index", "to_move", "legal", "placements", "black", "white", "over", "winner", "opening"];
/// What the games of a list take from the object round it may be this long, in bytes.
const LONGEST_SHARED: usize = 4096;

#[derive(Default)]
pub(crate) struct Json {
    /// The games of a list that have not been given, the next one last.
    listed: Vec<Value>,
    /// What the object round the list says of them all.
    shared: Vec<Field>,
    line: u64,
}

impl Json {
    /// The next game or its fault, and the first line of its object.
    pub(crate) fn next<R: Read>(
        &mut self,
        source: &mut Source<R>,
        size: BoardSize,
    ) -> Option<(u64, Result<Record, Fault>)> {
        if self.listed.is_empty() {
            let (line, object) = next_object(source).filter(|_| !source.has_failed())?;
            self.shared.clear();
            match object {
                Ok(object) if is_one_move(&object, size) => match moves_after(object, source) {
                    Ok(moves) => self.listed.push(moves.into()),
                    Err(fault) => return Some((line, Err(fault))),
                },
                Ok(object) => self.take(object, size),
                Err(fault) => return Some((line, Err(fault))),
            }
            self.line = line;
        }
        Some((self.line, read(&self.listed.pop()?, &self.shared, size)))
    }

    fn take(&mut self, mut object: Object, size: BoardSize) {
        let has_moves = Flat::of(&object).is_ok_and(|flat| flat.has_moves(size));
        take_lists(&mut object, &mut self.listed, has_moves, size);
        if self.listed.is_empty() {
            return self.listed.push(object.into());
        }
        self.listed.reverse();
        let mut length = 0;
        let is_short = |field: &Field| {
            length += field.name.len() + field.value.len();
            length <= LONGEST_SHARED || field.role == Role::Size
        };
        let mut known = Flat::of(&object).map(|flat| flat.fields).unwrap_or_default();
        // What is left of the object may be a game too.
        let own: Vec<_> = known
            .extract_if(.., |it| {
                it.role.may_hold_the_game() && !matches!(it.role, Role::Start | Role::Opening)
            })
            .collect();
        let is_game = |it: &Field| {
            holds_a_game(&it.value, size) && !FieldText::new(&it.value, size).is_sentence()
        };
        if own.iter().any(is_game) || Flat::of(&object).is_ok_and(|flat| flat.has_moves(size)) {
            self.listed.push(object.into());
        } else {
            self.shared.extend(known.into_iter().filter(is_short).take(100));
        }
    }
}

fn is_one_move(object: &Object, size: BoardSize) -> bool {
    object.keys().any(|key| Role::of(key) == Role::Move)
        && Flat::of(object).is_ok_and(|flat| fields::game::is_one_move(&flat.fields, size))
}

/// Takes the rest of an array whose `first` object is one move.
fn moves_after<R: Read>(first: Object, source: &mut Source<R>) -> Result<Vec<Value>, Fault> {
    let mut moves = vec![first.into()];
    loop {
        source.skip_blanks();
        match source.peek() {
            Some(b']') => return Ok(moves),
            Some(b',') => source.next(),
            _ => {
                return Err(malformed!(
                    "the JSON object has one move, and is in no array of a game's moves"
                ));
            }
        };
        let next = Deserializer::from_reader(&mut *source).into_iter().next().and_then(Result::ok);
        moves
            .push(next.ok_or_else(|| malformed!("the JSON is damaged on line {}", source.line()))?);
    }
}

fn next_object<R: Read>(source: &mut Source<R>) -> Option<(u64, Result<Object, Fault>)> {
    source.begin_game();
    // A title, or the punctuation of an array.
    let mut between = Between::default();
    while source.peek().is_some_and(|byte| byte != b'{') {
        between.take(source);
    }
    if let Some((line, fault)) = between.stray_game() {
        return Some((line, Err(fault)));
    }
    source.peek()?;
    source.begin_game();
    let line = source.line();
    let object = Deserializer::from_reader(&mut *source).into_iter().next()?;
    let object = object.map_err(|error| {
        // Its own line and column count from the start of this game.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let fault = malformed!("the JSON is damaged on line {}: {cause}", source.line());
        // Only a brace that opens a line can be trusted to open a game.
        while source.rest_of_line().is_some() && source.peek() != Some(b'{') {}
        fault
    });
    Some((line, object))
}

/// Moves the items of every array of games out of the object, and out of those inside it. In one that
/// `has_moves` of its own, a list is more likely its variations or its positions, and stays.
fn take_lists(object: &mut Object, games: &mut Vec<Value>, has_moves: bool, size: BoardSize) {
    let is_whole = |value: &Value| {
        value.as_object().is_some_and(|it| Flat::of(it).is_ok_and(|flat| flat.has_moves(size)))
    };
    // Games may also stand under their ids.
    if object.values().filter(|value| is_whole(value)).nth(1).is_some() {
        games.extend(object.values_mut().filter(|value| is_whole(value)).map(Value::take));
    }
    let is_game = |item: &Value| match item {
        Value::Object(item) => {
            Flat::of(item).map_or(true, |flat| flat.has_moves(size) || flat.has_cells(size))
        }
        Value::String(text) => holds_a_game(text, size),
        Value::Array(moves) => {
            move_list::read(moves).is_ok_and(|list| holds_a_game(&list.text, size))
        }
        _ => false,
    };
    object.retain(|key, value| match value {
        Value::Array(items)
            if (!has_moves || key == "games")
                && !matches!(Role::of(key), Role::Board | Role::Start | Role::Answer)
                && items.iter().any(is_game) =>
        {
            games.append(items);
            false
        }
        Value::Object(inner) => {
            take_lists(inner, games, has_moves, size);
            true
        }
        _ => true,
    });
}

fn read(game: &Value, shared: &[Field], size: BoardSize) -> Result<Record, Fault> {
    let wrapped;
    let object = match game {
        Value::Object(object) => object,
        other => {
            wrapped = Object::from_iter([("moves".into(), other.clone())]);
            &wrapped
        }
    };
    if let Some(game) = egaroucid::read(object) {
        let rest = object.iter().filter(|(_, value)| !egaroucid::is_position(value));
        let flat = Flat::of(&rest.map(|(key, value)| (key.clone(), value.clone())).collect())?;
        let known = flat.fields.iter().filter(|field| field.value != egaroucid::UNFINISHED);
        return Ok(fields::with_head(Record::new(game?), known.collect()));
    }
    let Flat { mut fields, list, has_empty_moves } = Flat::of(object)?;
    let missing = shared.iter().filter(|it| fields.iter().all(|own| own.role != it.role));
    fields.extend(missing.cloned().collect::<Vec<_>>());
    let mut record = match fields::read(&fields, size)? {
        Some(record) => record,
        None if has_empty_moves => {
            let stated = fields.iter().find(|field| field.role == Role::Size);
            let size =
                stated.map_or(Ok(size), |field| field.value.trim_end_matches(".0").parse())?;
            let rest = fields.iter().filter(|field| field.role != Role::Size);
            fields::with_head(Game::new(size, Opening::Modern).into(), rest.collect())
        }
        None => {
            return Err(malformed!(
                "the JSON object has no \"moves\" or \"position\" that can be read"
            ));
        }
    };
    list.annotate(&mut record, object.get("finalStatus").and_then(Value::as_str))?;
    Ok(record)
}

/// An object as a list of fields. Those of an inner object have its key before their own.
#[derive(Default)]
struct Flat {
    fields: Vec<Field>,
    list: MoveList,
    has_empty_moves: bool,
}

impl Flat {
    fn of(object: &Object) -> Result<Self, Fault> {
        let is_shown = object.contains_key("placements") && object.contains_key("legal");
        let mut flat = Self::default();
        let mut said =
            object.iter().filter(|(key, _)| !(is_shown && SHOWN.contains(&key.as_str())));
        said.try_for_each(|(key, value)| flat.add(key, Role::of(key), value))?;
        Ok(flat)
    }

    /// Whether it has moves under a name that says so.
    fn has_moves(&self, size: BoardSize) -> bool {
        self.fields
            .iter()
            .any(|it| it.role == Role::Moves && FieldText::new(&it.value, size).moves() > 0)
    }

    fn has_cells(&self, size: BoardSize) -> bool {
        self.fields.iter().any(|it| it.role.may_hold_the_game() && holds_a_game(&it.value, size))
    }

    fn push(&mut self, name: &str, role: Role, value: String) {
        self.fields.push(Field { name: name.into(), role, value });
    }

    fn add(&mut self, name: &str, role: Role, value: &Value) -> Result<(), Fault> {
        match value {
            Value::Null => {}
            Value::Object(inner) => {
                for (key, value) in inner {
                    let name = format!("{name:.100}.{key}");
                    // Inside `game` or `position` a key means what it does outside.
                    let is_wrapper =
                        matches!(role, Role::Other | Role::Board) && Role::of(key) != Role::Other;
                    self.add(
                        &name,
                        if is_wrapper { Role::of(key) } else { Role::of(&name) },
                        value,
                    )?;
                }
            }
            Value::Array(players) if name.ends_with("players") && self.add_players(players) => {}
            Value::Array(items)
                if role == Role::Moves || role.may_hold_the_game() && move_list::is_one(items) =>
            {
                self.list = move_list::read(items)?;
                self.has_empty_moves |= self.list.text.is_empty();
                self.push(
                    name,
                    if role == Role::Other { Role::Moves } else { role },
                    self.list.text.clone(),
                );
                for board in std::mem::take(&mut self.list.boards) {
                    self.push(name, Role::Board, board);
                }
                if self.list.has_more {
                    self.push(name, Role::Answer, value.to_string());
                }
            }
            Value::Array(rows) if matches!(role, Role::Board | Role::Start) => {
                self.push(name, role, cells_of(rows))
            }
            // Any other list is kept as it is. One of games is found by `take_lists`.
            Value::Array(_) => self.push(name, Role::Answer, value.to_string()),
            Value::String(text) => {
                self.has_empty_moves |= role == Role::Moves && text.trim().is_empty();
                self.push(name, role, text.trim().into());
            }
            other => self.push(name, role, other.to_string()),
        }
        Ok(())
    }

    /// Black comes first, unless the players have colours. Returns `false`, and adds nothing, if
    /// the colours are not clear.
    fn add_players(&mut self, players: &[Value]) -> bool {
        let stated = |player: &Value| {
            let mut values =
                ["color", "colour", "side"].into_iter().filter_map(|key| player.get(key));
            values.next().map(|color| side::named(color.as_str()?))
        };
        let [one, other] = players else { return false };
        let first = match (stated(one), stated(other)) {
            (None, None) => Color::Black,
            (Some(Some(color)), None) => color,
            (None, Some(Some(second))) => !second,
            (Some(Some(color)), Some(Some(second))) if color != second => color,
            _ => return false,
        };
        for (player, color) in [(one, first), (other, !first)] {
            let name = format!("{color}_player");
            let mut player = player.clone();
            if let Some(keys) = player.as_object_mut() {
                keys.retain(|key, _| Role::of(key) != Role::Side);
            }
            // Only a list of moves can fail, which no player has.
            let _ = self.add(&name, Role::of(&name), &player);
        }
        true
    }
}

/// A board that is given row by row, or cell by cell.
fn cells_of(rows: &[Value]) -> String {
    let text = |value: &Value| match value {
        Value::String(text) if text.trim().is_empty() => "-".into(),
        Value::String(text) => text.clone(),
        Value::Array(cells) => cells_of(cells),
        Value::Null => "-".into(),
        other => format!("{other} "),
    };
    rows.iter().map(text).collect()
}
