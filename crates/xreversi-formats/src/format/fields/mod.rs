//! Games as named values: a row of CSV, or an object of JSON.
//!
//! Both are first made a list of fields. `role` says what each name means, `game` finds the moves
//! and the position among them, and `head` takes the rest.

pub(crate) mod csv;
mod egaroucid;
mod game;
pub(crate) mod head;
pub(crate) mod json;
mod move_list;
pub(crate) mod role;

use xreversi_core::BoardSize;

use crate::error::Fault;
use crate::record::Record;
use crate::record::unknown::Origin;
use role::Role;

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) value: String,
}

impl Field {
    pub(crate) fn new(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.into(), role: Role::of(name), value: value.into() }
    }
}

/// The game that the fields hold, on a board of `size` unless they name another. `None` if they
/// have no moves or cells.
fn read(fields: &[Field], size: BoardSize) -> Result<Option<Record>, Fault> {
    head::check_variant(fields)?;
    let Some((record, rest)) = game::read(fields, size)? else { return Ok(None) };
    Ok(Some(with_head(record, rest)))
}

/// What is not understood stays with the record.
fn with_head(mut record: Record, fields: Vec<&Field>) -> Record {
    for field in head::read(&mut record, fields) {
        record.unknown.keep(Origin::Table, &field.name, &field.value);
    }
    record
}
