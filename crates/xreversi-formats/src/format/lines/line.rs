//! One line, made plain and put in its class.

use xreversi_core::{BoardSize, Color, Game, Position, Symmetry};

use crate::error::Fault;
use crate::format::lines::comment::split_apart;
use crate::format::lines::is_numbered_game;
use crate::format::lines::kind::{Kind, classify};
use crate::format::lines::movetext::Movetext;
use crate::format::lines::rewrite::rewrite;
use crate::format::lines::side;
use crate::format::lines::squares::{
    first_moves, has_squares, is_number, opens_a_game, starts_as_square, words,
};
use crate::format::link;
use crate::text::{is_blank, plain};

pub(super) struct Line {
    pub(super) number: u64,
    /// Made plain, and without a comment that stands apart. It keeps its indent.
    pub(super) text: String,
    pub(super) kind: Kind,
    /// Where the moves or cells start. What comes before is a label.
    pub(super) from: usize,
    /// The board that the last comment named.
    pub(super) size: BoardSize,
    /// Whether a blank line or a comment comes before it.
    pub(super) after_gap: bool,
    /// The lines of comment that come before it.
    pub(super) above: String,
    /// The comment that stands apart at its end.
    pub(super) remark: Option<String>,
    /// The line before it was made plain, without that comment.
    pub(super) typed: String,
    /// Empty unless the line is moves.
    pub(super) movetext: Movetext,
    /// Where it ends in the text of the input.
    pub(super) end: u64,
}

impl Line {
    pub(super) fn new(number: u64, whole: &str, size: BoardSize) -> Self {
        let numbered = whole.trim_start().strip_prefix('#').filter(|_| is_numbered_game(whole));
        let whole = numbered.unwrap_or(whole);
        let (typed, remark) = split_apart(whole);
        let mut remark = remark.map(String::from);
        let (text, kind, from);
        if link::text_before(whole).is_some_and(|before| leads_to_a_game(before, size)) {
            (text, kind, from, remark) = (whole.into(), Kind::Link, 0, None);
        } else {
            let made_plain = plain(typed).replace(|c: char| is_blank(c) && !c.is_whitespace(), "");
            // The mark of a comment may have been a full-width one.
            let (body, wide_remark) = split_apart(&made_plain);
            remark = wide_remark
                .map(|first| first.to_owned() + &remark.clone().unwrap_or_default())
                .or(remark);
            let body = body.trim_end();
            (text, (kind, from)) = match rewrite(body, size) {
                Ok(rewritten) => {
                    let text = rewritten.unwrap_or_else(|| body.into());
                    let found = classify(&text, size);
                    (text, found)
                }
                Err(fault) => (String::from(body), (Kind::Refused(fault.to_string()), 0)),
            };
        }
        let movetext = matches!(kind, Kind::Moves).then(|| Movetext::read(&text[from..]));
        Self {
            number,
            text,
            kind,
            from,
            size,
            after_gap: false,
            above: String::new(),
            remark,
            typed: typed.trim_matches(is_blank).into(),
            movetext: movetext.unwrap_or_default(),
            end: 0,
        }
    }

    /// A name from the start or the end of the plain line, with its letters as they were typed.
    pub(super) fn as_typed(&self, name: &str) -> String {
        if self.typed.is_ascii() {
            return name.into();
        }
        // Making a line plain seldom changes how many characters it has.
        let count = name.chars().count();
        let starts = self.typed.char_indices().map(|(at, _)| at);
        let last = (count..=2 * count)
            .take(16)
            .filter_map(|count| starts.clone().nth_back(count.checked_sub(1)?));
        let first = (count..=2 * count).take(16).filter_map(|count| starts.clone().nth(count));
        let mut parts = last.map(|at| &self.typed[at..]).chain(first.map(|at| &self.typed[..at]));
        parts.find(|part| plain(part) == name).unwrap_or(name).into()
    }

    pub(super) fn label(&self) -> &str {
        &self.text[..self.from]
    }

    pub(super) fn side_in_label(&self) -> Option<Color> {
        side::stated(self.label().trim_end_matches([':', '=', ' ']))
    }

    pub(super) fn body(&self) -> &str {
        &self.text[self.from..]
    }

    /// Whether these are moves that could go on from the line before.
    pub(super) fn is_bare_moves(&self) -> bool {
        matches!(self.kind, Kind::Moves) && self.from == 0
    }

    /// The number that opens the line, as in `2. c3 d3`.
    pub(super) fn leading_number(&self) -> Option<usize> {
        let text = self.text.trim_start();
        let (number, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        rest.starts_with([' ', '\t', '.', ')', ':']).then(|| number.parse().ok())?
    }

    /// Whether the line has move numbers, or the number of a game.
    pub(super) fn is_numbered(&self) -> bool {
        let is_move_number = |(at, word): (usize, &str)| {
            is_number(word) && self.text[at + word.len()..].starts_with('.')
        };
        self.leading_number().is_some() || words(&self.text).any(is_move_number)
    }

    /// Whether one number stands before more than a pair of moves, so that it counts games.
    pub(super) fn has_game_number(&self) -> bool {
        let mut after = words(&self.text).skip(1).take_while(|(_, word)| !is_number(word));
        let mut count = 0;
        after.any(|(_, word)| {
            count += usize::from(starts_as_square(word));
            count > 2 || has_squares(word, 2)
        })
    }

    /// Whether the first move could be the first of a game.
    pub(super) fn opens_a_game(&self) -> bool {
        opens_a_game(self.body(), 1, self.size) || self.game().is_ok()
    }

    /// The moves as a game by themselves.
    pub(super) fn game(&self) -> Result<Game, Fault> {
        // Fewer legal moves could be a game that has lost its first.
        const TO_TRUST_A_MIRROR: usize = 10;

        self.movetext.game(self.size).or_else(|fault| {
            let mirrored = Position::new(self.size).transformed(Symmetry::MirrorLeftRight);
            let game = self.movetext.after(Game::from_position(mirrored)).ok();
            game.filter(|game| game.placements() >= TO_TRUST_A_MIRROR).ok_or(fault)
        })
    }
}

/// Whether a link after this text is the line's game. In a comment or after moves it is a remark.
fn leads_to_a_game(before: &str, size: BoardSize) -> bool {
    let before_the_address = before.trim_end_matches(|c: char| !c.is_whitespace());
    split_apart(before).1.is_none() && first_moves(before_the_address, size).is_none()
}
