//! Splitting PGN into games, tags and words.

use std::io::Read;

use crate::error::{Fault, malformed};
use crate::format::pgn::result::parse_result;
use crate::limit::Limit;
use crate::source::Source;
use crate::text::plain;

/// One game, not yet interpreted.
#[derive(Default)]
pub(super) struct RawGame {
    pub(super) tags: Vec<(String, String)>,
    /// The moves, with a space after each.
    movetext: String,
    /// The result, or `*`, that follows the moves.
    pub(super) termination: Option<String>,
    pub(super) had_comments: bool,
}

impl RawGame {
    pub(super) fn tag(&self, name: &str) -> Option<String> {
        self.tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.clone())
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.movetext.split_terminator(' ')
    }
}

/// The next game and its first line. A game ends at the next block of tags, or at moves after its
/// closing result.
pub(super) fn next<R: Read>(source: &mut Source<R>) -> Option<(u64, Result<RawGame, Fault>)> {
    source.begin_game();
    source.skip_blanks();
    // A title, or a comment between games. Moves are never passed over in silence.
    while !starts_a_game(source.ahead(3)) {
        source.rest_of_line()?;
        source.skip_blanks();
    }
    source.begin_game();
    let (line, mut game) = (source.line(), RawGame::default());
    let tags = read_tags(source, &mut game);
    Some((line, tags.and(read_moves(source, &mut game)).map(|()| game)))
}

/// Whether the line opens with a tag, a move number or a square.
fn starts_a_game(line: &[u8]) -> bool {
    match line {
        [b'[', ..] | [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', b'0'..=b'9', b'.'] => true,
        [letter, b'1'..=b'9', ..] => letter.is_ascii_alphabetic(),
        _ => false,
    }
}

fn read_tags<R: Read>(source: &mut Source<R>, game: &mut RawGame) -> Result<(), Fault> {
    let (mut result, mut has_event) = (Ok(()), false);
    while source.peek() == Some(b'[') {
        // A second event means that this game has no moves.
        let is_event = source.ahead(7).eq_ignore_ascii_case(b"[Event ");
        if is_event && std::mem::replace(&mut has_event, true) {
            break;
        }
        let line = source.line();
        match read_tag(source) {
            Some(tag) => game.tags.push(tag),
            None => {
                result = result
                    .and(Err(malformed!("the tag on line {line} is not like [Name \"value\"]")))
            }
        }
        source.skip_blanks();
    }
    result
}

/// Takes at least the opening bracket, and never goes past the end of the line.
fn read_tag<R: Read>(source: &mut Source<R>) -> Option<(String, String)> {
    source.next();
    let (mut name, mut value) = (Vec::new(), Vec::new());
    source.take_while(|byte| !b"\"\n\r".contains(&byte), |byte| name.push(byte));
    let on_line = |source: &mut Source<R>| source.next().filter(|&byte| byte != b'\n');
    on_line(source)?;
    loop {
        match on_line(source)? {
            b'\\' if matches!(source.peek(), Some(b'"' | b'\\')) => value.push(source.next()?),
            // Not every writer escapes the quotes in a name.
            b'"' if source.ahead(8).trim_ascii_start().starts_with(b"]") => break,
            byte => value.push(byte),
        }
    }
    source.skip_blanks();
    source.next();
    Some((String::from_utf8_lossy(&name).trim().into(), String::from_utf8_lossy(&value).into()))
}

fn read_moves<R: Read>(source: &mut Source<R>, game: &mut RawGame) -> Result<(), Fault> {
    let (mut variations, mut word) = (0, Vec::new());
    // The rest of the game is still taken, so that reading can go on after it.
    let mut deepest = 0;
    while game.termination.is_none() {
        source.skip_blanks();
        match source.peek() {
            None | Some(b'[') => break,
            Some(b'{') => {
                let line = source.line();
                source.take_while(|byte| byte != b'}', drop);
                source
                    .next()
                    .ok_or_else(|| malformed!("the comment on line {line} is never closed"))?;
                game.had_comments = true;
            }
            Some(b';' | b'%' | b'#') => drop(source.rest_of_line()),
            Some(b'(') => {
                source.next();
                variations += 1;
                game.had_comments = true;
                deepest = deepest.max(variations);
            }
            Some(b')') if variations > 0 => {
                source.next();
                variations -= 1;
            }
            Some(_) => {
                word.clear();
                word.extend(source.next());
                source.take_while(
                    |byte| !byte.is_ascii_whitespace() && !b"{;()[".contains(&byte),
                    |byte| word.push(byte),
                );
                if variations == 0 {
                    // Text from a web page has no-break spaces, and `½` would become `1⁄2`.
                    let word = String::from_utf8_lossy(&word).replace('½', "1/2");
                    for word in plain(&word).split_whitespace() {
                        add_word(game, word);
                    }
                }
            }
        }
    }
    Limit::Nesting.check(deepest)?;
    if variations > 0 { Err(malformed!("a variation is never closed")) } else { Ok(()) }
}

fn add_word(game: &mut RawGame, word: &str) {
    if word == "*" || parse_result(word).is_some() {
        game.termination = Some(word.into());
    } else if !word.starts_with('$') {
        let is_number = |number: &str| number.chars().all(|c| c.is_ascii_digit() || c == '.');
        let word =
            word.rsplit_once('.').filter(|(number, _)| is_number(number)).map_or(word, |(_, m)| m);
        let word = word.trim_end_matches(['!', '?', ',']);
        if !is_number(word) {
            game.movetext.extend([word, " "]);
        }
    }
}
