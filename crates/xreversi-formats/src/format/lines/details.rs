//! Lines like `Black: Ann`, as in a message or in a game that Othello Sensei saved.

use std::io::Read;

use crate::error::Fault;
use crate::format::fields::role::Role;
use crate::format::fields::{Field, head};
use crate::format::lines::line::Line;
use crate::format::lines::queue::Queue;
use crate::record::Record;

/// What Sensei writes under the moves. A square in any of these is no move.
const SENSEI: [&str; 8] = [
    "Round:",
    "Black:",
    "White:",
    "Tournament:",
    "Year:",
    "Black disks:",
    "White disks:",
    "Notes:",
];

fn field(line: &Line) -> Option<Field> {
    let (name, value) = line.typed.split_once(':')?;
    Some(Field::new(name.trim(), value.trim()))
}

/// A line of text that gives a player, the date, the result or the like.
pub(super) fn read(line: &Line) -> Option<Field> {
    field(line).filter(|it| {
        matches!(it.role, Role::Text(_) | Role::Color(_) | Role::Result | Role::Variant)
    })
}

/// Takes Sensei's lines, if they come next.
pub(super) fn take_sensei<R: Read>(queue: &mut Queue<R>) -> Option<Vec<Field>> {
    // A program that waits for an answer sends nothing more.
    let may_peek = !queue.pending.line_by_line || queue.source.has_waiting(SENSEI[0]);
    (may_peek && has_next(queue, &SENSEI)).then(|| {
        let lines = queue.take(SENSEI.len());
        let with_remark = |line: &Line| {
            let mut field = field(line)?;
            field.value.extend(line.remark.iter().flat_map(|remark| [" # ", remark]));
            Some(field)
        };
        lines.iter().filter_map(with_remark).collect()
    })
}

/// Whether `first` opens Sensei's lines, of which the others are then taken.
pub(super) fn skip_sensei<R: Read>(queue: &mut Queue<R>, first: &Line) -> bool {
    let is_sensei = first.typed.starts_with(SENSEI[0]) && has_next(queue, &SENSEI[1..]);
    queue.take(if is_sensei { SENSEI.len() - 1 } else { 0 });
    is_sensei
}

fn has_next<R: Read>(queue: &mut Queue<R>, names: &[&str]) -> bool {
    let mut names = names.iter().enumerate();
    names.all(|(at, name)| queue.peek_is(at, |line| line.typed.starts_with(name)))
}

pub(super) fn add_to(record: &mut Record, details: &[Field]) -> Result<(), Fault> {
    head::check_variant(details)?;
    head::read(record, details.iter().collect());
    Ok(())
}
