//! Telling the moves on a line from what surrounds them.

use xreversi_core::{BoardSize, Game, Move, Square};

use crate::error::{Fault, malformed};
use crate::format::lines::comment::split_touching;
use crate::format::lines::row::is_cells;
use crate::format::lines::squares::{pieces, split_pass};
use crate::record::notes::Judgement;
use crate::text::{is_blank, quoted};

/// Moves, and the name and the remark that may follow them.
#[derive(Clone, Default)]
pub(crate) struct Movetext {
    pub(super) moves: Vec<(Move, Option<Judgement>)>,
    pub(super) name: String,
    pub(super) remark: String,
    /// A word after the moves that looks like one and is not, or is a board.
    stray: Option<String>,
}

impl Movetext {
    pub(super) fn read(text: &str) -> Self {
        let (line, remark) = split_touching(text);
        let mut found = Self { remark: remark.unwrap_or_default().into(), ..Self::default() };
        let mut words = pieces(line, |c| is_blank(c) || c == ',' || c == ';').peekable();
        let (mut depth, mut depth_of_moves) = (0_usize, None);
        // Where numbers start that no move follows. They may be a score.
        let mut numbers = None;
        while let Some((at, word)) = words.next_if(|(_, word)| is_moves(word)) {
            let (mut rest, before) = (word, found.moves.len());
            while let Some((token, after)) = split_token(rest) {
                match token {
                    // Brackets round a whole list say nothing. Round a part, they are a variation.
                    Token::Move(..) if *depth_of_moves.get_or_insert(depth) != depth => {
                        return Self { stray: Some(word.into()), ..found };
                    }
                    Token::Move(m, judgement) => found.moves.push((m, judgement)),
                    Token::Open => depth += 1,
                    Token::Close => depth = depth.saturating_sub(1),
                    Token::Decoration => {}
                }
                rest = after;
            }
            let is_number = word.contains(|c: char| c.is_ascii_digit()) && !word.ends_with('.');
            numbers = numbers.or(is_number.then_some(at)).filter(|_| found.moves.len() == before);
        }
        if let Some(at) = numbers.or(words.peek().map(|&(at, _)| at)) {
            found.name = line[at..].trim_end_matches(|c| is_blank(c) || c == ';').into();
        }
        let Some((_, first)) = words.next() else { return found };
        // A lone letter at the end, or before a number, is half a square.
        let bare = first.trim_matches(['\'', '"', '[', ']']);
        let is_half = matches!(bare.as_bytes(), [letter] if letter.is_ascii_alphabetic())
            && words.peek().is_none_or(|(_, next)| digits(next) > 0);
        let mut name = [first].into_iter().chain(words.map(|(_, word)| word));
        found.stray =
            name.find(|it| is_half || looks_like_move(it) || is_board(it)).map(String::from);
        found
    }

    /// Whether this text is sure to be read back as the name of the moves before it.
    pub(crate) fn is_a_name(text: &str) -> bool {
        let is_plain = |c: char| {
            c.is_alphanumeric() && !matches!(c, '\u{ff00}'..) && (c.is_ascii() || c.is_alphabetic())
                || " '-().,&!#".contains(c)
        };
        let read = Self::read(&format!(" {text}"));
        text.chars().all(is_plain)
            && text.contains(char::is_alphabetic)
            && read.name == text
            && read.stray.is_none()
    }

    /// The moves as a game by themselves, on a board of this size.
    pub(super) fn game(&self, size: BoardSize) -> Result<Game, Fault> {
        let game = Game::from_moves(self.moves.iter().map(|&(m, _)| m), size)?;
        self.check_stray(&game)?;
        if self.moves.is_empty() {
            let text = quoted(&self.name);
            return Err(malformed!(
                "{text} is neither moves nor a position; start a comment with //"
            ));
        }
        Ok(game)
    }

    /// `game`, with these moves played on.
    pub(super) fn after(&self, mut game: Game) -> Result<Game, Fault> {
        self.moves.iter().try_for_each(|&(m, _)| game.play_implying_pass(m))?;
        self.check_stray(&game).map(|()| game)
    }

    fn check_stray(&self, game: &Game) -> Result<(), Fault> {
        match &self.stray {
            None => Ok(()),
            Some(word) if is_board(word) => {
                Err(malformed!("{} looks like a position, which must start a line", quoted(word)))
            }
            Some(word) => Err(malformed!(
                "move {}: {} looks like a move but cannot be read as one here; start a remark with //",
                game.placements() + 1,
                quoted(word)
            )),
        }
    }
}

/// Whether a word could be all the cells of a position.
fn is_board(word: &str) -> bool {
    word.len() >= BoardSize::MIN.squares() && is_cells(word)
}

enum Token {
    Move(Move, Option<Judgement>),
    Open,
    Close,
    /// A move number, a separator or a quotation mark.
    Decoration,
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn is_moves(word: &str) -> bool {
    let mut rest = word;
    while let Some((_, after)) = split_token(rest) {
        rest = after;
    }
    rest.is_empty()
}

fn split_token(word: &str) -> Option<(Token, &str)> {
    if let Some(rest) = word.strip_prefix("-->") {
        return Some((Token::Decoration, rest));
    } else if let Some((m, rest)) = split_move(word) {
        return Some((
            Token::Move(m, Judgement::from_symbol(rest)),
            rest.trim_start_matches(['!', '?']),
        ));
    }
    let mut chars = word.chars();
    let token = match chars.next()? {
        '0'..='9' => {
            // In `3c` the digit is no move number.
            let rest = &word[digits(word)..];
            return (!rest.starts_with(char::is_alphabetic)).then_some((Token::Decoration, rest));
        }
        '(' | '[' | '{' | '「' => Token::Open,
        ')' | ']' | '}' | '」' => Token::Close,
        // Logistello marks black's moves so. Before a number it is a score, which ends the moves.
        '+' if chars.as_str().starts_with(char::is_alphabetic) => Token::Decoration,
        '.' | ':' | '-' | '|' | '/' | '>' | '_' | '→' | '–' | '—' | '、' | '。' => {
            Token::Decoration
        }
        '\'' | '"' | '`' | '‘' | '’' | '“' | '”' => Token::Decoration,
        _ => return None,
    };
    Some((token, chars.as_str()))
}

fn split_move(word: &str) -> Option<(Move, &str)> {
    if word.as_bytes().first()?.is_ascii_alphabetic() && digits(&word[1..]) > 0 {
        let (name, rest) = word.split_at(1 + digits(&word[1..]));
        return Some((name.parse::<Square>().ok()?.into(), rest));
    }
    split_pass(word).map(|rest| (Move::Pass, rest))
}

/// Whether a word is a square with a typing error, or holds moves: `f5x`, `cc3`, `3c`, `c-3`,
/// `(f5)`. A letter of another script counts, since Cyrillic `с3` and wide `ｃ３` look the same.
fn looks_like_move(word: &str) -> bool {
    let is_letter = |c: &char| c.is_lowercase() || c.is_uppercase();
    let is_digit = |c: &char| matches!(c, '0'..='9' | '０'..='９');
    let is_row = |row: &[char]| (1..=2).contains(&row.len()) && row.iter().all(is_digit);
    // A wide square in an encoding that nothing named: two bytes each, with the same first byte.
    let mut start = word.chars();
    if let (Some(a), Some(_), Some(b)) = (start.next(), start.next(), start.next())
        && a == b
        && matches!(a, '‚' | '£' | '¢')
    {
        return true;
    }
    let word: Vec<char> = word.trim_matches(|c: char| !c.is_alphanumeric()).chars().collect();
    match &word[..] {
        [row @ .., letter] if is_letter(letter) && is_row(row) => true,
        ['a'..='z', '-' | '.' | '_', row @ ..] if is_row(row) => true,
        _ => word.windows(2).enumerate().any(|(at, pair)| {
            is_letter(&pair[0]) && is_digit(&pair[1]) && (at <= 1 || !word[at - 1].is_alphabetic())
        }),
    }
}
