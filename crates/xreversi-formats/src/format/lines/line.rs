//! One line, made plain and put in its class.

use xreversi_core::{BoardSize, Color, Game, Position, Symmetry, is_blank};

use crate::error::Fault;
use crate::format::lines::kind::{Kind, classify};
use crate::format::lines::rewrite::rewrite;
use crate::format::lines::side;
use crate::format::lines::squares::{
    first_moves, has_squares, is_number, opens_a_game, starts_as_square, words,
};
use crate::format::link;
use crate::text::plain;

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
}

impl Line {
    pub(super) fn new(number: u64, text: &str, size: BoardSize) -> Self {
        if link::text_before(text).is_some_and(|before| leads_to_a_game(before, size)) {
            let (text, kind) = (text.into(), Kind::Link);
            return Self { number, text, kind, from: 0, size, after_gap: false };
        }
        let text = plain(text).replace(|c: char| is_blank(c) && !c.is_whitespace(), "");
        let text = without_comment(&text).trim_end();
        let (text, (kind, from)) = match rewrite(text, size) {
            Ok(rewritten) => {
                let text = rewritten.unwrap_or_else(|| text.into());
                let found = classify(&text, size);
                (text, found)
            }
            Err(fault) => (text.into(), (Kind::Refused(fault.to_string()), 0)),
        };
        Self { number, text, kind, from, size, after_gap: false }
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

        Game::from_transcript(self.body(), self.size).or_else(|error| {
            let mirrored = Position::new(self.size).transformed(Symmetry::MirrorLeftRight);
            let is_first = error.illegal_move().is_some_and(|m| m.number() == Some(1));
            let text = is_first.then(|| format!("{mirrored};{}", self.body()));
            let game = text.and_then(|text| Game::from_transcript(&text, self.size).ok());
            game.filter(|game| game.placements() >= TO_TRUST_A_MIRROR).ok_or(error.into())
        })
    }
}

/// Whether a link after this text is the line's game. In a comment or after moves it is a remark.
fn leads_to_a_game(before: &str, size: BoardSize) -> bool {
    let before_the_address = before.trim_end_matches(|c: char| !c.is_whitespace());
    without_comment(before) == before && first_moves(before_the_address, size).is_none()
}

/// `xreversi-core` finds the comments that touch a move. Here a link's `//` and the `#` of
/// `Game #1` must not start one.
fn without_comment(line: &str) -> &str {
    let indent = line.len() - line.trim_start_matches(is_blank).len();
    let is_comment = |&(at, sign): &(usize, &str)| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let is_numbering = sign == "#" && after.starts_with(|c: char| c.is_ascii_digit());
        (sign != "/" || after.starts_with('/'))
            && (at == indent || before.ends_with(is_blank) && !is_numbering)
    };
    &line[..line.match_indices(['/', '#', '%']).find(is_comment).map_or(line.len(), |(at, _)| at)]
}
