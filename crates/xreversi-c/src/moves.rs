//! Moves, colours and sizes as numbers.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use xreversi_core::{BoardSize, Color, Move};

use crate::pointers::{Buffer, constant, give, text};
use crate::status::{Failure, XrStatus, invalid};

/// A square, counted row by row from 0 for a1. A pass is `size * size`.
pub type XrMove = i32;

/// Stands where there is no move.
pub const XR_NO_MOVE: XrMove = -1;
/// The most squares that a board has. So many elements hold any board's cells or legal moves.
pub const XR_MAX_SQUARES: usize = 676;
const _: () = assert!(XR_MAX_SQUARES == BoardSize::MAX.squares());

/// A disc, or a side.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum XrColor {
    /// An empty square, or neither side.
    XrNone = 0,
    XrBlack = 1,
    XrWhite = 2,
}

impl XrColor {
    pub(crate) fn of(color: Option<Color>) -> Self {
        match color {
            None => Self::XrNone,
            Some(Color::Black) => Self::XrBlack,
            Some(Color::White) => Self::XrWhite,
        }
    }

    pub(crate) fn read(number: i32) -> Result<Option<Color>, Failure> {
        constant("XrColor", number, &[None, Some(Color::Black), Some(Color::White)])
    }
}

pub(crate) fn size_of(side: i32) -> Result<BoardSize, Failure> {
    side.to_string().parse().map_err(invalid)
}

pub(crate) fn number_of(m: impl Into<Move>, size: BoardSize) -> XrMove {
    m.into().index(size).map_or(XR_NO_MOVE, |index| index as XrMove)
}

pub(crate) fn move_of(number: XrMove, size: BoardSize) -> Result<Move, Failure> {
    let m = usize::try_from(number).ok().and_then(|index| Move::from_index(index, size));
    let pass = size.squares();
    m.ok_or_else(|| {
        invalid(format_args!(
            "there is no move {number}; on {size} they go from 0 to the pass, {pass}"
        ))
    })
}

/// The name of a move on a board of this size, such as "f5" or "pass". Five bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_move_name(
    r#move: XrMove,
    size: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill_with_text(|| Ok(move_of(r#move, size_of(size)?)?.to_string()))
}

/// The move with this name, on a board of this size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_move_parse(
    name: *const c_char,
    size: i32,
    out: Option<&mut MaybeUninit<XrMove>>,
) -> XrStatus {
    give(out, || {
        // SAFETY: the header asks this of a string.
        let m: Move = unsafe { text("name", name) }?.parse().map_err(invalid)?;
        let size = size_of(size)?;
        let number = Some(number_of(m, size)).filter(|&number| number != XR_NO_MOVE);
        number.ok_or_else(|| invalid(format_args!("{m} is not a square of {size}")))
    })
}
