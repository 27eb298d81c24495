//! Finding the game among named values.
//!
//! A name says where to look, and the content decides. Every field that holds moves or cells must
//! fit the one game, or the fields are refused.

use std::collections::BTreeSet;

use xreversi_core::{BoardSize, Color, Game, Position};

use crate::error::{Fault, malformed};
use crate::format::fields::Field;
use crate::format::fields::head::whole_number;
use crate::format::fields::role::Role;
use crate::format::lines::field::FieldText;
use crate::format::lines::kind::{Kind, is_bitboard};
use crate::format::lines::squares::has_squares;
use crate::format::lines::{holds_a_game, side};
use crate::record::Record;
use crate::text::quoted;

/// A field that holds moves or cells, right or wrong.
struct Part<'a> {
    field: &'a Field,
    text: FieldText,
}

#[derive(Default)]
struct Parts<'a> {
    /// Each from the start of the game, or each going on from the last.
    lines: Vec<Part<'a>>,
    boards: Vec<Part<'a>>,
    /// The moves that come before the lines.
    opening: Option<Part<'a>>,
}

/// The game, and the fields that say something else. `None` if none holds moves or cells.
pub(super) fn read(
    fields: &[Field],
    size: BoardSize,
) -> Result<Option<(Record, Vec<&Field>)>, Fault> {
    let given = || fields.iter().filter(|field| !field.value.is_empty());
    let stated = given().find(|field| field.role == Role::Size);
    let size = stated.map_or(Ok(size), |field| {
        whole_number(&field.value)
            .map_or_else(|| field.value.parse(), |side| BoardSize::new(side.into()))
    })?;
    if let Some(field) = given().filter(|field| is_bitboard(&field.value)).nth(1) {
        return FieldText::new(&format!("{0} {0}", field.value), size).record(None).map(|_| None);
    }
    let parts = Parts::of(fields.iter(), size);
    let turn = given()
        .filter(|it| it.role == Role::Side)
        .find_map(|it| Some((it, side::named(&it.value)?)));
    let Some(record) = parts.record(turn.map(|(_, side)| side), size)? else { return Ok(None) };

    let used = parts.lines.iter().chain(&parts.boards).chain(&parts.opening).map(|it| it.field);
    let turn = turn.map(|(field, _)| field).filter(|_| !parts.boards.is_empty());
    let used: BTreeSet<_> = used.chain(stated).chain(turn).map(std::ptr::from_ref).collect();
    Ok(Some((record, given().filter(|&it| !used.contains(&std::ptr::from_ref(it))).collect())))
}

/// How many of the fields hold moves that are played.
pub(super) fn count_lines(fields: &[Field], size: BoardSize) -> usize {
    Parts::of(fields.iter(), size).lines.len()
}

/// Whether the fields hold one `move`, and nothing else of a game.
pub(super) fn is_one_move(fields: &[Field], size: BoardSize) -> bool {
    let is_it = |part: &Part| part.field.role == Role::Move && part.text.moves() == 1;
    fields.iter().any(|field| field.role == Role::Move)
        && matches!(Parts::of(fields.iter(), size), Parts { lines, boards, opening: None }
            if boards.is_empty() && lines.len() == 1 && is_it(&lines[0]))
}

impl<'a> Parts<'a> {
    fn of(fields: impl Iterator<Item = &'a Field>, size: BoardSize) -> Self {
        let (mut parts, mut spare, mut names_a_board) = (Self::default(), Vec::new(), false);
        for field in fields.filter(|field| field.role.may_hold_the_game()) {
            let value = &field.value;
            names_a_board |= field.role == Role::Board && !has_squares(value, 1);
            // Under an unknown name, two squares may be an id, unless they go on with the game.
            let goes_on = || {
                let last = parts.lines.last().and_then(|last| last.text.record(None).ok());
                last.is_some_and(|it| FieldText::new(value, size).after(it.game()).is_ok())
            };
            let is_game = field.role != Role::Other
                || holds_a_game(value, size)
                || value.contains("://")
                || has_squares(value, 2) && (has_squares(value, 3) || goes_on());
            if value.is_empty() || !is_game {
                continue;
            }
            let part = Part { field, text: FieldText::new(value, size) };
            let is_sentence =
                part.text.is_sentence() && matches!(field.role, Role::Other | Role::Opening);
            match (part.text.kind(), field.role) {
                (Kind::Prose | Kind::Blank, _) => {}
                _ if is_sentence => spare.push(part),
                (Kind::Cells, _) => parts.boards.push(part),
                (Kind::Numbers | Kind::Refused(_), Role::Board | Role::Start) => {
                    parts.boards.push(part)
                }
                (Kind::Numbers | Kind::Refused(_), Role::Other | Role::Opening) => {}
                (Kind::Moves, Role::Start | Role::Board) if parts.opening.is_none() => {
                    parts.opening = Some(part)
                }
                (_, Role::Opening) => spare.push(part),
                _ => parts.lines.push(part),
            }
        }
        if names_a_board || !parts.boards.is_empty() {
            parts.lines.retain(|it| it.field.role != Role::Move || it.text.moves() > 1);
        }
        if parts.boards.is_empty() && parts.lines.is_empty() && parts.opening.is_none() {
            parts.lines = spare;
        }
        parts
    }

    fn record(&self, side: Option<Color>, size: BoardSize) -> Result<Option<Record>, Fault> {
        if self.lines.is_empty() && self.opening.is_none() {
            let Some(board) = self.boards.first() else { return Ok(None) };
            return self.fitting_boards(board.record(side)?).map(Some);
        }
        // The moves start from a board, or else the boards are where they lead.
        let starts = self.boards.iter().take(2).map(Some).chain([None]);
        let mut tries = starts.map(|board| {
            let start = board.map(|it| it.record(side).map(|record| record.game())).transpose()?;
            self.fitting_boards(self.played_from(start, size)?)
        });
        let first = tries.next().transpose();
        first.or_else(|fault| tries.find(Result::is_ok).unwrap_or(Err(fault)).map(Some))
    }

    /// `None` is the usual start.
    fn played_from(&self, start: Option<Game>, size: BoardSize) -> Result<Record, Fault> {
        let Some(opening) = &self.opening else { return self.longest_line(&start, size) };
        let opened = opening.played_from(&start)?;
        if self.lines.is_empty() {
            return Ok(opened);
        }
        // The line may repeat its opening.
        let first = opened.game();
        let whole = self
            .longest_line(&start, size)
            .ok()
            .filter(|it| it.game().moves().starts_with(first.moves()));
        let mut record = whole.map_or_else(|| self.longest_line(&Some(first.clone()), size), Ok)?;
        if opening.field.role == Role::Start {
            let mut game = record.game();
            game.set_dealt(first.placements());
            record.set_game(&game);
        }
        Ok(record)
    }

    /// The line of which all others are a part, in some mirror image. Failing that, the lines may
    /// be the pieces of one game.
    fn longest_line(&self, start: &Option<Game>, size: BoardSize) -> Result<Record, Fault> {
        let read = |part: &Part| part.played_from(start);
        if let [only] = &self.lines[..] {
            return read(only);
        }
        let rank = |part: &&Part| (part.text.moves(), part.field.role == Role::Moves);
        let Some(longest) = self.lines.iter().rev().max_by_key(rank) else {
            return Ok(Record::default());
        };
        let whole = read(longest).and_then(|record| {
            let game = record.game();
            let is_part = |other: Game| {
                let last = |game: &Game| game.position().canonical().0;
                let mut positions = game.history().map(|(before, _)| before.canonical().0);
                last(&other) == last(&game) || positions.any(|it| it == last(&other))
            };
            let mut others = self.lines.iter().filter(|&it| !std::ptr::eq(it, longest));
            let other = others.find(|it| !read(it).is_ok_and(|other| is_part(other.game())));
            other.map_or(Ok(record), |other| Err(two_games(longest, other)))
        });
        whole.or_else(|fault| {
            let first = start.clone().unwrap_or_else(|| Game::from_position(Position::new(size)));
            let joined = self.lines.iter().try_fold(first, |game, part| part.text.after(game).ok());
            joined.map(Record::new).ok_or(fault)
        })
    }

    /// The record, if its game passes through every board.
    fn fitting_boards(&self, record: Record) -> Result<Record, Fault> {
        if self.boards.is_empty() {
            return Ok(record);
        }
        let game = record.game();
        let discs = |position: Position| Color::ALL.map(|color| position.discs(color));
        let passed: Vec<_> =
            game.history().map(|(before, _)| before).chain([game.position()]).map(discs).collect();
        let is_passed =
            |board: &&Part| board.text.discs().is_some_and(|it| passed.contains(&discs(it)));
        match self.boards.iter().find(|board| !is_passed(board)) {
            None => Ok(record),
            Some(board) => {
                board.text.record(Some(Color::Black))?;
                Err(malformed!(
                    "{} is a position that the game does not pass through",
                    quoted(&board.field.name)
                ))
            }
        }
    }
}

impl Part<'_> {
    /// The game of these moves. `None` is the usual start.
    fn played_from(&self, start: &Option<Game>) -> Result<Record, Fault> {
        match start {
            Some(game) => self.text.after(game.clone()).map(Record::new),
            None => self.text.record(None),
        }
    }

    /// The game of a board, with the `side` that another field says is to move.
    fn record(&self, side: Option<Color>) -> Result<Record, Fault> {
        let record = self.text.record(side)?;
        let turn = record.root().position().to_move();
        match side.filter(|&side| side != turn) {
            Some(side) => Err(malformed!(
                "the position has {turn} to move, but the field beside it says {side}"
            )),
            None => Ok(record),
        }
    }
}

fn two_games(one: &Part, other: &Part) -> Fault {
    let [one, other] = [one, other].map(|part| quoted(&part.field.name));
    malformed!("{one} and {other} hold different moves, so it is not clear which is the game")
}
