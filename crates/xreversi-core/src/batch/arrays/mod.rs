//! Games and positions as arrays, for code that takes them by the million.

pub(crate) mod error;
pub(crate) mod games;
pub(crate) mod positions;
pub(crate) mod random;
pub(crate) mod replay;
mod unique;

use alloc::vec::Vec;

use error::ArrayError;

/// Makes room for `rows` more of `each` values.
fn reserve<T>(values: &mut Vec<T>, rows: usize, each: usize) -> Result<(), ArrayError> {
    let more = rows.checked_mul(each).ok_or(ArrayError::OutOfMemory)?;
    values.try_reserve(more).map_err(|_| ArrayError::OutOfMemory)
}

fn check_length(
    name: &'static str,
    given: usize,
    rows: usize,
    each: usize,
) -> Result<(), ArrayError> {
    let is_right = rows.checked_mul(each) == Some(given);
    is_right.then_some(()).ok_or(ArrayError::Length { name, given, rows, each })
}
