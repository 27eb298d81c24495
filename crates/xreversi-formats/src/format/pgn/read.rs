//! Reading a game.

use std::io::Read;
use std::time::Duration;

use xreversi_core::{BoardSize, Position};

use super::result::{TERMINATIONS, has_own_scores, parse_result};
use super::syntax::{self, RawGame, Token};
use super::write::braced;
use super::{EXTENSION, GLYPH, KOMI, LABELS, TERMINATION, TIME_CONTROL, commands};
use crate::error::Fault;
use crate::format::lines::rewrite::drop_move;
use crate::format::{fen, private};
use crate::number::{finite_number, parse_time};
use crate::record::notes::{Judgement, Notes, add_paragraph};
use crate::record::place::{Given, Place};
use crate::record::time_control::TimeControl;
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;
use crate::record::{Record, says_something, variant};
use crate::source::Source;

/// The tags that may name a variant.
const VARIANT: [&str; 5] = ["Variant", "Rules", "Game", "GameType", "Type"];

/// The next game and its first line.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    size: BoardSize,
) -> Option<(u64, Result<Record, Fault>)> {
    let (line, game) = syntax::next(source)?;
    // Nothing else tells a game that was cut between two moves from a short one.
    source.is_game_open = game.as_ref().ok().is_none_or(|game| {
        game.termination.is_none()
            || game.tag("Result").is_some_and(|it| Some(it) != game.termination)
    });
    Some((line, game.and_then(|game| read(&game, size))))
}

fn read(game: &RawGame, size: BoardSize) -> Result<Record, Fault> {
    VARIANT.iter().filter_map(|name| game.tag(name)).try_for_each(|text| variant::check(&text))?;
    game.tag("Event").map_or(Ok(()), |event| variant::check_event(&event))?;
    let fen = game.tag("FEN");
    let opens_in_center = fen.is_none()
        && size == BoardSize::STANDARD
        && matches!(game.words().next(), Some("e4" | "d4"));
    if opens_in_center || game.words().any(is_chess_move) {
        return Err(Fault::OtherGame("chess".into()));
    }
    let start = fen.map_or(Ok(Position::new(size)), |fen| fen::read(&fen))?;
    let value = |name: &str| game.tag(name);
    private::assemble(start, value, |record, base| {
        let end = read_moves(game, record, base)?;
        if !game.preface.is_empty() {
            record.tree.notes_mut(base.node).preface.clone_from(&game.preface);
        }
        read_tags(game, record, end);
        Ok(end)
    })
}

/// A piece's move, a capture or castling. A pawn's step looks like a Reversi move.
fn is_chess_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x', _, ..]
            | [b'a'..=b'h', b'x', b'a'..=b'h', ..]
            | [b'O', b'-', b'O', ..]
    )
}

fn read_tags(game: &RawGame, record: &mut Record, end: NodeId) {
    record.set_texts(LABELS, |label| game.tag(label));
    record.komi = game.tag(KOMI).and_then(|text| finite_number(&text));
    let extension = game.tag(EXTENSION).and_then(|text| parse_time(&text));
    record.time_control = game.tag(TIME_CONTROL).and_then(|text| {
        let (main, increment) = text.split_once('+').unwrap_or((&text, "0"));
        let (main, increment) = (parse_time(main)?, parse_time(increment)?);
        Some(TimeControl { main, increment, extension: extension.unwrap_or(Duration::ZERO) })
    });

    let spellings = [game.tag("Result"), game.termination.clone()].into_iter().flatten();
    let spellings: Vec<_> = spellings.filter(|text| text != "*" && says_something(text)).collect();
    let spelled = spellings.iter().find(|text| parse_result(text).is_some()).or(spellings.first());
    let notes = record.tree.notes_mut(end);
    notes.result = spelled.and_then(|text| parse_result(text));
    let says_more = |text: &&String| notes.result.is_none() || has_own_scores(text);
    notes.unknown.result = spelled.filter(says_more).map(|text| (Origin::Pgn, text.clone()));
    let termination = game.tag(TERMINATION).unwrap_or_default();
    let ending = TERMINATIONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(&termination));
    let ended =
        notes.result.as_mut().zip(ending).map(|(result, (ending, _))| result.ending = *ending);

    let optional = [
        (KOMI, record.komi.is_some()),
        (TIME_CONTROL, record.time_control.is_some()),
        (EXTENSION, record.time_control.is_some() && extension.is_some()),
        (TERMINATION, ended.is_some()),
    ];
    let mut understood = vec!["Result", "FEN", "SetUp"];
    understood.extend(LABELS.into_iter().chain(private::NAMES));
    understood.extend(optional.into_iter().filter_map(|(name, is_read)| is_read.then_some(name)));
    // Only the first tag of a name was read. Edax repeats its date.
    let mut firsts = vec![None; understood.len()];
    for (name, value) in &game.tags {
        let known = understood.iter().position(|known| known.eq_ignore_ascii_case(name));
        if known.is_none_or(|at| *firsts[at].get_or_insert(value) != value) && says_something(value)
        {
            record.unknown.keep(Origin::Pgn, name, value);
        }
    }
}

/// Reads the moves with their notes and variations, and gives the end of the main line.
fn read_moves(game: &RawGame, record: &mut Record, base: Place) -> Result<NodeId, Fault> {
    // A variation stands in place of the last move, and so starts from the place before it.
    let (mut place, mut before, mut outer) = (base, base, Vec::new());
    // The comments of a variation that has had no move yet.
    let mut preface: Option<String> = None;
    let mut tokens = game.tokens();
    while let Some((token, text)) = tokens.next() {
        let mut closes = token == Token::Close;
        match token {
            Token::Word => {
                let m = text.parse().ok().or_else(|| drop_move(text, base.position.size()));
                let (given, from) = (Given { color: None, m, word: text }, place);
                if outer.is_empty() {
                    place.play(record, given)?;
                } else if place.try_play(record, given).is_none() {
                    let comment = preface.take().filter(|text| !text.is_empty());
                    let first =
                        comment.iter().map(|it| (Token::Comment, &**it)).chain([(token, text)]);
                    let mut text = String::new();
                    first.for_each(|(token, word)| push_token(&mut text, token, word));
                    push_rest_of_variation(&mut text, &mut tokens);
                    record.tree.notes_mut(place.node).unknown.branches.push((Origin::Pgn, text));
                    closes = true;
                }
                before = from;
                if let Some(text) = preface.take().filter(|text| !text.is_empty()) {
                    add_paragraph(&mut record.tree.notes_mut(place.node).preface, &text);
                }
            }
            Token::Comment => match &mut preface {
                Some(preface) => add_paragraph(preface, text),
                None => {
                    let notes = record.tree.notes_mut(place.node);
                    let text = commands::read(text, notes);
                    add_paragraph(&mut notes.comment, &text);
                }
            },
            Token::Glyph => read_glyph(record.tree.notes_mut(place.node), text),
            Token::Open | Token::Close => {
                // No move has come for it to stand before.
                if let Some(text) = preface.take() {
                    add_paragraph(&mut record.tree.notes_mut(place.node).comment, &text);
                }
            }
        }
        if token == Token::Open {
            outer.push((place, before));
            (place, preface) = (before, Some(String::new()));
        } else if closes {
            (place, before) = outer.pop().unwrap_or((place, before));
        }
    }
    Ok(place.node)
}

fn read_glyph(notes: &mut Notes, number: &str) {
    let known = number.parse::<usize>().ok().and_then(|it| Judgement::ALL.get(it.checked_sub(1)?));
    match known.filter(|_| notes.judgement.is_none()) {
        Some(&judgement) => notes.judgement = Some(judgement),
        None => notes.unknown.keep(Origin::Pgn, GLYPH, number),
    }
}

/// Takes the tokens up to the bracket that closes the present variation.
fn push_rest_of_variation<'a>(text: &mut String, tokens: impl Iterator<Item = (Token, &'a str)>) {
    let mut depth = 0;
    for (token, word) in tokens {
        depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
        if depth < 0 {
            return;
        }
        push_token(text, token, word);
    }
}

fn push_token(text: &mut String, token: Token, word: &str) {
    if !text.is_empty() && !text.ends_with('(') && token != Token::Close {
        text.push(' ');
    }
    match token {
        Token::Word => text.push_str(word),
        Token::Glyph => text.extend([GLYPH, word]),
        Token::Comment => text.push_str(&braced(word)),
        Token::Open => text.push('('),
        Token::Close => text.push(')'),
    }
}
