//! Splitting PGN into games, tags and words.

use std::io::Read;

use xreversi_core::Square;

use crate::error::{Fault, malformed};
use crate::format::between;
use crate::format::pgn::result::parse_result;
use crate::limit::Limit;
use crate::record::notes::Judgement;
use crate::source::Source;
use crate::text::plain;

/// One game, not yet interpreted.
#[derive(Default)]
pub(super) struct RawGame {
    /// The comments above its tags.
    pub(super) preface: String,
    pub(super) tags: Vec<(String, String)>,
    /// Each token, with where its text ends in `text`.
    tokens: Vec<(Token, u32)>,
    text: String,
    /// The result, or `*`, that follows the moves.
    pub(super) termination: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// A move, right or wrong.
    Word,
    /// The number of a `$` sign, which a `!` or a `?` stands for too.
    Glyph,
    Comment,
    Open,
    Close,
}

impl RawGame {
    pub(super) fn tag(&self, name: &str) -> Option<String> {
        self.tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.clone())
    }

    /// Each token with its text. The brackets match.
    pub(super) fn tokens(&self) -> impl Iterator<Item = (Token, &str)> {
        self.tokens.iter().scan(0, |start, &(token, end)| {
            Some((token, &self.text[std::mem::replace(start, end as usize)..end as usize]))
        })
    }

    /// The moves of the main line.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        let mut depth = 0;
        self.tokens().filter_map(move |(token, text)| {
            depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
            (token == Token::Word && depth == 0).then_some(text)
        })
    }

    fn push(&mut self, token: Token, text: &str) {
        self.text.push_str(text);
        self.tokens.push((token, self.text.len() as u32));
    }
}

/// The next game and its first line. A game ends at the next block of tags, or at moves after its
/// closing result.
pub(super) fn next<R: Read>(source: &mut Source<R>) -> Option<(u64, Result<RawGame, Fault>)> {
    let mut game = RawGame::default();
    source.begin_game();
    source.skip_blanks();
    // A title, or a comment between games. Moves are never passed over in silence.
    while !starts_a_game(source.ahead(3)) {
        let line = source.line();
        let Some(text) = source.rest_of_line() else {
            source.has_skipped_text |= !game.preface.trim().is_empty();
            return None;
        };
        if let Some(comment) = text.strip_prefix([';', '%', '#', '{']) {
            game.preface.extend([comment.trim().trim_end_matches('}'), "\n"]);
        } else if let Err(fault) = between::check(&text) {
            return Some((line, Err(fault)));
        } else {
            source.has_skipped_text |= text.contains(char::is_alphabetic);
        }
        source.skip_blanks();
    }
    game.preface = game.preface.trim().into();
    source.begin_game();
    let line = source.line();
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
        let is_event = source.ahead(7).eq_ignore_ascii_case(b"[Event ")
            && source.ahead(32)[7..].trim_ascii_start().first().is_none_or(|&next| next == b'"');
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
            Some(b'{') => read_comment(source, game)?,
            Some(b';' | b'%' | b'#') => {
                source.next();
                game.push(Token::Comment, source.rest_of_line().unwrap_or_default().trim());
            }
            Some(b'(') => {
                source.next();
                game.push(Token::Open, "");
                variations += 1;
                deepest = deepest.max(variations);
            }
            Some(b')') if variations > 0 => {
                source.next();
                game.push(Token::Close, "");
                variations -= 1;
            }
            Some(_) => {
                word.clear();
                word.extend(source.next());
                source.take_while(
                    |byte| !byte.is_ascii_whitespace() && !b"{;()[".contains(&byte),
                    |byte| word.push(byte),
                );
                // Text from a web page has no-break spaces, and `½` would become `1⁄2`.
                let word = String::from_utf8_lossy(&word).replace('½', "1/2");
                for word in plain(&word).split_whitespace() {
                    add_word(game, word, variations == 0);
                }
            }
        }
    }
    // A comment on the result's own line is this game's.
    source.take_while(|byte| byte == b' ', drop);
    if source.peek() == Some(b'{') {
        read_comment(source, game)?;
    }
    Limit::Nesting.check(deepest)?;
    if variations > 0 { Err(malformed!("a variation is never closed")) } else { Ok(()) }
}

fn read_comment<R: Read>(source: &mut Source<R>, game: &mut RawGame) -> Result<(), Fault> {
    let (line, mut text) = (source.line(), Vec::new());
    source.next();
    source.take_while(|byte| byte != b'}', |byte| text.push(byte));
    source.next().ok_or_else(|| malformed!("the comment on line {line} is never closed"))?;
    game.push(Token::Comment, String::from_utf8_lossy(&text).trim());
    Ok(())
}

fn add_word(game: &mut RawGame, word: &str, is_main: bool) {
    if word == "*" || parse_result(word).is_some() {
        match is_main {
            true => game.termination = Some(word.into()),
            false => game.push(Token::Comment, word),
        }
    } else if let Some(number) = word.strip_prefix('$') {
        game.push(Token::Glyph, number);
    } else {
        let is_number = |number: &str| number.chars().all(|c| c.is_ascii_digit() || c == '.');
        let word =
            word.rsplit_once('.').filter(|(number, _)| is_number(number)).map_or(word, |(_, m)| m);
        let name = word.trim_end_matches(['!', '?', ',']);
        if !is_number(name) {
            // Nearly every word is one move, and large files are read at speed.
            match name.len() {
                ..4 => game.push(Token::Word, name),
                _ => moves_in(name).into_iter().for_each(|m| game.push(Token::Word, m)),
            }
        }
        if let Some(judgement) = Judgement::from_symbol(&word[name.len()..]) {
            game.push(Token::Glyph, &(judgement as usize + 1).to_string());
        }
    }
}

/// The moves of a transcript such as `f5d6c3` that was pasted under the tags. Any other word is one.
fn moves_in(word: &str) -> Vec<&str> {
    let names = word.as_bytes().chunk_by(|_, next| next.is_ascii_digit()).flat_map(str::from_utf8);
    let is_run = word.is_ascii() && names.clone().all(|name| name.parse::<Square>().is_ok());
    if is_run { names.collect() } else { vec![word] }
}

/// Whether the line opens a PGN tag, as in `[Name "`.
pub(crate) fn is_tag(line: &str) -> bool {
    let name =
        line.strip_prefix('[').and_then(|rest| rest.split_once('"')).map(|(name, _)| name.trim());
    name.is_some_and(|name| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}
